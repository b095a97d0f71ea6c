#include "app/python/bindings/job.hpp"

#include <nanobind/nanobind.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <format>
#include <future>
#include <mutex>
#include <vector>

#include "core/input_error.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;
using namespace std::chrono_literals;

bool endsWithin(const std::future<void>& job, std::chrono::milliseconds time) {
    const nb::gil_scoped_release released;
    return job.wait_for(time) == std::future_status::ready;
}

/// The program waits for these at its end, before the libraries that they use are torn down.
void abandon(std::future<void> job) {
    static std::mutex guard;
    static std::vector<std::future<void>> jobs;
    const std::scoped_lock lock(guard);
    std::erase_if(jobs, [](const auto& one) { return one.wait_for(0s) == std::future_status::ready; });
    jobs.push_back(std::move(job));
}

}  // namespace

void awaitJob(std::function<void(const std::stop_token&)> work, const JobOptions& options) {
    const int cores = tbb::info::default_concurrency();
    const int threads = std::min(options.threads.value_or(cores), cores);
    if (threads < 1) throw InputError("threads", std::format("{} is not 1 or more", threads));
    std::stop_source stop;  // NOLINT(misc-const-correctness): only in libstdc++ is request_stop const
    std::future<void> job =
        std::async(std::launch::async, [threads, work = std::move(work), token = stop.get_token()] {
            tbb::task_arena(threads).execute([&] { work(token); });
        });
    try {
        while (!endsWithin(job, 50ms)) {
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
            if (options.meanwhile) options.meanwhile();
        }
    } catch (...) {
        stop.request_stop();
        if (!endsWithin(job, 500ms)) abandon(std::move(job));
        throw;
    }
    job.get();
}

}  // namespace throng::python
