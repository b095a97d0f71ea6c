#include "core/import/dxf/reader.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <numbers>
#include <set>

#include "core/import/dxf/shapes.hpp"
#include "core/import/layer_roles.hpp"
#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/text_file.hpp"

namespace throng::imports::dxf {
namespace {

/// By the code in $INSUNITS.
std::optional<double> metresInUnit(int code) {
    constexpr double kSurveyFoot = 1200.0 / 3937;
    static const std::map<int, double> sizes{{1, 0.0254},
                                             {2, 0.3048},
                                             {3, 1609.344},
                                             {4, 0.001},
                                             {5, 0.01},
                                             {6, 1},
                                             {7, 1000},
                                             {8, 2.54e-8},
                                             {9, 2.54e-5},
                                             {10, 0.9144},
                                             {11, 1e-10},
                                             {12, 1e-9},
                                             {13, 1e-6},
                                             {14, 0.1},
                                             {15, 10},
                                             {16, 100},
                                             {21, kSurveyFoot},
                                             {22, kSurveyFoot / 12},
                                             {23, kSurveyFoot * 3},
                                             {24, kSurveyFoot * 5280}};
    const auto found = sizes.find(code);
    return found != sizes.end() ? std::optional(found->second) : std::nullopt;
}

bool isDashed(std::string_view lineType) {
    const std::string name = detail::lowerCase(std::string(lineType.substr(lineType.rfind('$') + 1)));
    return std::ranges::any_of(std::array{"dash", "hidden", "center", "phantom"},
                               [&](const char* word) { return name.starts_with(word); });
}

/// What the entities of a block take from the place where it is inserted.
struct Insertion {
    Eigen::Affine3d placement = Eigen::Affine3d::Identity();
    std::string layer = "0";
    std::optional<std::size_t> block;
    std::string ignoredBy;
};

class Unfolder {
public:
    Unfolder(const File& file, Drawing& drawing) : file_(file), drawing_(drawing) {
        for (const Record& record : file.section("TABLES")) {
            if (record.type == "LAYER") styles_.emplace(keyOf(record, 2), &record);
        }
        const std::span<const Record> records = file.section("BLOCKS");
        for (auto start = records.begin(); start != records.end(); ++start) {
            if (start->type != "BLOCK") continue;
            const auto end = std::ranges::find_if(start + 1, records.end(), [](const Record& record) {
                return record.type == "ENDBLK" || record.type == "BLOCK";
            });
            blocks_.emplace(keyOf(*start, 2), Block{&*start, {start + 1, end}});
        }
    }

    void run() {
        const std::span<const Record> records = file_.section("ENTITIES").subspan(1);
        checkDrawingSize(sizeOf(records, 0), 0);
        unfold(records, {});
        for (auto& [key, layer] : layers_) drawing_.layers.push_back(std::move(layer));
        for (const std::string& name : references_)
            drawing_.warnings.push_back(std::format(
                R"(the external reference "{}" is not in this file, so all that it shows is missing; bind it and save again)",
                name));
        if (std::ranges::count(file_.section("OBJECTS"), "SPATIAL_FILTER", &Record::type) > 0)
            drawing_.warnings.emplace_back("some blocks are clipped in the drawing, and were read whole");
    }

private:
    struct Block {
        const Record* head = nullptr;
        std::span<const Record> records;
        std::optional<std::size_t> size;  ///< in entities, once unfolded
    };

    [[nodiscard]] std::string keyOf(const Record& record, int code) const {
        return folded(file_.decoded(record.text(code)));
    }

    Block* blockOf(const Record& insert) {
        const auto found = blocks_.find(keyOf(insert, 2));
        return found != blocks_.end() ? &found->second : nullptr;
    }

    static int copiesOf(const Record& insert, int code) {
        return std::clamp(insert.integer(code), 1, 32'767);
    }

    /// Comes before any unfolding, since blocks within blocks multiply.
    std::size_t sizeOf(std::span<const Record> records, int depth) {
        constexpr std::size_t kMostInBlock = 200'000;
        std::size_t size = 0;
        for (const Record& record : records) {
            Block* block = record.type == "INSERT" ? blockOf(record) : nullptr;
            if (block == nullptr) {
                size += record.type == "VERTEX" ? 0 : 1;
                continue;
            }
            const std::string name = file_.decoded(record.text(2));
            if (depth >= detail::kDeepestNesting)
                throw InputError(
                    "", std::format(R"(its block "{}" holds itself, or lies more than {} blocks deep)", name,
                                    detail::kDeepestNesting));
            const std::size_t inner = block->size ? *block->size : sizeOf(block->records, depth + 1);
            block->size = inner;
            if (inner > kMostInBlock)
                throw InputError(
                    "", std::format(R"(its block "{}" unfolds to more than the limit of {} entities)", name,
                                    kMostInBlock));
            size += std::max<std::size_t>(inner, 1) * copiesOf(record, 70) * copiesOf(record, 71);
            size = std::min<std::size_t>(size, 1'000'000'000);
        }
        return size;
    }

    [[nodiscard]] Record styleOf(const std::string& layer) const {
        const auto found = styles_.find(folded(layer));
        return found != styles_.end() ? *found->second : Record();
    }

    void add(Entity entity, const Insertion& place) {
        if (!place.ignoredBy.empty()) entity = {.type = entity.type, .ignoredBy = place.ignoredBy};
        entity.block = place.block;
        for (const Curve& curve : entity.curves) vertices_ += curve.vertices.size();
        for (const SpatialFace& face : entity.faces) vertices_ += face.size();
        checkDrawingSize(0, vertices_);
        Layer& layer = layers_[folded(place.layer)];
        if (layer.entities.empty()) {
            const Record style = styleOf(place.layer);
            layer.name = place.layer;
            layer.hidden = style.flag(70, 1) || style.integer(62) < 0;
        }
        layer.entities.push_back(std::move(entity));
    }

    /// In a block, what is on the layer 0 goes to the layer of the insertion.
    [[nodiscard]] Insertion placeOf(const Record& record, Insertion place) const {
        const std::string_view layer = record.text(8);
        const bool own = !layer.empty() && layer != "0";
        if (own && place.block && place.ignoredBy.empty() && styleOf(place.layer).flag(70, 1) &&
            folded(file_.decoded(layer)) != folded(place.layer))
            place.ignoredBy = "in a block on a frozen layer";
        if (own) place.layer = file_.decoded(layer);
        if (record.integer(60) == 1) place.ignoredBy = "invisible";
        if (record.integer(67) == 1 && !place.block) place.ignoredBy = "in paper space";
        return place;
    }

    void unfold(std::span<const Record> records, const Insertion& outer) {
        Insertion place = outer;
        for (auto record = records.begin(); record != records.end(); ++record) {
            if (record->type == "VERTEX" || record->type == "SEQEND") continue;
            // An attribute follows its insertion, and shows only if that does.
            const std::string inherited = record->type == "ATTRIB" ? place.ignoredBy : "";
            place = placeOf(*record, outer);
            if (!inherited.empty()) place.ignoredBy = inherited;
            if (record->type == "INSERT") {
                insert(*record, place);
                continue;
            }
            const auto end = std::ranges::find_if(record + 1, records.end(),
                                                  [](const Record& next) { return next.type != "VERTEX"; });
            Entity entity = entityOf(file_, *record, {record + 1, end}, place.placement);
            entity.dashed = isDashed(record->text(6)) && !isDashed(styleOf(place.layer).text(6));
            add(std::move(entity), place);
        }
    }

    void insert(const Record& record, const Insertion& place) {
        constexpr int kExternal = 4 | 8;
        const Block* block = blockOf(record);
        const std::string name = file_.decoded(record.text(2));
        if (block == nullptr) return add({.type = "INSERT of a missing block", .understood = false}, place);
        if (block->records.empty() && block->head->flag(70, kExternal)) {
            const std::string path = file_.decoded(block->head->text(1));
            if (place.ignoredBy.empty()) references_.insert(path.empty() ? name : path);
            return add({.type = "external reference", .understood = false}, place);
        }
        if (block->records.empty()) return add({.type = "INSERT", .ignoredBy = "empty blocks"}, place);

        const Eigen::Affine3d turned =
            place.placement * planeOf(record) * Eigen::Translation3d(record.point(10)) *
            Eigen::AngleAxisd(record.number(50) * std::numbers::pi / 180, Eigen::Vector3d::UnitZ());
        const Eigen::Vector3d scale(record.number(41, 1), record.number(42, 1), record.number(43, 1));
        // The parts of a door may be blocks themselves.
        const bool part = place.block && openingNamed(drawing_.blocks[*place.block]) && !openingNamed(name);
        Insertion inner = place;
        for (int row = 0; row < copiesOf(record, 71); ++row) {
            for (int column = 0; column < copiesOf(record, 70); ++column) {
                inner.placement =
                    turned * Eigen::Translation3d(column * record.number(44), row * record.number(45), 0) *
                    Eigen::Scaling(scale) * Eigen::Translation3d(-block->head->point(10));
                if (!(inner.placement.matrix().norm() < 1e30))
                    throw InputError("",
                                     std::format("is damaged: the block at line {} is scaled past all bounds",
                                                 record.groups[0].line));
                if (!part) {
                    inner.block = drawing_.blocks.size();
                    drawing_.blocks.push_back(name);
                }
                unfold(block->records, inner);
            }
        }
    }

    const File& file_;
    Drawing& drawing_;
    std::map<std::string, const Record*> styles_;  ///< of layers
    std::map<std::string, Block> blocks_;
    std::map<std::string, Layer> layers_;
    std::set<std::string> references_;
    std::size_t vertices_ = 0;
};

}  // namespace

void read(Drawing& drawing) {
    const File file(detail::readText(drawing.file));
    if (const Group* unit = file.variable("$INSUNITS")) drawing.metresPerUnit = metresInUnit(unit->integer());
    Unfolder(file, drawing).run();
}

}  // namespace throng::imports::dxf
