#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <clocale>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"

using namespace throng;
using namespace throng::test;
using gui::qt;

// NOLINTBEGIN(concurrency-mt-unsafe): the locale changes only while no job runs

namespace {

constexpr const char* kGerman = "de_DE.UTF-8";
constexpr const char* kHall =
    R"json({"name": "hall", "walkable": "POLYGON ((0 0, 8.5 0, 8.5 5.25, 0 5.25, 0 0))",
    "exits": [{"name": "out", "line": [[8.5, 1.5], [8.5, 2.75]]}],
    "crowds": [{"name": "guests", "count": 12, "speed": 1.34}]})json";

void exportAs(Driver& user, const QString& what, const std::filesystem::path& file) {
    Driver::expectDialog([&](QWidget&) {
        user.select("What", what);
        user.enter("File", qt(file));
    });
    user.press("Ctrl+E");
    user.settle();
}

/// What the window makes of a scenario, a drawing and a table of tracks.
std::map<std::string, std::string> workOfTheWindow() {
    QSettings().clear();
    Scratch scratch;
    std::map<std::string, std::string> made;
    Driver user(qt(scratch.write("hall.json", kHall)));
    made["scenario"] = toJson(user.scenario());
    user.run();
    for (const auto& [what, name] :
         {std::pair("Picture of the view", "a.svg"), {"Fields for", "a.vti"}, {"Fields (CSV)", "a.csv"}}) {
        exportAs(user, what, scratch / name);
        made[name] = contentOf(scratch / name);
    }

    Driver::expectFileDialog(
        qt(scratch.write("run.csv", "id;frame;x/m;y/m\n1;0;0,25;1,34\n1;1;0,75;1,34\n")));
    Driver::expectDialog([&](QWidget&) { user.enter("Frame rate", "2,5"); });
    user.choose("Open Trajectories");
    Driver::waitFor([&] { return user.scenario().name == "run"; }, "the tracks");
    user.settle();
    exportAs(user, "Trajectories", scratch / "a.txt");
    made["tracks"] = contentOf(scratch / "a.txt");

    Driver::expectFileDialog(QFileInfo("data/plans/offices.dxf").absoluteFilePath());
    Driver::expectDialog([&](QWidget&) {
        user.settle();
        user.click(user.find<QPushButton>("Import"));
    });
    user.choose("Import Plan");
    Driver::waitFor(Driver::dialogsDone, "the dialogs");
    user.settle();
    made["drawing"] = toJson(user.scenario());
    return made;
}

}  // namespace

/// The program sets C's numbers back to a point. This does not, so that nothing may rely on it.
class LocaleTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        QSettings().clear();
        QCOMPARE(QLocale().decimalPoint(), ",");
        QCOMPARE(std::localeconv()->decimal_point, ",");
    }

    void aFieldTakesACommaAndAPoint() {
        Driver user("data/scenarios/room.json");
        for (const auto& [text, width] : {std::pair("21,34", 21.34), {"22.34", 22.34}}) {
            user.enter("Width", text);
            QCOMPARE(user.scenario().room.value_or(Room()).width, width);
        }
    }

    void aCommaThatMayBeDecimalMakesNoTwoWidths() {
        Driver user("data/scenarios/door.json");
        std::string problem;
        Driver::expectDialog([&](QWidget& dialog) {
            user.find<QLineEdit>("Widths").setText("1,34");
            user.press("Return");
            problem = user.find<QLabel>("Problem").text().toStdString();
            dialog.close();
        });
        user.choose("Search Exits");
        CHECK_CONTAINS(problem, "may be a decimal one");
    }

    void filesAreReadAndWrittenAsUnderC() {
        auto german = workOfTheWindow();
        CHECK_CONTAINS(german["scenario"], "\"speed\": 1.34");
        CHECK_CONTAINS(german["tracks"], "2.5 fps\n# id frame x/m y/m z/m\n1\t0\t0.25\t1.34\t0\n");
        QVERIFY(std::setlocale(LC_NUMERIC, "C") != nullptr);
        QLocale::setDefault(QLocale::c());
        for (const auto& [name, plain] : workOfTheWindow())
            QVERIFY2(!plain.empty() && german[name] == plain, name.c_str());
    }
};

int main(int argc, char** argv) {
    const Scratch locales;
    if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", qt(locales / kGerman)}) != 0) {
        qInfo("skipped: localedef cannot make a German locale here; Debian has its sources in \"locales\"");
        return 77;
    }
    qputenv("LOCPATH", (locales / "").c_str());
    qputenv("LC_ALL", kGerman);
    return withApplication(argc, argv, [&] {
        LocaleTest test;
        return QTest::qExec(&test, argc, argv);
    });
}

// NOLINTEND(concurrency-mt-unsafe)

#include "locale_test.moc"
