#include "app/cli/interruption.hpp"

#include <atomic>
#include <csignal>
#include <ctime>

namespace throng::cli {
namespace {

std::atomic<std::time_t> firstSignalTime{0};

// Wrappers such as `timeout` deliver one interruption twice, so a repeat counts only after a pause.
extern "C" void onSignal(int signal) {
    const std::time_t now = std::time(nullptr);
    std::time_t first = 0;
    if (!firstSignalTime.compare_exchange_strong(first, now) && now - first > 1) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

}  // namespace

void catchInterruptions() {
    std::signal(SIGINT, onSignal);
    std::signal(SIGTERM, onSignal);
}

bool interrupted() {
    return firstSignalTime != 0;
}

}  // namespace throng::cli
