#include "core/crowd/crowd.hpp"

#include <tbb/parallel_for.h>

#include <utility>

#include "core/assertion.hpp"

namespace throng::detail {
namespace {

/// Calls `visit` with the same column of each crowd, for all that follow a person through a sort.
template <typename Visit, typename... Crowds>
void forEachColumn(const Visit& visit, Crowds&... crowds) {
    for (const auto column :
         {&Motion::x, &Motion::y, &Motion::carryX, &Motion::carryY, &Motion::vx, &Motion::vy, &Motion::wishX,
          &Motion::wishY, &Motion::insistence, &Motion::precedence})
        visit(crowds.motion.*column...);
    for (const auto column : {&Crowd::radius, &Crowd::freeSpeed, &Crowd::hindrance, &Crowd::walked})
        visit(crowds.*column...);
    visit(crowds.outflow...);
    visit(crowds.id...);
}

}  // namespace

Crowd::Crowd(int count)
    : size(count),
      motion(count),
      radius(motion.x),
      freeSpeed(radius),
      hindrance(radius),
      walked(radius),
      outflow(Numbers::Constant(count + 2 * kPadding, kInside)),
      id(Numbers::Zero(outflow.size())),
      courses(count) {}

void Crowd::append(const Crowd& other, int index) {
    THRONG_ASSERT(index < other.size && size + kPadding < radius.size());
    forEachColumn([&](auto& to, const auto& from) { to[size] = from[index]; }, *this, other);
    ++size;
}

int Crowd::append(int person, const Vec& position, float bodyRadius, float speed) {
    THRONG_ASSERT(size < firstImage() - kPadding);
    forEachColumn([&](auto& column) { column[size] = 0; }, *this);
    id[size] = person;
    outflow[size] = kInside;
    motion.x[size] = position.x();
    motion.y[size] = position.y();
    radius[size] = bodyRadius;
    freeSpeed[size] = speed;
    return size++;
}

void Crowd::makeRoomForImages() {
    const Eigen::Index end = firstImage() + std::ssize(originals) + 2 * kPadding;
    if (end <= radius.size()) return;
    const Eigen::Index length = end + std::ssize(originals) / 2;
    forEachColumn(
        [&]<typename Values>(Values& column) { column.conservativeResizeLike(Values::Zero(length)); }, *this);
    spare_.resize(0);
}

// Column by column, since a second crowd to copy into would take a quarter more memory.
void Crowd::keep(std::span<const int> order) {
    constexpr int kPeoplePerCopy = 8192;
    if (spare_.size() == 0) {
        spare_ = radius;
        spareNumbers_ = id;
    }
    THRONG_ASSERT(std::ssize(order) <= size);
    size = static_cast<int>(order.size());
    const auto reorder = [&]<typename Values>(Values& column) {
        auto& spare = std::get<Values&>(std::tie(spare_, spareNumbers_));
        const auto copy = [from = column.data(), to = spare.data(), order](int begin, int end) {
            for (int i = begin; i < end; ++i) to[i] = from[order[i]];
        };
        if (size <= kPeoplePerCopy) {
            copy(0, size);
        } else {
            tbb::parallel_for(tbb::blocked_range(0, size, kPeoplePerCopy),
                              [&](const auto& range) { copy(range.begin(), range.end()); });
        }
        // Vectors read past the end, where an id or an outflow must still be one.
        const Eigen::Index rest = std::min<Eigen::Index>(2 * kPadding, column.size() - size);
        spare.segment(size, rest).setConstant(column[0]);
        column.swap(spare);
    };
    forEachColumn(reorder, *this);
}

}  // namespace throng::detail
