#pragma once

#include <QMainWindow>
#include <QMenu>
#include <QToolBar>

#include "ui/jobs/workspace.hpp"

namespace throng::gui {

/// Starts, opens and saves documents, and sees that no change is lost: by asking, and by a copy against
/// crashes.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(QMainWindow& window, Workspace& workspace, QMenu& menu, QToolBar& bar);

    /// A scenario, a history or a study, in the background. A picture becomes the background.
    void open(const QString& file);

    /// Opens `file`, or without one the first example. Before that, it offers what a crash left unsaved.
    void start(const QString& file);

    void chooseBackground();

    /// Asks about unsaved changes. False if the user wants to stay with the document.
    bool mayDiscard();

    /// The same for every variant, each in its turn.
    bool mayDiscardAll();

    /// Where a file that belongs to the document would go, without an ending.
    [[nodiscard]] QString stem() const;

signals:
    void studyAskedFor(const QString& folder);

private:
    void addNewCommands(QMenu& menu, QToolBar& bar);
    void begin(const Scenario& scenario);
    void load(const QString& file);
    void setBackground(const QString& file);
    bool save();
    bool saveAs();
    bool saveTo(const QString& file);
    bool recover();
    void keepCopy();
    void showTitle();
    void listRecent(QMenu& menu);

    QMainWindow& window_;
    Workspace& workspace_;
    Document& document_;
    QString history_;  ///< that the document came from, if it did
    Worker loader_;
    Worker keeper_;
};

}  // namespace throng::gui
