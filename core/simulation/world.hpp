#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/input_error.hpp"
#include "core/scenario/scenario.hpp"

namespace throng {

namespace detail {
struct WorldData;
}

/// A validated scenario with its routing. It never changes, and copies share their data, so any number of
/// runs and threads may use one.
class World {
public:
    /// Throws InputError with every problem found.
    explicit World(Scenario scenario);

    [[nodiscard]] const Scenario& scenario() const;

    /// What is allowed but probably not meant.
    [[nodiscard]] const std::vector<std::string>& warnings() const;

    /// The same, each with its place and the settings that it names.
    [[nodiscard]] const std::vector<Problem>& warningsAsProblems() const;

private:
    friend class Simulation;
    std::shared_ptr<const detail::WorldData> data_;
};

}  // namespace throng
