#include "ui/panels/crowd_properties.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/scenario/bodies.hpp"
#include "core/scenario/distribution.hpp"
#include "core/scenario/populations.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/references.hpp"
#include "ui/panels/passage_properties.hpp"

namespace throng::gui {
namespace {

using detail::Range;

double inHundredths(double value) {
    return std::round(value * 100) / 100;
}

/// Another kind of distribution with about the same middle and spread.
Distribution converted(const Distribution& old, int kind, const Range& possible) {
    const Range support = detail::supportOf(old, possible);
    double middle = (support.min + support.max) / 2;
    double spread = (support.max - support.min) / 4;
    if (const auto* normal = std::get_if<Normal>(&old))
        std::tie(middle, spread) = std::pair(normal->mean, normal->sd);
    if (const auto* log = std::get_if<LogNormal>(&old))
        std::tie(middle, spread) = std::pair(std::exp(log->mu), std::exp(log->mu) * log->sigma);
    if (kind == 0) return std::clamp(inHundredths(middle), possible.min, possible.max);
    if (middle <= 0) middle = std::min(30.0, possible.max / 2);
    spread = std::max(0.01, inHundredths(spread > 0 ? spread : middle / 5));
    const double low = std::clamp(inHundredths(middle - 2 * spread), possible.min, possible.max);
    const double high = std::clamp(inHundredths(middle + 2 * spread), possible.min, possible.max);
    if (kind == 1) return Uniform{low, high};
    if (kind == 2) return Normal{inHundredths(middle), spread, low, high};
    return LogNormal{inHundredths(std::log(middle)), inHundredths(spread / middle), low, high};
}

struct Attribute {
    QString label;
    Distribution CrowdSpec::* member;
    Range possible;
    double step;
    QString tip;
};

template <typename Shape>
void addParameter(Form& form, const QString& label, const Range& range, double step, auto reach,
                  double Shape::* member) {
    form.number(label, range, step,
                bind<double>([=](auto& s) -> auto& { return std::get<Shape>(reach(s)).*member; }));
}

/// A bound that is not given shows as the limit of what is possible.
template <typename Shape>
void addBounds(Form& form, const Attribute& attribute, auto reach) {
    for (const bool upper : {false, true}) {
        const auto member = upper ? &Shape::max : &Shape::min;
        const double limit = upper ? attribute.possible.max : attribute.possible.min;
        form.number(upper ? "At most" : "At least", attribute.possible, attribute.step,
                    {[=](const Scenario& s) {
                         return std::optional<double>(std::get<Shape>(reach(s)).*member).value_or(limit);
                     },
                     [=](Scenario& s, double value) { std::get<Shape>(reach(s)).*member = value; }});
    }
}

/// `reach` gives the distribution.
void fillSpread(Form& form, const Scenario& scenario, const Attribute& attribute, auto reach) {
    const Range& possible = attribute.possible;
    form.choice("Spread", {"None", "Uniform", "Normal", "Log-normal"},
                {[=](const Scenario& s) { return static_cast<int>(reach(s).index()); },
                 [=](Scenario& s, int kind) { reach(s) = converted(reach(s), kind, possible); }},
                attribute.tip);
    const Distribution& distribution = reach(scenario);
    if (std::holds_alternative<double>(distribution)) {
        form.number("Value", possible, attribute.step,
                    bind<double>([=](auto& s) -> auto& { return std::get<double>(reach(s)); }),
                    attribute.tip);
    } else if (std::holds_alternative<Uniform>(distribution)) {
        addBounds<Uniform>(form, attribute, reach);
    } else if (std::holds_alternative<Normal>(distribution)) {
        addParameter(form, "Mean", possible, attribute.step, reach, &Normal::mean);
        addParameter(form, "Deviation", {0, possible.max, possible.unit}, attribute.step, reach, &Normal::sd);
        addBounds<Normal>(form, attribute, reach);
    } else {
        addParameter(form, "μ of the log", {-10, 12}, 0.05, reach, &LogNormal::mu);
        addParameter(form, "σ of the log", {0, 5}, 0.05, reach, &LogNormal::sigma);
        addBounds<LogNormal>(form, attribute, reach);
    }
}

/// What `fillSpread` needs to reach one of a crowd's distributions, or one of its speeds on stairs that is
/// given.
struct DistributionOf {
    std::size_t crowd = 0;
    Distribution CrowdSpec::* always = nullptr;
    std::optional<Distribution> CrowdSpec::* given = nullptr;

    template <typename AnyScenario>
    auto& operator()(AnyScenario& scenario) const {
        auto& spec = scenario.crowds[crowd];
        return always != nullptr ? spec.*always
                                 : *(spec.*given);  // NOLINT(bugprone-unchecked-optional-access)
    }
};

void fillStairSpeeds(Form& form, const Scenario& scenario, std::size_t crowd) {
    constexpr double kFirstOffer = 0.7;
    for (const bool up : {true, false}) {
        const auto member = up ? &CrowdSpec::speedUp : &CrowdSpec::speedDown;
        const char* label = up ? "Speed up stairs" : "Speed down stairs";
        const Attribute attribute{label, nullptr, detail::kSpeedRange, 0.05,
                                  "Along the slope of stairs and ramps"};
        form.heading(label);
        form.choice(up ? "Going up" : "Going down", {"By the slope", "Given"},
                    {[=](const Scenario& s) { return s.crowds[crowd].*member ? 1 : 0; },
                     [=](Scenario& s, int given) {
                         s.crowds[crowd].*member =
                             given != 0 ? std::optional<Distribution>(kFirstOffer) : std::nullopt;
                     }},
                    attribute.tip);
        if (scenario.crowds[crowd].*member)
            fillSpread(form, scenario, attribute, DistributionOf{crowd, nullptr, member});
    }
}

void fillMobility(Form& form, const Scenario& scenario, std::size_t crowd) {
    form.choice("Mobility", {"Walking", "Wheelchair"},
                {[=](const Scenario& s) { return static_cast<int>(s.crowds[crowd].mobility); },
                 [=](Scenario& s, int wheelchair) {
                     const CrowdSpec usual = wheelchair != 0 ? detail::wheelchairUsers() : CrowdSpec();
                     CrowdSpec& spec = s.crowds[crowd];
                     std::tie(spec.mobility, spec.speed, spec.radius, spec.shape) =
                         std::tie(usual.mobility, usual.speed, usual.radius, usual.shape);
                 }},
                "Wheelchair users take no stairs. A change sets the usual speed and radius");
    if (scenario.levels.empty()) return;
    form.choice("Uses lifts", {"No", "Yes"},
                {[=](const Scenario& s) { return detail::usesLifts(s.crowds[crowd]) ? 1 : 0; },
                 [=](Scenario& s, int uses) { s.crowds[crowd].usesLifts = uses != 0; }});
}

void fillUrgency(Form& form, std::size_t crowd) {
    form.number("Urgency", detail::kUrgencyRange, 0.05,
                {[=](const Scenario& s) { return s.crowds[crowd].urgency.value_or(detail::kUsualUrgency); },
                 [=](Scenario& s, double urgency) {
                     const bool usual = std::abs(urgency - detail::kUsualUrgency) < 1e-9;
                     s.crowds[crowd].urgency = usual ? std::nullopt : std::optional(urgency);
                 }},
                "From 0, a calm queue, to 1, people urged to get through first");
}

void fillShape(Form& form, const Scenario& scenario, std::size_t crowd) {
    form.choice("Shape", {"Disc", "Oval"}, bind<int>([=](auto& s) -> auto& { return s.crowds[crowd].shape; }),
                "Ovals turn to face their way, and need the model reynolds or naive");
    if (scenario.crowds[crowd].shape != BodyShape::Oval) return;
    form.number("Aspect", detail::kAspectRange, 0.05,
                bind<double>([=](auto& s) -> auto& { return s.crowds[crowd].aspect; }),
                "The depth from chest to back, over the width across the shoulders");
}

void fillPopulation(Form& form, std::size_t crowd) {
    const auto& populations = detail::standardPopulations();
    QStringList names;
    for (const auto& population : populations) names << population.name;
    names << "other";
    form.choice("Population", names,
                {[=](const Scenario& s) {
                     return static_cast<int>(std::ranges::find(populations, s.crowds[crowd].speed,
                                                               &detail::StandardPopulation::speed) -
                                             populations.begin());
                 },
                 [=](Scenario& s, int index) {
                     if (index < std::ssize(populations)) s.crowds[crowd].speed = populations[index].speed;
                 }},
                "Sets the speeds to a published group's");
}

/// The two kinds of place that are no room, and then the rooms of their level.
QStringList startsOf(const Scenario& scenario, std::size_t crowd) {
    QStringList names{"All the floor", "An area of its own"};
    const std::size_t level = detail::levelIndex(scenario, scenario.crowds[crowd]);
    for (const Space& room : scenario.rooms) {
        if (detail::levelIndex(scenario, room.level) == level) names << qt("Room: " + room.name);
    }
    return names;
}

void fillStart(Form& form, const Scenario& scenario, std::size_t crowd) {
    constexpr int kFirstRoom = 2;
    const QStringList names = startsOf(scenario, crowd);
    form.choice("Starts in", names,
                {[=](const Scenario& s) {
                     const CrowdSpec& spec = s.crowds[crowd];
                     if (!spec.room.empty()) return static_cast<int>(names.indexOf(qt("Room: " + spec.room)));
                     return spec.area.empty() ? 0 : 1;
                 },
                 [=](Scenario& s, int choice) {
                     CrowdSpec& spec = s.crowds[crowd];
                     Region own = areaOf(s, spec);
                     const std::size_t level = detail::levelIndex(s, spec);
                     if (const Region floor = wholeFloorOf(s, level); own.empty() && !floor.empty())
                         own = rectangle(bounds(floor));
                     spec.level = choice >= kFirstRoom ? "" : detail::levelName(s, level);
                     spec.area = choice == 1 ? own : Region();
                     spec.room = choice >= kFirstRoom ? names[choice].section(": ", 1).toStdString() : "";
                 }});
}

QStringList destinationsOf(const Scenario& scenario) {
    QStringList names{"nearest", "quickest"};
    for (const Exit& exit : exitsOf(scenario)) names << qt(exit.name);
    for (const Refuge& refuge : scenario.refuges) names << qt(refuge.name);
    return names;
}

}  // namespace

QStringList countingNames() {
    return {"Head count", "Density", "Floor area per person"};
}

Counting countingOf(const CrowdSpec& crowd) {
    if (crowd.density) return Counting::Density;
    return crowd.areaPerPerson ? Counting::AreaPerPerson : Counting::HeadCount;
}

void setCounting(Scenario& scenario, std::size_t index, Counting counting) {
    CrowdSpec& crowd = scenario.crowds[index];
    const Region& own = areaOf(scenario, crowd);
    const double size =
        std::max(0.01, area(own.empty() ? wholeFloorOf(scenario, detail::levelIndex(scenario, crowd)) : own));
    auto people = static_cast<double>(crowd.count.value_or(0));
    if (crowd.density) people = *crowd.density * size;
    if (crowd.areaPerPerson)
        people = std::ceil(size / std::max(*crowd.areaPerPerson, detail::kAreaPerPersonRange.min));
    crowd.count.reset();
    crowd.density.reset();
    crowd.areaPerPerson.reset();
    if (counting == Counting::HeadCount) crowd.count = std::llround(people);
    if (counting == Counting::Density) crowd.density = inHundredths(people / size);
    if (counting == Counting::AreaPerPerson) {
        // Upwards, since the head count will be.
        crowd.areaPerPerson = std::clamp(std::ceil(100 * size / std::max(1.0, people) - 1e-6) / 100,
                                         detail::kAreaPerPersonRange.min, detail::kAreaPerPersonRange.max);
    }
}

void fillHeadCount(Form& form, const Scenario& scenario, std::size_t crowd) {
    if (!scenario.crowds[crowd].positions.empty()) {
        form.note([=](const Scenario& s) {
            return QString("People at given positions: %1.").arg(s.crowds[crowd].positions.size());
        });
    } else if (scenario.crowds[crowd].density) {
        form.number("Density", detail::kDensityRange, 0.1,
                    {[=](const Scenario& s) { return s.crowds[crowd].density.value_or(0); },
                     [=](Scenario& s, double density) { s.crowds[crowd].density = density; }});
    } else if (scenario.crowds[crowd].areaPerPerson) {
        form.number("Area per person", detail::kAreaPerPersonRange, 0.5,
                    {[=](const Scenario& s) { return s.crowds[crowd].areaPerPerson.value_or(0); },
                     [=](Scenario& s, double each) { s.crowds[crowd].areaPerPerson = each; }},
                    "The floor space factor. The head count is rounded up");
    } else {
        form.number(
            "People", {0, detail::kMostPeople}, 10,
            {[=](const Scenario& s) { return static_cast<double>(s.crowds[crowd].count.value_or(0)); },
             [=](Scenario& s, double count) { s.crowds[crowd].count = std::llround(count); }});
    }
}

void fillCrowd(Form& form, const Scenario& scenario, std::size_t crowd) {
    form.name({[=](const Scenario& s) { return s.crowds[crowd].name; },
               [=](Scenario& s, const std::string& name) { renameCrowd(s, crowd, name); }});
    if (scenario.crowds[crowd].positions.empty()) {
        if (!form.isShared()) fillStart(form, scenario, crowd);
        form.choice("Given by", countingNames(),
                    {[=](const Scenario& s) { return static_cast<int>(countingOf(s.crowds[crowd])); },
                     [=](Scenario& s, int way) { setCounting(s, crowd, static_cast<Counting>(way)); }});
    }
    fillHeadCount(form, scenario, crowd);
    const QStringList names = destinationsOf(scenario);
    form.choice(
        "Exit", names,
        {[=](const Scenario& s) { return static_cast<int>(names.indexOf(qt(s.crowds[crowd].exit))); },
         [=](Scenario& s, int index) { s.crowds[crowd].exit = names[index].toStdString(); }},
        "The nearest by walking distance, the quickest with its queue, or one that they all must take");
    form.number("Arrival rate", {0, detail::kRateRange.max, "/s"}, 0.1,
                zeroForNone([=](auto& s) -> auto& { return s.crowds[crowd].rate; }),
                "0 puts them all there at the start");
    fillViaCount(form, crowd);
    fillMobility(form, scenario, crowd);
    fillUrgency(form, crowd);
    fillPopulation(form, crowd);
    for (const Attribute& attribute :
         {Attribute{"Speed", &CrowdSpec::speed, detail::kSpeedRange, 0.05, "When walking freely"},
          Attribute{"Radius", &CrowdSpec::radius, detail::kRadiusRange, 0.01, "Of a body"},
          Attribute{"Delay", &CrowdSpec::delay, detail::kDelayRange, 1,
                    "The time that people stand before they start"}}) {
        form.heading(attribute.label);
        fillSpread(form, scenario, attribute, DistributionOf{crowd, attribute.member});
        if (attribute.member == &CrowdSpec::radius) fillShape(form, scenario, crowd);
    }
    if (!scenario.levels.empty()) fillStairSpeeds(form, scenario, crowd);
}

std::string buildOfStart(const Scenario& scenario, std::size_t crowd) {
    return startsOf(scenario, crowd).join('\n').toStdString();
}

std::string buildOfCrowd(const Scenario& scenario, std::size_t crowd) {
    const CrowdSpec& spec = scenario.crowds[crowd];
    const auto kindOf = [](const std::optional<Distribution>& speed) {
        return speed ? speed->index() + 1 : 0;
    };
    return std::format(" {} {} {} {} {} {} {} {} {}", kindOf(spec.speedUp), kindOf(spec.speedDown),
                       static_cast<int>(spec.shape), static_cast<int>(countingOf(spec)),
                       spec.positions.empty(), spec.speed.index(), spec.radius.index(), spec.delay.index(),
                       destinationsOf(scenario).join('\n').toStdString());
}

}  // namespace throng::gui
