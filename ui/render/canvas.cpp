#include "ui/render/canvas.hpp"

#include <vtkBrush.h>
#include <vtkContext2D.h>
#include <vtkContextDevice2D.h>
#include <vtkPen.h>
#include <vtkStdString.h>
#include <vtkTextProperty.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "core/geometry/planar.hpp"

namespace throng::render {
namespace {

Eigen::Vector3d channelsOf(Colour colour) {
    return Eigen::Vector3<Colour>(colour >> 16U, (colour >> 8U) & 255U, colour & 255U).cast<double>();
}

void dropLastLetter(std::string& utf8) {
    while (utf8.size() > 1 && (static_cast<unsigned char>(utf8.back()) & 0xC0U) == 0x80) utf8.pop_back();
    utf8.pop_back();
}

}  // namespace

void Mesh::addQuad(const Point& a, const Point& b, const Point& c, const Point& d) {
    for (const Point& corner : {a, b, c, d}) {
        quads_.push_back(static_cast<float>(corner.x()));
        quads_.push_back(static_cast<float>(corner.y()));
    }
}

void Mesh::addTriangle(const Point& a, const Point& b, const Point& c) {
    addQuad(a, b, c, c);
}

void Mesh::addBox(const Box& box) {
    addQuad(box.min(), box.corner(Box::BottomRight), box.max(), box.corner(Box::TopLeft));
}

void Mesh::addDisc(const Point& centre, double radius) {
    const int sides = radius < 4 ? 8 : 32;
    const Eigen::Rotation2Dd turn(2 * std::numbers::pi / sides);
    Point spoke(radius, 0);
    for (int i = 0; i < sides; ++i, spoke = turn * spoke)
        addTriangle(centre, centre + spoke, centre + turn * spoke);
}

void Mesh::addLine(const Segment& line, double width) {
    const Point aside = detail::leftNormal(detail::direction(line)) * width / 2;
    addQuad(line.from - aside, line.to - aside, line.to + aside, line.from + aside);
}

void Mesh::addFrame(const Box& box, double width) {
    for (const Segment& edge : detail::edges(rectangle(box))) addBox(detail::bounds(edge, width / 2));
}

void Canvas::fill(const Mesh& mesh, Colour colour) {
    if (mesh.quads().empty()) return;
    const Eigen::Matrix<unsigned char, 3, 1> rgb = channelsOf(colour).cast<unsigned char>();
    context_->GetBrush()->SetColor(rgb[0], rgb[1], rgb[2], 255);
    std::vector<float> points = mesh.quads();  // VTK asks for a pointer that is not const
    context_->GetDevice()->DrawQuad(points.data(), static_cast<int>(points.size() / 2));
}

void Canvas::fill(const Box& box, Colour colour) {
    Mesh mesh;
    mesh.addBox(box);
    fill(mesh, colour);
}

void Canvas::use(const TextStyle& style) {
    vtkTextProperty* property = context_->GetTextProp();
    const Eigen::Vector3d rgb = channelsOf(style.colour) / 255;
    property->SetColor(rgb[0], rgb[1], rgb[2]);
    property->SetFontSize(style.size);
    // VTK's own font lacks the Greek and Cyrillic letters that users' names may have.
    property->SetFontFamily(VTK_FONT_FILE);
    property->SetFontFile(style.bold ? THRONG_BOLD_FONT : THRONG_FONT);
    property->SetOrientation(style.upright ? 90 : 0);
    property->SetJustificationToCentered();
    property->SetVerticalJustificationToCentered();
}

void Canvas::write(const std::string& text, const Point& at, const Point& align, const TextStyle& style) {
    const Point size = sizeOf(text, style);
    const Eigen::Vector2f centre =
        (at + size.cwiseProduct(Point(0.5, 0.5) - align)).array().round().cast<float>();
    context_->DrawString(centre.x(), centre.y(), text);
}

Point Canvas::sizeOf(const std::string& text, const TextStyle& style) {
    use(style);
    std::array<float, 4> box{};
    context_->ComputeStringBounds(text, box.data());
    return {box[2], box[3]};
}

std::string Canvas::shortened(std::string text, double pixels, TextStyle style) {
    constexpr std::size_t kMostBytes = 400;
    style.upright = false;
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    while (text.size() > kMostBytes) dropLastLetter(text);
    if (sizeOf(text, style).x() <= pixels) return text;
    while (!text.empty() && sizeOf(text + "...", style).x() > pixels) dropLastLetter(text);
    return text + "...";
}

}  // namespace throng::render
