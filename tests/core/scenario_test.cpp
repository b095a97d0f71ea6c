#include <QProcess>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;

namespace {

constexpr const char* kFixture = "tests/fixtures/scenario-1.json";
constexpr const char* kDoors = "tests/fixtures/scenario-1-doors.json";
constexpr const char* kPeople = "tests/fixtures/scenario-1-people.json";
constexpr const char* kSlices = "tests/fixtures/scenario-1-slices.json";
constexpr const char* kRoom = "data/scenarios/room.json";

std::string refusalOfText(const std::string& text) {
    Scratch scratch;
    return refusalOf([&] { return loadScenario(scratch.write("plan.json", text)); });
}

/// The verdict of an independent validator.
bool meetsSchema(const std::filesystem::path& file) {
    QProcess validator;
    validator.start(PYTHON,
                    {"-m", "jsonschema", "--instance", file.c_str(), "resources/scenario.schema.json"});
    return validator.waitForFinished() && validator.exitCode() == 0;
}

}  // namespace

class ScenarioTest : public QObject {
    Q_OBJECT

private slots:
    void format1OpensWhole() {
        const Scenario scenario = loadScenario(kFixture);
        QCOMPARE(scenario.name, "Every key of format 1");
        QCOMPARE(area(floorOf(scenario)), 60 - 1 + 4 - 1);
        QCOMPARE(std::get<Segment>(scenario.exits[0].shape).to, Point(10, 3.2));
        QCOMPARE(area(std::get<Region>(scenario.exits[1].shape)), 1);
        const CrowdSpec& visitors = scenario.crowds[0];
        QVERIFY(visitors.count == 20 && area(visitors.area) == 36 && visitors.exit == "nearest");
        const auto speed = std::get<Normal>(visitors.speed);
        QVERIFY(speed.mean == 1.2 && speed.sd == 0.2 && speed.min == 0.7 && speed.max == 1.7);
        QVERIFY(std::get<Uniform>(visitors.radius).min == 0.16 &&
                std::get<Uniform>(visitors.radius).max == 0.19);
        const auto delay = std::get<LogNormal>(visitors.delay);
        QVERIFY(delay.mu == 1 && delay.sigma == 0.4 && delay.min == 0.5 && delay.max == 8);
        QVERIFY(scenario.crowds[1].density == 0.5 && scenario.crowds[1].exit == "stair 1.2");
        QCOMPARE(scenario.crowds[2].positions.at(0), Point(12, 1));
        QCOMPARE(std::get<double>(scenario.crowds[2].delay), 3);
        QCOMPARE(scenario.model.parameters.size(), 5U);
        QCOMPARE(scenario.model.parameters.at("time_gap"), 0.5);
        QCOMPARE(scenario.seed, 7U);
    }

    void doorsAndRoomsOpenWhole() {
        const Scenario scenario = loadScenario(kDoors);
        QVERIFY(
            scenario.doors ==
            std::vector<Door>(
                {{.name = "gate", .line = {{10.15, 2}, {10.15, 3}}, .flowLimit = 0.8, .oneWay = Point(1, 0)},
                 {.name = "door2", .line = {{10, 7}, {10, 8.2}}, .opensAt = 10, .closesAt = 25}}));
        QCOMPARE(scenario.exits[0].flowLimit, 2.5);
        QVERIFY(scenario.rooms[0].name == "hall" && scenario.rooms[1].name == "room2");
        QCOMPARE(area(areaOf(scenario, scenario.crowds[0])), 100);
        // The rooms, and each opening's width times its wall's thickness.
        CHECK_NEAR(area(floorOf(scenario)), 2 * 100 + (1 + 1.2) * 0.3 + 2 * 0.4, 1e-6);
        QVERIFY(parseScenario(toJson(scenario)).doors == scenario.doors);

        const RunRecord record = simulate(scenario);
        QCOMPARE(std::ranges::count(record.people, 0U, &Person::crowd), 67);  // 100 / 1.5, rounded up
        QCOMPARE(summarise(record).evacuated, 67U + 12);
    }

    void writtenScenariosRunTheSame() {
        const Eigen::Affine2d awkward =
            Eigen::Translation2d(691'000.1, 5'336'000.7) * Eigen::Rotation2Dd(1.0);
        for (const Scenario& scenario :
             {transformed(loadScenario(kFixture), awkward), transformed(loadScenario(kDoors), awkward),
              loadScenario(kRoom, {"crowds.0.count=30"})}) {
            const Scenario copy = parseScenario(toJson(scenario));
            QCOMPARE(toJson(copy), toJson(scenario));
            QCOMPARE(simulate(copy).people[3].distance, simulate(scenario).people[3].distance);
        }
    }

    void aSavedScenarioKeepsTheVersionOfItsSet() {
        QCOMPARE(loadScenario(kFixture).model.options.at("set"), "measured-1");
        const Scenario design = loadScenario(kFixture, {"model.smoothing_time=0.3", "model.set=Design"});
        const ModelChoice saved = parseScenario(toJson(design)).model;
        QCOMPARE(saved.options.at("set"), "design-1");
        QCOMPARE(saved.parameters, (std::map<std::string, double>{{"smoothing_time", 0.3}}));
        QCOMPARE(parseScenario(toJson(loadScenario(kRoom))).model.options.at("set"), "measured-3");
    }

    void aZoneWithoutAFactorHalvesTheSpeed() {
        const Scenario scenario = loadScenario("data/scenarios/room.json",
                                               {R"j(zones=[{"area": "POLYGON ((1 1, 2 1, 2 2, 1 1))"}])j"});
        QCOMPARE(scenario.zones.at(0).speedFactor, 0.5);
    }

    void overlappingPolygonsAreUnited() {
        const Region parts = regionFromWkt(
            "GEOMETRYCOLLECTION (POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0)), "
            "MULTIPOLYGON (((2 0, 2 4, 6 4, 6 0, 2 0)), ((6 0, 7 0, 7 4, 6 4, 6 0))))");
        const Region floor = floorOf({.walkable = parts});
        QCOMPARE(area(floor), 28);
        QCOMPARE(floor.size(), 1U);
        QCOMPARE(floor[0].outline.size(), 4U);
    }

    void overridesFollowDottedPaths() {
        const Scenario scenario =
            loadScenario(kFixture, {"crowds.visitors.count=5", "crowds.visitors.speed.normal.mean=1.0",
                                    "crowds.1.exit=east", "exits.stair 1.2.name=101", "crowds.locked in=null",
                                    "obstacles=[]", "seed=18446744073709551615"});
        QCOMPARE(scenario.crowds[0].count, 5);
        QCOMPARE(std::get<Normal>(scenario.crowds[0].speed).mean, 1.0);
        QCOMPARE(scenario.crowds[1].exit, "east");
        QCOMPARE(scenario.exits[1].name, "101");
        QVERIFY(scenario.crowds.size() == 2 && scenario.obstacles.empty() && scenario.seed == UINT64_MAX);
        QCOMPARE(loadScenario(kRoom, {"model.time_gap=0.6"}).model.parameters.at("time_gap"), 0.6);
        QCOMPARE(loadScenario(kDoors, {"rooms.hall.name=101", "crowds.guests.room=101"}).crowds[0].room,
                 "101");
    }

    void badValuesAreRefusedWithTheirPlace_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("message");
        const char* file = kFixture;
        const auto row = [&](const char* change, const char* message) {
            QTest::newRow(change) << file << change << message;
        };
        row("crowds.visitors.cuont=3", R"(crowds[0].cuont: unknown key; did you mean "count"?)");
        row("Seed=3", R"(Seed: unknown key; did you mean "seed"?)");
        row("crowds.visitors.exit=eats",
            R"(crowds[0].exit: there is no exit named "eats"; did you mean "east"?)");
        row("crowds.vistors.count=3", R"(the list has no item "vistors"; did you mean "visitors"?)");
        row("crowds.visitors.count=2.5", "crowds[0].count: expected a whole number");
        row("crowds.visitors.count=1e9",
            "crowds[0].count: 1000000000 is outside the allowed range of 0 to 5000000");
        row("crowds.visitors.density=1", R"(crowds[0]: "visitors" needs exactly one of)");
        row("crowds.visitors.speed=-1", "crowds[0].speed: -1 is outside the allowed range of 0.05 to 5 m/s");
        row("crowds.visitors.speed=1,2", "crowds[0].speed: expected a number or one distribution");
        row("crowds.visitors.speed.normal.sd=-1", "sd is -1");
        row("crowds.visitors.speed.normal.min=1.69", "less than 1 % of this distribution");
        row("crowds.visitors.radius.uniform.min=0.3", "crowds[0].radius: min 0.3 is above max 0.19");
        row("crowds.visitors.delay.lognormal.mu=60", "mu is of the logarithm");
        row("crowds.visitors.rate=0", "crowds[0].rate: 0 is outside");
        row("crowds.visitors.population=imo-men", "is no standard population");
        row("crowds.visitors.population=imo-men-30-50", "crowds[0].population: sets the speed");
        row("crowds.visitors.via=[[1]]", "crowds[0].via[0]: expected a point");
        row("exits.east.closes_at=-1", "exits[0].closes_at: -1 is outside");
        row("zones=[{\"speed_factor\": 0.5}]", "zones[0].area: holds no polygon");
        row("zones=[{\"up_factor\": 0.5}]", "zones[0]: takes either");
        row("model.set=measured-9", "model.set: there is no \"measured-9\"");
        row("crowds.staff.name=visitors", R"(crowds[1].name: "visitors" is used twice)");
        row("exits=[]", "exits: there is no exit");
        row("exits.east.line=[[10,2],[10,2]]", "exits[0].line: \"east\" is 0.00 m long");
        row("exits.east.line=[10,2]", "exits[0].line[0]: expected a point");
        row("walkable=POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))",
            "walkable: not a valid polygon: Self-intersection at (2.0, 2.0)");
        row("walkable=POLYGON ((0 0, 4 0, nan 4, 0 0))", "walkable: nan is outside");
        row("walkable=POLYGON ((0 0, 4 0, 4 4, 0 0), (2 1, 3 1, 3 inf, 2 1))", "walkable: ");
        row("walkable=POLYGON ((0 0, 30000 0, 0 20000, 0 0))", "are its coordinates in metres?");
        row("walkable=POLYGON ((0 0, 4 0", "walkable: not WKT");
        row("walkable.file=absent.wkt", "absent.wkt: cannot be read");
        row("obstacles.0=LINESTRING (0 0, 1 1)", "obstacles[0]: only polygons");
        row("room.width=5", R"(room: replaces "walkable" and "exits")");
        row("room.exit_width=25", "room.exit_width: 25 is outside the allowed range of 0.1 to 20 m");
        row("model=hedway", R"(model: there is no model "hedway"; did you mean "headway"?)");
        row("model.time_step=0.2", "model.time_step: 0.2 is outside the allowed range of 0.01 to 0.1 s");
        row("model.timegap=1", R"(did you mean "time_gap"?)");
        row("format=2", "format: format 2 is newer than this version");
        row("seed", "override seed: expected KEY=VALUE");

        file = kDoors;
        row("doors.gate.oneway=[1,0]", R"(doors[0].oneway: unknown key; did you mean "one_way"?)");
        row("doors.gate.line=null", R"(doors[0]: "gate" needs "line")");
        row("doors.gate.line=[[10,2],[10,2.05]]", R"(doors[0].line: "gate" is 0.05 m long)");
        row("doors.gate.name=street", R"(doors[0].name: "street" is used twice)");
        row("doors.gate.one_way=[0,1]", "doors[0].one_way: must be a direction through");
        row("doors.gate.one_way=[0,0]", "doors[0].one_way: must be a direction through");
        row("doors.gate.flow_limit=0", "doors[0].flow_limit: 0 is outside the allowed range of 0.01 to 1000");
        row("doors.1.closes_at=10", "doors[1].closes_at: 10 s is not after opens_at");
        row("exits.street.flow_limit=-1", "exits[0].flow_limit: -1 is outside");
        row("rooms.hall.area=null", R"(rooms[0]: needs "area")");
        row("rooms.1.name=hall", R"(rooms[1].name: "hall" is used twice)");
        row("crowds.guests.room=hal",
            R"(crowds[0].room: there is no room named "hal"; did you mean "hall"?)");
        row("crowds.guests.area=POLYGON ((0 0, 4 0, 4 4, 0 0))", "crowds[0].room: takes the place of");
        row("crowds.guests.count=3", R"(crowds[0]: "guests" needs exactly one of)");
        row("crowds.guests.area_per_person=0", "crowds[0].area_per_person: 0 is outside");
    }

    void badValuesAreRefusedWithTheirPlace() {
        QFETCH(const QString, file);
        QFETCH(const QString, change);
        QFETCH(const QString, message);
        const std::string refusal =
            refusalOf([&] { return loadScenario(file.toStdString(), {change.toStdString()}); });
        QVERIFY2(refusal.starts_with(file.toStdString()), refusal.c_str());
        CHECK_CONTAINS(refusal, message.toStdString());
    }

    void allProblemsAreListedAtOnce() {
        const std::string refusal =
            refusalOf([] { return loadScenario(kRoom, {"room.width=0", "crowds.0.radius=2"}); });
        CHECK_CONTAINS(refusal, "room.width: 0 is outside");
        CHECK_CONTAINS(refusal, "crowds[0].radius: 2 is outside");
    }

    void badFilesAreRefused() {
        CHECK_CONTAINS(refusalOfText(""), "plan.json: not valid JSON");
        CHECK_CONTAINS(refusalOfText("{\n\"room\": {},\n\"seed\" 1}"), "line 3");
        CHECK_CONTAINS(refusalOfText("[1]"), "expected an object");
        CHECK_CONTAINS(refusalOfText(R"({"seed": 1, "seed": 2})"), "seed: this key is given twice");
        CHECK_CONTAINS(refusalOfText(std::string(100'000, '[')), "nest more than 32 deep");
        CHECK_CONTAINS(refusalOfText("{\"walkable\": \"" + std::string(100'000, '(') + "\"}"),
                       "nest more than 32 deep");
    }

    void filesAsPeopleTypeThemReadTheSame() {
        Scratch scratch;
        scratch.write("p.wkt", "\xEF\xBB\xBFpolygon z((0 0 1,8 0 1,\r\n8 5 1,0 5 1))\r\n\r\n");
        const Scenario scenario = loadScenario(scratch.write(
            "typed.json",
            "\xEF\xBB\xBF{\r\n// a comment\r\n\"walkable\": {\"file\": \"p.wkt\"}, \"model\": "
            "\"Headway\",\r\n"
            R"("exits": [{"line": [[8, 1], [8, 2]]}], "crowds": [{"count": 1e1, "exit": "Nearest"}]})"));
        QCOMPARE(scenario.name, "typed");
        QCOMPARE(area(floorOf(scenario)), 40);
        QCOMPARE(summarise(simulate(scenario)).evacuated, 10U);
    }

    void examplesRunAndMeetTheSchema() {
        int examples = 0;
        for (const auto& entry : std::filesystem::directory_iterator("data/scenarios")) {
            QVERIFY2(meetsSchema(entry.path()), entry.path().c_str());
            const Scenario scenario = loadScenario(entry.path());
            if (scenario.levels.empty()) {
                CHECK_SOUND(audit(scenario));
            } else {
                const BuildingAudit seen = auditBuilding(scenario);
                QCOMPARE(seen.faults, "");
                QCOMPARE(seen.record.outcome.status, Status::Complete);
            }
            ++examples;
        }
        QCOMPARE_GE(examples, 2);
    }

    void peopleAndSmokeOpenWhole() {
        const Scenario scenario = loadScenario(kPeople);
        const CrowdSpec& staff = scenario.crowds.at(0);
        QVERIFY(staff.exitShares.at("side") == 0.25 && staff.urgency == 0.6);
        QVERIFY(staff.speedUp == Distribution(0.6) && staff.speedDown == Distribution(0.7));
        const CrowdSpec& visitors = scenario.crowds.at(1);
        QVERIFY(visitors.knows == std::vector<std::string>{"main"});
        QVERIFY(visitors.groupSize == Distribution(Uniform{2, 3}));
        QCOMPARE(scenario.profiles.at(0).source, "made up");
        QVERIFY(scenario.detectionTime == 0.1 && scenario.alarmTime == 0.05);
        QVERIFY(scenario.lifts.at(0).order == Lift::Order::BottomUp && scenario.lifts[0].transferTime == 0.9);
        QVERIFY(
            (scenario.smoke.at(0) ==
             SmokeSource{
                 .extinction = 0.1, .coPpm = 1000, .co2Percent = 2, .o2Percent = 15, .level = "gallery"}));
        QVERIFY(scenario.smoke.at(1).temperature == 90 && scenario.smoke[1].from == 0.3);
        QVERIFY((scenario.tenability == Tenability{5, 8, 80, 0.1, true}));
        Scenario saved = parseScenario(toJson(scenario));
        saved.model = scenario.model;  // saving names the default
        QVERIFY(saved == scenario);

        const Scenario slices = loadScenario(kSlices);
        QCOMPARE(slices.smoke.at(0).fds, std::filesystem::absolute("tests/fixtures/fire/case.smv"));
        QVERIFY(slices.smoke[0].height == 1.8 && slices.smoke[0].offset == Point(-2, 0.5));
        QVERIFY(!slices.tenability.avoided);
    }

    void theSchemaAgreesWithTheReader() {
        Scratch scratch;
        QVERIFY(meetsSchema(kFixture));
        const char* steering = "tests/fixtures/scenario-1-steering.json";
        QVERIFY(meetsSchema(steering));
        for (const char* file : {"tests/fixtures/scenario-1-passages.json", kDoors, kPeople, kSlices})
            QVERIFY(meetsSchema(file) && meetsSchema(scratch.write("all.json", toJson(loadScenario(file)))));
        for (const char* model : {"model.name=reynolds", "model.name=naive"})
            QVERIFY(meetsSchema(scratch.write("model.json", toJson(loadScenario(steering, {model})))));
        QVERIFY(meetsSchema(scratch.write("written.json", toJson(loadScenario(kFixture)))));
        for (const char* text : {R"({"room": {}, "crowds": [{"count": 1}], "sed": 1})",
                                 R"({"room": {}, "crowds": [{"count": 1, "density": 1}]})",
                                 R"({"room": {}, "crowds": [{"count": 1, "speed": 6}]})",
                                 R"({"room": {"exit_position": 2}, "crowds": [{"count": 1}]})",
                                 R"({"room": {}, "crowds": [{"count": 1}], "model": {"time_step": 0.2}})",
                                 R"({"room": {}, "crowds": [{"count": 1, "area_per_person": 2}]})",
                                 R"({"room": {}, "crowds": [{"area_per_person": 0}]})",
                                 R"({"room": {}, "crowds": [{"count": 1}], "doors": [{"name": "a"}]})",
                                 R"({"room": {}, "crowds": [{"count": 1}], "rooms": [{"name": "a"}]})",
                                 R"({"crowds": [{"count": 1}]})"}) {
            QVERIFY2(!meetsSchema(scratch.write("bad.json", text)), text);
            QCOMPARE_NE(refusalOfText(text), "no error");
        }
    }
};

QTEST_GUILESS_MAIN(ScenarioTest)
#include "scenario_test.moc"
