#include "ui/jobs/recording.hpp"

#include <utility>

#include "analysis/fields/accumulator.hpp"
#include "analysis/measures/curves.hpp"
#include "analysis/measures/player_score.hpp"

namespace throng::gui {

Recording::Recording(RunRecord run, std::shared_ptr<const render::PlanDrawing> drawing, TemporaryFile history)
    : record(std::make_shared<RunRecord>(std::move(run))),
      plan(std::move(drawing)),
      file(std::move(history)),
      end(detail::endOf(*record)),
      evacuation(summarise(*record)),
      outcome(describeOutcome(*record)),
      charts(render::chartsOf(*record)) {
    if (!file || !record->player) return;
    HistoryReader reader(*file);
    // The default cells, or larger ones for a site that would have too many.
    const double cell = std::max(FieldOptions().cell, plan->extent.sizes().maxCoeff() / 2000);
    if (const auto result = scorePlayer(*record, computeFields(reader, {.cell = cell})))
        score = describeScore(*result);
}

std::shared_ptr<const Recording> Recording::of(const TemporaryFile& history) {
    const HistoryReader reader(*history);
    auto plan = std::make_shared<render::PlanDrawing>(render::drawPlan(reader.record().scenario));
    return std::make_shared<Recording>(reader.record(), std::move(plan), history);
}

}  // namespace throng::gui
