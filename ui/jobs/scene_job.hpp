#pragma once

#include "ui/jobs/worker.hpp"
#include "ui/scene/stage.hpp"

namespace throng::gui {

/// Makes a 3D scene of a figure. Its building and the fields on its floors are made in the background, and
/// only when they have changed.
class SceneJob : public QObject {
    Q_OBJECT

public:
    SceneJob();

    /// Figures with the same `building` have the same levels, walls and stairs. The figure needs a record.
    void show(const render::Figure& figure, const std::shared_ptr<const void>& building);

    /// The newest that is whole, without a perspective; at first it has no model.
    [[nodiscard]] const scene::Scene& scene() const { return scene_; }

    [[nodiscard]] bool isBuilding() const { return builder_.isBusy(); }

    /// Why the building cannot be shown; else empty.
    [[nodiscard]] const QString& problem() const { return problem_; }

signals:
    void changed();

private:
    void build();
    void cover();

    render::Figure wanted_;
    std::shared_ptr<const void> building_;
    std::shared_ptr<const scene::BuildingModel> model_;  ///< of that building; null while it is made
    scene::Scene scene_;
    QString problem_;
    Worker builder_;
    Worker coverer_;
};

}  // namespace throng::gui
