#pragma once

#include <iosfwd>
#include <vector>

#include "ui/render/page.hpp"
#include "ui/scene/gl_canvas.hpp"

class vtkRenderer;  // NOLINT(readability-identifier-naming): VTK's name

namespace throng::scene {

/// Whether VTK can draw without a display, through EGL. The first call tries it.
bool hasOpenGl();

/// Whether a picture has been drawn by Cairo for want of that.
bool hasLackedOpenGl();

/// Throws std::runtime_error, which says what to install, unless hasOpenGl.
void requireOpenGl();

/// Draws frames of one size without a display, as the window would. All films take turns at one OpenGL
/// context, since a new one would compile its shaders again. Without OpenGL, frames are drawn by Cairo.
class Film {
public:
    /// `scale` is the pixels to a point. `stages` are drawn under each painting, and need OpenGL.
    Film(Eigen::Vector2i pixels, double scale, std::vector<vtkRenderer*> stages = {});
    ~Film();
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;

    /// 32-bit words of 0x00RRGGBB, row by row from the top.
    [[nodiscard]] std::vector<unsigned char> frameOf(const Painting& painting) const;

    /// A vector file is drawn by Cairo, and so has no stages.
    void write(std::ostream& out, render::ImageFormat format, const Painting& painting) const;

private:
    Eigen::Vector2i pixels_;
    double scale_;
    std::vector<vtkRenderer*> stages_;
};

}  // namespace throng::scene
