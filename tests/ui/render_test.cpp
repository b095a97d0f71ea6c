#include <QImage>
#include <set>

#include "analysis/fields/accumulator.hpp"
#include "analysis/measures/curves.hpp"
#include "tests/support/checks.hpp"
#include "tests/ui/house.hpp"
#include "ui/render/chart.hpp"
#include "ui/render/import_preview.hpp"
#include "ui/render/page.hpp"
#include "ui/scene/shoot.hpp"

using namespace throng;
using namespace throng::render;
using namespace throng::test;

namespace {

/// CIE L* of an sRGB colour.
double lightness(Colour colour) {
    const auto linear = [&](unsigned shift) {
        const double value = ((colour >> shift) & 255U) / 255.0;
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return 116 * std::cbrt(0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0)) - 16;
}

/// On 2 m cells in a room with a pillar: one person stands at (1, 1) and never leaves, and one walks north
/// at 1 m/s in the cell round (3, 7).
struct Scene {
    RunRecord record{.scenario = doorScene(2), .people = {{}, {}}};
    Fields fields;

    Scene() {
        record.scenario.obstacles = {box(6.5, 6.5, 7.5, 7.5)};
        FieldAccumulator accumulator(floorOf(record.scenario), {.cell = 2}, 1, {std::nullopt, 10.5, 1});
        accumulator.add({0, {0, 1, 2}, {{1, 1}, {3, 6.5}, {7, 6.2}}});
        accumulator.add({1, {0, 1}, {{1, 1}, {3, 7.5}}});
        fields = accumulator.finish();
    }

    [[nodiscard]] Figure figure(const FieldSpec& spec) const {
        Figure result;
        result.plan = std::make_shared<PlanDrawing>(drawPlan(record.scenario));
        result.record = std::make_shared<RunRecord>(record);
        result.field =
            std::make_shared<FieldDrawing>(drawField(std::make_shared<Fields>(fields), *result.plan, spec));
        return result;
    }
};

struct Picture {
    QImage image;
    Page page;

    [[nodiscard]] Colour pixel(const Point& at) const {
        return image.pixel(static_cast<int>(at.x() * page.scale),
                           image.height() - 1 - static_cast<int>(at.y() * page.scale)) &
               0xffffffU;
    }
    [[nodiscard]] Colour on(double x, double y) const {
        return pixel(page.layout.plan.toCanvas(Point(x, y)));
    }
};

Picture draw(const Figure& figure, const std::optional<Eigen::Vector2i>& pixels = {}) {
    std::ostringstream png;
    scene::writePage(png, ImageFormat::Png, figure, textOf(figure), pixels);
    return {QImage::fromData(QByteArray::fromStdString(png.str())), layOutPage(figure, pixels)};
}

Picture draw(const Scene& scene, const std::string& field) {
    return draw(scene.figure({.name = field}));
}

Picture drawPlanOf(const Scenario& scenario) {
    return draw({.plan = std::make_shared<PlanDrawing>(drawPlan(scenario)),
                 .record = std::make_shared<RunRecord>(RunRecord{.scenario = scenario})});
}

/// The pixels darker than a middle grey, in a part of the plan.
int inkIn(const Picture& picture, const Region& part) {
    const Box place = picture.page.layout.plan.toCanvas(bounds(part));
    int count = 0;
    for (int x = 0; x < place.sizes().x(); ++x) {
        for (int y = 0; y < place.sizes().y(); ++y)
            count += qGray(picture.pixel(place.min() + Point(x, y))) < 128 ? 1 : 0;
    }
    return count;
}

Picture drawPreview(const imports::ImportedPlan& imported) {
    const ImportPreview preview(imported);
    Picture picture;
    picture.page.layout.plan = Viewport::fitting({Point(150, 100), Point(1600, 1150)}, preview.extent(), 60);
    Sheet sheet({2000, 1200}, 1);
    preview.paint(sheet, picture.page.layout.plan);
    picture.image = QImage(sheet.pixels().data(), 2000, 1200, QImage::Format_RGB32).copy();
    return picture;
}

}  // namespace

class RenderTest : public QObject {
    Q_OBJECT

private slots:
    // The expected colours are Matplotlib's, at places between those that our maps are built from.
    void colourMapsFollowTheirOriginals() {
        constexpr std::array kPlaces{38, 115, 166, 242};
        const std::map<ColourMap, std::array<Colour, 4>> originals{
            {ColourMap::Viridis, {0x463480, 0x25848e, 0x2fb47c, 0xdde318}},
            {ColourMap::MagmaReversed, {0xfebf84, 0xdc4869, 0x932b80, 0x241253}},
            {ColourMap::PlasmaReversed, {0xfeba2c, 0xd6556d, 0xa11b9b, 0x2c0594}}};
        for (const auto& [map, expected] : originals) {
            const std::vector<Colour>& colours = coloursOf(map);
            for (std::size_t i = 0; i < kPlaces.size(); ++i)
                CHECK_NEAR(lightness(colours[kPlaces[i]]), lightness(expected[i]), 1);
            const double way = map == ColourMap::Viridis ? 1 : -1;
            for (int i = 4; i < 256; ++i)
                QCOMPARE_GT(way * (lightness(colours[i]) - lightness(colours[i - 4])), 0);
        }
    }

    void ticksAreRoundNumbers() {
        QCOMPARE(detail::roundStep(0.13), 0.2);
        QCOMPARE(detail::roundStep(50), 50);
        const std::vector<Tick> ticks = ticksBetween(-0.25, 0.6, 0.2);
        QCOMPARE(ticks.size(), 5U);
        QCOMPARE(ticks[0].label + ' ' + ticks[1].label + ' ' + ticks[4].label, "-0.2 0.0 0.6");
    }

    void cellsWallsAndExitsAreWhereThePlanHasThem() {
        const Picture picture = draw(Scene(), "density");
        const std::vector<Colour>& colours = coloursOf(ColourMap::MagmaReversed);
        QCOMPARE(picture.image.size(), QSize(2000, picture.page.pixels.y()));
        // The scale ends at 0.26, the first round value above the greatest, 0.25 persons/m².
        QCOMPARE(picture.on(1, 1), colours[static_cast<int>(256 * 0.25 / 0.26)]);
        QCOMPARE(picture.on(6.2, 7), colours[static_cast<int>(256 * 0.125 / 0.26)]);
        QCOMPARE(picture.on(7, 7), kLightPalette.wall);
        QCOMPARE(picture.on(7, 3), kLightPalette.unvisited);
        QCOMPARE(picture.on(5, 0), kBlack);
        QCOMPARE(picture.on(10, 5.8), kExitGreen);
        QCOMPARE(picture.on(10, 7), kBlack);
        const Box& frame = picture.page.layout.plan.frame;
        const Box bar(frame.corner(Box::BottomRight) + Point(36, 0), frame.max() + Point(72, 0));
        QCOMPARE(picture.pixel({bar.center().x(), bar.min().y() + 2}), colours.front());
        QCOMPARE(picture.pixel({bar.center().x(), bar.max().y() - 4}), colours.back());
    }

    void wallsAreSolidAndACourtyardIsNot() {
        Scenario scenario{.walkable = box(0, 0, 20, 10)};
        scenario.walkable[0].holes = {box(2, 2, 2.4, 8)[0].outline, box(10, 2, 16, 8)[0].outline};
        scenario.walkable.push_back(box(20.3, 0, 25, 10)[0]);
        const Picture picture = drawPlanOf(scenario);
        QCOMPARE(picture.on(2.2, 5), kLightPalette.wall);
        QCOMPARE(picture.on(20.15, 5), kLightPalette.wall);
        QCOMPARE(picture.on(13, 5), kWhite);
        QCOMPARE(picture.on(6, 5), kLightPalette.floor);
    }

    void anExitLooksOpenWhereverItLiesInItsWall() {
        for (const double x : {11.5, 11.7, 12.0}) {
            Scenario scenario = house();
            scenario.exits[0].shape = Segment{{x, 5}, {x, 6.2}};
            const Picture picture = drawPlanOf(scenario);
            for (const double across : {11.6, 11.85}) {
                QCOMPARE_GT(qGray(picture.on(across, 5.1)), 200);
                QCOMPARE(picture.on(across, 4.9), kLightPalette.wall);
            }
            QCOMPARE(picture.on(6.1, 2.1), kLightPalette.floor);
        }
    }

    void aRoomsNameLiesInsideItOrIsLeftOut() {
        Scenario scenario{.walkable = box(0, 0, 40, 40)};
        const Ring ell{{1, 1}, {30, 1}, {30, 9}, {9, 9}, {9, 30}, {1, 30}};
        scenario.rooms = {{"corridor", {{.outline = ell}}}, {"a broom cupboard", box(34, 34, 35, 35)}};
        const Picture picture = drawPlanOf(scenario);
        QCOMPARE_GT(inkIn(picture, box(1, 1, 30, 30)), 100);
        QCOMPARE(inkIn(picture, box(9, 9, 39, 39)), 0);
    }

    void aOneWayDoorsArrowPointsItsWay() {
        Scenario scenario{.walkable = box(0, 0, 30, 20),
                          .doors = {{.name = "gate", .line = {{9, 5}, {9, 8}}}}};
        for (const double way : {1.0, -1.0}) {
            scenario.doors[0].oneWay = Point(way, 0.3);
            const Picture picture = drawPlanOf(scenario);
            const Point middle = picture.page.layout.plan.toCanvas(Point(9, 6.5));
            QCOMPARE(picture.on(9, 5.3), kDoorViolet);
            QCOMPARE(picture.pixel(middle + Point(way * 15, 8)), kDoorViolet);  // a barb
            QCOMPARE(picture.pixel(middle + Point(-way * 15, 8)), kLightPalette.floor);
        }
    }

    void aPreviewTellsWhatWasUnderstoodFromWhatWasDrawn() {
        imports::ImportedPlan imported{.scenario = house()};
        const Picture plain = drawPreview(imported);
        QCOMPARE(plain.on(0.25, 4), kLightPalette.wall);
        QCOMPARE(plain.on(6, 2.2), kDoorViolet);
        QCOMPARE(plain.on(12, 5.2), kExitGreen);

        imported.outerDoors = {{{2, 0}, {3, 0}}};
        imported.closedOpenings = {{{8, 0}, {9, 0}}};
        imported.sealedRooms = {imported.scenario.rooms[0]};
        imported.drawn = {
            {{{7, 1}, {10, 1}}, true}, {{{7, 7}, {10, 7}}, false}, {{{900, 0}, {901, 0}}, true}};
        const Picture full = drawPreview(imported);
        QVERIFY(full.page.layout.plan.metres().isApprox(plain.page.layout.plan.metres()));
        const std::set<Colour> openings{full.on(2.5, 0), full.on(8.5, 0), full.on(5, 0), kExitGreen};
        QCOMPARE(openings.size(), 4U);
        QCOMPARE_LT(qGreen(full.on(2, 2)), qGreen(plain.on(2, 2)) - 20);
        QCOMPARE(full.on(9, 2), plain.on(9, 2));
        QCOMPARE_LT(qGray(full.on(8, 1)), qGray(full.on(8, 7)) - 20);
        QCOMPARE_LT(qGray(full.on(8, 7)), qGray(plain.on(8, 7)));
    }

    void aPreviewIsWrittenInTheFormatOfItsName() {
        Scratch scratch;
        const imports::ImportedPlan imported{.scenario = house()};
        for (const auto& [name, mark] : {std::pair("a.PNG", "PNG"), {"a.svg", "<svg"}, {"a.pdf", "%PDF"}}) {
            writeImportPreview(scratch / name, imported);
            CHECK_CONTAINS(contentOf(scratch / name).substr(0, 100), mark);
        }
        const auto kept = scratch.write("a.jpg", "old");
        CHECK_CONTAINS(refusalOf([&] { writeImportPreview(kept, imported); }), "must end in .png");
        QCOMPARE(contentOf(kept), "old");
    }

    void zeroUnvisitedAndNeverLeftAllDiffer() {
        QCOMPARE(draw(Scene(), "direction").on(1, 1), coloursOf(ColourMap::Viridis).front());
        const Picture times = draw(Scene(), "time_to_exit");
        QCOMPARE(times.on(1, 1), kNoValue);
        QCOMPARE(times.on(7, 3), kLightPalette.unvisited);
        QCOMPARE(times.on(3, 7), coloursOf(ColourMap::PlasmaReversed).back());
    }

    void anArrowPointsTheWayPeopleWalked() {
        const Picture picture = draw(Scene(), "direction");
        const Point centre = picture.page.layout.plan.toCanvas(Point(3, 7));
        QCOMPARE(picture.pixel(centre + Point(0, -25)), kWhite);
        QCOMPARE(picture.pixel(centre + Point(4, 14)), kWhite);  // the head is wider than the shaft
        QCOMPARE_NE(picture.pixel(centre + Point(4, -14)), kWhite);
        QCOMPARE_NE(picture.pixel(centre + Point(20, 0)), kWhite);
    }

    void aChosenRangeSizeAndPartOfThePlanAreKept() {
        Figure figure = Scene().figure({.colours = ColourMap::Greys, .low = 0.1, .high = 0.2});
        figure.spec.shown = Box(Point(0, 0), Point(8, 8));
        const Picture picture = draw(figure, Eigen::Vector2i(900, 700));
        QCOMPARE(picture.image.size(), QSize(900, 700));
        CHECK_NEAR(picture.page.layout.plan.metres().sizes().minCoeff(), 8, 1e-9);
        QCOMPARE(picture.on(1, 1), coloursOf(ColourMap::Greys).back());
        QCOMPARE(picture.on(6.2, 7), coloursOf(ColourMap::Greys)[63]);  // 0.125 is a quarter of the way
        QVERIFY(figure.field->scale.valuesAbove && figure.field->scale.valuesBelow);
    }

    void aFieldWithASignIsCentredOnZero() {
        const Figure figure = Scene().figure({.name = "mean_vy"});
        QCOMPARE(figure.field->scale.low, -1);
        QCOMPARE(draw(figure).on(1, 1), coloursOf(ColourMap::BlueRed)[128]);
    }

    void everyFieldHasAStyle() {
        const Scene scene;
        for (const Field* field : scene.fields.all())
            QCOMPARE(&(scene.fields.*styleOf(field->name)->field), field);
    }

    void theContourOfACone() {
        Grid grid{.cellSize = 0.5, .origin = {500'000, 5'600'000}};
        for (int i = 0; i < 1600; ++i) grid.cells.emplace_back(i % 40 - 20, i / 40 - 20);
        Field cone{.values = Eigen::ArrayXd(1600), .hasData = Eigen::ArrayX<bool>(1600)};
        for (int i = 0; i < 1600; ++i) {
            cone.values[i] = (grid.centre(i) - grid.origin).norm();
            cone.hasData[i] = grid.cells[i].y() >= 0;
        }
        const std::vector<Contour> contours = contoursOf(grid, cone, {{6, "6"}, {99, "99"}});
        QCOMPARE(contours.size(), 1U);
        QCOMPARE(contours[0].lines.size(), 1U);
        const Polyline& arc = contours[0].lines[0];
        for (const Point& point : arc) {
            CHECK_NEAR((point - grid.origin).norm(), 6, 0.01);
            QCOMPARE_GE(point.y() - grid.origin.y(), 0.25);
        }
        CHECK_NEAR((arc.front() - arc.back()).norm(), 12, 0.05);
    }

    void peopleAreToScaleAndTheTrappedStandOut() {
        Scene scene;
        scene.record.people = {{.speed = 2, .radius = 0.3},
                               {.trapped = true, .radius = 0.2},
                               {.radius = 0.2, .departure = Departure{0, 9}}};
        Figure figure = scene.figure({.name = kNoField});
        figure.moment = std::make_shared<detail::Moment>(
            detail::Moment{1, {0, 1, 2}, {{2, 2}, {5, 5}, {8, 2}}, {1, 0, 0}});
        const Picture speeds = draw(figure);
        QCOMPARE(speeds.on(2.26, 2), coloursOf(ColourMap::Viridis)[128]);
        QCOMPARE(speeds.on(2.32, 2), kLightPalette.floor);
        QCOMPARE(speeds.on(5, 5), kAlarm);
        figure.spec.colouring = Colouring::Exit;
        const Picture exits = draw(figure);
        QCOMPARE(exits.on(8, 2), categoryColour(0));
        QCOMPARE_NE(exits.on(2, 2), categoryColour(0));  // has taken no exit
    }

    void aChartPutsItsLineOnItsAxes() {
        Sheet sheet({1000, 600}, 1);
        const Plot plot =
            paintChart(sheet, {Point(0, 0), Point(1000, 600)}, {"", {0, 10, 40}, {{"a", {80, 20, 20}}}});
        const Picture picture{QImage(sheet.pixels().data(), 1000, 600, QImage::Format_RGB32)};
        QCOMPARE(plot.seconds, 40);
        QCOMPARE(picture.pixel(plot.frame.min() + plot.frame.sizes().cwiseProduct(Point(0.125, 0.625))),
                 categoryColour(0));
        QCOMPARE(picture.pixel(plot.frame.min() + plot.frame.sizes().cwiseProduct(Point(0.9, 0.25))),
                 categoryColour(0));
    }

    void namesAreDrawnAsTyped() {
        const auto inkOf = [&](const std::string& name) {
            Scene scene;
            scene.record.scenario.name = name;
            const QImage title = draw(scene, "density").image.copy(0, 0, 2000, 90);
            int right = 0;
            for (int x = 0; x < title.width(); ++x) {
                for (int y = 0; y < title.height(); ++y) right = qGray(title.pixel(x, y)) < 128 ? x : right;
            }
            return right;
        };
        QCOMPARE_GT(inkOf("$a$"), inkOf("a") + 40);  // as a formula, the dollar signs would vanish
        QCOMPARE_GT(inkOf("a|b"), inkOf("ab") + 5);
        QCOMPARE_LT(inkOf(std::string(5000, 'W')), 1970);
    }
};

QTEST_APPLESS_MAIN(RenderTest)
#include "render_test.moc"
