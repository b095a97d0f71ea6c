#include "ui/panels/notice.hpp"

namespace throng::gui {

Notice::Notice(Workspace& workspace, PlanView& plan) : workspace_(workspace) {
    setObjectName("notice");
    setCursor(Qt::ArrowCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    setStyleSheet(
        "#notice { background: #fff3c4; border: 1px solid #c9a227; border-radius: 4px } QLabel { color: "
        "#3b2f00 }");
    text_->setAccessibleName("Notice");
    goBack_->setToolTip("Go back to the scenario that these results belong to");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 3, 4, 3);
    row->addWidget(text_);
    for (QPushButton* button : {runAgain_, goBack_}) {
        button->setFocusPolicy(Qt::NoFocus);
        button->setAccessibleName(button->text());
        row->addWidget(button);
    }
    auto* over = new QVBoxLayout(&plan);
    over->setContentsMargins(2, 2, 2, 2);
    over->addWidget(this, 0, Qt::AlignTop | Qt::AlignLeft);

    connect(&plan, &PlanView::backgroundProblem, this, &Notice::setBackgroundProblem);
    connect(runAgain_, &QPushButton::clicked, this, [this] {
        finishTyping();
        workspace_.runner.run();
    });
    connect(goBack_, &QPushButton::clicked, this, [this] {
        workspace_.document.edit("Restore plan", [&](Scenario& scenario) {
            auto background = std::move(scenario.background);
            scenario = workspace_.results.recording()->record->scenario;
            scenario.background = std::move(background);
        });
    });
    connect(&workspace.results, &Results::changed, this, &Notice::follow);
    connect(&workspace.racer, &Racer::changed, this, &Notice::follow);
    follow();
}

void Notice::setBackgroundProblem(const QString& problem) {
    backgroundProblem_ = problem;
    follow();
}

void Notice::follow() {
    const Results& results = workspace_.results;
    text_->setText(results.isStale() ? "The results are out of date." : results.problem());
    if (text_->text().isEmpty() && results.recording())
        text_->setText((workspace_.racer.verdict() + "\n\n" + qt(results.recording()->score)).trimmed());
    if (!results.recording()) text_->setText(backgroundProblem_);
    text_->setWordWrap(!results.isStale());
    runAgain_->setVisible(results.isStale());
    goBack_->setVisible(results.isStale());
    setVisible(!text_->text().isEmpty());
}

}  // namespace throng::gui
