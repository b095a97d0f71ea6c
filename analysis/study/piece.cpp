#include "analysis/study/piece.hpp"

#include <algorithm>

#include "analysis/fields/field_sums.hpp"
#include "analysis/measures/evacuation.hpp"
#include "analysis/study/place_list.hpp"
#include "analysis/study/place_watcher.hpp"
#include "core/history/history_file.hpp"
#include "core/scenario/levels.hpp"
#include "core/simulation/run.hpp"

namespace throng::study {
namespace {

/// Sums a run as it goes. Time to exit needs each person's future, so it keeps the cells that they have been
/// in, and settles those at the end.
class PieceMaker final : public FrameSink {
public:
    PieceMaker(const RunRecord& record, const Site& site, const FieldOptions& options, FrameSink* history)
        : record_(record),
          history_(history),
          places_(record, site),
          visits_(record.people.size()),
          lastAtHome_(record.scenario.levels.empty() ? 0 : record.people.size()) {
        const std::size_t floors = std::max<std::size_t>(1, detail::surfaceOfLift(record.scenario, 0));
        surfaces_.reserve(floors);
        while (surfaces_.size() < floors)
            surfaces_.push_back(
                {{{}, {.cell = options.cell, .origin = options.origin}, record.frameInterval}});
        for (const CrowdSpec& crowd : record.scenario.crowds)
            homes_.push_back(detail::levelIndex(record.scenario, crowd));
    }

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
        places_.add(exact);
        inside_.push_back(static_cast<std::uint32_t>(frame_.ids.size()));
    }

    Piece finish() {
        kinematics_.finish(count_);
        const Evacuation evacuation = summarise(record_);
        Piece piece{{record_.scenario.seed, record_.outcome.status, evacuation.people, evacuation.evacuated,
                     evacuation.time},
                    record_.frameInterval,
                    std::move(inside_)};
        std::vector<std::vector<std::size_t>> rows(surfaces_.size());  // by surface and slot
        for (std::uint32_t surface = 0; surface < surfaces_.size(); ++surface) {
            detail::FieldSums& sums = surfaces_[surface].sums;
            const Grid grid = sums.grid();
            for (const Grid::Cell& cell : grid.cells) {
                const detail::Slot slot = sums.slotOf(cell);
                if (slot >= rows[surface].size()) rows[surface].resize(slot + 1);
                rows[surface][slot] = piece.cells.size();
                piece.cells.push_back({cell, sums.at(slot), 0, surface});
            }
        }
        const auto cellOf = [&](const Visit& visit) -> Piece::Cell& {
            return piece.cells[rows[visit.surface][visit.cell]];
        };
        for (std::uint32_t id = 0; id < visits_.size(); ++id) {
            if (const auto& departure = record_.people[id].departure) {
                for (const Visit& visit : visits_[id]) settle(visit, departure->time, cellOf(visit).sums);
            } else if (!visits_[id].empty() && !std::ranges::binary_search(riders_, id)) {
                ++cellOf(visits_[id].back()).stayers;
            }
        }
        if (countsThoseInside(record_.scenario)) addThoseInside(piece.result);
        if (!record_.scenario.levels.empty()) addBuilding(piece.result);
        piece.result.figures = figuresOf(places_.finish());
        piece.result.lastOut = lastOutOf(record_, places_.doors());
        addPeople(piece.result);
        return piece;
    }

private:
    struct Visit {
        detail::Slot cell = 0;
        std::uint32_t surface = 0;
        std::int32_t samples = 0;
        double times = 0;  ///< summed over the samples
    };

    /// A level or a stair, with those who are on it in one frame.
    struct Surface {
        detail::FieldSums sums;
        Frame frame;
        std::vector<std::optional<Point>> velocities;
    };

    /// It comes last in the list. In a queue people shuffle among a few cells, which must not lengthen that.
    static Visit& visitTo(detail::Slot cell, std::uint32_t surface, std::vector<Visit>& visits) {
        const auto isSame = [=](const Visit& visit) {
            return visit.cell == cell && visit.surface == surface;
        };
        if (!visits.empty() && isSame(visits.back())) return visits.back();
        const auto recent = visits.rbegin() + std::min<std::ptrdiff_t>(4, std::ssize(visits));
        const auto found = std::find_if(visits.rbegin(), recent, isSame);
        if (found == recent) return visits.emplace_back(cell, surface);
        std::swap(*found, visits.back());
        return visits.back();
    }

    static void settle(const Visit& visit, double exitTime, detail::CellSums& sums) {
        sums.timeToExit += std::max(0.0, static_cast<double>(visit.samples) * exitTime - visit.times);
        sums.withExitTime += visit.samples;
        sums.censored -= visit.samples;
    }

    void count(std::uint32_t surface, const Frame& frame, detail::Velocities velocities) {
        const std::span<const detail::Slot> cells = surfaces_[surface].sums.add(frame, velocities);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            Visit& visit = visitTo(cells[i], surface, visits_[frame.ids[i]]);
            ++visit.samples;
            visit.times += frame.time;
        }
    }

    /// The velocities are those of whole tracks, so that they hold across the foot of a stair.
    void countBySurface(const Frame& frame, detail::Velocities velocities) {
        riders_.clear();
        for (std::size_t i = 0; i < frame.ids.size(); ++i) {
            const std::uint32_t id = frame.ids[i];
            if (frame.surfaces[i] == homes_[record_.people[id].crowd]) lastAtHome_[id] = frame.time;
            if (frame.surfaces[i] >= surfaces_.size()) {
                riders_.push_back(id);
                continue;
            }
            Surface& own = surfaces_[frame.surfaces[i]];
            own.frame.ids.push_back(id);
            own.frame.positions.push_back(frame.positions[i]);
            own.velocities.push_back(velocities[i]);
        }
        for (std::uint32_t surface = 0; surface < surfaces_.size(); ++surface) {
            Surface& own = surfaces_[surface];
            own.frame.time = frame.time;
            count(surface, own.frame, own.velocities);
            own.frame.ids.clear();
            own.frame.positions.clear();
            own.velocities.clear();
        }
    }

    void addPeople(RunResult& result) const {
        result.warnings = record_.outcome.warnings;
        if (!record_.people.empty())
            result.leastDelay = std::ranges::min(record_.people, {}, &Person::delay).delay;
        for (const Dose& dose : record_.outcome.doses) {
            const Dose worst = result.worstDose.value_or(dose);
            result.worstDose = {std::fmax(worst.gases, dose.gases), std::fmax(worst.heat, dose.heat)};
            if (std::fmax(dose.gases, dose.heat) >= record_.scenario.tenability.dose) ++result.overDose;
        }
    }

    void addThoseInside(RunResult& result) const {
        result.sheltered = record_.outcome.sheltered.size();
        std::ranges::copy_if(record_.outcome.stuck, std::back_inserter(result.trapped), &StuckPlace::trapped);
    }

    void addBuilding(RunResult& result) const {
        std::vector<double> safeAt;
        safeAt.reserve(record_.people.size());
        for (const Person& person : record_.people)
            safeAt.push_back(person.departure ? person.departure->time : HUGE_VAL);
        for (const Sheltered& one : record_.outcome.sheltered) safeAt[one.person] = one.time;
        result.cleared.resize(record_.scenario.levels.size());
        for (std::size_t id = 0; id < safeAt.size(); ++id) {
            const bool hasLeft = lastAtHome_[id].value_or(HUGE_VAL) < frame_.time;
            const double left = hasLeft ? lastAtHome_[id].value_or(0) + record_.frameInterval : HUGE_VAL;
            std::optional<double>& cleared = result.cleared[homes_[record_.people[id].crowd]];
            cleared = std::max(cleared.value_or(0), std::min(left, safeAt[id]));
        }
        std::ranges::replace(result.cleared, std::optional(HUGE_VAL), std::optional<double>());
    }

    const RunRecord& record_;
    FrameSink* history_;
    PlaceWatcher places_;
    std::vector<Surface> surfaces_;
    detail::Kinematics kinematics_{1};
    detail::Kinematics::Take count_ = [this](const Frame& frame, detail::Velocities velocities) {
        if (record_.scenario.levels.empty()) {
            count(0, frame, velocities);
        } else {
            countBySurface(frame, velocities);
        }
    };
    std::vector<std::vector<Visit>> visits_;  ///< by id
    std::vector<std::optional<double>>
        lastAtHome_;                     ///< by id: their last frame on the level where they began
    std::vector<std::size_t> homes_;     ///< that level, by crowd
    std::vector<std::uint32_t> riders_;  ///< of lifts, in the latest frame
    std::vector<std::uint32_t> inside_;
    Frame frame_;
};

}  // namespace

std::optional<Piece> simulatePiece(const World& world, const Site& site, std::uint64_t seed,
                                   const Settings& settings, const std::filesystem::path& history,
                                   const std::function<bool()>& stopped) {
    Simulation simulation(world, seed);
    std::optional<HistoryWriter> writer;
    if (!history.empty()) writer.emplace(history, simulation.record());
    PieceMaker maker(simulation.record(), site, settings.fields, writer ? &*writer : nullptr);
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
