#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/history/frame.hpp"

namespace throng::detail {

using Bytes = std::vector<std::uint8_t>;

/// Predicts each person's next position from their last two in the chunk, in steps of 5 mm.
/// Only the prediction's error is stored, which for most people is a step or none.
class Predictor {
public:
    using Steps = Eigen::Matrix<std::int64_t, 2, 1>;

    explicit Predictor(std::size_t people) : tracks_(people) {}

    [[nodiscard]] std::size_t people() const { return tracks_.size(); }
    [[nodiscard]] Steps predict(std::uint32_t id) const {
        return tracks_[id].position + tracks_[id].velocity;
    }

    void observe(std::uint32_t id, const Steps& position, bool firstFrame) {
        tracks_[id] = {position, firstFrame ? Steps::Zero() : Steps(position - tracks_[id].position)};
    }

    void forget() { std::ranges::fill(tracks_, Track()); }

private:
    struct Track {
        Steps position = Steps::Zero();
        Steps velocity = Steps::Zero();
    };
    std::vector<Track> tracks_;
};

/// Packs consecutive frames into a chunk that can be read without any other. docs/history.md has the layout.
class ChunkEncoder {
public:
    ChunkEncoder(std::size_t people, Point origin) : predictor_(people), origin_(std::move(origin)) {}

    void add(const Frame& frame);
    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    /// The compressed chunk. The next frame starts a new one.
    Bytes finish();

private:
    Predictor predictor_;
    Point origin_;
    Bytes bytes_;
    int frames_ = 0;
};

/// Throws InputError on damaged data.
class ChunkDecoder {
public:
    ChunkDecoder(std::size_t people, Point origin) : predictor_(people), origin_(std::move(origin)) {}

    void open(std::span<const std::uint8_t> compressed);

    /// Leaves the frame's time alone.
    void next(Frame& frame);

private:
    std::uint64_t readNumber();

    Predictor predictor_;
    Point origin_;
    Bytes bytes_;
    std::size_t cursor_ = 0;
};

}  // namespace throng::detail
