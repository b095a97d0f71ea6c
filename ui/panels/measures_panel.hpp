#pragma once

#include <QWidget>

#include "ui/jobs/results.hpp"

namespace throng::gui {

/// What the lines and areas measure, in words and plots, and the congested places.
class MeasuresPanel : public QWidget {
public:
    explicit MeasuresPanel(Results& results);
};

}  // namespace throng::gui
