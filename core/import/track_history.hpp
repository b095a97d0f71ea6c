#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/history/record.hpp"
#include "core/import/tracks.hpp"
#include "core/phrase.hpp"

namespace throng::imports {

/// What a file may not say. Each overrides what it does say.
struct TrackOptions {
    std::string unit;
    std::optional<double> frameRate;
    std::filesystem::path walkable;
    std::optional<Scenario> floor;  ///< in place of that file, as floorWithGauges gives it
    std::string columns;            ///< of a table, such as "frame,id,x,y"
};

/// Whether a file is one of our histories, or is named as one.
bool isHistory(const std::filesystem::path& file);

/// Trajectories in metres on frames at a steady interval, which makes them a run like any other.
class ImportedRun {
public:
    /// Throws InputError. Where the file lacks something, the problem blames the setting that gives it.
    ImportedRun(const std::filesystem::path& file, const TrackOptions& options);

    /// The same for tracks that are in memory. `name` stands for their file.
    ImportedRun(Tracks tracks, const std::string& name, const TrackOptions& options);

    [[nodiscard]] const RunRecord& record() const { return record_; }

    /// Those of the record, with the settings that they name.
    [[nodiscard]] const std::vector<Problem>& warnings() const { return warnings_; }

    /// One that names no level goes on each storey. Throws InputError.
    void setGauges(Gauges gauges);

    /// `file` must not exist.
    void writeHistory(const std::filesystem::path& file) const;

private:
    ImportedRun(const std::filesystem::path& file, const TrackOptions& options,
                const std::function<Tracks()>& read);

    void settleUnits(const TrackOptions& options);
    void orderByPerson();
    void settleHeights(double metresPerUnit);
    void countFromStart();
    void putOnFrames(const TrackOptions& options);
    void roundToFrames();
    void countBridgedGaps(double usual);
    void resample(double interval);
    void describePeople();
    void countGaps();
    void settleLevels();
    void formCrowds();
    void checkFloor();
    [[nodiscard]] double secondsPerUnit() const { return tracks_.byFrame ? 1 / source_.frameRate : 1; }
    void warnOf(const std::vector<Problem>& more) {
        warnings_.insert(warnings_.end(), more.begin(), more.end());
    }
    void warn(const detail::Phrase& text) { warnings_.push_back(detail::warningAt("", text)); }

    Tracks tracks_;
    RunRecord record_;
    Source source_;
    std::vector<Problem> warnings_;
};

}  // namespace throng::imports
