#pragma once

#include <iosfwd>

#include "analysis/measures/measures.hpp"
#include "ui/render/chart.hpp"
#include "ui/render/page.hpp"

namespace throng::render {

/// A row for each storey, whose band is as thick as the share of its people that is still there, and which
/// ends when the last has left. Needs measures with storeys.
Plot paintClearing(Canvas& canvas, const Box& room, const RunRecord& record, const Measures& measures);

/// The same on a page.
void writeClearing(std::ostream& out, ImageFormat format, const RunRecord& record, const Measures& measures,
                   const std::optional<Eigen::Vector2i>& pixels = {});

}  // namespace throng::render
