#include "ui/panels/crowd_properties.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/scenario/distribution.hpp"
#include "core/scenario/populations.hpp"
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

void fillAttribute(Form& form, const Scenario& scenario, std::size_t crowd, const Attribute& attribute) {
    const auto reach = [crowd, member = attribute.member](auto& s) -> auto& {
        return s.crowds[crowd].*member;
    };
    const Range& possible = attribute.possible;
    form.heading(attribute.label);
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

Region wholeFloorOf(const Scenario& scenario) {
    return scenario.room ? outlineOf(scenario, {Kind::Floor}).region : scenario.walkable;
}

/// The two kinds of place that are no room, and then the rooms.
QStringList startsOf(const Scenario& scenario) {
    QStringList names{"All the floor", "An area of its own"};
    for (const Space& room : scenario.rooms) names << qt("Room: " + room.name);
    return names;
}

void fillStart(Form& form, const Scenario& scenario, std::size_t crowd) {
    constexpr int kFirstRoom = 2;
    const QStringList names = startsOf(scenario);
    form.choice("Starts in", names,
                {[=](const Scenario& s) {
                     const CrowdSpec& spec = s.crowds[crowd];
                     if (!spec.room.empty()) return static_cast<int>(names.indexOf(qt("Room: " + spec.room)));
                     return spec.area.empty() ? 0 : 1;
                 },
                 [=](Scenario& s, int choice) {
                     CrowdSpec& spec = s.crowds[crowd];
                     Region own = areaOf(s, spec);
                     if (own.empty() && !wholeFloorOf(s).empty()) own = rectangle(bounds(wholeFloorOf(s)));
                     spec.area = choice == 1 ? own : Region();
                     spec.room = choice >= kFirstRoom ? s.rooms[choice - kFirstRoom].name : "";
                 }});
}

QStringList destinationsOf(const Scenario& scenario) {
    QStringList names{"nearest", "quickest"};
    for (const Exit& exit : exitsOf(scenario)) names << qt(exit.name);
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
    const double size = std::max(0.01, area(own.empty() ? wholeFloorOf(scenario) : own));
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
    form.text("Name", bind<std::string>([=](auto& s) -> auto& { return s.crowds[crowd].name; }));
    if (scenario.crowds[crowd].positions.empty()) {
        fillStart(form, scenario, crowd);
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
    fillPopulation(form, crowd);
    for (const Attribute& attribute :
         {Attribute{"Speed", &CrowdSpec::speed, detail::kSpeedRange, 0.05, "When walking freely"},
          Attribute{"Radius", &CrowdSpec::radius, detail::kRadiusRange, 0.01, "Of a body"},
          Attribute{"Delay", &CrowdSpec::delay, detail::kDelayRange, 1,
                    "The time that people stand before they start"}}) {
        fillAttribute(form, scenario, crowd, attribute);
        if (attribute.member == &CrowdSpec::radius) fillShape(form, scenario, crowd);
    }
}

std::string buildOfCrowd(const Scenario& scenario, std::size_t crowd) {
    const CrowdSpec& spec = scenario.crowds[crowd];
    return std::format(" {} {} {} {} {} {} {}", static_cast<int>(spec.shape),
                       static_cast<int>(countingOf(spec)), spec.positions.empty(), spec.speed.index(),
                       spec.radius.index(), spec.delay.index(),
                       (destinationsOf(scenario) + startsOf(scenario)).join('\n').toStdString());
}

}  // namespace throng::gui
