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

    /// A scenario or history in the background; for a study, plan or trajectories it signals. A picture
    /// becomes the background, and an FDS case the smoke of the shown level.
    void open(const QString& file);

    /// Opens `file`, or without one the first example. Before that, it offers what a crash left unsaved.
    void start(const QString& file);

    void chooseBackground();
    void chooseFdsCase();

    /// Makes what was read from `file` the document, unless the user wants to keep the present one.
    void takeOver(const Scenario& scenario, const QString& file,
                  const std::shared_ptr<const Recording>& recording);

    /// The same for a scenario that is saved nowhere yet.
    void takeOverImport(const Scenario& scenario, const QString& file);

    /// Asks about unsaved changes. False if the user wants to stay with the document.
    bool mayDiscard();

    /// The same for every variant, each in its turn.
    bool mayDiscardAll();

    /// Where a file that belongs to the document would go, without an ending.
    [[nodiscard]] QString stem() const;

signals:
    void studyAskedFor(const QString& folder);
    void planAskedFor(const QString& file);
    void tracksAskedFor(const QString& file);

private:
    void addNewCommands(QMenu& menu, QToolBar& bar);
    void begin(const Scenario& scenario);
    void load(const QString& file);
    void setBackground(const QString& file);
    void addFdsCase(const QString& file);
    void setUnderlay(const QString& file);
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
