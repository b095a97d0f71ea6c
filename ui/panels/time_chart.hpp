#pragma once

#include <QImage>
#include <QWidget>
#include <functional>

#include "ui/jobs/results.hpp"

namespace throng::gui {

/// Charts of the run, with a line at the timeline's time in each that is over time. A click or drag moves it.
class TimeChart : public QWidget {
public:
    /// Paints on a canvas of `size` points, and says where the plots over time are.
    using Plotting = std::function<std::vector<render::Plot>(render::Canvas&, const Point& size)>;

    TimeChart(Results& results, Plotting plotting);

    /// The picture is kept until this is called, so that a replay only moves the line.
    void redraw();

    /// Shown in place of the charts, unless it is empty.
    void setNote(const QString& note);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    Results& results_;
    Plotting plotting_;
    QString note_;
    QImage picture_;
    std::vector<render::Plot> plots_;
    std::size_t held_ = 0;  ///< the plot in which a drag began
};

}  // namespace throng::gui
