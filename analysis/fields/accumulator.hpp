#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "analysis/fields/fields.hpp"
#include "analysis/measures/measures.hpp"
#include "core/history/frame.hpp"
#include "core/history/history_file.hpp"

namespace throng {

/// Throws InputError unless the options are in range and give this floor a grid of an allowed size.
void checkFieldOptions(const FieldOptions& options, const Region& floor);

/// Turns frames at a steady interval into fields. Its memory follows the floor and the head count, and not
/// the length of the run.
class FieldAccumulator final : public FrameSink {
public:
    /// `exitTimes` has an entry for each id; it is empty for those who never left. Throws InputError,
    /// also for diagnostics, which need a simulated run's record.
    FieldAccumulator(const Region& floor, const FieldOptions& options, double frameInterval,
                     const std::vector<std::optional<double>>& exitTimes);

    /// For the frames of this run, with the departures that its record holds now. Its player is left out.
    FieldAccumulator(const RunRecord& record, const FieldOptions& options);
    ~FieldAccumulator() override;

    /// Velocities are central differences, so give it the frames on each side of the window too.
    void add(const Frame& frame) override;

    /// Ends all tracks. Throws InputError if no frame was in the window.
    Fields finish();

    /// What `finish` would give now, while more frames may follow.
    [[nodiscard]] Fields soFar() const;

    /// At the lines and areas of the record's scenario. Call it after `finish`.
    [[nodiscard]] Measures measures() const;

private:
    class Sums;
    std::unique_ptr<Sums> sums_;
};

struct Analysis {
    RunRecord record;  ///< with the gauges that were used
    Fields fields;
    Measures measures;
};

/// The history's record with other gauges. For imported tracks, people then exit at the first line, which
/// takes a pass over the frames. Throws InputError.
RunRecord recordWith(HistoryReader& history, const Gauges& gauges);

/// Nothing once `stop` is requested. Throws InputError.
std::optional<Analysis> analyse(HistoryReader& history, const FieldOptions& options, const Gauges& gauges,
                                const std::stop_token& stop = {});

/// The fields of a recorded run. Throws InputError.
Fields computeFields(HistoryReader& history, const FieldOptions& options = {});

/// The same, or nothing once `stop` is requested.
std::optional<Fields> computeFieldsUnlessStopped(HistoryReader& history, const FieldOptions& options,
                                                 const std::stop_token& stop);

}  // namespace throng
