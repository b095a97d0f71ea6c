#pragma once

#include <memory>

#include "analysis/fields/aset.hpp"
#include "analysis/study/ensemble.hpp"

namespace throng::study {

/// One field of a layout less that of another, seed by seed.
struct Difference {
    Field mean;                       ///< no data where no seed has a value in both
    Field margin;                     ///< half the width of the 95 % interval; no data under two seeds
    Eigen::ArrayX<bool> significant;  ///< beyond seed noise, with the false discovery rate held over the map
};

/// Fields over the ensembles, all on one grid and over one time window: otherwise a slower layout would look
/// less dense.
struct Maps {
    double end = 0;                                     ///< of the window, which starts at 0
    std::vector<std::shared_ptr<const Fields>> fields;  ///< by layout

    std::vector<std::string> names;  ///< of all the layouts' levels and stairs, which are matched by them
    std::vector<Grid> grids;         ///< by those names

    /// Of the first layout; nothing without smoke, or if its slices are gone.
    std::optional<detail::AsetMap> aset;
};

Maps mapsOf(const Design& design, const std::vector<Ensemble>& ensembles, const PieceStore& store);

/// Of density, speed, time_to_exit and last_occupied, in that order.
std::vector<Difference> differencesOf(const Design& design, const Maps& maps, const PieceStore& store,
                                      std::size_t layout, std::size_t reference);

}  // namespace throng::study
