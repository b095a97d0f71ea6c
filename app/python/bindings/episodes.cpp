#include <nanobind/eigen/dense.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <tbb/parallel_for.h>

#include <limits>
#include <mutex>

#include "analysis/commute/episode.hpp"
#include "analysis/commute/learned_policy.hpp"
#include "app/python/bindings/job.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;
using commute::Episode;

using Points = Eigen::Matrix<double, Eigen::Dynamic, 2, Eigen::RowMajor>;
using Observations = Eigen::Matrix<float, Eigen::Dynamic, commute::End, Eigen::RowMajor>;
using Flags = Eigen::Matrix<bool, Eigen::Dynamic, 1>;

/// With a row for each commuter of each episode that has been started.
struct Commuters {
    Observations observations;
    Points positions;
    Eigen::VectorXi surfaces, ids, episodes;
    Eigen::VectorXd times, exitTimes;
    Flags act, over;
};

double exitTimeOf(const Person& person) {
    return person.departure ? person.departure->time : std::numeric_limits<double>::quiet_NaN();
}

/// Episodes that step side by side. No call needs the GIL.
class Episodes : public std::enable_shared_from_this<Episodes> {
public:
    Episodes(std::size_t count, const commute::Rules& rules) : rules_(rules), episodes_(count) {
        rules.check();
    }

    /// Each start is the number of an episode, its world and its seed.
    void start(const std::vector<std::tuple<std::size_t, World, std::uint64_t>>& starts) {
        const std::scoped_lock lock(guard_);
        tbb::parallel_for(std::size_t{0}, starts.size(), [&](std::size_t k) {
            const auto& [number, world, seed] = starts[k];
            episodes_.at(number).emplace(world, seed, rules_);
        });
    }

    void step(const Points& wishes) {
        const std::scoped_lock lock(guard_);
        const std::vector<Eigen::Index> rows = firstRows();
        if (rows.back() == 0) throw std::logic_error("call reset before step");
        if (wishes.rows() != rows.back() || !wishes.allFinite())
            throw InputError("action", "must be two finite numbers for each commuter");
        tbb::parallel_for(std::size_t{0}, episodes_.size(), [&](std::size_t number) {
            if (!episodes_[number]) return;
            std::vector<Point> own;
            for (Eigen::Index row = rows[number]; row < rows[number + 1]; ++row)
                own.emplace_back(wishes.row(row));
            at(number).step(own);
        });
    }

    void finish(const std::stop_token& stop) {
        const std::scoped_lock lock(guard_);
        tbb::parallel_for(std::size_t{0}, episodes_.size(),
                          [&](std::size_t number) { at(number).finish(stop); });
    }

    Commuters commuters() {
        const std::scoped_lock lock(guard_);
        const Eigen::Index rows = firstRows().back();
        const Eigen::VectorXi numbers(rows);
        Commuters all{Observations(rows, commute::End),
                      Points(rows, 2),
                      numbers,
                      numbers,
                      numbers,
                      Eigen::VectorXd(rows),
                      Eigen::VectorXd(rows),
                      Flags(rows),
                      Flags(rows)};
        Eigen::Index row = 0;
        for (std::size_t number = 0; number < episodes_.size(); ++number) {
            if (!episodes_[number]) continue;
            const Episode& episode = at(number);
            for (const commute::Commuter& one : episode.commuters()) {
                all.observations.row(row) = Eigen::RowVectorXf::Map(one.observation.data(), commute::End);
                all.positions.row(row) = one.position;
                all.surfaces[row] = static_cast<int>(one.surface);
                all.ids[row] = static_cast<int>(one.id);
                all.episodes[row] = static_cast<int>(number);
                all.times[row] = episode.simulation().time();
                all.exitTimes[row] = exitTimeOf(episode.simulation().record().people[one.id]);
                all.act[row] = one.acts;
                all.over[row++] = episode.isOver();
            }
        }
        return all;
    }

    /// Of everyone, by id.
    Eigen::VectorXd exitTimes(std::size_t number) {
        const std::scoped_lock lock(guard_);
        const std::vector<Person>& people = at(number).simulation().record().people;
        Eigen::VectorXd times(people.size());
        std::ranges::transform(people, times.begin(), exitTimeOf);
        return times;
    }

private:
    Episode& at(std::size_t number) {
        std::optional<Episode>& episode = episodes_.at(number);
        if (!episode) throw std::logic_error("that episode has not been started");
        return *episode;
    }

    /// With one more for the end.
    std::vector<Eigen::Index> firstRows() {
        std::vector<Eigen::Index> rows{0};
        for (std::size_t number = 0; number < episodes_.size(); ++number)
            rows.push_back(rows.back() + (episodes_[number] ? std::ssize(at(number).commuters()) : 0));
        return rows;
    }

    std::mutex guard_;
    commute::Rules rules_;
    std::vector<std::optional<Episode>> episodes_;
};

nb::dict partsOfObservation() {
    using enum commute::Part;
    const auto parts = std::to_array<std::pair<const char*, int>>({{"heading", Heading},
                                                                   {"velocity", Velocity},
                                                                   {"free_speed", FreeSpeed},
                                                                   {"way_left", WayLeft},
                                                                   {"waypoint", Waypoint},
                                                                   {"onward", Onward},
                                                                   {"passage", Passage},
                                                                   {"walls", Walls},
                                                                   {"nearest", Nearest},
                                                                   {"near", Near},
                                                                   {"far", Far},
                                                                   {"neighbours", Neighbours},
                                                                   {"", End}});
    nb::dict slices;
    for (std::size_t k = 0; k + 1 < parts.size(); ++k)
        slices[parts[k].first] = nb::slice(parts[k].second, parts[k + 1].second);
    return slices;
}

}  // namespace

void bindEpisodes(nb::module_& module) {
    const nb::call_guard<nb::gil_scoped_release> released;
    nb::class_<Commuters>(module, "Commuters")
        .def_rw("observations", &Commuters::observations)
        .def_ro("positions", &Commuters::positions)
        .def_ro("surfaces", &Commuters::surfaces)
        .def_ro("ids", &Commuters::ids)
        .def_ro("episodes", &Commuters::episodes)
        .def_ro("times", &Commuters::times)
        .def_ro("exit_times", &Commuters::exitTimes)
        .def_ro("act", &Commuters::act)
        .def_ro("over", &Commuters::over);
    nb::class_<Episodes>(module, "Episodes")
        .def("start", &Episodes::start, "starts"_a, released)
        .def("step", &Episodes::step, "wishes"_a, released)
        .def("commuters", &Episodes::commuters, released)
        .def("exit_times", &Episodes::exitTimes, "number"_a, released)
        .def("finish", [](Episodes& episodes) {
            awaitJob([all = episodes.shared_from_this()](const std::stop_token& stop) { all->finish(stop); },
                     {});
        });
    module.def(
        "make_episodes",
        [](std::size_t count, double interval, double share, std::optional<std::uint32_t> person,
           std::optional<double> until) {
            return std::make_shared<Episodes>(count, commute::Rules{interval, share, person, until});
        },
        "count"_a, "interval"_a, "share"_a, "person"_a.none(), "until"_a.none());
    module.def("observation_parts", partsOfObservation);
    module.def(
        "learned_wish",
        [](const Eigen::Matrix<float, commute::End, 1>& values) {
            commute::Observation observation;
            std::ranges::copy(values, observation.begin());
            return commute::learnedWish(observation);
        },
        "observation"_a);
}

}  // namespace throng::python
