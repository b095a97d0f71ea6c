#pragma once

#include <QDialog>
#include <QLineEdit>

#include "ui/export/exports.hpp"
#include "ui/jobs/results.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// Asks what to export of a finished run, and where to.
class ExportDialog : public QDialog {
public:
    /// `shown` is the part of the plan that is in view, if that is not all. `stem` is a path without an
    /// ending.
    ExportDialog(const Results& results, const std::optional<Box>& shown,
                 const std::optional<scene::Perspective>& perspective, const QString& stem, QWidget* parent);

    [[nodiscard]] exports::Request request() const;
    void accept() override;

private:
    [[nodiscard]] exports::Product product() const;
    [[nodiscard]] bool isInSpace() const;
    [[nodiscard]] bool asksForLevel() const;
    void follow();
    void followProduct();
    void browse();

    exports::Request request_;
    std::shared_ptr<const Recording> recording_;
    QString name_;
    QString confirmed_;  ///< a file that the user has agreed to replace
    QFormLayout* form_;
    QComboBox* product_;
    QComboBox* format_ = makeChoice({"PNG", "SVG", "PDF"});
    QComboBox* levels_ = makeChoice({});
    QComboBox* size_ = makeChoice({});
    NumberBox* width_ = new NumberBox({200, 10'000, "px"}, 100, 0);
    NumberBox* height_ = new NumberBox({200, 10'000, "px"}, 100, 0);
    NumberBox* speed_ = new NumberBox({0.1, 10'000, "× real time"}, 1);
    NumberBox* orbit_ = new NumberBox({-3600, 3600, "°"}, 45, 0);
    QLineEdit* file_ = new QLineEdit;
    QLabel* note_ = makeNote();
};

}  // namespace throng::gui
