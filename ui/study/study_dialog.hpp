#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>

#include "ui/document/variants.hpp"
#include "ui/jobs/study_job.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// Asks what to study and where to keep it. It remembers its answers from one time to the next.
class StudyDialog : public QDialog {
public:
    enum class Purpose : std::uint8_t { Compare, Sweep };

    StudyDialog(Purpose purpose, const Variants& variants, QWidget& parent);

    /// Suggests a new folder that begins with `stem`. False if the user cancels.
    bool ask(const QString& stem);

    [[nodiscard]] QString folder() const;

    /// Of the variants as they are now. Throws InputError for text that is no numbers.
    [[nodiscard]] StudyJob::Designer designer() const;

    void accept() override;

private:
    void addSweepFields(QFormLayout& form);
    void offerStairs(const Scenario& scenario);
    void followStair();

    Purpose purpose_;
    const Variants& variants_;
    QLabel* intro_ = makeNote();
    QLabel* problem_ = makeNote();
    NumberBox* runs_ = new NumberBox({1, study::kMostRuns}, 10, 0);
    NumberBox* cell_ = new NumberBox({0.01, 1000, "m"}, 0.25);
    QLineEdit* folder_ = new QLineEdit;

    // Only for a sweep.
    QComboBox* exit_ = nullptr;
    NumberBox* positions_ = nullptr;
    QLineEdit* stretch_ = nullptr;
    QLineEdit* widths_ = nullptr;
    QLineEdit* variation_ = nullptr;
    QCheckBox* closing_ = nullptr;
    QComboBox* stair_ = nullptr;
    QCheckBox* closingStairs_ = nullptr;
};

}  // namespace throng::gui
