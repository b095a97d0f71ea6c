#include "core/import/plan/scan.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/import/building/linework.hpp"
#include "core/import/plan/straightening.hpp"
#include "core/input_error.hpp"
#include "core/phrase.hpp"

namespace throng::imports {
namespace {

double sizeOf(const Ring& ring) {
    const Region region{{ring}};
    return bounds(region).sizes().maxCoeff();
}

/// Drops islands and fills holes, and gives the area of each.
template <typename Test>
std::vector<double> removeRings(Sheet& sheet, const Test& isSpeck) {
    std::vector<double> areas;
    const auto goes = [&](const Ring& ring) {
        if (!isSpeck(ring)) return false;
        areas.push_back(std::abs(detail::signedArea(ring)));
        return true;
    };
    for (Item& item : sheet.items) {
        std::erase_if(item.figure.fills, [&](const Polygon& part) { return goes(part.outline); });
        for (Polygon& part : item.figure.fills) std::erase_if(part.holes, goes);
        if (item.figure.empty()) item.ignoredBy = "specks";
    }
    return areas;
}

/// Where there are many, some touch each other.
void removeSpecks(Sheet& sheet, Notes& notes) {
    constexpr std::size_t kMany = 100;
    const double largest = std::clamp(3 * sheet.unit, 0.1, sheet.unit > 0.15 ? 0.25 : 0.15);
    std::vector<double> specks =
        removeRings(sheet, [&](const Ring& ring) { return sizeOf(ring) <= largest + 1e-5; });
    if (specks.empty()) return;
    notes.assumptions.push_back(
        std::format("Spots of up to {:.2g} m are specks, and were left out: {}.", largest, specks.size()));
    if (specks.size() < kMany) return;
    std::ranges::sort(specks);
    const double clump = std::min(3.5 * specks[specks.size() * 9 / 10], 0.08);
    const std::size_t clumps =
        removeRings(sheet, [&](const Ring& ring) {
            return std::abs(detail::signedArea(ring)) <= clump && sizeOf(ring) <= 3 * largest;
        }).size();
    if (clumps > 0)
        notes.assumptions.push_back(
            std::format("So were clumps of specks, of up to {:.2g} m²: {}.", clump, clumps));
}

/// Whether the distances between neighbours vary as they do by chance, by half their mean. Pillars and seats
/// stand in rows.
bool isScattered(const std::vector<Point>& spots) {
    std::vector<Box> boxes;
    Box all;
    for (const Point& spot : spots) all.extend(boxes.emplace_back(spot, spot));
    const detail::BoxIndex index(boxes);
    const double reach = 3 * std::sqrt(all.volume() / static_cast<double>(spots.size()));
    Eigen::ArrayXd nearest = Eigen::ArrayXd::Constant(std::ssize(spots), reach);
    for (Eigen::Index i = 0; i < nearest.size(); ++i) {
        for (const std::size_t j : index.meeting(detail::bounds({spots[i], spots[i]}, reach))) {
            if (std::cmp_not_equal(i, j)) nearest[i] = std::min(nearest[i], (spots[i] - spots[j]).norm());
        }
    }
    return std::sqrt((nearest - nearest.mean()).square().mean()) > 0.2 * nearest.mean();
}

/// What is too large for a speck may be a pillar.
void checkSpots(const Region& walls, Notes& notes) {
    constexpr double kLargestSpot = 0.8;
    constexpr std::size_t kFew = 20;
    constexpr std::size_t kMostScattered = 300;
    std::vector<Point> spots;
    for (const Polygon& part : walls) {
        if (sizeOf(part.outline) <= kLargestSpot) spots.emplace_back(bounds({part}).center());
    }
    if (spots.empty()) return;
    const bool dirt = spots.size() > kFew && isScattered(spots);
    if (dirt && spots.size() > kMostScattered)
        throw InputError(
            "",
            std::format("has {} scattered spots that are too large to be dropped as specks, such as at {}; "
                        "remove specks, text and hatching",
                        spots.size(), placesText(spots)));
    notes.add(std::format("larger spots were taken as pillars: {}, at {}", spots.size(), placesText(spots)),
              dirt);
}

/// Among thick walls they are mostly no walls, but they cannot be told from a glass partition.
void noteThinStrokes(const Region& walls, Notes& notes) {
    constexpr double kThin = 0.07;
    const detail::Shape all(walls);
    Region thin = all.minus(all.offset(-kThin / 2).offset(kThin)).region();
    std::erase_if(thin, [](const Polygon& part) { return bounds({part}).diagonal().norm() < 0.2; });
    const double length = lengthOf(detail::edges(thin)) / 2;
    if (length > 1 && length < lengthOf(detail::edges(walls)) / 4)
        notes.warn(
            std::format("about {:.0f} m of thin strokes were taken as walls, near {}; erase them if they are "
                        "text or door swings",
                        length, placesText(thin)));
}

}  // namespace

void cleanScan(Sheet& sheet, const Box& paper, Notes& notes) {
    constexpr double kWidestLightWall = 0.9;
    removeSpecks(sheet, notes);

    const Region whole = rectangle({paper.min() * sheet.unit, paper.max() * sheet.unit});
    Region walls = sheet.take(Role::Walls).fills;
    if (walls.empty())
        throw detail::errorAt("", "shows only specks and no walls; check " + detail::mention(Setting::Scale));
    const double dark = area(walls) / area(whole);
    const Region light = dark > 0.5 ? detail::Shape(whole).minus(detail::Shape(walls)).region() : Region();
    if (!light.empty() && 2 * area(light) / lengthOf(detail::edges(light)) < kWidestLightWall) {
        walls = light;
        notes.warn("the picture is mostly black, with thin white lines, so white was taken as walls");
    } else {
        notes.assumptions.emplace_back(
            "A pixel is wall where it is nearer to black than to white; what is transparent is white.");
        if (dark > 0.5)
            notes.warn(std::format(
                "the picture is mostly black ({:.0f} %), and all of that was taken as walls", 100 * dark));
    }
    checkSpots(walls, notes);
    // The outlines touch at the corners of pixels, so they are smoothed together, and the first holds them
    // all.
    for (Item& item : sheet.items) item.figure = {};
    walls = straightened(detail::Shape(walls).offset(sheet.unit * 1e-4).region(), sheet.unit);
    noteThinStrokes(walls, notes);
    std::ranges::find_if(sheet.items, &Item::used)->figure.fills = std::move(walls);
}

}  // namespace throng::imports
