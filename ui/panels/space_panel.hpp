#pragma once

#include <QTreeWidget>

#include "ui/panels/controls.hpp"
#include "ui/scene/camera_file.hpp"
#include "ui/view/space_view.hpp"

namespace throng::gui {

/// The settings of the 3D view: its storeys, its camera, and the cameras that are saved.
class SpacePanel : public QWidget {
public:
    /// `cameraFile` says where cameras are saved, which changes with the document.
    SpacePanel(Workspace& workspace, SpaceView& view, std::function<QString()> cameraFile);

private:
    void change(const std::function<void(scene::Perspective&)>& change);
    void addNumber(const QString& label, NumberBox* box, const QString& tip,
                   const std::function<double()>& get,
                   const std::function<void(scene::Perspective&, double)>& set);
    void addStoreys();
    void addCamera(const Results& results);
    void addSavedCameras();
    void listStoreys();
    void listCameras();

    /// Reads the file anew, since another window may have written it, and shows what goes wrong.
    void withCameras(const std::function<void(scene::Cameras&, const std::filesystem::path&)>& use);

    SpaceView& view_;
    std::function<QString()> cameraFile_;
    QFormLayout* form_;
    QTreeWidget* storeys_ = new QTreeWidget;
    QComboBox* saved_ = makeChoice({});
    QLabel* cameraNote_ = makeNote();
};

}  // namespace throng::gui
