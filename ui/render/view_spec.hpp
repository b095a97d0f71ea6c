#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/render/colour_map.hpp"
#include "ui/render/viewport.hpp"

namespace throng::render {

inline constexpr const char* kNoField = "none";

/// The settings that take time to apply, and so are applied once, by drawField.
struct FieldSpec {
    std::string name = "density";      ///< of a FieldStyle, or kNoField
    std::optional<ColourMap> colours;  ///< by default the field's own
    std::optional<double> low;         ///< the colour scale's ends; by default they take in every value
    std::optional<double> high;
    bool contours = false;
    bool streamlines = false;

    bool operator==(const FieldSpec&) const = default;
};

enum class Colouring : std::uint8_t { Speed, Crowd, Exit, TimeToExit };

/// In the order of Colouring.
inline const std::vector<std::string>& colouringNames() {
    static const std::vector<std::string> names{"speed", "crowd", "exit", "time_to_exit"};
    return names;
}

/// What a picture shows, on the screen and in a file alike.
struct ViewSpec {
    FieldSpec field;
    bool arrows = false;
    Colouring colouring = Colouring::Speed;
    bool trails = false;
    std::optional<Box> shown;  ///< in metres; by default the whole plan
    double liveWindow = 5;     ///< the seconds up to the time on show that a live field is the mean of
    bool queues = false;
    bool labels = true;     ///< of rooms, doors, exits and the like
    bool smoke = true;      ///< with the people, but not over the maps of smoke
    bool namesAll = false;  ///< every door and stair that has room for it, as a key to tables
};

}  // namespace throng::render
