#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/history/block_codec.hpp"

namespace throng::detail {

/// Consecutive frames that can be read without any other: the compressed blocks that hold anyone, by their
/// first id.
using Chunk = std::map<std::uint32_t, BlockData>;

/// Codes the blocks of a chunk in parallel.
class ChunkEncoder {
public:
    ChunkEncoder(std::size_t people, std::vector<Channel> channels);

    /// Throws std::invalid_argument for a frame that does not fit the run.
    void add(const Frame& frame);

    [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
    [[nodiscard]] int frames() const { return frames_; }

    /// In bytes, before compression.
    [[nodiscard]] std::size_t size() const;

    /// The next frame starts a new chunk.
    Chunk finish();

private:
    std::size_t people_;
    std::vector<Channel> channels_;
    std::map<std::uint32_t, BlockEncoder> blocks_;
    int frames_ = 0;
};

/// Throws InputError on damaged data.
class ChunkDecoder {
public:
    ChunkDecoder(std::size_t people, std::vector<Channel> channels);

    [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }

    void open(const Chunk& chunk);

    /// Leaves the frame's time alone.
    void next(Frame& frame);

private:
    std::size_t people_;
    std::vector<Channel> channels_;
    std::vector<std::unique_ptr<BlockDecoder>> blocks_;
};

}  // namespace throng::detail
