#pragma once

#include "ui/panels/time_chart.hpp"

namespace throng::gui {

/// The charts of the whole run, side by side.
class ChartPanel : public TimeChart {
public:
    explicit ChartPanel(Results& results);

    [[nodiscard]] QSize sizeHint() const override { return {600, 150}; }
};

}  // namespace throng::gui
