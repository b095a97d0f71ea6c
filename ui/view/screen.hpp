#pragma once

#include <QWidget>

#include "ui/render/palette.hpp"

namespace throng::gui {

/// Figures are laid out for print. At this scale their text is as large as the window's.
inline constexpr double kPixelsPerPoint = 0.45;

inline bool isDark(const QPalette& palette) {
    return palette.window().color().lightness() < 128;
}

inline const render::Palette& paletteOf(const QWidget& widget) {
    return isDark(widget.palette()) ? render::kDarkPalette : render::kLightPalette;
}

}  // namespace throng::gui
