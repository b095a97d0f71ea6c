#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/history/block_codec.hpp"

namespace throng::detail {

/// Reads the chunks of formats 1 and 2, which have all people and channels in one stream. Throws InputError
/// on damaged data.
class OldChunkDecoder {
public:
    /// The channels are x, y and perhaps the facing, in this order.
    OldChunkDecoder(std::size_t people, std::vector<Channel> channels);

    void open(std::span<const std::uint8_t> compressed);

    /// Leaves the frame's time alone.
    void next(Frame& frame);

private:
    struct Track {
        std::array<Prediction, 2> axes;
        std::size_t chunk = 0;  ///< for which they hold
    };

    std::vector<Channel> channels_;
    std::vector<Track> tracks_;  ///< by id
    std::size_t chunk_ = 0;      ///< counts those that were opened
    Bytes bytes_;
    std::size_t cursor_ = 0;
};

}  // namespace throng::detail
