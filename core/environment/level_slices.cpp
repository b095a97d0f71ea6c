#include "core/environment/level_slices.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <set>

#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/text_file.hpp"

namespace throng::detail {
namespace {

// Over all sources.
constexpr std::size_t kMostSlices = 100'000;
constexpr std::size_t kMostSliceValues = 20'000'000;
constexpr std::uint64_t kMostFramesInAll = 20'000'000;

// In metres.
constexpr double kHighestAboveAsked = 2;  // a slice beyond that is of another storey
constexpr double kFarFromAsked = 0.5;
constexpr double kSameSlice = 0.3;  // meshes move one slice to their own grids

struct SliceKind {
    std::string_view name;
    std::string_view unit;
    AirQuantity quantity;
    double scale = 1;

    [[nodiscard]] bool isVisibility() const { return unit == "m"; }
};

constexpr auto kSliceKinds = std::to_array<SliceKind>(
    {{"SOOT EXTINCTION COEFFICIENT", "1/m", AirQuantity::Extinction},
     {"EXTINCTION COEFFICIENT", "1/m", AirQuantity::Extinction},
     {"SOOT VISIBILITY", "m", AirQuantity::Extinction},
     {"VISIBILITY", "m", AirQuantity::Extinction},
     {"CARBON MONOXIDE VOLUME FRACTION", "mol/mol", AirQuantity::CarbonMonoxide, 1e6},
     {"CARBON DIOXIDE VOLUME FRACTION", "mol/mol", AirQuantity::CarbonDioxide, 100},
     {"OXYGEN VOLUME FRACTION", "mol/mol", AirQuantity::Oxygen, 100},
     {"TEMPERATURE", "C", AirQuantity::Temperature}});

/// A horizontal slice, or one layer of a slice that fills a volume.
struct SliceLayer {
    const FdsSlice* slice = nullptr;
    const SliceKind* kind = nullptr;
    int layer = 0;
    double z = 0;
};

std::vector<SliceLayer> layersIn(const FdsIndex& index) {
    std::vector<SliceLayer> layers;
    for (const FdsSlice& slice : index.slices) {
        const auto* kind = std::ranges::find(kSliceKinds, std::string_view(slice.quantity), &SliceKind::name);
        const NodeRange& range = slice.range;
        if (kind == kSliceKinds.end() || kind->unit != slice.unit || range.count(0) < 2 || range.count(1) < 2)
            continue;
        const std::vector<double>& zs = index.meshes[slice.mesh].nodes[2];
        const int first = range.first[2] + (slice.cellCentred && range.count(2) > 1 ? 1 : 0);
        for (int k = first; k <= range.last[2]; ++k)
            layers.push_back(
                {&slice, kind, k, slice.cellCentred ? (zs[std::max(k - 1, 0)] + zs[k]) / 2 : zs[k]});
    }
    return layers;
}

class SliceChooser {
public:
    SliceChooser(const SmokeSource& source, const FdsIndex& index, const Tenability& limits,
                 SliceOpener::Totals& totals)
        : source_(source), index_(index), limits_(limits), totals_(totals), layers_(layersIn(index)) {}

    LevelSlices choose(double elevation) {
        if (layers_.empty())
            refuse(
                "has no horizontal slice of extinction, visibility, temperature, or the volume fraction of "
                "CO, CO2 or O2");
        findFloor(elevation);
        std::erase_if(layers_, [&](const SliceLayer& layer) { return !isOver(chosen_.floor, layer); });
        std::ranges::stable_sort(layers_, {}, [&](const SliceLayer& layer) {
            return std::pair(std::round(1000 * missOf(layer.z)), layer.kind->isVisibility());
        });
        for (const SliceLayer& layer : layers_) consider(layer);
        if (chosen_.patches.empty())
            refuse("has no slice for this level that can be read; missing or without a frame: " +
                   listed(unusable_));
        noteDoubts();
        return std::move(chosen_);
    }

private:
    [[noreturn]] void refuse(const std::string& message) const {
        throw InputError(source_.fds.string(), message);
    }

    static std::string listed(const std::set<std::string>& items) {
        constexpr std::size_t kShown = 6;
        std::vector<std::string> shown(items.begin(), items.end());
        shown.resize(std::min(kShown, shown.size()));
        return joined(shown, ", ") +
               (items.size() > kShown ? std::format(" and {} more", items.size() - kShown) : "");
    }

    [[nodiscard]] double missOf(double z) const { return std::abs(z - chosen_.floor - source_.height); }

    [[nodiscard]] bool isOver(double floor, const SliceLayer& layer) const {
        return layer.z > floor - 1e-3 && layer.z <= floor + source_.height + kHighestAboveAsked;
    }

    /// A case with no slice over the level's own elevation is taken for a model of that level alone.
    void findFloor(double elevation) {
        double bottom = HUGE_VAL;
        double top = -HUGE_VAL;
        for (const FdsMesh& mesh : index_.meshes) {
            bottom = std::min(bottom, mesh.nodes[2].front());
            top = std::max(top, mesh.nodes[2].back());
        }
        const double own = bottom <= 0 && top > 0 ? 0 : bottom;
        const bool reachesAsked = top >= elevation + source_.height - kFarFromAsked;
        for (const double floor : {reachesAsked ? elevation : own, own, elevation}) {
            if (std::ranges::none_of(layers_, [&](const SliceLayer& layer) { return isOver(floor, layer); }))
                continue;
            chosen_.floor = floor;
            if (floor != elevation)
                chosen_.doubts.push_back(
                    std::format("the case has no slice at z = {:g} m, so it is taken for a model of this "
                                "level alone, with the floor at z = {:g} m",
                                elevation + source_.height, floor));
            return;
        }
        std::set<std::string> heights;
        for (const SliceLayer& layer : layers_) heights.insert(std::format("{:g}", layer.z));
        refuse(std::format(
            "has no slice near {:g} m above the level, which lies at {:g} m; its slices are at z = {} m",
            source_.height, elevation, listed(heights)));
    }

    /// Whether a nearer slice gives this quantity, on the same nodes or at quite another height.
    [[nodiscard]] bool isOutdone(const SliceLayer& layer) const {
        const auto found = taken_.find(layer.kind->quantity);
        if (found == taken_.end()) return false;
        if (std::abs(layer.z - found->second.front().z) > kSameSlice) return true;
        const NodeRange& range = layer.slice->range;
        return std::ranges::any_of(found->second, [&](const SliceLayer& other) {
            const NodeRange& wider = other.slice->range;
            return other.slice->mesh == layer.slice->mesh && wider.first[0] <= range.first[0] &&
                   wider.first[1] <= range.first[1] && wider.last[0] >= range.last[0] &&
                   wider.last[1] >= range.last[1];
        });
    }

    void consider(const SliceLayer& layer) {
        const FdsSlice& slice = *layer.slice;
        if (isOutdone(layer) || unusable_.contains(slice.file)) return;
        const std::filesystem::path path = source_.fds.parent_path() / slice.file;
        std::error_code ignored;
        if (!exists(path, ignored)) {
            unusable_.insert(slice.file);
            return;
        }
        if (++totals_.slices > kMostSlices)
            refuse(std::format("with this case, all sources use more than the limit of {} slice files",
                               kMostSlices));
        totals_.values += slice.range.count(0) * slice.range.count(1);
        if (totals_.values > kMostSliceValues)
            refuse(std::format("with this case, one frame of all slices has more than the limit of {} values",
                               kMostSliceValues));
        SliceFile file(path, slice.range);
        totals_.frames += file.frameCount();
        if (totals_.frames > kMostFramesInAll)
            refuse(
                std::format("with this case, all slice files together have more than the limit of {} frames",
                            kMostFramesInAll));
        if (file.frameCount() == 0) {
            unusable_.insert(slice.file);
            return;
        }
        if (file.isCutShort()) cutShort_.insert(slice.file);
        taken_[layer.kind->quantity].push_back(layer);
        const bool visibility = layer.kind->isVisibility();
        patchFor(layer).series.push_back({layer.kind->quantity,
                                          visibility ? limits_.visibilityFactor : layer.kind->scale,
                                          visibility, layer.layer, layer.z, std::move(file)});
    }

    /// Quantities on the same nodes share a patch, so that a point is looked up once for them all.
    SlicePatch& patchFor(const SliceLayer& layer) {
        const FdsSlice& slice = *layer.slice;
        const auto [place, isNew] = patches_.try_emplace(
            {slice.mesh, slice.cellCentred, layer.layer, slice.range.first, slice.range.last},
            chosen_.patches.size());
        if (isNew)
            chosen_.patches.push_back(
                {SliceGrid(index_.meshes[slice.mesh], slice, layer.layer, source_.offset), slice.mesh});
        return chosen_.patches[place->second];
    }

    void noteDoubts() {
        std::vector<std::string>& doubts = chosen_.doubts;
        if (!unusable_.empty())
            doubts.push_back("slice files are missing or hold no frame: " + listed(unusable_));
        if (!cutShort_.empty())
            doubts.push_back("slice files end within a frame, which is left out: " + listed(cutShort_));
        std::set<std::string> far;
        bool anyVisibility = false;
        for (const auto& [quantity, layers] : taken_) {
            if (const double z = layers.front().z; missOf(z) > kFarFromAsked)
                far.insert(
                    std::format("{} at {:.3g} m", kAirNames[static_cast<int>(quantity)], z - chosen_.floor));
            for (const SliceLayer& layer : layers)
                anyVisibility = anyVisibility || layer.kind->isVisibility();
        }
        if (!far.empty())
            doubts.push_back(std::format("the nearest slices are far from the height of {:g} m: {}",
                                         source_.height, listed(far)));
        if (anyVisibility)
            doubts.push_back(
                std::format("extinction is taken as {:g} over the slice of visibility; that must be the "
                            "case's VISIBILITY_FACTOR",
                            limits_.visibilityFactor));
    }

    const SmokeSource& source_;
    const FdsIndex& index_;
    const Tenability& limits_;
    SliceOpener::Totals& totals_;
    std::vector<SliceLayer> layers_;
    std::map<AirQuantity, std::vector<SliceLayer>> taken_;
    std::map<std::tuple<std::size_t, bool, int, std::array<int, 3>, std::array<int, 3>>, std::size_t>
        patches_;
    std::set<std::string> unusable_;
    std::set<std::string> cutShort_;
    LevelSlices chosen_;
};

}  // namespace

void SliceSeries::read(std::size_t frame, std::vector<float>& values) const {
    constexpr float kClearest = 30;  // metres; FDS writes no greater visibility
    file.read(frame, layer, values);
    const auto factor = static_cast<float>(scale);
    if (isVisibility) {
        const auto least = static_cast<float>(scale / kExtinctionRange.max);
        for (float& value : values)
            value = std::abs(value - kClearest) < 1e-3F ? 0 : factor / std::max(value, least);
    } else if (scale != 1) {
        // The dose grows exponentially with a gas, so one damaged value would decide it.
        const auto impossible =
            std::ranges::find_if(values, [](float share) { return share < -0.01F || share > 1.01F; });
        if (impossible != values.end())
            throw InputError(file.path().string(),
                             std::format("is damaged: at {:g} s it holds a volume fraction of {:g}",
                                         file.times()[frame], *impossible));
        for (float& value : values) value *= factor;
    }
}

void LevelSlices::readTimes() {
    for (SlicePatch& patch : patches) {
        for (SliceSeries& series : patch.series) series.file.readTimes();
    }
}

LevelSlices SliceOpener::open(const SmokeSource& source, double elevation) {
    try {
        if (source.fds != case_) index_ = parseFdsIndex(readText(source.fds));
        case_ = source.fds;
    } catch (const InputError& error) {
        throw error.within(source.fds.string());
    }
    return SliceChooser(source, index_, limits_, totals_).choose(elevation);
}

}  // namespace throng::detail
