#pragma once

#include "analysis/study/ensemble.hpp"
#include "analysis/study/place_list.hpp"

// What the runs of one layout show by place. `ensemble` is always that of `scenario`.

namespace throng::study {

/// One measure of one place over the runs.
struct PlaceFigure {
    std::string_view measure;
    std::size_t runs = 0;  ///< that have a value; the figures are over those

    // None without a value, or for a room that did not clear in every run: the others would flatter it.
    std::optional<double> mean;
    std::optional<double> deviation;
    std::optional<double> percentile95;
    std::optional<Estimate> difference;  ///< from the reference, over the seeds on which both have a value
};

struct PlaceResult {
    Place place;
    std::vector<PlaceFigure> figures;  ///< in the order of measuresOf
    bool absent = false;               ///< only the reference has this place

    /// Throws std::out_of_range unless its kind has that measure.
    [[nodiscard]] const PlaceFigure& operator[](std::string_view measure) const;
};

/// False for runs that were stored before studies kept figures by place, warnings and doses.
bool hasPlaces(const Ensemble& ensemble);

/// In the order of placesOf, without differences. Empty unless it `hasPlaces`.
std::vector<PlaceResult> placeResultsOf(const Scenario& scenario, const Ensemble& ensemble);

/// The same with differences from a layout on the same seeds, and then the places that only that one has.
std::vector<PlaceResult> placeResultsOf(const Scenario& scenario, const Ensemble& ensemble,
                                        const Scenario& referenceScenario, const Ensemble& reference);

/// Something that set the time in some runs. The flights of a stairwell count as one.
struct Governor {
    Cause cause = Cause::Walk;
    std::string name;  ///< such as "the queue at the door “hall”" or "the pre-travel time"
    std::size_t runs = 0;

    // Means over those runs, as in LastOut.
    double delay = 0;
    double queuing = 0;
    double moving = 0;
    double stood = 0;
};

/// The most frequent first. Runs that left people inside have none.
std::vector<Governor> governorsOf(const Scenario& scenario, const Ensemble& ensemble);

/// Such as "The time is governed by the queue at the door “hall” in 18 of 20 runs, and by the pre-travel time
/// in 2. In the first case, ...". Empty if no run is complete, or unless it `hasPlaces`.
std::string describeGoverning(const Scenario& scenario, const Ensemble& ensemble);

/// Such as "The longest waits are at the door “hall” (31 s on average, in a queue of up to 52) and ...".
/// Empty unless it `hasPlaces`.
std::string describeWaits(const Scenario& scenario, const Ensemble& ensemble);

}  // namespace throng::study
