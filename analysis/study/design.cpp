#include "analysis/study/design.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <format>
#include <numeric>
#include <set>

#include "analysis/fields/accumulator.hpp"
#include "analysis/fields/aset.hpp"
#include "analysis/study/place_list.hpp"
#include "analysis/study/repeats.hpp"
#include "core/phrase.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/random.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/run.hpp"
#include "core/version.hpp"

namespace throng::study {
namespace {

void numberRepeatedNames(std::vector<Layout>& layouts) {
    std::set<std::string> taken;
    for (Layout& layout : layouts) {
        const std::string stem = layout.name.empty() ? "layout" : layout.name;
        layout.name = stem;
        for (int number = 2; !taken.insert(layout.name).second; ++number)
            layout.name = std::format("{} ({})", stem, number);
    }
}

/// A run's first seconds are part of it, since a build may change what a seed gives without a new version.
std::string keyOf(Simulation simulation, const Design& design, const std::string& smokeDigest) {
    constexpr double kProbeTime = 2;
    const Settings& settings = design.settings;
    detail::Random hash = detail::Random(0).with(
        std::format("{} {} {} {} {} {}{}", design.version, settings.until.value_or(-1), settings.fields.cell,
                    settings.fields.origin.x(), settings.fields.origin.y(),
                    toJson(simulation.record().scenario), smokeDigest));
    run(simulation, {.until = kProbeTime});
    Frame frame;
    simulation.capture(frame);
    for (const Point& position : frame.positions)
        hash = hash.with(std::bit_cast<std::uint64_t>(position.sum()));
    return std::format("{:012x}", hash.below(std::size_t{1} << 48U));
}

/// People are matched within crowds of one name and level, in their order.
double shareStartingAlike(const RunRecord& first, const RunRecord& other) {
    const auto crowdsOf = [](const Scenario& scenario) {
        std::vector<std::pair<std::string, std::string>> crowds;
        crowds.reserve(scenario.crowds.size());
        for (const CrowdSpec& crowd : scenario.crowds)
            crowds.emplace_back(crowd.name, detail::levelName(scenario, detail::levelIndex(scenario, crowd)));
        return crowds;
    };
    const auto firstCrowds = crowdsOf(first.scenario);
    const auto otherCrowds = crowdsOf(other.scenario);
    std::map<std::pair<std::string, std::string>, std::vector<Point>> starts;
    for (const Person& person : first.people) starts[firstCrowds[person.crowd]].push_back(person.start);
    std::vector<std::size_t> seen(other.scenario.crowds.size());
    double alike = 0;
    for (const Person& person : other.people) {
        const std::vector<Point>& own = starts[otherCrowds[person.crowd]];
        const std::size_t number = seen[person.crowd]++;
        if (number < own.size() && (own[number] - person.start).norm() < 0.01) ++alike;
    }
    return alike / static_cast<double>(other.people.size());
}

/// The figures of every run are held in memory.
void checkPlaces(const Design& design) {
    constexpr std::size_t kMostMeasured = 10'000'000;
    std::size_t places = 0;
    for (const Layout& layout : design.layouts) places += placesOf(layout.scenario).size();
    if (places * design.settings.runs > kMostMeasured) {
        throw detail::errorAt(Setting::Runs,
                              std::format("{} runs of the {} exits, doors, stairs, lifts, rooms, lines and "
                                          "areas of all layouts are more than the limit of {} in all",
                                          design.settings.runs, places, kMostMeasured));
    }
}

}  // namespace

bool Design::hasLevels() const {
    return std::ranges::any_of(layouts, [](const Layout& layout) { return !layout.scenario.levels.empty(); });
}

std::vector<std::size_t> Design::layoutsToRun(bool fresh) const {
    if (fresh) return finalists;
    std::vector<std::size_t> all(layouts.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Design comparisonOf(const std::vector<Scenario>& scenarios, const Settings& settings) {
    checkSize(scenarios.size(), settings);
    Design design{.settings = settings, .firstSeed = scenarios.front().seed};
    for (const Scenario& scenario : scenarios) design.layouts.push_back({scenario.name, scenario});
    design.title = scenarios.size() == 1 ? scenarios.front().name
                                         : std::format("Comparison of {} layouts", scenarios.size());
    return design;
}

void checkSize(std::size_t layouts, const Settings& settings) {
    constexpr std::size_t kMostInAll = 100'000;
    const detail::Range runs{1, kMostRuns};
    if (!runs.contains(settings.runs)) throw detail::errorAt(Setting::Runs, runs.refusal(settings.runs));
    if (settings.until && !detail::Range{0, 1e9}.contains(*settings.until))
        throw detail::errorAt(Setting::TimeLimit,
                              std::format("{} is not a time of 0 s or more", *settings.until));
    if (layouts == 0 || layouts > kMostLayouts)
        throw InputError(
            "", std::format("a study takes 1 to {} layouts, and this one has {}", kMostLayouts, layouts));
    if (layouts * settings.runs > kMostInAll) {
        throw detail::errorAt(Setting::Runs,
                              std::format("{} runs of {} layouts are more than the limit of {} in all",
                                          settings.runs, layouts, kMostInAll));
    }
}

void checkCells(const Design& design) {
    constexpr double kMostCells = 5'000'000;
    const FieldOptions& options = design.settings.fields;
    std::map<std::string, double> largest;
    for (const Layout& layout : design.layouts) {
        const std::vector<Region> floors = floorsOf(layout.scenario);
        const std::vector<std::string> names = floorNamesOf(layout.scenario);
        for (std::size_t i = 0; i < floors.size(); ++i) {
            checkFieldOptions(options, floors[i]);
            largest[names[i]] = std::max(largest[names[i]], area(floors[i]));
        }
    }
    double size = 0;
    for (const auto& [name, own] : largest) size += own;
    const double cells = size / (options.cell * options.cell) * static_cast<double>(design.layouts.size());
    if (cells > kMostCells) {
        throw detail::errorAt(
            Setting::CellSize,
            std::format("{} m gives all layouts together about {:.0f} cells, more than the limit "
                        "of {:.0f}; choose larger cells",
                        options.cell, cells, kMostCells));
    }
}

std::vector<World> prepare(Design& design, const SetUpOptions& options) {
    checkSize(design.layouts.size(), design.settings);
    numberRepeatedNames(design.layouts);
    design.version = version();
    design.finalists.clear();
    std::vector<World> worlds;
    for (Layout& layout : design.layouts) {
        layout.scenario.seed = design.firstSeed;
        layout.scenario.background.reset();
        layout.scenario.model = detail::withDefaults(layout.scenario.model);

        try {
            worlds.emplace_back(layout.scenario);
        } catch (const InputError& error) {
            throw error.within(layout.name);
        }
    }
    checkCells(design);
    checkPlaces(design);
    markRepeats(design);

    std::optional<RunRecord> first;
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        Layout& layout = design.layouts[i];
        try {
            Simulation simulation(worlds[i], design.firstSeed, options);
            if (!first) first = simulation.record();
            layout.sameStarts = shareStartingAlike(*first, simulation.record());
            layout.warnings = worlds[i].warningsAsProblems();
            layout.smokeDigest = detail::smokeDigestOf(layout.scenario);
            layout.key = keyOf(std::move(simulation), design, layout.smokeDigest);
        } catch (const InputError& error) {
            throw error.within(layout.name);
        }
    }
    return worlds;
}

std::vector<std::string> floorNamesOf(const Scenario& scenario) {
    std::vector<std::string> names = surfaceNamesOf(scenario);
    names.resize(std::max<std::size_t>(1, detail::surfaceOfLift(scenario, 0)));
    return names;
}

std::vector<std::string> storeyNamesOf(const Design& design) {
    std::vector<std::string> names;
    std::map<std::string, double> elevations;
    for (const Layout& layout : design.layouts) {
        const std::vector<Level>& levels = layout.scenario.levels;
        const auto add = [&](const std::string& name, double elevation) {
            if (elevations.try_emplace(name, elevation).second) names.push_back(name);
        };
        if (levels.empty()) {
            add("", -HUGE_VAL);
            continue;
        }
        for (const detail::Storey& storey : detail::storeysOf(layout.scenario))
            add(levels[storey.level].name, levels[storey.level].elevation);
    }
    std::ranges::stable_sort(names, {}, [&](const std::string& name) { return elevations.at(name); });
    return names;
}

std::string numberedName(std::size_t index, std::size_t count, const std::string& name) {
    constexpr std::size_t kLongest = 48;
    std::string folder = std::format("{:0{}}-", index + 1, count < 100 ? 2 : 4);
    for (const char letter : detail::lowerCase(name)) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool continuesLetter = (byte & 0xC0U) == 0x80;
        if (folder.size() >= kLongest && !continuesLetter) break;
        if (byte >= 0x80 || std::isalnum(byte) != 0) {
            folder += letter;
        } else if (folder.back() != '-') {
            folder += '-';
        }
    }
    if (folder.back() == '-') folder.pop_back();
    return folder;
}

std::string folderOf(const Design& design, std::size_t layout) {
    return numberedName(layout, design.layouts.size(), design.layouts[layout].name);
}

}  // namespace throng::study
