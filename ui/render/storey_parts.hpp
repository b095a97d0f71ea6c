#pragma once

#include "ui/render/plan_drawing.hpp"

namespace throng::render {

/// The surfaces of a storey, laid into one plan.
struct StoreyParts {
    Scenario level;  ///< the storey's own, as a scenario without levels
    Region floor;
    Region footprints;  ///< of the flights, whether they are shown or covered
    std::vector<Polyline> walls;
    std::vector<PlanDrawing::FlightMark> flights;
    std::vector<std::string> places;
};

/// Of one level or landing, without its flights.
StoreyParts partsOfLevel(const Scenario& scenario, std::size_t level);

/// A flight that is no convex quadrilateral, as in a draft, gets a mark and no floor.
StoreyParts partsOf(const Scenario& scenario, const detail::Storey& storey);

}  // namespace throng::render
