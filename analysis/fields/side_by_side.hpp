#pragma once

#include <tbb/parallel_invoke.h>

#include "core/history/frame.hpp"

namespace throng::detail {

/// Does two jobs on a frame, at once if it holds enough people to be worth two threads.
template <typename First, typename Second>
void sideBySide(const Frame& frame, const First& first, const Second& second) {
    constexpr std::size_t kWorthTwoThreads = 5000;
    if (frame.ids.size() >= kWorthTwoThreads) {
        tbb::parallel_invoke(first, second);
    } else {
        first();
        second();
    }
}

}  // namespace throng::detail
