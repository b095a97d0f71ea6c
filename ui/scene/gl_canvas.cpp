#include "ui/scene/gl_canvas.hpp"

#include <vtkBrush.h>
#include <vtkCamera.h>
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
#include <vtkWeakPointer.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/geometry/planar.hpp"
#include "ui/scene/lettering.hpp"
#include "ui/scene/lookup.hpp"
#include "ui/scene/plan_props.hpp"

namespace throng::scene {
namespace {

using namespace render;

class GlCanvas final : public Canvas {
public:
    GlCanvas(vtkContext2D& context, const Paper& paper, vtkRenderer& renderer, PlanProps& props,
             Lettering& lettering)
        : Canvas(paper.palette),
          context_(context),
          device_(*context.GetDevice()),
          renderer_(renderer),
          props_(props),
          lettering_(lettering),
          scale_(paper.scale),

          whole_(Point::Zero(), Point(renderer.GetSize()[0], renderer.GetSize()[1]) / scale_),
          clip_(whole_) {
        vtkCamera& camera = *renderer.GetActiveCamera();
        camera.ParallelProjectionOn();
        camera.SetParallelScale(whole_.center().y());
        camera.SetPosition(whole_.center().x(), whole_.center().y(), 10);
        camera.SetFocalPoint(whole_.center().x(), whole_.center().y(), 0);
        camera.SetClippingRange(1, 20);
    }

    void fill(const Mesh& mesh, Colour colour) override {
        context_.GetBrush()->SetColor(vtkColor4ub(channelsOf(colour).data()));
        draw(mesh);
    }

    void stroke(const std::vector<Polyline>& lines, double width, Colour colour) override {
        Mesh mesh;
        for (const Polyline& line : lines) {
            for (std::size_t from = 0, to = 1; to < line.size(); ++to) {
                const Segment leg{line[from], line[to]};
                // A corner that moves the line by a fraction of a pixel costs as much as any, and shows
                // nothing.
                if (to + 1 < line.size() && detail::length(leg) * scale_ < 0.3) continue;
                // Reaching a little past its ends closes the joints, but would show within a translucent
                // line.
                const auto reach = [&](bool atEnd) {
                    return Point(detail::direction(leg) * width *
                                 (atEnd || channelsOf(colour)[3] == 255 ? 0.42 : 0));
                };
                if (detail::bounds(leg, width).intersects(clip_))
                    mesh.addLine({leg.from - reach(from == 0), leg.to + reach(to + 1 == line.size())}, width);
                from = to;
            }
        }
        fill(mesh, colour);
    }

    void fillDiscs(const std::vector<Disc>& discs, double rimWidth, Colour rim) override {
        props_.drawDiscs(renderer_, discs, rimWidth, rim, scale_);
    }

    void fillArrows(const std::vector<Segment>& shafts) override {
        props_.drawArrows(renderer_, shafts, scale_);
    }

    void fillHeat(const std::shared_ptr<const HeatImage>& image, const Box& place) override {
        props_.drawHeat(renderer_, image, place, palette());
    }

    void fillBar(const Box& bar, const std::vector<Colour>& colours) override {
        // It asks VTK's one text renderer, which the window shares with exports on other threads.
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        props_.drawBar(renderer_, bar, colours, scale_);
    }

    void paste(const Raster& raster, const Box& place) override {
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
        return lettering_.sizeOf(text, style);
    }

private:
    void draw(const Mesh& mesh) {
        if (mesh.quads().empty()) return;
        const Eigen::Index count = 4 * std::ssize(mesh.quads());
        Eigen::Matrix2Xf pixels =
            Eigen::Map<const Eigen::Matrix2Xf>(mesh.quads()[0][0].data(), 2, count) * scale_;
        // The context spans the window from the middle of its first pixel to that of its last.
        const Eigen::Array2f window = (whole_.sizes() * scale_).cast<float>();
        pixels = (pixels.array().colwise() * ((window - 1) / window)) + 0.5F;
        device_.DrawQuad(pixels.data(), static_cast<int>(count));
    }

    void writeCentred(const std::string& text, const Point& centre, const TextStyle& style) override {
        TextStyle inked = style;
        inked.colour = style.colour.value_or(palette().ink);
        const Raster& raster = lettering_.rasterOf(text, inked, scale_);
        const Point size(raster.width, raster.height);
        const Point corner = (centre * scale_ - size / 2).array().round();
        paste(raster, {corner / scale_, (corner + size) / scale_});
    }

    vtkContext2D& context_;
    vtkContextDevice2D& device_;
    vtkRenderer& renderer_;
    PlanProps& props_;
    Lettering& lettering_;
    double scale_;

    Box whole_;
    Box clip_;
};

class PaintedItem : public vtkContextItem {
public:
    static PaintedItem* New() { VTK_STANDARD_NEW_BODY(PaintedItem); }

    bool Paint(vtkContext2D* context) override {
        GlCanvas canvas(*context, paper, *GetScene()->GetRenderer(), props, lettering);
        paint(canvas);
        canvas.clip({});
        return true;
    }

    void ReleaseGraphicsResources() override {
        if (window != nullptr) props.releaseGraphics(window);
    }

    /// Before the renderer clears the frame.
    void prepare(vtkObject* renderer, unsigned long /*event*/, void* /*data*/) {
        paper = choosePaper();
        static_cast<vtkRenderer*>(renderer)->SetBackground(sharesOf(paper.palette.paper).data());
    }

    std::function<Paper()> choosePaper;
    Painting paint;
    Paper paper;
    PlanProps props;
    Lettering lettering;
    vtkWeakPointer<vtkRenderWindow> window;
};

}  // namespace

void paintOn(vtkRenderWindow& window, std::function<Paper()> prepare, Painting paint) {
    const vtkNew<PaintedItem> item;
    item->choosePaper = std::move(prepare);
    item->paint = std::move(paint);
    item->window = &window;
    const vtkNew<vtkContextActor> actor;
    actor->GetScene()->AddItem(item);
    const vtkNew<vtkRenderer> renderer;
    renderer->AddActor(actor);
    actor->GetScene()->SetRenderer(renderer);
    renderer->SetLayer(kStageLayer + 1);
    renderer->PreserveDepthBufferOn();
    const vtkNew<vtkRenderer> paper;
    paper->AddObserver(vtkCommand::StartEvent, item.Get(), &PaintedItem::prepare);
    window.SetNumberOfLayers(kStageLayer + 2);
    window.AddRenderer(paper);
    window.AddRenderer(renderer);
}

}  // namespace throng::scene
