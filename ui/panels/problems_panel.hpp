#pragma once

#include <QListWidget>

#include "ui/jobs/workspace.hpp"

namespace throng::gui {

/// What is wrong with the scenario, and the warnings that only its run gave. A click selects the part at
/// fault.
class ProblemsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace& workspace);

    [[nodiscard]] bool hasRunWarnings() const { return !ofRun_.empty(); }

signals:
    void counted(std::size_t errors, std::size_t warnings);

    /// The part of the plan that the clicked problem is about.
    void spotted(const throng::Box& metres);

private:
    void follow();
    void goTo(const QListWidgetItem* row);

    Workspace& workspace_;
    std::vector<Problem> problems_;  ///< by row, after those of the run
    std::vector<std::string> ofRun_;
};

}  // namespace throng::gui
