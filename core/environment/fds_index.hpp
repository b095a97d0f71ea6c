#pragma once

#include <array>
#include <string>
#include <vector>

// The .smv file of an FDS case.

namespace throng::detail {

/// Nodes of a mesh, from `first` to `last` along x, y and z, both included.
struct NodeRange {
    std::array<int, 3> first{};
    std::array<int, 3> last{};

    [[nodiscard]] std::size_t count(int axis) const { return last[axis] - first[axis] + 1; }

    bool operator==(const NodeRange&) const = default;
};

struct FdsMesh {
    std::array<int, 3> cells{};
    std::array<std::vector<double>, 3> nodes;  ///< their coordinates, rising, along x, y and z
    std::vector<NodeRange> solids;
};

struct FdsSlice {
    std::size_t mesh = 0;
    bool cellCentred = false;
    NodeRange range;
    std::string file;
    std::string quantity;
    std::string unit;
};

struct FdsIndex {
    std::vector<FdsMesh> meshes;
    std::vector<FdsSlice> slices;
};

/// Each mesh has all its nodes, and each slice lies within its mesh. Throws an InputError that leaves naming
/// the file to the caller.
FdsIndex parseFdsIndex(const std::string& text);

}  // namespace throng::detail
