#pragma once

#include <span>
#include <vector>

#include "core/history/channel.hpp"
#include "core/history/compression.hpp"

namespace throng::detail {

/// A block holds the people of so many consecutive ids, through the frames of one chunk.
inline constexpr std::uint32_t kIdsPerBlock = 8192;

/// A block's presence channel, and then each of its other channels. docs/compatibility.md has the layout.
using BlockData = std::vector<Bytes>;

/// Predicts a person's next value from their last two, in whole steps. Only the prediction's error is stored,
/// which for most people is a few steps or none.
struct Prediction {
    std::uint64_t last = 0;
    std::uint64_t change = 0;
};

class BlockEncoder {
public:
    /// For `ids` ids from `firstId` on, of whom none was in the chunk's first `emptyFrames`.
    BlockEncoder(std::uint32_t firstId, std::size_t ids, std::size_t channels, int emptyFrames);

    /// The people of this block are those of the frame from `begin` to before `end`.
    void add(const Frame& frame, std::size_t begin, std::size_t end, const std::vector<Channel>& channels);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] BlockData compressed() const;

private:
    void addPresence(std::span<const std::uint32_t> ids);

    std::uint32_t firstId_;
    std::vector<std::uint32_t> present_;
    std::vector<std::uint32_t> toggled_;                ///< those who came or went with the latest frame
    std::vector<std::vector<Prediction>> predictions_;  ///< by channel, and by id from the first
    BlockData data_;
};

/// Throws InputError on damaged data.
class BlockDecoder {
public:
    /// For `ids` ids from `firstId` on.
    BlockDecoder(std::uint32_t firstId, std::size_t ids, const BlockData& compressed);

    /// Goes on to the next frame, and returns how many of this block are in it.
    std::size_t nextPresence();

    /// Writes them into the frame from `begin` on. Call it once after each `nextPresence`.
    void nextValues(Frame& frame, std::size_t begin, const std::vector<Channel>& channels);

private:
    std::uint32_t firstId_;
    std::size_t ids_;
    std::vector<std::uint32_t> present_;
    std::vector<std::uint32_t> toggled_;
    std::vector<std::vector<Prediction>> predictions_;
    BlockData data_;
    std::vector<std::size_t> cursors_;
};

}  // namespace throng::detail
