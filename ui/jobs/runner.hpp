#pragma once

#include "ui/jobs/checker.hpp"
#include "ui/jobs/live_run.hpp"
#include "ui/jobs/results.hpp"

namespace throng::gui {

/// Runs the document's scenario, and hands what comes of it to the results.
class Runner : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Idle, Preparing, Running, Paused };

    Runner(const Document& document, const Checker& checker, Results& results, WorkFolder& folder);

    [[nodiscard]] State state() const;
    [[nodiscard]] const RunProgress& progress() const { return progress_; }
    [[nodiscard]] bool isPlaying() const { return control_ && progress_.playing; }

    /// Goes on with a paused run of the present scenario, and otherwise starts anew.
    void run();
    void pause();

    /// Starts a run with the chosen person, or else anyone, as the player. It waits for their first move.
    void play();
    void steer(const Reins& reins);

    /// By one recorded frame. Without a run, it starts one and pauses.
    void step();

    /// Keeps what has been simulated, as an interrupted run.
    void cancel();

    /// In times real time; 0 for as fast as it goes.
    void setSpeed(double speed);

    /// Each edit then starts a run, at full speed and unseen until it ends.
    void setRunOnChange(bool enabled);

signals:
    void changed();
    void progressed();

    void failed(const QString& message);

private:
    void start(const RunControl::Wishes& first);

    RunObserver observerIn(const Worker::Context& context);
    void abandon();
    void passWishes();
    void followEdit();

    const Document& document_;
    const Checker& checker_;
    Results& results_;
    WorkFolder& folder_;
    double speed_ = 0;
    bool runOnChange_ = false;

    // Of the run that goes on.
    Snapshot scenario_;
    std::shared_ptr<RunControl> control_;
    RunProgress progress_;
    Worker* worker_ = nullptr;  ///< a child
};

}  // namespace throng::gui
