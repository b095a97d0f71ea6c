#include "core/history/chunk_codec.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/history/varint.hpp"

namespace throng::detail {
namespace {

std::size_t idsOfBlock(std::uint32_t firstId, std::size_t people) {
    return std::min<std::size_t>(kIdsPerBlock, people - firstId);
}

}  // namespace

ChunkEncoder::ChunkEncoder(std::size_t people, std::vector<Channel> channels)
    : people_(people), channels_(std::move(channels)) {}

void ChunkEncoder::add(const Frame& frame) {
    const std::vector<std::uint32_t>& ids = frame.ids;
    if (ids.size() != frame.positions.size() || (!ids.empty() && ids.back() >= people_) ||
        std::ranges::adjacent_find(ids, std::greater_equal()) != ids.end()) {
        throw std::invalid_argument("a frame needs rising ids of known people, and a position for each");
    }
    requireChannels(frame, channels_);

    const auto placeOf = [&](std::uint32_t id) -> std::size_t {
        return std::ranges::lower_bound(ids, id) - ids.begin();
    };
    for (std::size_t i = 0; i < ids.size();) {
        const std::uint32_t firstId = ids[i] / kIdsPerBlock * kIdsPerBlock;
        blocks_.try_emplace(firstId, firstId, idsOfBlock(firstId, people_), channels_.size(), frames_);
        i = placeOf(firstId + kIdsPerBlock);
    }
    tbb::parallel_for_each(blocks_, [&](auto& entry) {
        entry.second.add(frame, placeOf(entry.first), placeOf(entry.first + kIdsPerBlock), channels_);
    });
    ++frames_;
}

std::size_t ChunkEncoder::size() const {
    std::size_t size = 0;
    for (const auto& [firstId, block] : blocks_) size += block.size();
    return size;
}

Chunk ChunkEncoder::finish() {
    Chunk chunk;
    for (const auto& [firstId, block] : blocks_) chunk.try_emplace(firstId);
    tbb::parallel_for_each(chunk, [&](auto& entry) { entry.second = blocks_.at(entry.first).compressed(); });
    blocks_.clear();
    frames_ = 0;
    return chunk;
}

ChunkDecoder::ChunkDecoder(std::size_t people, std::vector<Channel> channels)
    : people_(people), channels_(std::move(channels)) {}

void ChunkDecoder::open(const Chunk& chunk) {
    std::vector<const Chunk::value_type*> entries;
    for (const auto& entry : chunk) {
        if (entry.first >= people_ || entry.first % kIdsPerBlock != 0)
            refuseFrames("a frame holds an unknown person");
        entries.push_back(&entry);
    }
    blocks_.clear();
    std::vector<std::unique_ptr<BlockDecoder>> blocks(entries.size());
    tbb::parallel_for(std::size_t{0}, entries.size(), [&](std::size_t i) {
        const auto& [firstId, data] = *entries[i];
        blocks[i] = std::make_unique<BlockDecoder>(firstId, idsOfBlock(firstId, people_), data);
    });
    blocks_ = std::move(blocks);
}

void ChunkDecoder::next(Frame& frame) {
    std::vector<std::size_t> starts{0};
    for (const auto& block : blocks_) starts.push_back(starts.back() + block->nextPresence());
    fitFrame(frame, channels_, starts.back());
    tbb::parallel_for(std::size_t{0}, blocks_.size(),
                      [&](std::size_t i) { blocks_[i]->nextValues(frame, starts[i], channels_); });
}

}  // namespace throng::detail
