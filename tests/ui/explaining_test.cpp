#include <QCheckBox>
#include <QPushButton>
#include <QSettings>
#include <QTreeWidget>

#include "analysis/fields/accumulator.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/render/live_layers.hpp"
#include "ui/render/storey_figures.hpp"
#include "ui/view/screen.hpp"

using namespace throng;
using namespace throng::test;
using gui::qt;

namespace {

QString saved(Scratch& scratch, const Scenario& scenario) {
    return qt(scratch.write("scenario.json", toJson(scenario)));
}

void goTo(Driver& user, double time) {
    user.workspace().results.setTime(time);
    user.settle();
}

void tick(Driver& user, const QString& name) {
    user.find<QCheckBox>(name).setFocus();
    user.press("Space");
    user.settle();
}

void probe(Driver& user, const Point& place) {
    user.click(place);
    user.settle();
}

/// In the panel of details; "absent" if there is no such row.
QString detailOf(Driver& user, const QString& label) {
    const auto rows = user.find<QTreeWidget>("Figures").findItems(label, Qt::MatchStartsWith);
    return rows.empty() ? "absent" : rows.front()->text(1);
}

double heatAt(const render::FieldDrawing& drawing, const Point& place) {
    const Grid& grid = drawing.fields->grid;
    return drawing.heat().values[detail::indexOf(grid, detail::cellOf(place, grid)).value_or(0)];
}

/// As an export would draw it.
render::Figure exportedAt(const gui::Results& results, double time, const std::string& level = {}) {
    HistoryReader history(*results.recording()->file);
    const FieldOptions& options = results.inspection().fields;
    render::LiveLayers layers(history, std::make_shared<Fields>(computeFields(history, options)),
                              options.serviceScale);
    render::Figure figure = render::figureOf(results.recording()->record, level);
    figure.spec = results.inspection().view;
    layers.show(figure, time);
    return figure;
}

/// The columns of a chart's pixels in which the line of the time is.
std::vector<int> cursorsIn(QWidget& chart) {
    const QImage picture = chart.grab().toImage();
    std::vector<int> columns;
    for (int x = 0; x < picture.width(); ++x) {
        int along = 0;
        for (int y = 0; y < picture.height(); ++y)
            along += (picture.pixel(x, y) & 0xffffffU) == render::kAccent ? 1 : 0;
        if (along > picture.height() / 4 && (columns.empty() || x > columns.back() + 2)) columns.push_back(x);
    }
    return columns;
}

bool hasCursorAt(QWidget& chart, double share) {
    return std::ranges::any_of(cursorsIn(chart),
                               [&](int x) { return std::abs(x - share * chart.width()) < 3; });
}

}  // namespace

class ExplainingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void theLiveDensityFollowsTheTimeOnOneScale() {
        Scratch scratch;
        Driver user(saved(scratch, doorScene(1)));
        user.run();
        const gui::Results& results = user.workspace().results;
        user.select("Heatmap", "Live density");
        user.enter("Live window", "3");
        goTo(user, 0);
        const auto start = results.figure().field;
        user.choose("Play");
        Driver::waitFor([&] { return results.time() > 15; }, "the replay");
        user.choose("Play");
        user.settle();
        const auto later = results.figure().field;
        QVERIFY((later->heat().values == exportedAt(results, results.time()).field->heat().values).all());
        QVERIFY(heatAt(*start, {1.2, 5.2}) > 0.5 && heatAt(*later, {1.2, 5.2}) < 0.01);
        QVERIFY(start->scale.high == 5 && later->scale.high == 5);
        QCOMPARE(later->scale.label, "Density, last 3 s (persons/m²)");
        CHECK_CONTAINS(later->scale.method, "Gaussian");

        user.enter("Cell size", "2");
        user.settle();
        QVERIFY(!results.figure().hasHeat());
        CHECK_CONTAINS(user.find<QLabel>("Notice").text().toStdString(), "smoothed density");
        user.enter("Cell size", "1");
        user.settle();
        QVERIFY(results.figure().hasHeat() && results.problem().isEmpty());
        user.select("Heatmap", "Mean density");
        user.settle();
        QCOMPARE(results.figure().field->heat().name, "density");
    }

    void levelsOfServiceHaveFruinsColours() {
        Scratch scratch;
        Driver user(saved(scratch, doorScene(1)));
        user.run();
        tick(user, "Show people");
        user.select("Heatmap", "Live level of service");
        goTo(user, 20);
        const Point crush(8.7, 5.7);
        QCOMPARE(heatAt(*user.workspace().figure().field, crush), 6);
        const std::vector<render::Colour>& colours = coloursOf(render::ColourMap::Fruin);
        const QColor worst(user.colourAt(crush));
        QVERIFY(worst == QColor(colours.back()) && worst.red() > 3 * worst.green());
        QCOMPARE(user.colourAt({1.2, 5.2}), render::kLightPalette.unvisited);
        user.select("Fruin scale", "Queue");
        user.settle();
        QCOMPARE_LT(heatAt(*user.workspace().figure().field, crush), 6);
        CHECK_CONTAINS(user.workspace().figure().field->scale.method, "Fruin queue");

        user.select("Fruin scale", "Walkway");
        user.select("Heatmap", "Worst level of service");
        user.settle();
        QCOMPARE(user.colourAt(crush), colours.back());
    }

    void aDoorShowsItsQueue() {
        Scratch scratch;
        Driver user(saved(scratch, twoRooms(0.2, 0.8, 100)));
        user.run();
        const gui::Results& results = user.workspace().results;
        QVERIFY(results.figure().queues.empty());
        user.select("Heatmap", "None");
        tick(user, "Show people");
        goTo(user, 20);
        const detail::Queue queue = results.figure().queues.at(0);
        QVERIFY(queue.count > 30 && queue.count == exportedAt(results, 20).queues.at(0).count);
        const double metresPerPoint =
            gui::kPixelsPerPoint / (user.view().toWidget({1, 0}).x() - user.view().toWidget({0, 0}).x());
        const Point badge = queue.place + metresPerPoint * Point(-38, 14);
        QCOMPARE(user.colourAt(badge), render::kBlack);
        tick(user, "Queues");
        QCOMPARE(user.colourAt(badge), render::kLightPalette.floor);

        probe(user, {10.1, 5});
        const DoorMeasure& door = results.measures()->doors.at(1);
        QCOMPARE(detailOf(user, "Door “door”"), "");
        QCOMPARE(detailOf(user, "Queue now"), QString::number(queue.count));
        QCOMPARE(detailOf(user, "Longest queue"), QString::number(door.maxQueue));
        goTo(user, 1e6);
        QCOMPARE(detailOf(user, "Queue now"), "0");
        QCOMPARE(detailOf(user, "Through so far"), "100");
        probe(user, {20.2, 3});
        QCOMPARE(detailOf(user, "Exit “exit”"), "");
    }

    void aPersonARoomAndACellShowTheirFigures() {
        Scratch scratch;
        Scenario scenario = twoRooms(0.2, 1.2);
        scenario.crowds = {crowdAt("walker", {{2, 5}}), crowdAt("late", {{5.25, 2.25}})};
        scenario.crowds[1].delay = 10.0;
        Driver user(saved(scratch, scenario));
        user.run();
        const gui::Results& results = user.workspace().results;
        goTo(user, 1e6);
        probe(user, {5.3, 2.3});
        QCOMPARE(detailOf(user, "Inside now"), "0");
        goTo(user, 1);
        QCOMPARE(detailOf(user, "Inside now"), "2");
        QCOMPARE(detailOf(user, "Cell at (5.25, 2.25) m"), "");
        QCOMPARE(detailOf(user, "Live density"), "0.32 persons/m²");
        QCOMPARE(detailOf(user, "Live level of service"), "B (walkway)");
        QCOMPARE(detailOf(user, "Mean density"),
                 QString::number(heatAt(*results.figure().field, {5.3, 2.3}), 'f', 2) + " persons/m²");
        const QPointF west = user.view().toWidget({5, 2.25});
        const double pixel = 1 / (user.view().toWidget({6, 2.25}).x() - west.x());
        QCOMPARE(user.colourAt({5 - pixel, 2.25}), render::kAccent);

        probe(user, {15, 8});
        QCOMPARE(detailOf(user, "Room"), "absent");
        QCOMPARE(detailOf(user, "Mean speed"), "–");
        user.press("Esc");
        QVERIFY(!user.workspace().probe.hasSubject() && !user.workspace().figure().probed);

        goTo(user, 3);
        probe(user, results.moment()->positions[0]);
        QCOMPARE(detailOf(user, "Person 0"), "");
        CHECK_NEAR(detailOf(user, "Speed now").section(' ', 0, 0).toDouble(), 1, 0.02);
        user.drag({10.1, 5}, {10.1, 8});
        QVERIFY(results.isStale() && !user.workspace().probe.hasSubject());
    }

    void curvesCanBeCancelled() {
        Scratch scratch;
        Driver user(saved(scratch, doorScene(1, 20)));
        user.run();
        gui::Probe& probed = user.workspace().probe;
        // No event comes between the two, so the job cannot have delivered.
        probed.pointAt(Point(5.2, 5.2));
        user.window().findChild<QPushButton*>("cancelCurves")->click();
        user.settle();
        QVERIFY(!probed.isBusy() && !probed.curves().density);
        probe(user, {5.2, 5.2});
        QVERIFY(probed.curves().density && probed.problem().isEmpty());
    }

    void aBuildingShowsTheLevelInView() {
        Scratch scratch;
        Scenario tower = threeStoreys();
        tower.crowds[1].count = 80;
        tower.rooms = {{"below", box(0, 0, 20, 12), "first"}, {"above", box(0, 0, 20, 12), "second"}};
        Driver user(saved(scratch, tower));
        user.run();
        const gui::Results& results = user.workspace().results;
        tick(user, "Show people");
        user.select("Heatmap", "Live density");
        goTo(user, 20);
        const Point head(19.2, 3.7);
        QCOMPARE_LT(heatAt(*results.figure().field, head), 0.5);
        for (int i = 0; i < 2; ++i) user.press("PgUp");
        user.settle();
        const render::Figure all = exportedAt(results, 20);
        QCOMPARE_GT(heatAt(*results.figure().field, head), 2);
        QVERIFY((results.figure().field->heat().values == all.panels.at(2).field->heat().values).all());
        QCOMPARE(all.panels[0].field->scale.high, all.panels[2].field->scale.high);

        probe(user, head);
        QCOMPARE(detailOf(user, "Room “above”"), "");
        CHECK_NEAR(detailOf(user, "Live density").section(' ', 0, 0).toDouble(),
                   heatAt(*results.figure().field, head), 0.006);
        probe(user, {21.5, 4.6});
        QCOMPARE(detailOf(user, "Stair “upper2”"), "");
        QCOMPARE(detailOf(user, "Through in all"), "80");
        probe(user, {0, 6});
        QCOMPARE(detailOf(user, "Lift “car”"), "");

        // The third is that of the levels.
        auto& charts = user.find<QWidget>("Charts");
        user.click(charts, 0.77);
        QVERIFY(results.time() > 0 && results.time() < results.recording()->end && results.time() != 20);
    }

    void everyChartOverTimeMovesTheTime() {
        Scratch scratch;
        Scenario scenario = doorScene(1, 60);
        scenario.gauges.lines = {{"across", upright(7, 10)}};
        Driver user(saved(scratch, scenario));
        user.run();
        const gui::Results& results = user.workspace().results;
        probe(user, {5.2, 5.2});
        for (const char* name : {"Charts", "Curves", "Measured values"}) {
            auto& chart = user.find<QWidget>(name);
            user.click(chart, 0.2);
            const double early = results.time();
            QVERIFY(hasCursorAt(chart, 0.2));
            QTest::mousePress(&chart, Qt::LeftButton, {}, {chart.width() / 5, 50});
            QTest::mouseMove(&chart, {chart.width() * 3 / 10, 50});
            QTest::mouseRelease(&chart, Qt::LeftButton, {}, {chart.width() * 3 / 10, 50});
            QVERIFY(early > 0 && results.time() > early && hasCursorAt(chart, 0.3));
        }

        tick(user, "Limit the time window");
        user.enter("From", "10");
        user.settle();
        auto& measured = user.find<QWidget>("Measured values");
        user.click(measured, 0.01);
        CHECK_NEAR(results.time(), 10, 1e-6);
        goTo(user, 5);
        QVERIFY(cursorsIn(measured).empty());
    }
};

WINDOW_TEST_MAIN(ExplainingTest)
#include "explaining_test.moc"
