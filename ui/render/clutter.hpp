#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ui/render/mesh.hpp"

namespace throng::render {

/// What a label would hide, for each small cell of a frame. All is in points of the canvas.
class Clutter {
public:
    /// `Reserved` is for marks and labels, which no label may cover.
    enum class Layer : std::uint8_t { Floor, Wall, Reserved };

    /// The shares of a box.
    struct Hidden {
        double floor = 0;
        double wall = 0;
    };

    explicit Clutter(const Box& frame);

    /// Boxes that are further apart than this share no cell.
    [[nodiscard]] double cell() const { return cell_; }

    void addBox(const Box& box, Layer layer);
    void addLines(const std::vector<Polyline>& lines, double width, Layer layer);

    /// What closed lines enclose, where one within another is a hole.
    void addArea(const std::vector<Polyline>& rings, Layer layer);

    /// Nothing if it meets what is reserved.
    [[nodiscard]] std::optional<Hidden> under(const Box& box) const;

    [[nodiscard]] bool hasWallOn(const Segment& line) const;

private:
    [[nodiscard]] Eigen::Array2i cellAt(const Point& point) const;
    void raise(int row, int first, int last, Layer layer);

    Box frame_;
    double cell_;
    Eigen::Array2i size_;
    std::vector<std::uint8_t> cells_;  ///< row by row: 0 where empty, or else one more than the highest layer
};

}  // namespace throng::render
