#include <zlib.h>

#include <nlohmann/json.hpp>

#include "core/scenario/flight_shape.hpp"
#include "tests/import/ifc_writing.hpp"
#include "tests/import/importing.hpp"

using namespace throng;
using namespace throng::test;
using imports::ImportedPlan;

namespace {

enum class StairKind : std::uint8_t { DogLeg, Quarter, Winding, None };

struct House {
    IfcWriter::Site site;
    bool spaces = true;
    StairKind stair = StairKind::DogLeg;
};

IfcWriter::Prism block(double x0, double y0, double x1, double y1, double bottom, double top) {
    return {{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}, bottom, top};
}

/// 18 risers of 1/6 m, with treads of 0.28 m by 1.2 m, in the well at x = 8 to 12 and y = 5.4 to 8.
void addStair(IfcWriter& file, StairKind kind) {
    std::vector<IfcWriter::Prism> steps;
    const auto step = [&](const Ring& outline) {
        const double top = static_cast<double>(steps.size() + 1) / 6;
        steps.push_back({outline, top - 0.15, top});
    };
    const auto tread = [&](double x0, double y0, double x1, double y1) {
        step(block(x0, y0, x1, y1, 0, 0).outline);
    };
    const double east = 10.24;
    for (int i = 0; i < 8 && kind == StairKind::DogLeg; ++i) tread(8 + 0.28 * i, 5.4, 8.28 + 0.28 * i, 6.6);
    for (int i = 0; i < (kind == StairKind::Winding ? 6 : 8) && kind != StairKind::DogLeg; ++i) {
        const double y = 6.8 - 0.28 * ((kind == StairKind::Winding ? 6 : 8) - i);
        tread(east, y, east + 1.2, y + 0.28);
    }
    if (kind == StairKind::DogLeg) tread(east, 5.4, 12, 8);
    if (kind == StairKind::Quarter) tread(east, 6.8, east + 1.2, 8);
    if (kind == StairKind::Winding) {
        step({{east, 6.8}, {east + 1.2, 6.8}, {east + 1.2, 7.49}});
        step({{east, 6.8}, {east + 1.2, 7.49}, {east + 1.2, 8}, {east + 0.69, 8}});
        step({{east, 6.8}, {east + 0.69, 8}, {east, 8}});
    }
    for (int i = 0; i < 8; ++i) tread(east - 0.28 * (i + 1), 6.8, east - 0.28 * i, 8);
    file.product("IFCSTAIR", steps);
}

/// Two storeys of 12 x 8 m, each parted at x = 5 by a wall of 0.2 m with a door of 0.9 m. The outer door
/// is 1.2 m wide, and over it is one that leads to a drop.
IfcWriter modelOf(const House& house) {
    IfcWriter file(house.site);
    for (const auto& [name, z] : {std::pair("Upper", 3.0), std::pair("Ground", 0.0)}) {
        file.storey(name, z);
        const std::string slab = file.product("IFCSLAB", {block(-0.3, -0.3, 12.3, 8.3, z - 0.2, z)});
        if (z > 0) file.opening(slab, block(8, 5.4, 12, 8, z - 0.3, z + 0.1));
        file.door(file.product("IFCWALL", {block(-0.3, -0.3, 12.3, 0, z, z + 2.8)}),
                  block(6, -0.5, 7.2, 0.2, z, z + 2.1));
        file.door(file.product("IFCWALL", {block(5, 0, 5.2, 8, z, z + 2.8)}),
                  block(4.9, 3, 5.3, 3.9, z, z + 2.1));
        for (const auto& wall : {block(-0.3, 8, 12.3, 8.3, z, z + 2.8), block(-0.3, 0, 0, 8, z, z + 2.8),
                                 block(12, 0, 12.3, 8, z, z + 2.8)})
            file.product("IFCWALL", {wall});
        file.product("IFCCOLUMN", {block(2, 2, 2.5, 2.5, z, z + 2.8)});
        if (!house.spaces) continue;
        file.product("IFCSPACE", {block(0, 0, 5, 8, z, z + 2.8)}, std::format("{} office", name), "$,$,$,$");
        file.product("IFCSPACE", {block(5.2, 0, 12, 8, z, z + 2.8)}, std::format("{} hall", name), "$,$,$,$");
    }
    file.product("IFCSLAB", {block(-0.3, -0.3, 12.3, 8.3, 5.8, 6)});
    file.product("IFCFURNITURE", {block(1, 6, 2, 7, 0, 0.8)});
    file.product("IFCBUILDINGELEMENTPROXY", {block(3, 6, 4, 7, 0, 0.8)});
    if (house.stair != StairKind::None) addStair(file, house.stair);
    return file;
}

ImportedPlan imported(const IfcWriter& file) {
    return planOf("house.ifc", file.text(), {.autoExits = true, .people = 30});
}

std::string levelsOf(const Scenario& scenario) {
    std::string text;
    for (const Level& level : scenario.levels) text += std::format("{} {:g}; ", level.name, level.elevation);
    return text;
}

/// Why a run does not get everyone out; empty if it does.
std::string failureOf(const Scenario& scenario) {
    const RunRecord record = simulate(scenario);
    const auto inside =
        std::ranges::count_if(record.people, [](const auto& person) { return !person.departure; });
    return inside == 0 && !record.people.empty() ? ""
                                                 : std::format("{} of {} stay", inside, record.people.size());
}

std::string mapWith(const nlohmann::json& properties) {
    using nlohmann::json;
    json features = json::array();
    const auto add = [&](const json& tags, const char* type, const char* points) {
        features.push_back({{"type", "Feature"},
                            {"properties", tags},
                            {"geometry", {{"type", type}, {"coordinates", json::parse(points)}}}});
    };
    for (const char* level : {"0", "1"})
        add({{"indoor", "room"}, {"level", level}}, "Polygon",
            "[[[0, 0], [20, 0], [20, 8], [0, 8], [0, 0]]]");
    add({{"entrance", "main"}, {"level", "0"}}, "Point", "[20, 4]");
    if (!properties.is_null()) add(properties, "LineString", "[[4, 2], [9, 2]]");
    return nlohmann::ordered_json{{"type", "FeatureCollection"}, {"features", features}}.dump();
}

}  // namespace

class LevelsTest : public QObject {
    Q_OBJECT

    static bool lacksReader() {
        static const bool lacks = refusalOf("empty.ifc", "").find("needs IfcOpenShell") != std::string::npos;
        return lacks;
    }

private Q_SLOTS:
    void init() {
        if (QString(QTest::currentTestFunction()).contains("Ifc") && lacksReader())
            QSKIP("IfcOpenShell is not installed");
    }

    void anIfcHouseIsTheSameInAnyUnitAndPlace_data() {
        QTest::addColumn<bool>("odd");
        QTest::newRow("in metres, with spaces") << false;
        QTest::newRow("in millimetres, turned, far off, without spaces") << true;
    }

    void anIfcHouseIsTheSameInAnyUnitAndPlace() {
        QFETCH(const bool, odd);
        const House house = odd ? House{{true, 0.5, {5e5, 5.54e6}}, false} : House{};
        const ImportedPlan plan = imported(modelOf(house));
        const Scenario& scenario = plan.scenario;
        QCOMPARE(levelsOf(scenario), "Ground 0; stair1 landing 1.5; Upper 3; ");
        QCOMPARE(scenario.rooms.size(), 4U);
        QCOMPARE(scenario.doors.size(), 2U);
        for (const Door& door : scenario.doors) CHECK_NEAR(detail::length(door.line), 0.9, 0.002);
        // The storey less the inner wall, the column and the well, with the doorway.
        CHECK_NEAR(area(floorsOf(scenario)[2]), 96 - 1.6 - 0.25 - 4 * 2.6 + 0.18, 0.15);

        QCOMPARE(scenario.exits.size(), 1U);
        const auto placed = [&](double x, double y) -> Point {
            return house.site.shift + Eigen::Rotation2Dd(house.site.turn) * Point(x, y);
        };
        CHECK_NEAR(missOf(std::get<Segment>(scenario.exits[0].shape), placed(6, -0.3), placed(7.2, -0.3)), 0,
                   0.005);
        CHECK_CONTAINS(warningsOf(plan), "stay shut");

        QCOMPARE(scenario.stairs.size(), 2U);
        for (const Flight& flight : scenario.stairs) {
            CHECK_NEAR(detail::FlightShape(flight).width(), 1.2, 0.03);
            CHECK_NEAR(detail::FlightShape(flight).run(), 8 * 0.28, 0.02);
            CHECK_NEAR(flight.riser.value_or(0), 1.0 / 6, 0.002);
            CHECK_NEAR(flight.tread.value_or(0), 0.28, 0.005);
        }
        for (const char* row : {"IfcWall (walls): 10 used\n", "IfcDoor (doors): 4 used\n",
                                "1 ignored (furniture)", "IfcSlab (floors): 2 used; 1 ignored",
                                "IfcBuildingElementProxy (unused): 0 used; 1 not understood"})
            CHECK_CONTAINS(ledgerOf(plan), row);
        QCOMPARE(scenario.crowds.at(0).count.value_or(0) + scenario.crowds.at(1).count.value_or(0), 30);
        QCOMPARE(failureOf(scenario), "");
    }

    void ifcStairsMayTurnOnALandingOrOnWinders() {
        for (const StairKind kind : {StairKind::Quarter, StairKind::Winding}) {
            const Scenario scenario = imported(modelOf({.stair = kind})).scenario;
            QCOMPARE(scenario.stairs.size(), 2U);
            CHECK_NEAR(detail::FlightShape(scenario.stairs[0]).up().y(), 1, 0.03);
            CHECK_NEAR(detail::FlightShape(scenario.stairs[1]).up().x(), -1, 0.03);
            QCOMPARE(failureOf(scenario), "");
        }
    }

    void anIfcRampLeadsToAPlatformAndALiftHasItsStops() {
        IfcWriter file = modelOf({});
        file.product("IFCSLAB", {block(3.5, 4.5, 5, 8, 0, 0.6)});
        file.product("IFCSPACE", {block(3.5, 4.5, 5, 8, 0.6, 2.8)}, "stage", "$,$,$,$");
        file.ramp(1, 6.5, 3.5, 8, 0, 0.6);
        for (const double z : {0.0, 3.0}) {
            file.door(file.product("IFCWALL", {block(9.8, 0, 10, 2.2, z, z + 2.8)}),
                      block(9.8, 0.5, 10, 1.5, z, z + 2.1));
            file.product("IFCWALL", {block(10, 2, 12, 2.2, z, z + 2.8)});
        }
        file.product("IFCTRANSPORTELEMENT", {block(10.1, 0.1, 11.9, 1.9, 0, 2.3)}, "", "$,.ELEVATOR.");
        const Scenario scenario = imported(file).scenario;
        const auto ramp = std::ranges::find(scenario.stairs, Flight::Kind::Ramp, &Flight::kind);
        QVERIFY(ramp != scenario.stairs.end());
        CHECK_NEAR(detail::FlightShape(scenario, *ramp).rise, 0.6, 0.002);
        CHECK_NEAR(detail::FlightShape(*ramp).run(), 2.5, 0.002);
        QCOMPARE(scenario.lifts.size(), 1U);
        QCOMPARE(scenario.lifts[0].stops.size(), 2U);
        QCOMPARE(scenario.lifts[0].stops[0].level, "Ground");
        CHECK_NEAR(missOf(scenario.lifts[0].stops[1].line, {9.8, 0.5}, {9.8, 1.5}), 0, 0.005);
        QCOMPARE(failureOf(scenario), "");
    }

    void anIfcStoreyWithoutAStairIsNotHidden() {
        const ImportedPlan plan = imported(modelOf({.stair = StairKind::None}));
        QCOMPARE(levelsOf(plan.scenario), "Ground 0; Upper 3; ");
        CHECK_CONTAINS(warningsOf(plan), "no stair or lift joins \"Upper\"");
    }

    void aPackedIfcFileTakesTheOptionsOfPlans() {
        const Scratch scratch;
        gzFile packed = gzopen((scratch / "house.ifc.gz").c_str(), "wb");
        gzputs(packed, modelOf({}).text().c_str());
        gzclose(packed);
        const imports::Drawing drawing = imports::readDrawing(scratch / "house.ifc.gz");
        QCOMPARE(detail::joined(surveyOf(drawing).levels, ", "), "Ground, Upper");

        const ImportedPlan shut = importPlan(drawing, {.areaPerPerson = 10});
        QCOMPARE(shut.scenario.name, "house");
        QVERIFY(shut.scenario.exits.empty());
        QCOMPARE(shut.scenario.crowds.at(1).areaPerPerson, 10);
        CHECK_CONTAINS(warningsOf(shut), "there is no exit");
        QCOMPARE(importPlan(drawing, {.exits = {{{0, 3}, {0, 4}}}}).scenario.exits.at(0).level, "Ground");

        const ImportedPlan upper = importPlan(drawing, {.autoExits = true, .level = "upper", .people = 10});
        QCOMPARE(levelsOf(upper.scenario), "Upper 3; ");
        CHECK_NEAR(missOf(std::get<Segment>(upper.scenario.exits.at(0).shape), {8, 6.8}, {8, 8}), 0, 0.02);
        CHECK_CONTAINS(ledgerOf(upper), "IfcSpace (rooms): 2 used; 2 ignored (on another level)");
        QCOMPARE(failureOf(upper.scenario), "");
        CHECK_CONTAINS(refusalOf([&] { importPlan(drawing, {.level = "attic"}); }),
                       "the levels Ground, Upper");
        CHECK_CONTAINS(refusalOf([&] { importPlan(drawing, {.unit = "mm"}); }), "states its own unit");
    }

    void aDamagedIfcFileIsRefusedWithTheCause() {
        std::string text = modelOf({}).text();
        CHECK_CONTAINS(refusalOf("a.ifc", text.substr(0, text.size() / 2)), "a.ifc: is cut short");
        CHECK_CONTAINS(refusalOf("a.ifc", "POLYGON EMPTY"), "is no IFC file");
        CHECK_CONTAINS(refusalOf("a.ifczip", "PK\3\4 and no more"), "cannot be unpacked");
        const std::size_t line = text.rfind('\n', text.find("IFCEXTRUDEDAREASOLID"));
        text.erase(line, text.find('\n', line + 1) - line);
        CHECK_CONTAINS(refusalOf("a.ifc", text), "is damaged: Instance reference #");
    }

    void aMissingReaderIsNamed() {
        qputenv("THRONG_IFC_PYTHON", "/no/such/python");
        const std::string refusal = refusalOf("a.ifc", "");
        qunsetenv("THRONG_IFC_PYTHON");
        CHECK_CONTAINS(refusal, "install \"ifcopenshell==");
    }

    void publicIfcModelsHaveTheirDoorsAndEmpty_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"duplex", "AC20-FZK-Haus", "digital-hub", "LiNear"})
            QTest::newRow(name) << name;
    }

    void publicIfcModelsHaveTheirDoorsAndEmpty() {
        QFETCH(const QString, name);
        const auto folder = thirdPartyData() / "buildings/ifc";
        if (!exists(folder)) QSKIP("the models are not here");
        const auto known =
            nlohmann::json::parse(std::ifstream(folder / "reference.json")).at(name.toStdString());
        const ImportedPlan plan =
            importPlan(imports::readDrawing(folder / known.at("file").get<std::string>()),
                       {.autoExits = true, .areaPerPerson = 10});
        const double doors = known.at("doors");
        CHECK_NEAR(static_cast<double>(plan.scenario.doors.size() + plan.scenario.exits.size()), doors,
                   doors / 10);
        QCOMPARE(failureOf(plan.scenario), "");
    }

    void aMapsLevelsAreJoinedByItsSteps() {
        const ImportedPlan plan =
            planOf("map.geojson",
                   mapWith({{"highway", "steps"}, {"level", "0;1"}, {"incline", "down"}, {"width", "1.5"}}),
                   {.people = 20});
        QCOMPARE(levelsOf(plan.scenario), "0 0; 1 3; ");
        QCOMPARE(plan.scenario.stairs.size(), 1U);
        CHECK_NEAR(missOf(plan.scenario.stairs[0].bottom.line, {9, 1.25}, {9, 2.75}), 0, 1e-9);
        CHECK_CONTAINS(ledgerOf(plan), "4 used\n");
        QCOMPARE(failureOf(plan.scenario), "");
        CHECK_CONTAINS(warningsOf(planOf("map.geojson", mapWith(nullptr))),
                       "no stair and no exit for the level 1");
    }

    void aDrawingsHeightsAreJoinedByItsSlopingFaces() {
        std::string text = "0\nSECTION\n2\nENTITIES\n";
        for (const double z : {0.0, 3.0})
            text += std::format(
                "0\nLWPOLYLINE\n8\nwalkablearea\n38\n{}"
                "\n90\n4\n70\n1\n10\n0\n20\n0\n10\n20\n20\n0\n10\n20\n20\n8\n10\n0\n20\n8\n",
                z);
        const auto face = [&](double x0, double z0, double x1, double z1) {
            text += std::format(
                "0\n3DFACE\n8\nA-STAIRS\n10\n{0}\n20\n1\n30\n{1}\n11\n{0}\n21\n2.5\n31\n{1}\n"
                "12\n{2}\n22\n2.5\n32\n{3}\n13\n{2}\n23\n1\n33\n{3}\n",
                x0, z0, x1, z1);
        };
        face(4, 0, 6.5, 1.5);
        face(6.5, 1.5, 8, 1.5);
        face(8, 1.5, 10.5, 3);
        text += "0\nLINE\n8\nexits\n10\n20\n20\n3\n11\n20\n21\n4.2\n0\nENDSEC\n0\nEOF\n";
        const ImportedPlan plan = planOf("two.dxf", text, {.people = 20});
        QCOMPARE(levelsOf(plan.scenario), "0 0; 3 3; landing1 1.5; ");
        QCOMPARE(plan.scenario.exits.size(), 1U);
        CHECK_CONTAINS(ledgerOf(plan), "A-STAIRS (stairs): 3 used\n");
        QCOMPARE(failureOf(plan.scenario), "");
    }
};

QTEST_GUILESS_MAIN(LevelsTest)
#include "levels_test.moc"
