#pragma once

#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

#include "ui/jobs/workspace.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// The values under the pointer, and how far a run or an export has come.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(const Workspace& workspace);

    void showPlace(const std::optional<Point>& place);

    /// A share of 0 to 1; nothing once the export has ended.
    void showExport(std::optional<double> share);

signals:
    void exportCancelled();

private:
    void showValues();
    void showRun();

    const Workspace& workspace_;
    std::optional<Point> place_;
    QLabel* values_ = new QLabel;
    QLabel* run_ = new QLabel;
    QProgressBar* runBar_ = new QProgressBar;
    QProgressBar* exportBar_ = new QProgressBar;
    QToolButton* cancelExport_ = new QToolButton;
};

}  // namespace throng::gui
