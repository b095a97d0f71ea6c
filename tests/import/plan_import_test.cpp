#include <QImage>
#include <QPainter>
#include <random>

#include "analysis/study/sweep.hpp"
#include "tests/import/importing.hpp"
#include "tests/support/dxf.hpp"

using namespace throng;
using namespace throng::test;
using imports::ImportedPlan;

class PlanImportTest : public QObject {
    Q_OBJECT

    /// A hall of 600 × 400 pixels with a door of 30, and what `draw` adds.
    std::string scanOf(const std::function<void(QPainter&)>& draw) {
        QImage picture(640, 440, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QPainter painter(&picture);
        painter.fillRect(16, 16, 608, 408, Qt::black);
        painter.fillRect(20, 20, 600, 400, Qt::white);
        painter.fillRect(620, 200, 4, 30, Qt::white);
        draw(painter);
        painter.end();
        picture.save((scratch_ / "scan.png").c_str());
        return contentOf(scratch_ / "scan.png");
    }

    std::string speckled(int count, int size) {
        return scanOf([&](QPainter& painter) {
            std::mt19937 random(count);
            std::uniform_int_distribution x(30, 600);
            std::uniform_int_distribution y(30, 400);
            for (int i = 0; i < count; ++i)
                painter.fillRect(QRect{x(random), y(random), size, size}, Qt::black);
        });
    }

    Scratch scratch_;

private slots:
    void oneRoomInAnyUnitHasOneSize() {
        for (const auto& [header, perMetre] :
             {std::pair(6, 1.0), std::pair(5, 100.0), std::pair(4, 1000.0)}) {
            const ImportedPlan plan =
                planOf("room.dxf", dxf(header, dxfBox("Walkable Area", 0, 0, 8 * perMetre, 5 * perMetre)));
            CHECK_CONTAINS(plan.summary, "8.00 × 5.00 m and covers 40.0 m²");
            CHECK_CONTAINS(plan.warnings.at(0).message, "there is no exit");
        }
    }

    void aHeaderThatLiesIsNamedWithTheFlag() {
        const std::string drawing = dxf(4, dxfBox("walkablearea", 0, 0, 8, 5));
        CHECK_CONTAINS(refusalOf("room.dxf", drawing), "unit that its header gives");
        CHECK_CONTAINS(refusalOf("room.dxf", drawing), R"("unit: m" gives 8.0 × 5.0 m)");
        CHECK_CONTAINS(planOf("room.dxf", drawing, {.unit = "m"}).summary, "40.0 m²");
    }

    void layersNamedForJuPedSimMakeAScenarioThatRuns() {
        const std::string pillar = "0\nCIRCLE\n8\nJPS-Obstacles\n10\n6\n20\n2.5\n40\n0.5\n";
        const std::string count = "0\nTEXT\n8\njps-parameters\n10\n1\n20\n1\n40\n0.2\n1\nnumber=7\n";
        const ImportedPlan plan = planOf(
            "room.DXF", dxf(6, dxfBox("jps-walkablearea", 0, 0, 8, 5) + pillar + count +
                                   dxfBox("jps-exits", 8, 2, 9, 3.2) + dxfBox("distributions", 0, 0, 3, 2) +
                                   dxfBox("distributions", 0, 3, 3, 5)));
        CHECK_NEAR(area(floorOf(plan.scenario)), 40 - std::numbers::pi / 4, 0.01);
        CHECK_NEAR(detail::length(std::get<Segment>(plan.scenario.exits.at(0).shape)), 1.2, 1e-6);
        CHECK_CONTAINS(plan.warnings.at(0).message, "no head count for 1 of 2 crowds");
        QCOMPARE(simulate(plan.scenario).people.size(), 7 + 6);
        CHECK_SOUND(audit(plan.scenario));
    }

    void looseLinesAndBlocksBecomeWallsOnceTheirLayersAreNamed() {
        const std::string blocks =
            "0\nBLOCK\n8\n0\n2\npillar\n10\n0\n20\n0\n" + dxfBox("0", 0, 0, 1, 1) + "0\nENDBLK\n";
        const std::string drawing =
            dxf(6,
                dxfLine("walls", {0, 0}, {10, 0}) + dxfLine("walls", {10, 0}, {10, 6}) +
                    dxfLine("walls", {10, 6}, {0, 6}) + dxfLine("walls", {0, 6}, {0, 3}) +
                    dxfLine("walls", {0, 2}, {0, 0}) + dxfBox("chairs", 1, 1, 2, 2) +
                    "0\nINSERT\n8\nwalls\n2\npillar\n10\n5\n20\n2\n41\n2\n",
                blocks);
        CHECK_CONTAINS(refusalOf("house.dxf", drawing), "chairs (1 shapes)");
        CHECK_CONTAINS(refusalOf("house.dxf", drawing, {.layers = {"wall"}}), "has no layer \"wall\"");
        const ImportedPlan plan = planOf("house.dxf", drawing, {.layers = {"WALLS"}});
        CHECK_NEAR(area(floorOf(plan.scenario)), 9.98 * 5.98 - 2, 0.05);
        CHECK_CONTAINS(plan.warnings.at(0).message, "gaps in the outer wall were closed");
    }

    void mapsKeepTheirCoordinatesUnlessTheyAreDegrees() {
        const auto square = [](double x, double y, double side) {
            return std::format(
                "{{\"type\": \"Polygon\", \"coordinates\": [[[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}], "
                "[{0}, {1}]]]}}",
                x, y, x + side, y + side);
        };
        QCOMPARE(bounds(planOf("site.geojson", square(370'000, 5'680'000, 20)).scenario.walkable).max(),
                 Point(370'020, 5'680'020));
        CHECK_CONTAINS(refusalOf("site.geojson", square(7.1, 51.2, 0.001)), "longitude and latitude");
    }

    void aPictureIsTracedAtItsScaleWithNorthUp() {
        QImage picture(220, 120, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QPainter painter(&picture);
        painter.fillRect(6, 6, 208, 108, Qt::black);
        painter.fillRect(10, 10, 200, 100, Qt::white);
        painter.fillRect(30, 20, 20, 20, Qt::darkBlue);
        painter.end();
        QVERIFY(picture.save((scratch_ / "drawn.png").c_str()));
        const std::string content = contentOf(scratch_ / "drawn.png");
        CHECK_CONTAINS(refusalOf("plan.png", content), "scale: plan.png is");
        const Region floor = floorOf(planOf("plan.png", content, {.scale = 0.05}).scenario);
        CHECK_NEAR(area(floor), 10 * 5 - 1, 1e-3);
        QVERIFY(bounds({{floor.at(0).holes.at(0)}}).center().isApprox(Point(2, 4.5)));
    }

    void specksGoAlsoWhereTheyTouch() {
        const ImportedPlan plan = planOf("scan.png", speckled(500, 3), {.scale = 0.05});
        CHECK_NEAR(floorArea(plan), 600, 0.2);
        CHECK_CONTAINS(assumptionsOf(plan), "clumps of specks");
    }

    void blotsAreNamedOrRefusedButRowsOfPillarsStand() {
        CHECK_CONTAINS(warningsOf(planOf("scan.png", speckled(60, 5), {.scale = 0.05})), "taken as pillars");
        CHECK_CONTAINS(refusalOf("scan.png", speckled(600, 5), {.scale = 0.05}), "remove specks");
        const std::string rows = scanOf([](QPainter& painter) {
            for (int i = 0; i < 19 * 18; ++i)
                painter.fillRect(45 + i % 19 * 30, 40 + i / 19 * 20, 5, 5, Qt::black);
        });
        const ImportedPlan plan = planOf("scan.png", rows, {.scale = 0.05, .autoExits = true, .people = 1});
        CHECK_NEAR(floorArea(plan), 600 + 1.5 * 0.2 - 19 * 18 * 0.0625, 0.1);
        QCOMPARE(warningsOf(plan), "");
    }

    void thinStrokesAmongThickWallsAreToldOf() {
        const std::string scan =
            scanOf([](QPainter& painter) { painter.fillRect(100, 100, 60, 1, Qt::black); });
        CHECK_CONTAINS(warningsOf(planOf("scan.png", scan, {.scale = 0.05})), "about 3 m of thin strokes");
    }

    void aPaleWallIsNotLostInSilence() {
        const std::string scan =
            scanOf([](QPainter& painter) { painter.fillRect(300, 20, 2, 380, QColor(150, 150, 150)); });
        CHECK_CONTAINS(warningsOf(planOf("scan.png", scan, {.scale = 0.05})), "darken any that are walls");
    }

    void aMapsDoorsThatAreNoWayOutStayShut() {
        const ImportedPlan plan = imports::importPlan(
            imports::readDrawing("tests/import/cases/osm-no-way-out.geojson"), {.autoExits = true});
        QCOMPARE(plan.scenario.exits.size(), 1U);
        CHECK_NEAR(widthOf(plan.scenario.exits[0]), 54 * 0.0254, 1e-4);
        CHECK_CONTAINS(ledgerOf(plan), "3 ignored (tagged as no way out)");
    }

    void polygonsAsThinAsWallsAreDoubted() {
        CHECK_CONTAINS(
            warningsOf(
                planOf("walls.wkt", "POLYGON((0 0,9 0,9 9,0 9,0 0),(.3 .3,8.7 .3,8.7 8.7,.3 8.7,.3 .3))")),
            "as thin as walls");
    }

    void aSkewedScanHasStraightWalls() {
        for (const double degrees : {0.7, 7.0, 31.0, 45.0}) {
            QImage picture(700, 700, QImage::Format_RGB32);
            picture.fill(Qt::white);
            QPainter painter(&picture);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setTransform(
                QTransform().translate(350, 350).rotate(degrees).scale(25, 25).translate(-10, -5));
            painter.fillRect(QRectF(-0.3, -0.3, 20.6, 10.6), Qt::black);
            for (const QRectF& floor :
                 {QRectF(0, 0, 12, 10), {12.2, 0, 7.8, 10}, {11, 4, 2, 1}, {19, 4, 2, 1.2}})
                painter.fillRect(floor, Qt::white);
            painter.end();
            QVERIFY(picture.save((scratch_ / "skewed.png").c_str()));
            const ImportedPlan plan = planOf("scan.png", contentOf(scratch_ / "skewed.png"),
                                             {.scale = 0.04, .autoExits = true, .people = 9});
            CHECK_NEAR(floorArea(plan), 198 + 0.2 + 0.36, 0.5);
            CHECK_NEAR(detail::length(plan.scenario.doors.at(0).line), 1, 0.04);
            CHECK_NEAR(widthOf(plan.scenario.exits.at(0)), 1.2, 0.04);
            QCOMPARE(study::designOf(plan.scenario, {.positions = 8}, {}).layouts.size(), 8U);
            QCOMPARE(study::designOf(plan.scenario, {.exit = "door1", .positions = 4}, {}).layouts.size(),
                     1 + 4U);  // with the one drawn
        }
    }

    void rowsOfWktMakeOneFloor() {
        CHECK_NEAR(floorArea(planOf("rows.wkt",
                                    "\xEF\xBB\xBFSRID=25832;polygon((0 0,20 0,20 8,0 8,0 0))\r\n\r\n"
                                    "SRID=25832;POLYGON((20 2,25 2,25 4,20 4,20 2));\r\n")),
                   170, 1e-6);
        CHECK_CONTAINS(refusalOf("map.wkt", "SRID=4326;POLYGON((7 51,12 51,12 55,7 51))"),
                       "longitude and latitude");
    }

    void polygonsAtTwoHeightsAreTwoLevels() {
        for (const auto& [name, content] :
             {std::pair("two.wkt",
                        "MULTIPOLYGON Z (((0 0 0,20 0 0,20 8 0,0 0 0)),((0 0 3,10 0 3,10 6 3,0 0 3)))"),
              std::pair("two.geojson",
                        R"({"type": "MultiPolygon", "coordinates": [[[[0,0,0],[20,0,0],[20,8,0],[0,0,0]]],)"
                        R"([[[0,0,3],[10,0,3],[10,6,3],[0,0,3]]]]})")}) {
            QCOMPARE(planOf(name, content).scenario.levels.at(1).elevation, 3);
            CHECK_NEAR(floorArea(planOf(name, content, {.level = "3"})), 30, 1e-6);
        }
    }

    void aHeaderThatMakesACupboardIsDoubted() {
        CHECK_CONTAINS(warningsOf(planOf("hall.dxf", dxf(4, dxfBox("walkablearea", 0, 0, 4000, 1000)))),
                       R"("unit: cm" gives 40.0 × 10.0 m)");
    }

    void theHeadCountIsGivenOrFollowsFromTheArea() {
        const std::string drawing = dxf(6, dxfBox("walkablearea", 0, 0, 8, 5));
        const std::vector<Segment> exits{{{8, 1}, {8, 2}}};
        QCOMPARE(simulate(planOf("room.dxf", drawing, {.exits = exits, .people = 13}).scenario).people.size(),
                 13U);
        QCOMPARE(simulate(planOf("room.dxf", drawing, {.exits = exits, .areaPerPerson = 3}).scenario)
                     .people.size(),
                 14U);
        CHECK_CONTAINS(refusalOf("room.dxf", drawing, {.people = 3, .areaPerPerson = 3}), "not both");
    }

    void damagedFilesAreRefused() {
        const std::string drawing =
            dxf(6, dxfBox("walkablearea", 0, 0, 8, 5) + dxfBox("obstacles", 1, 1, 2, 2));
        CHECK_CONTAINS(refusalOf("cut.dxf", drawing.substr(0, drawing.size() - 40)), "cut.dxf: is ");
        CHECK_CONTAINS(refusalOf("empty.png", ""), "is no readable PNG");
        CHECK_CONTAINS(refusalOf("plan.dwg", "AC1027"), "save a DWG file as DXF");
    }
};

QTEST_GUILESS_MAIN(PlanImportTest)
#include "plan_import_test.moc"
