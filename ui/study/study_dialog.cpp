#include "ui/study/study_dialog.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>
#include <QRegularExpression>

#include "analysis/study/sweep.hpp"
#include "ui/jobs/wording.hpp"
#include "ui/panels/actions.hpp"

namespace throng::gui {
namespace {

/// With commas between, or semicolons, which leave the comma free for decimals.
std::vector<double> numbersIn(const QLineEdit& field) {
    QString text = field.text().trimmed();
    if (text.contains(';')) text.replace(',', '.').replace(';', ',');
    std::vector<double> numbers;
    for (const QString& part : text.split(',', Qt::SkipEmptyParts)) {
        bool sound = false;
        numbers.push_back(part.toDouble(&sound));
        if (!sound)
            throw InputError(field.accessibleName().toStdString(),
                             "“" + part.trimmed().toStdString() + "” is no number");
    }
    return numbers;
}

/// "1,34" is one width to some and two to others, and their count does not tell which.
std::vector<double> widthsIn(const QLineEdit& field) {
    static const QRegularExpression mayBeDecimal(R"((?:^|\s)\d+,\d+(?:,?\s|$))");
    if (const QString text = field.text(); !text.contains(';') && text.contains(mayBeDecimal))
        throw InputError(field.accessibleName().toStdString(),
                         "that comma may be a decimal one or part two widths; write 1.2, 1.6 or 1,2; 1,6");
    return numbersIn(field);
}

QLineEdit* addLine(QFormLayout& form, const QString& label, const QString& example) {
    auto* line = new QLineEdit;
    line->setPlaceholderText(example);
    addField(form, label, line);
    return line;
}

}  // namespace

StudyDialog::StudyDialog(Purpose purpose, const Variants& variants, QWidget& parent)
    : QDialog(&parent), purpose_(purpose), variants_(variants) {
    setWindowTitle(purpose == Purpose::Compare ? "Compare Variants" : "Search Exits");
    setMinimumWidth(560);
    QFormLayout& form = *makeFormLayout(*this);
    form.addRow(intro_);
    if (purpose == Purpose::Sweep) addSweepFields(form);
    runs_->setValue(study::Settings().runs);
    cell_->setValue(FieldOptions().cell);
    addField(form, "Runs", runs_, "Seeds for each layout: 20 for a mean, 50 for a 95th percentile");
    addField(form, "Cell size", cell_);
    addField(form, "Folder", folder_,
             "For the report, tables and pictures. Runs that are there already are not repeated.");
    problem_->setAccessibleName("Problem");
    problem_->setStyleSheet("color: #e5383b");
    form.addRow(problem_);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* start = buttons->addButton("Start", QDialogButtonBox::AcceptRole);
    start->setAccessibleName("Start");

    connect(buttons->addButton("Choose Folder…", QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this] {
                const QString chosen = QFileDialog::getExistingDirectory(this, "Folder for the Study",
                                                                         QFileInfo(folder()).path());
                if (!chosen.isEmpty()) folder_->setText(chosen);
            });
    connect(buttons, &QDialogButtonBox::accepted, this, &StudyDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &StudyDialog::reject);
    form.addRow(buttons);
    start->setDefault(true);
}

void StudyDialog::addSweepFields(QFormLayout& form) {
    addField(form, "Stair", stair_ = makeChoice({}), "The stairwell to widen, in place of an exit or door");
    connect(stair_, &QComboBox::currentIndexChanged, this, &StudyDialog::followStair);
    addField(form, "Exit or door", exit_ = makeChoice({}), "The one to move or widen");
    addField(form, "Positions", positions_ = new NumberBox({0, study::kMostLayouts}, 4, 0),
             "Places to try; 0 leaves it where it is");
    positions_->setValue(12);
    stretch_ = addLine(form, "Along", "all outer walls, or a stretch as x1, y1, x2, y2");
    widths_ = addLine(form, "Widths", "as it is, or metres such as 1.2, 1.6, 2");
    variation_ = addLine(form, "Vary", "nothing, or such as crowds.visitors.count=200,400");
    addField(form, "Close each exit", closing_ = new QCheckBox("in turn"));
    addField(form, "Close each stair", closingStairs_ = new QCheckBox("in turn"),
             "Each stairwell is lost from the start");
}

void StudyDialog::offerStairs(const Scenario& scenario) {
    const QString before = stair_->currentText();
    stair_->clear();
    stair_->addItem("None");
    for (const detail::Stairwell& stairwell : detail::stairwellsOf(scenario))
        stair_->addItem(qt(stairwell.name));
    stair_->setCurrentText(before);
    if (scenario.stairs.empty()) closingStairs_->setChecked(false);
    for (QWidget* row : std::initializer_list<QWidget*>{stair_, closingStairs_})
        static_cast<QFormLayout*>(layout())->setRowVisible(row, !scenario.stairs.empty());
}

/// A stair is only widened.
void StudyDialog::followStair() {
    for (QWidget* field : std::initializer_list<QWidget*>{exit_, positions_, stretch_})
        field->setEnabled(stair_->currentIndex() <= 0);
}

bool StudyDialog::ask(const QString& stem) {
    folder_->setText(unusedName(stem + "-study"));
    problem_->clear();
    if (purpose_ == Purpose::Sweep) {
        intro_->setText("Tries every combination of these changes, and confirms the fastest on fresh seeds.");
        const QString before = exit_->currentText();
        exit_->clear();
        const Scenario scenario = variants_.scenario(variants_.current());
        for (const Exit& exit : exitsOf(scenario)) exit_->addItem(qt(exit.name));
        if (exit_->count() > 0 && !scenario.doors.empty()) exit_->insertSeparator(exit_->count());
        for (const Door& door : scenario.doors) exit_->addItem(qt(door.name));
        if (!before.isEmpty()) exit_->setCurrentText(before);  // an empty text would choose the separator
        offerStairs(scenario);
    } else if (variants_.count() == 1) {
        intro_->setText(
            "There is one layout, so this gives its spread over seeds. To compare, first duplicate it as a "
            "variant.");
    } else {
        intro_->setText(QString("Runs the %1 variants on the same seeds. The first is the reference.")
                            .arg(variants_.count()));
    }
    (purpose_ == Purpose::Sweep ? positions_ : runs_)->setFocus();
    return exec() == Accepted;
}

QString StudyDialog::folder() const {
    return QDir(folder_->text().trimmed()).absolutePath();
}

void StudyDialog::accept() {
    finishTyping();
    try {
        if (folder_->text().trimmed().isEmpty()) throw InputError("", "Name a folder for the results.");
        std::ignore = designer();
        QDialog::accept();
    } catch (const InputError& error) {
        problem_->setText(messageOf(error));
    }
}

StudyJob::Designer StudyDialog::designer() const {
    const study::Settings settings{.runs = static_cast<int>(runs_->value()),
                                   .fields = {.cell = cell_->value()}};
    if (purpose_ == Purpose::Compare) {
        std::vector<Scenario> scenarios(variants_.count());
        for (int i = 0; i < variants_.count(); ++i) scenarios[i] = variants_.scenario(i);
        return [=] { return comparisonOf(scenarios, settings); };
    }
    study::Sweep sweep{.widths = widthsIn(*widths_),
                       .closeEachExit = closing_->isChecked(),
                       .closeEachStair = closingStairs_->isChecked()};
    const bool ofStair = stair_->currentIndex() > 0;
    if (ofStair && sweep.widths.empty()) throw InputError("Widths", "name those to try for the stair");
    if (ofStair) sweep.stair = stair_->currentText().toStdString();
    if (!ofStair && positions_->value() > 0) sweep.positions = static_cast<int>(positions_->value());
    if (!ofStair && (sweep.positions || !sweep.widths.empty()))
        sweep.exit = exit_->currentText().toStdString();
    if (const QString text = variation_->text().trimmed(); !text.isEmpty())
        sweep.variations = {text.toStdString()};
    if (const std::vector<double> at = numbersIn(*stretch_); !ofStair && !at.empty()) {
        if (at.size() != 4 || !sweep.positions)
            throw InputError("Along", "needs four numbers, and some positions");
        sweep.stretch = {{at[0], at[1]}, {at[2], at[3]}};
    }
    if (!ofStair && sweep.exit.empty() && sweep.variations.empty() && !sweep.closeEachExit &&
        !sweep.closeEachStair)
        throw InputError("", "Choose something to change.");
    return [=, scenario = variants_.scenario(variants_.current())] {
        return designOf(scenario, sweep, settings);
    };
}

}  // namespace throng::gui
