#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

namespace throng::python {

/// Work may throw it once it is asked to stop. Nobody sees it.
struct Stopped : std::exception {};

struct JobOptions {
    std::optional<int> threads;       ///< all cores without it
    std::function<void()> meanwhile;  ///< called now and then, on the calling thread and with the GIL
};

void awaitJob(std::function<void(const std::stop_token&)> work, const JobOptions& options);

/// Returns `work(stop)`, which runs on a thread of its own while this one lets go of the GIL and watches for
/// Ctrl-C. Work that does not heed the stop at once is left to end by itself. So it must own all that it
/// uses, and touch nothing of Python's.
template <typename Work>
auto interruptibly(Work work, const JobOptions& options = {}) {
    using Value = std::invoke_result_t<Work&, const std::stop_token&>;
    const auto result = std::make_shared<std::unique_ptr<Value>>();
    awaitJob([result, work = std::move(work)](
                 const std::stop_token& stop) mutable { *result = std::make_unique<Value>(work(stop)); },
             options);
    return std::move(**result);
}

}  // namespace throng::python
