#pragma once

#include <string>
#include <vector>

#include "core/geometry/region.hpp"
#include "ui/render/colour_map.hpp"

class vtkContext2D;  // NOLINT(readability-identifier-naming): VTK's name

namespace throng::render {

inline constexpr Colour kPaper = 0xffffff;
inline constexpr Colour kInk = 0x1b1f24;
inline constexpr Colour kFaintInk = 0x57606a;

/// Filled shapes of one colour, in pixels from the lower left corner.
class Mesh {
public:
    void addTriangle(const Point& a, const Point& b, const Point& c);
    void addBox(const Box& box);
    void addDisc(const Point& centre, double radius);

    /// With flat ends.
    void addLine(const Segment& line, double width);

    /// A line round the edge.
    void addFrame(const Box& box, double width);

    [[nodiscard]] const std::vector<float>& quads() const { return quads_; }

private:
    void addQuad(const Point& a, const Point& b, const Point& c, const Point& d);

    std::vector<float> quads_;
};

struct TextStyle {
    int size = 30;  ///< in pixels
    Colour colour = kInk;
    bool bold = false;
    bool upright = false;  ///< reads from the bottom up
};

/// Draws through VTK's 2D context, which serves the screen, PNG and vector files alike.
class Canvas {
public:
    explicit Canvas(vtkContext2D& context) : context_(&context) {}

    void fill(const Mesh& mesh, Colour colour);
    void fill(const Box& box, Colour colour);

    /// `align` is the point of the text's box that lands on `at`: (0, 0) lower left, (1, 1) upper right.
    void write(const std::string& text, const Point& at, const Point& align, const TextStyle& style);

    Point sizeOf(const std::string& text, const TextStyle& style);

    /// On one line, and cut short with dots if it is longer than `pixels`.
    std::string shortened(std::string text, double pixels, TextStyle style);

private:
    void use(const TextStyle& style);

    vtkContext2D* context_;
};

}  // namespace throng::render
