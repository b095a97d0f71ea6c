#pragma once

#include <functional>

#include "analysis/fields/accumulator.hpp"

namespace throng::test {

/// Cells of 0.5 m on a floor, in each of which one person took a step along `way(centre)`.
inline Fields fieldsAlong(const Region& floor, const std::function<Point(const Point&)>& way) {
    Frame before;
    Frame after{.time = 0.01};
    for (std::uint32_t id = 0; id < 1600; ++id) {
        const Point centre =
            Point(id % 40, id / 40) / 2 + Point(0.25, 0.25);  // NOLINT(bugprone-integer-division)
        before.ids.push_back(id);
        before.positions.push_back(centre);
        after.positions.emplace_back(centre + 0.01 * way(centre).normalized());
    }
    after.ids = before.ids;
    FieldAccumulator accumulator(floor, {}, 0.01, std::vector<std::optional<double>>(1600));
    accumulator.add(before);
    accumulator.add(after);
    return accumulator.finish();
}

}  // namespace throng::test
