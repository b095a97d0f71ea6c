#include "core/history/block_codec.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/assertion.hpp"
#include "core/history/varint.hpp"

namespace throng::detail {
namespace {

/// Calls `write(out)`, which may write up to `numbers` varints, and appends those.
template <typename Write>
void appendVarints(Bytes& bytes, std::size_t numbers, const Write& write) {
    thread_local Bytes scratch;
    if (scratch.size() < kLongestVarint * numbers) scratch.resize(kLongestVarint * numbers);
    bytes.insert(bytes.end(), scratch.data(), write(scratch.data()));
}

/// Those who went start from zero if they come back, and the first value of those who came is no change.
void restart(std::span<const std::uint32_t> toggled, std::span<const std::uint32_t> present,
             std::uint32_t firstId, std::vector<Prediction>& predictions) {
    auto at = present.begin();
    for (const std::uint32_t id : toggled) {
        if (at != present.end() && *at < id) at = std::lower_bound(at + 1, present.end(), id);
        Prediction& prediction = predictions[id - firstId];
        prediction.change = 0;
        if (at != present.end() && *at == id) {
            ++at;
        } else {
            prediction.last = 0;
        }
    }
}

}  // namespace

BlockEncoder::BlockEncoder(std::uint32_t firstId, std::size_t ids, std::size_t channels, int emptyFrames)
    : firstId_(firstId), predictions_(channels, std::vector<Prediction>(ids)), data_(1 + channels) {
    data_.front().resize(emptyFrames);
}

void BlockEncoder::addPresence(std::span<const std::uint32_t> ids) {
    toggled_.clear();
    if (!std::ranges::equal(ids, present_)) {
        std::ranges::set_symmetric_difference(present_, ids, std::back_inserter(toggled_));
        present_.assign(ids.begin(), ids.end());
    }
    appendVarints(data_.front(), 1 + toggled_.size(), [&](std::uint8_t* out) {
        writeVarint(out, toggled_.size());
        std::uint32_t nextId = firstId_;
        for (const std::uint32_t id : toggled_) writeVarint(out, id - std::exchange(nextId, id + 1));
        return out;
    });
}

void BlockEncoder::add(const Frame& frame, std::size_t begin, std::size_t end,
                       const std::vector<Channel>& channels) {
    const std::span ids = std::span(frame.ids).subspan(begin, end - begin);
    THRONG_ASSERT(ids.empty() ||
                  (ids.front() >= firstId_ && ids.back() - firstId_ < predictions_.front().size()));
    addPresence(ids);
    for (std::size_t number = 0; number < channels.size(); ++number) {
        if (!ids.empty()) {
            // Copies, since a store of a byte could otherwise change any of them.
            channels[number].withValuesIn(frame, begin, [&](auto values) {
                appendVarints(
                    data_[1 + number], ids.size(),
                    [ids, channel = channels[number], values, predictions = predictions_[number].data(),
                     firstId = firstId_](std::uint8_t* out) {
                        for (std::size_t i = 0; i < ids.size(); ++i) {
                            Prediction& prediction = predictions[ids[i] - firstId];
                            const std::uint64_t steps = channel.stepsOf(values[i]);
                            const std::uint64_t change = steps - std::exchange(prediction.last, steps);
                            writeVarint(out, zigzag(change - std::exchange(prediction.change, change)));
                        }
                        return out;
                    });
            });
        }
        restart(toggled_, present_, firstId_, predictions_[number]);
    }
}

std::size_t BlockEncoder::size() const {
    std::size_t size = 0;
    for (const Bytes& bytes : data_) size += bytes.size();
    return size;
}

BlockData BlockEncoder::compressed() const {
    BlockData packed;
    for (const Bytes& bytes : data_) packed.push_back(compress(bytes));
    return packed;
}

BlockDecoder::BlockDecoder(std::uint32_t firstId, std::size_t ids, const BlockData& compressed)
    : firstId_(firstId),
      ids_(ids),
      predictions_(compressed.size() - 1, std::vector<Prediction>(ids)),
      data_(compressed.size()),
      cursors_(compressed.size()) {
    for (std::size_t i = 0; i < data_.size(); ++i) unpackFrames(compressed[i], data_[i]);
}

std::size_t BlockDecoder::nextPresence() {
    const std::uint64_t count = readVarint(data_.front(), cursors_.front());
    if (count > ids_) refuseFrames("a frame has too many people");
    toggled_.resize(count);
    std::uint64_t next = 0;
    for (std::uint32_t& id : toggled_) {
        next += readVarint(data_.front(), cursors_.front());
        if (next >= ids_) refuseFrames("a frame holds an unknown person");
        id = firstId_ + static_cast<std::uint32_t>(next++);
    }
    if (count > 0) {
        std::vector<std::uint32_t> now(present_.size() + count);
        now.erase(std::ranges::set_symmetric_difference(present_, toggled_, now.begin()).out, now.end());
        present_ = std::move(now);
    }
    return present_.size();
}

void BlockDecoder::nextValues(Frame& frame, std::size_t begin, const std::vector<Channel>& channels) {
    std::ranges::copy(present_, frame.ids.begin() + static_cast<std::ptrdiff_t>(begin));
    for (std::size_t number = 0; number < channels.size(); ++number) {
        if (!present_.empty()) {
            const Channel channel = channels[number];
            const std::span<const std::uint8_t> bytes = data_[1 + number];
            std::size_t cursor = cursors_[1 + number];
            channel.withValuesIn(frame, begin, [&](auto values) {
                for (std::size_t i = 0; i < present_.size(); ++i) {
                    Prediction& prediction = predictions_[number][present_[i] - firstId_];
                    prediction.change += unzigzag(readVarint(bytes, cursor));
                    prediction.last += prediction.change;
                    channel.read(prediction.last, values[i]);
                }
            });
            cursors_[1 + number] = cursor;
        }
        restart(toggled_, present_, firstId_, predictions_[number]);
    }
}

}  // namespace throng::detail
