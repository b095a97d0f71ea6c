#pragma once

#include <QSplitter>
#include <QTabWidget>
#include <QTreeWidget>

#include "ui/jobs/study_job.hpp"

namespace throng::gui {

/// A finished study: its verdict, table, maps and plots.
class StudyView : public QSplitter {
public:
    /// `adopt` is asked to make a layout the document.
    StudyView(std::shared_ptr<const StudyResults> results, std::function<void(std::size_t layout)> adopt);

    [[nodiscard]] std::size_t selectedLayout() const;

private:
    void fillTable();
    QWidget* makeFindings();
    QWidget* makeExitPage();
    void select(std::size_t layout);

    std::shared_ptr<const StudyResults> results_;
    std::function<void(std::size_t)> adopt_;
    QTreeWidget* table_ = new QTreeWidget;
};

}  // namespace throng::gui
