#include "core/environment/slice_file.hpp"

#include <bit>
#include <cmath>
#include <format>
#include <fstream>

#include "core/input_error.hpp"

namespace throng::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t kMostSliceFrames = 1'000'000;

// Fortran puts the length of each record before and after it.
constexpr std::uint64_t kSliceTextBytes = 3 * (4 + 30 + 4);

struct SliceExtent {
    std::int32_t opening = 0;
    std::array<std::array<std::int32_t, 2>, 3> nodes{};
    std::int32_t closing = 0;
};

struct SliceFrameStart {
    std::int32_t opening = 0;
    float time = 0;
    std::int32_t closing = 0;
    std::uint32_t valueBytes = 0;
};

constexpr std::uint64_t kHeaderBytes = kSliceTextBytes + sizeof(SliceExtent);

std::uint64_t valueBytesOf(const NodeRange& range) {
    return sizeof(float) * range.count(0) * range.count(1) * range.count(2);
}

std::uint64_t frameBytesOf(const NodeRange& range) {
    return sizeof(SliceFrameStart) + valueBytesOf(range) + 4;
}

/// Without a buffer, which each seek would throw away.
class SliceStream {
public:
    explicit SliceStream(const std::filesystem::path& path) : path_(path) {
        stream_.rdbuf()->pubsetbuf(nullptr, 0);
        stream_.open(path, std::ios::binary);
    }

    void read(std::uint64_t offset, void* into, std::size_t bytes) {
        stream_.seekg(static_cast<std::streamoff>(offset));
        if (!stream_.read(static_cast<char*>(into), static_cast<std::streamsize>(bytes)))
            throw InputError(path_.string(), std::format("cannot be read at byte {}", offset));
    }

private:
    const std::filesystem::path& path_;
    std::ifstream stream_;
};

}  // namespace

SliceFile::SliceFile(std::filesystem::path path, const NodeRange& range)
    : path_(std::move(path)), range_(range) {
    const auto refuse = [&](const std::string& message) { throw InputError(path_.string(), message); };
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path_, error);
    if (error) refuse("cannot be read: " + error.message());
    cutShort_ = size < kHeaderBytes;
    if (cutShort_) return;

    SliceStream stream(path_);
    SliceExtent extent;
    stream.read(kSliceTextBytes, &extent, sizeof extent);
    if (extent.opening != sizeof extent.nodes || extent.closing != extent.opening)
        refuse("is not a slice file of FDS, with little-endian records");
    for (int axis = 0; axis < 3; ++axis) {
        if (extent.nodes[axis] != std::array{range.first[axis], range.last[axis]})
            refuse("holds other nodes than the .smv file says; they may be of different cases");
    }
    frameCount_ = (size - kHeaderBytes) / frameBytesOf(range);
    if (frameCount_ > kMostSliceFrames)
        refuse(std::format("has {} frames, more than the limit of {}", frameCount_, kMostSliceFrames));
    cutShort_ = (size - kHeaderBytes) % frameBytesOf(range) != 0;
}

void SliceFile::readTimes() {
    SliceStream stream(path_);
    for (std::uint64_t frame = 0; frame < frameCount_; ++frame) {
        const std::uint64_t offset = kHeaderBytes + frame * frameBytesOf(range_);
        SliceFrameStart start;
        stream.read(offset, &start, sizeof start);
        if (start.opening != 4 || start.closing != 4 || start.valueBytes != valueBytesOf(range_) ||
            !std::isfinite(start.time))
            throw InputError(path_.string(), std::format("is damaged at frame {}, which starts at byte {}",
                                                         frame + 1, offset));
        while (!times_.empty() && times_.back() >= start.time) {
            times_.pop_back();
            offsets_.pop_back();
        }
        times_.push_back(start.time);
        offsets_.push_back(offset + sizeof start);
    }
}

void SliceFile::read(std::size_t frame, int layer, std::vector<float>& values) const {
    values.resize(range_.count(0) * range_.count(1));
    const std::size_t bytes = sizeof(float) * values.size();
    SliceStream(path_).read(offsets_[frame] + (layer - range_.first[2]) * bytes, values.data(), bytes);
}

}  // namespace throng::detail
