#include "core/models/naive.hpp"

#include "core/models/wishes.hpp"

namespace throng::detail {

// Walls do not count: the route keeps clear of them, and the look may reach past its next turn.
Vec Naive::wishOf(const Neighbourhood& around, std::vector<Wish>* parts) const {
    const bool free =
        firstHit(around.heading, around.people) > around.shape.extent(around.heading) + lookAhead_;
    Vec wish = free ? around.heading : Vec::Zero();
    if (parts != nullptr)
        parts->push_back({"destination", around.heading.cast<double>(), wish.cast<double>()});
    return wish;
}

}  // namespace throng::detail
