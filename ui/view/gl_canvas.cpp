#include "ui/view/gl_canvas.hpp"

#include <vtkBrush.h>
#include <vtkCommand.h>
#include <vtkContext2D.h>
#include <vtkContextActor.h>
#include <vtkContextDevice2D.h>
#include <vtkContextItem.h>
#include <vtkContextScene.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkStdString.h>
#include <vtkTextProperty.h>
#include <vtkTextRenderer.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/geometry/planar.hpp"
#include "ui/view/splats.hpp"

namespace throng::gui {
namespace {

using namespace render;

class GlCanvas final : public Canvas {
public:
    GlCanvas(vtkContext2D& context, const Paper& paper, vtkWindow& window)
        : Canvas(paper.palette),
          context_(context),
          device_(*context.GetDevice()),
          scale_(paper.scale),
          fontScale_(paper.scale * 72 / window.GetDPI()),
          whole_(Point::Zero(), Point(window.GetSize()[0], window.GetSize()[1]) / scale_),
          clip_(whole_) {}

    void fill(const Mesh& mesh, Colour colour) override {
        context_.GetBrush()->SetColor(vtkColor4ub(channelsOf(colour).data()));
        draw(mesh);
    }

    void stroke(const std::vector<Polyline>& lines, double width, Colour colour) override {
        Mesh mesh;
        for (const Polyline& line : lines) {
            // Legs of under two pixels cost as much as long ones, and show nothing more.
            for (std::size_t from = 0, to = 1; to < line.size(); ++to) {
                const Segment leg{line[from], line[to]};
                if (detail::length(leg) * scale_ < 2 && to + 1 < line.size()) continue;
                // Reaching a little past its ends closes the joints.
                const Point reach = detail::direction(leg) * width * 0.35;
                if (detail::bounds(leg, width).intersects(clip_))
                    mesh.addLine({leg.from - reach, leg.to + reach}, width);
                from = to;
            }
        }
        fill(mesh, colour);
    }

    void fillDiscs(const std::vector<Disc>& discs, double rimWidth, Colour rim) override {
        const Splats splats = splat(discs, rimWidth, rim, scale_, clip_);
        if (splats.raster.width > 0) paste(splats.raster, splats.place);
    }

    void paste(const Raster& raster, const Box& place) override {
        if (raster.width == 1) {  // VTK would lay a single column on its side
            Raster doubled{2, raster.height};
            for (const Colour colour : raster.colours)
                doubled.colours.insert(doubled.colours.end(), 2, colour);
            paste(doubled, place);
            return;
        }
        const vtkNew<vtkImageData> image;
        image->SetDimensions(raster.width, raster.height, 1);
        image->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
        std::ranges::transform(
            raster.colours, static_cast<std::array<std::uint8_t, 4>*>(image->GetScalarPointer()), channelsOf);
        vtkBrush& brush = *context_.GetBrush();
        brush.SetColor(255, 255, 255, 255);
        brush.SetTextureProperties(vtkBrush::Nearest | vtkBrush::Stretch);
        brush.SetTexture(image);
        Mesh mesh;
        mesh.addBox(place);
        draw(mesh);
        brush.SetTexture(nullptr);
    }

    void clip(const std::optional<Box>& box) override {
        clip_ = box.value_or(whole_);
        const Eigen::Vector2i from = (clip_.min() * scale_).array().round().cast<int>();
        const Eigen::Vector2i to = (clip_.max() * scale_).array().round().cast<int>();
        std::array area{from.x(), from.y(), std::max(0, to.x() - from.x()), std::max(0, to.y() - from.y())};
        device_.SetClipping(area.data());
        device_.EnableClipping(box.has_value());
    }

    Point sizeOf(const std::string& text, const TextStyle& style) override {
        // Measuring costs VTK far more than drawing, which it caches.
        static std::map<std::tuple<std::string, long, bool>, double> lengths;
        if (lengths.size() > 5000) lengths.clear();
        const auto [entry, isNew] =
            lengths.try_emplace({text, std::lround(style.size * scale_ * 16), style.bold});
        if (isNew) {
            use({.size = style.size, .bold = style.bold});
            std::array<float, 4> box{};
            context_.ComputeStringBounds(text, box.data());
            entry->second = box[2] / scale_;
        }
        return style.upright ? Point(style.size, entry->second) : Point(entry->second, style.size);
    }

private:
    void draw(const Mesh& mesh) {
        if (mesh.quads().empty()) return;
        const Eigen::Index count = 4 * std::ssize(mesh.quads());
        Eigen::Matrix2Xf pixels =
            Eigen::Map<const Eigen::Matrix2Xf>(mesh.quads()[0][0].data(), 2, count) * scale_;
        device_.DrawQuad(pixels.data(), static_cast<int>(count));
    }

    void use(const TextStyle& style) {
        vtkTextProperty& property = *context_.GetTextProp();
        const auto [red, green, blue, opacity] = channelsOf(style.colour.value_or(palette().ink));
        property.SetColor(red / 255.0, green / 255.0, blue / 255.0);
        property.SetFontSize(static_cast<int>(std::lround(style.size * fontScale_)));
        property.SetFontFamily(VTK_FONT_FILE);
        property.SetFontFile(fontFile(style.bold));
        property.SetOrientation(style.upright ? 90 : 0);
        property.SetJustificationToCentered();
        property.SetVerticalJustificationToCentered();
    }

    void writeCentred(const std::string& text, const Point& centre, const TextStyle& style) override {
        use(style);
        const Eigen::Vector2f at = (centre * scale_).array().round().cast<float>();
        context_.DrawString(at.x(), at.y(), text);
    }

    vtkContext2D& context_;
    vtkContextDevice2D& device_;
    double scale_;
    double fontScale_;
    Box whole_;
    Box clip_;
};

class PaintedItem : public vtkContextItem {
public:
    static PaintedItem* New() { VTK_STANDARD_NEW_BODY(PaintedItem); }

    bool Paint(vtkContext2D* context) override {
        GlCanvas canvas(*context, paper, *GetScene()->GetRenderer()->GetRenderWindow());
        paint(canvas);
        canvas.clip({});
        return true;
    }

    /// Before the renderer clears the frame.
    void prepare(vtkObject* renderer, unsigned long /*event*/, void* /*data*/) {
        paper = choosePaper();
        const auto [red, green, blue, opacity] = channelsOf(paper.palette.paper);
        static_cast<vtkRenderer*>(renderer)->SetBackground(red / 255.0, green / 255.0, blue / 255.0);
    }

    std::function<Paper()> choosePaper;
    std::function<void(Canvas&)> paint;
    Paper paper;
};

}  // namespace

void paintOn(vtkRenderWindow& window, std::function<Paper()> paper, std::function<void(Canvas&)> paint) {
    // Otherwise a name with dollar signs or a bar in it would be set as a formula.
    vtkTextRenderer::GetInstance()->SetDefaultBackend(vtkTextRenderer::FreeType);
    const vtkNew<PaintedItem> item;
    item->choosePaper = std::move(paper);
    item->paint = std::move(paint);
    const vtkNew<vtkContextActor> actor;
    actor->GetScene()->AddItem(item);
    const vtkNew<vtkRenderer> renderer;
    renderer->AddActor(actor);
    actor->GetScene()->SetRenderer(renderer);
    renderer->AddObserver(vtkCommand::StartEvent, item.Get(), &PaintedItem::prepare);
    window.AddRenderer(renderer);
}

}  // namespace throng::gui
