#include <numbers>
#include <regex>

#include "tests/import/importing.hpp"
#include "tests/support/dxf.hpp"

using namespace throng;
using namespace throng::test;
using imports::ImportedPlan;
using std::numbers::pi;

namespace {

/// With a space in place of each line end, as "0 CIRCLE 8 obstacles".
std::string groups(std::string text) {
    std::ranges::replace(text, ' ', '\n');
    return text + '\n';
}

std::string roomWith(const std::string& entities, const std::string& blocks = "") {
    return dxf(6, dxfBox("walkablearea", 0, 0, 20, 10) + dxfLine("exits", {20, 4}, {20, 6}) + entities,
               blocks);
}

ImportedPlan importOf(const std::string& drawing) {
    return planOf("plan.dxf", drawing, {.people = 1});
}

/// In the form that release 13 brought, for the codes that roomWith uses.
std::string inBinary(const std::string& drawing) {
    std::string bytes("AutoCAD Binary DXF\r\n\x1a\0", 22);
    const auto put = [&](auto number) {
        const auto raw = std::bit_cast<std::array<char, sizeof number>>(number);
        bytes.append(raw.begin(), raw.end());
    };
    std::istringstream lines(drawing);
    std::int16_t code = 0;
    for (std::string value; lines >> code >> value;) {
        put(code);
        if (code < 10) bytes += value + '\0';
        if (code >= 10 && code < 60) put(std::stod(value));
        if (code == 70) put(static_cast<std::int16_t>(std::stoi(value)));
        if (code == 90) put(std::stoi(value));
    }
    return bytes;
}

}  // namespace

class EntitiesTest : public QObject {
    Q_OBJECT

private slots:
    void eachCoversItsArea_data() {
        QTest::addColumn<QString>("entity");
        QTest::addColumn<double>("covered");
        QTest::newRow("mirrored circle") << "CIRCLE 10 -5 20 5 40 1 210 0 220 0 230 -1" << pi;
        QTest::newRow("ellipse") << "ELLIPSE 10 5 20 5 11 0 21 2 40 0.5 41 0 42 6.283185307" << 2 * pi;
        QTest::newRow("bulge") << "LWPOLYLINE 70 1 10 3 20 5 42 1 10 7 20 5" << 2 * pi;
        QTest::newRow("taper") << "LWPOLYLINE 10 3 20 5 40 1 41 2 10 7 20 5" << 6.0;
        QTest::newRow("old polyline")
            << "POLYLINE 40 0.5 41 0.5 0 VERTEX 10 3 20 5 0 VERTEX 10 7 20 5 0 SEQEND" << 2.0;
        QTest::newRow("solid") << "SOLID 10 2 20 2 11 5 21 2 12 2 22 4 13 5 23 4" << 6.0;
        QTest::newRow("mpolygon") << "MPOLYGON 91 1 92 2 93 3 10 2 20 2 10 6 20 2 10 2 20 6 76 1" << 8.0;
        QTest::newRow("hatch with an island") << "HATCH 92 2 10 2 20 2 10 8 20 2 10 8 20 8 10 2 20 8 92 0 93 "
                                                 "1 72 2 10 5 20 5 40 1 50 0 51 360 73 1 75 0"
                                              << 36 - pi;
        // A parabola's segment is two thirds of the triangle of its control points.
        QTest::newRow("spline")
            << "SPLINE 70 1 71 2 40 0 40 0 40 0 40 1 40 1 40 1 10 2 20 2 10 5 20 8 10 8 20 2" << 12.0;
        QTest::newRow("multiline") << "MLINE 11 3 21 5 13 0 23 1 74 1 41 0.2 74 1 41 -0.2 "
                                      "11 8 21 5 13 0 23 1 74 1 41 0.2 74 1 41 -0.2"
                                   << 2.0;
    }

    void eachCoversItsArea() {
        QFETCH(const QString, entity);
        QFETCH(const double, covered);
        std::string text = groups("0 " + entity.toStdString());
        text.insert(text.find('\n', 2) + 1, "8\nobstacles\n");
        const ImportedPlan plan = importOf(roomWith(text));
        CHECK_NEAR(200 - floorArea(plan), covered, 0.02);
        CHECK_CONTAINS(ledgerOf(plan), "obstacles (obstacles): 1 used\n");
    }

    void blocksAreNestedScaledAndRepeated() {
        const std::string blocks = groups("0 BLOCK 2 post 10 1 20 1") + dxfBox("0", 1, 1, 1.5, 1.5) +
                                   groups("0 ENDBLK 0 BLOCK 2 row 0 INSERT 2 POST 70 3 44 2 0 ENDBLK");
        const ImportedPlan plan =
            importOf(roomWith(groups("0 INSERT 8 obstacles 2 row 10 15 20 2 41 -2"), blocks));
        CHECK_NEAR(floorArea(plan), 200 - 3 * 0.5, 1e-6);
        QVERIFY(bounds(plan.scenario.obstacles.at(2)).isApprox(Box(Point(6, 2), Point(7, 2.5))));
        CHECK_CONTAINS(refusalOf("plan.dxf", roomWith(groups("0 INSERT 2 a"),
                                                      groups("0 BLOCK 2 a 0 INSERT 2 a 0 ENDBLK"))),
                       "holds itself");
    }

    void whatIsNotUnderstoodIsCountedAndToldOf() {
        for (const char* layer : {"obstacles", "columns"}) {
            const ImportedPlan plan = importOf(
                roomWith(groups(std::format("0 3DSOLID 8 {0} 0 3DSOLID 8 {0} 0 REGION 8 {0}", layer))));
            CHECK_CONTAINS(warningsOf(plan), "were left out: 2 3DSOLID, 1 REGION");
            CHECK_CONTAINS(ledgerOf(plan), "0 used; 2 not understood (3DSOLID); 1 not understood (REGION)");
        }
        CHECK_CONTAINS(warningsOf(importOf(roomWith(groups("0 INSERT 2 core"),
                                                    groups("0 BLOCK 2 core 70 4 1 core.dwg 0 ENDBLK")))),
                       R"(external reference "core.dwg")");
    }

    void annotationsAndPaperSpaceAreIgnoredByRule() {
        const ImportedPlan plan = importOf(roomWith(
            groups("0 LEADER 8 obstacles 10 1 20 1 10 9 20 9 0 XLINE 8 obstacles 10 5 20 5 11 0 21 1") +
            dxfBox("obstacles", 2, 2, 4, 4) + groups("67 1")));
        CHECK_NEAR(floorArea(plan), 200, 1e-6);
        CHECK_CONTAINS(
            ledgerOf(plan),
            "0 used; 1 ignored (construction lines); 1 ignored (in paper space); 1 ignored (leaders)");
    }

    void aRoomIsNamedByItsTextWithoutCodesOrArea() {
        const std::string label =
            "0\nMTEXT\n8\nnotes\n10\n5\n20\n5\n40\n0.3\n1\n{\\fArial|b1;H\\U+00F6rsaal} 2\\P200 m2\n";
        QCOMPARE(importOf(roomWith(label)).scenario.rooms.at(0).name, "Hörsaal 2");
    }

    void everyWayToSaveItGivesOnePlan() {
        const std::string drawing = roomWith(dxfBox("obstacles", 2, 2, 4, 4));
        const auto withEnds = [&](const char* end) {
            return std::regex_replace(drawing, std::regex("\n"), end);
        };
        for (const std::string& variant :
             {withEnds("\r\n"), withEnds("\r"), withEnds("  \n  "), "\xEF\xBB\xBF" + drawing,
              detail::lowerCase(drawing), "999\nA title\n\n" + drawing + "\n\n", inBinary(drawing)})
            CHECK_NEAR(floorArea(importOf(variant)), 196, 1e-6);
    }

    void aDamagedNumberIsNamedByItsLine() {
        CHECK_CONTAINS(refusalOf("plan.dxf", dxf(6, groups("0 LINE 8 walls 10 x"))),
                       "line 26 should hold a number");
    }
};

QTEST_GUILESS_MAIN(EntitiesTest)
#include "entities_test.moc"
