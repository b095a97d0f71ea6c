#pragma once

#include <span>
#include <vector>

#include "core/crowd/crowd.hpp"

namespace throng::detail {

/// How slowly the crowd has lately been getting on, square by square.
class Congestion {
public:
    explicit Congestion(const Box& extent);

    /// Takes in one look at the crowd, and lets the earlier ones fade.
    void observe(const Crowd& crowd, std::span<const Body> bodies);

    /// The length of empty floor that takes as long to walk.
    [[nodiscard]] double effort(const Segment& walk) const;

private:
    struct Square {
        float people = 0;
        float progress = 0;  ///< their summed speed along their routes, as shares of their free speeds
        float slowness = 1;
    };

    [[nodiscard]] std::size_t indexOf(const Point& position) const;

    Point corner_;
    double side_;
    Eigen::Array2i size_;
    std::vector<Square> squares_;
    std::vector<std::size_t> inUse_;
};

}  // namespace throng::detail
