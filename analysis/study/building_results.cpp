#include "analysis/study/building_results.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <numeric>
#include <set>

#include "core/geometry/planar.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"

namespace throng::study {
namespace {

std::string peopleText(std::size_t count, const char* one, const char* several) {
    return count == 1 ? std::format("1 person {}", one) : std::format("{} people {}", count, several);
}

std::size_t mostSheltered(const Ensemble& ensemble) {
    return std::ranges::max_element(ensemble.runs, {}, &RunResult::sheltered)->sheltered;
}

}  // namespace

std::vector<Clearing> clearingsOf(const Scenario& scenario, const Ensemble& ensemble) {
    std::vector<Clearing> clearings;
    if (scenario.levels.empty()) return clearings;
    std::set<std::size_t> peopled;
    for (const CrowdSpec& crowd : scenario.crowds) {
        if (crowd.count != 0 && crowd.density != 0) peopled.insert(detail::levelIndex(scenario, crowd));
    }
    for (const std::size_t level : peopled) {
        std::vector<double> times;
        for (const RunResult& run : ensemble.runs) {
            if (const auto& time = run.cleared.at(level)) times.push_back(*time);
        }
        clearings.push_back({scenario.levels[level].name, scenario.levels[level].elevation, times.size()});
        if (times.size() == ensemble.runs.size()) clearings.back().times = summariseTimes(std::move(times));
    }
    std::ranges::stable_sort(clearings, {}, &Clearing::elevation);
    return clearings;
}

std::size_t trappedIn(const RunResult& run) {
    std::size_t people = 0;
    for (const StuckPlace& place : run.trapped) people += place.people;
    return people;
}

std::string describeTrapped(const Ensemble& ensemble) {
    constexpr std::size_t kMostNamed = 6;
    const RunResult& worst = *std::ranges::max_element(ensemble.runs, {}, trappedIn);
    std::vector<StuckPlace> levels;  // each at its largest group, which comes first
    for (const StuckPlace& place : worst.trapped) {
        if (const auto known = std::ranges::find(levels, place.level, &StuckPlace::level);
            known != levels.end()) {
            known->people += place.people;
        } else {
            levels.push_back(place);
        }
    }
    if (levels.empty()) return "";
    std::ranges::stable_sort(levels, std::greater(), &StuckPlace::people);
    std::vector<std::string> parts;
    std::size_t rest = trappedIn(worst);
    for (const StuckPlace& place : std::span(levels).first(std::min(kMostNamed, levels.size()))) {
        parts.push_back(std::format("{}{} near {}", place.people,
                                    place.level.empty() ? "" : " on “" + place.level + "”",
                                    detail::describe(Point((place.position * 10).array().round() / 10))));
        rest -= place.people;
    }
    if (rest > 0) parts.push_back(std::format("{} elsewhere", rest));
    return std::format("{} no way out on seed {}: {}", peopleText(trappedIn(worst), "has", "have"),
                       worst.seed, detail::joined(parts, ", "));
}

std::vector<std::string> buildingCautionsOf(const Study& study) {
    std::vector<std::string> cautions;
    std::map<std::size_t, std::vector<std::string>> bySheltered;
    for (std::size_t i = 0; i < study.ensembles.size(); ++i) {
        const std::string name = "“" + study.design.layouts[i].name + "”";
        if (const std::string trapped = describeTrapped(study.ensembles[i]); !trapped.empty())
            cautions.push_back(std::format("In {}, {}.", name, trapped));
        bySheltered[mostSheltered(study.ensembles[i])].push_back(name);
    }
    for (const auto& [people, names] : bySheltered) {
        if (people == 0) continue;
        const bool inAll = bySheltered.size() == 1;
        cautions.push_back(std::format(
            "In {}, up to {} in a refuge. They are not out, and the time counts them only until they are "
            "there{}.",
            inAll && names.size() > 1 ? "every layout" : detail::joined(names, ", "),
            peopleText(people, "waits", "wait"),
            inAll ? "" : ", which flatters a layout that shelters more"));
    }
    return cautions;
}

std::vector<std::size_t> featuredStoreys(const Study& study, std::size_t most) {
    const std::vector<std::string> names = storeyNamesOf(study.design);
    std::vector<double> densest(study.maps.names.size());
    for (const auto& fields : study.maps.fields) {
        for (Eigen::Index i = 0; i < std::ssize(fields->grid.surfaces); ++i) {
            double& own = densest[fields->grid.surfaces[i]];
            own = std::max(own, fields->density.values[i]);
        }
    }
    std::vector<std::size_t> storeys(names.size());
    std::iota(storeys.begin(), storeys.end(), 0);
    std::ranges::stable_sort(storeys.begin() + 1, storeys.end(), std::greater(), [&](std::size_t storey) {
        return densest[std::ranges::find(study.maps.names, names[storey]) - study.maps.names.begin()];
    });
    storeys.resize(std::min(most, storeys.size()));
    std::ranges::sort(storeys);
    return storeys;
}

}  // namespace throng::study
