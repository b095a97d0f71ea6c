#include "ui/panels/export_dialog.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <array>

#include "ui/jobs/wording.hpp"

namespace throng::gui {
namespace {

using exports::Product;

struct Offer {
    const char* title;
    const char* suffix;  ///< of the file's name
    const char* note;
};

/// In the order of Product.
constexpr auto kOffers = std::to_array<Offer>({
    {"Picture of the view", "", "The view as it is, with a title and legends, on white."},
    {"Picture of the charts", "-charts", "People inside and the flow at each exit."},
    {"Video of the replay (MP4)", "", "The people in the view as it is, over the time window."},
    {"Fields for ParaView (VTI)", "-fields", "All fields, with the cells and time window of the view."},
    {"Fields (CSV)", "-fields", "All fields, with the cells and time window of the view."},
    {"People (CSV)", "-people", "A row for each person."},
    {"Values of the charts (CSV)", "-curves", "People inside and the flow at each exit."},
    {"Summary (JSON)", "-summary", "The outcome, the exits' use and all settings."},
    {"The whole run (history)", "", "To open here again later, or to give to the command line."},
    {"Trajectories", "-tracks", "As the Jülich archive's text, or as JuPedSim's SQLite; PedPy reads both."},
    {"Picture of the measures", "-measures", "Crossings, density, speed and the fundamental diagram."},
    {"Crossings of the lines (CSV)", "-lines", "A row for each person who crosses a counting line."},
    {"Values of the areas (CSV)", "-areas", "Density and speed in each measurement area and frame."},
    {"Doors and exits (CSV)", "-doors",
     "The width, count, flow, queue and wait of each, and of stairs and lifts."},
    {"Rooms (CSV)", "-rooms", "The area and people of each room, and when it was clear."},
    {"Picture of when each level clears", "-clearing",
     "For each level, how many of its people are still there."},
});

QStringList titles(const Scenario& scenario) {
    QStringList list;
    for (const Offer& offer : kOffers) list << offer.title;
    if (scenario.levels.empty()) list.removeAt(static_cast<int>(Product::Clearing));
    return list;
}

exports::Request requestFor(const Results& results, const std::optional<Box>& shown) {
    const render::Figure figure = results.figure();
    exports::Request request{
        .fields = results.inspection().fields, .view = figure.spec, .gauges = figure.gauges};
    request.view.shown = shown;
    request.level = figure.plan->level;
    if (render::isLive(figure.spec.field.name)) request.time = results.time();
    if (figure.moment && !results.isStale()) {
        request.time = figure.moment->time;
        request.person = figure.chosen;
        request.wishes = figure.steering.has_value();
    }
    return request;
}

}  // namespace

ExportDialog::ExportDialog(const Results& results, const std::optional<Box>& shown,
                           const std::optional<scene::Perspective>& perspective, const QString& stem,
                           QWidget* parent)
    : QDialog(parent),
      request_(requestFor(results, shown)),
      recording_(results.recording()),
      name_(QFileInfo(stem).fileName()),
      form_(makeFormLayout(*this)),
      product_(makeChoice(titles(recording_->record->scenario))) {
    setWindowTitle("Export");
    request_.perspective = perspective;
    file_->setText(stem);
    file_->setAccessibleName("File");
    file_->setMinimumWidth(380);
    auto* browseButton = new QPushButton("Browse…");
    browseButton->setAutoDefault(false);
    auto* fileRow = new QHBoxLayout;
    fileRow->addWidget(file_, 1);
    fileRow->addWidget(browseButton);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton("Export", QDialogButtonBox::AcceptRole)->setDefault(true);

    if (results.isStale())
        addHeading(*form_, "These are the results of an earlier plan, and that plan is what they will show.");
    addField(*form_, "What", product_);
    form_->addRow("", note_);
    addField(*form_, "Format", format_);
    levels_->addItems({qt(request_.level), "All"});
    addField(*form_, "Levels", levels_);
    addField(*form_, "Size", size_, "SVG and PDF get the size that these pixels have at 300 dpi");
    addField(*form_, "Width", width_);
    addField(*form_, "Height", height_);
    addField(*form_, "Speed", speed_);
    addField(*form_, "Orbit", orbit_, "How far the camera turns during the video");
    form_->addRow("File", fileRow);
    form_->addRow(buttons);
    form_->setSizeConstraint(QLayout::SetFixedSize);
    note_->setWordWrap(false);
    note_->setForegroundRole(QPalette::PlaceholderText);
    width_->display(1920);
    height_->display(1080);
    speed_->display(exports::speedToFit(recording_->end, request_.fields));

    connect(product_, &QComboBox::activated, this, &ExportDialog::followProduct);
    connect(size_, &QComboBox::activated, this, &ExportDialog::follow);
    connect(format_, &QComboBox::activated, this, [this] {
        const QFileInfo file(file_->text());
        file_->setText(file.dir().filePath(file.completeBaseName() + '.' + format_->currentText().toLower()));
    });
    connect(file_, &QLineEdit::textChanged, this, [this](const QString& file) {
        if (const int format = format_->findText(QFileInfo(file).suffix().toUpper()); format >= 0)
            format_->setCurrentIndex(format);
        follow();
    });
    connect(browseButton, &QPushButton::clicked, this, &ExportDialog::browse);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    followProduct();
}

Product ExportDialog::product() const {
    return static_cast<Product>(product_->currentIndex());
}

void ExportDialog::followProduct() {
    const Offer& offer = kOffers.at(product_->currentIndex());
    note_->setText(offer.note);
    format_->clear();
    for (const std::string& ending : extensionsOf(product()))
        format_->addItem(qt(ending.substr(1)).toUpper());
    while (isInSpace() && format_->count() > 1) format_->removeItem(1);
    size_->clear();
    size_->addItems(
        {product() == Product::Video ? "1920 × 1080" : "For a report: 2000 px, or 17 cm at 300 dpi",
         "Another size"});
    const std::string& field = request_.view.field.name;
    const QString suffix =
        (product() == Product::Image && field != render::kNoField ? qt('-' + field) : offer.suffix) +
        (isInSpace() ? "-3d" : "");
    file_->setText(
        QFileInfo(file_->text()).dir().filePath(name_ + suffix + qt(extensionsOf(product()).front())));
    follow();
}

bool ExportDialog::isInSpace() const {
    return request_.perspective && (product() == Product::Image || product() == Product::Video);
}

bool ExportDialog::asksForLevel() const {
    if (isInSpace()) return false;
    const bool isJuPedSim = product() == Product::Trajectories && format_->currentIndex() > 0;
    return !request_.level.empty() && (product() == Product::Image || product() == Product::Video ||
                                       product() == Product::Vti || isJuPedSim);
}

void ExportDialog::follow() {
    form_->setRowVisible(levels_, asksForLevel());
    const bool isPicture =
        product() == Product::Image || product() == Product::Charts || product() == Product::Clearing;
    const bool hasSize = isPicture || product() == Product::Video;
    form_->setRowVisible(format_, format_->count() > 1);
    form_->setRowVisible(size_, hasSize);
    for (QWidget* side : {width_, height_}) form_->setRowVisible(side, hasSize && size_->currentIndex() == 1);
    form_->setRowVisible(speed_, product() == Product::Video);
    form_->setRowVisible(orbit_, product() == Product::Video && isInSpace());
}

void ExportDialog::browse() {
    QStringList patterns;
    for (const std::string& extension : extensionsOf(product())) patterns << qt('*' + extension);
    const QString file = QFileDialog::getSaveFileName(this, "Export", file_->text(), patterns.join(' '));
    if (!file.isEmpty()) file_->setText(confirmed_ = file);
}

exports::Request ExportDialog::request() const {
    exports::Request request = request_;
    request.files[product()] = QFileInfo(file_->text()).filesystemAbsoluteFilePath();
    if (form_->isRowVisible(width_)) request.pixels = Point(width_->value(), height_->value()).cast<int>();
    request.speed = speed_->value();
    if (!asksForLevel() || levels_->currentIndex() > 0) request.level.clear();
    if (isInSpace()) {
        request.view.shown.reset();
        request.wishes = false;
        request.orbit = orbit_->value();
    } else {
        request.perspective.reset();
    }
    return request;
}

void ExportDialog::accept() {
    finishTyping();
    file_->setFocus();

    if (QFileInfo(file_->text()).suffix().isEmpty())
        file_->setText(file_->text() + qt(extensionsOf(product())[format_->currentIndex()]));
    QMessageBox box(QMessageBox::Warning, "Export", {}, QMessageBox::Ok, this);
    box.setTextFormat(Qt::PlainText);
    try {
        exports::check(request(), *recording_->record, recording_->plan->floor);
    } catch (const std::exception& error) {
        box.setText(messageOf(error));
        box.exec();
        return;
    }
    box.setText(QFileInfo(file_->text()).fileName() + " exists already. Replace it?");
    box.setStandardButtons(QMessageBox::Yes | QMessageBox::No);
    box.setDefaultButton(QMessageBox::No);
    if (file_->text() == confirmed_ || !QFileInfo::exists(file_->text()) || box.exec() == QMessageBox::Yes)
        QDialog::accept();
}

}  // namespace throng::gui
