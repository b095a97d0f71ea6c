#pragma once

#include "analysis/study/study.hpp"
#include "ui/render/canvas.hpp"

namespace throng::render {

/// Each layout's mean time with its 95 % interval: over the varied value if there is one, and else in rows.
void paintTimes(Canvas& canvas, const Box& room, const study::Study& study);

/// The points that paintTimes needs from top to bottom.
double heightOfTimes(const study::Study& study);

/// People inside over time: the mean of each layout's runs, in a band from the least to the most.
void paintCurves(Canvas& canvas, const Box& room, const study::Study& study,
                 const std::vector<std::size_t>& layouts);

/// Each run's time, and the mean and 95th percentile of those up to it. All runs must be complete.
void paintConvergence(Canvas& canvas, const Box& room, const study::Ensemble& ensemble);

/// When each storey clears, with a line for each of these layouts.
void paintClearings(Canvas& canvas, const Box& room, const study::Study& study,
                    const std::vector<std::size_t>& layouts);

}  // namespace throng::render
