#pragma once

#include <QAction>
#include <QStackedWidget>

#include "ui/view/plan_view.hpp"
#include "ui/view/space_view.hpp"

namespace throng::gui {

/// The plan or the 3D view, whichever is chosen.
class ViewStack : public QStackedWidget {
public:
    ViewStack(Workspace& workspace, PlanView& plan);

    [[nodiscard]] PlanView& plan() const { return plan_; }
    [[nodiscard]] SpaceView& space() const { return *space_; }

    /// It is checked while the 3D view is on show.
    [[nodiscard]] QAction* toggle() const { return toggle_; }

    /// Nothing while the plan is on show.
    [[nodiscard]] std::optional<scene::Perspective> perspective() const;

    void fit();
    void zoom(double factor);

private:
    PlanView& plan_;
    SpaceView* space_;
    QAction* toggle_;
};

}  // namespace throng::gui
