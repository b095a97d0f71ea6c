#pragma once

#include <QImage>
#include <QWidget>

#include "ui/jobs/results.hpp"

namespace throng::gui {

/// The charts of the run side by side, with a line at the timeline's time. A click or drag moves it.
class ChartPanel : public QWidget {
public:
    explicit ChartPanel(Results& results);

    [[nodiscard]] QSize sizeHint() const override { return {600, 150}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void draw();

    Results& results_;
    QImage picture_;
    std::shared_ptr<const Measures> drawn_;
    std::vector<render::Plot> plots_;
    std::size_t held_ = 0;  ///< the plot in which a drag began
};

}  // namespace throng::gui
