#include "core/history/chunk_codec.hpp"

#include <cmath>

#include <numbers>
#include <stdexcept>

#include "core/input_error.hpp"
#include "core/scenario/bodies.hpp"

namespace throng::detail {
namespace {

constexpr std::uint64_t kStepsPerTurn = 4096;
constexpr double kStepsPerRadian = kStepsPerTurn / (2 * std::numbers::pi);
constexpr std::size_t kLongestNumber = 10;

// LEB128.
void writeNumber(std::uint8_t*& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) *out++ = static_cast<std::uint8_t>(number | 0x80U);
    *out++ = static_cast<std::uint8_t>(number);
}

/// 0, -1, 1, -2, ... become 0, 1, 2, 3, ...
std::uint64_t zigzag(std::int64_t value) {
    return (static_cast<std::uint64_t>(value) << 1U) ^ (value < 0 ? UINT64_MAX : 0);
}

std::int64_t unzigzag(std::uint64_t number) {
    return static_cast<std::int64_t>((number >> 1U) ^ (0 - (number & 1U)));
}

[[noreturn]] void refuse(const std::string& reason) {
    throw InputError("", "its frames are damaged: " + reason);
}

}  // namespace

ChunkFormat ChunkFormat::of(const RunRecord& record, const Point& origin) {
    return {record.people.size(), origin, 1 / record.resolution, hasOvals(record.scenario)};
}

void ChunkEncoder::add(const Frame& frame) {
    const std::size_t count = frame.ids.size();
    if (count != frame.positions.size() || (count > 0 && frame.ids.back() >= predictor_.people()) ||
        std::ranges::adjacent_find(frame.ids, std::greater_equal()) != frame.ids.end()) {
        throw std::invalid_argument("a frame needs rising ids of known people, and a position for each");
    }
    if (format_.facings && frame.facings.size() != count)
        throw std::invalid_argument("a frame of a run with ovals needs a facing for each person");
    const std::size_t start = bytes_.size();
    bytes_.resize(start + kLongestNumber * (1 + 4 * count));
    std::uint8_t* out = &bytes_[start];

    writeNumber(out, count);
    std::uint32_t nextId = 0;
    for (const std::uint32_t id : frame.ids) writeNumber(out, id - std::exchange(nextId, id + 1));
    for (std::size_t i = 0; i < count; ++i) {
        const Predictor::Steps position = ((frame.positions[i] - format_.origin) * format_.stepsPerMetre)
                                              .array()
                                              .rint()
                                              .cast<std::int64_t>();
        const Predictor::Steps error = position - predictor_.predict(frame.ids[i]);
        writeNumber(out, zigzag(error.x()));
        writeNumber(out, zigzag(error.y()));
        predictor_.observe(frame.ids[i], position, frames_ == 0);
    }
    for (std::size_t i = 0; format_.facings && i < count; ++i)
        writeNumber(out, static_cast<std::uint64_t>(std::llround(frame.facings[i] * kStepsPerRadian)) %
                             kStepsPerTurn);
    bytes_.resize(out - bytes_.data());
    ++frames_;
}

Bytes ChunkEncoder::finish() {
    Bytes packed = compress(bytes_);
    bytes_.clear();
    predictor_.forget();
    frames_ = 0;
    return packed;
}

void ChunkDecoder::open(std::span<const std::uint8_t> compressed) {
    try {
        decompress(compressed, bytes_);
    } catch (const InputError& error) {
        refuse(error.what());
    }
    cursor_ = 0;
    predictor_.forget();
}

// Numbers of up to 35 bits, which is ample and keeps all sums of them from overflowing.
inline std::uint64_t ChunkDecoder::readNumber() {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 35 && cursor_ < bytes_.size(); shift += 7) {
        const std::uint64_t byte = bytes_[cursor_++];
        number |= (byte & 0x7FU) << shift;
        if (byte < 0x80) return number;
    }
    refuse("a chunk ends in the middle of a frame");
}

void ChunkDecoder::next(Frame& frame) {
    const bool firstFrame = cursor_ == 0;
    const std::uint64_t count = readNumber();
    if (count > predictor_.people()) refuse("a frame has too many people");
    frame.ids.resize(count);
    frame.positions.resize(count);
    std::uint64_t nextId = 0;
    for (std::uint32_t& id : frame.ids) {
        nextId += readNumber();
        if (nextId >= predictor_.people()) refuse("a frame holds an unknown person");
        id = static_cast<std::uint32_t>(nextId++);
    }
    for (std::size_t i = 0; i < count; ++i) {
        Predictor::Steps position = predictor_.predict(frame.ids[i]);
        position.x() += unzigzag(readNumber());
        position.y() += unzigzag(readNumber());
        predictor_.observe(frame.ids[i], position, firstFrame);
        frame.positions[i] = format_.origin + position.cast<double>() / format_.stepsPerMetre;
    }
    frame.facings.resize(format_.facings ? count : 0);
    for (double& facing : frame.facings) facing = static_cast<double>(readNumber()) / kStepsPerRadian;
}

}  // namespace throng::detail
