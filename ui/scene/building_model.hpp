#pragma once

#include <stop_token>

#include "core/scenario/flight_shape.hpp"
#include "ui/render/figure.hpp"
#include "ui/scene/solid.hpp"

namespace throng::scene {

/// A building or a single floor, made ready for showing from any side.
struct BuildingModel {
    /// With the flights and landings that lead down from it.
    struct Storey {
        std::shared_ptr<const render::PlanDrawing> plan;
        Solid floor;  ///< which bears the heatmap
        Solid structure;
        std::vector<Corner> hull;             ///< that a camera must take in
        std::vector<std::uint32_t> surfaces;  ///< those of its plan, but for flights that another storey has
        std::vector<detail::FlightShape> flights;
        std::vector<std::pair<std::vector<Segment>, double>> landings;  ///< edges and elevation
        bool isSlight = false;  ///< hardly more than a landing, beside the others

        /// Of what people walk on there.
        [[nodiscard]] double elevationAt(const Point& point) const;
    };

    struct Surface {
        std::optional<std::size_t> storey;  ///< none for a lift, or if it is not part of the model
        std::optional<detail::FlightShape> flight;
        double elevation = 0;  ///< of a level
        Ring car;              ///< of a lift that stops on one of the storeys

        [[nodiscard]] double elevationAt(const Point& point) const {
            return flight ? flight->elevationAt(point) : elevation;
        }
    };

    std::vector<Storey> storeys;  ///< from the bottom up
    std::vector<Surface> surfaces;
    Point origin = Point::Zero();
    double heightFactor = 1;  ///< with which one sees well into each storey

    /// That someone is shown with. Riders of a lift belong to the storey that they have left.
    [[nodiscard]] std::optional<std::size_t> storeyOf(std::uint32_t surface, double elevation) const;
};

/// Of the figure's panels, or else its plan. It needs a record. It takes time, and is cut short once `stop`
/// is requested.
BuildingModel modelOf(const render::Figure& figure, const std::stop_token& stop = {});

}  // namespace throng::scene
