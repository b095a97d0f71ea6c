#pragma once

#include <QFrame>
#include <QPushButton>

#include "ui/jobs/workspace.hpp"
#include "ui/panels/controls.hpp"
#include "ui/view/plan_view.hpp"

namespace throng::gui {

/// Lies over the top of the plan, so that it moves nothing, and says when results are stale or cannot be
/// shown, how the player did, who won a race, and when the background cannot be shown.
class Notice : public QFrame {
public:
    Notice(Workspace& workspace, PlanView& plan);

private:
    /// It shows until there is a run.
    void setBackgroundProblem(const QString& problem);
    void follow();

    Workspace& workspace_;
    QString backgroundProblem_;
    QLabel* text_ = makeNote();
    QPushButton* runAgain_ = new QPushButton("Run again");
    QPushButton* goBack_ = new QPushButton("Restore that plan");
};

}  // namespace throng::gui
