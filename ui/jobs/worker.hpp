#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <stop_token>

namespace throng::gui {

/// Runs one job at a time off the GUI thread, and keeps only the newest of those that wait.
/// A job must own all that it uses: a Worker never waits for it, not even when it is destroyed.
class Worker : public QObject {
    Q_OBJECT
    struct Mailbox;

public:
    struct Context {
        std::stop_token stop;
        std::shared_ptr<Mailbox> mailbox;

        /// Calls `deliver` on the GUI thread, unless the job has been stopped by then.
        void post(std::function<void()> deliver) const;
    };
    using Job = std::function<void(const Context&)>;

    Worker();
    ~Worker() override;

    /// Stops the running job first.
    void start(Job job);

    /// Lets the running job deliver first, so that a stream of requests shows results on the way.
    void queue(Job job);

    void cancel();
    [[nodiscard]] bool isBusy() const { return running_; }

    /// Whether the jobs of all workers, destroyed ones too, have ended in time.
    static bool waitForAll(int milliseconds);

signals:
    void failed(const QString& message);
    void busyChanged();

private:
    void launch();

    std::shared_ptr<Mailbox> mailbox_;
    std::stop_source stop_;
    Job waiting_;
    bool running_ = false;
};

}  // namespace throng::gui
