#include <QImage>

#include "analysis/fields/accumulator.hpp"
#include "tests/support/checks.hpp"
#include "ui/render/figure_painter.hpp"
#include "ui/render/image_writer.hpp"
#include "ui/render/plan_layers.hpp"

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
};

struct Picture {
    QImage image;
    PageLayout page;

    [[nodiscard]] Colour pixel(const Point& at) const {
        return image.pixel(static_cast<int>(at.x()), image.height() - 1 - static_cast<int>(at.y())) &
               0xffffffU;
    }
    [[nodiscard]] Colour on(double x, double y) const { return pixel(page.plan.toPixels(Point(x, y))); }
};

}  // namespace

class RenderTest : public QObject {
    Q_OBJECT

    Picture draw(const Scene& scene, FieldView view) {
        const FieldFigure figure = makeFigure(view, scene.record, scene.fields);
        std::ostringstream png;
        writer_.writePng(png, figure);
        return {QImage::fromData(QByteArray::fromStdString(png.str())), layOut(figure)};
    }

    ImageWriter writer_;

private slots:
    // The expected colours are Matplotlib's, at places between those that our maps are built from.
    void colourMapsFollowTheirOriginals() {
        constexpr std::array kPlaces{38, 115, 166, 242};
        const std::map<ColourMap, std::array<Colour, 4>> originals{
            {ColourMap::Viridis, {0x463480, 0x25848e, 0x2fb47c, 0xdde318}},
            {ColourMap::MagmaReversed, {0xfebf84, 0xdc4869, 0x932b80, 0x241253}},
            {ColourMap::PlasmaReversed, {0xfeba2c, 0xd6556d, 0xa11b9b, 0x2c0594}}};
        for (const auto& [map, expected] : originals) {
            const std::vector<Colour> colours = coloursOf(map);
            for (std::size_t i = 0; i < kPlaces.size(); ++i)
                CHECK_NEAR(lightness(colours[kPlaces[i]]), lightness(expected[i]), 1);
            const double way = map == ColourMap::Viridis ? 1 : -1;
            for (int i = 4; i < 256; ++i)
                QCOMPARE_GT(way * (lightness(colours[i]) - lightness(colours[i - 4])), 0);
        }
    }

    void ticksAreRoundNumbers() {
        QCOMPARE(roundStep(0.13), 0.2);
        QCOMPARE(roundStep(50), 50);
        const std::vector<Tick> ticks = ticksBetween(-0.25, 0.6, 0.2);
        QCOMPARE(ticks.size(), 5U);
        QCOMPARE(ticks[0].label + ' ' + ticks[1].label + ' ' + ticks[4].label, "-0.2 0.0 0.6");
    }

    void cellsWallsAndExitsAreWhereThePlanHasThem() {
        const Picture picture = draw(Scene(), FieldView::Density);
        const std::vector<Colour> colours = coloursOf(ColourMap::MagmaReversed);
        QCOMPARE(picture.image.size(), QSize(picture.page.size.x(), picture.page.size.y()));
        // The scale ends at 0.26, the first round value above the greatest, 0.25 persons/m².
        QCOMPARE(picture.on(1, 1), colours[static_cast<int>(256 * 0.25 / 0.26)]);
        QCOMPARE(picture.on(6.2, 7), colours[static_cast<int>(256 * 0.125 / 0.26)]);
        QCOMPARE(picture.on(7, 7), kPaper);
        QCOMPARE(picture.on(7, 3), kUnvisited);
        QCOMPARE(picture.on(5, 0), kInk);
        QCOMPARE(picture.on(10, 5.8), kExitGreen);
        QCOMPARE(picture.on(10, 7), kInk);
        const Box& bar = picture.page.colourBar;
        QCOMPARE(picture.pixel({bar.center().x(), bar.min().y() + 3}), colours.front());
        QCOMPARE(picture.pixel({bar.center().x(), bar.max().y() - 4}), colours.back());
    }

    void zeroUnvisitedAndNeverLeftAllDiffer() {
        QCOMPARE(draw(Scene(), FieldView::Direction).on(1, 1), coloursOf(ColourMap::Viridis).front());
        const Picture times = draw(Scene(), FieldView::TimeToExit);
        QCOMPARE(times.on(1, 1), kNoValue);
        QCOMPARE(times.on(7, 3), kUnvisited);
        QCOMPARE(times.on(3, 7), coloursOf(ColourMap::PlasmaReversed).back());
    }

    void anArrowPointsTheWayPeopleWalked() {
        const Picture picture = draw(Scene(), FieldView::Direction);
        const Point centre = picture.page.plan.toPixels(Point(3, 7));
        QCOMPARE(picture.pixel(centre + Point(0, -25)), kPaper);
        QCOMPARE(picture.pixel(centre + Point(4, 14)), kPaper);  // the head is wider than the shaft
        QCOMPARE_NE(picture.pixel(centre + Point(4, -14)), kPaper);
        QCOMPARE_NE(picture.pixel(centre + Point(20, 0)), kPaper);
    }

    void namesAreDrawnAsTyped() {
        const auto inkOf = [&](const std::string& name) {
            Scene scene;
            scene.record.scenario.name = name;
            const QImage title = draw(scene, FieldView::Density).image.copy(0, 0, 2000, 90);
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
