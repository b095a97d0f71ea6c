#pragma once

#include <QMenu>

#include "ui/panels/level_list.hpp"
#include "ui/view/plan_view.hpp"

namespace throng::gui {

/// Adds, repeats, deletes and shows levels. As a widget it is their list beside the plan, hidden while there
/// are none.
class LevelCommands : public QWidget {
public:
    LevelCommands(Workspace& workspace, PlanView& view, QMenu& menu);

private:
    QList<QAction*> addEdits(QMenu& menu);
    void addViewing(QMenu& menu, PlanView& view);
    void askToRepeat();
    void followChosen();

    Workspace& workspace_;
    Document& document_;
    LevelList* list_;
    std::optional<std::pair<std::uint32_t, std::uint32_t>> followed_;  ///< a person and their surface
};

}  // namespace throng::gui
