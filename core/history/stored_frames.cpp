#include "core/history/stored_frames.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <algorithm>
#include <utility>

#include "core/history/varint.hpp"

namespace throng::detail {
namespace {

Bytes blobOf(const SQLite::Column& column) {
    const auto* first = static_cast<const std::uint8_t*>(column.getBlob());
    return {first, first + column.getBytes()};
}

bool hasValidScale(const Channel& channel) {
    return std::abs(channel.origin) <= 1e12 && channel.stepsPerUnit >= 1 && channel.stepsPerUnit <= 1e9;
}

/// Formats 1 and 2 have no table of them.
std::vector<Channel> oldChannelsOf(SQLite::Database& database, const RunRecord& record) {
    if (!record.scenario.levels.empty()) refuseFrames("their format has no levels");
    std::vector<Channel> channels = channelsOf(record);
    channels[0].origin = database.execAndGet("SELECT origin_x FROM run").getDouble();
    channels[1].origin = database.execAndGet("SELECT origin_y FROM run").getDouble();
    if (!std::ranges::all_of(channels, hasValidScale)) refuseFrames("they have no origin");
    return channels;
}

}  // namespace

StoredFrames::StoredFrames(SQLite::Database& database, const RunRecord& record)
    : database_(&database),
      startTime_(record.startTime()),
      frameInterval_(record.frameInterval),
      surfaces_(surfaceNamesOf(record.scenario).size()) {
    SQLite::Statement chunk(database, "SELECT first_frame, frames FROM chunks ORDER BY first_frame");
    while (chunk.executeStep()) {
        const int frames = chunk.getColumn(1).getInt();
        if (!std::cmp_equal(chunk.getColumn(0).getInt64(), count()) || frames <= 0)
            refuseFrames("a chunk is missing");
        chunkStarts_.push_back(count() + frames);
    }
    if (database.execAndGet("PRAGMA user_version").getInt() < 3) {
        oldDecoder_.emplace(record.people.size(), oldChannelsOf(database, record));
        return;
    }
    std::vector<Channel> channels = readChannels();
    if (!std::ranges::equal(channels, channelsOf(record), {}, &Channel::kind, &Channel::kind))
        refuseFrames("their channels do not fit the run");
    decoder_.emplace(record.people.size(), std::move(channels));
}

std::vector<Channel> StoredFrames::readChannels() {
    std::vector<Channel> channels;
    SQLite::Statement row(*database_, "SELECT name, origin, steps_per_unit FROM channels");
    while (row.executeStep()) {
        const auto kind = channelNamed(row.getColumn(0).getString());
        if (!kind) {
            unknownChannels_.push_back(row.getColumn(0).getString());
            continue;
        }
        const Channel& channel =
            channels.emplace_back(*kind, row.getColumn(1).getDouble(), row.getColumn(2).getDouble());
        if (!hasValidScale(channel)) refuseFrames("a channel has no valid scale");
    }
    std::ranges::sort(channels, {}, &Channel::kind);
    return channels;
}

Chunk StoredFrames::readBlocks(std::size_t firstFrame, const std::vector<Channel>& channels) const {
    std::vector<std::string_view> names{kPresenceChannel};
    for (const Channel& channel : channels) names.push_back(nameOf(channel.kind));
    Chunk chunk;
    SQLite::Statement row(*database_, "SELECT first_id, channel, data FROM blocks WHERE first_frame = ?");
    row.bind(1, static_cast<std::int64_t>(firstFrame));
    while (row.executeStep()) {
        BlockData& data = chunk.try_emplace(row.getColumn(0).getUInt(), names.size()).first->second;
        if (const auto name = std::ranges::find(names, row.getColumn(1).getString()); name != names.end())
            data[name - names.begin()] = blobOf(row.getColumn(2));
    }
    return chunk;
}

void StoredFrames::openChunk() {
    const auto end = std::ranges::upper_bound(chunkStarts_, wanted_);
    const std::size_t first = *std::prev(end);
    chunkEnd_ = 0;  // until this one is open
    SQLite::Statement row(*database_, decoder_ ? "SELECT blocks FROM chunks WHERE first_frame = ?"
                                               : "SELECT data FROM chunks WHERE first_frame = ?");
    row.bind(1, static_cast<std::int64_t>(first));
    if (!row.executeStep()) refuseFrames("a chunk is missing");
    if (decoder_) {
        const Chunk chunk = readBlocks(first, decoder_->channels());
        if (row.getColumn(0).getInt64() != std::ssize(chunk)) refuseFrames("a block of people is missing");
        decoder_->open(chunk);
    }
    if (oldDecoder_) oldDecoder_->open(blobOf(row.getColumn(0)));
    decoded_ = first;
    chunkEnd_ = *end;
}

bool StoredFrames::next(Frame& frame) {
    if (wanted_ >= count()) return false;
    if (wanted_ < decoded_ || wanted_ >= chunkEnd_) openChunk();
    for (; decoded_ <= wanted_; ++decoded_) {
        if (decoder_) decoder_->next(frame);
        if (oldDecoder_) oldDecoder_->next(frame);
    }
    if (std::ranges::any_of(frame.surfaces, [&](std::uint32_t surface) { return surface >= surfaces_; }))
        refuseFrames("someone is on an unknown level");
    frame.time = startTime_ + static_cast<double>(wanted_++) * frameInterval_;
    return true;
}

}  // namespace throng::detail
