#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

namespace throng::detail {

/// What someone knows of the ways out. All lists are in rising order.
struct Outlook {
    std::optional<std::vector<int>> known;  ///< exits; by default all
    std::vector<int> lostExits;             ///< which they have turned from
    std::vector<int> lostDoors;             ///< likewise; the flights follow the doors
    bool hasTurned = false;
    bool hasGivenUp = false;  ///< they take the nearest exit, whatever they meant to do

    [[nodiscard]] bool knows(int exit) const { return !known || std::ranges::binary_search(*known, exit); }
    [[nodiscard]] bool considers(int exit) const {
        return knows(exit) && !std::ranges::binary_search(lostExits, exit);
    }

    auto operator<=>(const Outlook&) const = default;
};

inline void insertInOrder(std::vector<int>& list, int value) {
    const auto place = std::ranges::lower_bound(list, value);
    if (place == list.end() || *place != value) list.insert(place, value);
}

/// Everyone's outlook. Those who have the same share it, under one number.
class Outlooks {
public:
    explicit Outlooks(std::size_t people) : people_(people) { intern({}); }
    Outlooks(const Outlooks&) = delete;
    Outlooks& operator=(const Outlooks&) = delete;
    Outlooks(Outlooks&&) = default;
    Outlooks& operator=(Outlooks&&) = default;
    ~Outlooks() = default;

    [[nodiscard]] int numberOf(int id) const { return numbers_.empty() ? 0 : numbers_[id]; }
    [[nodiscard]] const Outlook& of(int id) const { return *byNumber_[numberOf(id)]; }

    void set(int id, const Outlook& outlook) {
        numbers_.resize(people_);
        numbers_[id] = intern(outlook);
    }

private:
    int intern(const Outlook& outlook) {
        const auto [entry, isNew] = all_.try_emplace(outlook, static_cast<int>(all_.size()));
        if (isNew) byNumber_.push_back(&entry->first);
        return entry->second;
    }

    std::size_t people_;
    std::map<Outlook, int> all_;
    std::vector<const Outlook*> byNumber_;
    std::vector<int> numbers_;  ///< by id; empty while all have the default
};

}  // namespace throng::detail
