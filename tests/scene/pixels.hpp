#pragma once

#include <Eigen/Eigenvalues>
#include <QImage>
#include <numbers>

#include "core/geometry/region.hpp"
#include "ui/render/colour_map.hpp"

// What a picture shows, found from its pixels alone. Places count from its lower left corner.

namespace throng::test {

inline QImage imageOf(const std::vector<unsigned char>& words, const Eigen::Vector2i& size) {
    return QImage(words.data(), size.x(), size.y(), QImage::Format_RGB32).copy();
}

inline render::Colour pixelAt(const QImage& image, const Point& at) {
    return image.pixel(static_cast<int>(at.x()), image.height() - 1 - static_cast<int>(at.y())) & 0xffffffU;
}

/// What the colour bar says of a colour; NaN if it is not on the bar.
inline double valueOf(render::Colour colour, const render::ColourScale& scale) {
    const std::vector<render::Colour>& shades = coloursOf(scale.map);
    const auto distanceTo = [=](render::Colour shade) {
        return std::max({std::abs(qRed(shade) - qRed(colour)), std::abs(qGreen(shade) - qGreen(colour)),
                         std::abs(qBlue(shade) - qBlue(colour))});
    };
    const auto found = std::ranges::min_element(shades, {}, distanceTo);
    if (distanceTo(*found) > 1) return std::nan("");  // a pixel may straddle two shades
    return std::lerp(scale.low, scale.high, (static_cast<double>(found - shades.begin()) + 0.5) / 256);
}

/// Of a white arrow about `length` pixels long: along its main axis, to the side where its middle is wider.
inline Point headingOfArrow(const QImage& image, const Point& centre, double length) {
    std::vector<Point> whites;
    const int reach = static_cast<int>(length / 2);
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const Point at = (centre + Point(x, y)).array().floor() + 0.5;
            if (qBlue(pixelAt(image, at)) > 200 && qRed(pixelAt(image, at)) > 200)
                whites.emplace_back(at - centre);
        }
    }
    Eigen::Matrix2d spread = Eigen::Matrix2d::Zero();
    for (const Point& white : whites) spread += white * white.transpose();
    const Point axis = Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d>(spread).eigenvectors().col(1);
    double ahead = 0;
    for (const Point& white : whites)
        ahead += std::abs(axis.dot(white)) < 0.22 * length ? axis.dot(white) : 0;
    return whites.empty() ? Point::Zero() : Point(std::copysign(1.0, ahead) * axis);
}

inline double degreesBetween(const Point& a, const Point& b) {
    return std::acos(std::clamp(a.normalized().dot(b.normalized()), -1.0, 1.0)) * 180 / std::numbers::pi;
}

}  // namespace throng::test
