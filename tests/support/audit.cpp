#include "tests/support/audit.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <format>
#include <limits>
#include <numeric>

namespace throng::test {
namespace {

double turn(const Point& a, const Point& b, const Point& c) {
    return (b.x() - a.x()) * (c.y() - a.y()) - (b.y() - a.y()) * (c.x() - a.x());
}

bool cross(const Segment& a, const Segment& b) {
    return turn(a.from, a.to, b.from) * turn(a.from, a.to, b.to) < 0 &&
           turn(b.from, b.to, a.from) * turn(b.from, b.to, a.to) < 0;
}

Point footOn(const Segment& line, const Point& point) {
    const Point span = line.to - line.from;
    return line.from + std::clamp(span.dot(point - line.from) / span.squaredNorm(), 0.0, 1.0) * span;
}

class Observer {
public:
    explicit Observer(const Scenario& scenario) : exits_(exitsOf(scenario)) {
        const auto addRing = [&](const Ring& ring) {
            for (std::size_t i = 0; i < ring.size(); ++i)
                walls_.push_back({ring[i], ring[(i + 1) % ring.size()]});
        };
        for (const Polygon& polygon : floorOf(scenario)) {
            addRing(polygon.outline);
            std::ranges::for_each(polygon.holes, addRing);
        }
    }

    void watch(const Simulation& simulation, Audit& audit) {
        const std::vector<Person>& people = simulation.record().people;
        for (std::size_t id = previous_.size(); id < people.size(); ++id)
            previous_.push_back(people[id].start);
        simulation.capture(frame_);
        const auto left =
            std::ranges::count_if(people, [](const Person& p) { return p.departure.has_value(); });
        seen_.resize(people.size());
        for (const std::uint32_t id : frame_.ids) seen_[id] = true;
        std::size_t toCome = 0;
        for (std::size_t id = 0; id < people.size(); ++id)
            toCome += !seen_[id] && simulation.record().scenario.crowds[people[id].crowd].rate ? 1 : 0;
        if (left + frame_.ids.size() + toCome != people.size()) ++audit.miscounts;

        for (std::size_t i = 0; i < frame_.ids.size(); ++i) {
            const Person& person = people[frame_.ids[i]];
            const Segment step{previous_[frame_.ids[i]], frame_.positions[i]};
            if ((step.to - step.from).norm() > person.speed * simulation.timeStep() + 1e-3) ++audit.jumps;
            watchWalls(step, person.radius, audit);
            previous_[frame_.ids[i]] = step.to;
        }
        watchPairs(people, audit);
    }

private:
    [[nodiscard]] bool isOpening(const Point& wallPoint) const {
        return std::ranges::any_of(exits_, [&](const Exit& exit) {
            const auto* line = std::get_if<Segment>(&exit.shape);
            return line != nullptr && (footOn(*line, wallPoint) - wallPoint).norm() < 0.11;
        });
    }

    void watchWalls(const Segment& step, double radius, Audit& audit) const {
        for (const Segment& wall : walls_) {
            const Point foot = footOn(wall, step.to);
            if ((foot - step.to).squaredNorm() > 1) continue;
            if (cross(step, wall)) ++audit.wallCrossings;
            if (!isOpening(foot))
                audit.deepestInWall = std::max(audit.deepestInWall, radius - (foot - step.to).norm());
        }
    }

    void watchPairs(const std::vector<Person>& people, Audit& audit) const {
        std::vector<std::size_t> byX(frame_.ids.size());
        std::iota(byX.begin(), byX.end(), 0);
        std::ranges::sort(byX, {}, [&](std::size_t i) { return frame_.positions[i].x(); });
        for (auto a = byX.begin(); a != byX.end(); ++a) {
            for (auto b = a + 1; b != byX.end() && frame_.positions[*b].x() - frame_.positions[*a].x() < 1;
                 ++b) {
                const double touching = people[frame_.ids[*a]].radius + people[frame_.ids[*b]].radius;
                audit.deepestOverlap = std::max(
                    audit.deepestOverlap, touching - (frame_.positions[*a] - frame_.positions[*b]).norm());
            }
        }
    }

    std::vector<Exit> exits_;
    std::vector<Segment> walls_;
    std::vector<Point> previous_;
    std::vector<bool> seen_;
    Frame frame_;
};

}  // namespace

RunRecord simulate(const Scenario& scenario) {
    Simulation simulation{World(scenario)};
    run(simulation);
    return simulation.record();
}

std::vector<RunRecord> simulateSeeds(const Scenario& scenario, int count) {
    const World world(scenario);
    std::vector<RunRecord> records(count);
    tbb::parallel_for(0, count, [&](int i) {
        Simulation simulation(world, i + 1);
        run(simulation);
        records[i] = simulation.record();
    });
    return records;
}

std::string Audit::faults() const {
    const double overlap = std::max({deepestOverlap, deepestInWall, record.outcome.maxOverlap});
    if (record.outcome.status == Status::Complete && overlap < 0.01 && wallCrossings + jumps + miscounts == 0)
        return "";
    return std::format(
        "{} Overlap {} m, in walls {} m, reported {} m; {} wall crossings, {} jumps, {} miscounts",
        describeOutcome(record), deepestOverlap, deepestInWall, record.outcome.maxOverlap, wallCrossings,
        jumps, miscounts);
}

Audit audit(const Scenario& scenario) {
    Simulation simulation{World(scenario)};
    Observer observer(scenario);
    Audit result;
    observer.watch(simulation, result);
    run(simulation, {.afterStep = [&](const Simulation& stepped) { observer.watch(stepped, result); }});
    result.record = simulation.record();
    return result;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double evacuationTime(const RunRecord& record) {
    return summarise(record).time.value_or(std::numeric_limits<double>::infinity());
}

}  // namespace throng::test
