#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <span>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::python {

/// A NumPy array that takes the values over. With `columns`, it has two dimensions.
template <typename Value>
nanobind::object arrayOf(std::vector<Value> values, std::size_t columns = 0) {
    using Values = std::vector<Value>;
    auto owned = std::make_unique<Values>(std::move(values));
    const std::vector<std::size_t> shape =
        columns == 0 ? std::vector{owned->size()} : std::vector{owned->size() / columns, columns};
    Value* data = owned->data();
    const nanobind::capsule owner(owned.release(),
                                  [](void* held) noexcept { delete static_cast<Values*>(held); });
    return nanobind::ndarray<nanobind::numpy, Value>(data, shape.size(), shape.data(), owner).cast();
}

inline nanobind::object arrayOfPoints(std::span<const Point> points) {
    std::vector<double> numbers;
    for (const Point& point : points) numbers.insert(numbers.end(), {point.x(), point.y()});
    return arrayOf(std::move(numbers), 2);
}

}  // namespace throng::python
