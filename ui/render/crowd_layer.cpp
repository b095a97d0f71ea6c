#include "ui/render/crowd_layer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/measures/curves.hpp"
#include "core/geometry/capsule.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/wish_layer.hpp"

namespace throng::render {
namespace {

constexpr Colour kStuck = 0xff5fa2;
constexpr Colour kNotOut = 0xa9b1ba;
constexpr double kLeastRadius = 1.4;

bool isStuck(const Person& person, const RunRecord& record) {
    return !person.departure && !person.trapped && record.outcome.status == Status::Stalled;
}

std::set<std::uint32_t> shelteredIn(const RunRecord& record) {
    std::set<std::uint32_t> ids;
    for (const Sheltered& one : record.outcome.sheltered) ids.insert(one.person);
    return ids;
}

bool usesWheelchair(const CrowdSpec& crowd) {
    return crowd.mobility == Mobility::Wheelchair;
}

bool needsDeparture(Colouring colouring) {
    return colouring == Colouring::Exit || colouring == Colouring::TimeToExit;
}

std::vector<CrowdKey::Entry> entriesOf(const std::vector<std::string>& items) {
    std::vector<CrowdKey::Entry> entries;
    entries.reserve(items.size());
    for (const std::string& name : items) entries.push_back({name, categoryColour(entries.size())});
    return entries;
}

Disc bodyOf(const detail::Moment& moment, std::size_t i, const RunRecord& record, const Viewport& view,
            double leastRadius, Colour colour) {
    const Person& person = record.people[moment.ids[i]];
    const auto radius = static_cast<float>(std::max(leastRadius, person.radius * view.scale));
    const Eigen::Vector2f centre = view.toCanvas(moment.positions[i]).cast<float>();
    if (moment.facings.empty()) return {centre, radius, colour};
    const auto body = detail::Capsule::ofBody(
        radius, static_cast<float>(detail::aspectOf(record.scenario.crowds[person.crowd])),
        Point(std::cos(moment.facings[i]), std::sin(moment.facings[i])).cast<float>());
    return {centre, body.thickness, colour, body.arm};
}

void paintTrails(Canvas& canvas, const Viewport& view, const detail::Moment& moment,
                 const std::vector<Colour>& colours) {
    constexpr double kShortestLeg = 14;
    std::map<Colour, std::vector<Polyline>> trails;
    for (std::size_t i = 0; i < moment.ids.size(); ++i) {
        const Point head = view.toCanvas(moment.positions[i]);
        const Point tail = view.toCanvas(moment.earlier.back()[i]);
        if (!Box(head).extend(tail).intersects(view.frame) || (head - tail).norm() < 4) continue;
        Polyline trail{head};
        for (const std::vector<Point>& earlier : moment.earlier) {
            const Point point = view.toCanvas(earlier[i]);
            if (point != trail.back() && (point == tail || (point - trail.back()).norm() > kShortestLeg))
                trail.push_back(point);
        }
        trails[colours[i]].push_back(std::move(trail));
    }
    const double width = std::clamp(0.07 * view.scale, 1.2, 5.0);
    for (const auto& [colour, lines] : trails) canvas.stroke(lines, width, withOpacity(colour, 0.6));
}

}  // namespace

CrowdKey keyOf(const RunRecord& record, Colouring colouring) {
    double fastest = 0;
    bool trapped = false;
    bool stuck = false;
    bool notOut = false;
    const std::set<std::uint32_t> sheltered = shelteredIn(record);
    for (std::uint32_t id = 0; id < record.people.size(); ++id) {
        const Person& person = record.people[id];
        fastest = std::max(fastest, person.speed);
        if (sheltered.contains(id)) continue;
        trapped = trapped || person.trapped;
        stuck = stuck || isStuck(person, record);
        notOut = notOut || (!person.departure && !person.trapped);
    }
    CrowdKey key{.wheelchairs = std::ranges::any_of(record.scenario.crowds, usesWheelchair)};
    if (!sheltered.empty() && colouring != Colouring::Crowd)
        key.special.push_back({"Ends in a refuge", kRefugeGreen});
    if (trapped) key.special.push_back({"Trapped", kAlarm});
    if (stuck) key.special.push_back({"Stuck in the end", kStuck});
    if (notOut && !stuck && needsDeparture(colouring)) key.special.push_back({"Not out", kNotOut});
    switch (colouring) {
    case Colouring::Speed:
        key.scale = {ColourMap::Viridis, 0, topOfScale(fastest), "People: speed (m/s)"};
        break;
    case Colouring::TimeToExit:
        key.scale = {ColourMap::PlasmaReversed, 0, topOfScale(detail::endOf(record)),
                     "People: time to exit (s)"};
        break;
    case Colouring::Crowd:
        key.title = "Crowd";
        key.names = entriesOf(detail::namesOf(record.scenario.crowds));
        break;
    case Colouring::Exit:
        key.title = "Exit taken";
        key.names = entriesOf(exitNamesOf(record));
        break;
    }
    return key;
}

std::vector<Colour> coloursAt(const detail::Moment& moment, const RunRecord& record, Colouring colouring,
                              const ColourScale& scale) {
    const std::vector<Colour>& shades = coloursOf(scale.map);
    const std::set<std::uint32_t> sheltered = shelteredIn(record);
    const auto colourOf = [&](std::uint32_t id, double speed) {
        const Person& person = record.people[id];
        if (sheltered.contains(id) && colouring != Colouring::Crowd) return kRefugeGreen;
        if (person.trapped) return kAlarm;
        if (isStuck(person, record) && !sheltered.contains(id)) return kStuck;
        if (colouring == Colouring::Speed) return shades[scale.shadeOf(speed)];
        if (colouring == Colouring::Crowd) return categoryColour(person.crowd);
        if (!person.departure) return kNotOut;
        return colouring == Colouring::Exit ? categoryColour(person.departure->exit)
                                            : shades[scale.shadeOf(person.departure->time - moment.time)];
    };
    std::vector<Colour> colours(moment.ids.size());
    for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = colourOf(moment.ids[i], moment.speeds[i]);
    return colours;
}

void paintCrowd(Canvas& canvas, const Viewport& view, const detail::Moment& moment, const RunRecord& record,
                Colouring colouring, const CrowdKey& key) {
    const std::vector<Colour> colours =
        coloursAt(moment, record, colouring, key.scale.value_or(ColourScale()));
    if (!moment.earlier.empty()) paintTrails(canvas, view, moment, colours);

    const Box near = detail::bounds({view.frame.min(), view.frame.max()}, view.scale);
    std::vector<Disc> discs;
    discs.reserve(moment.ids.size());
    std::vector<Disc> wheels;
    for (std::size_t i = 0; i < moment.ids.size(); ++i) {
        if (!near.contains(view.toCanvas(moment.positions[i]))) continue;
        const bool rolls =
            key.wheelchairs && usesWheelchair(record.scenario.crowds[record.people[moment.ids[i]].crowd]);
        discs.push_back(bodyOf(moment, i, record, view, rolls ? 3 * kLeastRadius : kLeastRadius, colours[i]));
        if (rolls) wheels.push_back(discs.back());
    }
    // A white rim parts a dark body from a dark cell, but would swallow a small one.
    canvas.fillDiscs(discs, view.scale < 24 ? 0 : std::min(0.026 * view.scale, 3.0), kWhite);
    if (!wheels.empty()) paintWheels(canvas, wheels);
}

void paintWheels(Canvas& canvas, const std::vector<Disc>& bodies) {
    std::vector<Disc> rings;
    rings.reserve(2 * bodies.size());
    for (const Disc& body : bodies) {
        rings.push_back({body.centre, 0.58F * body.radius, kWhite});
        rings.push_back({body.centre, 0.22F * body.radius, kBlack});
    }
    canvas.fillDiscs(rings, 0, kWhite);
}

void paintChosen(Canvas& canvas, const Viewport& view, const detail::Moment& moment, const RunRecord& record,
                 std::uint32_t id, const std::vector<Polyline>& path,
                 const std::optional<Steering>& steering) {
    const std::vector<Polyline> line = view.toCanvas(path);
    canvas.stroke(line, 8, kWhite);
    canvas.stroke(line, 4.5, kAccent);
    const auto found = std::ranges::lower_bound(moment.ids, id);
    if (found == moment.ids.end() || *found != id) return;
    const Disc body = bodyOf(moment, found - moment.ids.begin(), record, view, 9, kAccent);
    if (steering) paintWishes(canvas, body, *steering, record.people[id].speed);
    canvas.fillDiscs({{body.centre, body.radius + 6, kWhite, body.arm}}, 2, kBlack);
    canvas.fillDiscs({body}, 0, kAccent);
}

}  // namespace throng::render
