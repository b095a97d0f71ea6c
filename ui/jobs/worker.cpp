#include "ui/jobs/worker.hpp"

#include <tbb/task_arena.h>

#include <QThreadPool>
#include <algorithm>
#include <mutex>
#include <utility>

#include "ui/jobs/wording.hpp"

namespace throng::gui {
namespace {

/// Never destroyed, since that would wait for a job that cannot be stopped, such as uniting polygons.
QThreadPool& pool() {
    static QThreadPool* const threads = [] {
        auto* made = new QThreadPool;
        made->setMaxThreadCount(64);
        return made;
    }();
    return *threads;
}

}  // namespace

struct Worker::Mailbox {
    void send(std::function<void(Worker&)> letter) {
        const std::scoped_lock lock(mutex);
        if (owner == nullptr) return;
        QMetaObject::invokeMethod(
            owner, [to = owner, letter = std::move(letter)] { letter(*to); }, Qt::QueuedConnection);
    }

    std::mutex mutex;
    Worker* owner = nullptr;
};

void Worker::Context::post(std::function<void()> deliver) const {
    mailbox->send([token = stop, deliver = std::move(deliver)](Worker&) {
        if (!token.stop_requested()) deliver();
    });
}

Worker::Worker() : mailbox_(std::make_shared<Mailbox>()) {
    mailbox_->owner = this;
}

Worker::~Worker() {
    cancel();
    const std::scoped_lock lock(mailbox_->mutex);
    mailbox_->owner = nullptr;
}

void Worker::start(Job job) {
    cancel();
    queue(std::move(job));
}

void Worker::queue(Job job) {
    waiting_ = std::move(job);
    if (!running_) launch();
}

void Worker::cancel() {
    waiting_ = nullptr;
    stop_.request_stop();
}

void Worker::launch() {
    const bool wasRunning = std::exchange(running_, waiting_ != nullptr);
    if (running_) {
        stop_ = {};
        pool().start(
            [this, job = std::exchange(waiting_, nullptr), context = Context{stop_.get_token(), mailbox_}] {
                try {
                    const int cores =
                        std::max(1, tbb::this_task_arena::max_concurrency() - 1);  // one for the window
                    tbb::task_arena(cores).execute([&] { job(context); });
                } catch (const std::exception& error) {
                    context.post([this, message = messageOf(error)] { Q_EMIT failed(message); });
                }
                context.mailbox->send(&Worker::launch);
            });
    }
    if (running_ != wasRunning) Q_EMIT busyChanged();
}

bool Worker::waitForAll(int milliseconds) {
    return pool().waitForDone(milliseconds);
}

}  // namespace throng::gui
