#pragma once

#include "ui/scene/building_model.hpp"

namespace throng::scene {

/// What a field puts on the floor of one storey.
struct FloorLayer {
    struct Arrow {
        Segment shaft;
        Height height;
    };

    std::optional<render::HeatImage> heat;
    std::vector<Arrow> arrows;
    Solid lines;  ///< contours and streamlines
};

/// For each storey of the model, on the colour scale of the figure's own field. It takes time.
std::vector<FloorLayer> layersOf(const BuildingModel& model, const render::Figure& figure);

}  // namespace throng::scene
