#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <functional>

class vtkRenderWindow;  // NOLINT(readability-identifier-naming): VTK's name

namespace throng::gui {

/// Renders a view once control is back with the event loop. Smooth edges can take most of a frame in
/// software, so slow frames that follow each other do without them, and the last is then drawn again.
class Repainter : public QObject {
public:
    /// `before` is called first, and says whether there is anything to render.
    Repainter(vtkRenderWindow& window, std::function<bool()> before);

    void ask();

private:
    void render(bool smooth);

    vtkRenderWindow& window_;
    std::function<bool()> before_;
    QTimer soon_;
    QTimer atRest_;
    bool smoothIsSlow_ = false;
};

}  // namespace throng::gui
