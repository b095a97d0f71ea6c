#include "ui/jobs/recording.hpp"

#include <utility>

#include "analysis/measures/curves.hpp"
#include "core/history/history_file.hpp"

namespace throng::gui {

Recording::Recording(RunRecord run, std::shared_ptr<const render::PlanDrawing> drawing, TemporaryFile history)
    : record(std::make_shared<RunRecord>(std::move(run))),
      plan(std::move(drawing)),
      file(std::move(history)),
      end(detail::endOf(*record)),
      evacuation(summarise(*record)),
      outcome(describeOutcome(*record)),
      charts(render::chartsOf(*record)) {}

std::shared_ptr<const Recording> Recording::of(const TemporaryFile& history) {
    const HistoryReader reader(*history);
    auto plan = std::make_shared<render::PlanDrawing>(render::drawPlan(reader.record().scenario));
    return std::make_shared<Recording>(reader.record(), std::move(plan), history);
}

}  // namespace throng::gui
