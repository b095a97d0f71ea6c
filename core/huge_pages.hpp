#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace throng::detail {

/// Asks for pages of 2 MB, for a long list that is read out of order. With small pages, finding the page
/// costs as much as fetching the entry.
template <typename Value>
struct HugePageAllocator {
    using value_type = Value;  // NOLINT(readability-identifier-naming): the standard's name
    static constexpr std::size_t kPage = std::size_t{2} << 20U;

    HugePageAllocator() = default;
    template <typename Other>
    explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

    Value* allocate(std::size_t count) {
        void* memory = ::operator new(count * sizeof(Value), alignmentFor(count));
#ifdef MADV_HUGEPAGE
        if (count * sizeof(Value) >= kPage) madvise(memory, count * sizeof(Value), MADV_HUGEPAGE);
#endif
        return static_cast<Value*>(memory);
    }

    void deallocate(Value* memory, std::size_t count) { ::operator delete(memory, alignmentFor(count)); }

    bool operator==(const HugePageAllocator&) const = default;

private:
    static std::align_val_t alignmentFor(std::size_t count) {
        return std::align_val_t{count * sizeof(Value) >= kPage ? kPage : alignof(Value)};
    }
};

template <typename Value>
using LongList = std::vector<Value, HugePageAllocator<Value>>;

}  // namespace throng::detail
