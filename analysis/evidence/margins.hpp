#pragma once

#include "analysis/fields/aset.hpp"
#include "analysis/study/study.hpp"

namespace throng::evidence {

/// Where people are last against where the air fails, cell by cell and over all runs.
struct Margins {
    struct Spot {
        Point position = Point::Zero();
        std::string level;
        double aset = 0;
        double rset = 0;

        [[nodiscard]] double margin() const { return aset - rset; }
    };

    /// The cells of a level or stair that anyone entered, in m².
    struct Surface {
        std::string name;
        double occupied = 0;
        double overtaken = 0;  ///< occupied after they fail
        double uncovered = 0;  ///< without smoke data
        double outlasted = 0;  ///< occupied after the data end, and not failed by then
        std::optional<Spot> least;
    };

    std::vector<Surface> surfaces;
    Surface all;
    std::vector<std::optional<double>> byRun;  ///< the least margin, if the run entered a cell that fails
    double end = 0;                            ///< of the data
    std::vector<detail::SmokeSourceSummary> sources;
    std::vector<std::pair<std::string, double>> lostRefuges;  ///< with the time

    std::optional<Dose> worstDose;
    std::size_t mostOverDose = 0;  ///< people in one run

    [[nodiscard]] std::size_t runsOvertaken() const;
};

/// Of a study's first layout, which must have smoke.
Margins marginsOf(const study::Study& study);

}  // namespace throng::evidence
