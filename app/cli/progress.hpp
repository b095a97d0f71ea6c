#pragma once

#include <chrono>
#include <memory>

#include "core/simulation/simulation.hpp"

namespace indicators {
class ProgressBar;
}

namespace throng::cli {

/// Shows on standard error how many are out: as a bar on a terminal, and otherwise as a line now and then.
class Progress {
public:
    Progress();
    ~Progress();

    void update(const Simulation& simulation);

private:
    std::unique_ptr<indicators::ProgressBar> bar_;
    std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

}  // namespace throng::cli
