#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <algorithm>
#include <format>
#include <numeric>
#include <stdexcept>

#include "core/history/chunk_codec.hpp"
#include "core/history/history_file.hpp"
#include "core/history/history_schema.hpp"
#include "core/history/stored_frames.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng {
namespace {

template <typename... Values>
void execute(SQLite::Statement& statement, const Values&... values) {
    SQLite::bind(statement, values...);
    statement.exec();
    statement.reset();
}

/// Calls `bindRow(row, bind)`, which gives `bind` the columns, with a null as an empty optional. Many rows to
/// a statement take half the time.
template <typename BindRow>
void insertRows(SQLite::Database& database, const char* table, int columns, std::size_t rows,
                const BindRow& bindRow) {
    std::string marks = "(?";
    for (int column = 1; column < columns; ++column) marks += ",?";
    std::size_t row = 0;
    for (const std::size_t batch : {100, 1}) {
        if (rows - row < batch) continue;
        std::string sql = std::format("INSERT INTO {} VALUES {})", table, marks);
        for (std::size_t more = 1; more < batch; ++more) sql += "," + marks + ")";
        SQLite::Statement insert(database, sql);
        while (rows - row >= batch) {
            int parameter = 0;
            const auto bind = [&]<typename Value>(const std::optional<Value>& value) {
                value ? insert.bind(++parameter, *value) : insert.bind(++parameter);
            };
            for (const std::size_t end = row + batch; row < end; ++row)
                bindRow(row, [&](const auto&... values) { (bind(std::optional(values)), ...); });
            insert.exec();
            insert.reset();
        }
    }
}

SQLite::Database create(const std::filesystem::path& file) {
    if (std::filesystem::exists(file)) throw std::runtime_error(file.string() + " exists already");
    return {std::filesystem::absolute(file).string(),
            SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX};
}

/// SQLite's own messages, such as "disk I/O error", name no file.
template <typename Write>
auto writing(const std::filesystem::path& file, const Write& write) {
    try {
        return write();
    } catch (const SQLite::Exception& error) {
        throw std::runtime_error(std::format("cannot write {}: {}", file.string(), error.what()));
    }
}

}  // namespace

class HistoryWriter::Store {
public:
    Store(const std::filesystem::path& file, const RunRecord& record)
        : database_(create(file)),
          record_(record),
          encoder_(record.people.size(), detail::channelsOf(record)),
          byDelay_(record.people.size()) {
        std::iota(byDelay_.begin(), byDelay_.end(), 0);
        if (!std::ranges::is_sorted(record.people, {}, &Person::delay))
            std::ranges::stable_sort(byDelay_, {}, [&](std::uint32_t id) { return record.people[id].delay; });
        // The journal guards against a kill. Waiting for the disk as well is left to the last commit.
        database_.exec("PRAGMA synchronous = OFF");
        if (record.people.size() > detail::kIdsPerBlock)
            database_.exec("PRAGMA page_size = 32768");  // fewer writes
        database_.setBusyTimeout(10'000);                // someone may be reading the file while it grows
        SQLite::Transaction transaction(database_);
        database_.exec(std::format("PRAGMA application_id = {}; PRAGMA user_version = {};",
                                   detail::kHistoryApplicationId, kHistoryFormat));
        database_.exec(detail::kHistorySchema);
        if (isBuilding()) database_.exec(detail::kBuildingSchema);
        SQLite::Statement run(database_, "INSERT INTO run VALUES (?, ?, ?, NULL, 0, 0, 0, ?, NULL)");
        execute(run, record.version, toJson(record.scenario), record.frameInterval, record.resolution);
        SQLite::Statement list(database_, "INSERT INTO channels VALUES (?, ?, ?)");
        for (const detail::Channel& channel : encoder_.channels())
            execute(list, std::string(nameOf(channel.kind)), channel.origin, channel.stepsPerUnit);
        insertRows(database_, "people", 8, record.people.size(), [&](std::size_t id, const auto& bind) {
            const Person& person = record.people[id];
            bind(static_cast<std::int64_t>(id), person.crowd, person.start.x(), person.start.y(),
                 person.speed, person.radius, person.delay, person.trapped ? 1 : 0);
        });
        if (!record.groups.empty()) storeGroups();
        if (record.source) storeSource(*record.source);
        storeProgress(true);
        transaction.commit();
    }

    [[nodiscard]] const std::string& file() const { return database_.getFilename(); }

    void add(const Frame& frame) {
        // A chunk's first frame is dear, and a seek decodes all the frames before its own.
        constexpr int kMostFrames = 50;
        constexpr int kFewestFrames = 10;
        constexpr std::size_t kEnoughBytes = 4'000'000;
        encoder_.add(frame);
        const int frames = encoder_.frames();
        if (frames >= kMostFrames || (frames >= kFewestFrames && encoder_.size() >= kEnoughBytes)) flush();
    }

    void flush() {
        if (encoder_.frames() == 0) return;
        SQLite::Transaction transaction(database_);
        storeChunk();
        storeProgress(false);
        transaction.commit();
    }

    void finish() {
        database_.exec("PRAGMA synchronous = FULL");
        SQLite::Transaction transaction(database_);
        if (encoder_.frames() > 0) storeChunk();
        storeProgress(true);
        SQLite::Statement stuck(database_, "INSERT INTO stuck VALUES (?, ?, ?, ?)");
        for (const StuckPlace& place : record_.outcome.stuck) {
            execute(stuck, place.position.x(), place.position.y(), static_cast<std::int64_t>(place.people),
                    place.trapped ? 1 : 0);
            if (!isBuilding()) continue;
            SQLite::Statement level(database_, "INSERT INTO stuck_levels VALUES (?)");
            execute(level, place.level);
        }
        if (!record_.outcome.doses.empty()) storeDoses(record_.outcome.doses);
        SQLite::Statement status(database_, "UPDATE run SET status = ?");
        execute(status, nameOf(record_.outcome.status));
        transaction.commit();
    }

    void round(const Frame& exact, Frame& stored) const {
        const double start = record_.startTime();
        stored.time =
            start + std::round((exact.time - start) / record_.frameInterval) * record_.frameInterval;
        fitFrame(stored, encoder_.channels(), exact.ids.size());
        stored.ids = exact.ids;
        if (exact.ids.empty()) return;
        requireChannels(exact, encoder_.channels());
        for (const detail::Channel channel : encoder_.channels()) {
            channel.withValuesIn(exact, 0, [&](auto from) {
                channel.withValuesIn(stored, 0, [&](auto to) {
                    for (std::size_t i = 0; i < exact.ids.size(); ++i)
                        channel.read(channel.stepsOf(from[i]), to[i]);
                });
            });
        }
    }

    std::unique_ptr<FrameSource> replay() {
        return std::make_unique<detail::StoredFrames>(database_, record_);
    }

private:
    [[nodiscard]] bool isBuilding() const {
        return !record_.scenario.levels.empty() || !record_.scenario.refuges.empty();
    }

    void storeGroups() {
        database_.exec(detail::kGroupSchema);
        insertRows(database_, "members", 2, record_.groups.size(), [&](std::size_t id, const auto& bind) {
            bind(static_cast<std::int64_t>(id), record_.groups[id]);
        });
    }

    void storeSource(const Source& source) {
        database_.exec(detail::kSourceSchema);
        SQLite::Statement row(database_, "INSERT INTO source VALUES (?, ?, ?, ?)");
        execute(row, source.file, source.frameRate, source.startTime, source.hasFloor ? 1 : 0);
        SQLite::Statement name(database_, "INSERT INTO source_ids VALUES (?, ?)");
        for (std::uint32_t id = 0; id < source.ids.size(); ++id) execute(name, id, source.ids[id]);
    }

    /// SQLite stores NaN as null.
    void storeDoses(const std::vector<Dose>& doses) {
        database_.exec(detail::kDoseSchema);
        insertRows(database_, "doses", 3, doses.size(), [&](std::size_t id, const auto& bind) {
            bind(static_cast<std::int64_t>(id), doses[id].gases, doses[id].heat);
        });
    }

    void storeChunk() {
        const int frames = encoder_.frames();
        const detail::Chunk chunk = encoder_.finish();
        SQLite::Statement header(database_, "INSERT INTO chunks VALUES (?, ?, ?)");
        execute(header, storedFrames_, frames, static_cast<std::int64_t>(chunk.size()));
        SQLite::Statement block(database_, "INSERT INTO blocks VALUES (?, ?, ?, ?)");
        for (const auto& [firstId, data] : chunk) {
            for (std::size_t i = 0; i < data.size(); ++i) {
                block.bindNoCopy(4, data[i].data(), static_cast<int>(data[i].size()));
                execute(
                    block, storedFrames_, firstId,
                    std::string(i == 0 ? detail::kPresenceChannel : nameOf(encoder_.channels()[i - 1].kind)));
            }
        }
        storedFrames_ += frames;
    }

    /// Those who have left or whose run has ended since the last call, by rising id. Only at the start and
    /// the end can that be someone whose delay is not over.
    std::vector<std::uint32_t> takeEnded(bool everyone) {
        const auto hasEnded = [&](std::uint32_t id) {
            return record_.people[id].departure || record_.people[id].distance;
        };
        while (started_ < byDelay_.size() &&
               record_.people[byDelay_[started_]].delay <= record_.outcome.endTime + 1e-6)
            ++started_;
        const auto first = byDelay_.begin() + static_cast<std::ptrdiff_t>(ended_);
        const auto last =
            everyone ? byDelay_.end() : byDelay_.begin() + static_cast<std::ptrdiff_t>(started_);
        std::vector<std::uint32_t> ended(first, std::stable_partition(first, last, hasEnded));
        ended_ += ended.size();
        if (everyone) started_ = ended_;
        std::ranges::sort(ended);
        return ended;
    }

    /// What the record has gained since the last commit.
    void storeProgress(bool everyone) {
        SQLite::Statement trapped(database_,
                                  "UPDATE people SET trapped = 1 WHERE id = ?");  // as by an exit that closed
        const std::vector<std::uint32_t> ended = takeEnded(everyone);
        insertRows(database_, "endings", 4, ended.size(), [&](std::size_t row, const auto& bind) {
            const Person& person = record_.people[ended[row]];
            const std::optional<Departure>& left = person.departure;
            bind(ended[row], left ? std::optional(left->exit) : std::nullopt,
                 left ? std::optional(left->time) : std::nullopt, person.distance);
            if (person.trapped) execute(trapped, ended[row]);
        });
        const Outcome& outcome = record_.outcome;
        SQLite::Statement warning(database_, "INSERT INTO warnings VALUES (?)");
        while (storedWarnings_ < outcome.warnings.size())
            execute(warning, outcome.warnings[storedWarnings_++]);
        SQLite::Statement run(database_, "UPDATE run SET end_time = ?, max_overlap = ?, agent_steps = ?");
        execute(run, outcome.endTime, outcome.maxOverlap, static_cast<std::int64_t>(outcome.agentSteps));
        for (; storedSheltered_ < outcome.sheltered.size(); ++storedSheltered_) {
            SQLite::Statement insert(database_, "INSERT INTO sheltered VALUES (?, ?, ?)");
            const auto& [person, refuge, time] = outcome.sheltered[storedSheltered_];
            execute(insert, person, refuge, time);
        }
        if (record_.player) storePlayer(*record_.player);
    }

    void storePlayer(const Player& player) {
        SQLite::Statement run(database_, "UPDATE run SET player = ?");
        execute(run, player.id);
        SQLite::Statement insert(database_, "INSERT INTO player_inputs VALUES (?, ?, ?)");
        while (storedInputs_ < player.inputs.size()) {
            const Player::Input& input = player.inputs[storedInputs_++];
            execute(insert, input.time, input.velocity.x(), input.velocity.y());
        }
    }

    SQLite::Database database_;
    const RunRecord& record_;
    detail::ChunkEncoder encoder_;
    std::vector<std::uint32_t> byDelay_;  ///< ids, but with those who have ended first
    std::size_t ended_ = 0;
    std::size_t started_ = 0;  ///< how many of them have ended or are past their delay
    std::int64_t storedFrames_ = 0;
    std::size_t storedWarnings_ = 0;
    std::size_t storedInputs_ = 0;
    std::size_t storedSheltered_ = 0;
};

HistoryWriter::HistoryWriter(const std::filesystem::path& file, const RunRecord& record)
    : store_(writing(file, [&] { return std::make_unique<Store>(file, record); })) {}

HistoryWriter::~HistoryWriter() = default;

void HistoryWriter::add(const Frame& frame) {
    writing(store_->file(), [&] { store_->add(frame); });
}

void HistoryWriter::flush() {
    writing(store_->file(), [&] { store_->flush(); });
}

void HistoryWriter::finish() {
    writing(store_->file(), [&] { store_->finish(); });
}

void HistoryWriter::round(const Frame& exact, Frame& stored) const {
    store_->round(exact, stored);
}

std::unique_ptr<FrameSource> HistoryWriter::replay() const {
    return store_->replay();
}

}  // namespace throng
