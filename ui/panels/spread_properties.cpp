#include "ui/panels/spread_properties.hpp"

#include <algorithm>
#include <cmath>

#include "core/scenario/distribution.hpp"

namespace throng::gui {
namespace {

using detail::Range;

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

template <typename Shape>
void addParameter(Form& form, const QString& label, const Range& range, double step,
                  const Access<Distribution>& reach, double Shape::* member) {
    form.number(label, range, step,
                bind<double>([=](auto& s) -> auto& { return std::get<Shape>(reach(s)).*member; }));
}

/// A bound that is not given shows as the limit of what is possible.
template <typename Shape>
void addBounds(Form& form, const Attribute& attribute, const Access<Distribution>& reach) {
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

}  // namespace

double inHundredths(double value) {
    return std::round(value * 100) / 100;
}

void fillSpread(Form& form, const Scenario& scenario, const Attribute& attribute,
                const Access<Distribution>& reach) {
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

std::size_t buildOfSpread(const std::optional<Distribution>& given) {
    return given ? given->index() + 1 : 0;
}

}  // namespace throng::gui
