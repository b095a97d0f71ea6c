#pragma once

#include "ui/render/clutter.hpp"
#include "ui/render/plan_drawing.hpp"

namespace throng::render {

/// Whether a view has any labels but alarms.
inline bool showsNames(const Viewport& view) {
    return view.labelled && !view.miniature;
}

struct Label {
    /// An alarm always shows. A major label may shrink, and lies on a wall if it must. A minor one needs a
    /// clear place.
    enum class Rank : std::uint8_t { Alarm, Major, Minor };

    std::string name;
    std::string note;          ///< follows the name, and is never cut short
    Box mark;                  ///< on the canvas
    Point away = Point(0, 1);  ///< the side of the mark that it would rather have
    Colour colour = kBlack;
    Rank rank = Rank::Minor;
};

/// Puts labels beside their marks, inside the frame, and never on a mark or another label. It keeps them off
/// walls, and where it can off the floor, so that they hide nobody and yet stand still while people move.
class Labeller {
public:
    Labeller(Viewport view, Canvas& canvas) : canvas_(canvas), view_(std::move(view)) {}

    /// No label will cover these.
    void keepClear(const std::vector<Polyline>& lines, double width);

    void add(Label label);

    /// By rank, and then in the order in which they came. They leave the places of the rooms' names alone.
    void paint(const PlanDrawing& plan);

private:
    struct Place {
        Box box;
        std::string text;
        TextStyle style;
        double cost = 0;
    };

    [[nodiscard]] Clutter clutterOf(const PlanDrawing& plan) const;
    [[nodiscard]] Place unplaced(const Label& label, int size, bool upright) const;
    void tryBeside(const Label& label, Place place, const Clutter& clutter, std::optional<Place>& best) const;
    [[nodiscard]] std::optional<Place> placeBeside(const Label& label, const Clutter& clutter) const;
    [[nodiscard]] Place placeAnywhere(const Label& label, const Clutter& clutter) const;
    [[nodiscard]] Box inFrame(const Point& centre, const Point& half) const;
    void write(const Label& label, const Place& place) const;

    Canvas& canvas_;
    Viewport view_;
    std::vector<Label> labels_;
    std::vector<std::pair<std::vector<Polyline>, double>> marks_;  ///< with their widths
};

}  // namespace throng::render
