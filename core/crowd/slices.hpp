#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>
#include <vector>

#include "core/crowd/crowd.hpp"

namespace throng::detail {

inline int slicesIn(const Crowd& crowd) {
    return (crowd.size + kSliceSize - 1) / kSliceSize;
}

/// In parallel.
template <typename Work>
void forEachSlice(const Crowd& crowd, const Work& work) {
    tbb::parallel_for(0, slicesIn(crowd), [&](int slice) {
        work(Slice{slice * kSliceSize, std::min(crowd.size, (slice + 1) * kSliceSize)});
    });
}

/// What a phase notes in each slice during a parallel pass. Read afterwards in the slices' order, it does not
/// depend on scheduling.
template <typename Notes>
class PerSlice {
public:
    /// Before a pass. The notes keep their memory, so each slice must clear its own.
    void fit(const Crowd& crowd) { notes_.resize(slicesIn(crowd)); }

    [[nodiscard]] Notes& operator[](Slice slice) { return notes_[slice.begin / kSliceSize]; }
    [[nodiscard]] const Notes& operator[](Slice slice) const { return notes_[slice.begin / kSliceSize]; }
    [[nodiscard]] auto begin() const { return notes_.begin(); }
    [[nodiscard]] auto end() const { return notes_.end(); }

private:
    /// Threads share no cache line.
    struct alignas(64) Apart : Notes {};

    std::vector<Apart> notes_;
};

}  // namespace throng::detail
