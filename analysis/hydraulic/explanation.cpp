#include <algorithm>
#include <format>

#include "analysis/hydraulic/handbook.hpp"
#include "analysis/hydraulic/working.hpp"
#include "core/scenario/catalogue.hpp"

namespace throng::detail {
namespace {

/// Gathers the facts that make a simulation slower than the hand calculation, or else those that make it
/// quicker.
class DifferenceExplainer {
public:
    DifferenceExplainer(const Scenario& scenario, const Hydraulic& hand, bool slower,
                        std::vector<std::string>& sentences)
        : scenario_(scenario), hand_(hand), slower_(slower), sentences_(sentences) {}

    void compareElements(const std::vector<SimulatedElement>& simulated) {
        constexpr int kMostCompared = 2;
        std::vector<std::pair<const HydraulicElement*, const SimulatedElement*>> pairs;
        for (const HydraulicElement& element : hand_.elements) {
            const auto found = std::ranges::find(simulated, element.name, &SimulatedElement::name);
            if (found != simulated.end() && element.capacity && element.persons > 1)
                pairs.emplace_back(&element, &*found);
        }
        std::ranges::stable_partition(pairs,
                                      [&](const auto& pair) { return pair.first->name == hand_.governing; });
        // Only a queue that lasts can make the difference.
        int compared = 0;
        for (const auto& [element, run] : pairs) {
            const double busy = run->flow && *run->flow > 0 ? run->count / *run->flow : 0;
            const bool matters = std::max(busy, element->passingTime) >= hand_.movementTime / 2;
            if (matters && compared < kMostCompared && compare(*element, *run)) ++compared;
        }
        if (!slower_) return;
        const SimulatedElement* unforeseen = nullptr;
        for (const SimulatedElement& run : simulated) {
            if (run.count >= std::max(1.0, kNoticeable * static_cast<double>(hand_.persons)) &&
                std::ranges::count(hand_.elements, run.name, &HydraulicElement::name) == 0 &&
                (unforeseen == nullptr || run.count > unforeseen->count))
                unforeseen = &run;
        }
        if (unforeseen != nullptr)
            sentences_.push_back(std::format(
                "In the simulation {:.0f} people use \"{}\", which is on no route of the hand calculation.",
                unforeseen->count, unforeseen->name));
    }

    void compareSets() {
        const auto options = withDefaults(scenario_.model).options;
        const bool isDesign = options.contains("set") && options.at("set").starts_with("design");
        if (!isCalibrated(scenario_.model)) {
            sentences_.push_back(
                std::format("The model ({}) is not fitted to real crowds or to the handbook.",
                            describeModel(scenario_.model)));
        } else if (!slower_ && !isDesign && queueGoverns()) {
            sentences_.push_back(std::format(
                "The model ({}) is fitted to adults in laboratories, who pass doors up to twice as fast as "
                "the handbook allows. The design set is fitted to the handbook's flows.",
                describeModel(scenario_.model)));
        } else if (slower_ && options.contains("set") && options.at("set") == "design-2" && stairGoverns()) {
            sentences_.emplace_back(
                "The design set slows people beside walls, so that doors and straight flights pass the "
                "handbook's flow. The turns of a stairwell then pass less than that, which errs on the safe "
                "side.");
        }
    }

    void compareSpeeds() {
        // The last one out is likely to be among the slowest.
        const double speed = slower_ ? hand_.leastSpeed : hand_.meanSpeed;
        const bool walkMatters =
            slower_ ? hand_.longestWalk.time * handbook::kLevelSpeed / speed > hand_.movementTime ||
                          !queueGoverns()
                    : !queueGoverns();
        if (!walkMatters || !pulls(handbook::kLevelSpeed / speed)) return;
        sentences_.push_back(
            std::format("The hand calculation has everyone walk at {} m/s. The scenario's people walk at "
                        "{:.2f} m/s on average, and the slowest at {:.2f} m/s.",
                        handbook::kLevelSpeed, hand_.meanSpeed, hand_.leastSpeed));
    }

    void compareDelays() {
        const double spread = hand_.walking.preTravel - hand_.queueing.preTravel;
        if (spread < kNoticeable * hand_.time) return;
        if (slower_) {
            sentences_.push_back(std::format(
                "The last movers start {:.0f} s after the alarm. The hand calculation lets them walk "
                "unhindered, and keeps the queues full from the first movers on. In the simulation they may "
                "still meet a queue, and one person in a hundred may start later still.",
                hand_.walking.preTravel));
        } else if (!queueGoverns()) {
            sentences_.push_back(std::format(
                "The hand calculation gives the longest walk to someone who starts as late as {:.0f} s after "
                "the alarm. In a run, few start so late, and they seldom have the longest way.",
                hand_.walking.preTravel));
        }
    }

    void listWhatIsLeftOut() {
        if (!slower_) return;
        if (hand_.liftUsers > 0)
            sentences_.push_back(
                std::format("The simulated time includes the wait for lifts, whose users ({}) the hand "
                            "calculation leaves out.",
                            countOfPersons(hand_.liftUsers)));
        if (!scenario_.smoke.empty())
            sentences_.emplace_back(
                "Smoke can slow and divert people in the simulation, and the hand calculation leaves it "
                "out.");
        if (!scenario_.zones.empty())
            sentences_.emplace_back(
                "Zones slow people in the simulation, and the hand calculation takes them as level floor.");
        if (std::ranges::any_of(scenario_.crowds,
                                [](const CrowdSpec& crowd) { return crowd.groupSize.has_value(); }))
            sentences_.emplace_back(
                "Groups wait for their slowest in the simulation, and the hand calculation counts their "
                "members singly.");
    }

private:
    static constexpr double kNoticeable = 0.1;

    [[nodiscard]] bool queueGoverns() const { return hand_.queueing.time > hand_.walking.time; }

    [[nodiscard]] bool stairGoverns() const {
        const auto found = std::ranges::find(hand_.elements, hand_.governing, &HydraulicElement::name);
        return found != hand_.elements.end() && found->kind == HydraulicElement::Kind::Stair;
    }

    /// Whether what multiplies the simulated time by this factor works in the direction of the difference.
    [[nodiscard]] bool pulls(double factor) const {
        return slower_ ? factor > 1 + kNoticeable : factor < 1 - kNoticeable;
    }

    bool compare(const HydraulicElement& element, const SimulatedElement& run) {
        const std::size_t before = sentences_.size();
        if (pulls(run.count / static_cast<double>(element.persons)))
            sentences_.push_back(
                std::format("In the simulation {:.0f} people pass {}, where the shortest routes send {}.",
                            run.count, titleOf(element), element.persons));
        // Elsewhere a low flow only shows that people come slowly.
        const bool isBottleneck =
            element.name == hand_.queueing.governing && 2 * run.count >= static_cast<double>(element.persons);
        if (run.flow && element.capacity && isBottleneck && pulls(*element.capacity / *run.flow))
            sentences_.push_back(std::format(
                "The simulated flow at {} is {:.2f} persons/s, and the hand calculation takes {:.2f}.",
                titleOf(element), *run.flow, *element.capacity));
        return sentences_.size() > before;
    }

    const Scenario& scenario_;
    const Hydraulic& hand_;
    bool slower_;
    std::vector<std::string>& sentences_;
};

}  // namespace

std::vector<std::string> explainDifference(const Scenario& scenario, const Hydraulic& hand,
                                           double simulatedTime,
                                           const std::vector<SimulatedElement>& simulated) {
    if (hand.time <= 0) return {"The hand calculation gives no time to compare."};
    const double difference = simulatedTime / hand.time - 1;
    std::vector sentences{std::format(
        "The simulated time of {:.1f} s is {:.0f} % {} than the hand calculation's {:.1f} s.", simulatedTime,
        100 * std::abs(difference), difference > 0 ? "longer" : "shorter", hand.time)};
    if (std::abs(difference) <= kLargeDifference) return sentences;
    DifferenceExplainer explainer(scenario, hand, difference > 0, sentences);
    explainer.compareElements(simulated);
    explainer.compareSets();
    explainer.compareSpeeds();
    explainer.compareDelays();
    explainer.listWhatIsLeftOut();
    if (sentences.size() == 1)
        sentences.emplace_back(
            "No cause shows in the counts, flows, speeds or delays. Watch a replay before relying on either "
            "time.");
    return sentences;
}

}  // namespace throng::detail
