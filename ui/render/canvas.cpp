#include "ui/render/canvas.hpp"

#include <algorithm>

#include "ui/render/companions.hpp"

namespace throng::render {
namespace {

void dropLastLetter(std::string& utf8) {
    while (utf8.size() > 1 && (static_cast<unsigned char>(utf8.back()) & 0xC0U) == 0x80) utf8.pop_back();
    utf8.pop_back();
}

}  // namespace

const Polyline& unitArrow() {
    static const Polyline outline{{0.5, 0},      {0.02, 0.5},   {0.02, 0.19}, {-0.5, 0.19},
                                  {-0.5, -0.19}, {0.02, -0.19}, {0.02, -0.5}};
    return outline;
}

double arrowWidthFor(double length) {
    return std::min(0.7 * length, 7.5 + 0.22 * length);
}

void Canvas::fillBox(const Box& box, Colour colour) {
    Mesh mesh;
    mesh.addBox(box);
    fill(mesh, colour);
}

void Canvas::write(const std::string& text, const Point& at, const Point& align, const TextStyle& style) {
    if (!text.empty())
        writeCentred(text, at + sizeOf(text, style).cwiseProduct(Point(0.5, 0.5) - align), style);
}

std::string Canvas::shortened(std::string text, double length, TextStyle style) {
    constexpr std::size_t kMostBytes = 400;
    style.upright = false;
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    while (text.size() > kMostBytes) dropLastLetter(text);
    if (sizeOf(text, style).x() <= length) return text;
    while (!text.empty() && sizeOf(text + "...", style).x() > length) dropLastLetter(text);
    return text + "...";
}

const char* Canvas::fontFile(bool bold) {
    static const std::array files{companionFile(THRONG_FONT).string(),
                                  companionFile(THRONG_BOLD_FONT).string()};
    return files[bold ? 1 : 0].c_str();
}

}  // namespace throng::render
