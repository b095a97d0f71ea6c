#include "ui/panels/space_panel.hpp"

#include <QCheckBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QInputDialog>
#include <QPushButton>

#include "ui/jobs/wording.hpp"

namespace throng::gui {
namespace {

using scene::Perspective;

constexpr int kShownColumn = 0;
constexpr int kFadedColumn = 1;

void setMember(std::set<std::string>& names, const std::string& name, bool isMember) {
    names.erase(name);
    if (isMember) names.insert(name);
}

}  // namespace

SpacePanel::SpacePanel(Workspace& workspace, SpaceView& view, std::function<QString()> cameraFile)
    : view_(view), cameraFile_(std::move(cameraFile)), form_(makeFormLayout(*this)) {
    addStoreys();
    addCamera(workspace.results);
    addSavedCameras();
    connect(&view, &SpaceView::built, this, &SpacePanel::listCameras);
    connect(&workspace.document, &Document::saved, this, &SpacePanel::listCameras);
}

void SpacePanel::change(const std::function<void(Perspective&)>& change) {
    Perspective perspective = view_.perspective();
    change(perspective);
    view_.setPerspective(perspective);
}

void SpacePanel::addNumber(const QString& label, NumberBox* box, const QString& tip,
                           const std::function<double()>& get,
                           const std::function<void(Perspective&, double)>& set) {
    addField(*form_, label, box, tip);
    connect(box, &NumberBox::valueChanged, this,
            [=, this](double value) { change([&](Perspective& view) { set(view, value); }); });
    for (const auto signal : {&SpaceView::perspectiveChanged, &SpaceView::built})
        connect(&view_, signal, box, [=] { box->display(get()); });
    box->display(get());
}

void SpacePanel::addStoreys() {
    storeys_->setAccessibleName("Storeys in 3D");
    storeys_->setHeaderLabels({"Shown", "Faded"});
    storeys_->setRootIsDecorated(false);
    storeys_->setSelectionBehavior(QAbstractItemView::SelectItems);
    storeys_->header()->setStretchLastSection(false);
    storeys_->header()->setSectionResizeMode(kShownColumn, QHeaderView::Stretch);
    storeys_->header()->setSectionResizeMode(kFadedColumn, QHeaderView::ResizeToContents);
    storeys_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    storeys_->setFixedHeight(11 * fontMetrics().height());
    form_->addRow(storeys_);
    connect(storeys_, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* row) {
        change([&](Perspective& view) {
            const std::string name = row->text(kShownColumn).toStdString();
            setMember(view.hidden, name, row->checkState(kShownColumn) != Qt::Checked);
            setMember(view.faded, name, row->checkState(kFadedColumn) == Qt::Checked);
        });
    });
    for (const auto signal : {&SpaceView::perspectiveChanged, &SpaceView::built})
        connect(&view_, signal, this, &SpacePanel::listStoreys);
    addNumber(
        "Pull apart", new NumberBox({scene::kHeightFactors.min, scene::kHeightFactors.max, "×"}, 0.5, 1),
        "Multiplies the elevations of the levels; at 1 they are to scale",
        [this] {
            const auto& model = view_.stage().scene().model;
            return view_.perspective().heightFactor.value_or(model ? model->heightFactor : 1);
        },
        [](Perspective& view, double factor) { view.heightFactor = factor; });
    addNumber(
        "Wall height", new NumberBox(scene::kWallHeights, 0.5, 1),
        "Walls are cut off here, so that one sees over them",
        [this] { return view_.perspective().wallHeight; },
        [](Perspective& view, double height) { view.wallHeight = height; });
}

void SpacePanel::listStoreys() {
    const QSignalBlocker quiet(storeys_);
    const std::vector<std::string> names = view_.storeyNames();
    const int count = static_cast<int>(names.size());
    form_->setRowVisible(storeys_, count > 1);
    while (storeys_->topLevelItemCount() > count) delete storeys_->takeTopLevelItem(0);
    while (storeys_->topLevelItemCount() < count) storeys_->addTopLevelItem(new QTreeWidgetItem);
    for (int i = 0; i < count; ++i) {
        QTreeWidgetItem& row = *storeys_->topLevelItem(count - 1 - i);
        row.setText(kShownColumn, qt(names[i]));
        row.setCheckState(kShownColumn,
                          view_.perspective().hidden.contains(names[i]) ? Qt::Unchecked : Qt::Checked);
        row.setCheckState(kFadedColumn,
                          view_.perspective().faded.contains(names[i]) ? Qt::Checked : Qt::Unchecked);
    }
}

void SpacePanel::addCamera(const Results& results) {
    addHeading(*form_, "Camera");
    const auto add = [this](const QString& label, NumberBox* box, const QString& tip,
                            double Perspective::* value) {
        addNumber(
            label, box, tip, [=, this] { return view_.perspective().*value; },
            [=](Perspective& view, double set) { view.*value = set; });
    };
    add("Azimuth", new NumberBox({scene::kAzimuths.min, scene::kAzimuths.max, "°"}, 15, 0),
        "At 0 the camera looks north. A drag changes it", &Perspective::azimuth);
    add("Tilt", new NumberBox({scene::kTilts.min, scene::kTilts.max, "°"}, 5, 0),
        "Above the horizon. A drag changes it", &Perspective::tilt);
    add("Zoom", new NumberBox(scene::kZooms, 0.25, 2),
        "The wheel changes it, and a drag with the right button pans", &Perspective::zoom);

    auto* follows = new QCheckBox("Follow the chosen person");
    follows->setAccessibleName(follows->text());
    follows->setToolTip("Click on someone to choose them. The storeys above them are hidden");
    form_->addRow(follows);
    connect(follows, &QCheckBox::clicked, this, [this](bool on) {
        change([=](Perspective& view) {
            view.follows = on;
            view.zoom = 1;
            view.target.reset();
        });
    });
    const auto show = [this, follows, &results] {
        follows->setChecked(view_.perspective().follows);
        follows->setEnabled(results.chosen() || follows->isChecked());
    };
    connect(&view_, &SpaceView::perspectiveChanged, this, show);
    connect(&results, &Results::chosenChanged, this, show);
    show();
}

void SpacePanel::addSavedCameras() {
    addField(*form_, "Saved", saved_);
    saved_->setPlaceholderText("Choose a camera");
    connect(saved_, &QComboBox::textActivated, this, [this](const QString& name) {
        withCameras([&](scene::Cameras&, const std::filesystem::path& file) {
            view_.setPerspective(scene::readCamera(file, name.toStdString()));
        });
    });
    auto* save = new QPushButton("Save camera…");
    auto* erase = new QPushButton("Delete camera");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {save, erase}) {
        button->setAccessibleName(button->text().remove("…"));
        buttons->addWidget(button);
    }
    form_->addRow(buttons);
    form_->addRow(cameraNote_);
    connect(save, &QPushButton::clicked, this, [this] {
        finishTyping();
        const QString name = QInputDialog::getText(window(), "Save Camera", "Name:", QLineEdit::Normal,
                                                   QString("Camera %1").arg(saved_->count() + 1))
                                 .trimmed();
        if (name.isEmpty()) return;
        withCameras([&](scene::Cameras& cameras, const std::filesystem::path& file) {
            cameras[name.toStdString()] = view_.shownPerspective();
            writeCameras(file, cameras);
        });
        saved_->setCurrentText(name);
    });
    connect(erase, &QPushButton::clicked, this, [this] {
        withCameras([&](scene::Cameras& cameras, const std::filesystem::path& file) {
            if (cameras.erase(saved_->currentText().toStdString()) > 0) writeCameras(file, cameras);
        });
    });
}

void SpacePanel::listCameras() {
    withCameras([](scene::Cameras&, const std::filesystem::path&) {});
}

void SpacePanel::withCameras(const std::function<void(scene::Cameras&, const std::filesystem::path&)>& use) {
    const QFileInfo file(cameraFile_());
    const QString chosen = saved_->currentText();
    scene::Cameras cameras;
    try {
        if (file.exists()) cameras = scene::readCameras(file.filesystemFilePath());
        use(cameras, file.filesystemFilePath());
        cameraNote_->setText(cameras.empty() ? "" : "Cameras are kept in " + file.fileName());
    } catch (const std::exception& error) {
        cameras.clear();
        cameraNote_->setText(messageOf(error));
    }
    saved_->clear();
    for (const auto& [name, perspective] : cameras) saved_->addItem(qt(name));
    saved_->setCurrentIndex(saved_->findText(chosen));
    saved_->setEnabled(!cameras.empty());
}

}  // namespace throng::gui
