#include "ui/render/streamlines.hpp"

#include "tests/scene/fields_along.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::render;
using namespace throng::test;

class StreamlinesTest : public QObject {
    Q_OBJECT

private slots:
    void streamlinesFollowAWhirlAndEnd() {
        const Point eye(10, 10);
        const Region floor = box(0, 0, 20, 20);
        const auto lines = streamlinesOf(
            fieldsAlong(floor, [&](const Point& at) { return Point(eye.y() - at.y(), at.x() - eye.x()); }),
            floor, 1);
        QCOMPARE_GT(lines.size(), 8U);
        for (const std::vector<Point>& line : lines) {
            for (const Point& point : line) CHECK_NEAR((point - eye).norm(), (line[0] - eye).norm(), 0.06);
            const Point spoke = line[0] - eye;
            QCOMPARE_GT(Point(-spoke.y(), spoke.x()).dot(line[1] - line[0]), 0);
        }
    }

    void noStreamlineCrossesAThinWall() {
        const Region floor = floorOf({.walkable = box(0, 0, 20, 20), .obstacles = {box(10.1, 0, 10.11, 20)}});
        const auto lines =
            streamlinesOf(fieldsAlong(floor, [](const Point&) { return Point(1, 0); }), floor, 1);
        QCOMPARE(lines.size(), 40U);
        for (const std::vector<Point>& line : lines) {
            CHECK_NEAR(line.back().x() - line.front().x(), 10, 0.5);
            QCOMPARE(line.front().x() < 10.1, line.back().x() < 10.1);
        }
    }
};

QTEST_APPLESS_MAIN(StreamlinesTest)
#include "streamlines_test.moc"
