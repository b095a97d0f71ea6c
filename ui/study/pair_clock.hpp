#pragma once

#include <QComboBox>
#include <QElapsedTimer>
#include <QSlider>
#include <QTimer>
#include <QToolBar>

namespace throng::gui {

/// The one time of two runs: a slider, and a button that plays.
class PairClock : public QToolBar {
    Q_OBJECT

public:
    PairClock();

    /// Goes to the end, unless the span is the one that it has.
    void setSpan(double start, double end);
    void setPlaying(bool playing);

    [[nodiscard]] double time() const { return time_; }

signals:
    void timeChanged();

private:
    void setTime(double time);
    void advance();

    double start_ = 0;
    double end_ = 0;
    double time_ = 0;
    QAction* play_ = nullptr;
    QSlider* slider_ = new QSlider(Qt::Horizontal);
    QComboBox* speed_;
    QTimer ticks_;
    QElapsedTimer sinceTick_;
};

}  // namespace throng::gui
