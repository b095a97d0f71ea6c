#include "ui/scene/stage.hpp"

#include <set>

#include "analysis/fields/accumulator.hpp"
#include "analysis/grid/surfaces.hpp"
#include "core/geometry/planar.hpp"
#include "tests/scene/fields_along.hpp"
#include "tests/scene/pixels.hpp"
#include "tests/support/checks.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/render/storey_figures.hpp"
#include "ui/scene/camera_file.hpp"
#include "ui/scene/film.hpp"
#include "ui/scene/gestures.hpp"

using namespace throng;
using namespace throng::render;
using namespace throng::scene;
using namespace throng::test;

namespace {

/// Different in each cell and on each storey.
double densityOf(std::size_t storey, const Point& centre) {
    return static_cast<double>(storey) + (centre.x() + 2 * centre.y()) / 70;
}

/// The three storeys, with people who walk north-east, and two at a moment: 0 on "first" and 1 on "second".
Figure towerFigure(const FieldSpec& spec = {.colours = ColourMap::Viridis, .low = 0, .high = 3}) {
    RunRecord record{.scenario = threeStoreys(), .people = {{.crowd = 0}, {.crowd = 1}}};
    for (Person& person : record.people) person.radius = 0.2;
    std::vector<Fields> storeys;
    for (std::size_t storey = 0; storey < 3; ++storey) {
        Fields& fields =
            storeys.emplace_back(fieldsAlong(box(0, 0, 20, 20), [](const Point&) { return Point(2, 1); }));
        for (Eigen::Index cell = 0; cell < 1600; ++cell)
            fields.density.values[cell] = densityOf(storey, fields.grid.centre(cell));
    }
    Figure figure = figureOf(std::make_shared<RunRecord>(record));
    figure.spec = {.field = spec, .colouring = Colouring::Crowd};
    showField(figure, std::make_shared<Fields>(detail::stacked(storeys, {"ground", "first", "second"})), spec,
              styleOf(spec.name));
    figure.moment = std::make_shared<detail::Moment>(detail::Moment{.ids = {0, 1},
                                                                    .positions = {{15, 2}, {4, 9}},
                                                                    .speeds = {0, 0},
                                                                    .surfaces = {1, 2},
                                                                    .elevations = {3, 6}});
    return figure;
}

struct Shot {
    Shot(const Figure& figure, const Perspective& perspective) {
        const auto model = std::make_shared<BuildingModel>(modelOf(figure));
        const Point size(1400, 1200);
        stage.arrange(
            {figure, perspective, model, std::make_shared<std::vector<FloorLayer>>(layersOf(*model, figure))},
            {Point::Zero(), size}, size, {});
        image =
            imageOf(Film(size.cast<int>(), 1, {stage.renderer()}).frameOf([](Canvas&) {}), size.cast<int>());
    }

    [[nodiscard]] Point placeOf(const Point& at, double elevation, double above = 0) const {
        return stage.toCanvas({at, {elevation, above}}).value_or(Point::Zero());
    }
    [[nodiscard]] Colour on(const Point& at, double elevation, double above = 0) const {
        return pixelAt(image, placeOf(at, elevation, above));
    }
    [[nodiscard]] double valueOn(const Point& at, double elevation) const {
        return valueOf(on(at, elevation), stage.scene().figure.field->scale);
    }

    Stage stage;
    QImage image;
};

bool isShadeOf(Colour found, Colour colour) {
    return std::abs(QColor(found).hue() - QColor(colour).hue()) < 6 && QColor(found).saturation() > 100;
}

}  // namespace

class StageTest : public QObject {
    Q_OBJECT

private slots:
    void fromAboveNorthIsUpAndAQuarterTurnLooksWest() {
        const Shot above(towerFigure(), {.azimuth = 0, .tilt = 90});
        CHECK_NEAR(degreesBetween(above.placeOf({5, 9}, 6) - above.placeOf({5, 3}, 6), {0, 1}), 0, 1e-4);
        CHECK_NEAR(degreesBetween(above.placeOf({9, 3}, 6) - above.placeOf({5, 3}, 6), {1, 0}), 0, 1e-4);
        const Shot turned(towerFigure(), {.azimuth = 90, .tilt = 90});
        CHECK_NEAR(degreesBetween(turned.placeOf({5, 3}, 6) - turned.placeOf({9, 3}, 6), {0, 1}), 0, 1e-4);
    }

    void eachFloorShowsItsOwnField() {
        for (const double azimuth : {20, 200}) {
            const Shot shot(towerFigure(), {.azimuth = azimuth, .tilt = 35, .heightFactor = 5});
            for (std::size_t storey = 0; storey < 3; ++storey) {
                for (const Point& centre : {Point(8.25, 6.25), Point(12.75, 4.75), Point(10.25, 7.75)})
                    CHECK_NEAR(shot.valueOn(centre, 3.0 * static_cast<double>(storey)),
                               densityOf(storey, centre), 0.02);
            }
        }
    }

    void aMapsCoordinatesLoseNothing() {
        const Point shift(500'000, 5'700'000);
        Fields fields = fieldsAlong(box(0, 0, 20, 20), [](const Point&) { return Point(1, 0); });
        for (Eigen::Index cell = 0; cell < 1600; ++cell)
            fields.density.values[cell] = static_cast<double>(cell % 2);
        fields.grid.origin += shift;
        Figure figure = figureOf(std::make_shared<RunRecord>(
            RunRecord{.scenario = {.walkable = detail::translated(box(0, 0, 20, 20), shift)}}));
        showField(figure, std::make_shared<Fields>(fields), {.colours = ColourMap::Viridis},
                  styleOf("density"));
        const Shot shot(figure, {});
        CHECK_NEAR(shot.valueOn(shift + Point(10.4, 10.25), 0), 0, 0.01);
        CHECK_NEAR(shot.valueOn(shift + Point(10.6, 10.25), 0), 1, 0.01);
    }

    void aHiddenOrFadedStoreyShowsTheOneBelow() {
        const Point centre(10.25, 6.25);
        Perspective above{.tilt = 90, .heightFactor = 1};
        CHECK_NEAR(Shot(towerFigure(), above).valueOn(centre, 6), densityOf(2, centre), 0.02);
        above.hidden = {"second"};
        const Shot hidden(towerFigure(), above);
        CHECK_NEAR(hidden.valueOn(centre, 3), densityOf(1, centre), 0.02);
        std::swap(above.hidden, above.faded);
        const int over = qRed(coloursOf(
            ColourMap::Viridis)[hidden.stage.scene().figure.field->scale.shadeOf(densityOf(2, centre))]);
        CHECK_NEAR(qRed(Shot(towerFigure(), above).on(centre, 3)),
                   std::lerp(qRed(hidden.on(centre, 3)), over, kFaint), 3);
    }

    void arrowsOnAFloorPointAlongTheField() {
        Figure figure = towerFigure();
        figure.spec.arrows = true;
        const Shot shot(figure, {.azimuth = 70, .tilt = 90, .zoom = 2, .target = Eigen::Vector3d(10, 6, 6)});
        int seen = 0;
        for (const auto& [shaft, height] : shot.stage.scene().layers->back().arrows) {
            const Point at = detail::pointAt(shaft, 0.5);
            if ((at - Point(10, 6)).norm() > 3) continue;
            const Point way = shot.placeOf(at + Point(2, 1), 6) - shot.placeOf(at, 6);
            const double length = detail::length(shaft) * shot.stage.lens().scale();
            CHECK_NEAR(degreesBetween(headingOfArrow(shot.image, shot.placeOf(at, 6), length), way), 0, 4);
            ++seen;
        }
        QCOMPARE_GT(seen, 20);
    }

    void aStairHasATreadForEachRiser() {
        Scenario scenario = threeStoreys();
        for (Flight& flight : scenario.stairs) flight.riser = 0.15;
        const BuildingModel model =
            modelOf(figureOf(std::make_shared<RunRecord>(RunRecord{.scenario = scenario})));
        const auto floor = model.storeys[1].floor.placed({});
        std::set<long> centimetres;
        for (vtkIdType i = 0; i < floor->GetNumberOfPoints(); ++i)
            centimetres.insert(std::lround(100 * floor->GetPoint(i)[2]));
        std::set<long> wanted;
        for (long height = 15; height <= 300; height += 15) wanted.insert(height);
        QCOMPARE(centimetres, wanted);
    }

    void anExitAtTheFootOfAnOutsideStairIsOnItsPlanAndAtItsHeight() {
        Scenario scenario = threeStoreys();
        scenario.levels.push_back({"doorstep", 1, box(5, -5, 6.2, -3)});
        scenario.stairs.push_back(
            {"escape", {"doorstep", {{5, -3}, {6.2, -3}}}, {"first", {{5, 0}, {6.2, 0}}}});
        scenario.exits.push_back(lineExit("yard", {5, -5}, {6.2, -5}));
        scenario.exits.back().level = "doorstep";
        scenario.exits.push_back(lineExit("bridge", {14, 0}, {16, 0}));
        scenario.exits.back().level = "second";
        const Figure figure = figureOf(std::make_shared<RunRecord>(RunRecord{.scenario = scenario}));
        QCOMPARE(figure.panels.at(1).plan->doors.size(), 1U);
        const Shot shot(figure, {});
        QVERIFY(isShadeOf(shot.on({5.6, -5}, 1, 0.03), kExitGreen));
        QVERIFY(isShadeOf(shot.on({15, 0}, 6, 0.03), kExitGreen));
    }

    void peopleStandOnTheirStoreyAndCanBePicked() {
        const Shot shot(towerFigure({.name = kNoField}), {.heightFactor = 4});
        QVERIFY(isShadeOf(shot.on({15, 2}, 3, 1.1), categoryColour(0)));
        QVERIFY(isShadeOf(shot.on({4, 9}, 6, 1.1), categoryColour(1)));
        QCOMPARE(shot.on({8, 6}, 6), kLightPalette.floor);
        QCOMPARE(shot.stage.personAt(shot.placeOf({15, 2}, 3, 1.2)), 0U);
        QCOMPARE(shot.stage.personAt(shot.placeOf({10, 6}, 6)), std::nullopt);
    }

    void aFollowedPersonIsInTheMiddleAndNothingCoversThem() {
        Figure figure = towerFigure({.name = kNoField});
        figure.chosen = 0;
        const Shot shot(figure, {.tilt = 60, .heightFactor = 1, .follows = true});
        QCOMPARE(shot.stage.opacities(), (std::vector<double>{1, 1, 0}));
        QVERIFY(isShadeOf(pixelAt(shot.image, {700, 600}), kAccent));
    }

    void someoneFollowedDownAStairIsNotLostUnderItsFloor() {
        Figure figure = towerFigure({.name = kNoField});
        figure.moment = std::make_shared<detail::Moment>(detail::Moment{
            .ids = {0}, .positions = {{20.6, 6}}, .speeds = {0}, .surfaces = {5}, .elevations = {0.3}});
        figure.chosen = 0;
        Perspective fromTheWest{.azimuth = -90, .tilt = 35, .heightFactor = 1};
        QVERIFY(Shot(figure, fromTheWest).stage.isHidden({{20.6, 6}, {0.3, 1}}));
        fromTheWest.follows = true;
        QVERIFY(isShadeOf(pixelAt(Shot(figure, fromTheWest).image, {700, 600}), kAccent));
    }

    void zoomAndPanKeepThePlaceUnderThePointer() {
        Perspective view{.target = Eigen::Vector3d(10, 6, 3), .heightFactor = 2};
        const Shot before(towerFigure(), view);
        const Eigen::Vector3d held = before.stage.lens().toScene({300, 900});
        zoom(view, before.stage, {300, 900}, 2);
        const Shot zoomed(towerFigure(), view);
        CHECK_NEAR((zoomed.stage.lens().toCanvas(held).value_or(Point::Zero()) - Point(300, 900)).norm(), 0,
                   0.01);
        CHECK_NEAR(zoomed.stage.lens().scale(), 2 * before.stage.lens().scale(), 1e-6);
        pan(view, zoomed.stage, {50, -20});
        CHECK_NEAR(
            (Shot(towerFigure(), view).stage.lens().toCanvas(held).value_or(Point::Zero()) - Point(350, 880))
                .norm(),
            0, 0.01);
    }

    void camerasOfFormatOneOpenAndAreWrittenAlike() {
        const Cameras cameras = readCameras("tests/fixtures/cameras-1.json");
        QCOMPARE(cameras,
                 (Cameras{{"overview", {}},
                          {"stair",
                           {110, 15, 2.5, Eigen::Vector3d(22, 5, 3), 1.5, 0.5, {"second"}, {"ground"}}}}));
        const Scratch scratch;
        writeCameras(scratch / "again.json", cameras);
        QCOMPARE(readCameras(scratch / "again.json"), cameras);
    }

    void aBadCameraIsRefusedWithItsPlace() {
        Scratch scratch;
        try {
            readCameras(scratch.write(
                "bad.json", R"({"cameras": [{"name": "a", "tilt": 120, "zom": 2}, {"name": "a"}]})"));
            QFAIL("it was read");
        } catch (const InputError& error) {
            for (const char* part : {"cameras[0].tilt", "zom", "cameras[1]: needs a name"})
                CHECK_CONTAINS(error.what(), part);
        }
    }
};

QTEST_GUILESS_MAIN(StageTest)
#include "stage_test.moc"
