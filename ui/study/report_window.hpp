#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

#include "ui/document/document.hpp"
#include "ui/jobs/worker.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// Asks for the runs and the folder of a report, writes it in the background, and offers to open it. Closing
/// it stops the work.
class ReportWindow : public QDialog {
public:
    /// `stem` is where a file that belongs to the document would go.
    ReportWindow(const Document& document, const QString& stem, QWidget& parent);

private:
    void addButtons(QFormLayout& form);
    void start();
    void follow();
    void say(const QString& text, bool isProblem = false);

    const Document& document_;
    NumberBox* runs_;
    QLineEdit* folder_ = new QLineEdit;
    QLabel* status_ = makeNote();
    QProgressBar* bar_ = new QProgressBar;
    QPushButton* choose_ = new QPushButton("Choose Folder…");
    QPushButton* start_ = new QPushButton("Start");
    QPushButton* stop_ = new QPushButton("Stop");
    QPushButton* openPage_ = new QPushButton("Open Report");
    QPushButton* openPdf_ = new QPushButton("Open PDF");
    QString written_;  ///< the folder of the finished report; else empty
    Worker worker_;
};

}  // namespace throng::gui
