#include "core/history/old_chunk_decoder.hpp"

#include <utility>

#include "core/history/varint.hpp"

namespace throng::detail {

OldChunkDecoder::OldChunkDecoder(std::size_t people, std::vector<Channel> channels)
    : channels_(std::move(channels)), tracks_(people) {}

void OldChunkDecoder::open(std::span<const std::uint8_t> compressed) {
    unpackFrames(compressed, bytes_);
    cursor_ = 0;
    ++chunk_;
}

void OldChunkDecoder::next(Frame& frame) {
    const bool firstFrame = cursor_ == 0;
    const std::uint64_t count = readVarint(bytes_, cursor_);
    if (count > tracks_.size()) refuseFrames("a frame has too many people");
    fitFrame(frame, channels_, count);
    std::uint64_t nextId = 0;
    for (std::uint32_t& id : frame.ids) {
        nextId += readVarint(bytes_, cursor_);
        if (nextId >= tracks_.size()) refuseFrames("a frame holds an unknown person");
        id = static_cast<std::uint32_t>(nextId++);
    }
    for (std::size_t i = 0; i < count; ++i) {
        Track& track = tracks_[frame.ids[i]];
        if (track.chunk != chunk_) track = {.chunk = chunk_};
        for (int axis = 0; axis < 2; ++axis) {
            Prediction& prediction = track.axes[axis];
            prediction.change += unzigzag(readVarint(bytes_, cursor_));
            prediction.last += prediction.change;
            if (firstFrame) prediction.change = 0;
            frame.positions[i][axis] = channels_[axis].valueOf(prediction.last);
        }
    }
    for (double& facing : frame.facings) facing = channels_.back().valueOf(readVarint(bytes_, cursor_));
}

}  // namespace throng::detail
