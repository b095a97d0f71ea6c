#include <SQLiteCpp/SQLiteCpp.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "core/history/chunk_codec.hpp"
#include "core/history/history_file.hpp"
#include "core/history/history_schema.hpp"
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

Point pointAt(const SQLite::Statement& row, int column) {
    return {row.getColumn(column).getDouble(), row.getColumn(column + 1).getDouble()};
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
        const Point origin = readRun();
        readPeople();
        require(!record.source || record.source->ids.size() == record.people.size(), "people");
        readNotes();
        readChunkIndex();
        if (database_.execAndGet("PRAGMA user_version").getInt() >= 2) readSinceFormat2();
        decoder_ = detail::ChunkDecoder(detail::ChunkFormat::of(record, origin));
    }

    [[nodiscard]] std::size_t frameCount() const { return chunkStarts_.back(); }

    bool next(Frame& frame) {
        if (wanted >= frameCount()) return false;
        if (wanted < decoded_ || wanted >= chunkEnd_) openChunk();
        for (; decoded_ <= wanted; ++decoded_) decoder_.next(frame);
        frame.time = record.startTime() + static_cast<double>(wanted++) * record.frameInterval;
        return true;
    }

    fs::path file;
    RunRecord record;
    std::size_t wanted = 0;

private:
    void readSource() {
        SQLite::Statement row(database_, "SELECT file, frame_rate, start_time, has_floor FROM source");
        require(row.executeStep(), "settings");
        Source source{row.getColumn(0).getString(), row.getColumn(1).getDouble(),
                      row.getColumn(2).getDouble(), row.getColumn(3).getInt() != 0};
        require(source.frameRate > 0 && source.startTime >= 0 && source.startTime < 1e9, "settings");
        SQLite::Statement name(database_, "SELECT name FROM source_ids ORDER BY id");
        while (name.executeStep()) source.ids.push_back(name.getColumn(0).getString());
        record.source = std::move(source);
    }

    Point readRun() {
        SQLite::Statement run(database_,
                              "SELECT version, scenario, frame_interval, origin_x, origin_y, status, "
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
        require(
            record.frameInterval > 0 && std::isfinite(record.frameInterval) && pointAt(run, 3).allFinite(),
            "settings");
        Outcome& outcome = record.outcome;
        outcome.endTime = run.getColumn(6).getDouble();
        outcome.maxOverlap = run.getColumn(7).getDouble();
        outcome.agentSteps = run.getColumn(8).getInt64();
        if (run.isColumnNull(5)) {
            outcome.warnings.push_back(std::format(
                "the run did not finish writing this history, which ends at {:.1f} s", outcome.endTime));
        } else {
            outcome.status = statusNamed(run.getColumn(5).getString());
        }
        return pointAt(run, 3);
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
                          .speed = row.getColumn(4).getDouble(),
                          .radius = row.getColumn(5).getDouble(),
                          .delay = row.getColumn(6).getDouble()};
            if (!row.isColumnNull(8))
                person.departure = {row.getColumn(8).getUInt(), row.getColumn(9).getDouble()};
            if (!row.isColumnNull(10)) person.distance = row.getColumn(10).getDouble();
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
            player.inputs.push_back({input.getColumn(0).getDouble(), pointAt(input, 1)});
        record.player = std::move(player);
    }

    void readChunkIndex() {
        SQLite::Statement chunk(database_, "SELECT first_frame, frames FROM chunks ORDER BY first_frame");
        while (chunk.executeStep()) {
            const int frames = chunk.getColumn(1).getInt();
            require(std::cmp_equal(chunk.getColumn(0).getInt64(), frameCount()) && frames > 0, "frames");
            chunkStarts_.push_back(frameCount() + frames);
        }
    }

    void openChunk() {
        const auto end = std::ranges::upper_bound(chunkStarts_, wanted);
        SQLite::Statement chunk(database_, "SELECT data FROM chunks WHERE first_frame = ?");
        chunk.bind(1, static_cast<std::int64_t>(*std::prev(end)));
        require(chunk.executeStep(), "frames");
        const SQLite::Column data = chunk.getColumn(0);
        decoder_.open(
            {static_cast<const std::uint8_t*>(data.getBlob()), static_cast<std::size_t>(data.getBytes())});
        decoded_ = *std::prev(end);
        chunkEnd_ = *end;
    }

    SQLite::Database database_;
    std::vector<std::size_t> chunkStarts_{0};  ///< ends with the number of frames
    detail::ChunkDecoder decoder_{{}};
    std::size_t decoded_ = 0;  ///< the frame that the decoder gives next
    std::size_t chunkEnd_ = 0;
};

HistoryReader::HistoryReader(const fs::path& file)
    : store_(reading(file, [&] { return std::make_unique<Store>(file); })) {}

HistoryReader::~HistoryReader() = default;

const RunRecord& HistoryReader::record() const {
    return store_->record;
}

std::size_t HistoryReader::frameCount() const {
    return store_->frameCount();
}

void HistoryReader::seek(std::size_t frame) {
    store_->wanted = frame;
}

bool HistoryReader::next(Frame& frame) {
    return reading(store_->file, [&] { return store_->next(frame); });
}

}  // namespace throng
