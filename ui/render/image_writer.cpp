#include "ui/render/image_writer.hpp"

#include <vtkContextActor.h>
#include <vtkContextItem.h>
#include <vtkContextScene.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkPNGWriter.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkRenderingOpenGLConfigure.h>
#include <vtkTextRenderer.h>
#include <vtkUnsignedCharArray.h>
#include <vtkWindowToImageFilter.h>
#ifdef VTK_OPENGL_HAS_EGL
#include <vtkEGLRenderWindow.h>
#endif

#include <functional>
#include <ostream>
#include <stdexcept>

#include "ui/render/figure_painter.hpp"

namespace throng::render {
namespace {

// Left to choose, VTK looks for an X display first and warns when there is none.
#ifdef VTK_OPENGL_HAS_EGL
using OffscreenWindow = vtkEGLRenderWindow;
#else
using OffscreenWindow = vtkRenderWindow;
#endif

class PaintedItem : public vtkContextItem {
public:
    static PaintedItem* New() { VTK_STANDARD_NEW_BODY(PaintedItem); }

    bool Paint(vtkContext2D* context) override {
        Canvas canvas(*context);
        paint(canvas);
        return true;
    }

    std::function<void(Canvas&)> paint;
};

}  // namespace

struct ImageWriter::Window {
    vtkNew<PaintedItem> item;
    vtkNew<OffscreenWindow> window;
};

ImageWriter::ImageWriter() : window_(std::make_unique<Window>()) {
    // Otherwise a name with dollar signs or a bar in it would be set as a formula.
    vtkTextRenderer::GetInstance()->SetDefaultBackend(vtkTextRenderer::FreeType);
    const vtkNew<vtkContextActor> actor;
    actor->GetScene()->AddItem(window_->item);
    const vtkNew<vtkRenderer> renderer;
    renderer->SetBackground(1, 1, 1);
    renderer->AddActor(actor);
    window_->window->SetOffScreenRendering(1);
    window_->window->SetMultiSamples(4);
    window_->window->SetDPI(72);  // a point of text is a pixel
    window_->window->AddRenderer(renderer);
    window_->window->Initialize();
    if (!window_->window->GetInitialized()) {
        throw std::runtime_error(
            "cannot start OpenGL to draw the images; --no-images gives all other results");
    }
}

ImageWriter::~ImageWriter() = default;

void ImageWriter::writePng(std::ostream& out, const FieldFigure& figure) {
    const PageLayout page = layOut(figure);
    window_->item->paint = [&](Canvas& canvas) { paintFigure(canvas, figure, page); };
    window_->window->SetSize(page.size.x(), page.size.y());
    window_->window->Render();

    const vtkNew<vtkWindowToImageFilter> pixels;
    pixels->SetInput(window_->window);
    pixels->ShouldRerenderOff();
    const vtkNew<vtkPNGWriter> png;
    png->SetInputConnection(pixels->GetOutputPort());
    png->SetCompressionLevel(3);
    png->WriteToMemoryOn();
    png->Write();
    vtkUnsignedCharArray* bytes = png->GetResult();
    out.write(reinterpret_cast<const char*>(bytes->GetPointer(0)), bytes->GetNumberOfValues());
}

}  // namespace throng::render
