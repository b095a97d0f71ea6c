#include "core/environment/fds_index.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <sstream>

#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t kMostMeshes = 10'000;
constexpr int kMostCellsAlongMesh = 100'000;
constexpr double kThinnestFdsCell = 1e-6;  // metres; FDS writes five decimals

class FdsIndexParser {
public:
    explicit FdsIndexParser(const std::string& text) : text_(text) { fields_.imbue(std::locale::classic()); }

    FdsIndex parse() {
        while (advance()) {
            const std::string keyword = line_.substr(0, line_.find_first_of(" \t\r"));
            if (keyword == "GRID") readGrid();
            if (keyword == "TRNX" || keyword == "TRNY" || keyword == "TRNZ") readNodes(keyword.back() - 'X');
            if (keyword == "OBST") readSolids();
            if (keyword == "SLCF" || keyword == "SLCC") readSlice(keyword == "SLCC");
        }
        if (index_.meshes.empty())
            throw InputError("", "has no GRID, so it is not the .smv file of an FDS case");
        for (const FdsMesh& mesh : index_.meshes) {
            if (std::ranges::any_of(mesh.nodes, [](const auto& nodes) { return nodes.empty(); }))
                throw InputError("", "has a mesh without TRNX, TRNY or TRNZ");
        }
        return std::move(index_);
    }

private:
    [[noreturn]] void refuse(const std::string& message) const {
        throw InputError(std::format("line {}", number_), message);
    }

    bool advance() {
        ++number_;
        return static_cast<bool>(std::getline(text_, line_));
    }

    void readFieldsFrom(std::size_t column) {
        fields_.clear();
        fields_.str(line_.substr(column));
    }

    void nextLine() {
        if (!advance()) refuse("the file ends too soon");
        readFieldsFrom(0);
    }

    std::string nextText() {
        nextLine();
        line_.erase(line_.find_last_not_of(" \t\r") + 1);
        return line_.erase(0, line_.find_first_not_of(" \t"));
    }

    template <typename Number>
    Number field() {
        Number value{};
        if (!(fields_ >> value)) refuse("a number is missing");
        return value;
    }

    int nextCount() {
        nextLine();
        return field<int>();
    }

    NodeRange rangeIn(const FdsMesh& mesh) {
        NodeRange range;
        for (int axis = 0; axis < 3; ++axis) {
            range.first[axis] = field<int>();
            range.last[axis] = field<int>();
            if (range.first[axis] < 0 || range.first[axis] > range.last[axis] ||
                range.last[axis] > mesh.cells[axis])
                refuse("these nodes lie outside their mesh");
        }
        return range;
    }

    FdsMesh& lastMesh() {
        if (index_.meshes.empty()) refuse("this comes before any GRID");
        return index_.meshes.back();
    }

    void readGrid() {
        if (index_.meshes.size() == kMostMeshes)
            refuse(std::format("there are more than the limit of {} meshes", kMostMeshes));
        nextLine();
        for (int& cells : index_.meshes.emplace_back().cells) {
            cells = field<int>();
            if (cells < 1 || cells > kMostCellsAlongMesh)
                refuse(std::format("a mesh must have from 1 to {} cells each way", kMostCellsAlongMesh));
        }
    }

    void readNodes(int axis) {
        FdsMesh& mesh = lastMesh();
        for (int stretches = nextCount(); stretches > 0; --stretches) nextLine();
        std::vector<double>& nodes = mesh.nodes[axis];
        nodes.clear();
        for (int node = 0; node <= mesh.cells[axis]; ++node) {
            if (nextCount() != node) refuse(std::format("node {} should come here", node));
            nodes.push_back(field<double>());
            if (std::abs(nodes[node]) > kLargestCoordinate)
                refuse(std::format("a node lies beyond the limit of {:g} m", kLargestCoordinate));
            if (node > 0 && nodes[node] - nodes[node - 1] < kThinnestFdsCell)
                refuse("the coordinates of nodes must rise");
        }
    }

    /// Their boxes as given come first, and then the nodes to which FDS has moved them.
    void readSolids() {
        FdsMesh& mesh = lastMesh();
        const int count = nextCount();
        for (int i = 0; i < count; ++i) nextLine();
        for (int i = 0; i < count; ++i) {
            nextLine();
            NodeRange& solid = mesh.solids.emplace_back();
            for (int axis = 0; axis < 3; ++axis) {
                solid.first[axis] = field<int>();
                solid.last[axis] = field<int>();
            }
        }
    }

    void readSlice(bool cellCentred) {
        readFieldsFrom(4);
        const int mesh = field<int>();
        if (mesh < 1 || mesh > std::ssize(index_.meshes)) refuse(std::format("there is no mesh {}", mesh));
        const std::size_t mark = line_.rfind('&');
        if (mark == std::string::npos) refuse("the slice does not list its nodes, as FDS 6 does");
        readFieldsFrom(mark + 1);
        FdsSlice slice{static_cast<std::size_t>(mesh - 1), cellCentred, rangeIn(index_.meshes[mesh - 1])};
        slice.file = nextText();
        slice.quantity = nextText();
        nextLine();
        slice.unit = nextText();
        index_.slices.push_back(std::move(slice));
    }

    std::istringstream text_;
    std::string line_;
    std::size_t number_ = 0;
    std::istringstream fields_;
    FdsIndex index_;
};

}  // namespace

FdsIndex parseFdsIndex(const std::string& text) {
    return FdsIndexParser(text).parse();
}

}  // namespace throng::detail
