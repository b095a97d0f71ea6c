#include "analysis/study/study.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <format>
#include <mutex>
#include <set>

#include "analysis/study/design_file.hpp"
#include "analysis/study/place_watcher.hpp"

namespace throng::study {
namespace {

/// The site of a layout, made when its first run needs it.
class LazySite {
public:
    const Site& of(const World& world) {
        const std::scoped_lock lock(making_);
        if (!site_) site_ = std::make_unique<const Site>(world.scenario());
        return *site_;
    }

private:
    std::mutex making_;
    std::unique_ptr<const Site> site_;
};

bool runPieces(const Design& design, const std::vector<World>& worlds, const PieceStore& store,
               const std::vector<Errand>& errands, const std::string& stage, const Watcher& watcher) {
    const std::size_t total = errands.size();
    std::vector<LazySite> sites(worlds.size());
    std::mutex reporting;
    std::size_t done = 0;
    watcher.progress(stage, done, total);

    const auto runOne = [&](std::size_t piece) {
        const auto [index, seed] = errands[piece];
        const Layout& layout = design.layouts[index];
        try {
            if (!store.has(layout, seed, design.settings.histories) &&
                !store.make(layout, worlds[index], sites[index].of(worlds[index]), seed, design.settings,
                            watcher.stopped))
                return;
        } catch (const InputError& error) {
            throw error.within(std::format("{}, seed {}", layout.name, seed));
        }
        const std::scoped_lock lock(reporting);
        watcher.progress(stage, ++done, total);
    };
    // In isolation, or a thread that waits within one run would start another and hold both in memory.
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, total, 1),
        [&](const auto& one) {
            if (!watcher.stopped()) tbb::this_task_arena::isolate([&] { runOne(one.begin()); });
        },
        tbb::simple_partitioner());
    return done == total;
}

std::vector<Ensemble> ensemblesOf(const Design& design, const PieceStore& store, bool fresh) {
    const std::vector<std::size_t> layouts = design.layoutsToRun(fresh);
    std::vector<Ensemble> ensembles(layouts.size());
    tbb::parallel_for(std::size_t{0}, layouts.size(),
                      [&](std::size_t i) { ensembles[i] = ensembleOf(design, layouts[i], store, fresh); });
    return ensembles;
}

Study assess(Design design, const PieceStore& store, std::vector<Ensemble> ensembles) {
    Study study{std::move(design), store, std::move(ensembles)};
    study.fresh = ensemblesOf(study.design, store, true);
    study.ranking = rankingOf(study.ensembles);
    study.verdict = verdictOf(study.ensembles, study.design.finalists, study.fresh);
    study.maps = mapsOf(study.design, study.ensembles, store);
    return study;
}

}  // namespace

std::size_t Study::rankOf(std::size_t layout) const {
    return std::ranges::find(ranking, layout) - ranking.begin() + 1;
}

bool Study::isComplete() const {
    const auto complete = [](const Ensemble& ensemble) { return ensemble.times.has_value(); };
    return std::ranges::all_of(ensembles, complete) && std::ranges::all_of(fresh, complete);
}

std::vector<std::size_t> Study::featured(std::size_t most) const {
    std::set<std::size_t> chosen{0, verdict.best.value_or(0), ranking.back()};
    for (const std::size_t layout : ranking) {
        if (chosen.size() < most) chosen.insert(layout);
    }
    return {chosen.begin(), chosen.end()};
}

std::optional<std::vector<World>> prepareWatched(Design& design, const Watcher& watcher) try {
    std::stop_source stop;
    const auto report = [&](double share) {
        watcher.progress("hundredths of the routes", static_cast<std::size_t>(100 * share), 100);
        if (watcher.stopped()) stop.request_stop();
    };
    return prepare(design, {stop.get_token(), report});
} catch (const SetUpStopped&) {
    return {};
}

std::optional<Study> conduct(Design design, const std::vector<World>& worlds, const PieceStore& store,
                             const Watcher& watcher) {
    if (!runPieces(design, worlds, store, errandsOf(design, false), "runs", watcher)) return {};
    std::vector<Ensemble> ensembles = ensemblesOf(design, store, false);
    if (design.confirms) {
        design.finalists = finalistsOf(ensembles);
        if (!runPieces(design, worlds, store, errandsOf(design, true), "runs on fresh seeds", watcher))
            return {};
    }
    return assess(std::move(design), store, std::move(ensembles));
}

bool conductShare(Design design, const Share& share, const std::filesystem::path& folder,
                  const Watcher& watcher) {
    const auto worlds = prepareWatched(design, watcher);
    if (!worlds) return false;
    announce(share, design, folder);
    return runPieces(design, *worlds, PieceStore(folder), share.errandsOf(design), "runs", watcher);
}

Study openStudy(const std::filesystem::path& folder) {
    const Design design = readDesign(folder / kDesignName);
    const PieceStore store(folder);
    return assess(design, store, ensemblesOf(design, store, false));
}

}  // namespace throng::study
