#pragma once

#include <deque>

#include "ui/scene/crowd_actors.hpp"
#include "ui/scene/gl_canvas.hpp"
#include "ui/scene/lens.hpp"
#include "ui/scene/storey_actors.hpp"

namespace throng::scene {

/// Everything in one 3D picture. Of the figure, it shows the people and the legends.
struct Scene {
    render::Figure figure;
    Perspective perspective;
    std::shared_ptr<const BuildingModel> model;
    std::shared_ptr<const std::vector<FloorLayer>> layers;  ///< of that model

    // Of one of several scenes that are to look alike.
    std::shared_ptr<const BuildingModel> companion;  ///< which the camera takes in too
    std::optional<render::CrowdKey> key;             ///< in place of that of the figure's record
};

/// A VTK renderer that shows a Scene in a frame of a window, under its canvas.
class Stage {
public:
    Stage();

    [[nodiscard]] vtkRenderer* renderer() const { return renderer_; }

    /// Before each frame. It rebuilds only what has changed. `frame` lies on a canvas of `size` points.
    void arrange(const Scene& scene, const Box& frame, const Point& size, const Paper& paper);

    // As last arranged.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Lens& lens() const { return lens_; }
    [[nodiscard]] const Placement& placement() const { return placement_; }
    [[nodiscard]] const render::CrowdKey& key() const { return key_; }

    /// 1, kFaint or 0 for each storey.
    [[nodiscard]] const std::vector<double>& opacities() const { return opacities_; }

    [[nodiscard]] std::optional<Point> toCanvas(const Corner& corner) const {
        return lens_.toCanvas(placement_.of(corner));
    }

    [[nodiscard]] bool isCutAway(double elevation) const {
        return ceiling_ && placement_.heightFactor * elevation > *ceiling_;
    }

    /// Whether a floor lies between a place and the camera, or the place is cut away.
    [[nodiscard]] bool isHidden(const Corner& corner) const;

    /// The nearest within reach, on a storey that is shown in full.
    [[nodiscard]] std::optional<std::uint32_t> personAt(const Point& point) const;

    /// Where the chosen person stands, if they are inside.
    [[nodiscard]] std::optional<Corner> chosenPlace() const;

private:
    void arrangeStoreys(const Scene& before, const Placement& placedBefore, const Paper& paper);
    void arrangeLens(const Box& frame);
    void arrangePeople(const Paper& paper);
    void arrangeSmoke();
    [[nodiscard]] std::optional<std::size_t> storeyOfPerson(std::size_t index) const;
    [[nodiscard]] std::optional<std::size_t> chosenIndex() const;

    vtkNew<vtkRenderer> renderer_;
    Scene scene_;
    Placement placement_;
    render::Colour floorColour_ = 0;
    Lens lens_;
    render::CrowdKey key_;
    std::vector<double> opacities_;
    std::optional<double> ceiling_;  ///< over a followed person, above which nothing is shown
    std::vector<Figurine> people_;   ///< on the storeys that are shown in full
    std::deque<StoreyActors> storeys_;
    CrowdActors crowd_{*renderer_, 1};
    CrowdActors faintCrowd_{*renderer_, 2 * kFaint};
    vtkNew<vtkActor> traces_;  ///< trails, the chosen person's path, and the cars of lifts
    vtkNew<vtkActor> smoke_;
};

}  // namespace throng::scene
