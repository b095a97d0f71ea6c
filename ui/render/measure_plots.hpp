#pragma once

#include <iosfwd>

#include "analysis/measures/measures.hpp"
#include "ui/render/chart.hpp"
#include "ui/render/page.hpp"

namespace throng::render {

enum class MeasurePlot : std::uint8_t { Crossings, Density, Speed, FundamentalDiagram };

/// Those that have something to show.
std::vector<MeasurePlot> plotsFor(const Measures& measures);

/// Areas show their Voronoi values where they have them, and else the classic ones. Says where the plot
/// is, if it is over time.
std::optional<Plot> paintPlot(Canvas& canvas, const Box& room, const Measures& measures, MeasurePlot plot);

/// All of them, one below the other. Needs a line or an area.
void writeMeasures(std::ostream& out, ImageFormat format, const RunRecord& record, const Measures& measures);

}  // namespace throng::render
