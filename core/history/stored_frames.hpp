#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/history/chunk_codec.hpp"
#include "core/history/old_chunk_decoder.hpp"

namespace SQLite {
class Database;
}

namespace throng::detail {

/// The frames that a history's database holds now, in any format. Throws InputError if they are damaged.
class StoredFrames final : public FrameSource {
public:
    /// The database must outlive this.
    StoredFrames(SQLite::Database& database, const RunRecord& record);

    [[nodiscard]] std::size_t count() const { return chunkStarts_.back(); }

    /// Those that a later release has added.
    [[nodiscard]] const std::vector<std::string>& unknownChannels() const { return unknownChannels_; }

    void seek(std::size_t frame) { wanted_ = frame; }
    bool next(Frame& frame) override;

private:
    std::vector<Channel> readChannels();
    [[nodiscard]] Chunk readBlocks(std::size_t firstFrame, const std::vector<Channel>& channels) const;
    void openChunk();

    SQLite::Database* database_;
    double startTime_;
    double frameInterval_;
    std::size_t surfaces_;
    std::vector<std::size_t> chunkStarts_{0};  ///< ends with the number of frames
    std::vector<std::string> unknownChannels_;
    std::optional<ChunkDecoder> decoder_;
    std::optional<OldChunkDecoder> oldDecoder_;
    std::size_t wanted_ = 0;
    std::size_t decoded_ = 0;  ///< the frame that the decoder gives next
    std::size_t chunkEnd_ = 0;
};

}  // namespace throng::detail
