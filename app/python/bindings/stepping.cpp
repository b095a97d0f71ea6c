#include <nanobind/eigen/dense.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>

#include <cmath>
#include <mutex>

#include "analysis/commute/observation.hpp"
#include "analysis/fields/recorder.hpp"
#include "app/python/bindings/job.hpp"
#include "app/python/bindings/results.hpp"
#include "core/phrase.hpp"
#include "core/simulation/simulation.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

/// A run that is recorded while Python steps it. No call needs the GIL.
class SteppedRun : public std::enable_shared_from_this<SteppedRun> {
public:
    using Positions = Eigen::Matrix<double, Eigen::Dynamic, 2, Eigen::RowMajor>;

    SteppedRun(const World& world, const FieldOptions& fields, std::filesystem::path history,
               const std::stop_token& stop)
        : simulation_(world, world.scenario().seed, {.stop = stop}),
          history_(std::move(history)),
          recorder_(history_, simulation_.record(), fields),
          earlyWarnings_(world.warnings().size()) {
        recordFrame();
    }

    /// Does nothing once the run has ended.
    void step() {
        const std::scoped_lock lock(guard_);
        if (concluded_ || simulation_.ending()) return;
        simulation_.step();
        const long stepsPerFrame = std::lround(simulation_.record().frameInterval / simulation_.timeStep());
        if (++steps_ % stepsPerFrame == 0 && simulation_.remaining() > 0) recordFrame();
    }

    /// The time, the step, how many have yet to leave, and whether the run has ended.
    std::tuple<double, double, std::size_t, bool> state() {
        const std::scoped_lock lock(guard_);
        return {simulation_.time(), simulation_.timeStep(), simulation_.remaining(),
                concluded_ || simulation_.ending()};
    }

    /// The ids, positions and surfaces of those inside.
    std::tuple<Eigen::VectorXi, Positions, Eigen::VectorXi> people() {
        const std::scoped_lock lock(guard_);
        simulation_.capture(frame_);
        const auto count = std::ssize(frame_.ids);
        Eigen::VectorXi ids(count);
        Positions positions(count, 2);
        Eigen::VectorXi surfaces = Eigen::VectorXi::Zero(count);
        std::ranges::copy(frame_.ids, ids.begin());
        std::ranges::copy(frame_.surfaces, surfaces.begin());
        for (Eigen::Index i = 0; i < count; ++i) positions.row(i) = frame_.positions[i];
        return {ids, positions, surfaces};
    }

    void steer(std::uint32_t id, const std::optional<Point>& velocity) {
        const std::scoped_lock lock(guard_);
        simulation_.steer(id, velocity);
    }

    std::optional<Eigen::VectorXf> observe(std::uint32_t id) {
        const std::scoped_lock lock(guard_);
        const auto seen = simulation_.surroundingsOf(id);
        if (!seen) return {};
        return Eigen::VectorXf::Map(commute::observationOf(*seen).data(), commute::End);
    }

    std::size_t count() const { return simulation_.record().people.size(); }

    Result conclude() {
        const std::scoped_lock lock(guard_);
        if (std::exchange(concluded_, true)) throw std::logic_error("this run has been concluded");
        simulation_.conclude(simulation_.ending().value_or(Status::TimeLimit));
        const std::vector<std::string>& warnings = simulation_.record().outcome.warnings;
        const std::size_t frames = recorder_.frameCount();
        return {.analysis = recorder_.finish(),
                .extras = {.frames = frames},
                .history = history_,
                .warnings = detail::asWarnings(
                    {warnings.begin() + static_cast<long>(earlyWarnings_), warnings.end()})};
    }

private:
    void recordFrame() {
        simulation_.capture(frame_);
        recorder_.add(frame_);
    }

    std::mutex guard_;
    Simulation simulation_;
    std::filesystem::path history_;
    Recorder recorder_;
    std::size_t earlyWarnings_;
    Frame frame_;
    long steps_ = 0;
    bool concluded_ = false;
};

}  // namespace

void bindStepping(nb::module_& module) {
    const nb::call_guard<nb::gil_scoped_release> released;
    nb::class_<SteppedRun>(module, "SteppedRun")
        .def("step", &SteppedRun::step, released)
        .def("state", &SteppedRun::state, released)
        .def("people", &SteppedRun::people, released)
        .def("count", &SteppedRun::count)
        .def("steer", &SteppedRun::steer, "person"_a, "velocity"_a.none(), released)
        .def("observe", &SteppedRun::observe, "person"_a, released)
        .def("conclude", [](SteppedRun& stepped) {
            return interruptibly(
                [run = stepped.shared_from_this()](const std::stop_token&) { return run->conclude(); });
        });
    module.def(
        "start_run",
        [](const World& world, const FieldOptions& fields, const std::filesystem::path& history) {
            return interruptibly([=](const std::stop_token& stop) {
                return std::make_shared<SteppedRun>(world, fields, history, stop);
            });
        },
        "world"_a, "fields"_a, "history"_a);
}

}  // namespace throng::python
