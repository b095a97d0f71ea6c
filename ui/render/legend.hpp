#pragma once

#include "ui/render/figure.hpp"

namespace throng::render {

/// Right of the plan: the colours of the field, and below them those of the people.
void paintScales(Canvas& canvas, const Figure& figure, const CrowdKey& crowd, const Layout& layout);

/// Below the plan: the symbols that the figure uses. Where the row is too short, the plainest are left out,
/// or below panels go into a second row.
void paintKey(Canvas& canvas, const Figure& figure, const CrowdKey& crowd, const Layout& layout);

}  // namespace throng::render
