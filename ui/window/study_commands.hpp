#pragma once

#include <QTabBar>

#include "ui/window/file_commands.hpp"

namespace throng::gui {

class StudyDialog;
class StudyWindow;

/// Starts and opens studies. As a widget it is the row of variants above the plan, hidden while there is one.
class StudyCommands : public QTabBar {
public:
    StudyCommands(QMainWindow& window, Workspace& workspace, FileCommands& files, QMenu& menu, QToolBar& bar);

    void open(const QString& folder);

private:
    void followVariants();
    void ask(StudyDialog& dialog);
    StudyWindow& newWindow(const QString& folder);

    QMainWindow& window_;
    Workspace& workspace_;
    FileCommands& files_;
};

}  // namespace throng::gui
