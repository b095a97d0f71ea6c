#include <SQLiteCpp/SQLiteCpp.h>

#include <numbers>

#include "core/history/history_file.hpp"
#include "core/scenario/random.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;
namespace fs = std::filesystem;

namespace {

/// Keeps a copy of each frame that it passes on.
struct Tee final : FrameSink {
    FrameSink* onward = nullptr;
    std::vector<Frame> frames;

    void add(const Frame& frame) override {
        frames.push_back(frame);
        onward->add(frame);
    }
};

struct Recording {
    RunRecord record;
    std::vector<Frame> frames;
};

Recording recordTo(const fs::path& file, bool finish = true) {
    const Eigen::Affine2d onMap(Eigen::Translation2d(691'000, 5'336'000));
    Simulation simulation{World(transformed(doorScene(1, 100), onMap))};
    HistoryWriter writer(file, simulation.record());
    Tee tee;
    tee.onward = &writer;
    run(simulation, {.frames = &tee});
    if (finish) writer.finish();
    return {simulation.record(), tee.frames};
}

bool agree(const Frame& stored, const Frame& exact) {
    const auto close = [](const Point& a, const Point& b) {
        return (a - b).cwiseAbs().maxCoeff() < 0.002501;
    };
    return std::abs(stored.time - exact.time) < 1e-9 && stored.ids == exact.ids &&
           std::ranges::equal(stored.positions, exact.positions, close);
}

std::string refusal(const fs::path& file) {
    return refusalOf([&] {
        HistoryReader reader(file);
        Frame frame;
        while (reader.next(frame)) continue;
    });
}

}  // namespace

class HistoryTest : public QObject {
    Q_OBJECT

private slots:
    void aRunReadsBackWhole() {
        const Scratch scratch;
        const auto [record, frames] = recordTo(scratch / "h");
        HistoryReader reader(scratch / "h");
        QCOMPARE(toJson(reader.record().scenario), toJson(record.scenario));
        QCOMPARE(reader.record().outcome.status, Status::Complete);
        QCOMPARE(reader.record().outcome.agentSteps, record.outcome.agentSteps);
        const auto facts = [](const Person& p) {
            return std::tuple(p.start, p.speed, p.radius, p.delay, p.distance,
                              p.departure.value_or(Departure()).time);
        };
        QVERIFY(std::ranges::equal(reader.record().people, record.people, {}, facts, facts));

        QCOMPARE(reader.frameCount(), frames.size());
        Frame frame;
        for (const Frame& exact : frames) QVERIFY(reader.next(frame) && agree(frame, exact));
        QVERIFY(!reader.next(frame));
    }

    void framesHoldExactlyThoseWhoHaveNotCrossed() {
        const Scratch scratch;
        const auto [record, frames] = recordTo(scratch / "h");
        for (const Frame& frame : frames) {
            std::vector<std::uint32_t> inside;
            for (std::uint32_t id = 0; id < record.people.size(); ++id) {
                if (record.people[id].departure.value_or(Departure()).time > frame.time) inside.push_back(id);
            }
            QVERIFY(frame.ids == inside);
        }
    }

    void anyFrameCanBeSought() {
        const Scratch scratch;
        const std::vector<Frame> frames = recordTo(scratch / "h").frames;
        HistoryReader reader(scratch / "h");
        Frame frame;
        for (const std::size_t index : {frames.size() - 1, 0UL, 49UL, 50UL, 50UL, 120UL, 110UL, 115UL, 1UL}) {
            reader.seek(index);
            QVERIFY(reader.next(frame) && agree(frame, frames.at(index)));
        }
    }

    void peopleComeAndGoAcrossBlocks() {
        RunRecord record = Simulation(World(doorScene(1, 1))).record();
        record.people.resize(30'000, record.people.front());
        const Scratch scratch;
        HistoryWriter writer(scratch / "h", record);
        detail::Random random(1);
        std::vector<Frame> rounded(70);
        for (std::size_t number = 0; number < rounded.size(); ++number) {
            Frame exact{.time = 0.2 * static_cast<double>(number)};
            // A window of ids that slides over all blocks, with gaps in it, and now and then nobody.
            for (std::uint32_t id = 300 * number; id < 300 * number + 9000 && number % 9 != 4; ++id) {
                if (random.uniform() < 0.1) continue;
                exact.ids.push_back(id);
                exact.positions.emplace_back(Point(exact.time, -0.01 * id) + 0.1 * random.inDisc());
            }
            writer.add(exact);
            writer.round(exact, rounded[number]);
            QVERIFY(agree(rounded[number], exact));
        }
        writer.finish();
        HistoryReader reader(scratch / "h");
        const auto replay = writer.replay();
        for (FrameSource* source : {static_cast<FrameSource*>(&reader), replay.get()}) {
            Frame frame;
            for (const Frame& expected : rounded) {
                QVERIFY(source->next(frame));
                QVERIFY(frame.time == expected.time && frame.ids == expected.ids &&
                        frame.positions == expected.positions);
            }
            QVERIFY(!source->next(frame));
        }
    }

    void aChannelOfALaterReleaseIsLeftOutWithAWarning() {
        const Scratch scratch;
        const std::vector<Frame> frames = recordTo(scratch / "h").frames;
        SQLite::Database((scratch / "h").string(), SQLite::OPEN_READWRITE)
            .exec(
                "INSERT INTO channels VALUES ('dose', 0, 1000);"
                "INSERT INTO blocks SELECT first_frame, first_id, 'dose', data FROM blocks WHERE channel = "
                "'x'");
        HistoryReader reader(scratch / "h");
        CHECK_CONTAINS(reader.record().outcome.warnings.at(0), "channel \"dose\" from a later version");
        Frame frame;
        for (const Frame& exact : frames) QVERIFY(reader.next(frame) && agree(frame, exact));
    }

    void anUnfinishedFileReadsUpToItsLastChunk() {
        const Scratch scratch;
        const std::vector<Frame> frames = recordTo(scratch / "h", false).frames;
        const HistoryReader reader(scratch / "h");
        QCOMPARE(reader.frameCount(), frames.size() / 50 * 50);
        QCOMPARE(reader.record().outcome.status, Status::Interrupted);
        CHECK_CONTAINS(reader.record().outcome.warnings.at(0), "did not finish");
        QCOMPARE(summarise(reader.record()).remaining, frames[reader.frameCount() - 1].ids.size());
    }

    void aCommitCutShortIsUndone() {
        const Scratch scratch;
        const std::size_t frames = recordTo(scratch / "h").frames.size();
        SQLite::Database database((scratch / "h").string(), SQLite::OPEN_READWRITE);
        database.exec(
            "PRAGMA cache_size = 1; BEGIN; DELETE FROM people; UPDATE blocks SET data = zeroblob(99999)");
        fs::copy(scratch / "h", scratch / "killed");
        fs::copy(scratch / "h-journal", scratch / "killed-journal");
        QCOMPARE(refusal(scratch / "killed"), "no error");
        QCOMPARE(HistoryReader(scratch / "killed").frameCount(), frames);
    }

    void damageIsRefused_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("PRAGMA user_version = 4") << "history format 4 is newer";
        QTest::newRow("PRAGMA application_id = 0") << "not a Throng history";
        QTest::newRow("DROP TABLE people") << "not a readable Throng history";
        QTest::newRow("DELETE FROM chunks WHERE first_frame = 50") << "frames are damaged";
        QTest::newRow("UPDATE blocks SET data = substr(data, 1, 99)") << "frames are damaged";
        QTest::newRow("DELETE FROM blocks WHERE first_frame = 50") << "a block of people is missing";
        QTest::newRow("DELETE FROM blocks WHERE channel = 'y'") << "frames are damaged";
        QTest::newRow("UPDATE blocks SET first_id = 1") << "frames are damaged";
        QTest::newRow("DELETE FROM channels WHERE name = 'x'") << "channels do not fit";
        QTest::newRow("UPDATE channels SET steps_per_unit = 0") << "no valid scale";
        QTest::newRow("UPDATE chunks SET frames = 99 WHERE frames < 50") << "frames are damaged";
        QTest::newRow("DELETE FROM people WHERE id > 90") << "frames are damaged";
        QTest::newRow("UPDATE endings SET exit = 5") << "people are damaged";
        QTest::newRow("UPDATE run SET frame_interval = 0") << "settings are damaged";
        QTest::newRow("UPDATE run SET frame_interval = 1e308") << "settings are damaged";
        QTest::newRow("UPDATE run SET end_time = 1e999") << "a value of end_time is inf";
        QTest::newRow("UPDATE endings SET exit_time = -5") << "a value of exit_time is -5";
        QTest::newRow("UPDATE people SET start_y = 1e300") << "a value of start_y is 1e+300";
        QTest::newRow("UPDATE people SET speed = 1e39") << "a value of speed is 1e+39";
        QTest::newRow("UPDATE channels SET origin = 1e39") << "no valid scale";
        QTest::newRow("UPDATE channels SET origin = 2147483647") << "kilometres from the floor";
        // The head of a zstd frame that claims 900 MB.
        QTest::newRow("UPDATE blocks SET data = x'28b52ffda000e9a435010000'") << "no valid size";
    }

    void damageIsRefused() {
        QFETCH(const QString, message);
        const Scratch scratch;
        recordTo(scratch / "h");
        SQLite::Database((scratch / "h").string(), SQLite::OPEN_READWRITE).exec(QTest::currentDataTag());
        CHECK_CONTAINS(refusal(scratch / "h"), message.toStdString());
    }

    void otherFilesAreRefused() {
        Scratch scratch;
        recordTo(scratch / "h");
        fs::resize_file(scratch / "h", fs::file_size(scratch / "h") / 2);
        CHECK_CONTAINS(refusal(scratch / "h"), "not a readable Throng history");
        CHECK_CONTAINS(refusal(scratch.write("empty", "")), "empty: not a Throng history");
        CHECK_CONTAINS(refusal("data/scenarios/room.json"), "room.json: not a readable Throng history");
        CHECK_CONTAINS(refusal(scratch / "absent"), "absent: there is no such file");
    }

    // The fixture is the run of scenario-1-people.json.
    void levelsDosesAndGroupsOpenTogether() {
        HistoryReader reader("tests/fixtures/history-3-people.throng");
        const RunRecord& record = reader.record();
        QCOMPARE(toJson(record.scenario), toJson(loadScenario("tests/fixtures/scenario-1-people.json")));
        QCOMPARE(record.groups, (std::vector<std::uint32_t>{0, 1, 2, 3, 4, 4, 5, 5, 5, 6}));
        QCOMPARE(record.outcome.sheltered.at(0).person, 9U);
        // That one never leaves the gallery, whose gases give a dose of 1 in 981.7 s.
        CHECK_NEAR(record.outcome.doses.at(9).gases, record.outcome.endTime / 981.7, 1e-5);
        QVERIFY(std::isnan(record.outcome.doses.at(9).heat));
        Frame last;
        for (Frame frame; reader.next(frame);) last = frame;
        QCOMPARE(last.ids.back(), 9U);
        QCOMPARE(last.surfaces.back(), 1U);
        QCOMPARE(last.elevations.back(), 1.5);
    }

    // The fixture is the run of scenario-1-steering.json. Its frames must agree with its tables, which SQLite
    // alone can read.
    void format3OpensWhole() {
        HistoryReader reader("tests/fixtures/history-3.throng");
        const RunRecord& record = reader.record();
        QCOMPARE(toJson(record.scenario), toJson(loadScenario("tests/fixtures/scenario-1-steering.json")));
        QCOMPARE(summarise(record).evacuated, 12U);
        QVERIFY(record.outcome.warnings.empty());
        std::vector<Point> last(record.people.size());
        std::vector<double> walked(last.size());
        for (Frame frame; reader.next(frame);) {
            QCOMPARE(frame.facings.size(), frame.ids.size());
            QCOMPARE(std::ssize(frame.ids), std::ranges::count_if(record.people, [&](const Person& person) {
                         return person.departure.value_or(Departure()).time > frame.time;
                     }));
            for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                const std::uint32_t id = frame.ids[i];
                if (frame.time == 0)
                    CHECK_NEAR((frame.positions[i] - record.people[id].start).norm(), 0, 1e-3);
                if (frame.time > 0) walked[id] += (frame.positions[i] - last[id]).norm();
                last[id] = frame.positions[i];
                QVERIFY(frame.facings[i] >= 0 && frame.facings[i] < 2 * std::numbers::pi);
            }
        }
        for (std::size_t id = 0; id < walked.size(); ++id)
            CHECK_NEAR(walked[id], record.people[id].distance.value_or(-1), 0.4);
    }

    // The fixture is a run of scenario-1-steering.json in which person 0 was steered east, and after 1 s
    // south-east.
    void format2OpensWhole() {
        HistoryReader reader("tests/fixtures/history-2.throng");
        const RunRecord& record = reader.record();
        QCOMPARE(toJson(record.scenario), toJson(loadScenario("tests/fixtures/scenario-1-steering.json")));
        QCOMPARE(record.scenario.model.options.at("separation"), "rays");
        QCOMPARE(record.scenario.crowds[0].aspect, 0.5);
        QCOMPARE(record.resolution, 0.001);
        QCOMPARE(summarise(record).evacuated, 12U);
        const Player player = record.player.value_or(Player{.id = 99});
        QCOMPARE(player.id, 0U);
        QCOMPARE(player.inputs.size(), 2U);
        QCOMPARE(player.inputs[1].time, 1);
        QCOMPARE(player.inputs[1].velocity, Point(1, -0.5));
        for (Frame frame; reader.next(frame);) {
            QCOMPARE(frame.facings.size(), frame.ids.size());
            QCOMPARE(std::ssize(frame.ids), std::ranges::count_if(record.people, [&](const Person& person) {
                         return person.departure.value_or(Departure()).time > frame.time;
                     }));
            if (frame.time == 0) CHECK_NEAR((frame.positions[0] - Point(1, 3.5)).norm(), 0, 1e-9);
            if (frame.time == 4)
                CHECK_NEAR(frame.facings[0], 2 * std::numbers::pi + std::atan2(-0.5, 1), 0.02);
        }
    }

    // The fixture is the run of scenario-1.json. Its frames must agree with its tables, which SQLite alone
    // can read.
    void format1OpensWhole() {
        HistoryReader reader("tests/fixtures/history-1.throng");
        const RunRecord& record = reader.record();
        QCOMPARE(toJson(record.scenario), toJson(loadScenario("tests/fixtures/scenario-1.json")));
        QCOMPARE(record.outcome.status, Status::Stalled);
        QCOMPARE(record.outcome.stuck.at(0).position, Point(12, 1));
        QCOMPARE(std::tuple(summarise(record).evacuated, summarise(record).trapped), std::tuple(22U, 1U));

        std::vector<Point> last;
        last.reserve(record.people.size());
        for (const Person& person : record.people) last.push_back(person.start);
        std::vector<double> walked(last.size());
        for (Frame frame; reader.next(frame);) {
            for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                walked[frame.ids[i]] +=
                    (frame.positions[i] - std::exchange(last[frame.ids[i]], frame.positions[i])).norm();
            }
        }
        QCOMPARE_GT(reader.frameCount(), 50U);
        for (std::size_t id = 0; id < walked.size(); ++id)
            CHECK_NEAR(walked[id], record.people[id].distance.value_or(-1), 0.4);
    }
};

QTEST_APPLESS_MAIN(HistoryTest)
#include "history_test.moc"
