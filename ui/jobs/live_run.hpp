#pragma once

#include <QString>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>

#include "analysis/fields/fields.hpp"
#include "analysis/replay/moment.hpp"
#include "core/simulation/steering.hpp"
#include "core/simulation/world.hpp"
#include "ui/jobs/recording.hpp"

namespace throng::gui {

/// What the user asks of the player: to walk in a direction, or else towards a place.
struct Reins {
    Point direction = Point::Zero();
    std::optional<Point> target;

    bool operator==(const Reins&) const = default;
};

/// The window's hold on a run that goes on in another thread.
class RunControl {
public:
    struct Wishes {
        bool paused = false;
        int steps = 0;     ///< frames to go on by while paused
        double speed = 0;  ///< times real time; 0 for as fast as it goes
        bool watched = true;
        FieldOptions fields;
        bool departures = false;  ///< the field on show depends on when people leave
        bool trails = false;
        std::optional<std::uint32_t> chosen;  ///< whose wishes are on show
        bool play = false;                    ///< makes that person, or else any, the player
        Reins reins;

        bool operator==(const Wishes&) const = default;
    };

    void change(const std::function<void(Wishes&)>& change);
    Wishes wishes();

    /// Returns once the wishes differ from `known`, the run is stopped or the time is up.
    void wait(const Wishes& known, std::chrono::duration<double> longest);

    /// Ends the run as interrupted.
    std::stop_source stop;

private:
    std::mutex mutex_;
    std::condition_variable_any changed_;
    Wishes wishes_;
};

struct RunProgress {
    double time = 0;
    std::size_t remaining = 0;
    std::size_t people = 0;
    bool playing = false;          ///< the player is inside
    std::optional<double> routes;  ///< the share that is found, before the run starts
};

/// Called from the run's thread, at a rate that leaves most of its time to the simulation.
struct RunObserver {
    std::function<void(const RunProgress&)> progress;
    std::function<void(std::shared_ptr<const detail::Moment>, std::optional<Steering>)> moment;

    /// Without fields, the text says why.
    std::function<void(std::shared_ptr<const Recording>, std::shared_ptr<const Fields>, QString)> fields;
};

/// Runs a world into `file`, at the pace that `control` asks for. The observer may miss frames; the file
/// never.
std::shared_ptr<const Recording> runLive(const World& world, const TemporaryFile& file, RunControl& control,
                                         const RunObserver& observer);

}  // namespace throng::gui
