#include "ui/jobs/checker.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/phrase.hpp"
#include "core/simulation/simulation.hpp"

namespace throng::gui {
namespace {

/// What GEOS can take of a scenario. The rest goes to `flawed`.
Scenario drawablePart(const Scenario& scenario, std::vector<Outline>& flawed) {
    const auto sift = [&](const Region& region) {
        Region valid;
        for (const Polygon& polygon : region)
            (detail::flawIn(polygon) ? flawed.emplace_back().region : valid).push_back(polygon);
        return valid;
    };
    Scenario part{
        .walkable = sift(scenario.room ? outlineOf(scenario, {Item::Kind::Floor}).region : scenario.walkable),
        .exits = exitsOf(scenario)};
    for (const Region& obstacle : scenario.obstacles) part.obstacles.push_back(sift(obstacle));
    std::ranges::copy_if(scenario.doors, std::back_inserter(part.doors),
                         [](const Door& door) { return door.line.from != door.line.to; });
    for (const Space& room : scenario.rooms) part.rooms.push_back({room.name, sift(room.area)});
    part.zones = scenario.zones;
    for (const CrowdSpec& crowd : scenario.crowds)
        part.crowds.push_back({.name = crowd.name, .via = crowd.via});
    return part;
}

Checker::Findings examine(const Snapshot& scenario, const std::stop_token& stop) {
    Checker::Findings findings{scenario};
    try {
        const World world(*scenario);
        Simulation simulation(world, scenario->seed, {.stop = stop});
        simulation.conclude(Status::Interrupted);
        const RunRecord& record = simulation.record();
        findings.warnings = world.warningsAsProblems();
        // A record's warnings begin with those of its world.
        for (std::size_t i = world.warnings().size(); i < record.outcome.warnings.size(); ++i)
            findings.warnings.push_back(detail::warningAt("", record.outcome.warnings[i]));
        for (const StuckPlace& place : record.outcome.stuck) {
            const Point point = (place.position * 10).array().round() / 10;
            findings.warnings.push_back(
                {.message = std::format("{} trapped with no route to an exit, near {}", place.people,
                                        detail::describe(point)),
                 .kind = Problem::Kind::Doubtful,
                 .point = point});
        }
        std::deque<Frame> start(1);
        simulation.capture(start.front());
        findings.starts = std::make_shared<detail::Moment>(detail::momentAt(0, start, record, false));
        findings.record = std::make_shared<RunRecord>(record);
        findings.world = world;
    } catch (const InputError& error) {
        findings.errors = error.problems();
    } catch (const std::exception& error) {
        findings.errors = {{"", error.what()}};
    }
    return findings;
}

}  // namespace

Checker::Checker(const Document& document) : document_(document) {
    // Findings that are a moment old keep the people from blinking during a drag. Older ones would mislead.
    patience_.setSingleShot(true);
    patience_.setInterval(400);
    connect(&patience_, &QTimer::timeout, this, [this] { show({}); });
    connect(&drawer_, &Worker::failed, this, [this](const QString& why) {
        checker_.cancel();
        show({document_.snapshot(), {{"", "The plan on show is out of date: " + why.toStdString()}}});
    });
    connect(&document, &Document::replaced, this, [this] {
        drawer_.cancel();
        checker_.cancel();
        plan_ = std::make_shared<render::PlanDrawing>();
        findings_ = {};
    });
    connect(&document, &Document::changed, this, [this] {
        redraw();
        recheck();
    });
}

bool Checker::isCurrent() const {
    return findings_.scenario && runsAlike(*findings_.scenario, document_.scenario()) &&
           findings_.scenario->gauges == document_.scenario().gauges;
}

void Checker::redraw() {
    drawer_.queue([this, scenario = document_.snapshot()](const Worker::Context& context) {
        std::vector<Outline> flawed;
        auto plan =
            std::make_shared<const render::PlanDrawing>(render::drawPlan(drawablePart(*scenario, flawed)));
        context.post([this, plan, flawed] {
            plan_ = plan;
            flawed_ = flawed;
            Q_EMIT drawn();
        });
    });
}

void Checker::recheck() {
    if (isCurrent()) {
        checker_.cancel();
        show(findings_);
        return;
    }
    if (!patience_.isActive()) patience_.start();
    checker_.queue([this, scenario = document_.snapshot()](const Worker::Context& context) {
        context.post([this, findings = examine(scenario, context.stop)] { show(findings); });
    });
}

void Checker::show(Findings findings) {
    findings_ = std::move(findings);
    patience_.stop();
    if (findings_.scenario && !isCurrent()) patience_.start();
    Q_EMIT checked();
}

}  // namespace throng::gui
