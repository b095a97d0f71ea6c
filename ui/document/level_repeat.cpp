#include <algorithm>
#include <map>
#include <utility>

#include "core/scenario/validation.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/level_edits.hpp"
#include "ui/document/name_pool.hpp"
#include "ui/document/references.hpp"
#include "ui/document/staircases.hpp"

namespace throng::gui {
namespace {

/// Adds copies of a level of `source` to `target`, one over the other.
class LevelCopier {
public:
    LevelCopier(const Scenario& source, std::size_t level, Scenario& target)
        : source_(source), level_(level), target_(target), below_(level), staircases_(staircasesOf(source)) {
        std::erase_if(staircases_, [&](const Staircase& staircase) {
            return staircase.storeys.size() != 2 || staircase.storeys.back() != level;
        });
    }

    /// Returns the new level.
    std::size_t copy(double elevation) {
        const std::size_t added = target_.levels.size();
        Level level = source_.levels[level_];
        level.name = storey_ = places_.take(level.name);
        level.elevation = elevation;
        target_.levels.push_back(std::move(level));
        levels_ = {{level_, storey_}};
        for (const Staircase& staircase : staircases_) copyStaircase(staircase, elevation);

        copyParts(&Scenario::doors, places_);
        copyParts(&Scenario::zones, zones_);
        copyCrowds(copyParts(&Scenario::rooms, rooms_), copyParts(&Scenario::refuges, places_));
        for (std::size_t i = 0; i < source_.lifts.size(); ++i) {
            for (const LevelLine& stop : source_.lifts[i].stops) {
                if (const std::string* name = copyOf(stop.level))
                    target_.lifts[i].stops.push_back({*name, stop.line});
            }
        }
        return below_ = added;
    }

private:
    using Renaming = std::map<std::string, std::string>;

    /// Null for a level that is not copied.
    [[nodiscard]] const std::string* copyOf(const std::string& level) const {
        const auto found = levels_.find(detail::findLevel(source_, level).value_or(source_.levels.size()));
        return found != levels_.end() ? &found->second : nullptr;
    }

    /// "office" and "office (level 1)" both become "office (level 2)".
    std::string nameOfCopy(std::string name, NamePool& pool) const {
        const std::string old = " (" + source_.levels[level_].name + ")";
        if (name.ends_with(old)) name.resize(name.size() - old.size());
        return pool.take(name + " (" + storey_ + ")");
    }

    void copyStaircase(const Staircase& staircase, double elevation) {
        const double foot = source_.levels[staircase.storeys.front()].elevation;
        const double height = source_.levels[level_].elevation - foot;
        const double newFoot = target_.levels[below_].elevation;
        for (const std::size_t index : staircase.landings) {
            Level landing = source_.levels[index];
            landing.name = levels_[index] = nameOfCopy(landing.name, places_);
            const double share = height > 0 ? (landing.elevation - foot) / height : 0.5;
            landing.elevation = tidied(newFoot + share * (elevation - newFoot));
            target_.levels.push_back(std::move(landing));
        }
        for (const std::size_t index : staircase.flights) {
            Flight flight = source_.stairs[index];
            flight.name = nameOfCopy(flight.name, places_);
            for (LevelLine* end : {&flight.bottom, &flight.top}) {
                const std::string* name = copyOf(end->level);
                end->level = name != nullptr ? *name : target_.levels[below_].name;
            }
            target_.stairs.push_back(std::move(flight));
        }
    }

    template <typename Part>
    Renaming copyParts(std::vector<Part> Scenario::* list, NamePool& pool) {
        Renaming names;
        for (const Part& original : source_.*list) {
            const std::string* level = copyOf(original.level);
            if (level == nullptr) continue;
            Part& part = (target_.*list).emplace_back(original);
            part.level = *level;
            part.name = names[original.name] = nameOfCopy(original.name, pool);
        }
        return names;
    }

    void copyCrowds(const Renaming& rooms, const Renaming& refuges) {
        for (const CrowdSpec& original : source_.crowds) {
            if (detail::levelIndex(source_, original) != level_) continue;
            CrowdSpec& crowd = target_.crowds.emplace_back(original);
            crowd.name = nameOfCopy(crowd.name, crowds_);
            crowd.level = rooms.contains(crowd.room) ? "" : storey_;
            if (rooms.contains(crowd.room)) crowd.room = rooms.at(crowd.room);
            if (refuges.contains(crowd.exit)) crowd.exit = refuges.at(crowd.exit);
            for (Via& via : crowd.via) {
                if (const std::string* level = copyOf(via.level)) via.level = *level;
            }
            shareReservedExits(target_, original.name, crowd.name);
        }
    }

    const Scenario& source_;
    std::size_t level_;
    Scenario& target_;
    std::size_t below_;                  ///< the level under the next copy
    std::vector<Staircase> staircases_;  ///< that lead down from the level
    NamePool places_ = NamePool::ofPlaces(source_);
    NamePool rooms_{source_.rooms};
    NamePool zones_{source_.zones};
    NamePool crowds_{source_.crowds};

    // Of the copy that is being made.
    std::string storey_;
    std::map<std::size_t, std::string> levels_;  ///< by the level or landing that each is a copy of
};

}  // namespace

Item repeatLevel(Scenario& scenario, std::size_t level, std::size_t times) {
    makeBuilding(scenario);
    const Scenario source = scenario;
    const double height = storeyHeightAt(source, level);
    const double elevation = source.levels[level].elevation;
    for (Level& other : scenario.levels) {
        if (other.elevation > elevation)
            other.elevation = tidied(other.elevation + static_cast<double>(times) * height);
    }

    LevelCopier copier(source, level, scenario);
    std::size_t top = level;
    for (std::size_t i = 1; i <= times; ++i) {
        top = copier.copy(tidied(elevation + static_cast<double>(i) * height));
        if (std::vector<Problem> problems = detail::pastLimits(scenario); !problems.empty())
            throw InputError(std::move(problems));
    }
    for (std::size_t i = 0; i < source.stairs.size(); ++i) {
        if (detail::findLevel(source, source.stairs[i].bottom.level) == level)
            scenario.stairs[i].bottom.level = scenario.levels[top].name;
    }
    return {Kind::Level, top};
}

}  // namespace throng::gui
