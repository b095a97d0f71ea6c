#include "ui/panels/plan_import_dialog.hpp"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QScreen>
#include <QSplitter>
#include <algorithm>
#include <utility>

#include "core/import/units.hpp"

namespace throng::gui {
namespace {

QString paragraphOf(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

/// Nothing without lines.
QString listOf(const QString& heading, const QStringList& lines) {
    QString items;
    for (const QString& line : lines) items += "<li>" + line.toHtmlEscaped().replace('\n', "<br>") + "</li>";
    return lines.isEmpty()
               ? ""
               : heading + "<ul style='margin: 2px 0 8px 14px; -qt-list-indent: 0'>" + items + "</ul>";
}

QString messageFor(const ImportTrial& trial) {
    if (!trial.preview) return "<b>" + paragraphOf(trial.refusal) + "</b>";
    return paragraphOf(trial.summary) + listOf("<b style='color: #e5383b'>Warnings</b>", trial.warnings) +
           listOf("<b>Assumptions</b>", trial.assumptions);
}

}  // namespace

PlanImportDialog::PlanImportDialog(std::shared_ptr<const imports::Drawing> drawing, QWidget* parent)
    : QDialog(parent), drawing_(std::move(drawing)) {
    setWindowTitle("Import Plan");
    message_->setAccessibleName("Import result");
    message_->setTextFormat(Qt::RichText);
    message_->setAlignment(Qt::AlignTop);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    preview_->setAccessibleName("Preview");
    auto* column = new QSplitter(Qt::Vertical);
    column->addWidget(makeChoices());
    column->addWidget(scrolling(message_));
    column->setSizes({330, 300});
    auto* halves = new QSplitter;
    halves->addWidget(column);
    halves->addWidget(preview_);
    halves->setStretchFactor(1, 1);
    halves->setSizes({450, 850});
    for (QSplitter* splitter : {column, halves}) splitter->setChildrenCollapsible(false);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
    import_->setAccessibleName("Import");
    auto* foot = new QHBoxLayout;
    foot->addWidget(status_, 1);
    foot->addWidget(buttons);
    auto* whole = new QVBoxLayout(this);
    whole->addWidget(halves, 1);
    whole->addLayout(foot);
    import_->setDefault(true);
    resize((screen()->availableSize() - QSize(40, 60)).boundedTo({1500, 860}));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        message_->setText(messageFor({.refusal = why}));
        status_->clear();
        showDrawing(layers_->ticked());
    });
    tryOut();
}

QWidget* PlanImportDialog::makeChoices() {
    auto* choices = new QWidget;
    form_ = makeFormLayout(*choices);
    form_->setContentsMargins({});
    if (drawing_->format == imports::Drawing::Format::Png) {
        addField(*form_, "A pixel is", scale_ = new NumberBox({0.0001, 10, "m"}, 0.01),
                 "The picture's scale");
        scale_->setValue(0.05);
        connect(scale_, &NumberBox::valueChanged, this, &PlanImportDialog::tryOut);
    } else if (!drawing_->model) {
        QStringList units{"From the file"};
        for (const std::string& name : imports::unitNames()) units << qt(name);
        addField(*form_, "Unit", unit_ = makeChoice(units));
        connect(unit_, &QComboBox::activated, this, &PlanImportDialog::tryOut);
    }
    addField(*form_, "Level", level_, "All levels make a building; one alone makes a plan");
    form_->setRowVisible(level_, false);
    addField(*form_, "Area per person", areaPerPerson_, "The floor that each person gets at the start");
    areaPerPerson_->setValue(1);
    autoExits_->setAccessibleName(autoExits_->text());
    autoExits_->setToolTip("Otherwise they stay shut, and you draw the exits yourself");
    autoExits_->setChecked(true);
    form_->addRow(autoExits_);
    addHeading(*form_, drawing_->model ? "Elements" : "Layers: tick those that hold walls");
    form_->addRow(layers_);

    connect(level_, &QComboBox::activated, this, &PlanImportDialog::tryOut);
    connect(areaPerPerson_, &NumberBox::valueChanged, this, &PlanImportDialog::tryOut);
    connect(autoExits_, &QCheckBox::toggled, this, &PlanImportDialog::tryOut);
    connect(layers_, &LayerList::ticksChanged, this, [this] {
        layersChosen_ = true;
        tryOut();
    });
    return choices;
}

imports::PlanOptions PlanImportDialog::options() const {
    imports::PlanOptions options{.autoExits = autoExits_->isChecked()};
    if (level_->currentIndex() > 0) options.level = level_->currentText().toStdString();
    if (scale_ != nullptr) options.scale = scale_->value();
    if (unit_ != nullptr && unit_->currentIndex() > 0) options.unit = unit_->currentText().toStdString();
    if (layersChosen_) options.layers = layers_->ticked();
    if (areaPerPerson_->value() != 1) options.areaPerPerson = areaPerPerson_->value();
    return options;
}

void PlanImportDialog::tryOut() {
    import_->setEnabled(false);
    status_->setText("Working…");
    worker_.start([this, drawing = drawing_, options = options(),
                   maySuggest = !layersChosen_](const Worker::Context& context) {
        context.post([this, trial = std::make_shared<const ImportTrial>(
                                tryImport(*drawing, options, maySuggest))] { display(*trial); });
    });
}

void PlanImportDialog::display(const ImportTrial& trial) {
    level_->clear();
    level_->addItem("All levels");
    for (const std::string& level : trial.survey.levels) level_->addItem(qt(level));
    level_->setCurrentText(qt(trial.options.level));
    form_->setRowVisible(level_, level_->count() > 1);
    layers_->display(trial.survey.layers, trial.wallLayers, trial.layers);
    message_->setText(messageFor(trial));
    status_->clear();
    if (!trial.preview) {
        showDrawing(trial.wallLayers);
        return;
    }
    scenario_ = trial.scenario;
    preview_->display(
        [preview = trial.preview](render::Canvas& canvas, const render::Viewport& view) {
            preview->paint(canvas, view);
        },
        trial.preview->extent());
    import_->setEnabled(true);
}

/// While the choices give no plan: the drawing in its own unit, with the ticked layers in colour.
void PlanImportDialog::showDrawing(const std::vector<std::string>& ticked) {
    Box extent;
    for (const imports::Layer& layer : drawing_->layers) {
        extent.extend(bounds(layer.fills));
        for (const imports::Path& path : layer.paths) {
            for (const Point& point : path) extent.extend(point);
        }
    }
    preview_->display(
        [drawing = drawing_, ticked](render::Canvas& canvas, const render::Viewport& view) {
            for (const imports::Layer& layer : drawing->layers) {
                const bool chosen = std::ranges::count(ticked, layer.name) > 0;
                for (const auto& lines : {render::outlinesOf(layer.fills), layer.paths})
                    canvas.stroke(view.toCanvas(lines), chosen ? 4 : 1.5,
                                  chosen ? render::kAccent : canvas.palette().faintInk);
            }
        },
        extent);
}

}  // namespace throng::gui
