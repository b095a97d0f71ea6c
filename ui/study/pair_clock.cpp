#include "ui/study/pair_clock.hpp"

#include <algorithm>
#include <cmath>

#include "ui/panels/actions.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {
namespace {

constexpr double kPairNotches = 10;  // to a second

}  // namespace

PairClock::PairClock() : speed_(makeSpeedChoice({0.25, 0.5, 1, 2, 5, 10, 20, 50, 100}, 5)) {
    setIconSize({18, 18});
    play_ = makeAction(this, {"Play Both", "play", "Space", "Play or pause both runs"},
                       [this] { setPlaying(!ticks_.isActive()); });
    addActions({makeAction(this, {"Both to the Start", "start", "Home", "Go to the start"},
                           [this] { setTime(start_); }),
                play_, makeAction(this, {"Both to the End", "end", "End", "Go to the end"}, [this] {
                    setTime(end_);
                })});
    jumpToClicks(*slider_);
    slider_->setAccessibleName("Time of both");
    slider_->setSingleStep(2);
    slider_->setPageStep(100);
    speed_->setAccessibleName("Speed of both");
    speed_->setToolTip("The speed of the replay, in times real time");
    addWidget(slider_);
    addWidget(speed_);
    ticks_.setInterval(25);
    connect(&ticks_, &QTimer::timeout, this, &PairClock::advance);
    connect(slider_, &QSlider::valueChanged, this, [this](int notch) { setTime(notch / kPairNotches); });
}

void PairClock::setSpan(double start, double end) {
    if (start == start_ && end == end_) return;
    start_ = start;
    end_ = end;
    const QSignalBlocker quiet(slider_);
    slider_->setRange(static_cast<int>(start * kPairNotches),
                      static_cast<int>(std::ceil(end * kPairNotches)));
    setTime(end);
}

void PairClock::setPlaying(bool playing) {
    if (playing && time_ >= end_) setTime(start_);
    sinceTick_.start();
    playing ? ticks_.start() : ticks_.stop();
    play_->setIcon(iconNamed(playing ? "pause" : "play"));
}

void PairClock::setTime(double time) {
    time_ = std::clamp(time, start_, std::max(start_, end_));
    const QSignalBlocker quiet(slider_);
    if (!slider_->isSliderDown()) slider_->setValue(static_cast<int>(std::ceil(time_ * kPairNotches - 1e-6)));
    Q_EMIT timeChanged();
}

void PairClock::advance() {
    const double seconds = static_cast<double>(sinceTick_.restart()) / 1000;
    if (!slider_->isSliderDown()) setTime(time_ + seconds * speed_->currentData().toDouble());
    if (time_ >= end_) setPlaying(false);
}

}  // namespace throng::gui
