#pragma once

#include <QDockWidget>
#include <QMainWindow>
#include <memory>

#include "ui/window/export_command.hpp"

namespace throng::gui {

/// Sets the names, icon, style and OpenGL format that the window needs. Call it before there is a
/// QApplication.
void prepareApplication();

/// Puts the view, the panels and the commands together.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    /// Shows the window with a scenario or history, or without `file` with an example.
    void start(const QString& file = {});

    void open(const QString& file) { files_->open(file); }

    Workspace& workspace() { return workspace_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QToolBar& addBar(const QString& name, Qt::ToolBarArea area);
    QDockWidget* addPanel(const QString& name, QWidget* content, Qt::DockWidgetArea area,
                          QDockWidget* behind = nullptr);
    void addPanels();
    void addSpacePanel();
    void addViewCommands(QMenu& menu);
    void addHelp(QMenu& menu);

    Workspace workspace_;
    ToolSettings settings_;
    PlanView* view_;
    ViewStack* views_;
    std::unique_ptr<FileCommands> files_;
    std::unique_ptr<ExportCommand> export_;
    QByteArray defaultLayout_;
};

}  // namespace throng::gui
