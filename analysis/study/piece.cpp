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
          sums_({}, {.cell = options.cell, .origin = options.origin}, record.frameInterval),
          visits_(record.people.size()) {}

    void add(const Frame& exact) override {
        if (history_ != nullptr) history_->add(exact);
        // Rounded as a history would, so that the fields are those of `throng run` on this seed.
        const double stepsPerMetre = 1 / record_.resolution;
        frame_ = exact;
        for (Point& position : frame_.positions) {
            for (double& metres : position)
                metres = static_cast<double>(std::llrint(metres * stepsPerMetre)) / stepsPerMetre;
        }
        kinematics_.add(frame_, count_);
        inside_.push_back(static_cast<std::uint32_t>(frame_.ids.size()));
    }

    Piece finish() {
        kinematics_.finish(count_);
        const Evacuation evacuation = summarise(record_);
        Piece piece{{record_.scenario.seed, record_.outcome.status, evacuation.people, evacuation.evacuated,
                     evacuation.time},
                    record_.frameInterval,
                    std::move(inside_)};
        std::vector<Piece::Cell*> bySlot;
        const Grid grid = sums_.grid();
        piece.cells.reserve(grid.cells.size());
        for (const Grid::Cell& cell : grid.cells) {
            const detail::Slot slot = sums_.slotOf(cell);
            if (slot >= bySlot.size()) bySlot.resize(slot + 1);
            bySlot[slot] = &piece.cells.emplace_back(cell, sums_.at(slot));
        }
        for (std::size_t id = 0; id < visits_.size(); ++id) {
            if (const auto& departure = record_.people[id].departure) {
                for (const Visit& visit : visits_[id])
                    settle(visit, departure->time, bySlot[visit.cell]->sums);
            } else if (!visits_[id].empty()) {
                ++bySlot[visits_[id].back().cell]->stayers;
            }
        }
        return piece;
    }

private:
    struct Visit {
        detail::Slot cell = 0;
        std::int32_t samples = 0;
        double times = 0;  ///< summed over the samples
    };

    /// It comes last in the list. In a queue people shuffle among a few cells, which must not lengthen that.
    static Visit& visitTo(detail::Slot cell, std::vector<Visit>& visits) {
        if (!visits.empty() && visits.back().cell == cell) return visits.back();
        const auto recent = visits.rbegin() + std::min<std::ptrdiff_t>(4, std::ssize(visits));
        const auto found = std::ranges::find(visits.rbegin(), recent, cell, &Visit::cell);
        if (found == recent) return visits.emplace_back(cell);
        std::swap(*found, visits.back());
        return visits.back();
    }

    static void settle(const Visit& visit, double exitTime, detail::CellSums& sums) {
        sums.timeToExit += std::max(0.0, static_cast<double>(visit.samples) * exitTime - visit.times);
        sums.withExitTime += visit.samples;
        sums.censored -= visit.samples;
    }

    const RunRecord& record_;
    FrameSink* history_;
    detail::FieldSums sums_;
    detail::Kinematics kinematics_{1};
    detail::Kinematics::Take count_ = [this](const Frame& frame, detail::Velocities velocities) {
        const std::span<const detail::Slot> cells = sums_.add(frame, velocities);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            Visit& visit = visitTo(cells[i], visits_[frame.ids[i]]);
            ++visit.samples;
            visit.times += frame.time;
        }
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
