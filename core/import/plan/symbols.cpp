#include "core/import/plan/symbols.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <numbers>

#include "core/import/building/linework.hpp"

namespace throng::imports {
namespace {

using Kind = Mark::Kind;

constexpr double kLeafThickness = 0.08;
constexpr double kLargestSymbol = 8;
constexpr double kUsualDoor = 0.9;

/// For a swing that is drawn as short lines or as a spline.
std::optional<Arc> arcThrough(const Path& path) {
    if (path.size() < 5 || isClosed(path)) return {};
    const Point half = path[path.size() / 2] - path.front();
    const Point whole = path.back() - path.front();
    const double twice = 2 * detail::cross(half, whole);
    if (std::abs(twice) < 1e-9) return {};
    const Point centre =
        path.front() + detail::leftNormal(half * whole.squaredNorm() - whole * half.squaredNorm()) / twice;
    const double radius = (path.front() - centre).norm();
    const auto isOff = [&](const Segment& chord) {
        return std::abs((detail::pointAt(chord, 0.5) - centre).norm() - radius) > 0.02 * radius;
    };
    if (std::ranges::any_of(segmentsOf({path}), isOff)) return {};
    return Arc{centre, path.front(), path.back(), lengthOf(segmentsOf({path})) / radius};
}

std::vector<Arc> swingsOf(const Item& item) {
    std::vector<Arc> arcs = item.figure.arcs;
    if (arcs.empty() && item.figure.paths.size() == 1) {
        if (const auto arc = arcThrough(item.figure.paths.front())) arcs.push_back(*arc);
    }
    const bool named = item.role == Role::Doors || item.role == Role::Openings;
    std::erase_if(arcs, [&](const Arc& arc) {
        const double radius = (arc.from - arc.centre).norm();
        const double degrees = arc.angle * 180 / std::numbers::pi;
        return radius < 0.35 || radius > 2.6 || degrees < (named ? 10 : 28) ||
               degrees > (named ? 135 : 105) ||
               std::abs((arc.to - arc.centre).norm() - radius) > 0.25 * radius;
    });
    return arcs;
}

bool liesAlong(const Segment& line, const Segment& radius) {
    return std::max(detail::distance(radius, line.from), detail::distance(radius, line.to)) <= kLeafThickness;
}

bool isChordOf(const Segment& line, const Arc& arc) {
    const double radius = (arc.from - arc.centre).norm();
    const double other = (arc.to - arc.centre).norm();
    return std::ranges::all_of(std::array{0.0, 0.5, 1.0}, [&](double share) {
        const double reach = (detail::pointAt(line, share) - arc.centre).norm();
        return reach > 0.97 * std::min(radius, other) && reach < 1.03 * std::max(radius, other);
    });
}

std::vector<Segment> strokesBeside(const Item& item, const std::vector<Arc>& swings) {
    std::vector<Segment> strokes = segmentsOf(item.figure.strokes());
    std::erase_if(strokes, [&](const Segment& line) {
        return std::ranges::any_of(swings, [&](const Arc& swing) { return isChordOf(line, swing); });
    });
    return strokes;
}

bool isLeaf(const std::vector<Segment>& strokes, const Arc& swing) {
    return std::ranges::all_of(strokes, [&](const Segment& line) {
        return liesAlong(line, {swing.centre, swing.from}) || liesAlong(line, {swing.centre, swing.to});
    });
}

Kind kindOf(Role role) {
    if (role == Role::Doors) return Kind::Door;
    if (role == Role::Windows) return Kind::Window;
    return role == Role::Openings ? Kind::Either : Kind::Unknown;
}

bool isSolid(const Item& item) {
    return item.role == Role::Walls || item.role == Role::Obstacles;
}

class SymbolFinder {
public:
    SymbolFinder(Sheet& sheet, const Drawing& drawing)
        : items_(sheet.items), drawing_(drawing), taken_(items_.size()), index_(extentsOf(items_)) {
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const Item& item = items_[i];
            taken_[i] = !item.isLive() || (item.role < Role::Walls && !isSolid(item));
        }
    }

    std::vector<Mark> find(Notes& notes) {
        std::map<std::size_t, std::vector<std::size_t>> blocks;
        for (std::size_t i = 0; i < items_.size(); ++i) {
            if (const auto block = items_[i].entity->block; block && !taken_[i] && !items_[i].figure.empty())
                blocks[*block].push_back(i);
        }
        for (const auto& [block, members] : blocks) addBlock(drawing_.blocks[block], members);
        for (std::size_t i = 0; i < items_.size(); ++i) {
            if (!taken_[i]) addSwing(i);
        }
        for (std::size_t i = 0; i < items_.size(); ++i) {
            if (!taken_[i] && !isSolid(items_[i])) addLoose(i);
        }
        if (amongWalls_ > 0)
            notes.assumptions.push_back(std::format(
                "Symbols of doors that are drawn among the walls are no walls: {}.", amongWalls_));
        if (guessed_ > 0)
            notes.warn(std::format("the map gives no width for {}, so {} m was assumed",
                                   counted(guessed_, "door"), kUsualDoor));
        return std::move(marks_);
    }

private:
    static std::vector<Box> extentsOf(const std::vector<Item>& items) {
        std::vector<Box> boxes;
        boxes.reserve(items.size());
        for (const Item& item : items) boxes.push_back(item.isLive() ? item.figure.extent() : Box());
        return boxes;
    }

    void add(Kind kind, const std::vector<std::size_t>& members) {
        Mark& mark = marks_.emplace_back(kind);
        bool walls = false;
        for (const std::size_t i : members) {
            Item& item = items_[i];
            taken_[i] = true;
            if (isSolid(item) && kind == Kind::Window)
                continue;  // which shuts its opening as well as a wall does
            walls = walls || isSolid(item);
            if (kind != Kind::Unknown)
                item.role =
                    std::array{Role::Doors, Role::Windows, Role::Openings}.at(static_cast<std::size_t>(kind));
            const std::vector<Arc> swings = swingsOf(item);
            std::ranges::copy(swings, std::back_inserter(mark.swings));
            // Dashes show a lintel, or where a leaf slides to.
            if (!item.entity->dashed)
                std::ranges::copy(strokesBeside(item, swings), std::back_inserter(mark.strokes));
            mark.items.push_back(i);
        }
        amongWalls_ += walls ? 1 : 0;
    }

    void addBlock(const std::string& name, const std::vector<std::size_t>& members) {
        Box extent;
        Role role = Role::Unused;
        bool swings = false;
        bool solid = false;
        for (const std::size_t i : members) {
            extent.extend(items_[i].figure.extent());
            swings = swings || !swingsOf(items_[i]).empty();
            solid = solid || isSolid(items_[i]);
            if (!isSolid(items_[i])) role = std::min(role, items_[i].role);
        }
        const auto named = openingNamed(name);
        if (extent.sizes().maxCoeff() > kLargestSymbol || (solid && (!named || namesWalls(name)))) return;
        const Kind kind = kindOf(named && (named != Role::Openings || role == Role::Unused) ? *named : role);
        if (kind != Kind::Unknown || swings) add(kind, members);
    }

    /// A rounded corner of a wall goes on at both ends, and has no leaf.
    void addSwing(std::size_t i) {
        const Item& item = items_[i];
        const std::vector<Arc> swings = swingsOf(item);
        if (swings.empty()) return;
        const Arc& swing = swings.front();
        const std::vector<Segment> own = strokesBeside(item, swings);
        std::vector<std::size_t> members{i};
        double leaf = lengthOf(own);
        const double radius = (swing.from - swing.centre).norm();
        const std::vector<std::size_t> near =
            index_.meeting(detail::bounds({swing.centre, swing.centre}, radius + kLeafThickness));
        for (const std::size_t j : near) {
            if (j == i || taken_[j] || items_[j].layer != item.layer) continue;
            const std::vector<Segment> strokes = segmentsOf(items_[j].figure.strokes());
            if (!isLeaf(strokes, swing) || (isSolid(item) && lengthOf(strokes) < 0.93 * radius)) continue;
            members.push_back(j);
            leaf += lengthOf(strokes);
        }
        if (!isSolid(item)) return add(kindOf(item.role), members);
        const bool hasLeaf = leaf > 0.8 * radius && (item.role == Role::Walls || members.size() > 1 ||
                                                     !isClosed(item.figure.strokes().front()));
        if (swings.size() == 1 && isLeaf(own, swing) && (hasLeaf || hangsOnJamb(swing, i, near)))
            add(Kind::Door, members);
    }

    /// A wall ends at its hinge, and none at one of its ends.
    [[nodiscard]] bool hangsOnJamb(const Arc& swing, std::size_t self,
                                   const std::vector<std::size_t>& near) const {
        const auto meetsWall = [&](const Point& point) {
            return std::ranges::any_of(near, [&](std::size_t j) {
                return j != self && isSolid(items_[j]) &&
                       std::ranges::any_of(segmentsOf(items_[j].figure.strokes()), [&](const Segment& line) {
                           return detail::distance(line, point) < kLeafThickness;
                       });
            });
        };
        return meetsWall(swing.centre) && !(meetsWall(swing.from) && meetsWall(swing.to));
    }

    void addLoose(std::size_t i) {
        const Item& item = items_[i];
        const Entity& entity = *item.entity;
        const bool onMap = drawing_.format == Drawing::Format::GeoJson;
        const bool point = onMap && item.point && item.role != Role::Unused;
        if (item.figure.empty() && !point) return;
        add(kindOf(item.role), {i});
        Mark& mark = marks_.back();
        mark.entrance = entity.feature == Feature::Entrance;
        mark.name = entity.text;
        if (!point) return;
        mark.point = item.point;
        mark.width = entity.size > 0 ? entity.size : kUsualDoor;
        if (entity.size <= 0 && mark.kind == Kind::Door) ++guessed_;
    }

    std::vector<Item>& items_;
    const Drawing& drawing_;
    std::vector<bool> taken_;
    detail::BoxIndex index_;
    std::vector<Mark> marks_;
    std::size_t amongWalls_ = 0;
    std::size_t guessed_ = 0;
};

}  // namespace

std::vector<Mark> marksOn(Sheet& sheet, const Drawing& drawing, Notes& notes) {
    return SymbolFinder(sheet, drawing).find(notes);
}

}  // namespace throng::imports
