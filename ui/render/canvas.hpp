#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/render/colour_map.hpp"
#include "ui/render/mesh.hpp"

namespace throng::render {

struct TextStyle {
    int size = 30;
    std::optional<Colour> colour;  ///< by default the palette's ink
    bool bold = false;
    bool upright = false;  ///< reads from the bottom up
};

struct Disc {
    Eigen::Vector2f centre;
    float radius = 0;
    Colour colour = 0;
    Eigen::Vector2f arm =
        Eigen::Vector2f::Zero();  ///< makes an oval, by drawing the disc out this far each way
};

/// A grid of coloured rectangles, row by row from the bottom.
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<Colour> colours;
};

/// The values of a field on a regular grid, row by row from the south.
struct HeatImage {
    static constexpr double kUnvisited = std::numeric_limits<double>::quiet_NaN();
    static constexpr double kWithoutValue = std::numeric_limits<double>::lowest();
    static constexpr double kNeverLost = std::numeric_limits<double>::max();

    int width = 0;
    int height = 0;
    Box metres;
    std::vector<double> values;  ///< one of those three, or within the scale
    ColourScale scale;
    Colour withoutValue = kNoValue;
};

/// The outline of an arrow from -0.5 to 0.5 in x and y, anticlockwise from its tip, which sees all of it.
const Polyline& unitArrow();

/// Short arrows are stouter.
double arrowWidthFor(double length);

inline constexpr double kArrowRim = 1.6;

/// What figures are painted on: the screen or a file. Lengths count from the lower left corner, in points
/// that are a pixel each on the default page.
class Canvas {
public:
    explicit Canvas(const Palette& palette) : palette_(palette) {}
    virtual ~Canvas() = default;

    [[nodiscard]] const Palette& palette() const { return palette_; }

    virtual void fill(const Mesh& mesh, Colour colour) = 0;
    virtual void stroke(const std::vector<Polyline>& lines, double width, Colour colour) = 0;

    /// Each has a rim of `rimWidth` within its radius.
    virtual void fillDiscs(const std::vector<Disc>& discs, double rimWidth, Colour rim) = 0;

    /// White, with a dark outline.
    virtual void fillArrows(const std::vector<Segment>& shafts) = 0;

    virtual void fillHeat(const std::shared_ptr<const HeatImage>& image, const Box& place) = 0;

    /// With the colours of a scale, from the bottom up.
    virtual void fillBar(const Box& bar, const std::vector<Colour>& colours) = 0;

    virtual void paste(const Raster& raster, const Box& place) = 0;

    /// Confines all painting to `box`, until the next call.
    virtual void clip(const std::optional<Box>& box) = 0;

    virtual Point sizeOf(const std::string& text, const TextStyle& style) = 0;

    void fillBox(const Box& box, Colour colour);

    /// `align` is the point of the text's box that lands on `at`: (0, 0) lower left, (1, 1) upper right.
    void write(const std::string& text, const Point& at, const Point& align, const TextStyle& style);

    /// On one line, and cut short with dots if it is longer than `length`.
    std::string shortened(std::string text, double length, TextStyle style);

protected:
    virtual void writeCentred(const std::string& text, const Point& centre, const TextStyle& style) = 0;

    /// Ubuntu, which has the Greek and Cyrillic letters that users' names may have.
    static const char* fontFile(bool bold);

private:
    Palette palette_;
};

}  // namespace throng::render
