#include "ui/render/field_style.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "core/input_error.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/view_spec.hpp"

namespace throng::render {
namespace {

using enum ColourMap;
constexpr const char* kNoSpeed = "Speed unknown";
constexpr const char* kNoHeading = "No heading";

constexpr auto kStyles = std::to_array<FieldStyle>({
    {"density", &Fields::density, "mean density", "Mean density", MagmaReversed, ""},
    {"direction", &Fields::speed, "mean direction and speed", "Mean speed", Viridis, kNoSpeed},
    {"time_to_exit", &Fields::timeToExit, "time to exit", "Mean time to exit", PlasmaReversed,
     "Nobody got out from here"},
    {"last_occupied", &Fields::lastOccupied, "last occupied", "Last occupied", PlasmaReversed, ""},
    {"speed", &Fields::speed, "mean speed", "Mean speed", Viridis, kNoSpeed},
    {"coherence", &Fields::coherence, "coherence of headings", "Coherence", Viridis, "Nobody moved"},
    {"occupied_s", &Fields::occupied, "time spent", "Time spent by all", MagmaReversed, ""},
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

FieldOptions optionsToShow(const std::string& name, FieldOptions options) {
    const FieldStyle* style = styleOf(name);
    for (const auto field : {&Fields::overlap, &Fields::stuck, &Fields::latticeOrder})
        options.diagnostics = options.diagnostics || (style != nullptr && style->field == field);
    return options;
}

const FieldStyle* styleOf(const std::string& name) {
    if (name == kNoField) return nullptr;
    const auto* style = std::ranges::find(kStyles, name, &FieldStyle::name);
    if (style == kStyles.end()) {
        throw InputError("--field", std::format("there is no field \"{}\"; {}", name,
                                                detail::suggestion(name, detail::namesOf(kStyles))));
    }
    return style;
}

}  // namespace throng::render
