#pragma once

#include <vtkActor.h>
#include <vtkPlaneSource.h>
#include <vtkRenderer.h>
#include <vtkScalarBarActor.h>
#include <vtkTexture.h>

#include <map>

#include "ui/scene/glyphs.hpp"

namespace throng::scene {

/// The actors that show fields and people on a plan. Each is drawn at once, so that it lies over what a
/// canvas has painted and under what it paints next. The renderer's camera must look down on the canvas.
class PlanProps {
public:
    PlanProps();

    void drawHeat(vtkRenderer& renderer, const std::shared_ptr<const render::HeatImage>& image,
                  const Box& place, const render::Palette& palette);

    // `scale` is the pixels to a point.
    void drawArrows(vtkRenderer& renderer, const std::vector<Segment>& shafts, double scale);
    void drawDiscs(vtkRenderer& renderer, const std::vector<render::Disc>& discs, double rimWidth,
                   render::Colour rim, double scale);
    void drawBar(vtkRenderer& renderer, const Box& bar, const std::vector<render::Colour>& colours,
                 double scale);

    void releaseGraphics(vtkWindow* window);

private:
    std::pair<std::shared_ptr<const render::HeatImage>, render::Colour> inTexture_;
    vtkNew<vtkTexture> texture_;
    vtkNew<vtkPlaneSource> plane_;
    vtkNew<vtkActor> heat_;
    vtkNew<vtkActor> arrows_;
    vtkNew<vtkActor> arrowRims_;
    vtkNew<vtkActor> discs_;
    vtkNew<vtkActor> sprites_;
    vtkNew<vtkActor> dots_;
    std::map<std::pair<std::array<double, 4>, std::vector<render::Colour>>,
             vtkSmartPointer<vtkScalarBarActor>>
        bars_;
};

}  // namespace throng::scene
