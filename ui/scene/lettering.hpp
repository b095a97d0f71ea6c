#pragma once

#include <map>

#include "ui/render/sheet.hpp"

namespace throng::scene {

/// Sets text with Cairo, so that it takes the same room on the screen as in a vector file. VTK's own text
/// also goes through one object for all threads, and through a cache that a plan's labels overflow in each
/// frame.
class Lettering {
public:
    Point sizeOf(const std::string& text, const render::TextStyle& style) {
        return ruler_.sizeOf(text, style);
    }

    /// With the text in its middle, at `scale` pixels to a point. The style needs a colour. It lasts until
    /// the next call.
    const render::Raster& rasterOf(const std::string& text, const render::TextStyle& style, double scale);

private:
    using Look = std::tuple<std::string, int, std::optional<render::Colour>, bool, bool, double>;

    render::Sheet ruler_{{1, 1}, 1};
    std::map<Look, render::Raster> rasters_;
};

}  // namespace throng::scene
