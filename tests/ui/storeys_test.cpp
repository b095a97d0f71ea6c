#include <QImage>

#include "analysis/fields/accumulator.hpp"
#include "analysis/fields/difference.hpp"
#include "analysis/grid/cell_lookup.hpp"
#include "analysis/grid/surfaces.hpp"
#include "core/geometry/planar.hpp"
#include "tests/support/checks.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/render/building_marks.hpp"
#include "ui/render/clearing_chart.hpp"
#include "ui/render/panel_grid.hpp"
#include "ui/render/storey_figures.hpp"
#include "ui/scene/shoot.hpp"

using namespace throng;
using namespace throng::render;
using namespace throng::test;

namespace {

constexpr std::uint32_t kUpperFlightToFirst = 6;
constexpr std::uint32_t kLift = 9;

/// So many people stand round (5, 5) on each surface, on cells of 2 m.
Fields standing(const Scenario& scenario, const std::vector<std::uint32_t>& counts) {
    std::vector<Fields> parts;
    for (const Region& floor : floorsOf(scenario)) {
        Frame frame;
        for (std::uint32_t id = 0; parts.size() < counts.size() && id < counts[parts.size()]; ++id) {
            frame.ids.push_back(id);
            frame.positions.emplace_back(5, 5);
        }
        FieldAccumulator accumulator(floor, {.cell = 2}, 1, std::vector<std::optional<double>>(10));
        accumulator.add(frame);
        parts.push_back(accumulator.finish());
    }
    return detail::stacked(parts, surfaceNamesOf(scenario));
}

struct Printed {
    explicit Printed(const Figure& figure) : layout(layOutPage(figure).layout) {
        std::ostringstream png;
        scene::writePage(png, ImageFormat::Png, figure, textOf(figure));
        image = QImage::fromData(QByteArray::fromStdString(png.str()));
    }

    [[nodiscard]] Colour on(std::size_t panel, const Point& metres) const {
        const Point at = (layout.panels.empty() ? layout.plan : layout.panels.at(panel)).toCanvas(metres);
        return image.pixel(static_cast<int>(at.x()), image.height() - 1 - static_cast<int>(at.y())) &
               0xffffffU;
    }

    Layout layout;
    QImage image;
};

bool hasWallAt(const PlanDrawing& plan, const Point& point) {
    for (const Polyline& wall : plan.walls) {
        for (std::size_t i = 1; i < wall.size(); ++i) {
            if (detail::distance({wall[i - 1], wall[i]}, point) < 0.02) return true;
        }
    }
    return false;
}

std::string captionsOf(const PlanDrawing& plan) {
    std::string captions;
    for (const PlanDrawing::FlightMark& mark : plan.flights)
        captions += captionOf(mark, true) + (mark.covered ? " (covered); " : "; ");
    return captions;
}

}  // namespace

class StoreysTest : public QObject {
    Q_OBJECT

private slots:
    void aStoreyHasItsWayDownAndWallsWhereNoFlightBegins() {
        const Scenario tower = threeStoreys();
        const std::vector<detail::Storey> storeys = detail::storeysOf(tower);
        const PlanDrawing first = drawPlan(tower, storeys[1]);
        const PlanDrawing top = drawPlan(tower, storeys[2]);
        QCOMPARE(drawPlan(tower).level, "ground");
        QCOMPARE(captionsOf(drawPlan(tower)), "lower1: up; ");
        QCOMPARE(captionsOf(first), "lower1: down; upper1: down; lower2: up (covered); ");
        CHECK_NEAR(area(first.floor), 20 * 12 + 2 * 3 * 1.2 + 1.3 * 2.6, 0.1);
        QVERIFY(first.doors.empty());
        QVERIFY(!hasWallAt(first, {20, 4.6}) && !hasWallAt(first, {23, 4.6}) && !hasWallAt(first, {20, 6}));
        QVERIFY(hasWallAt(top, {20, 6}) && hasWallAt(top, {21.5, 4}) && hasWallAt(top, {24.3, 5}));
        const Segment down = arrowOf(top, top.flights.back());
        QCOMPARE_LT(down.from.x(), down.to.x());
        QCOMPARE_LT(bounds(Region{{top.lifts.at(0).car}}).center().x(), -0.5);
    }

    void anUnfinishedDraftIsDrawn() {
        Scenario draft = threeStoreys();
        draft.stairs[0].top.level = "nowhere";
        draft.stairs[1].top.line = draft.stairs[1].bottom.line;
        draft.stairs[2].bottom.line.to = draft.stairs[2].bottom.line.from;
        draft.stairs.emplace_back();
        draft.lifts.push_back({.name = "no stops"});
        draft.lifts.push_back({.name = "no door", .stops = {{"first"}, {"nowhere", upright(3, 1)}}});
        draft.levels.push_back({.name = "empty", .elevation = 9});
        draft.refuges.push_back({.name = "no area"});
        const auto record = std::make_shared<RunRecord>(RunRecord{.scenario = draft});
        const Figure figure = figureOf(record);
        QCOMPARE(Printed(figure).on(0, {5, 5}), kLightPalette.floor);
        QCOMPARE(figure.plan->flights.front().flight.name, "lower1");
        QVERIFY(figure.panels.back().plan->floor.empty());
    }

    void aMomentKeepsEachPersonAndTrailOnTheirStorey() {
        const RunRecord record{.scenario = threeStoreys(), .frameInterval = 1, .people = {{}, {}, {}}};
        // One walks on the second storey, one steps off the stair onto the ground, and one sinks in the lift.
        const std::deque<Frame> frames{
            {0, {0, 1, 2}, {{5, 5}, {23.5, 6}, {-1, 6}}, {}, {2, 3, kLift}, {6, 1.5, 6}},
            {1, {0, 1, 2}, {{6, 5}, {20.5, 6}, {-1, 6}}, {}, {2, 5, kLift}, {6, 0.25, 6}},
            {2, {0, 1, 2}, {{7, 5}, {19.5, 6}, {-1, 6}}, {}, {2, 0, kLift}, {6, 0, 5}},
            {3, {0, 1, 2}, {{8, 5}, {18.5, 6}, {-1, 6}}, {}, {2, 0, kLift}, {6, 0, 3}}};
        const auto on = [&](double time, std::size_t storey) {
            return detail::momentOn(detail::momentAt(time, frames, record, true), record.scenario,
                                    detail::storeysOf(record.scenario)[storey]);
        };
        QCOMPARE(on(2, 2).ids, (std::vector<std::uint32_t>{0, 2}));
        QCOMPARE(on(2, 2).earlier.back()[0], Point(5, 5));
        QCOMPARE(on(2.5, 1).elevations, std::vector{4.0});
        QCOMPARE(on(2.5, 0).ids, std::vector<std::uint32_t>{1});
        QCOMPARE(on(2.5, 0).earlier.back()[0], Point(20.5, 6));
    }

    void allStoreysShareOneColourScale() {
        Figure figure = figureOf(std::make_shared<RunRecord>(RunRecord{.scenario = threeStoreys()}));
        showField(figure, std::make_shared<Fields>(standing(threeStoreys(), {0, 2, 8})), {},
                  styleOf("density"));
        const Printed page(figure);
        const ColourScale& scale = figure.field->scale;
        QCOMPARE_GE(scale.high, 8.0 / 4);
        QCOMPARE(page.on(0, {5, 5}), kLightPalette.unvisited);
        QCOMPARE(page.on(1, {5, 5}), coloursOf(scale.map)[scale.shadeOf(2.0 / 4)]);
        QCOMPARE(page.on(2, {5, 5}), coloursOf(scale.map)[scale.shadeOf(8.0 / 4)]);
    }

    void marksPathsAndWheelchairsAreOnTheirStoreyOnly() {
        RunRecord record{.scenario = threeStoreys(),
                         .people = {{.radius = 0.36}, {.crowd = 1, .radius = 0.36}}};
        record.scenario.crowds[0].mobility = Mobility::Wheelchair;
        record.scenario.gauges.lines = {{"gauge", upright(15, 4, 9), "second"}};
        record.scenario.refuges = {{"refuge", box(16, 0, 20, 2), "second"}};
        record.scenario.stairs[2].kind = Flight::Kind::Ramp;
        record.scenario.stairs[3].kind = Flight::Kind::Escalator;
        record.outcome.stuck = {{{5, 9}, 3, true, "first"}, {{22.9, 6.2}, 1, false, "lower1"}};
        Figure figure = figureOf(std::make_shared<RunRecord>(record));
        figure.spec.colouring = Colouring::Crowd;
        figure.moment = std::make_shared<detail::Moment>(detail::Moment{.ids = {0, 1},
                                                                        .positions = {{3, 3}, {6, 3}},
                                                                        .speeds = {0, 0},
                                                                        .surfaces = {2, 2},
                                                                        .elevations = {6, 6}});
        figure.chosen = 2;
        figure.path = {{12, 3}, {14, 3}, {21, 4.6}, {14, 7}, {12, 7}};
        figure.pathSurfaces = {1, 1, kUpperFlightToFirst, 0, 0};
        const Printed page(figure);
        const auto panelsWith = [&](const Point& place, Colour colour) {
            std::string panels;
            for (std::size_t i = 0; i < 3; ++i)
                panels += page.on(i, place) == colour ? std::to_string(i) : "";
            return panels;
        };
        QCOMPARE(panelsWith({5, 9}, kAlarm), "1");
        QCOMPARE(panelsWith({22.9, 6.2}, kAlarm), "1");
        QCOMPARE(panelsWith({15, 9}, kGaugeTeal), "2");
        QCOMPARE(panelsWith({18, 2}, kRefugeGreen), "2");
        QCOMPARE(panelsWith({13, 3}, kAccent), "1");
        QCOMPARE(panelsWith({13, 7}, kAccent), "0");
        QCOMPARE(panelsWith({6, 3}, categoryColour(1)), "2");
        QCOMPARE(panelsWith({3, 3}, kBlack), "2");
    }

    void panelsStayApartAndOnThePage() {
        const Box room(Point(160, 240), Point(1750, 2640));
        for (const std::size_t count : {2, 10, 50, 1000}) {
            for (const Point& size : {Point(40, 25), Point(200, 10), Point(5, 90)}) {
                const std::vector<Viewport> panels = panelsIn(room, count, {Point::Zero(), size}, true);
                for (std::size_t i = 0; i < count; ++i) {
                    QVERIFY(room.contains(panels[i].frame) && panels[i].metres().contains(size));
                    QVERIFY(i == 0 || !panels[i].frame.intersects(panels[i - 1].frame));
                }
            }
        }
    }

    void aLandingOrStairNamesItsStorey() {
        for (const char* name : {"first", "landing1", "lower1", "upper1"})
            QCOMPARE(storeysShown(threeStoreys(), name).at(0).level, 1U);
        QVERIFY_THROWS_EXCEPTION(InputError, storeysShown(threeStoreys(), "car"));
        QVERIFY_THROWS_EXCEPTION(InputError, storeysShown(doorScene(1), "first"));
    }

    void aDifferenceMatchesLevelsByName() {
        Scenario other = threeStoreys();
        std::swap(other.levels[1], other.levels[2]);
        Fields second = standing(other, {0, 5, 1});
        second.grid.surfaceNames[0] = "basement";
        const Fields less = detail::differenceOf(standing(threeStoreys(), {4, 2, 8}), second);
        const auto densityOn = [&](const std::string& level) {
            const Fields flat = detail::fieldsOn(less, level);
            const Eigen::Index cell = detail::firstFrom(flat.grid, {2, 2});
            return flat.density.hasData[cell] ? flat.density.values[cell] : -1;
        };
        QCOMPARE(densityOn("first"), (2 - 1) / 4.0);
        QCOMPARE(densityOn("second"), (8 - 5) / 4.0);
        QCOMPARE(densityOn("ground"), -1);
    }

    void theBandsOfTheClearingChartEndWhenLevelsClear() {
        const RunRecord record{.scenario = doorScene(1),
                               .frameInterval = 10,
                               .people = {{}},
                               .outcome = {.status = Status::Stalled, .endTime = 40}};
        const Measures measures{.storeys = {{"low", 0, 4, 10, {4, 0, 0, 0, 0}},
                                            {"middle", 3, 4, 30, {4, 4, 2, 0, 0}},
                                            {"high", 6, 4, std::nullopt, {4, 4, 4, 4, 4}}}};
        std::ostringstream png;
        writeClearing(png, ImageFormat::Png, record, measures);
        const QImage image = QImage::fromData(QByteArray::fromStdString(png.str()));
        double cleared = 0;
        double left = 0;
        for (int y = 160; y < image.height(); ++y) {
            for (int x = 0; x < 1530; ++x) {
                cleared += (image.pixel(x, y) & 0xffffffU) == categoryColour(0) ? 1 : 0;
                left += (image.pixel(x, y) & 0xffffffU) == kAlarm ? 1 : 0;
            }
        }
        CHECK_NEAR(cleared / left, (10 + 20 + 0.5 * 10) / 40, 0.04);
    }
};

QTEST_APPLESS_MAIN(StoreysTest)
#include "storeys_test.moc"
