#pragma once

#include <iosfwd>

#include "ui/render/figure.hpp"
#include "ui/render/sheet.hpp"

namespace throng::render {

/// A figure with a title and a footnote, as it goes into a file.
struct Page {
    Eigen::Vector2i pixels;
    double scale = 1;  ///< pixels to a point
    Layout layout;

    /// In points.
    [[nodiscard]] Point size() const { return pixels.cast<double>() / scale; }
};

/// Throws InputError unless each side is from 200 to 10,000 pixels.
void checkImageSize(const Eigen::Vector2i& pixels);

/// Without `pixels` the page is 2000 wide, which prints at 300 dpi across 17 cm, and as high as the plan
/// needs.
Page layOutPage(const Figure& figure, const std::optional<Eigen::Vector2i>& pixels = {});

/// For a view without axes.
Page layOutPerspective(const std::optional<Eigen::Vector2i>& pixels);

/// What stands above and below a picture.
struct PageText {
    std::string name;  ///< cut short where it leaves no room for the topic
    std::string topic;
    std::string outcome;
    bool alarming = false;
    std::string footnote;
};

/// What to add to the topic of a figure that shows one storey of a building; else nothing.
std::string storeyInTitle(const Figure& figure);

/// Needs a figure with a record.
PageText textOf(const Figure& figure);

/// On a page of `size` points.
void paintText(Canvas& canvas, const Point& size, const PageText& text);

/// The text, and the time and head count of the figure's moment.
void paintCaptions(Canvas& canvas, const Figure& figure, const Page& page, const PageText& text);

void paintPage(Canvas& canvas, FigurePainter& painter, const Figure& figure, const Page& page,
               const PageText& text);

}  // namespace throng::render
