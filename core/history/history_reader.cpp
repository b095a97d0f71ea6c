#include <SQLiteCpp/SQLiteCpp.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "core/history/history_file.hpp"
#include "core/history/history_schema.hpp"
#include "core/history/stored_frames.hpp"
#include "core/history/varint.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/scenario/validation.hpp"

namespace throng {
namespace {

namespace fs = std::filesystem;

void require(bool sound, const char* part) {
    if (!sound) throw InputError("", std::format("its {} are damaged", part));
}

/// Names the file in whatever goes wrong while reading it.
template <typename Read>
auto reading(const fs::path& file, const Read& read) {
    try {
        return read();
    } catch (const SQLite::Exception& error) {
        throw InputError(file.string(), std::format("not a readable Throng history: {}", error.what()));
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

SQLite::Database open(const fs::path& file) {
    if (!fs::is_regular_file(file)) throw InputError("", "there is no such file");
    // With leave to write, where the file allows it, so that SQLite can undo a commit that a kill cut short.
    SQLite::Database database(fs::absolute(file).string(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX,
                              10'000);
    database.exec("PRAGMA query_only = ON");
    if (database.execAndGet("PRAGMA application_id").getInt() != detail::kHistoryApplicationId) {
        throw InputError("", "not a Throng history");
    }
    if (const int format = database.execAndGet("PRAGMA user_version").getInt(); format > kHistoryFormat) {
        throw InputError(
            "", std::format("history format {} is newer than this version of Throng, which reads up to {}",
                            format, kHistoryFormat));
    }
    return database;
}

// No checksum guards the tables. These are far wider than any run needs, and keep sums and casts in range.
constexpr detail::Range kStoredTime{-1, 1e12};
constexpr detail::Range kStoredInterval{1e-9, 1e9};
constexpr detail::Range kStoredLength{-1e12, 1e12};
constexpr detail::Range kStoredSpeed{0, 1000};
constexpr detail::Range kStoredRadius{0, 10};
constexpr detail::Range kStoredDose{0, 1e300};

double numberAt(const SQLite::Statement& row, int column, const detail::Range& range) {
    const double number = row.getColumn(column).getDouble();
    if (!range.contains(number))
        throw InputError(
            "", std::format("it is damaged: a value of {} is {}", row.getColumnName(column), number));
    return number;
}

Point pointAt(const SQLite::Statement& row, int column) {
    return {numberAt(row, column, kStoredLength), numberAt(row, column + 1, kStoredLength)};
}

/// Where its people can be, with a wide margin. Measured tracks may stray anywhere.
Box reachOf(const RunRecord& record) {
    if (record.source) return {Point::Constant(-HUGE_VAL), Point::Constant(HUGE_VAL)};
    Box box = bounds(record.scenario.walkable);
    for (const Level& level : record.scenario.levels) box.extend(bounds(level.walkable));
    if (record.scenario.room) box.extend(Point::Zero());
    const Point margin = Point::Constant(2 * detail::kLargestExtent);
    return {box.min() - margin, box.max() + margin};
}

Status statusNamed(const std::string& name) {
    for (const Status status : {Status::Complete, Status::Stalled, Status::TimeLimit, Status::Interrupted}) {
        if (nameOf(status) == name) return status;
    }
    throw InputError("", "its status is unknown");
}

}  // namespace

class HistoryReader::Store {
public:
    explicit Store(const fs::path& path) : file(path), database_(open(path)) {
        const SQLite::Transaction snapshot(database_);  // the run may still be writing
        if (database_.tableExists("source")) readSource();
        readRun();
        readPeople();
        require(!record.source || record.source->ids.size() == record.people.size(), "people");
        if (database_.tableExists("members")) readGroups();
        readNotes();
        if (database_.tableExists("sheltered")) readBuilding();
        if (database_.tableExists("doses")) readDoses();
        if (database_.execAndGet("PRAGMA user_version").getInt() >= 2) readSinceFormat2();
        reach_ = reachOf(record);
        frames = std::make_unique<detail::StoredFrames>(database_, record);
        for (const std::string& name : frames->unknownChannels()) {
            record.outcome.warnings.push_back(std::format(
                "this history has a channel \"{}\" from a later version of Throng, which is left out", name));
        }
    }

    bool next(Frame& frame) const {
        if (!frames->next(frame)) return false;
        if (!std::ranges::all_of(frame.positions, [&](const Point& point) { return reach_.contains(point); }))
            detail::refuseFrames("someone is kilometres from the floor");
        return true;
    }

    fs::path file;
    RunRecord record;
    std::unique_ptr<detail::StoredFrames> frames;

private:
    void readGroups() {
        SQLite::Statement row(database_, "SELECT id, group_id FROM members ORDER BY id");
        while (row.executeStep()) {
            const std::int64_t group = row.getColumn(1).getInt64();
            require(row.getColumn(0).getInt64() == std::ssize(record.groups) && group >= 0 &&
                        group < std::ssize(record.people),
                    "people");
            record.groups.push_back(static_cast<std::uint32_t>(group));
        }
        require(record.groups.size() == record.people.size(), "people");
    }

    void readSource() {
        SQLite::Statement row(database_, "SELECT file, frame_rate, start_time, has_floor FROM source");
        require(row.executeStep(), "settings");
        Source source{row.getColumn(0).getString(), row.getColumn(1).getDouble(),
                      row.getColumn(2).getDouble(), row.getColumn(3).getInt() != 0};
        require(kStoredInterval.contains(source.frameRate) && source.startTime >= 0 && source.startTime < 1e9,
                "settings");
        SQLite::Statement name(database_, "SELECT name FROM source_ids ORDER BY id");
        while (name.executeStep()) source.ids.push_back(name.getColumn(0).getString());
        record.source = std::move(source);
    }

    void readRun() {
        SQLite::Statement run(database_,
                              "SELECT version, scenario, frame_interval, status, "
                              "end_time, max_overlap, agent_steps FROM run");
        require(run.executeStep(), "settings");
        record.version = run.getColumn(0).getString();
        record.scenario = parseScenario(run.getColumn(1).getString());
        record.scenario.model = detail::withDefaults(record.scenario.model);
        if (record.source) {
            detail::checkFloorAndGauges(record.scenario);
        } else if (auto problems = validate(record.scenario); !problems.empty()) {
            throw InputError(std::move(problems));
        }
        record.frameInterval = run.getColumn(2).getDouble();
        require(kStoredInterval.contains(record.frameInterval), "settings");
        Outcome& outcome = record.outcome;
        outcome.endTime = numberAt(run, 4, kStoredTime);
        outcome.maxOverlap = numberAt(run, 5, kStoredLength);
        outcome.agentSteps = run.getColumn(6).getInt64();
        if (run.isColumnNull(3)) {
            outcome.warnings.push_back(std::format(
                "the run did not finish writing this history, which ends at {:.1f} s", outcome.endTime));
        } else {
            outcome.status = statusNamed(run.getColumn(3).getString());
        }
    }

    void readPeople() {
        const std::size_t exits = exitNamesOf(record).size();
        SQLite::Statement row(database_,
                              "SELECT id, crowd, start_x, start_y, speed, radius, delay, trapped, exit, "
                              "exit_time, distance FROM people LEFT JOIN endings USING (id) ORDER BY id");
        while (row.executeStep()) {
            Person person{.crowd = row.getColumn(1).getUInt(),
                          .trapped = row.getColumn(7).getInt() != 0,
                          .start = pointAt(row, 2),
                          .speed = numberAt(row, 4, kStoredSpeed),
                          .radius = numberAt(row, 5, kStoredRadius),
                          .delay = numberAt(row, 6, kStoredTime)};
            if (!row.isColumnNull(8))
                person.departure = {row.getColumn(8).getUInt(), numberAt(row, 9, kStoredTime)};
            if (!row.isColumnNull(10)) person.distance = numberAt(row, 10, kStoredLength);
            require(row.getColumn(0).getInt64() == std::ssize(record.people) &&
                        std::ssize(record.people) < detail::kMostPeople &&
                        person.crowd < record.scenario.crowds.size() &&
                        (!person.departure || person.departure->exit < exits),
                    "people");
            record.people.push_back(person);
        }
    }

    void readNotes() {
        SQLite::Statement stuck(database_, "SELECT x, y, people, trapped FROM stuck ORDER BY rowid");
        while (stuck.executeStep()) {
            record.outcome.stuck.push_back(
                {pointAt(stuck, 0), stuck.getColumn(2).getUInt(), stuck.getColumn(3).getInt() != 0});
        }
        SQLite::Statement warning(database_, "SELECT text FROM warnings ORDER BY rowid");
        while (warning.executeStep()) record.outcome.warnings.push_back(warning.getColumn(0).getString());
    }

    void readBuilding() {
        SQLite::Statement row(database_, "SELECT id, refuge, time FROM sheltered ORDER BY rowid");
        std::vector<bool> seen(record.people.size());
        while (row.executeStep()) {
            const Sheltered one{row.getColumn(0).getUInt(), row.getColumn(1).getUInt(),
                                numberAt(row, 2, kStoredTime)};
            require(one.person < seen.size() && !seen[one.person] && !record.people[one.person].departure &&
                        one.refuge < record.scenario.refuges.size(),
                    "people");
            seen[one.person] = true;
            record.outcome.sheltered.push_back(one);
        }
        SQLite::Statement level(database_, "SELECT level FROM stuck_levels ORDER BY rowid");
        for (StuckPlace& place : record.outcome.stuck) {
            require(level.executeStep(), "people");
            place.level = level.getColumn(0).getString();
        }
    }

    void readDoses() {
        SQLite::Statement row(database_, "SELECT gases, heat FROM doses ORDER BY id");
        const auto doseAt = [&](int column) {
            return row.isColumnNull(column) ? NAN : numberAt(row, column, kStoredDose);
        };
        while (row.executeStep()) record.outcome.doses.push_back({doseAt(0), doseAt(1)});
        require(record.outcome.doses.size() == record.people.size(), "people");
    }

    void readSinceFormat2() {
        SQLite::Statement run(database_, "SELECT resolution, player FROM run");
        run.executeStep();
        record.resolution = run.getColumn(0).getDouble();
        require(record.resolution >= 1e-6 && record.resolution <= 1, "settings");
        if (run.isColumnNull(1)) return;
        Player player{.id = run.getColumn(1).getUInt()};
        require(player.id < record.people.size(), "people");
        SQLite::Statement input(database_, "SELECT time, vx, vy FROM player_inputs ORDER BY rowid");
        while (input.executeStep())
            player.inputs.push_back({numberAt(input, 0, kStoredTime), pointAt(input, 1)});
        record.player = std::move(player);
    }

    SQLite::Database database_;
    Box reach_;
};

HistoryReader::HistoryReader(const fs::path& file)
    : store_(reading(file, [&] { return std::make_unique<Store>(file); })) {}

HistoryReader::~HistoryReader() = default;

const RunRecord& HistoryReader::record() const {
    return store_->record;
}

std::size_t HistoryReader::frameCount() const {
    return store_->frames->count();
}

void HistoryReader::seek(std::size_t frame) {
    store_->frames->seek(frame);
}

bool HistoryReader::next(Frame& frame) {
    return reading(store_->file, [&] { return store_->next(frame); });
}

}  // namespace throng
