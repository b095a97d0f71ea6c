#pragma once

#include "ui/render/pair_page.hpp"
#include "ui/scene/stage.hpp"

namespace throng::scene {

/// Everything in one picture of two runs, but the camera.
struct PairScene {
    render::PairFigure pair;
    std::vector<Scene> scenes;  ///< in space, one for each figure; else none
};

/// Makes the scenes of two histories, and keeps what the next one needs again. For one thread at a time.
class PairReel {
public:
    /// Throws InputError as RunPair does.
    PairReel(const std::filesystem::path& first, const std::filesystem::path& second)
        : runs_(first, second) {}

    [[nodiscard]] const render::RunPair& runs() const { return runs_; }

    /// Nothing once `stop` is requested. Throws InputError.
    std::optional<PairScene> sceneOf(const render::PairSpec& spec, const std::stop_token& stop = {});

private:
    bool build(const render::PairFigure& pair, const std::stop_token& stop);

    render::RunPair runs_;
    std::shared_ptr<const render::PlanDrawing> builtFor_;
    std::array<std::shared_ptr<const BuildingModel>, 2> models_;  ///< with one origin and height factor
    std::array<Scene, 3> last_;
};

/// One camera for all panels.
struct PairCamera {
    std::optional<Box> shown;  ///< of plans, in metres; by default all of both
    Perspective perspective;
};

/// Lays out and paints a PairScene, on the screen and in a file alike.
class PairPainter {
public:
    /// Scenes in space need a stage each, whose renderer must be in the window.
    explicit PairPainter(std::size_t stages) : stages_(stages) {}

    [[nodiscard]] std::vector<vtkRenderer*> renderers() const;

    /// Before each frame. Without a `size` in points, the page suits the scene.
    void arrange(const PairScene& scene, const PairCamera& camera, const std::optional<Point>& size,
                 const Paper& paper);

    void paint(render::Canvas& canvas);

    // As last arranged.
    [[nodiscard]] const PairScene& scene() const { return scene_; }
    [[nodiscard]] const render::PairLayout& layout() const { return layout_; }
    [[nodiscard]] const Stage& stage(std::size_t panel) const { return stages_.at(panel); }

    /// Of a plan.
    [[nodiscard]] render::Viewport viewOf(std::size_t panel) const;

private:
    PairScene scene_;
    render::PairLayout layout_;
    Box shown_;
    double padding_ = 0;
    std::deque<Stage> stages_;
    std::array<render::FigurePainter, 3> painters_;
};

}  // namespace throng::scene
