#pragma once

#include "ui/jobs/probe.hpp"

namespace throng::gui {

/// A figure with its unit, or without a value the heading of those that follow.
struct ProbeFigure {
    std::string label;
    std::string value;
};

/// Of the probe's subject: first those at the timeline's time, and then those of the run.
std::vector<ProbeFigure> probeFigures(const Probe& probe, const Results& results);

/// The curves that are known.
std::vector<render::Chart> probeCharts(const Probe& probe, const Results& results);

}  // namespace throng::gui
