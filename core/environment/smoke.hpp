#pragma once

#include <memory>

#include "core/environment/air.hpp"
#include "core/geometry/box_grid.hpp"

namespace throng::detail {

struct LevelSlices;

/// What one of a scenario's sources turned out to hold.
struct SmokeSourceSummary {
    std::filesystem::path file;      ///< empty for a uniform area
    std::string level;               ///< empty without levels
    std::vector<std::string> found;  ///< of kAirNames
    std::vector<std::string> lacking;
    double coveredShare = 0;  ///< of the level's floor, by the quantity that covers least

    // Only of slices.
    double height = 0;  ///< above the level, of the slice that is furthest from the asked height
    std::size_t meshes = 0;
    std::size_t frames = 0;  ///< this and the next are of the slice that ends first
    double lastTime = 0;
};

/// The smoke of a scenario. It holds no frame and never changes, so all runs and threads share one. Surfaces
/// are numbered as by surfaceNamesOf. A stair without a source of its own has the sources of both its levels.
class Smoke {
public:
    /// Needs a valid scenario. Throws InputError for slices that are missing, damaged or beside the plan.
    explicit Smoke(const Scenario& scenario);

    [[nodiscard]] const Tenability& limits() const { return limits_; }

    /// In the scenario's order.
    [[nodiscard]] const std::vector<SmokeSourceSummary>& summaries() const { return summaries_; }
    [[nodiscard]] const std::vector<Problem>& doubts() const { return doubts_; }

    [[nodiscard]] bool hasSourceOn(std::size_t surface) const { return !sourcesOn(surface).empty(); }
    [[nodiscard]] bool hasSlicesOn(std::size_t surface) const;

    /// When the first slice ends; infinite if there is none.
    [[nodiscard]] double endTime() const;

    /// Rising, from 0. Between two of them the air of this surface changes evenly, and after the last it
    /// stays.
    [[nodiscard]] std::vector<double> changesOn(std::size_t surface) const;

    /// Of all that is used of the slices, which it reads through.
    [[nodiscard]] std::uint64_t digest() const;

private:
    friend class SmokeCursor;

    struct Source {
        std::shared_ptr<const LevelSlices> slices;  ///< null for a uniform area
        std::vector<Segment> edges;                 ///< of that area; none for all of the level
        Box extent;
        Air air;
        double from = 0;
        BoxGrid patches;                       ///< of the slices, each with its reach
        std::vector<std::size_t> firstSeries;  ///< by patch, among the series of all

        [[nodiscard]] bool holds(const Point& point) const;
    };

    [[nodiscard]] const std::vector<std::size_t>& sourcesOn(std::size_t surface) const;
    void addArea(const SmokeSource& given, const Region& floor);
    void addSlices(const SmokeSource& given, const Region& floor, LevelSlices slices);
    void indexSources();
    void doubt(const std::string& message);

    Tenability limits_;
    std::vector<Source> sources_;
    std::vector<std::vector<std::size_t>> sourcesOn_;
    std::vector<BoxGrid> extentsOn_;  ///< of those sources
    std::vector<SmokeSourceSummary> summaries_;
    std::vector<Problem> doubts_;
};

/// The smoke at one time, for one run or replay. It holds the two frames of each slice that lie round that
/// time.
class SmokeCursor {
public:
    /// At time 0. With `only`, it reads just the slices of that surface, and must be asked about no other.
    explicit SmokeCursor(std::shared_ptr<const Smoke> smoke, std::optional<std::size_t> only = {});

    [[nodiscard]] const Smoke& smoke() const { return *smoke_; }
    [[nodiscard]] double time() const { return time_; }

    /// Forwards or backwards. Past its end a slice keeps its last frame. Throws InputError if a file has
    /// gone, or holds an impossible value.
    void moveTo(double time);

    /// At a point in the scenario's coordinates, with the worst of each quantity where sources overlap. A
    /// uniform area has fresh air until it fills. Threads may ask at once.
    [[nodiscard]] Air at(std::size_t surface, const Point& point) const;

    /// Whether visibility or temperature is past the scenario's limit there.
    [[nodiscard]] bool isLost(std::size_t surface, const Point& point) const {
        return isUntenable(at(surface, point), smoke_->limits());
    }

private:
    struct Frames {
        std::array<std::size_t, 2> numbers{SIZE_MAX, SIZE_MAX};
        std::array<std::vector<float>, 2> values;
        double share = 0;  ///< of the way from the first to the second
    };

    [[nodiscard]] Air inSlices(std::size_t source, const Point& point) const;

    std::shared_ptr<const Smoke> smoke_;
    double time_ = 0;
    std::vector<std::vector<Frames>> frames_;  ///< by source, for each series of each patch in turn
};

}  // namespace throng::detail
