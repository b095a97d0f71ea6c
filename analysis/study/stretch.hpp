#pragma once

#include <array>

#include "core/geometry/line_frame.hpp"

namespace throng::study {

/// Lengthens some spans of an axis, and moves all else apart.
struct AxisStretch {
    struct Span {
        double from = 0;
        double to = 0;
        double gain = 0;
    };

    std::vector<Span> spans;
    double fixed = 0;  ///< the coordinate that stays

    [[nodiscard]] double shiftAt(double coordinate) const;

    /// Adds what the span still lacks of this length.
    void lengthen(double from, double to, double length);
};

/// Stretches along both axes of a frame, all added up. Boxes are in that frame, and all else in the world's.
struct Stretch {
    detail::LineFrame frame;
    std::vector<std::array<AxisStretch, 2>> parts;

    [[nodiscard]] Point inFrame(const Point& local) const;
    [[nodiscard]] Box operator()(const Box& box) const { return {inFrame(box.min()), inFrame(box.max())}; }
    [[nodiscard]] Point operator()(const Point& point) const { return toWorld(inFrame(frame.local(point))); }

    /// To the tenth of a millimetre.
    [[nodiscard]] Point toWorld(const Point& local) const;
    [[nodiscard]] Region regionOf(const Box& box) const;

    /// The region with its part in `patch` stretched, and laid over whatever is in its way.
    [[nodiscard]] Region pasted(const Region& region, const Box& patch) const;
};

/// The region itself where the cut misses it.
Region without(const Region& region, const Region& cut);

}  // namespace throng::study
