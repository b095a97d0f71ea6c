#include "app/cli/progress.hpp"

#include <unistd.h>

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

void Progress::update(double share, const std::function<std::string()>& describe) {
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_ < (bar_ ? 100ms : 5000ms)) return;
    shown_ = now;
    const std::string text = describe();
    if (bar_) {
        bar_->set_option(option::PostfixText{text});
        bar_->set_progress(static_cast<std::size_t>(std::min(99.0, 100 * share)));
    } else {
        std::cerr << text << '\n';
    }
}

}  // namespace throng::cli
