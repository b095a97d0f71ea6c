#include "ui/study/report_window.hpp"

#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QUrl>
#include <format>

#include "ui/export/evidence_folder.hpp"
#include "ui/panels/actions.hpp"

namespace throng::gui {

ReportWindow::ReportWindow(const Document& document, const QString& stem, QWidget& parent)
    : QDialog(&parent), document_(document), runs_(new NumberBox({1, study::kMostRuns}, 10, 0)) {
    constexpr int kUsualRuns = 50;
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Report");
    setMinimumWidth(560);
    QFormLayout& form = *makeFormLayout(*this);
    form.addRow(
        makeNote("Runs the scenario on many seeds, and writes its assumptions, times, maps and margins "
                 "as HTML and PDF. Edits after Start do not enter the report."));
    runs_->setValue(kUsualRuns);
    folder_->setText(unusedName(stem + "-report"));
    addField(form, "Runs", runs_, "Seeds: 20 for a mean, 50 for a 95th percentile");
    addField(form, "Folder", folder_, "For the report, its tables and pictures");
    status_->setAccessibleName("Report status");
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    form.addRow(status_);
    form.addRow(bar_);
    addButtons(form);
    connect(&worker_, &Worker::busyChanged, this, &ReportWindow::follow);
    connect(&worker_, &Worker::failed, this, [this](const QString& why) { say(why, true); });
    follow();
}

void ReportWindow::addButtons(QFormLayout& form) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    for (QPushButton* button : {choose_, start_, stop_, openPage_, openPdf_}) {
        button->setAccessibleName(button->text());
        buttons->addButton(button, QDialogButtonBox::ActionRole);
    }
    form.addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &ReportWindow::reject);
    connect(choose_, &QPushButton::clicked, this, [this] {
        const QString chosen = QFileDialog::getExistingDirectory(this, "Folder for the Report",
                                                                 QFileInfo(folder_->text()).path());
        if (!chosen.isEmpty()) folder_->setText(chosen);
    });
    connect(start_, &QPushButton::clicked, this, &ReportWindow::start);
    connect(stop_, &QPushButton::clicked, this, [this] {
        worker_.cancel();
        say("Stopped, with no report.");
    });
    for (const auto& [button, name] :
         {std::pair(openPage_, "report.html"), std::pair(openPdf_, "report.pdf")}) {
        connect(button, &QPushButton::clicked, this, [this, name = name] {
            QDesktopServices::openUrl(QUrl::fromLocalFile(QDir(written_).filePath(name)));
        });
    }
}

void ReportWindow::start() {
    finishTyping();
    if (folder_->text().trimmed().isEmpty()) {
        say("Name a folder for the report.", true);
        return;
    }
    written_.clear();
    bar_->setRange(0, 0);
    say("Preparing…");
    worker_.start([this, scenario = document_.settled(), runs = static_cast<int>(runs_->value()),
                   folder = QDir(folder_->text().trimmed()).absolutePath()](const Worker::Context& context) {
        const auto progress = [&](const std::string& stage, std::size_t done, std::size_t total) {
            context.post([=, this] {
                say(qt(std::format("{} of {} {}", done, total, stage)));
                bar_->setRange(0, static_cast<int>(total));
                bar_->setValue(static_cast<int>(done));
            });
        };
        const auto evidence = exports::runReport(*scenario, {.runs = runs}, folder.toStdString(), true,
                                                 {progress, [&] { return context.stop.stop_requested(); }});
        if (!evidence) return;
        context.post([this, folder, headline = evidence->headline] {
            written_ = folder;
            say(qt(headline));
            follow();
        });
    });
}

void ReportWindow::follow() {
    const bool busy = worker_.isBusy();
    const bool done = !busy && !written_.isEmpty();
    for (QWidget* part : std::initializer_list<QWidget*>{runs_, folder_}) part->setEnabled(!busy);
    for (QWidget* part : std::initializer_list<QWidget*>{bar_, stop_}) part->setVisible(busy);
    for (QPushButton* button : {choose_, start_}) button->setVisible(!busy);
    for (QPushButton* button : {openPage_, openPdf_}) button->setVisible(done);
    (done ? openPage_ : start_)->setDefault(true);
}

void ReportWindow::say(const QString& text, bool isProblem) {
    status_->setText(text);
    status_->setStyleSheet(isProblem ? "color: #e5383b" : "");
    resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
}

}  // namespace throng::gui
