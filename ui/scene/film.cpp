#include "ui/scene/film.hpp"

#include <vtkEGLRenderWindow.h>
#include <vtkLogger.h>
#include <vtkNew.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <atomic>
#include <cstring>
#include <mutex>

namespace throng::scene {
namespace {

/// It is never destroyed, since the driver may be gone by the time that the program ends.
struct Darkroom {
    Darkroom() {
        vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);  // requireOpenGl says it better
        window->SetOffScreenRendering(1);
        window->Initialize();
        usable = window->GetInitialized();
        vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_WARNING);
        if (!usable) return;
        window->SwapBuffersOff();
        paintOn(*window, [this] { return paper; }, [this](render::Canvas& canvas) { (*painting)(canvas); });
        window->ReleaseCurrent();
    }

    vtkNew<vtkEGLRenderWindow> window;
    bool usable = false;
    std::mutex mutex;
    Paper paper;
    const Painting* painting = nullptr;
};

Darkroom& darkroom() {
    static auto* const room = new Darkroom;
    return *room;
}

std::atomic<bool>& lackedOpenGl() {
    static std::atomic<bool> lacked;
    return lacked;
}

/// Has the context on this thread, and leaves it free for the next.
class Turn {
public:
    Turn() : lock_(darkroom().mutex) { darkroom().window->MakeCurrent(); }
    ~Turn() { darkroom().window->ReleaseCurrent(); }

private:
    std::scoped_lock<std::mutex> lock_;
};

}  // namespace

bool hasOpenGl() {
    return darkroom().usable;
}

bool hasLackedOpenGl() {
    return lackedOpenGl();
}

void requireOpenGl() {
    if (!hasOpenGl())
        throw std::runtime_error(
            "a 3D picture needs OpenGL 3.2 through EGL, and no driver here gives it; install Mesa's EGL "
            "driver, "
            "which needs no graphics card. Plans can be exported without it");
}

Film::Film(Eigen::Vector2i pixels, double scale, std::vector<vtkRenderer*> stages)
    : pixels_(std::move(pixels)), scale_(scale), stages_(std::move(stages)) {
    if (stages_.empty()) return;
    requireOpenGl();
    const Turn turn;
    for (vtkRenderer* stage : stages_) {
        stage->DrawOff();
        darkroom().window->AddRenderer(stage);
    }
}

Film::~Film() {
    for (vtkRenderer* stage : stages_) {
        const Turn turn;
        darkroom().window->RemoveRenderer(stage);
    }
}

std::vector<unsigned char> Film::frameOf(const Painting& painting) const {
    if (!hasOpenGl()) {
        lackedOpenGl() = true;
        render::Sheet sheet(pixels_, scale_);
        painting(sheet);
        return {sheet.pixels().begin(), sheet.pixels().end()};
    }
    constexpr int kMostSmoothed = 20'000'000;  // pixels; more would take gigabytes, and hide their own steps
    const vtkNew<vtkUnsignedCharArray> drawn;
    {
        const Turn turn;
        Darkroom& room = darkroom();
        room.paper.scale = scale_;
        room.painting = &painting;
        room.window->SetMultiSamples(pixels_.prod() > kMostSmoothed ? 0 : 4);
        room.window->SetSize(pixels_.x(), pixels_.y());
        for (vtkRenderer* stage : stages_) stage->DrawOn();
        room.window->Render();
        for (vtkRenderer* stage : stages_) stage->DrawOff();
        room.window->GetRGBACharPixelData(0, 0, pixels_.x() - 1, pixels_.y() - 1, 0, drawn);
    }
    std::vector<unsigned char> frame(drawn->GetNumberOfValues());
    const unsigned char* from = drawn->GetPointer(0);
    for (std::ptrdiff_t row = pixels_.y() - 1; row >= 0; --row) {
        for (std::ptrdiff_t x = 0; x < pixels_.x(); ++x, from += 4) {
            const render::Colour word =
                render::Colour{from[0]} << 16U | render::Colour{from[1]} << 8U | from[2];
            std::memcpy(&frame[4 * (row * pixels_.x() + x)], &word, sizeof word);
        }
    }
    return frame;
}

void Film::write(std::ostream& out, render::ImageFormat format, const Painting& painting) const {
    if (format == render::ImageFormat::Png) {
        std::vector<unsigned char> frame = frameOf(painting);
        render::writePng(out, pixels_, frame);
        return;
    }
    render::Sheet sheet(out, format, pixels_, scale_);
    painting(sheet);
    sheet.finish();
}

}  // namespace throng::scene
