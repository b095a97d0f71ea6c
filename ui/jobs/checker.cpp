#include "ui/jobs/checker.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/phrase.hpp"
#include "core/simulation/simulation.hpp"
#include "ui/document/edits.hpp"

namespace throng::gui {
namespace {

/// What GEOS can take of a storey. The rest goes to `flawed`.
Scenario drawablePart(const Scenario& scenario, const detail::Storey& storey, std::vector<Outline>& flawed) {
    const auto sift = [&](Region& region, std::size_t level) {
        if (!shows(storey, level)) region.clear();
        Region valid;
        for (const Polygon& polygon : region)
            (detail::flawIn(polygon) ? flawed.emplace_back().region : valid).push_back(polygon);
        region = std::move(valid);
    };
    Scenario part = scenario;
    expandRoom(part);
    for (std::size_t level = 0; level < std::max<std::size_t>(1, part.levels.size()); ++level) {
        sift(walkableOf(part, level), level);
        for (Region& obstacle : obstaclesOf(part, level)) sift(obstacle, level);
    }
    std::erase_if(part.doors, [](const Door& door) { return door.line.from == door.line.to; });
    for (Space& room : part.rooms) sift(room.area, detail::levelIndex(part, room.level));
    for (Refuge& refuge : part.refuges) sift(refuge.area, detail::levelIndex(part, refuge.level));
    std::erase_if(part.refuges, [](const Refuge& refuge) { return refuge.area.empty(); });
    return part;
}

/// Empty without levels.
std::string placeOfSurface(const Scenario& scenario, const std::string& name) {
    const auto level = name.empty() ? std::nullopt : detail::findLevel(scenario, name);
    return level ? std::format("levels[{}]", *level) : "";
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
                {.place = placeOfSurface(*scenario, place.level),
                 .message = std::format("{} trapped with no route to an exit, near {}", place.people,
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
    connect(&document, &Document::levelShown, this, &Checker::redraw);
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
    drawer_.queue(
        [this, scenario = document_.snapshot(), storey = document_.storey()](const Worker::Context& context) {
            std::vector<Outline> flawed;
            auto plan = std::make_shared<const render::PlanDrawing>(
                render::drawPlan(drawablePart(*scenario, storey, flawed), storey));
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
