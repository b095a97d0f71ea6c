#pragma once

#include <array>
#include <filesystem>
#include <format>
#include <fstream>
#include <functional>
#include <vector>

namespace throng::test {

inline constexpr const char* kExtinctionSlice = "SOOT EXTINCTION COEFFICIENT";

inline std::vector<double> evenNodes(double from, double to, int cells) {
    std::vector<double> nodes;
    for (int i = 0; i <= cells; ++i) nodes.push_back(from + (to - from) * i / cells);
    return nodes;
}

/// Writes a case in the layout of FDS: each mesh, and then the slices through it.
class FdsCase {
public:
    struct Slice {
        std::function<double(double x, double y, double z, double time)> value;
        std::vector<double> times{0, 1000};
        std::string quantity = kExtinctionSlice;
        std::string unit = "1/m";
        int layer = 2;
        int layers = 1;
        bool cellCentred = false;
    };

    explicit FdsCase(std::filesystem::path index) : index_(std::move(index)) {
        std::ofstream(index_) << "TITLE\n test\n";
    }

    /// Solids are given as the six numbers of their nodes.
    void addMesh(const std::vector<double>& xs, const std::vector<double>& ys,
                 const std::vector<double>& zs = {0, 1, 2, 3}, const std::vector<std::string>& solids = {}) {
        nodes_ = {xs, ys, zs};
        std::ofstream out(index_, std::ios::app);
        out << std::format("GRID   MESH_{}\n {} {} {} 0\n", ++meshes_, xs.size() - 1, ys.size() - 1,
                           zs.size() - 1);
        for (int axis = 0; axis < 3; ++axis) {
            out << "TRN" << "XYZ"[axis] << "\n 1\n 1 0.5 0.7\n";
            for (std::size_t i = 0; i < nodes_[axis].size(); ++i)
                out << std::format(" {} {}\n", i, nodes_[axis][i]);
        }
        out << "OBST\n " << solids.size() << '\n';
        for (std::size_t i = 0; i < solids.size(); ++i) out << " 0.0 0.0 0.0 0.0 0.0 0.0 1\n";
        for (const std::string& solid : solids) out << ' ' << solid << " -1 -1\n";
    }

    /// Returns its file.
    std::filesystem::path addSlice(const Slice& slice) {
        const std::string name = std::format("{}_{}.sf", index_.stem().string(), ++slices_);
        const std::array<int, 6> range{0,           static_cast<int>(nodes_[0].size()) - 1,
                                       0,           static_cast<int>(nodes_[1].size()) - 1,
                                       slice.layer, slice.layer + slice.layers - 1};
        std::ofstream(index_, std::ios::app)
            << std::format("{} {} # STRUCTURED %a name & 0 {} 0 {} {} {} ! 1 0 3\n {}\n {}\n short\n {}\n",
                           slice.cellCentred ? "SLCC" : "SLCF", meshes_, range[1], range[3], range[4],
                           range[5], name, slice.quantity, slice.unit);
        std::ofstream out(index_.parent_path() / name, std::ios::binary);
        const auto record = [&](const void* data, std::size_t bytes) {
            const auto size = static_cast<std::int32_t>(bytes);
            out.write(reinterpret_cast<const char*>(&size), 4).write(static_cast<const char*>(data), size);
            out.write(reinterpret_cast<const char*>(&size), 4);
        };
        for (int text = 0; text < 3; ++text) record(std::string(30, ' ').data(), 30);
        record(range.data(), sizeof range);
        const auto place = [&](int axis, int node) {
            return slice.cellCentred && node > 0 ? (nodes_[axis][node - 1] + nodes_[axis][node]) / 2
                                                 : nodes_[axis][node];
        };
        std::vector<float> values;
        for (const double time : slice.times) {
            values.clear();
            for (int k = range[4]; k <= range[5]; ++k) {
                for (int j = 0; j <= range[3]; ++j) {
                    for (int i = 0; i <= range[1]; ++i)
                        values.push_back(
                            static_cast<float>(slice.value(place(0, i), place(1, j), place(2, k), time)));
                }
            }
            const auto stamp = static_cast<float>(time);
            record(&stamp, 4);
            record(values.data(), 4 * values.size());
        }
        return index_.parent_path() / name;
    }

private:
    std::filesystem::path index_;
    std::array<std::vector<double>, 3> nodes_;
    int meshes_ = 0;
    int slices_ = 0;
};

}  // namespace throng::test
