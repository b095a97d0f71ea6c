#include "ui/document/document.hpp"

#include "core/phrase.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/ui/house.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/references.hpp"
#include "ui/jobs/wording.hpp"
#include "ui/tools/dimension.hpp"

using namespace throng;
using namespace throng::gui;
using namespace throng::test;

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void aSettingIsCalledByItsWidget() {
        using detail::errorAt;
        QCOMPARE(
            messageOf(errorAt(Setting::Unit, "too small; " + detail::mention(Setting::Unit, "cm") + " fits")
                          .within("a.dxf")),
            "a.dxf: “Unit”: too small; “Unit: cm” fits");
        QCOMPARE(messageOf(errorAt(Setting::RoomsTable, "there are no rooms")), "there are no rooms");
        QCOMPARE(messageOf(InputError("--odd.json", "cannot be read")), "--odd.json: cannot be read");
    }

    void dimensionsReadAsPeopleTypeThem() {
        using enum Dimension::Kind;
        const std::vector<std::tuple<const char*, Dimension::Kind, Point>> cases{
            {"4", Length, {4, 0}},         {" .5 M", Length, {0.5, 0}},
            {"1,2 m", Length, {1.2, 0}},   {"900mm", Length, {0.9, 0}},
            {"4x2.5", Size, {4, 2.5}},     {"4,5 X 30 cm", Size, {4.5, 0.3}},
            {"4 × -2", Size, {4, -2}},     {"2 < 90°", Step, {0, 2}},
            {"2, 5", Place, {2, 5}},       {"-2,5; 1,5", Place, {-2.5, 1.5}},
            {"2.5,1.5", Place, {2.5, 1.5}}};
        for (const auto& [text, kind, value] : cases) {
            const Dimension read = parseDimension(text);
            QVERIFY2(read.kind == kind && (read.value - value).norm() < 1e-12, text);
        }
        for (const char* text : {"2,5", "1,2,3", "1,200"})
            CHECK_CONTAINS(refusalOf([&] { parseDimension(text); }), "comma");
        for (const char* text : {"", "4 x", "four", "1e9", "4 ft"})
            CHECK_CONTAINS(refusalOf([&] { parseDimension(text); }), "Type a length");
        CHECK_CONTAINS(refusalOf([] { parseLength("0"); }), "above zero");
    }

    void anExitGoesWithItsWall() {
        Scenario scenario{.walkable = box(0, 0, 10, 10), .exits = {lineExit("door", {10, 4}, {10, 6})}};
        move(scenario, {Kind::Floor}, {1, 2});
        QCOMPARE(scenario.exits[0], lineExit("door", {11, 6}, {11, 8}));
        fitInto(scenario, {Kind::Floor}, {Point(1, 2), Point(11, 30)});
        QCOMPARE(scenario.exits[0], lineExit("door", {11, 6}, {11, 8}));
        // The wall turns to run along (3, 4), and the door keeps its width and its share of the way.
        reshape(scenario, {Kind::Floor}, {.region = {{.outline = {{1, 2}, {11, 2}, {27.8, 24.4}, {1, 30}}}}});
        QCOMPARE(scenario.exits[0], lineExit("door", {13.4, 5.2}, {14.6, 6.8}));
    }

    void aDoorGoesWithItsWallAndKeepsItsWay() {
        Scenario scenario = house();
        scenario.doors[0].oneWay = Point(1, 0);
        move(scenario, {Kind::Obstacle, 1}, {1, 0});
        QCOMPARE(scenario.doors[0].line, (Segment{{7, 2}, {7, 3}}));
        QCOMPARE(scenario.exits, house().exits);
        reshape(scenario, {Kind::Door}, {Outline::Form::Line, {{.outline = {{7.6, 2.8}, {7, 2}}}}});
        QCOMPARE(scenario.doors[0].oneWay, Point(0.8, -0.6));
    }

    void crowdsStayWhenTheirRoomIsRenamedOrRemoved() {
        Scenario scenario = house();
        renameRoom(scenario, 0, "lobby");
        QCOMPARE(scenario, house());
        renameRoom(scenario, 0, "study");
        QCOMPARE(scenario.crowds[0].room, "study");
        remove(scenario, {Kind::Room, 0});
        QCOMPARE(scenario.crowds[0], crowdIn("staff", 30, house().rooms[0].area));
    }

    void doorsAndExitsGetNamesOfTheirOwn() {
        Scenario scenario = house();
        scenario.exits[0].name = "door2";
        duplicate(scenario, {Kind::Door}, {1, 1});
        QCOMPARE(scenario.doors.at(1), (Door{.name = "door3", .line = {{6, 4}, {6, 5}}}));
    }

    void aPlainRoomKeepsAFlowLimitThroughEdits() {
        Scenario scenario{.room = Room{10, 8, 2, 0.5, Compass::North}};
        setExitFlowLimit(scenario, 0, 1.5);
        setWidth(scenario, {Kind::Exit}, 1);
        QCOMPARE(exitsOf(scenario).at(0),
                 (Exit{.name = "exit", .shape = Segment{{4.5, 8}, {5.5, 8}}, .flowLimit = 1.5}));
    }

    void aRoomBecomesAPlanOnlyWhenItMust() {
        Scenario scenario{.room = Room{10, 8, 2, 0.5, Compass::North}};
        addObstacle(scenario, box(1, 1, 2, 2));
        fitInto(scenario, {Kind::Floor}, {Point(0, 0), Point(10, 12)});
        QCOMPARE(scenario.room, (Room{10, 12, 2, 0.5, Compass::North}));
        const Region floor = floorOf(scenario);
        addExit(scenario, Segment{{0, 1}, {0, 2}});
        QVERIFY(!scenario.room && floorOf(scenario) == floor);
        QCOMPARE(scenario.exits,
                 (std::vector{lineExit("exit", {4, 12}, {6, 12}), lineExit("exit2", {0, 1}, {0, 2})}));
    }

    void aCrowdIsNotQuietlySentElsewhere() {
        Scenario scenario{.walkable = box(0, 0, 9, 9),
                          .exits = {lineExit("a", {9, 1}, {9, 2}), lineExit("b", {9, 5}, {9, 6})},
                          .crowds = {crowdIn("c", 5)}};
        scenario.crowds[0].exit = "b";
        renameExit(scenario, 0, "b");
        renameExit(scenario, 0, "first");
        QCOMPARE(scenario.crowds[0].exit, "b");
        remove(scenario, {Kind::Exit, 1});
        QCOMPARE(validate(scenario).at(0).place, "crowds[0].exit");
    }

    void everySavedDraftOpensAgain() {
        Scratch scratch;
        Document document;
        document.replace({.name = "draft"}, {});
        document.add("", [](Scenario& scenario) {
            return addFloor(scenario, {.outline = {{0, 0}, {2, 2}, {2, 0}, {0, 2}}});
        });
        document.edit("",
                      [](Scenario& scenario) { move(scenario, {Kind::Floor}, {1e8, 0}); });  // past the limit
        QCOMPARE(document.steps().count(), 1);
        document.save(QString::fromStdString(scratch / "draft.json"));
        Document reopened;
        reopened.replace(loadDraft(scratch / "draft.json"), {});
        QCOMPARE(reopened.scenario(), document.scenario());
        CHECK_CONTAINS(
            refusalOf([&] { loadDraft(scratch.write("far.json", R"({"room": {"width": 1e300}})")); }),
            "far.json: room");
    }

    void aFailedSaveLeavesTheDocumentUnsaved() {
        const Scratch scratch;
        Document document;
        document.edit("", [](Scenario& scenario) { scenario.seed = 7; });
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 document.save(QString::fromStdString(scratch / "no/folder.json")));
        QVERIFY(document.isModified() && document.file().isEmpty());
    }

    void aStoredDraftWithAPictureOpensWhole() {
        const Scenario draft = loadDraft("tests/fixtures/scenario-1-draft.json");
        QCOMPARE(draft.background, (Background{"tests/scans/ground floor.png", {-1.5, 2}, 42.5, 0.35}));
        QVERIFY(draft.walkable == box(0, 0, 12, 8) && draft.exits.empty() && draft.crowds.empty());
    }

    void theBackgroundIsNoPartOfARun() {
        Scenario traced = doorScene(1);
        traced.background = Background{"plan.png"};
        QVERIFY(runsAlike(traced, doorScene(1)) && !runsAlike(traced, doorScene(1.1)));
        QVERIFY(!Simulation(World(traced)).record().scenario.background);
    }
};

QTEST_GUILESS_MAIN(DocumentTest)
#include "document_test.moc"
