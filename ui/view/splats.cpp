#include "ui/view/splats.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/capsule.hpp"

namespace throng::gui {
namespace {

using render::Colour;

/// `share` of 256 parts of `top`, and the rest of `bottom`. Two channels go through each multiplication.
Colour mixed(Colour bottom, Colour top, unsigned share) {
    const auto mix = [&](unsigned mask) {
        return (((top & mask) * share + (bottom & mask) * (256 - share)) >> 8U) & mask;
    };
    return mix(0xff00ffU) | mix(0x00ff00U);
}

/// How much of a pixel a disc covers, in 256ths, from how far inside the disc's edge its centre is.
unsigned cover(float depth) {
    return static_cast<unsigned>(256 * std::clamp(depth + 0.5F, 0.0F, 1.0F));
}

void paintOver(Colour& pixel, Colour colour, unsigned share) {
    const unsigned clear = pixel >> 24U;
    const unsigned opacity = 255 - (clear * (256 - share) >> 8U);
    pixel = (clear == 255 ? colour : mixed(pixel, colour, std::min(256U, share * 255 / opacity))) |
            (255 - opacity) << 24U;
}

}  // namespace

Splats splat(const std::vector<render::Disc>& discs, double rimWidth, Colour rim, double scale,
             const Box& clip) {
    Eigen::AlignedBox2f extent;
    for (const render::Disc& disc : discs) {
        const Eigen::Vector2f half = disc.arm.array().abs() + disc.radius;
        extent.extend(disc.centre - half).extend(disc.centre + half);
    }
    const Box shown = extent.cast<double>().intersection(clip);
    if (shown.isEmpty()) return {};
    const Point corner = (shown.min() * scale).array().floor();
    const Eigen::Array2i size = ((shown.max() * scale).array().ceil() - corner.array()).cast<int>() + 1;
    Splats splats{{size.x(), size.y(), std::vector(size.prod(), render::kInvisible)},
                  {corner / scale, (corner + size.cast<double>().matrix()) / scale}};

    const auto rimPixels = static_cast<float>(rimWidth * scale);
    const Eigen::Array2f firstCentre = corner.cast<float>().array() + 0.5F;
    for (const render::Disc& disc : discs) {
        const Eigen::Array2f centre = disc.centre.array() * static_cast<float>(scale) - firstCentre;
        const float radius = disc.radius * static_cast<float>(scale);
        if (radius < 0.7F) {  // too small to have a shape
            const Eigen::Array2i at = (centre + 1.5F).cast<int>() - 1;
            if ((at >= 0 && at < size).all()) splats.raster.colours[at.y() * size.x() + at.x()] = disc.colour;
            continue;
        }
        const Eigen::Vector2f arm = disc.arm * static_cast<float>(scale);
        const Eigen::Array2f half = arm.array().abs() + radius;
        const Eigen::Array2i from = (centre - half + 0.5F).cast<int>().max(0);
        const Eigen::Array2i to = (centre + half + 1.5F).cast<int>().min(size);
        for (int y = from.y(); y < to.y(); ++y) {
            for (int x = from.x(); x < to.x(); ++x) {
                const float depth =
                    radius - detail::offsetFromArm(arm, Eigen::Array2i(x, y).cast<float>() - centre).norm();
                const unsigned share = cover(depth);
                if (share == 0) continue;
                const Colour colour =
                    rimPixels > 0 ? mixed(rim, disc.colour, cover(depth - rimPixels)) : disc.colour;
                paintOver(splats.raster.colours[y * size.x() + x], colour, share);
            }
        }
    }
    return splats;
}

}  // namespace throng::gui
