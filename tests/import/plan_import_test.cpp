#include "core/import/plan_import.hpp"

#include <QImage>
#include <QPainter>

#include "core/geometry/planar.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dxf.hpp"

using namespace throng;
using namespace throng::test;
using imports::ImportedPlan;
using imports::PlanOptions;

class PlanImportTest : public QObject {
    Q_OBJECT

    ImportedPlan planOf(const std::string& name, const std::string& content,
                        const PlanOptions& options = {}) {
        return imports::importPlan(imports::readDrawing(scratch_.write(name, content)), options);
    }

    std::string refusalOf(const std::string& name, const std::string& content,
                          const PlanOptions& options = {}) {
        try {
            return "accepted: " + planOf(name, content, options).summary;
        } catch (const InputError& error) {
            return error.what();
        }
    }

    Scratch scratch_;

private slots:
    void oneRoomInAnyUnitHasOneSize() {
        for (const auto& [header, perMetre] :
             {std::pair(6, 1.0), std::pair(5, 100.0), std::pair(4, 1000.0)}) {
            const ImportedPlan plan =
                planOf("room.dxf", dxf(header, dxfBox("Walkable Area", 0, 0, 8 * perMetre, 5 * perMetre)));
            CHECK_CONTAINS(plan.summary, "8.00 × 5.00 m and covers 40.0 m²");
            CHECK_CONTAINS(plan.warnings.at(0), "there is no exit");
        }
    }

    void aHeaderThatLiesIsNamedWithTheFlag() {
        const std::string drawing = dxf(4, dxfBox("walkablearea", 0, 0, 8, 5));
        CHECK_CONTAINS(refusalOf("room.dxf", drawing), "unit that its header gives");
        CHECK_CONTAINS(refusalOf("room.dxf", drawing), "--unit m gives 8.0 × 5.0 m");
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
        CHECK_CONTAINS(plan.warnings.at(0), "no head count for 1 of 2 crowds");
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
        CHECK_CONTAINS(plan.warnings.at(0), "gaps in the outer wall were closed");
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
        CHECK_CONTAINS(refusalOf("plan.png", content), "--scale");
        const Region floor = floorOf(planOf("plan.png", content, {.scale = 0.05}).scenario);
        CHECK_NEAR(area(floor), 10 * 5 - 1, 1e-3);
        QVERIFY(bounds({{floor.at(0).holes.at(0)}}).center().isApprox(Point(2, 4.5)));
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
