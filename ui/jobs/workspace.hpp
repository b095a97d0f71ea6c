#pragma once

#include "ui/document/variants.hpp"
#include "ui/jobs/runner.hpp"

namespace throng::gui {

/// All that one window works on. Panels and tools talk to it, and never to each other.
struct Workspace {
    WorkFolder folder;
    Document document;
    Variants variants{document};
    Checker checker{document};
    Results results{document};
    Runner runner{document, checker, results, folder};

    /// Whether there is a run of the scenario as it stands.
    [[nodiscard]] bool hasResults() const { return results.recording() && !results.isStale(); }

    /// That run, or else the plan with everyone at their start, over what is left of an earlier run.
    [[nodiscard]] render::Figure figure() const {
        if (hasResults()) {
            render::Figure run = results.figure();
            if (runner.isPlaying()) run.field.reset();  // a player needs to see the gaps
            return run;
        }
        return {.spec = {.colouring = render::Colouring::Crowd},
                .plan = checker.plan(),
                .record = checker.findings().record,
                .field = results.recording() ? results.figure().field : nullptr,
                .moment = results.inspection().people ? checker.findings().starts : nullptr,
                .faded = true,
                .gauges = document.scenario().gauges};
    }
};

}  // namespace throng::gui
