#include "ui/jobs/live_run.hpp"

#include <algorithm>
#include <utility>

#include "analysis/fields/accumulator.hpp"
#include "core/scenario/random.hpp"
#include "core/simulation/run.hpp"
#include "ui/jobs/wording.hpp"
#include "ui/jobs/worker.hpp"

namespace throng::gui {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Wishes = RunControl::Wishes;

/// Fields that grow with the run. They start again from the history when their options change.
class LiveFields {
public:
    LiveFields(HistoryWriter& writer, std::filesystem::path file) : writer_(writer), file_(std::move(file)) {}

    void add(const Frame& frame) {
        if (sums_) sums_->add(frame);
    }

    /// Throws InputError.
    Fields now(const Wishes& wishes, const std::stop_token& stop) {
        // A sum over people's futures cannot grow frame by frame.
        if (!sums_ || wishes.fields != options_ || wishes.departures) {
            sums_.reset();
            options_ = wishes.fields;
            writer_.flush();
            HistoryReader history(file_);
            sums_.emplace(history.record(), options_);
            for (Frame frame; !stop.stop_requested() && history.next(frame);) sums_->add(frame);
        }
        return sums_->soFar();
    }

private:
    HistoryWriter& writer_;
    std::filesystem::path file_;
    FieldOptions options_;
    std::optional<FieldAccumulator> sums_;
};

/// Anyone who can get out, and for one seed always the same.
std::uint32_t anyPlayer(const RunRecord& record) {
    const std::size_t count = record.people.size();
    std::size_t id = detail::Random(record.scenario.seed).with("player").below(count);
    const auto unfit = [&](const Person& person) {
        return person.trapped || record.scenario.crowds[person.crowd].rate;
    };
    for (std::size_t tried = 0; tried < count && unfit(record.people[id]); ++tried) id = (id + 1) % count;
    return static_cast<std::uint32_t>(id);
}

void obey(const Reins& reins, Simulation& simulation) {
    constexpr double kArrival = 0.3;  // metres from the target within which the player slows down
    const std::uint32_t id = simulation.record().player.value_or(Player()).id;
    Point wish = reins.direction;
    if (const auto seen = simulation.perceive(id, 0); seen && reins.target && wish.isZero()) {
        wish = *reins.target - seen->position;
        wish /= std::max(kArrival, wish.norm());
    }
    simulation.setWish(simulation.record().people[id].speed * wish);
}

/// Records each frame, shows some, and holds the simulation back between them.
class Pacer final : public FrameSink {
public:
    Pacer(Simulation& simulation, HistoryWriter& writer, const std::filesystem::path& file,
          std::shared_ptr<const render::PlanDrawing> plan, RunControl& control, const RunObserver& observer)
        : simulation_(simulation),
          record_(simulation.record()),
          writer_(writer),
          fields_(writer, file),
          plan_(std::move(plan)),
          control_(control),
          observer_(observer),
          momentInterval_(std::max(0.03, 2.5e-6 * static_cast<double>(record_.people.size()))) {}

    void add(const Frame& frame) override {
        writer_.add(frame);
        fields_.add(frame);
        if (!isPlaying() || recent_.empty()) pace(frame);
    }

    /// A frame is too long to wait for the answer to a key, so a player sees every step.
    void afterStep() {
        if (!isPlaying()) return;
        Frame frame;
        simulation_.capture(frame);
        pace(frame);
    }

private:
    [[nodiscard]] bool isPlaying() const {
        return record_.player && !record_.people[record_.player->id].departure;
    }

    void pace(const Frame& frame) {
        recent_.push_back(frame);
        const auto past = static_cast<double>(detail::framesOfPast(record_, control_.wishes().trails));
        while (frame.time - recent_.front().time > (past + 1.01) * record_.frameInterval) recent_.pop_front();
        while (!control_.stop.stop_requested() && !reach(frame.time)) {
        }
        if (isPlaying()) obey(control_.wishes().reins, simulation_);
    }

    /// Moves the time on show towards `target`. True once the simulation may go on.
    bool reach(double target) {
        const Wishes wishes = control_.wishes();
        const double speed = isPlaying() && (wishes.speed == 0 || wishes.speed > 1) ? 1 : wishes.speed;
        const Clock::time_point now = Clock::now();
        const double elapsed = Seconds(now - std::exchange(clock_, now)).count();
        if (wishes.paused) {
            lead_ = 0;
            show(time_ = target, wishes, true);
            if (wishes.steps > 0) {
                control_.change([](Wishes& left) { --left.steps; });
                return true;
            }
            control_.wait(wishes, std::chrono::hours(1));
            clock_ = Clock::now();
            return false;
        }
        // Lost time is made up only so far that nobody notices the spurt.
        lead_ = speed > 0 ? std::min(lead_ + elapsed * speed, 0.25 * speed) : target - time_;
        const bool reached = lead_ >= target - time_;
        const double advance = std::min(lead_, target - time_);
        lead_ -= advance;
        show(time_ = reached ? target : time_ + advance, wishes, false);
        if (!reached) control_.wait(wishes, std::min(momentInterval_, Seconds((target - time_) / speed)));
        return reached;
    }

    void show(double time, const Wishes& wishes, bool atOnce) {
        if (wishes.watched && (atOnce || Clock::now() >= fieldsDue_)) showFields(wishes);
        if (!atOnce && Clock::now() < momentDue_) return;
        momentDue_ = Clock::now() + momentInterval_;
        observer_.progress({time, simulation_.remaining(), record_.people.size(), isPlaying()});
        if (!wishes.watched) return;
        observer_.moment(
            std::make_shared<detail::Moment>(detail::momentAt(time, recent_, record_, wishes.trails)),
            wishes.chosen ? simulation_.steeringOf(*wishes.chosen) : std::nullopt);
    }

    void showFields(const Wishes& wishes) {
        const Clock::time_point start = Clock::now();
        const auto recording = std::make_shared<Recording>(record_, plan_, nullptr);
        try {
            observer_.fields(recording,
                             std::make_shared<Fields>(fields_.now(wishes, control_.stop.get_token())), {});
        } catch (const InputError& error) {
            observer_.fields(recording, nullptr, messageOf(error));
        }
        fieldsDue_ = Clock::now() + std::max(Seconds(0.2), Seconds(5 * (Clock::now() - start)));
    }

    Simulation& simulation_;
    const RunRecord& record_;
    HistoryWriter& writer_;
    LiveFields fields_;
    std::shared_ptr<const render::PlanDrawing> plan_;
    RunControl& control_;
    const RunObserver& observer_;
    Seconds momentInterval_;
    std::deque<Frame> recent_;
    double time_ = 0;  ///< on show
    double lead_ = 0;  ///< simulated seconds that the clock has granted and `time_` has not yet used
    Clock::time_point clock_ = Clock::now();
    std::chrono::time_point<Clock, Seconds> momentDue_;
    std::chrono::time_point<Clock, Seconds> fieldsDue_;
};

}  // namespace

void RunControl::change(const std::function<void(Wishes&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(wishes_);
    changed_.notify_all();
}

Wishes RunControl::wishes() {
    const std::scoped_lock lock(mutex_);
    return wishes_;
}

void RunControl::wait(const Wishes& known, Seconds longest) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, stop.get_token(), longest, [&] { return wishes_ != known; });
}

std::shared_ptr<const Recording> runLive(const World& world, const TemporaryFile& file, RunControl& control,
                                         const RunObserver& observer) {
    const auto plan = std::make_shared<const render::PlanDrawing>(render::drawPlan(world.scenario()));
    Clock::time_point shown = Clock::now();
    const auto show = [&](double share) {
        if (Clock::now() - shown < Seconds(0.1)) return;
        shown = Clock::now();
        observer.progress({.routes = share});
    };
    Simulation simulation(world, world.scenario().seed,
                          {.stop = control.stop.get_token(), .onProgress = show});
    if (const Wishes wishes = control.wishes(); wishes.play)
        simulation.takeControl(wishes.chosen.value_or(anyPlayer(simulation.record())));
    HistoryWriter writer(*file, simulation.record());
    Pacer pacer(simulation, writer, *file, plan, control, observer);
    run(simulation, {.stop = control.stop.get_token(), .frames = &pacer, .afterStep = [&](const Simulation&) {
                         pacer.afterStep();
                     }});
    writer.finish();
    return std::make_shared<Recording>(simulation.record(), plan, file);
}

}  // namespace throng::gui
