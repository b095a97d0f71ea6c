#pragma once

#include "ui/scene/film.hpp"
#include "ui/scene/perspective.hpp"

namespace throng::scene {

class Stage;
struct Scene;

/// Pages of one size that show one run: as a plan or, with a perspective, in 3D.
class Shoot {
public:
    /// Without `pixels`, the page suits the figure. Throws if a perspective lacks OpenGL.
    Shoot(const render::Figure& figure, const std::optional<Perspective>& perspective,
          const std::optional<Eigen::Vector2i>& pixels);
    ~Shoot();

    /// By some degrees round the target, for the frames to come. It needs a perspective.
    void orbit(double degrees);

    /// As Film::frameOf. The figure must have the plans of the first.
    std::vector<unsigned char> frameOf(const render::Figure& figure, const render::PageText& text);

    /// Only a plan can be a vector file.
    void write(std::ostream& out, render::ImageFormat format, const render::Figure& figure,
               const render::PageText& text);

private:
    Painting paintingOf(const render::Figure& figure, const render::PageText& text);

    render::Page page_;
    render::FigurePainter painter_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<Stage> stage_;
    Film film_;
};

/// One page of a plan.
void writePage(std::ostream& out, render::ImageFormat format, const render::Figure& figure,
               const render::PageText& text, const std::optional<Eigen::Vector2i>& pixels = {});

}  // namespace throng::scene
