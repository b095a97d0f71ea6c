#include "core/geometry/line_frame.hpp"
#include "tests/support/checks.hpp"
#include "tests/ui/house.hpp"
#include "ui/render/marks.hpp"
#include "ui/render/room_labels.hpp"

using namespace throng;
using namespace throng::render;
using namespace throng::test;

namespace {

/// Notes where text is written, with letters half as wide as they are high.
class Transcript final : public Canvas {
public:
    struct Text {
        std::string words;
        Box place;  ///< in metres
        int size = 0;
    };

    Transcript(const Scenario& scenario, double scale, const Point& centre,
               const std::vector<StuckPlace>& stuck = {}, bool miniature = false)
        : Canvas(kLightPalette), view_{{Point(0, 0), Point(2000, 1400)}, centre, scale, miniature} {
        const PlanDrawing plan = drawPlan(scenario);
        paintRoomLabels(*this, view_, plan.rooms);
        paintMarks(*this, view_, plan, scenario.gauges, stuck);
    }

    [[nodiscard]] std::vector<Text> startingWith(const std::string& start) const {
        std::vector<Text> found = texts;
        std::erase_if(found, [&](const Text& text) { return !text.words.starts_with(start); });
        return found;
    }

    [[nodiscard]] std::string overlaps() const {
        std::string pairs;
        for (std::size_t i = 0; i < texts.size(); ++i) {
            for (std::size_t k = 0; k < i; ++k) {
                if (texts[i].place.intersects(texts[k].place))
                    pairs += texts[i].words + " on " + texts[k].words + "; ";
            }
        }
        return pairs;
    }

    void fill(const Mesh& /*mesh*/, Colour /*colour*/) override {}
    void stroke(const std::vector<Polyline>& /*lines*/, double /*width*/, Colour /*colour*/) override {}
    void fillDiscs(const std::vector<Disc>& /*discs*/, double /*rimWidth*/, Colour /*rim*/) override {}
    void paste(const Raster& /*raster*/, const Box& /*place*/) override {}
    void fillArrows(const std::vector<Segment>& /*shafts*/) override {}
    void fillHeat(const std::shared_ptr<const HeatImage>& /*image*/, const Box& /*place*/) override {}
    void fillBar(const Box& /*bar*/, const std::vector<Colour>& /*colours*/) override {}
    void clip(const std::optional<Box>& /*box*/) override {}
    Point sizeOf(const std::string& text, const TextStyle& style) override {
        const Point size = style.size * Point(static_cast<double>(text.size()) / 2, 1);
        return style.upright ? Point(size.reverse()) : size;
    }

    std::vector<Text> texts;

private:
    void writeCentred(const std::string& text, const Point& centre, const TextStyle& style) override {
        const Point half = sizeOf(text, style) / 2;
        texts.push_back({text, {view_.toMetres(centre - half), view_.toMetres(centre + half)}, style.size});
    }

    Viewport view_;
};

/// 60 × 12 m: twenty cells of 3 m north of a corridor, each with a door, a slow zone, two names and an exit.
Scenario rowOfCells() {
    Scenario row{.walkable = box(0, 0, 60, 12), .obstacles = {box(0, 3.9, 60, 4.1)}};
    for (int i = 0; i < 20; ++i) {
        const double x = 3.0 * i;
        if (i > 0) row.obstacles.push_back(box(x - 0.1, 4.1, x + 0.1, 12));
        row.doors.push_back({.name = std::format("door {}", i), .line = {{x + 1, 4}, {x + 2, 4}}});
        row.exits.push_back(lineExit(std::format("exit to the yard {}", i), {x + 1, 12}, {x + 2, 12}));
        row.zones.push_back({std::format("zone {}", i), box(x + 0.5, 6, x + 2.5, 7)});
        for (const char* name : {"cell", "store"})
            row.rooms.push_back({std::format("{} {}", name, i), box(x + 0.1, 4.1, x + 2.9, 12)});
    }
    return row;
}

}  // namespace

class LabelsTest : public QObject {
    Q_OBJECT

private slots:
    void noneLiesOnAnotherOrOnAWallOrADoor() {
        const Scenario row = rowOfCells();
        std::vector<Segment> lines = detail::edges(floorOf(row));
        for (const Door& door : row.doors) lines.push_back(door.line);
        for (const double scale : {3.0, 10.0, 30.0, 60.0, 100.0, 250.0}) {
            const Transcript picture(row, scale, {30, 6});
            QVERIFY(!picture.texts.empty());
            QCOMPARE(picture.overlaps(), "");
            for (const Transcript::Text& text : picture.texts) {
                const auto isHidden = [&](const Segment& line) {
                    return detail::clipped(line, text.place).has_value();
                };
                QVERIFY2(std::ranges::none_of(lines, isHidden),
                         std::format("{} at {}", text.words, scale).c_str());
            }
        }
    }

    void theyShrinkAndThinOutFromAfarAndComeBack() {
        const Transcript far(rowOfCells(), 5, {30, 6});
        QVERIFY(far.startingWith("door").empty() && far.startingWith("cell").empty());
        QCOMPARE_LT(far.startingWith("exit").size(), 20U);
        // It shows x from 21 to 39 m, which are six cells.
        const Transcript near(rowOfCells(), 2000.0 / 18, {30, 7});
        for (const char* kind : {"exit", "door", "zone", "cell"})
            QCOMPARE(near.startingWith(kind).size(), 6U);
        QCOMPARE_LT(far.startingWith("exit").at(0).size, near.startingWith("exit").at(0).size);
    }

    void anExitsNameStaysOutOfItsQueue() {
        const Transcript picture(house(), 100, {6, 4});
        QCOMPARE_GT(picture.startingWith("street").at(0).place.min().x(), 12);
    }

    void aLongNameLeavesRoomForItsLimit() {
        Scenario scenario = house();
        scenario.exits[0].name = std::string(90, 'x');
        scenario.exits[0].flowLimit = 1.5;
        QVERIFY(Transcript(scenario, 100, {6, 4}).startingWith("x").at(0).words.ends_with("x..., max 1.5/s"));
    }

    void alarmsStayAtAnyScale() {
        std::vector<StuckPlace> stuck(10);
        for (std::size_t i = 0; i < stuck.size(); ++i) {
            stuck[i].position = {28 + 0.4 * static_cast<double>(i), 8};
            stuck[i].people = 7;
            stuck[i].trapped = true;
        }
        for (const double scale : {1.0, 30.0, 100.0}) {
            const Transcript picture(rowOfCells(), scale, {30, 6}, stuck);
            QCOMPARE(picture.startingWith("7 trapped").size(), 10U);
            QCOMPARE(picture.overlaps(), "");
        }
        QCOMPARE(Transcript(rowOfCells(), 30, {30, 6}, stuck, true).texts.size(), 10U);
    }
};

QTEST_GUILESS_MAIN(LabelsTest)
#include "labels_test.moc"
