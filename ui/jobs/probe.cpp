#include "ui/jobs/probe.hpp"

#include <utility>

#include "analysis/grid/kinematics.hpp"
#include "analysis/grid/surfaces.hpp"

namespace throng::gui {
namespace {

std::optional<std::size_t> doorRowOf(const Scenario& scenario, Item item) {
    std::size_t first = 0;
    for (const auto& [kind, count] :
         {std::pair(Kind::Exit, exitsOf(scenario).size()), std::pair(Kind::Door, scenario.doors.size()),
          std::pair(Kind::Stair, scenario.stairs.size()), std::pair(Kind::Lift, scenario.lifts.size())}) {
        if (item.kind == kind && item.index < count) return first + item.index;
        first += count;
    }
    return {};
}

/// The smallest.
std::optional<std::size_t> roomRound(const Scenario& scenario, std::size_t level, const Point& place) {
    std::optional<std::size_t> best;
    for (const std::size_t room : detail::indicesOn(scenario, scenario.rooms, level)) {
        const Region& region = scenario.rooms[room].area;
        if (Outline{.region = region}.contains(place) &&
            (!best || area(region) < area(scenario.rooms[*best].area)))
            best = room;
    }
    return best;
}

std::uint32_t surfaceUnder(const Grid& grid, Eigen::Index cell) {
    return grid.surfaces.empty() ? 0 : grid.surfaces[cell];
}

/// All but the density.
Probe::Curves curvesOfParts(HistoryReader& history, const Probe::Subject& subject,
                            std::shared_ptr<const detail::DoorLog> doors, const std::stop_token& stop) {
    Probe::Curves curves;
    if (subject.person) curves.speed = detail::speedOfPerson(history, *subject.person, subject.window, stop);
    if (subject.room) curves.inside = detail::peopleInRoom(history, *subject.room, stop);
    if (!subject.door) return curves;
    if (auto log = doors ? std::nullopt : detail::DoorLog::of(history, stop))
        doors = std::make_shared<const detail::DoorLog>(std::move(*log));
    if (doors) {
        curves.queue = doors->queueOf(*subject.door);
        curves.passes = doors->passesOf(*subject.door);
    }
    return curves;
}

}  // namespace

Probe::Probe(const Document& document, const Results& results) : document_(document), results_(results) {
    for (const auto signal : {&Document::selected, &Document::levelShown, &Document::replaced}) {
        connect(&document, signal, this, [this] {
            place_.reset();
            follow();
        });
    }
    for (const auto signal :
         {&Results::changed, &Results::chosenChanged, &Results::fieldChanged, &Results::inspectionChanged})
        connect(&results, signal, this, &Probe::follow);
    connect(&worker_, &Worker::failed, this, &Probe::stop);
}

void Probe::pointAt(const std::optional<Point>& place) {
    place_ = results_.isFinished() && !results_.chosen() ? place : std::nullopt;
    follow();
    if (!problem_.isEmpty()) start();
}

Probe::Subject Probe::subjectNow() const {
    if (!results_.isFinished() || results_.isStale()) return {};
    const RunRecord& record = *results_.recording()->record;
    const Inspection& inspection = results_.inspection();
    const Item item = document_.selection();
    if (const auto door = record.source ? std::nullopt : doorRowOf(record.scenario, item))
        return {.door = door};
    if (results_.chosen())
        return {.person = results_.chosen(),
                .window = inspection.fields.speedWindow.value_or(detail::kSpeedWindow)};

    Subject subject;
    const std::shared_ptr<const Fields>& fields = results_.fields();
    if (place_ && fields && item.kind != Kind::Line && item.kind != Kind::Area) {
        if (const auto cell = detail::cellOn(*fields, document_.storey().surfaces, *place_)) {
            subject = {.room = roomRound(record.scenario, surfaceUnder(fields->grid, *cell), *place_),
                       .cell = cell,
                       .fields = fields,
                       .window = inspection.view.liveWindow};
        }
    }
    if (item.kind == Kind::Room && item.index < record.scenario.rooms.size()) subject.room = item.index;
    return subject;
}

std::optional<render::Figure::Cell> Probe::cell() const {
    if (!subject_.cell) return {};
    const Grid& grid = subject_.fields->grid;
    const Point half = Point::Constant(grid.cellSize / 2);
    const Point centre = grid.centre(*subject_.cell);
    return render::Figure::Cell{Box(centre - half, centre + half), surfaceUnder(grid, *subject_.cell)};
}

void Probe::follow() {
    Subject subject = subjectNow();
    TemporaryFile file = subject != Subject() ? results_.recording()->file : nullptr;
    if (subject == subject_ && file == file_) return;
    subject_ = std::move(subject);
    file_ = std::move(file);
    start();
}

void Probe::start() {
    curves_ = {};
    if (!hasSubject()) {
        stop({});
        return;
    }
    problem_.clear();
    busy_ = true;
    worker_.start([this, file = file_, subject = subject_,
                   doors = results_.doors()](const Worker::Context& context) {
        HistoryReader history(*file);
        Curves curves = curvesOfParts(history, subject, doors, context.stop);
        if (subject.cell) {
            // The room's curve stays, should the cells be unfit for a smoothed density.
            context.post([this, curves] { curves_ = curves; });
            curves.density =
                detail::densityInCell(history, *subject.fields, *subject.cell, subject.window, context.stop);
        }
        context.post([this, curves] {
            curves_ = curves;
            stop({});
        });
    });
    Q_EMIT changed();
}

void Probe::cancel() {
    if (busy_) stop("Cancelled. Click again for the curves.");
}

void Probe::stop(const QString& problem) {
    worker_.cancel();
    busy_ = false;
    problem_ = problem;
    Q_EMIT changed();
}

}  // namespace throng::gui
