#include "ui/panels/tracks_dialog.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

#include "core/import/units.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

std::optional<imports::TrackOptions> askAboutTracks(QWidget* parent, const QString& why,
                                                    const imports::TrackOptions& before) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Open Trajectories");
    dialog.setMinimumWidth(520);
    QFormLayout& form = *makeFormLayout(dialog);
    QLabel* reason = makeNote(why);
    reason->setAccessibleName("Reason");
    form.addRow(reason);
    QStringList units{"As the file says"};
    for (const std::string& name : imports::unitNames()) units << qt(name);
    QComboBox* unit = makeChoice(units);
    unit->setCurrentText(qt(before.unit));
    auto* rate = new NumberBox({0, 10'000, "/s"}, 1);
    rate->setValue(before.frameRate.value_or(0));
    auto* floor = new QLineEdit(qt(before.walkable.string()));
    floor->setPlaceholderText("optional: WKT or a scenario, in metres");
    auto* columns = new QLineEdit(qt(before.columns));
    columns->setPlaceholderText("optional: such as frame,id,x,y");
    addField(form, "Unit", unit);
    addField(form, "Frame rate", rate, "0 takes the file's own");
    addField(form, "Columns", columns, "Those of a table, in place of its header");
    addField(form, "Floor", floor, "Voronoi density needs one");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    form.addRow(buttons);
    QObject::connect(buttons->addButton("Choose Floor…", QDialogButtonBox::ActionRole), &QPushButton::clicked,
                     &dialog, [&] {
                         const QString file = QFileDialog::getOpenFileName(
                             &dialog, "Floor", {}, "Floors (*.wkt *.json *.scenario);;All files (*)");
                         if (!file.isEmpty()) floor->setText(file);
                     });
    buttons->button(QDialogButtonBox::Open)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    unit->setFocus();
    if (dialog.exec() != QDialog::Accepted) return {};
    rate->interpretText();
    return imports::TrackOptions{unit->currentIndex() > 0 ? unit->currentText().toStdString() : "",
                                 rate->value() > 0 ? std::optional(rate->value()) : std::nullopt,
                                 floor->text().trimmed().toStdString(), std::nullopt,
                                 columns->text().trimmed().toStdString()};
}

}  // namespace throng::gui
