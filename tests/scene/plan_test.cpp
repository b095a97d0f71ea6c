#include <tbb/parallel_for.h>

#include "core/geometry/planar.hpp"
#include "tests/scene/fields_along.hpp"
#include "tests/scene/pixels.hpp"
#include "tests/support/checks.hpp"
#include "ui/render/axes.hpp"
#include "ui/render/flow_layer.hpp"
#include "ui/scene/film.hpp"

using namespace throng;
using namespace throng::render;
using namespace throng::test;

namespace {

constexpr int kSide = 1000;

QImage throughVtk(const scene::Painting& painting) {
    return imageOf(scene::Film({kSide, kSide}, 1).frameOf(painting), {kSide, kSide});
}

QImage throughCairo(const scene::Painting& painting) {
    Sheet sheet({kSide, kSide}, 1);
    painting(sheet);
    return imageOf({sheet.pixels().begin(), sheet.pixels().end()}, {kSide, kSide});
}

/// A square of 20 m at 50 pixels a metre.
Viewport wholeCanvas() {
    return {Box(Point::Zero(), Point(kSide, kSide)), {10, 10}, 50};
}

Point whirl(const Point& at) {
    return detail::leftNormal(at - Point(10, 10));
}

std::shared_ptr<const FieldDrawing> whirlDrawing(const FieldSpec& spec) {
    const Region floor = box(0, 0, 20, 20);
    return std::make_shared<FieldDrawing>(
        drawField(std::make_shared<Fields>(fieldsAlong(floor, whirl)), drawPlan({.walkable = floor}), spec));
}

}  // namespace

class PlanTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY(scene::hasOpenGl()); }

    void eachCellHasTheColourOfItsValue() {
        const auto drawing =
            whirlDrawing({.name = "direction_x", .colours = ColourMap::Viridis, .low = -0.5, .high = 0.5});
        for (const auto draw : {throughVtk, throughCairo}) {
            const QImage image =
                draw([&](Canvas& canvas) { HeatPainter().paint(canvas, wholeCanvas(), drawing); });
            for (std::size_t cell = 0; cell < 1600; ++cell) {
                const Point centre = drawing->fields->grid.centre(cell);
                CHECK_NEAR(valueOf(pixelAt(image, 50 * centre), drawing->scale),
                           std::clamp(whirl(centre).normalized().x(), -0.5, 0.5), 0.006);
            }
        }
    }

    void cellsWithoutAValueAreToldFromTheLowest() {
        const auto heat = std::make_shared<HeatImage>(
            HeatImage{4, 1, {}, {HeatImage::kUnvisited, HeatImage::kWithoutValue, 0, 1}});
        const QImage image =
            throughVtk([&](Canvas& canvas) { canvas.fillHeat(heat, {Point(0, 0), Point(400, 100)}); });
        QCOMPARE(pixelAt(image, {50, 50}), kLightPalette.unvisited);
        QCOMPARE(pixelAt(image, {150, 50}), kNoValue);
        QCOMPARE(pixelAt(image, {250, 50}), coloursOf(ColourMap::Viridis).front());
        QCOMPARE(pixelAt(image, {350, 50}), coloursOf(ColourMap::Viridis).back());
    }

    void theColourBarHasEachValueAtItsHeight() {
        const ColourScale scale{ColourMap::Viridis, 2, 6};
        const QImage image = throughVtk(
            [&](Canvas& canvas) { paintColourBar(canvas, {Point(100, 100), Point(136, 900)}, scale); });
        for (const double value : {2.02, 3.0, 4.5, 5.98})
            CHECK_NEAR(valueOf(pixelAt(image, {118, 100 + 200 * (value - 2)}), scale), value, 0.025);
    }

    void arrowsPointAlongTheField() {
        const auto drawing = whirlDrawing({});
        const std::vector<Segment> arrows = arrowsOf(*drawing, wholeCanvas().metres(), 1.5, 1.2);
        QCOMPARE_GT(arrows.size(), 150U);
        for (const auto draw : {throughVtk, throughCairo}) {
            const QImage image = draw([&](Canvas& canvas) {
                canvas.fillBox(wholeCanvas().frame, kGaugeTeal);
                paintArrows(canvas, wholeCanvas(), *drawing, 75);
            });
            for (const Segment& arrow : arrows) {
                const Point at = detail::pointAt(arrow, 0.5);
                if (at.minCoeff() > 1 && at.maxCoeff() < 19)
                    CHECK_NEAR(degreesBetween(headingOfArrow(image, 50 * at, 60), whirl(at)), 0, 3);
            }
        }
    }

    /// As glyphs, as sprites, and as plain dots.
    void everyoneIsAtTheirPlaceInTheirColour() {
        for (const auto& [pitch, radius] : {std::pair(40, 12.0F), std::pair(16, 5.0F), std::pair(8, 1.2F)}) {
            std::vector<Disc> discs;
            for (int y = pitch; y < kSide - pitch; y += pitch) {
                for (int x = pitch; x < kSide - pitch; x += pitch)
                    discs.push_back(
                        {Point(x + 0.5, y + 0.5).cast<float>(), radius, categoryColour(discs.size())});
            }
            const QImage image = throughVtk([&](Canvas& canvas) { canvas.fillDiscs(discs, 0, kWhite); });
            for (const Disc& disc : discs) {
                const Point centre = disc.centre.cast<double>();
                QCOMPARE(pixelAt(image, centre + Point(std::max(0.0, radius - 1.5), 0)), disc.colour);
                QCOMPARE(pixelAt(image, centre + Point::Constant(0.71 * radius + 1.5)), kWhite);
            }
        }
    }

    void shapesLieOnTheSamePixelsInBothPipelines() {
        const auto paint = [](Canvas& canvas) {
            for (const double corner : {10, 490, 970})
                canvas.fillBox({Point(corner, corner), Point(corner + 20, corner + 20)}, kBlack);
        };
        QCOMPARE(throughVtk(paint).convertToFormat(QImage::Format_RGB888),
                 throughCairo(paint).convertToFormat(QImage::Format_RGB888));
    }

    void aThinWallIsAsThickAtBothEnds() {
        const QImage image = throughVtk(
            [](Canvas& canvas) { canvas.stroke(outlinesOf(box(100, 500, 900, 501.8)), 1, kBlack); });
        for (int y = 497; y < 505; ++y)
            QCOMPARE(pixelAt(image, Point(120, y)), pixelAt(image, Point(880, y)));
        QCOMPARE_NE(pixelAt(image, {120, 501}), kWhite);
    }

    void threadsDrawWhatOneWould() {
        const auto paint = [](int number) {
            return throughVtk(
                [=](Canvas& canvas) { canvas.write(std::to_string(number), {500, 500}, {0, 0}, {}); });
        };
        std::vector<QImage> images(8);
        tbb::parallel_for(0, 8, [&](int i) { images[i] = paint(i); });
        for (int i = 0; i < 8; ++i) QCOMPARE(images[i], paint(i));
        QCOMPARE_NE(images[0], images[1]);
    }
};

QTEST_GUILESS_MAIN(PlanTest)
#include "plan_test.moc"
