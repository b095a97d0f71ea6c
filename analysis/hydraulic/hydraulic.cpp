#include "analysis/hydraulic/hydraulic.hpp"

#include <format>
#include <numeric>
#include <ranges>
#include <utility>

#include "analysis/hydraulic/handbook.hpp"
#include "analysis/hydraulic/loads.hpp"
#include "analysis/hydraulic/working.hpp"
#include "core/crowd/occupants.hpp"

namespace throng::detail {
namespace {

using handbook::rounded;

/// In seconds from ignition.
struct OpeningHours {
    double opens = 0;
    double closes = HUGE_VAL;
};

std::vector<OpeningHours> openingHoursOf(const Scenario& scenario, std::size_t elements) {
    std::vector<OpeningHours> hours;
    hours.reserve(elements);
    for (const Exit& exit : exitsOf(scenario))
        hours.push_back({exit.opensAt.value_or(0), exit.closesAt.value_or(HUGE_VAL)});
    for (const Door& door : scenario.doors)
        hours.push_back({door.opensAt.value_or(0), door.closesAt.value_or(HUGE_VAL)});
    for (const Flight& flight : scenario.stairs) hours.push_back({0, flight.closesAt.value_or(HUGE_VAL)});
    hours.resize(elements);
    return hours;
}

/// The people who keep an element busy the latest: all who start with some crowd's first movers, or after.
struct ElementQueue {
    int element = 0;
    double preTravel = 0;
    double wait = 0;  ///< for it to open
    HydraulicElement passing;

    [[nodiscard]] double end() const { return preTravel + wait + passing.time; }
};

class HandCalculation {
public:
    explicit HandCalculation(const Scenario& scenario)
        : scenario_(scenario),
          building_(scenario, 1),
          network_(scenario, building_),
          hours_(openingHoursOf(scenario, network_.elements.size())),
          hand_{.detectionTime = rounded(scenario.detectionTime, 1),
                .alarmTime = rounded(scenario.alarmTime, 1)} {}

    Hydraulic make() {
        load();
        hand_.persons = loads_.speeds.size();
        hand_.liftUsers = loads_.liftUsers;
        hand_.sentToRefuges = loads_.sentToRefuges;
        hand_.withoutRoute = loads_.withoutRoute;
        hand_.cutOff = loads_.cutOff;
        noteWhoIsLeftOut();
        noteAssumptions();
        if (hand_.persons == 0) return std::move(hand_);
        hand_.meanSpeed = std::accumulate(loads_.speeds.begin(), loads_.speeds.end(), 0.0) /
                          static_cast<double>(hand_.persons);
        hand_.leastSpeed = std::ranges::min(loads_.speeds);
        listElements();
        workOutMovement();
        workOutTotal();
        return std::move(hand_);
    }

private:
    [[nodiscard]] double warningTime() const { return hand_.detectionTime + hand_.alarmTime; }

    /// Again and again, until nobody who has another way is counted on one that closes before they pass.
    void load() {
        const std::vector<Person> people = Occupants(scenario_, building_).spawn(scenario_.seed);
        std::vector<std::size_t> counts(scenario_.crowds.size());
        for (const Person& person : people) ++counts[person.crowd];
        hand_.headCounts = counts;
        std::vector<PreTravel> preTravel;
        double start = HUGE_VAL;
        for (std::size_t i = 0; i < counts.size(); ++i) {
            preTravel.push_back(preTravelOf(scenario_.crowds[i], counts[i]));
            if (counts[i] > 0) start = std::min(start, warningTime() + preTravel.back().first);
        }
        for (int i = 0; std::cmp_less(i, hours_.size()); ++i) {
            if (hours_[i].closes <= start) closures_.closed.insert(i);
            if (hours_[i].opens > start) closures_.unopened.insert(i);
        }
        for (bool again = true; again;) {
            loads_ = loadNetwork(scenario_, building_, network_, people, preTravel, closures_);
            again = false;
            for (int i = 0; std::cmp_less(i, hours_.size()); ++i) {
                if (closesTooEarly(i) && closures_.closing.insert(i).second) again = true;
            }
        }
    }

    [[nodiscard]] bool closesTooEarly(int element) const {
        if (hours_[element].closes == HUGE_VAL || loads_.elements[element].waves.empty()) return false;
        const ElementQueue queue = queueAt(element);
        return hours_[element].closes < warningTime() + std::max(loads_.elements[element].latest,
                                                                 queue.end() - queue.passing.onward.time);
    }

    /// With those whose crowds' first movers start at `from` or later.
    [[nodiscard]] HydraulicElement filled(int index, double from = 0) const {
        const ElementLoad& load = loads_.elements[index];
        HydraulicElement element = network_.elements[index];
        Way approach{HUGE_VAL};
        for (const auto& [start, wave] : load.waves) {
            if (start < from) continue;
            element.persons += wave.persons;
            if (wave.approach.time() < approach.time()) approach = wave.approach;
        }
        element.passingTime =
            rounded(static_cast<double>(element.persons) / element.capacity.value_or(HUGE_VAL), 1);
        element.approach = approach.asShown();
        element.onward = load.onward.asShown();
        element.time = rounded(element.approach.time + element.passingTime + element.onward.time, 1);
        return element;
    }

    [[nodiscard]] ElementQueue queueAt(int element) const {
        ElementQueue latest;
        for (const double start : loads_.elements[element].waves | std::views::keys) {
            ElementQueue queue{element, start, 0, filled(element, start)};
            queue.wait = rounded(
                std::max(0.0, hours_[element].opens - warningTime() - start - queue.passing.approach.time),
                1);
            if (queue.end() >= latest.end()) latest = std::move(queue);
        }
        return latest;
    }

    static bool hasQueue(const HydraulicElement& element) { return element.capacity && element.persons > 1; }

    /// Of the passages that the same people pass, only the narrowest counts, and only if nothing named is as
    /// narrow.
    [[nodiscard]] std::vector<int> elementsInUse() const {
        std::vector<int> all(network_.elements.size());
        std::iota(all.begin(), all.end(), 0);
        std::ranges::stable_sort(all, {},
                                 [&](int i) { return network_.elements[i].capacity.value_or(HUGE_VAL); });
        std::set<std::uint64_t> seen;
        std::vector<int> used;
        for (const int i : all) {
            if (!loads_.elements[i].waves.empty() &&
                (seen.insert(loads_.elements[i].fingerprint).second ||
                 network_.elements[i].kind != HydraulicElement::Kind::Passage))
                used.push_back(i);
        }
        return used;
    }

    void listElements() {
        double longest = 0;
        for (const int i : elementsInUse()) {
            longest = std::max(longest, hand_.elements.emplace_back(filled(i)).passingTime);
            ElementQueue queue = queueAt(i);
            if ((hasQueue(queue.passing) || queue.wait > 0) && (!queue_ || queue.end() > queue_->end()))
                queue_ = std::move(queue);
        }
        std::ranges::stable_sort(hand_.elements, std::greater<>(), &HydraulicElement::time);
        const auto slowest = std::ranges::find_if(hand_.elements, hasQueue);
        const double slowestTime = slowest == hand_.elements.end() ? HUGE_VAL : slowest->time;
        const std::size_t minor = std::erase_if(hand_.elements, [&](const HydraulicElement& element) {
            constexpr double kShareWorthARow = 0.25;
            const bool governs =
                element.time == slowestTime || (queue_ && queue_->passing.name == element.name);
            return element.kind == HydraulicElement::Kind::Passage && !governs &&
                   (!hasQueue(element) || element.passingTime < kShareWorthARow * longest);
        });
        if (minor > 0)
            hand_.notes.push_back(std::format(
                "Unnamed passages that were checked, but are too lightly used to be listed: {}.", minor));
    }

    void workOutMovement() {
        constexpr std::size_t kElementsShown = 3;
        hand_.longestWalk = loads_.longestWalk.asShown();
        hand_.movementTime = hand_.longestWalk.time;
        hand_.movementGoverning = kLongestWalk;
        HydraulicStep step{"Movement time, if all started at once",
                           {"Longest unhindered walk: " + sumOf(hand_.longestWalk)}};
        std::string governing = "the longest walk";
        for (const HydraulicElement& element :
             hand_.elements | std::views::filter(hasQueue) | std::views::take(kElementsShown)) {
            if (hand_.working.empty())
                step.lines.push_back(
                    std::format("Slowest element: {}, with {:.1f} s", titleOf(element), element.time));
            hand_.working.push_back(workingOf(element));
            if (element.time <= hand_.movementTime) continue;
            hand_.movementTime = element.time;
            hand_.movementGoverning = element.name;
            governing = titleOf(element);
        }
        step.lines.push_back(
            std::format("Movement time: {:.1f} s, and {} governs", hand_.movementTime, governing));
        hand_.working.push_back(std::move(step));
    }

    [[nodiscard]] HydraulicCase caseOf(std::string governing, double preTravel, double movement) const {
        return {std::move(governing), preTravel, rounded(movement, 1),
                rounded(warningTime() + preTravel + movement, 1)};
    }

    [[nodiscard]] std::string lineOf(const char* title, const HydraulicCase& sum) const {
        return std::format(
            "{}: {:.1f} s detection + {:.1f} s alarm + {:.1f} s pre-travel + {:.1f} s movement = {:.1f} s",
            title, hand_.detectionTime, hand_.alarmTime, sum.preTravel, sum.movement, sum.time);
    }

    void workOutQueueing(const ElementQueue& queue, std::vector<std::string>& lines) {
        const HydraulicElement& element = queue.passing;
        hand_.queueing = caseOf(element.name, queue.preTravel, queue.wait + element.time);
        const bool isLateWave = element.persons < filled(queue.element).persons;
        HydraulicStep step = workingOf(element);
        if (isLateWave)
            step.title +=
                std::format(", for those who start {:.1f} s or more after the alarm", queue.preTravel);
        if (std::ranges::count(hand_.working, step.title, &HydraulicStep::title) == 0)
            hand_.working.push_back(std::move(step));
        lines.push_back(std::format("The queue that ends last is at {}, and takes {:.1f} s", titleOf(element),
                                    element.time));
        if (queue.wait > 0)
            lines.push_back(std::format(
                "It opens {:.1f} s after the first person is there: {:.1f} s + {:.1f} s = {:.1f} s",
                queue.wait, element.time, queue.wait, hand_.queueing.movement));
        lines.push_back(lineOf("First movers and queueing", hand_.queueing));
    }

    void workOutTotal() {
        HydraulicStep step{"Total"};
        if (queue_) workOutQueueing(*queue_, step.lines);
        const HydraulicWalk walk = loads_.lastWalk.asShown();
        hand_.walking = caseOf(kLongestWalk, loads_.lastStart, walk.time);
        step.lines.push_back("The walk that ends last: " + sumOf(walk));
        step.lines.push_back(lineOf("Last movers and walking", hand_.walking));
        const HydraulicCase& greater =
            hand_.queueing.time > hand_.walking.time ? hand_.queueing : hand_.walking;
        hand_.time = greater.time;
        hand_.governing = greater.governing;
        step.lines.push_back(
            std::format("The greater holds: {:.1f} s, or {:.1f} min", hand_.time, hand_.time / 60));
        hand_.working.push_back(std::move(step));
    }

    void noteWhoIsLeftOut() {
        const auto note = [&](const char* what, std::size_t persons) {
            if (persons > 0) hand_.notes.push_back(std::format("{}: {}.", what, countOfPersons(persons)));
        };
        note("Left out because they take a lift", loads_.liftUsers);
        note("Left out because they are sent to a refuge", loads_.sentToRefuges);
        note(scenario_.refuges.empty()
                 ? "Left out because they have no way to an exit"
                 : "Left out because they have no way to an exit, and wait in a refuge or are trapped",
             loads_.withoutRoute);
        note(
            "Counted on another way, since they cannot reach their own exit, one that they know, or a via "
            "point",
            loads_.diverted);
        note(
            "Counted on a way that closes before all have passed, since they have no other; they may be "
            "trapped",
            loads_.cutOff);
        if (hand_.persons == 0)
            hand_.notes.emplace_back("Nobody walks to an exit, so the calculation gives no time.");
    }

    void noteAssumptions() {
        const auto noteEach = [&](const std::set<int>& elements, const char* what) {
            std::string names;
            for (const int i : elements) names += (names.empty() ? "" : ", ") + titleOf(network_.elements[i]);
            if (!names.empty()) hand_.notes.push_back(std::format("{}: {}.", what, names));
        };
        noteEach(closures_.closed, "Closed before anyone moves");
        noteEach(closures_.closing,
                 "Closing before all would have passed, and so used only by those who have no other way");
        noteEach(closures_.unopened,
                 "Not yet open when the first people move, and so used only by those who have no other way");
        const auto noteIf = [&](const char* note, const auto& holds) {
            if (std::ranges::any_of(scenario_.crowds, holds)) hand_.notes.emplace_back(note);
        };
        noteIf(
            "People who arrive one by one all count in the queues, and the time of the last arrival is part "
            "of the last movers' pre-travel time.",
            [](const CrowdSpec& crowd) { return crowd.rate.has_value(); });
        noteIf("People who choose the quickest way are counted on the shortest, and on foot.",
               [](const CrowdSpec& crowd) { return crowd.exit == "quickest" && crowd.exitShares.empty(); });
        noteIf("People keep to the exits that they know at the start.",
               [](const CrowdSpec& crowd) { return crowd.knows.has_value(); });
        noteIf("Members of groups are counted singly.",
               [](const CrowdSpec& crowd) { return crowd.groupSize.has_value(); });
        if (!scenario_.zones.empty())
            hand_.notes.emplace_back("Zones, even those that stand for stairs, are taken as level floor.");
        if (!scenario_.smoke.empty())
            hand_.notes.emplace_back("Smoke is left out: it slows nobody and bars no way.");
    }

    const Scenario& scenario_;
    Building building_;
    HydraulicNetwork network_;
    std::vector<OpeningHours> hours_;  ///< by element
    Closures closures_;
    HydraulicLoads loads_;
    std::optional<ElementQueue> queue_;  ///< that which ends last
    Hydraulic hand_;
};

}  // namespace

Hydraulic calculateHydraulic(const World& world) {
    return calculateHydraulic(world.scenario());
}

Hydraulic calculateHydraulic(const Scenario& checked) {
    return HandCalculation(checked).make();
}

}  // namespace throng::detail
