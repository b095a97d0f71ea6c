#include "ui/panels/plan_import_dialog.hpp"

#include <QDialogButtonBox>
#include <QPushButton>
#include <utility>

#include "core/import/units.hpp"
#include "core/scenario/names.hpp"
#include "ui/view/sheet_view.hpp"

namespace throng::gui {

PlanImportDialog::PlanImportDialog(std::shared_ptr<const imports::Drawing> drawing, QWidget* parent)
    : QDialog(parent),
      drawing_(std::move(drawing)),
      preview_(new SheetView([this](render::Canvas& canvas, const Point& size) { paint(canvas, size); })) {
    setWindowTitle("Import Plan");
    auto* choices = new QWidget;
    choices->setFixedWidth(400);
    QFormLayout& form = *makeFormLayout(*choices);
    if (drawing_->format == imports::Drawing::Format::Png) {
        addField(form, "A pixel is", scale_ = new NumberBox({0.0001, 10, "m"}, 0.01),
                 "Black is wall, and white is floor");
        scale_->setValue(0.05);
        connect(scale_, &NumberBox::valueChanged, this, &PlanImportDialog::tryOut);
    } else {
        QStringList units{"As the file says, or m"};
        for (const std::string& name : imports::unitNames()) units << qt(name);
        addField(form, "Unit", unit_ = makeChoice(units));
        connect(unit_, &QComboBox::activated, this, &PlanImportDialog::tryOut);
        addLayers(form);
    }
    message_->setAccessibleName("Import result");
    message_->setAlignment(Qt::AlignTop);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    form.addRow(scrolling(message_));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
    import_->setAccessibleName("Import");
    form.addRow(buttons);
    auto* row = new QHBoxLayout(this);
    row->addWidget(choices);
    row->addWidget(preview_, 1);
    import_->setDefault(true);
    resize(1180, 600);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        const bool unchosen = layers_ != nullptr && why.startsWith("name the layers");
        message_->setText(unchosen ? "Tick the layers that hold the walls."
                                   : QString(why).replace("--unit ", ""));
        plan_.reset();
        preview_->update();
    });
    tryOut();
}

void PlanImportDialog::addLayers(QFormLayout& form) {
    const auto offered = [](const imports::Layer& layer) { return layer.hasShapes() && !hasRole(layer); };
    if (drawing_->layers.size() < 2 || std::ranges::none_of(drawing_->layers, offered)) return;
    layers_ = new QListWidget;
    layers_->setAccessibleName("Layers");
    for (const imports::Layer& layer : drawing_->layers) {
        if (!offered(layer)) continue;
        layers_->addItem(qt(layer.name));
        layers_->item(layers_->count() - 1)->setCheckState(Qt::Unchecked);
    }
    addHeading(form, "Layers that hold walls");
    form.addRow(layers_);
    connect(layers_, &QListWidget::itemChanged, this, &PlanImportDialog::tryOut);
}

imports::PlanOptions PlanImportDialog::options() const {
    imports::PlanOptions options;
    if (scale_ != nullptr) options.scale = scale_->value();
    if (unit_ != nullptr && unit_->currentIndex() > 0) options.unit = unit_->currentText().toStdString();
    for (int i = 0; layers_ != nullptr && i < layers_->count(); ++i) {
        if (layers_->item(i)->checkState() == Qt::Checked)
            options.layers.push_back(layers_->item(i)->text().toStdString());
    }
    return options;
}

void PlanImportDialog::tryOut() {
    import_->setEnabled(false);
    message_->setText("Working…");
    worker_.start([this, drawing = drawing_, options = options()](const Worker::Context& context) {
        const imports::ImportedPlan imported = importPlan(*drawing, options);
        context.post(
            [this, imported,
             plan = std::make_shared<const render::PlanDrawing>(render::drawPlan(imported.scenario))] {
                scenario_ = imported.scenario;
                plan_ = plan;
                QStringList lines{qt(imported.summary)};
                for (const std::string& warning : imported.warnings)
                    lines << qt(detail::capitalised(warning));
                message_->setText(lines.join("\n\n"));
                import_->setEnabled(true);
                preview_->update();
            });
    });
}

/// The plan, or until there is one the drawing itself, with the ticked layers in colour.
void PlanImportDialog::paint(render::Canvas& canvas, const Point& size) const {
    using namespace render;
    if (plan_) {
        FigurePainter().paint(
            canvas, {.plan = plan_}, compactLayout(size + Point(kLegendWidth - 20, 0), plan_->extent),
            [&](Canvas&, const Viewport& view) {
                for (const CrowdSpec& crowd : scenario_.crowds)
                    canvas.stroke(view.toCanvas(outlinesOf(crowd.area)), 3, categoryColour(0));
            });
        return;
    }
    const auto linesOf = [](const imports::Layer& layer) {
        std::vector<Polyline> lines = outlinesOf(layer.fills);
        lines.insert(lines.end(), layer.paths.begin(), layer.paths.end());
        return lines;
    };
    Box extent;
    for (const imports::Layer& layer : drawing_->layers) {
        for (const Polyline& line : linesOf(layer)) {
            for (const Point& point : line) extent.extend(point);
        }
    }
    const Viewport view{{Point::Zero(), size},
                        extent.center(),
                        0.95 * size.cwiseQuotient(extent.sizes().cwiseMax(1e-9)).minCoeff()};
    const std::vector<std::string> ticked = options().layers;
    for (const imports::Layer& layer : drawing_->layers) {
        const bool chosen = std::ranges::count(ticked, layer.name) > 0;
        canvas.stroke(view.toCanvas(linesOf(layer)), chosen ? 4 : 1.5,
                      chosen ? kAccent : canvas.palette().faintInk);
    }
}

}  // namespace throng::gui
