#include "ui/render/field_style.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "core/input_error.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/view_spec.hpp"

namespace throng::render {
namespace {

using enum ColourMap;
constexpr const char* kNoSpeed = "Speed unknown";
constexpr const char* kOffFloor = "Off the floor";
constexpr const char* kNoSmokeData = "No smoke data";
constexpr const char* kNoHeading = "No heading";

constexpr auto kStyles = std::to_array<FieldStyle>({
    {"density", &Fields::density, "mean density", "Mean density", MagmaReversed, ""},
    {"direction", &Fields::speed, "mean direction and speed", "Mean speed", Viridis, kNoSpeed},
    {"time_to_exit", &Fields::timeToExit, "time to exit", "Mean time to exit", PlasmaReversed,
     "Nobody got out from here"},
    {"live_density", &Fields::peakDensity, "live density", "Live density", MagmaReversed, kOffFloor, kNoValue,
     true},
    {"live_level_of_service", &Fields::levelOfService, "live level of service", "Live level of service",
     Fruin, kOffFloor, kNoValue, true},
    {"last_occupied", &Fields::lastOccupied, "last occupied", "Last occupied", PlasmaReversed, ""},
    {"aset", &Fields::aset, "time until lost (ASET)", "ASET", Ember, kNoSmokeData},
    {"margin", &Fields::margin, "margin of ASET over RSET", "ASET less RSET", Margin, kNoSmokeData},
    {"speed", &Fields::speed, "mean speed", "Mean speed", Viridis, kNoSpeed},
    {"coherence", &Fields::coherence, "coherence of headings", "Coherence", Viridis, "Nobody moved"},
    {"occupied_s", &Fields::occupied, "time spent", "Time spent by all", MagmaReversed, ""},
    {"voronoi_density", &Fields::voronoiDensity, "Voronoi density", "Mean Voronoi density", MagmaReversed,
     ""},
    {"voronoi_speed", &Fields::voronoiSpeed, "Voronoi speed", "Mean Voronoi speed", Viridis, ""},
    {"peak_density", &Fields::peakDensity, "peak density", "Peak density", MagmaReversed, kOffFloor},
    {"level_of_service", &Fields::levelOfService, "worst level of service", "Level of service at the peak",
     Fruin, kOffFloor},
    {"time_above_s", &Fields::timeAbove, "time above the congestion density", "Time above the density",
     MagmaReversed, kOffFloor},
    {"congested", &Fields::congested, "congestion by the IMO rule",
     "Above the density for over 10 % of the time", MagmaReversed, kOffFloor},
    {"pressure", &Fields::pressure, "crowd pressure", "Crowd pressure", MagmaReversed, "Hardly used"},
    {"stuck_s", &Fields::stuck, "time spent stuck", "Time stuck, of all", MagmaReversed, ""},
    {"overlap", &Fields::overlap, "deepest overlap", "Deepest overlap", MagmaReversed, ""},
    {"psi6", &Fields::latticeOrder, "lattice order", "Mean hexatic order ψ6", MagmaReversed,
     "Too sparse for a lattice"},
    {"mean_vx", &Fields::meanVx, "mean velocity to the east", "Velocity east", BlueRed, kNoSpeed},
    {"mean_vy", &Fields::meanVy, "mean velocity to the north", "Velocity north", BlueRed, kNoSpeed},
    {"direction_x", &Fields::directionX, "heading to the east", "Heading east", BlueRed, kNoHeading},
    {"direction_y", &Fields::directionY, "heading to the north", "Heading north", BlueRed, kNoHeading},
    {"samples", &Fields::samples, "samples", "Samples", MagmaReversed, ""},
    {"censored_samples", &Fields::censoredSamples, "samples of those still inside", "Samples", MagmaReversed,
     ""},
    {"walkable_fraction", &Fields::walkableFraction, "walkable fraction", "Walkable fraction", Viridis, ""},
});

}  // namespace

std::span<const FieldStyle> fieldStyles() {
    return kStyles;
}

bool isLive(const std::string& name) {
    const FieldStyle* style = styleOf(name);
    return style != nullptr && style->live;
}

bool isOfSmoke(const std::string& name) {
    return name == "aset" || name == "margin";
}

bool needs(const FieldStyle& style, bool FieldOptions::* option) {
    if (style.live) return false;
    const auto among = [&](std::initializer_list<Field Fields::*> fields) {
        return std::ranges::count(fields, style.field) > 0;
    };
    if (option == &FieldOptions::diagnostics)
        return among({&Fields::overlap, &Fields::stuck, &Fields::latticeOrder});
    if (option == &FieldOptions::voronoi) return among({&Fields::voronoiDensity, &Fields::voronoiSpeed});
    return among({&Fields::peakDensity, &Fields::levelOfService, &Fields::timeAbove, &Fields::congested,
                  &Fields::pressure});
}

FieldOptions optionsToShow(const std::string& name, FieldOptions options) {
    const FieldStyle* style = styleOf(name);
    for (const auto option : {&FieldOptions::diagnostics, &FieldOptions::voronoi, &FieldOptions::crowding})
        options.*option = options.*option || (style != nullptr && needs(*style, option));
    return options;
}

const FieldStyle* styleOf(const std::string& name) {
    if (name == kNoField) return nullptr;
    const auto* style = std::ranges::find(kStyles, name, &FieldStyle::name);
    if (style == kStyles.end()) {
        throw detail::errorAt(Setting::Field,
                              std::format("there is no field \"{}\"; {}", name,
                                          detail::suggestion(name, detail::namesOf(kStyles))));
    }
    return style;
}

}  // namespace throng::render
