#include "analysis/study/piece.hpp"

#include <algorithm>

#include "analysis/fields/field_sums.hpp"
#include "analysis/measures/evacuation.hpp"
#include "core/history/history_file.hpp"
#include "core/simulation/run.hpp"

namespace throng::study {
namespace {

/// Sums a run as it goes. Time to exit needs each person's future, so it keeps the cells that they have been
/// in, and settles those at the end.
class PieceMaker final : public FrameSink {
public:
    PieceMaker(const RunRecord& record, const FieldOptions& options, FrameSink* history)
        : record_(record),
          history_(history),
          sums_({}, {.cell = options.cell, .origin = options.origin}, record.frameInterval,
                std::vector<std::optional<double>>(record.people.size())),
          visits_(record.people.size()) {}

    void add(const Frame& exact) override {
        if (history_ != nullptr) history_->add(exact);
        // Rounded as a history would, so that the fields are those of `throng run` on this seed.
        const double stepsPerMetre = 1 / record_.resolution;
        frame_ = exact;
        for (Point& position : frame_.positions)
            position = (position * stepsPerMetre).array().rint() / stepsPerMetre;
        kinematics_.add(frame_, count_);
        inside_.push_back(static_cast<std::uint32_t>(frame_.ids.size()));
        for (std::size_t i = 0; i < frame_.ids.size(); ++i) {
            Visit& visit = visitTo(sums_.cells().at(frame_.positions[i]), visits_[frame_.ids[i]]);
            ++visit.samples;
            visit.times += frame_.time;
        }
    }

    Piece finish() {
        kinematics_.finish(count_);
        std::unordered_map<const detail::CellSums*, std::int64_t> stayers;
        for (std::size_t id = 0; id < visits_.size(); ++id) {
            if (const auto& departure = record_.people[id].departure) {
                for (const Visit& visit : visits_[id]) settle(visit, departure->time);
            } else if (!visits_[id].empty()) {
                ++stayers[visits_[id].back().cell];
            }
        }
        const Evacuation evacuation = summarise(record_);
        Piece piece{{record_.scenario.seed, record_.outcome.status, evacuation.people, evacuation.evacuated,
                     evacuation.time},
                    record_.frameInterval,
                    std::move(inside_)};
        for (const Grid::Cell& cell : sums_.cells().grid().cells) {
            const detail::CellSums& sums = sums_.cells().at(cell);
            piece.cells.push_back({cell, sums, stayers[&sums]});
        }
        return piece;
    }

private:
    struct Visit {
        detail::CellSums* cell;
        std::int64_t samples = 0;
        double times = 0;  ///< summed over the samples
    };

    /// It comes last in the list. In a queue people shuffle among a few cells, which must not lengthen that.
    static Visit& visitTo(detail::CellSums& cell, std::vector<Visit>& visits) {
        const auto recent = visits.rbegin() + std::min<std::ptrdiff_t>(4, std::ssize(visits));
        const auto found = std::ranges::find(visits.rbegin(), recent, &cell, &Visit::cell);
        if (found == recent) return visits.emplace_back(&cell);
        std::swap(*found, visits.back());
        return visits.back();
    }

    static void settle(const Visit& visit, double exitTime) {
        visit.cell->timeToExit += std::max(0.0, static_cast<double>(visit.samples) * exitTime - visit.times);
        visit.cell->withExitTime += visit.samples;
        visit.cell->censored -= visit.samples;
    }

    const RunRecord& record_;
    FrameSink* history_;
    detail::FieldSums sums_;
    detail::Kinematics kinematics_{1};
    detail::Kinematics::Take count_ = [this](const Frame& frame, detail::Velocities velocities) {
        sums_.add(frame, velocities);
    };
    std::vector<std::vector<Visit>> visits_;  ///< by id
    std::vector<std::uint32_t> inside_;
    Frame frame_;
};

}  // namespace

std::optional<Piece> simulatePiece(const World& world, std::uint64_t seed, const Settings& settings,
                                   const std::filesystem::path& history,
                                   const std::function<bool()>& stopped) {
    Simulation simulation(world, seed);
    std::optional<HistoryWriter> writer;
    if (!history.empty()) writer.emplace(history, simulation.record());
    PieceMaker maker(simulation.record(), settings.fields, writer ? &*writer : nullptr);
    std::stop_source stop;
    run(simulation, {.until = settings.until,
                     .stop = stop.get_token(),
                     .frames = &maker,
                     .afterStep = [&](const Simulation&) {
                         if (stopped()) stop.request_stop();
                     }});
    if (simulation.record().outcome.status == Status::Interrupted) return {};
    if (writer) writer->finish();
    return maker.finish();
}

}  // namespace throng::study
