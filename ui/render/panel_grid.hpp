#pragma once

#include "ui/render/viewport.hpp"

namespace throng::render {

/// Of the text above a panel.
int headingSizeFor(double panelWidth);

/// Equal views of `shown`, as large as fits into `room` with their headings. They fill rows from the left,
/// and the rows are stacked from the lower left corner up, as storeys are. With `padded`, they leave room for
/// labels.
std::vector<Viewport> panelsIn(const Box& room, std::size_t count, const Box& shown, bool padded);

}  // namespace throng::render
