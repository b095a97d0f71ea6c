#include "core/simulation/seam_images.hpp"

#include <algorithm>
#include <cmath>

namespace throng::detail {
namespace {

double distanceBetween(const Segment& one, const Segment& other) {
    return std::min({distance(one, other.from), distance(one, other.to), distance(other, one.from),
                     distance(other, one.to)});
}

CoarsePosition coarsePositionOf(const Vec& position) {
    const auto wrapped = [](float metres) {
        return static_cast<std::int16_t>(
            static_cast<int>(std::lrintf(CoarsePosition::kStepsPerMetre * metres)));
    };
    return {wrapped(position.x()), wrapped(position.y())};
}

}  // namespace

SeamImages::SeamImages(RunState& run, CellIndex& cells)
    : run_(run), cells_(cells), seamsOn_(run.building().surfaces()) {
    constexpr int kMostHops = 3;
    for (const Portal& portal : run.building().portals()) {
        if (portal.isSeam()) seamsOn_[portal.surface].push_back(&portal);
    }
    for (const auto& seams : seamsOn_) {
        for (const Portal* seam : seams) addVistas(*seam, *seam, Point::Zero(), kMostHops);
    }
    std::vector<Segment> lines;
    lines.reserve(vistas_.size());
    for (const Vista& vista : vistas_) lines.push_back(vista.far);
    grid_ = SegmentGrid(lines, cells.reach());
    cells_.sort(x_, y_, 0);
    cells.include(cells_);
}

/// `shift` leads from the surface of the first seam to that of the last.
void SeamImages::addVistas(const Portal& first, const Portal& last, const Point& shift, int hopsLeft) {
    const Building& building = run_.building();
    const Segment far{last.line.from - shift, last.line.to - shift};
    const Portal& beyond = building.portals()[last.arrival];
    if (&first != &last) {
        if (side(far, first.sill()) <= 0 || distanceBetween(far, first.line) > cells_.reach()) return;
        // Where the other surface lies over this one, its people would walk into the images.
        if (encloses(edges(building.routerOf(beyond.surface).plan().floor),
                     first.sill() + shift + last.shift))
            return;
    }
    vistas_.push_back({first.line, far, shift + last.shift});
    for (const Portal* next : seamsOn_[beyond.surface]) {
        if (hopsLeft > 1 && next != &beyond && building.portals()[next->arrival].surface != last.surface)
            addVistas(first, *next, shift + last.shift, hopsLeft - 1);
    }
}

inline void SeamImages::lookAcross(int i, Notes& notes) const {
    const Vec& position = run_.bodies[i].position;
    const std::size_t before = notes.images.size();
    for (const std::uint32_t index : grid_.near(position.x(), position.y())) {
        const auto& [near, far, shift] = vistas_[index];
        const Point place = widened(position);
        if (side(far, place) < 0 || side(near, place) < 0 ||
            (closestPoint(far, place) - place).squaredNorm() > cells_.reach() * cells_.reach())
            continue;
        const Image image{i, Vec(static_cast<float>(shift.x()), static_cast<float>(shift.y()))};
        if (std::ranges::count(std::span(notes.images).subspan(before), image.shift, &Image::shift) == 0)
            notes.images.push_back(image);
    }
}

void SeamImages::project() {
    Crowd& crowd = run_.crowd;
    notes_.fit(crowd);
    forEachSlice(crowd, [&](Slice slice) {
        Notes& notes = notes_[slice];
        notes.images.clear();
        for (int i = slice.begin; i < slice.end; ++i) {
            if (crowd.outflow[i] == kInside) lookAcross(i, notes);
        }
    });
    images_.clear();
    for (const Notes& notes : notes_) images_.insert(images_.end(), notes.images.begin(), notes.images.end());
    x_.resize(images_.size());
    y_.resize(images_.size());
    for (std::size_t k = 0; k < images_.size(); ++k) {
        x_[k] = crowd.motion.x[images_[k].person] + images_[k].shift.x();
        y_[k] = crowd.motion.y[images_[k].person] + images_[k].shift.y();
    }
    crowd.originals.resize(images_.size());
    crowd.makeRoomForImages();
    run_.bodies.resize(crowd.radius.size());
    run_.coarsePositions.resize(run_.bodies.size());

    int image = crowd.firstImage();
    for (const int k : cells_.sort(x_, y_, image)) {
        const int person = crowd.originals[image - crowd.firstImage()] = images_[k].person;
        Body& body = run_.bodies[image] = run_.bodies[person];
        body.position = {crowd.motion.x[image] = x_[k], crowd.motion.y[image] = y_[k]};
        run_.coarsePositions[image] = coarsePositionOf(body.position);
        crowd.radius[image] = body.radius;
        crowd.outflow[image] = kInside;
        crowd.id[image++] = crowd.id[person];
    }
}

}  // namespace throng::detail
