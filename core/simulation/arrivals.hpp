#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/crowd/cell_index.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Holds the people of crowds with a `rate` until their time has come and their spot is free.
class Arrivals {
public:
    /// Takes them out of `crowd`, which is in the order of ids. `record` must outlive this.
    Arrivals(const RunRecord& record, Crowd& crowd);

    /// Appends to `crowd` those who can come in, and returns them. Nobody may have made more than one step
    /// since `cells` sorted it.
    Slice admit(double time, const CellIndex& cells, Crowd& crowd);

    [[nodiscard]] bool anyToCome() const { return due_ < people_.size; }

    [[nodiscard]] std::size_t countAbsent() const { return people_.size - due_ + queue_.size(); }

    /// Of those who are due and have found no room.
    [[nodiscard]] std::vector<Body> wantedSpots() const;

    /// The ids of those who are not in yet.
    [[nodiscard]] std::vector<std::uint32_t> absent() const;

    /// Nothing unless someone came over a few seconds late.
    [[nodiscard]] std::optional<std::string> warning(double time) const;

private:
    [[nodiscard]] double timeOf(int index) const { return record_->people[people_.id[index]].delay; }

    const RunRecord* record_;
    Crowd people_;            ///< in the order of their times
    int due_ = 0;             ///< how many of them have been due so far
    std::vector<int> queue_;  ///< those of them who are not in
    std::vector<double> lateness_;
};

}  // namespace throng::detail
