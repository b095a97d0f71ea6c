#pragma once

#include <QString>
#include <cstdint>

#include "core/geometry/region.hpp"

namespace throng::gui {

/// What a user types while drawing, in metres.
struct Dimension {
    enum class Kind : std::uint8_t {
        Length,  ///< "4", in `value.x()`
        Size,    ///< "4 x 2.5"
        Step,    ///< "4 < 90": a length at an angle in degrees, anticlockwise from east
        Place,   ///< "4, 2.5" or "4; 2.5"
    };

    Kind kind = Kind::Length;
    Point value = Point::Zero();
};

/// Numbers may end in m, cm or mm, and have a decimal comma where that is not ambiguous. Throws InputError.
Dimension parseDimension(const QString& text);

/// The same, for where only a length above zero makes sense.
double parseLength(const QString& text);

}  // namespace throng::gui
