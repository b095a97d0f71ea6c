#include "ui/document/stair_widths.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/scenario/flight_shape.hpp"
#include "ui/document/staircases.hpp"

namespace throng::gui {
namespace {

/// By halving, in steps of 5 cm. Nothing if not even the first step above `fits` does.
std::optional<double> widestBetween(const study::StairWidener& widener, double fits, double fails,
                                    const std::stop_token& stop) {
    constexpr double kStepsPerMetre = 20;
    long low = std::lround(std::floor(fits * kStepsPerMetre + 0.1));
    long high = std::lround(std::ceil(fails * kStepsPerMetre - 0.1));
    std::optional<double> widest;
    while (high - low > 1 && !stop.stop_requested()) {
        const long middle = (low + high) / 2;
        const double width = static_cast<double>(middle) / kStepsPerMetre;
        try {
            std::ignore = widener.at(width);
            widest = width;
            low = middle;
        } catch (const InputError&) {
            high = middle;
        }
    }
    return widest;
}

study::WidenedStair withWidth(const Scenario& scenario, const detail::Stairwell& stairwell, double width,
                              const std::stop_token& stop) {
    const study::StairWidener widener(scenario, stairwell);
    try {
        return widener.at(width);
    } catch (const InputError& error) {
        double drawn = 0;
        for (const std::size_t flight : stairwell.flights)
            drawn = std::max(drawn, detail::FlightShape(scenario.stairs[flight]).width());
        const std::optional<double> widest = widestBetween(widener, drawn, width, stop);
        throw InputError("", (widest ? std::format("{} m would fit, but ", *widest) : "") +
                                 error.problems().front().message);
    }
}

}  // namespace

study::WidenedStair withStairWidth(const Scenario& scenario, const std::vector<Item>& flights, double width,
                                   const std::stop_token& stop) {
    study::WidenedStair widened{scenario};
    for (const detail::Stairwell& stairwell : stairwellsWith(scenario, flights)) {
        if (stop.stop_requested()) break;
        study::WidenedStair next = withWidth(widened.scenario, stairwell, width, stop);
        refitWells(next.scenario, widened.scenario);
        widened.scenario = std::move(next.scenario);
        widened.account += (widened.account.empty() ? "" : "\n") + next.account;
    }
    return widened;
}

}  // namespace throng::gui
