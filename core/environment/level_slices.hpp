#pragma once

#include "core/environment/air.hpp"
#include "core/environment/slice_file.hpp"
#include "core/environment/slice_grid.hpp"

namespace throng::detail {

/// One quantity on one grid, over time.
struct SliceSeries {
    AirQuantity quantity{};
    double scale = 1;  ///< to the unit of Air; for a visibility, what it is divided into
    bool isVisibility = false;
    int layer = 0;
    double z = 0;
    SliceFile file;

    /// In the units of Air. Throws InputError.
    void read(std::size_t frame, std::vector<float>& values) const;
};

struct SlicePatch {
    SliceGrid grid;
    std::size_t mesh = 0;
    std::vector<SliceSeries> series;  ///< each has a frame
};

/// The slices of an FDS case that give the air of one level.
struct LevelSlices {
    std::vector<SlicePatch> patches;  ///< those nearest to the asked height first
    double floor = 0;                 ///< the z in FDS of the level's floor
    std::vector<std::string> doubts;

    /// Of each series' file. Throws InputError.
    void readTimes();
};

/// Chooses the slices of a scenario's sources in turn, and holds them all together to the limits.
class SliceOpener {
public:
    struct Totals {
        std::size_t slices = 0;
        std::size_t values = 0;  ///< in one frame
        std::uint64_t frames = 0;
    };

    explicit SliceOpener(const Tenability& limits) : limits_(limits) {}

    /// Their times are still to be read. Throws InputError, also if no slice is of use.
    LevelSlices open(const SmokeSource& source, double elevation);

private:
    Tenability limits_;
    Totals totals_;
    std::filesystem::path case_;  ///< the latest, which the levels of a building often share
    FdsIndex index_;
};

}  // namespace throng::detail
