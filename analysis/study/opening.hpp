#pragma once

#include "core/scenario/solid_walls.hpp"

namespace throng::study {

/// Between two distances from its start, to the tenth of a millimetre.
Segment partOf(const Segment& edge, double from, double to);

/// About `middle` metres along a wall of at least that width, as near as it stays in the wall.
Segment openingIn(const Segment& wall, double middle, double width);

/// A door or exit that is to be moved or widened, with its wall made whole.
class Opening {
public:
    /// Throws InputError if there is none of that name, or it is an area.
    Opening(const Scenario& scenario, const std::string& name);

    [[nodiscard]] bool isDoor() const { return door_; }
    [[nodiscard]] const std::string& name() const {
        return door_ ? scenario_.doors[index_].name : scenario_.exits[index_].name;
    }
    [[nodiscard]] std::size_t level() const { return level_; }
    [[nodiscard]] const Segment& line() const { return line_; }

    /// Whether it lay in a gap that was drawn, and is filled now.
    [[nodiscard]] bool fillsGap() const { return fillsGap_; }

    [[nodiscard]] const detail::SolidWalls& walls() const { return walls_; }
    [[nodiscard]] detail::Reveal revealAt(const Segment& line) const;

    /// The scenario with it on this line. A room becomes a floor with exits.
    [[nodiscard]] Scenario at(const Segment& line) const;

    /// Its level of such a scenario, as a scenario without levels.
    [[nodiscard]] Scenario levelOf(const Scenario& scenario) const;

    /// The straight stretch that it can slide along, up to the next corner or partition. Nothing on open
    /// floor.
    [[nodiscard]] std::optional<Segment> ownWall() const;

    /// Its line at another width about the same middle. It slides as far as it must to stay in its wall.
    [[nodiscard]] Segment widened(double width) const;

private:
    Scenario withWholeWall(Scenario scenario, const std::string& name);
    Scenario withGapFilled(Scenario scenario);
    [[nodiscard]] double wallBeyond(const Point& way) const;

    bool door_ = false;
    std::size_t index_ = 0;
    std::size_t level_ = 0;
    Segment line_;
    bool fillsGap_ = false;
    Scenario scenario_;
    detail::SolidWalls walls_;
};

}  // namespace throng::study
