#pragma once

#include <QProgressBar>
#include <QPushButton>

#include "ui/document/document.hpp"
#include "ui/panels/controls.hpp"
#include "ui/study/study_view.hpp"

namespace throng::gui {

/// A window for the study in one folder: its progress, and then its results. Closing it stops the study,
/// which can be resumed.
class StudyWindow : public QWidget {
public:
    StudyWindow(const QString& folder, Document& document, QWidget& parent);

    StudyJob& job() { return job_; }

private:
    void follow();
    void showResults();
    void adopt(std::size_t layout);

    Document& document_;
    StudyJob job_;
    bool failed_ = false;
    QVBoxLayout* column_ = new QVBoxLayout(this);
    StudyView* view_ = nullptr;
    QLabel* status_ = makeNote();
    QProgressBar* bar_ = new QProgressBar;
    QPushButton* cancel_ = new QPushButton("Cancel");
    QPushButton* resume_ = new QPushButton("Resume");
    QPushButton* adopt_ = new QPushButton("Adopt Layout");
    QPushButton* report_ = new QPushButton("Open Report");
};

}  // namespace throng::gui
