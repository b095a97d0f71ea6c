#include <numbers>

#include "analysis/fields/accumulator.hpp"
#include "analysis/grid/surfaces.hpp"
#include "analysis/replay/door_log.hpp"
#include "analysis/replay/sliding_density.hpp"
#include "core/scenario/levels.hpp"
#include "tests/support/checks.hpp"
#include "tests/ui/three_storeys.hpp"

using namespace throng;
using namespace throng::test;
using detail::DoorLog;
using detail::SlidingDensity;
using std::numbers::pi;

namespace {

std::filesystem::path simulated(const Scratch& scratch, const Scenario& scenario) {
    Simulation simulation{World(scenario)};
    HistoryWriter writer(scratch / "run.throng", simulation.record());
    run(simulation, {.frames = &writer});
    writer.finish();
    return scratch / "run.throng";
}

/// Two people with a free speed of 1 m/s, who are where `placesAt` says in each frame of 20 s.
std::filesystem::path staged(const Scratch& scratch,
                             const std::function<std::vector<Point>(double)>& placesAt,
                             std::optional<Player> player = {}) {
    Scenario scenario = twoRooms(0.2, 1.2);
    scenario.crowds = {crowdAt("two", placesAt(0))};
    RunRecord record = Simulation(World(scenario)).record();
    record.outcome.endTime = 20;
    record.player = std::move(player);
    HistoryWriter writer(scratch / "staged.throng", record);
    for (int i = 0; i <= 100; ++i) writer.add({0.2 * i, {0, 1}, placesAt(0.2 * i)});
    writer.finish();
    return scratch / "staged.throng";
}

/// One stands in the middle of a cell and leaps 10 m east at 10 s. The other stands at the south wall.
std::vector<Point> leapAndWait(double time) {
    return {{time < 9.9 ? 5.25 : 15.25, 6.25}, {5.25, 0.25}};
}

Eigen::Index cellAt(const Fields& fields, const Point& place) {
    return detail::indexOf(fields.grid, detail::cellOf(place, fields.grid)).value_or(-1);
}

SlidingDensity slidingOver(HistoryReader& history, const Fields& fields, double window) {
    return {history, fields.grid, fields.walkableFraction.values, window};
}

Scenario busyTower() {
    Scenario tower = threeStoreys();
    tower.crowds[0].count = 60;
    tower.crowds[1].count = 80;
    tower.crowds.push_back(crowdIn("riders", 20, box(1, 3, 5, 9)));
    tower.crowds.back().level = "second";
    tower.crowds.back().usesLifts = true;
    tower.rooms = {{"office", box(10, 0, 20, 12), "first"}, {"lobby", box(0, 0, 20, 12), "ground"}};
    return tower;
}

std::size_t waitingAt(const DoorLog& log, std::size_t door, double time) {
    std::size_t count = 0;
    for (const detail::Queue& queue : log.queuesAt(time)) count += queue.door == door ? queue.count : 0;
    return count;
}

template <typename Value>
Value required(std::optional<Value> value) {
    if (!value) throw std::runtime_error("a value is missing");
    return std::move(*value);
}

}  // namespace

class LiveMeasuresTest : public QObject {
    Q_OBJECT

private slots:
    void theDensityIsTheKernelsMeanOverTheWindow() {
        const Scratch scratch;
        HistoryReader history(staged(scratch, leapAndWait));
        const Fields means = computeFields(history);
        SlidingDensity density = slidingOver(history, means, 5);
        const auto at = [&](double x, double y) { return density.densityAt(cellAt(means, {x, y})); };
        density.moveTo(1);
        CHECK_NEAR(at(5.25, 6.25), 1 / pi, 1e-4);
        CHECK_NEAR(at(6.25, 6.75), std::exp(-1.25) / pi, 1e-4);
        // The wall cuts off the kernel beyond 0.25 m.
        CHECK_NEAR(at(5.25, 0.25), 1 / pi / (0.5 + std::erf(0.25) / 2), 0.006);

        // Of the 26 frames from 7 to 12 s, 11 come after the leap.
        density.moveTo(12.1);
        CHECK_NEAR(at(15.25, 6.25), 11.0 / 26 / pi, 1e-4);
        CHECK_NEAR(at(5.25, 6.25), 15.0 / 26 / pi, 1e-4);
        density.moveTo(14.8);
        QCOMPARE_GT(at(5.25, 6.25), 0.01);
        density.moveTo(15);
        QVERIFY(at(5.25, 6.25) == 0);
    }

    void theLevelFollowsTheScaleAndThePlayerIsLeftOut() {
        const Scratch scratch;
        HistoryReader history(staged(scratch, leapAndWait, Player{.id = 1}));
        const Fields means = computeFields(history);
        SlidingDensity density = slidingOver(history, means, 2);
        density.moveTo(8);
        const Fields live = density.laidOver(means, ServiceScale::Walkway);
        QVERIFY(live.frames == 11 && std::abs(live.from - 6) < 1e-9 && std::abs(live.to - 8) < 1e-9);
        // 0.318 persons/m² is just over the limit of A on a walkway.
        const Eigen::Index cell = cellAt(means, {5.25, 6.25});
        QCOMPARE(live.levelOfService.values[cell], 2);
        QCOMPARE(density.laidOver(means, ServiceScale::Stair).levelOfService.values[cell], 1);
        QCOMPARE_GT(live.samples.values[cell + 2], 0);
        QCOMPARE(live.samples.values[cellAt(means, {15.25, 6.25})], 0);
        QCOMPARE(live.peakDensity.values[cellAt(means, {5.25, 0.25})], 0);
    }

    void importedTracksStartLateHaveGapsAndNoWalls() {
        const Scratch scratch;
        const RunRecord record{.scenario = {.walkable = box(0, 0, 10, 10), .crowds = {crowdIn("all", 1)}},
                               .frameInterval = 0.5,
                               .people = {{.speed = 1, .radius = 0.2}},
                               .outcome = {.endTime = 104.5},
                               .source = Source{"tracks.txt", 2, 100, false, {"a"}}};
        HistoryWriter writer(scratch / "tracks.throng", record);
        for (int i = 0; i < 10; ++i) {
            const double time = 100 + 0.5 * i;
            writer.add(i == 4 || i == 5 ? Frame{time} : Frame{time, {0}, {{0.25, 0.25}}});
        }
        writer.finish();
        HistoryReader history(scratch / "tracks.throng");
        const Fields means = computeFields(history);
        const detail::TimeSeries density =
            required(detail::densityInCell(history, means, cellAt(means, {0.25, 0.25}), 1));
        CHECK_NEAR(required(density.at(100)), 1 / pi, 1e-4);
        CHECK_NEAR(required(density.at(102.5)), 1 / pi / 3, 1e-4);
        const detail::TimeSeries speed = required(detail::speedOfPerson(history, 0, 0.4));
        QVERIFY(!speed.at(99) && speed.at(101.5) == 0 && !speed.at(102.2) && speed.at(103) == 0);
    }

    void theGreatestOfAllFramesIsThePeakDensity() {
        for (const Scenario& scenario : {twoRooms(0.2, 1), busyTower()}) {
            const Scratch scratch;
            HistoryReader history(simulated(scratch, scenario));
            const Fields means =
                computeFields(history, {.cell = 0.4, .origin = {0.1, 0.3}, .crowding = true});
            SlidingDensity density = slidingOver(history, means, 0);
            Eigen::ArrayXd peak = Eigen::ArrayXd::Zero(means.density.values.size());
            for (std::size_t frame = 0; frame < history.frameCount(); ++frame) {
                density.moveTo(0.2 * static_cast<double>(frame));
                peak = peak.max(density.laidOver(means, {}).peakDensity.values);
            }
            QCOMPARE_GT(peak.maxCoeff(), 2);
            CHECK_NEAR((peak - means.peakDensity.values).abs().maxCoeff(), 0, 1e-3);
        }
    }

    void aJumpGivesTheDigitsOfPlaying() {
        const Scratch scratch;
        HistoryReader history(simulated(scratch, busyTower()));
        const Fields means = computeFields(history);
        SlidingDensity played = slidingOver(history, means, 5);
        for (int i = 0; i < 200; ++i) played.moveTo(0.13 * i);
        const std::stop_source stopped;
        stopped.request_stop();
        for (const double time : {26.0, 25.4, 27.0, 24.0, 3.0, 2.0, 0.0, 40.0, 1e6}) {
            played.moveTo(time + 1, stopped.get_token());
            played.moveTo(time);
            SlidingDensity fresh = slidingOver(history, means, 5);
            fresh.moveTo(time);
            QVERIFY((played.laidOver(means, {}).peakDensity.values ==
                     fresh.laidOver(means, {}).peakDensity.values)
                        .all());
        }
    }

    void unfitCellsAndWindowsAreRefused() {
        const Scratch scratch;
        HistoryReader history(staged(scratch, leapAndWait));
        QVERIFY_THROWS_EXCEPTION(InputError, slidingOver(history, computeFields(history, {.cell = 2}), 5));
        for (const double window : {-1.0, 61.0, std::nan("")})
            QVERIFY_THROWS_EXCEPTION(InputError, slidingOver(history, computeFields(history), window));
    }

    void aCellsCurveIsItsLiveDensity() {
        const Scratch scratch;
        const Scenario tower = busyTower();
        HistoryReader history(simulated(scratch, tower));
        const Fields means = computeFields(history);
        SlidingDensity density = slidingOver(history, means, 3);
        const detail::Storey first = detail::storeysOf(tower).at(1);
        const Fields flat = detail::fieldsOn(means, first.surfaces);
        for (const Point& place : {Point(19.7, 4.6), Point(21.2, 4.6), Point(23.6, 5.2)}) {
            const Eigen::Index cell = required(detail::cellOn(means, first.surfaces, place));
            QCOMPARE(means.samples.values[cell], flat.samples.values[cellAt(flat, place)]);
            const detail::TimeSeries curve = required(detail::densityInCell(history, means, cell, 3));
            for (const double time : {15.0, 30.1}) {
                density.moveTo(time);
                QCOMPARE_GT(density.densityAt(cell), 0.3);
                CHECK_NEAR(required(curve.at(time)), density.densityAt(cell), 1e-4);
            }
        }
        QVERIFY(!detail::cellOn(means, first.surfaces, {22, 11}));
    }

    // Both walk east at 1 m/s to the door at x = 10.1. One stands from 2 to 8 s, and the other from 4 to 12
    // s.
    void aQueueLastsFromSlowingDownToPassing() {
        const Scratch scratch;
        HistoryReader history(staged(scratch, [](double time) {
            return std::vector<Point>{{7 + time - std::clamp(time - 2, 0.0, 6.0), 4.8},
                                      {4 + time - std::clamp(time - 4, 0.0, 8.0), 5.3}};
        }));
        const DoorLog log = required(DoorLog::of(history));
        const std::vector<std::pair<double, std::size_t>> expected{{1.9, 0}, {2.1, 1}, {4.1, 2}, {9.0, 2},
                                                                   {9.2, 1}, {14, 1},  {14.2, 0}};
        for (const auto& [time, count] : expected) {
            QCOMPARE(waitingAt(log, 1, time), count);
            QCOMPARE(log.queueOf(1).at(time), static_cast<double>(count));
        }
        QVERIFY(log.queuesAt(1.9).empty());
        const detail::Queue queue = log.queuesAt(5).at(0);
        QVERIFY(queue.place.isApprox(Point(10.1, 5)) && queue.side.isApprox(Point(-1, 0)));
        QVERIFY(log.passesOf(1).at(9) == 0 && log.passesOf(1).at(9.2) == 1 && log.passesOf(1).at(20) == 2);

        const detail::TimeSeries speed = required(detail::speedOfPerson(history, 1, 0.4));
        for (const auto& [time, value] :
             {std::pair(0.0, 1.0), {3.0, 1.0}, {4.0, 0.5}, {8.0, 0.0}, {15.0, 1.0}})
            CHECK_NEAR(required(speed.at(time)), value, 1e-6);
        CHECK_NEAR(required(required(detail::speedOfPerson(history, 1, 4)).at(5)), 0.25, 1e-6);
        const detail::TimeSeries inside = required(detail::peopleInRoom(history, 0));
        QVERIFY(inside.at(8.8) == 2 && inside.at(9.2) == 1 && inside.at(14.2) == 0);
    }

    void curvesAgreeWithTheTablesOfDoorsAndRooms() {
        for (const Scenario& scenario : {twoRooms(0.2, 0.8, 100), busyTower()}) {
            const Scratch scratch;
            HistoryReader history(simulated(scratch, scenario));
            const Measures measures = required(analyse(history, {}, {})).measures;
            const DoorLog log = required(DoorLog::of(history));
            for (std::size_t i = 0; i < measures.doors.size(); ++i) {
                const DoorMeasure& door = measures.doors[i];
                const detail::TimeSeries queue = log.queueOf(i);
                std::size_t longest = 0;
                double waited = 0;
                for (std::size_t t = 1; t < queue.times.size(); ++t) {
                    longest = std::max(longest, waitingAt(log, i, queue.times[t]));
                    waited += queue.values[t - 1] * (queue.times[t] - queue.times[t - 1]);
                }
                QCOMPARE(longest, door.maxQueue);
                QCOMPARE(std::ranges::max(queue.values), door.maxQueue);
                CHECK_NEAR(waited, door.meanWait.value_or(0) * static_cast<double>(door.count), 1e-6);
                QCOMPARE(log.passesOf(i).values.back(), door.count);
                QCOMPARE(log.passesOf(i).times.back(), door.last.value_or(0));
            }
            for (std::size_t i = 0; i < measures.rooms.size(); ++i) {
                const detail::TimeSeries inside = required(detail::peopleInRoom(history, i));
                const double cleared = required(measures.rooms[i].cleared);
                QCOMPARE(inside.at(0), static_cast<double>(measures.rooms[i].peopleAtStart));
                QVERIFY(inside.at(cleared - 1e-4) > 0 && inside.at(cleared) == 0 &&
                        inside.values.back() == 0);
            }
            const double out = required(history.record().people[7].departure).time;
            const detail::TimeSeries speed = required(detail::speedOfPerson(history, 7, 0.4));
            QVERIFY(speed.at(out - 0.01) && !speed.at(out));
        }
    }

    void queuesStandWhereStairsAndLiftsAreEntered() {
        const Scratch scratch;
        HistoryReader history(simulated(scratch, busyTower()));
        const DoorLog log = required(DoorLog::of(history));
        const auto queueAt = [&](const std::string& name) {
            const auto door = std::ranges::find(log.doors(), name, &DoorMeasure::name) - log.doors().begin();
            const std::vector<detail::Queue> queues = log.queuesAt(12);
            return queues.at(std::ranges::find(queues, door, &detail::Queue::door) - queues.begin());
        };
        const detail::Queue stair = queueAt("upper2");
        QVERIFY(stair.surface == 2 && stair.place.isApprox(Point(20, 4.6)) &&
                stair.side.isApprox(Point(-1, 0)));
        QCOMPARE(queueAt("upper1").surface, 1U);
        const detail::Queue lift = queueAt("car");
        QVERIFY(lift.surface == 2 && lift.place.isApprox(Point(0, 6)) && lift.side.isApprox(Point(1, 0)));
    }

    void whatIsStoppedGivesNothing() {
        const Scratch scratch;
        HistoryReader history(staged(scratch, leapAndWait));
        const std::stop_source source;
        source.request_stop();
        const std::stop_token stop = source.get_token();
        QVERIFY(!DoorLog::of(history, stop) && !detail::speedOfPerson(history, 0, 0.4, stop));
        QVERIFY(!detail::peopleInRoom(history, 0, stop));
        QVERIFY(!detail::densityInCell(history, computeFields(history), 0, 5, stop));
    }
};

QTEST_APPLESS_MAIN(LiveMeasuresTest)
#include "live_measures_test.moc"
