#include "ui/view/repainter.hpp"

#include <vtkRenderWindow.h>

namespace throng::gui {
namespace {

constexpr int kSamples = 4;

}  // namespace

Repainter::Repainter(vtkRenderWindow& window, std::function<bool()> before)
    : window_(window), before_(std::move(before)) {
    constexpr int kRest = 250;  // milliseconds
    window.SetMultiSamples(kSamples);
    soon_.setSingleShot(true);
    atRest_.setSingleShot(true);
    atRest_.setInterval(kRest);
    connect(&soon_, &QTimer::timeout, this, [this] {
        render(!smoothIsSlow_ || !atRest_.isActive());
        atRest_.start();
    });
    connect(&atRest_, &QTimer::timeout, this, [this] {
        if (window_.GetMultiSamples() == 0) render(true);
    });
}

void Repainter::ask() {
    if (!soon_.isActive()) soon_.start();
}

void Repainter::render(bool smooth) {
    constexpr int kSlow = 8;  // milliseconds
    if (!before_()) return;
    QElapsedTimer timer;
    timer.start();
    window_.SetMultiSamples(smooth ? kSamples : 0);
    window_.Render();
    if (!smooth) return;
    window_.WaitForCompletion();
    smoothIsSlow_ = timer.elapsed() > kSlow;
}

}  // namespace throng::gui
