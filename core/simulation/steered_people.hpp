#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/simulation/paces.hpp"

namespace throng::detail {

/// Puts a program's wishes in the place of people's headings. Unlike the player they stay part of the crowd:
/// they enter the fields, and stand wherever its rules make people stand.
class SteeredPeople {
public:
    /// Both must outlive this.
    SteeredPeople(RunState& run, const Paces& paces) : run_(run), paces_(paces) {}

    /// In m/s. Without one, they follow their route again.
    void setWish(std::uint32_t id, const std::optional<Point>& velocity);

    /// Once everyone has their heading and pace. May be called again in the same step.
    void obey();

    /// Once the model has moved them.
    void endStep();

    /// What their route gives in this step.
    [[nodiscard]] Vec ownHeadingOf(int i) const;

    /// If anyone has been steered.
    [[nodiscard]] std::optional<std::string> warning() const;

private:
    struct Helm {
        std::optional<Point> wish;
        bool wasUsed = false;
    };

    /// What a wish has replaced.
    struct Own {
        int index = 0;
        Vec heading;
        float freeSpeed = 0;
    };

    RunState& run_;
    const Paces& paces_;
    std::vector<Helm> helms_;  ///< by id; empty until someone is steered
    std::vector<Own> own_;     ///< by rising index
};

}  // namespace throng::detail
