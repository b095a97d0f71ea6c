#pragma once

#include "ui/document/variants.hpp"
#include "ui/jobs/probe.hpp"
#include "ui/jobs/racer.hpp"
#include "ui/jobs/runner.hpp"

namespace throng::gui {

inline bool isPlanOf(const Scenario& scenario, const render::PlanDrawing& plan) {
    if (scenario.levels.empty()) return plan.level.empty();
    return plan.storey.level < scenario.levels.size() &&
           scenario.levels[plan.storey.level].name == plan.level;
}

/// All that one window works on. Panels and tools talk to it, and never to each other.
struct Workspace {
    WorkFolder folder;
    Document document;
    Variants variants{document};
    Checker checker{document};
    Results results{document};
    Runner runner{document, checker, results, folder};
    Probe probe{document, results};
    Racer racer{checker, results};

    /// Whether there is a run of the scenario as it stands.
    [[nodiscard]] bool hasResults() const { return results.recording() && !results.isStale(); }

    /// That run, or else the plan with everyone at their start, over what is left of an earlier run.
    [[nodiscard]] render::Figure figure() const {
        if (hasResults()) {
            render::Figure run = results.figure();
            if (run.plan->storey.level != document.level() &&
                isPlanOf(run.record->scenario, *checker.plan()) && !run.field)
                run.plan = checker.plan();
            if (runner.isPlaying()) run.field.reset();  // a player needs to see the gaps
            run.probed = probe.cell();
            return run;
        }
        // The findings may be of other levels for a moment.
        const std::shared_ptr<const RunRecord>& record = checker.findings().record;
        const bool agree = record && isPlanOf(record->scenario, *checker.plan());
        return {.spec = {.colouring = render::Colouring::Crowd, .labels = results.inspection().view.labels},
                .plan = checker.plan(),
                .record = agree ? record : nullptr,
                .field = results.recording() ? results.figure().field : nullptr,
                .moment = agree && results.inspection().people ? checker.findings().starts : nullptr,
                .faded = true,
                .gauges = document.scenario().gauges};
    }
};

}  // namespace throng::gui
