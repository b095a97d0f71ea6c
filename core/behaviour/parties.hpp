#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/history/record.hpp"

namespace throng::detail {

/// Who decides together. A party is a group, or someone who is in none.
class Parties {
public:
    /// `record` must outlive this.
    explicit Parties(const RunRecord& record) : record_(&record) {
        if (!record.groups.empty()) members_.resize(std::ranges::max(record.groups) + 1);
        for (int id = 0; id < std::ssize(record.groups); ++id) members_[record.groups[id]].push_back(id);
    }

    /// The id of the party's first member, which stands for it.
    [[nodiscard]] int headOf(int id) const { return members_.empty() ? id : groupOf(id).front(); }

    [[nodiscard]] int sizeOf(int id) const {
        return members_.empty() ? 1 : static_cast<int>(groupOf(id).size());
    }
    [[nodiscard]] bool hasCompany(int id) const { return sizeOf(id) > 1; }

    template <typename Visit>
    void forEachMember(int id, const Visit& visit) const {
        if (members_.empty()) {
            visit(id);
        } else {
            std::ranges::for_each(groupOf(id), visit);
        }
    }

    /// These need a crowd with a group size. Members are in rising order.
    [[nodiscard]] const std::vector<int>& groupOf(int id) const { return members_[record_->groups[id]]; }
    [[nodiscard]] const std::vector<std::vector<int>>& groups() const { return members_; }

private:
    const RunRecord* record_;
    std::vector<std::vector<int>> members_;
};

}  // namespace throng::detail
