#include "ui/window/view_stack.hpp"

#include "ui/panels/actions.hpp"

namespace throng::gui {

ViewStack::ViewStack(Workspace& workspace, PlanView& plan)
    : plan_(plan),
      space_(new SpaceView(workspace)),
      toggle_(makeAction(this, {"&3D View", "space", "Ctrl+3", "Show the whole building in perspective"},
                         [] {})) {
    addWidget(&plan);
    addWidget(space_);
    toggle_->setIconText("3D");
    toggle_->setCheckable(true);
    connect(toggle_, &QAction::toggled, this, [this](bool inSpace) {
        setCurrentIndex(inSpace ? 1 : 0);
        currentWidget()->setFocus();
    });
    connect(&plan, &PlanView::drawingBegun, this, [this] { toggle_->setChecked(false); });
}

std::optional<scene::Perspective> ViewStack::perspective() const {
    return toggle_->isChecked() ? std::optional(space_->shownPerspective()) : std::nullopt;
}

void ViewStack::fit() {
    toggle_->isChecked() ? space_->fit() : plan_.fit();
}

void ViewStack::zoom(double factor) {
    toggle_->isChecked() ? space_->zoom(factor) : plan_.zoom(factor);
}

}  // namespace throng::gui
