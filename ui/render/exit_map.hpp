#pragma once

#include "analysis/study/study.hpp"
#include "ui/render/figure.hpp"

namespace throng::render {

/// A plan whose walls are coloured by the evacuation time that an exit there gives.
struct ExitMap {
    struct Place {
        std::size_t layout = 0;
        Segment line;
        Segment wall;
        Point outward;
        std::optional<double> time;
        std::string standing;
    };

    std::string series;  ///< what sets it apart from a study's other maps
    Figure figure;       ///< the plan without that exit
    std::vector<Polyline> crowds;
    std::vector<Place> places;  ///< by rank
    ColourScale scale;
    bool ofDoor = false;  ///< what moves is a door, and no exit

    [[nodiscard]] std::string subject() const { return ofDoor ? "door" : "exit"; }

    void paint(Canvas& canvas, const Layout& layout) const;

    /// The layout whose stretch of wall or label is at a point of the canvas.
    [[nodiscard]] std::optional<std::size_t> layoutAt(const Point& point, const Viewport& view) const;
};

/// One for each series of positions, the winner's first, all on one scale. None unless an exit was moved.
std::vector<ExitMap> exitMapsOf(const study::Study& study);

}  // namespace throng::render
