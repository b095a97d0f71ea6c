#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

namespace indicators {
class ProgressBar;
}

namespace throng::cli {

/// Shows on standard error how much is done: as a bar on a terminal, and otherwise as a line now and then.
class Progress {
public:
    Progress();
    ~Progress();

    /// Calls `describe` only when it is time to show something.
    void update(double share, const std::function<std::string()>& describe);

private:
    std::unique_ptr<indicators::ProgressBar> bar_;
    std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

}  // namespace throng::cli
