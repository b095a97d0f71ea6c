#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "core/environment/fds_index.hpp"

namespace throng::detail {

/// An .sf file of FDS. It keeps only the times of its frames, and reads their values when asked. Errors are
/// InputErrors that name the file.
class SliceFile {
public:
    /// `range` is what the index says that it holds.
    SliceFile(std::filesystem::path path, const NodeRange& range);

    /// By its size.
    [[nodiscard]] std::uint64_t frameCount() const { return frameCount_; }

    /// Goes through the file. Call it once, before `times` and `read`.
    void readTimes();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Rising. Where a restarted case goes back in time, its later frames replace the earlier.
    [[nodiscard]] const std::vector<double>& times() const { return times_; }

    /// Whether it ends within its header or a frame, which is left out.
    [[nodiscard]] bool isCutShort() const { return cutShort_; }

    /// The values at one height, which is a node of the mesh, with x running fastest. Any thread may call it.
    void read(std::size_t frame, int layer, std::vector<float>& values) const;

private:
    std::filesystem::path path_;
    NodeRange range_;
    std::vector<double> times_;
    std::vector<std::uint64_t> offsets_;  ///< of each frame's first value
    std::uint64_t frameCount_ = 0;
    bool cutShort_ = false;
};

}  // namespace throng::detail
