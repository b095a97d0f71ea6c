#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/history/compression.hpp"
#include "core/history/frame.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Predicts each person's next position from their last two in the chunk, in whole steps.
/// Only the prediction's error is stored, which for most people is a step or none.
class Predictor {
public:
    using Steps = Eigen::Matrix<std::int64_t, 2, 1>;

    explicit Predictor(std::size_t people) : tracks_(people), seen_(people) {}

    [[nodiscard]] std::size_t people() const { return tracks_.size(); }
    [[nodiscard]] Steps predict(std::uint32_t id) const {
        return tracks_[id].position + tracks_[id].velocity;
    }

    void observe(std::uint32_t id, const Steps& position, bool firstFrame) {
        if (!seen_[id]) inChunk_.push_back(id);
        seen_[id] = 1;
        tracks_[id] = {position, firstFrame ? Steps::Zero() : Steps(position - tracks_[id].position)};
    }

    void forget() {
        for (const std::uint32_t id : inChunk_) {
            tracks_[id] = {};
            seen_[id] = 0;
        }
        inChunk_.clear();
    }

private:
    struct Track {
        Steps position = Steps::Zero();
        Steps velocity = Steps::Zero();
    };
    std::vector<Track> tracks_;
    std::vector<std::uint8_t> seen_;  ///< since `forget`
    std::vector<std::uint32_t> inChunk_;
};

/// What the writer and the reader of a run's chunks must agree on.
struct ChunkFormat {
    std::size_t people = 0;
    Point origin = Point::Zero();
    double stepsPerMetre = 0;
    bool facings = false;

    static ChunkFormat of(const RunRecord& record, const Point& origin);
};

/// Packs consecutive frames into a chunk that can be read without any other. docs/history.md has the layout.
class ChunkEncoder {
public:
    explicit ChunkEncoder(ChunkFormat format) : predictor_(format.people), format_(std::move(format)) {}

    void add(const Frame& frame);
    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    /// The compressed chunk. The next frame starts a new one.
    Bytes finish();

private:
    Predictor predictor_;
    ChunkFormat format_;
    Bytes bytes_;
    int frames_ = 0;
};

/// Throws InputError on damaged data.
class ChunkDecoder {
public:
    explicit ChunkDecoder(ChunkFormat format) : predictor_(format.people), format_(std::move(format)) {}

    void open(std::span<const std::uint8_t> compressed);

    /// Leaves the frame's time alone.
    void next(Frame& frame);

private:
    std::uint64_t readNumber();

    Predictor predictor_;
    ChunkFormat format_;
    Bytes bytes_;
    std::size_t cursor_ = 0;
};

}  // namespace throng::detail
