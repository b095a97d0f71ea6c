#pragma once

#include <memory>

#include "analysis/measures/evacuation.hpp"
#include "ui/document/work_folder.hpp"
#include "ui/render/chart.hpp"
#include "ui/render/plan_drawing.hpp"

namespace throng::gui {

/// A run as far as it has come, with what the panels show of it. It never changes.
struct Recording {
    /// Takes time, so it is for a job.
    Recording(RunRecord run, std::shared_ptr<const render::PlanDrawing> drawing, TemporaryFile history);

    /// Reads a history that is whole.
    static std::shared_ptr<const Recording> of(const TemporaryFile& history);

    std::shared_ptr<const RunRecord> record;
    std::shared_ptr<const render::PlanDrawing> plan;
    TemporaryFile file;  ///< none while the run goes on
    double end = 0;
    Evacuation evacuation;
    std::string outcome;
    std::vector<render::Chart> charts;
    std::string score;  ///< of the player in a run that has ended; else empty
};

}  // namespace throng::gui
