// Takes the manual's pictures of the window. `./dev tour` runs it.

#include <QApplication>
#include <QCheckBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QScreen>
#include <QSettings>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/scenes.hpp"
#include "ui/document/document.hpp"

namespace throng::test {
namespace {

void shoot(Driver& user, const QString& name) {
    user.settle();
    const QString file = QApplication::arguments().at(1) + '/' + name + ".png";
    if (!user.window().screen()->grabWindow(0).save(file))
        throw std::runtime_error("cannot write " + file.toStdString());
}

void showPanel(Driver& user, const QString& name) {
    user.window().findChild<QDockWidget*>(name + " panel")->raise();
}

void tick(Driver& user, const QString& name) {
    user.find<QCheckBox>(name).click();
}

void goTo(Driver& user, double time) {
    user.workspace().results.setTime(time);
    user.settle();
}

QString saved(const QTemporaryDir& folder, const Scenario& scenario) {
    gui::saveText(folder.filePath("scenario.json"), toJson(scenario));
    return folder.filePath("scenario.json");
}

void start() {
    Driver user;
    shoot(user, "window-start");
    Driver::expectFileDialog(QFileInfo("data/plans/offices.dxf").absoluteFilePath());
    Driver::expectDialog([&](QWidget&) {
        shoot(user, "window-import");
        user.press("Esc");
    });
    user.choose("Import Plan");
}

void school() {
    Driver user("data/scenarios/school.json");
    user.run();
    goTo(user, 30);
    showPanel(user, "Results");
    shoot(user, "window");
    user.select("Heatmap", "Live level");
    user.click({26.5, -0.4});
    shoot(user, "window-replay");
}

void drawing() {
    const QTemporaryDir folder;
    Scenario sealed = loadScenario("data/scenarios/school.json");
    const Segment opening = sealed.doors.front().line;
    sealed.doors.erase(sealed.doors.begin());
    Driver user(saved(folder, sealed));
    user.choose("Door");
    user.point(opening.from);
    shoot(user, "window-drawing");
}

void inspecting() {
    Driver user("data/scenarios/concourse.json");
    user.choose("Dark");
    user.run();
    user.select("Heatmap", "Time to exit");
    tick(user, "Contours");
    tick(user, "Streamlines");
    shoot(user, "window-inspect");
    user.choose("Light");
}

void wishes() {
    const QTemporaryDir folder;
    Driver user(
        saved(folder, loadScenario("data/scenarios/door.json", {"model=reynolds", "crowds.0.shape=oval"})));
    user.run();
    user.select("Heatmap", "None");
    goTo(user, 9);
    const auto moment = user.workspace().results.moment();
    const Point before = std::get<Segment>(exitsOf(user.scenario()).front().shape).from - Point(1.5, 0);
    const Point someone =
        std::ranges::min(moment->positions, {}, [&](const Point& at) { return (at - before).norm(); });
    user.view().goTo({someone, someone});
    user.view().zoom(1.8);
    user.click(someone);
    shoot(user, "window-wishes");
}

void tower() {
    Driver user("data/scenarios/tower.json");
    user.run();
    goTo(user, 70);
    for (int level = 0; level < 3; ++level) user.choose("Level Up");
    showPanel(user, "Results");
    shoot(user, "window-levels-run");
    for (const QString name : {"Charts", "Details", "Measures", "Problems"})
        user.window().findChild<QDockWidget*>(name + " panel")->hide();
    user.choose("3D View");
    shoot(user, "window-3d");
}

void levels() {
    Driver user("data/scenarios/tower.json");
    for (int level = 0; level < 2; ++level) user.choose("Level Up");
    user.choose("Stair");
    user.select("Stair shape", "Dog-leg, left");
    user.click({12, 1});
    user.point({16, 1});
    shoot(user, "window-levels");
}

void study() {
    const QTemporaryDir folder;
    Driver user("data/scenarios/lecture-hall.json");
    user.choose("Duplicate as Variant");
    user.workspace().document.edit("Move exit", [](Scenario& scenario) {
        scenario.name = "Door by the front rows";
        std::ranges::find(scenario.exits, "side", &Exit::name)->shape = Segment{{3.8, 0}, {5, 0}};
    });
    Driver::expectDialog([&](QWidget&) {
        user.find<QLineEdit>("Folder").setText(folder.filePath("study"));
        user.press("Return");
    });
    user.choose("Compare Variants");
    user.settle();
    user.find<QLabel>("Study status").window()->setGeometry(user.window().geometry());
    shoot(user, "window-study");
}

}  // namespace
}  // namespace throng::test

int main(int argc, char** argv) {
    using namespace throng::test;
    return withApplication(argc, argv, [] {
        for (const auto stop : {start, school, drawing, inspecting, wishes, tower, levels, study}) {
            QSettings().clear();
            stop();
        }
        return Driver::dialogsDone() ? 0 : 1;
    });
}
