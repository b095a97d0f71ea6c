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

    struct Progress {
        double time = 0;
        std::size_t remaining = 0;
        std::size_t people = 0;
    };

    Runner(const Document& document, const Checker& checker, Results& results, WorkFolder& folder);

    [[nodiscard]] State state() const;
    [[nodiscard]] const Progress& progress() const { return progress_; }

    /// Goes on with a paused run of the present scenario, and otherwise starts anew.
    void run();
    void pause();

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
    void start(bool watched, bool paused);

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
    Progress progress_;
    Worker* worker_ = nullptr;  ///< a child
};

}  // namespace throng::gui
