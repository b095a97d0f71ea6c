#include "ui/study/pair_dialog.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>

#include "ui/study/pair_window.hpp"

namespace throng::gui {
namespace {

constexpr int kHistoryFile = -1;

/// The number of a variant, or kHistoryFile.
std::optional<int> askForOther(const Variants& variants, QWidget& parent) {
    QDialog dialog(&parent);
    dialog.setWindowTitle("Side by Side");
    auto* other = new QComboBox;
    for (int i = 0; i < variants.count(); ++i) {
        if (i != variants.current()) other->addItem(qt(variants.scenario(i).name).left(60), i);
    }
    other->addItem("A history file…", kHistoryFile);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, &dialog);
    buttons->addButton("Show", QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    const Scenario& own = variants.scenario(variants.current());
    QFormLayout* form = makeFormLayout(dialog);
    addField(*form, "Show", makeNote(qt(own.name).left(60)));
    addField(*form, "Beside", other);
    form->addRow(
        makeNote(variants.count() > 1
                     ? QString("A variant that has no run is run first, with the seed %1.").arg(own.seed)
                     : "To compare it with a changed copy, choose Study, Duplicate as Variant first."));
    form->addRow(buttons);
    dialog.setMinimumWidth(420);
    other->setFocus();
    if (dialog.exec() != QDialog::Accepted) return {};
    return other->currentData().toInt();
}

/// With a run that the window or an open comparison has of it, if there is one.
PairSide sideFor(const Scenario& scenario, Workspace& workspace, const QWidget& parent) {
    const auto shared = std::make_shared<const Scenario>(scenario);
    const auto isOfIt = [&](const Scenario& other) {
        return runsAlike(other, scenario) && other.gauges == scenario.gauges;
    };
    if (workspace.results.isFinished()) {
        const Recording& run = *workspace.results.recording();
        const RunRecord& record = *run.record;
        if (isOfIt(record.scenario) && !record.player && record.outcome.status != Status::Interrupted)
            return {run.file, shared, true};
    }
    for (const PairWindow* window : parent.findChildren<PairWindow*>()) {
        for (const PairSide& side : window->sides()) {
            if (side.isRecorded && side.scenario && isOfIt(*side.scenario)) return side;
        }
    }
    return {workspace.folder.newHistory(), shared, false};
}

}  // namespace

void askForPair(Workspace& workspace, const QString& stem, QWidget& parent) {
    const Variants& variants = workspace.variants;
    const std::optional<int> chosen = askForOther(variants, parent);
    if (!chosen) return;
    const Scenario own = variants.scenario(variants.current());
    PairSide other;
    if (*chosen == kHistoryFile) {
        const QString file = QFileDialog::getOpenFileName(&parent, "Side by Side", QFileInfo(stem).path(),
                                                          "Histories (*.throng)");
        if (file.isEmpty()) return;
        other = {std::make_shared<const std::filesystem::path>(file.toStdString()), nullptr, true};
    } else {
        Scenario scenario = variants.scenario(*chosen);
        scenario.seed = own.seed;
        other = sideFor(scenario, workspace, parent);
    }
    const Inspection& inspection = workspace.results.inspection();
    render::PairSpec first{inspection.fields, inspection.view, workspace.checker.plan()->level};
    first.view.shown.reset();
    if (render::isOfSmoke(first.view.field.name)) first.view.field = {};
    auto* window = new PairWindow({sideFor(own, workspace, parent), other}, first, stem, parent);
    window->show();
}

}  // namespace throng::gui
