#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <memory>

#include "ui/document/selection.hpp"

namespace throng::gui {

/// A scenario that never changes, and so may go to any thread.
using Snapshot = std::shared_ptr<const Scenario>;

/// The scenario that is being edited, with its file, shown level, selection and undo steps. It may be unfit
/// to run.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// With the change that is being previewed, if any.
    [[nodiscard]] const Scenario& scenario() const { return *shown_; }
    [[nodiscard]] const Snapshot& snapshot() const { return shown_; }

    /// Without it.
    [[nodiscard]] const Snapshot& settled() const { return settled_; }

    using Change = std::function<void(Scenario&)>;

    /// Shows a change of the settled scenario, in place of any earlier preview. It must add and remove no
    /// part.
    void preview(const Change& change);
    void cancelPreview();

    /// Makes the preview one undo step. Steps of one `series` that follow each other quickly merge.
    void commit(const QString& text, const void* series = nullptr);

    void edit(const QString& text, const Change& change, const void* series = nullptr);

    /// An edit that selects what it adds.
    void add(const QString& text, const std::function<Selection(Scenario&)>& change);

    /// Of several, the primary one, which is on show.
    [[nodiscard]] Item selection() const { return selection_.primary(); }
    [[nodiscard]] const Selection& selectedItems() const { return selection_; }

    /// Shows the item's level, if it is not on show.
    void select(Item item);

    /// If `primary` is none of them, one that is on show takes its place, so that the level stays if it can.
    void selectSeveral(const std::vector<Item>& items, Item primary = {});

    /// The one that is shown and drawn on; 0 without levels.
    [[nodiscard]] std::size_t level() const { return storey_.level; }
    [[nodiscard]] const detail::Storey& storey() const { return storey_; }

    /// Drops a selection of which nothing is on show there.
    void showLevel(std::size_t level);

    /// Another one after `resume`.
    QUndoStack& steps() { return *steps_; }
    [[nodiscard]] bool isModified() const { return !steps_->isClean(); }

    /// Empty until it is saved.
    [[nodiscard]] const QString& file() const { return file_; }

    void replace(Scenario scenario, const QString& file);

    /// All that the document holds of a scenario, while it holds another.
    struct Parked {
        Snapshot scenario;
        QString file;
        Selection selection;
        std::size_t level = 0;
        std::unique_ptr<QUndoStack> steps;  ///< none for one that is new and unsaved
    };

    /// Hands over its undo steps, so `resume` must follow.
    Parked park();

    /// In place of what it holds, as `replace` does.
    void resume(Parked parked);

    /// Throws if it cannot, and then leaves an earlier file as it was.
    void save(const QString& file);

signals:
    /// What `scenario` gives.
    void changed();

    /// What `settled` gives; comes after `changed`.
    void committed();

    void replaced();
    void selected();

    /// What can be undone or redone.
    void stepsChanged();

    /// Another level is shown, with or without a change of the scenario.
    void levelShown();
    void saved();

private:
    class Step;
    void settle(Snapshot snapshot, const Selection& selection, std::size_t level);
    void choose(Selection selection);
    [[nodiscard]] std::unique_ptr<QUndoStack> newSteps() const;

    /// What is on show, if the change makes that or passes a limit.
    [[nodiscard]] Snapshot draftOf(const Change& change) const;
    void push(const QString& text, const Snapshot& draft, const Selection& selection, const void* series);

    Snapshot settled_;
    Snapshot shown_;
    Selection selection_;
    detail::Storey storey_{0, {0}};  ///< of the settled scenario
    QString file_;
    std::unique_ptr<QUndoStack> steps_;
};

/// Whether both give the same run.
bool runsAlike(const Scenario& a, const Scenario& b);

/// Atomically, and through to the disk. Throws if it cannot.
void saveText(const QString& file, const std::string& text);

}  // namespace throng::gui
