#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "core/history/record.hpp"
#include "ui/render/sheet.hpp"

namespace throng::render {

/// Lines over time, with both axes from zero.
struct Chart {
    struct Series {
        std::string name;            ///< empty: not in the key
        std::vector<double> values;  ///< NaN breaks the line
    };

    std::string title;
    std::vector<double> times;
    std::vector<Series> series;
    double until = 0;     ///< the end of the time axis; by default the last time
    bool counts = false;  ///< its values are whole numbers, and each holds until the next time
};

/// People inside, and the flow at each exit.
std::vector<Chart> chartsOf(const RunRecord& record);

/// Where a chart's lines are on the canvas.
struct Plot {
    Box frame;
    double seconds = 0;  ///< at its right edge
    double start = 0;    ///< at its left edge
};

Plot paintChart(Canvas& canvas, const Box& room, const Chart& chart);

/// Both charts of a run on a page.
void writeCharts(std::ostream& out, ImageFormat format, const RunRecord& record,
                 const std::optional<Eigen::Vector2i>& pixels = {});

}  // namespace throng::render
