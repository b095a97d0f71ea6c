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

    /// In the units of Air.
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
};

/// `valuesSoFar` counts the values of one frame over all sources, which have a limit. Throws InputError, also
/// if no slice is of use.
LevelSlices openSlices(const SmokeSource& source, double elevation, const Tenability& limits,
                       std::size_t& valuesSoFar);

}  // namespace throng::detail
