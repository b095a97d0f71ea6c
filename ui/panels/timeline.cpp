#include "ui/panels/timeline.hpp"

#include <cmath>

#include "ui/panels/actions.hpp"

namespace throng::gui {
namespace {

constexpr double kNotchesPerSecond = 10;

}  // namespace

Timeline::Timeline(Workspace& workspace)
    : workspace_(workspace),
      results_(workspace.results),
      speed_(makeSpeedChoice({0.25, 0.5, 1, 2, 5, 10, 20, 50, 100}, 5)) {
    setIconSize({18, 18});
    play_ = makeAction(this, {"&Play", "play", "Space", "Play or pause the replay"},
                       [this] { setPlaying(!ticks_.isActive()); });
    commands_ = {makeAction(this, {"Go to &Start", "start", "Home", "Go to the start"},
                            [this] { results_.setTime(0); }),
                 makeAction(this, {"Frame &Back", "back", "Alt+Left", "Go one frame back"},
                            [this] { jumpFrames(-1); }),
                 play_,
                 makeAction(this, {"Frame &Forward", "forward", "Alt+Right", "Go one frame on"},
                            [this] { jumpFrames(1); }),
                 makeAction(this, {"Go to &End", "end", "End", "Go to the end"},
                            [this] { results_.setTime(INFINITY); })};
    addActions(commands_);
    // In the panels, Space, Home and End have their usual meanings.
    for (QAction* command : {commands_.front(), play_, commands_.back()})
        command->setShortcutContext(Qt::WidgetWithChildrenShortcut);

    jumpToClicks(*slider_);
    slider_->setAccessibleName("Timeline");
    slider_->setSingleStep(2);
    slider_->setPageStep(100);
    clock_->setAccessibleName("Time");
    clock_->setContentsMargins(8, 0, 8, 0);
    clock_->setMinimumWidth(fontMetrics().horizontalAdvance("000.0 of 000.0 s · 00000 inside") + 16);
    speed_->setAccessibleName("Replay speed");
    speed_->setToolTip("The speed of the replay, in times real time");
    for (QWidget* part : std::initializer_list<QWidget*>{slider_, clock_, speed_}) addWidget(part);

    ticks_.setInterval(25);
    connect(&ticks_, &QTimer::timeout, this, &Timeline::advance);
    connect(slider_, &QSlider::valueChanged, this,
            [this](int notch) { results_.setTime(notch / kNotchesPerSecond); });
    for (const auto signal : {&Results::changed, &Results::timeChanged, &Results::momentChanged})
        connect(&results_, signal, this, &Timeline::follow);
    follow();
}

void Timeline::setPlaying(bool playing) {
    if (playing && results_.time() >= results_.recording()->end) results_.setTime(0);
    sinceTick_.start();
    playing ? ticks_.start() : ticks_.stop();
    play_->setText(playing ? "&Pause Replay" : "&Play");
    play_->setIcon(iconNamed(playing ? "pause" : "play"));
}

void Timeline::advance() {
    const double seconds = static_cast<double>(sinceTick_.restart()) / 1000;
    if (!slider_->isSliderDown())
        results_.setTime(results_.time() + seconds * speed_->currentData().toDouble());
    if (results_.time() >= results_.recording()->end) setPlaying(false);
}

void Timeline::jumpFrames(int frames) {
    const RunRecord& record = *results_.recording()->record;
    setPlaying(false);
    const double frame = std::round((results_.time() - record.startTime()) / record.frameInterval) + frames;
    results_.setTime(record.startTime() + frame * record.frameInterval);
}

void Timeline::follow() {
    const bool playable = workspace_.hasResults() && results_.isFinished();
    if (!playable && ticks_.isActive()) setPlaying(false);
    for (QAction* command : commands_) command->setEnabled(playable);
    slider_->setEnabled(playable);
    const double end = playable ? results_.recording()->end : results_.time();
    const QSignalBlocker quiet(slider_);
    const double start = playable ? results_.recording()->record->startTime() : 0;
    slider_->setRange(static_cast<int>(start * kNotchesPerSecond),
                      static_cast<int>(std::ceil(end * kNotchesPerSecond)));
    if (!slider_->isSliderDown())
        slider_->setValue(static_cast<int>(std::ceil(results_.time() * kNotchesPerSecond - 1e-6)));

    const auto& moment = results_.moment();
    if (!workspace_.hasResults() || !moment) {
        clock_->clear();
        return;
    }
    const QString whole = playable ? QString(" of %1").arg(end, 0, 'f', 1) : "";
    clock_->setText(
        QString("%1%2 s · %3 inside").arg(moment->time, 0, 'f', 1).arg(whole).arg(moment->ids.size()));
}

}  // namespace throng::gui
