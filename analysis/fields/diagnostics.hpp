#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/grid/cell_lookup.hpp"
#include "analysis/grid/frame_splitter.hpp"
#include "core/history/frame.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// The length of the mean of exp(6iθ) over the directions θ of some offsets (Halperin and Nelson 1978): 1
/// where all lie along a triangular lattice.
double hexaticOrder(std::span<const Point> offsets);

/// The fields that show where a crowd locks solid. docs/outputs.md defines them.
class Diagnostics {
public:
    Diagnostics(const RunRecord& record, FieldOptions options);

    /// Takes every frame from the run's start, and counts those that are `inWindow`.
    void add(const Frame& frame, bool inWindow);

    /// Needs the grid and samples of `fields`.
    void fill(Fields& fields, std::size_t surface) const;

private:
    struct Tracked {
        float radius = 0;
        float aspect = 1;
        bool trapped = false;
        double shelteredAt = HUGE_VAL;
        Point anchor = Point::Zero();  ///< where they last came to from elsewhere
        double since = 0;              ///< when that was, or when their delay ends
    };

    struct Packing {
        double overlap = 0;
        std::optional<double> order;
    };

    struct Sums {
        double overlap = 0;
        double order = 0;
        std::int64_t withOrder = 0;
        std::int64_t stuck = 0;
    };

    [[nodiscard]] std::vector<Packing> packingOf(const Frame& frame) const;
    void count(const Frame& frame, std::size_t surface);

    FieldOptions options_;
    double frameInterval_;
    double rounding_;  ///< the overlap that rounded positions can show where there is none
    std::vector<Tracked> people_;
    FrameSplitter splitter_;
    std::vector<std::unordered_map<Grid::Cell, Sums, CellHash>> sums_;  ///< by surface
};

}  // namespace throng::detail
