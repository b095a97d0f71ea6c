#include "ui/tools/wall_site.hpp"

#include <algorithm>
#include <cmath>

#include "core/scenario/limits.hpp"
#include "ui/document/edits.hpp"
#include "ui/render/rays.hpp"

namespace throng::gui {
namespace {

using detail::kOnWall;
using detail::kThickestWall;
using render::firstHit;

constexpr double kHair = 0.001;
constexpr double kLongestJamb = 0.85;

/// What lies behind a face of the floor.
struct Section {
    Segment face;  ///< as far as the wall keeps its far face
    Point inward;
    double thickness = 0;
    bool isInner = false;
};

bool areParallel(const Segment& a, const Segment& b) {
    return std::abs(detail::cross(detail::direction(a), detail::direction(b))) < 0.05;
}

/// Through the point of the face that is nearest to `near`.
Section sectionAt(const render::PlanDrawing& plan, const Segment& face, const Point& near) {
    const Point along = detail::direction(face);
    const double length = detail::length(face);
    const auto metresTo = [&](const Point& point) {
        return std::clamp(along.dot(point - face.from), 0.0, length);
    };
    Section section{face, -detail::leftNormal(along)};
    const double end = std::min(0.01, length / 2);
    const Point start =
        face.from + std::clamp(metresTo(near), end, length - end) * along + kHair * section.inward;
    if (const auto far = firstHit(plan.faces, start, section.inward, kThickestWall)) {
        section.isInner = true;
        section.thickness = far->distance + kHair;
        if (areParallel(face, far->edge))
            section.face = {face.from + metresTo(far->edge.to) * along,
                            face.from + metresTo(far->edge.from) * along};
    }
    // An outer wall ends with the walkable area, even if another wing begins just beyond it.
    const auto outer = firstHit(plan.shell, start, section.inward, kThickestWall);
    if (outer && detail::side(outer->edge, start) > 0 &&
        (!section.isInner || outer->distance < section.thickness - kOnWall))
        return {face, section.inward, outer->distance + kHair, false};
    return section;
}

WallSite siteOf(const Section& section, double depth, const Point& point) {
    const Point shift = depth * section.inward;
    Segment line{tidied(section.face.from + shift), tidied(section.face.to + shift)};
    if (std::pair(line.to.x(), line.to.y()) < std::pair(line.from.x(), line.from.y()))
        std::swap(line.from, line.to);
    const Point back = section.thickness * section.inward;
    const double toMiddle =
        detail::distance({section.face.from + back / 2, section.face.to + back / 2}, point);
    return {line, section.thickness, std::max(0.0, toMiddle - section.thickness / 2)};
}

/// The nearest first.
std::vector<Segment> facesNear(const render::PlanDrawing& plan, const Point& point, double length) {
    constexpr std::size_t kMostTried = 12;
    std::vector<Segment> faces;
    std::ranges::copy_if(plan.faces, std::back_inserter(faces),
                         [&](const Segment& face) { return detail::length(face) >= length - 1e-6; });
    const std::size_t count = std::min(faces.size(), kMostTried);
    std::ranges::partial_sort(faces, faces.begin() + static_cast<std::ptrdiff_t>(count), {},
                              [&](const Segment& face) { return detail::distance(face, point); });
    faces.resize(count);
    return faces;
}

}  // namespace

std::optional<WallSite> wallNear(const render::PlanDrawing& plan, Kind kind, const Point& point,
                                 double length) {
    for (const Segment& face : facesNear(plan, point, length)) {
        Section section = sectionAt(plan, face, point);
        if (kind != Kind::Door) {
            section.face = face;
            return siteOf(section, section.isInner || kind == Kind::Lift ? 0 : section.thickness, point);
        }
        if (section.isInner && detail::length(section.face) >= length - 1e-6)
            return siteOf(section, section.thickness / 2, point);
    }
    return {};
}

std::optional<WallSite> wallHolding(const render::PlanDrawing& plan, const Segment& opening) {
    const Point middle = detail::pointAt(opening, 0.5);
    for (const Segment& face : facesNear(plan, middle, 0)) {
        const Section section = sectionAt(plan, face, middle);
        const double depth = section.inward.dot(middle - face.from);
        if (areParallel(face, opening) && depth >= -kOnWall && depth <= section.thickness + kOnWall &&
            detail::distance(face, middle) <= std::abs(depth) + kHair)
            return siteOf(section, std::abs(depth) < kHair ? 0 : depth, middle);
    }
    return {};
}

std::optional<Segment> spanAt(const render::PlanDrawing& plan, const Point& point, double longest) {
    const std::vector<Segment> faces = facesNear(plan, point, 0);
    if (faces.empty() || !detail::encloses(plan.faces, point)) return {};
    const Segment& face = faces.front();
    const Point from =
        detail::length(face) <= kLongestJamb ? detail::pointAt(face, 0.5) : detail::closestPoint(face, point);
    const Point way = detail::leftNormal(detail::direction(face));
    const auto opposite = firstHit(plan.faces, from + kHair * way, way, longest);
    if (!opposite) return {};
    return Segment{tidied(from), tidied(from + (opposite->distance + kHair) * way)};
}

bool isBesideJamb(const render::PlanDrawing& plan, const Point& point) {
    const std::vector<Segment> faces = facesNear(plan, point, 0);
    return !faces.empty() && detail::length(faces.front()) <= kLongestJamb;
}

}  // namespace throng::gui
