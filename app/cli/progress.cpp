#include "app/cli/progress.hpp"

#include <unistd.h>

#include <format>
#include <indicators/progress_bar.hpp>
#include <iostream>

namespace throng::cli {

using namespace std::chrono_literals;
namespace option = indicators::option;

Progress::Progress() {
    if (isatty(STDERR_FILENO) != 0) {
        bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{30}, option::Stream{std::cerr});
    }
}

Progress::~Progress() {
    if (bar_) std::cerr << "\r\033[K";  // clears the bar's line
}

void Progress::update(const Simulation& simulation) {
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_ < (bar_ ? 100ms : 5000ms)) return;
    shown_ = now;
    const std::size_t people = simulation.record().people.size();
    const std::size_t out = people - simulation.remaining();
    const std::string text = std::format("{} of {} out after {:.0f} s", out, people, simulation.time());
    if (bar_) {
        bar_->set_option(option::PostfixText{text});
        bar_->set_progress(std::min<std::size_t>(99, 100 * out / people));
    } else {
        std::cerr << text << '\n';
    }
}

}  // namespace throng::cli
