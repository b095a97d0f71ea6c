#include "ui/render/smoke_layers.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/geometry/shape.hpp"
#include "ui/render/field_style.hpp"

namespace throng::render {
namespace {

/// Its centre first, and then its corners, since the centre of a cell at a wall may lie beyond it.
std::array<Point, 5> samplePointsOf(const Point& centre, double size) {
    const double reach = 0.49 * size;
    return {centre, centre + Point(-reach, -reach), centre + Point(reach, -reach),
            centre + Point(-reach, reach), centre + Point(reach, reach)};
}

/// It joins the last one if it goes on from there.
void addPatch(std::vector<SmokeVeil::Patch>& patches, const SmokeVeil::Patch& patch) {
    if (!patches.empty() && patches.back().surface == patch.surface && patches.back().shade == patch.shade &&
        patches.back().box.corner(Box::BottomRight) == patch.box.min()) {
        patches.back().box.extend(patch.box);
    } else {
        patches.push_back(patch);
    }
}

std::string noteOf(const InputError& error) {
    return "The smoke is not shown, since its slices cannot be read: " + error.problems().front().message;
}

}  // namespace

Fields withCellsNeverLost(Fields fields, const Scenario& scenario) {
    const detail::SmokeCursor cursor(std::make_shared<const detail::Smoke>(scenario));
    const double end = cursor.smoke().endTime();
    const Grid& grid = fields.grid;
    const std::vector<std::string> names = surfaceNamesOf(scenario);
    std::vector<std::size_t> surfaces;
    surfaces.reserve(grid.surfaceNames.size());
    for (const std::string& name : grid.surfaceNames)
        surfaces.push_back(std::ranges::find(names, name) - names.begin());
    const bool hasMargin = fields.margin.values.size() > 0;
    for (Eigen::Index i = 0; i < fields.aset.values.size(); ++i) {
        const auto isKnown = [&](const Point& point) {
            return cursor.at(surfaces.empty() ? 0 : surfaces[grid.surfaces[i]], point).isKnown();
        };
        if (fields.aset.hasData[i] ||
            std::ranges::none_of(samplePointsOf(grid.centre(i), grid.cellSize), isKnown))
            continue;
        fields.aset.values[i] = HeatImage::kNeverLost;
        if (hasMargin && fields.lastOccupied.hasData[i] && fields.lastOccupied.values[i] <= end)
            fields.margin.values[i] = HeatImage::kNeverLost;
    }
    for (Field* field : {&fields.aset, &fields.margin}) {
        if (std::isfinite(end)) field->method += std::format("; data to {:.0f} s", end);
    }
    return fields;
}

bool showsSmoke(const ViewSpec& spec, const Scenario& scenario) {
    return spec.smoke && !scenario.smoke.empty() && !isOfSmoke(spec.field.name);
}

VeilMaker::VeilMaker(const Scenario& scenario) {
    constexpr double kFinest = 0.25;  // metres
    constexpr double kMostCells = 100'000;
    try {
        cursor_.emplace(std::make_shared<const detail::Smoke>(scenario));
    } catch (const InputError& error) {
        problem_ = noteOf(error);
    }
    const std::vector<Region> floors = floorsOf(scenario);
    double spanned = 0;
    for (const Region& floor : floors) spanned += floor.empty() ? 0 : bounds(floor).volume();
    const double size = kFinest * std::max(1.0, std::ceil(std::sqrt(spanned / kMostCells) / kFinest));
    for (std::uint32_t surface = 0; surface < floors.size(); ++surface)
        addCells(floors[surface], surface, size);
}

void VeilMaker::addCells(const Region& floor, std::uint32_t surface, double size) {
    if (floor.empty()) return;
    const detail::Locator locator{detail::Shape(floor)};
    const Box extent = bounds(floor);
    const Eigen::Array2i counts = (extent.sizes() / size).array().ceil().cast<int>();
    const auto cornerOf = [&](int column, int row) {
        return Point(extent.min() + size * Point(column, row));
    };
    for (int row = 0; row < counts.y(); ++row) {
        for (int column = 0; column < counts.x(); ++column) {
            const Box box = Box(cornerOf(column, row), cornerOf(column + 1, row + 1));
            std::optional<Point> sample;
            for (const Point& point : samplePointsOf(box.center(), size)) {
                if (!locator.contains(point)) continue;
                sample = point;
                if (!cursor_ || !cursor_->smoke().hasSlicesOn(surface) ||
                    cursor_->at(surface, point).isKnown())
                    break;
            }
            if (sample) cells_.push_back({box.intersection(extent), *sample, surface});
        }
    }
}

SmokeVeil VeilMaker::at(double time) {
    constexpr double kSlack = 0.05;  // seconds
    SmokeVeil veil{.note = problem_};
    try {
        if (cursor_) cursor_->moveTo(time);
    } catch (const InputError& error) {
        veil.note = noteOf(error);
    }
    if (!cursor_ || !veil.note.empty()) {
        for (const Cell& cell : cells_) addPatch(veil.unknown, {cell.box, cell.surface});
        return veil;
    }
    const double end = cursor_->smoke().endTime();
    if (time > end + kSlack)
        veil.note = std::format("The smoke data end at {:.1f} s; this is their last frame.", end);
    for (const Cell& cell : cells_) {
        const detail::Air air = cursor_->at(cell.surface, cell.sample);
        // Beside uniform areas the air is fresh, but slices say nothing of the rest.
        if (!air.extinction && (air.isKnown() || std::isfinite(end)))
            addPatch(veil.unknown, {cell.box, cell.surface});
        const std::size_t steps =
            std::ranges::upper_bound(kVeilSteps, air.extinction.value_or(0)) - kVeilSteps.begin();
        if (steps > 0) addPatch(veil.patches, {cell.box, cell.surface, steps - 1});
    }
    return veil;
}

}  // namespace throng::render
