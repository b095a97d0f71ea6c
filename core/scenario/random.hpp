#pragma once

#include <cstdint>
#include <string_view>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// A stream of random numbers named by its keys, such as (seed, person, step), so that no draw depends on
/// the order of work. SplitMix64 (Steele, Lea and Flood 2014), because the standard library's distributions
/// differ between implementations.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(mix(seed + kGolden)) {}

    /// An independent stream for each key.
    [[nodiscard]] Random with(std::uint64_t key) const { return Random(state_ ^ mix(key + kGolden)); }

    [[nodiscard]] Random with(std::string_view name) const {
        Random stream = with(name.size());
        for (const char letter : name) stream = stream.with(static_cast<unsigned char>(letter));
        return stream;
    }

    /// In [0, 1).
    double uniform() { return static_cast<double>(mix(state_ += kGolden) >> 11U) * 0x1p-53; }

    /// In [0, count).
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(uniform() * static_cast<double>(count));
    }

    Point inBox(const Box& box) {
        const double x = uniform();
        const double y = uniform();
        return box.min() + box.sizes().cwiseProduct(Point(x, y));
    }

    /// Uniform in the unit disc, but never its centre.
    Point inDisc() {
        while (true) {
            Point point = inBox({Point(-1, -1), Point(1, 1)});
            if (point.squaredNorm() < 1 && point.squaredNorm() > 0) return point;
        }
    }

    Point direction() { return inDisc().normalized(); }

private:
    static constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15;

    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace throng::detail
