#pragma once

#include <QElapsedTimer>
#include <QSlider>
#include <QTimer>
#include <QToolBar>

#include "ui/jobs/workspace.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// Plays a finished run, and goes to any time in it.
class Timeline : public QToolBar {
public:
    explicit Timeline(Workspace& workspace);

    /// For a menu.
    [[nodiscard]] const QList<QAction*>& commands() const { return commands_; }

private:
    void setPlaying(bool playing);
    void advance();
    void jumpFrames(int frames);
    void follow();

    Workspace& workspace_;
    Results& results_;
    QList<QAction*> commands_;
    QAction* play_ = nullptr;
    QSlider* slider_ = new QSlider(Qt::Horizontal);
    QLabel* clock_ = new QLabel;
    QComboBox* speed_;
    QTimer ticks_;
    QElapsedTimer sinceTick_;
};

}  // namespace throng::gui
