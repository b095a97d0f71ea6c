#include "ui/study/study_window.hpp"

#include <QDesktopServices>
#include <QDir>
#include <QScreen>
#include <QUrl>

#include "ui/export/study_folder.hpp"

namespace throng::gui {

StudyWindow::StudyWindow(const QString& folder, Document& document, QWidget& parent)
    : QWidget(&parent, Qt::Window), document_(document), job_(folder.toStdString()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(QDir(folder).dirName().replace("[*]", "[*][*]") + " – Throng study");
    status_->setAccessibleName("Study status");
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    adopt_->setToolTip(
        "Put the selected layout in the place of the plan that you are editing. Undo takes it back.");
    auto* row = new QHBoxLayout;
    row->addWidget(status_, 2);
    row->addWidget(bar_, 1);
    for (QPushButton* button : {cancel_, resume_, adopt_, report_}) {
        button->setAccessibleName(button->text());
        row->addWidget(button);
    }
    column_->addLayout(row);
    resize(640, 70);
    move(parent.geometry().center() - rect().center());

    connect(cancel_, &QPushButton::clicked, &job_, &StudyJob::cancel);
    connect(resume_, &QPushButton::clicked, &job_, &StudyJob::resume);
    connect(adopt_, &QPushButton::clicked, this, [this] { adopt(view_->selectedLayout()); });
    connect(report_, &QPushButton::clicked, this, [folder] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(QDir(folder).filePath(exports::kReportName)));
    });
    connect(&job_, &StudyJob::progressed, this, [this](const QString& text, int done, int total) {
        status_->setText(text);
        bar_->setRange(0, total);
        bar_->setValue(done);
    });
    connect(&job_, &StudyJob::failed, this, [this](const QString& why) {
        failed_ = true;
        status_->setText(why);
    });
    connect(&job_, &StudyJob::finished, this, &StudyWindow::showResults);
    connect(&job_, &StudyJob::busyChanged, this, &StudyWindow::follow);
    follow();
}

void StudyWindow::follow() {
    const bool busy = job_.isBusy();
    bar_->setVisible(busy);
    cancel_->setVisible(busy);
    resume_->setVisible(!busy && job_.isUnfinished());
    for (QPushButton* button : {adopt_, report_}) button->setVisible(!busy && view_ != nullptr);
    if (busy) {
        failed_ = false;
        bar_->setRange(0, 0);
        status_->setText("Preparing…");
    } else if (!failed_ && view_ == nullptr) {
        status_->setText("The study is stopped. Its runs so far are kept in " + qt(job_.folder().string()) +
                         ".");
    } else if (!failed_) {
        status_->setText("Saved in " + qt(job_.folder().string()) +
                         (job_.isUnfinished() ? ", where a newer study is unfinished." : "."));
    }
    status_->setStyleSheet(failed_ ? "color: #e5383b" : "");
}

void StudyWindow::showResults() {
    delete view_;
    view_ = new StudyView(job_.results(), [this](std::size_t layout) { adopt(layout); });
    column_->insertWidget(0, view_, 1);
    const QRect room = screen()->availableGeometry();
    QRect place({}, (room.size() - QSize(60, 70)).boundedTo({1500, 900}));
    place.moveCenter(room.center());
    setGeometry(place);
    raise();
}

void StudyWindow::adopt(std::size_t layout) {
    const study::Layout& chosen = job_.results()->study().design.layouts[layout];
    document_.edit("Adopt layout", [&](Scenario& scenario) {
        auto background = std::move(scenario.background);
        scenario = chosen.scenario;
        scenario.background = std::move(background);
    });
    status_->setText(
        qt("“" + chosen.name + "” is now the plan in the main window; undo there takes it back."));
}

}  // namespace throng::gui
