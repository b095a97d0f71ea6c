#include "core/transport/lifts.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {
namespace {

constexpr double kCallRange = 2;    // metres from a door within which someone calls the car
constexpr double kLobbyRange = 10;  // within which they wait for it, and within which lifts form a bank
constexpr double kHoldTime = 10;    // seconds that a car stays open without anyone getting in
constexpr double kCountInterval = 0.2;

bool isBoundFor(const Crowd& crowd, int i, int firstDoor) {
    const Course& course = crowd.course(i);
    return course.exit >= firstDoor &&
           (course.stage == Course::Stage::Walking || course.stage == Course::Stage::Lost);
}

}  // namespace

Lifts::Lifts(const RunRecord& record, const Building& building, double timeStep)
    : record_(&record),
      building_(&building),
      timeStep_(timeStep),
      firstDoor_(building.whole().plan().firstLiftDoor),
      doorsOf_(record.scenario.lifts.size()),
      banks_(building.portals().size() - firstDoor_),
      queues_(banks_.size()) {
    const std::vector<Portal>& portals = building.portals();
    for (int door = firstDoor_; std::cmp_less(door, portals.size()); ++door) {
        const Portal& own = portals[door];
        if (own.arrival == door) {
            cars_.emplace_back(record.scenario, building, door);
            continue;
        }
        doorsOf_[own.owner].push_back(door);
        for (int other = firstDoor_; std::cmp_less(other, portals.size()); ++other) {
            const Portal& theirs = portals[other];
            if (other != door && theirs.surface == own.surface &&
                portals[theirs.arrival].surface == portals[own.arrival].surface &&
                (theirs.sill() - own.sill()).norm() <= kLobbyRange)
                banks_[door - firstDoor_].push_back(other);
        }
    }
    for (std::size_t lift = 0; lift < cars_.size(); ++lift) {
        const double sign = cars_[lift].lift().order == Lift::Order::TopDown ? -1 : 1;
        std::ranges::stable_sort(doorsOf_[lift], {},
                                 [&](int door) { return sign * cars_[lift].elevationOf(door); });
    }
}

int Lifts::placesOf(const Crowd& crowd, int i, const LiftCar& car) const {
    const bool onWheels =
        record_->scenario.crowds[record_->people[crowd.id[i]].crowd].mobility == Mobility::Wheelchair;
    return onWheels ? std::min(kWheelchairPlaces, static_cast<int>(car.lift().capacity)) : 1;
}

void Lifts::grant(Crowd& crowd, const CellIndex& cells, double time) {
    crowd.permits.resize(crowd.courses.size(), kNoMeter);
    for (const int id : std::exchange(holders_, {})) {
        if (crowd.permits[id] == kLiftMeter) crowd.permits[id] = kNoMeter;
    }
    for (const LiftCar& car : cars_) {
        if (car.state() != LiftCar::State::Loading || car.readyAt() > time + 1e-9) continue;
        const Portal& door = building_->portals()[car.door()];
        std::pair<double, int> nearest{kUnreachable, 0};
        cells.around(bounds(door.line).cast<float>(), [&](Slice near) {
            for (int i = near.begin; i < std::min(near.end, crowd.size); ++i) {
                if (isBoundFor(crowd, i, firstDoor_) && crowd.course(i).exit == car.door() &&
                    placesOf(crowd, i, car) <= car.freePlaces())
                    nearest = std::min(
                        nearest, {(widened(crowd.motion.position(i)) - door.sill()).norm(), crowd.id[i]});
            }
        });
        if (nearest.first < kUnreachable) crowd.permits[holders_.emplace_back(nearest.second)] = kLiftMeter;
    }
}

bool Lifts::board(Crowd& crowd, int i, double time) {
    if (crowd.permit(i) != kLiftMeter) return false;
    Course& course = crowd.course(i);
    LiftCar& car = carOf(course.exit);
    const auto id = static_cast<std::uint32_t>(crowd.id[i]);
    const Point position = building_->originOf(crowd.surface(i)) + widened(crowd.motion.position(i));
    car.board({id, position, record_->people[id].speed, crowd.walked[i], placesOf(crowd, i, car)}, time);
    course.stage = Course::Stage::Gone;
    crowd.outflow[i] = 0;
    return true;
}

void Lifts::countQueues(const Crowd& crowd) {
    for (std::vector<Waiter>& queue : queues_) queue.clear();
    for (int i = 0; i < crowd.size; ++i) {
        if (!isBoundFor(crowd, i, firstDoor_)) continue;
        const int door = crowd.course(i).exit;
        const double away = distance(building_->portals()[door].line, widened(crowd.motion.position(i)));
        if (away <= kLobbyRange) queueAt(door).push_back({away, i, placesOf(crowd, i, carOf(door))});
    }
    for (std::vector<Waiter>& queue : queues_) std::ranges::stable_sort(queue, {}, &Waiter::distance);
}

bool Lifts::isCalled(int door) {
    return !queueAt(door).empty() && queueAt(door).front().distance <= kCallRange;
}

/// Takes over, from the doors beside this one, those whom no other car is about to take. Returns whether it
/// has any.
bool Lifts::fillUp(const Crowd& crowd, int door, const Summon& summon) {
    const LiftCar& car = carOf(door);
    int room = car.freePlaces();
    for (const Waiter& waiter : queueAt(door)) room -= waiter.places;
    std::vector<Waiter> spare;
    for (const int other : banks_[door - firstDoor_]) {
        const LiftCar& theirs = carOf(other);
        if (room <= 0 || !isCalled(other) ||
            (theirs.state() == LiftCar::State::Idle && theirs.riders().empty()))
            continue;
        int taken = theirs.serves(other) ? theirs.freePlaces() : 0;
        for (const Waiter& waiter : queueAt(other)) {
            const double away =
                distance(building_->portals()[door].line, widened(crowd.motion.position(waiter.person)));
            taken -= waiter.places;
            if (taken < 0) spare.push_back({away, waiter.person, placesOf(crowd, waiter.person, car)});
        }
    }
    std::ranges::stable_sort(spare, {}, &Waiter::distance);
    const std::size_t before = queueAt(door).size();
    for (const Waiter& waiter : spare) {
        const int other = crowd.course(waiter.person).exit;
        if (waiter.places > room || !summon(waiter.person, door)) continue;
        room -= waiter.places;
        std::erase_if(queueAt(other), [&](const Waiter& one) { return one.person == waiter.person; });
        queueAt(door).push_back(waiter);
    }
    return queueAt(door).size() > before;
}

/// An empty car goes by the order of service. One with riders stops only on its way to the discharge level.
void Lifts::dispatch(const Crowd& crowd, LiftCar& car, double since, const Summon& summon) {
    std::vector<int> doors = doorsOf_[building_->portals()[car.door()].owner];
    if (!car.riders().empty()) {
        const double here = car.elevationOf(car.door());
        const double end = car.elevationOf(car.dischargeDoor());
        std::erase_if(doors, [&](int door) {
            return (car.elevationOf(door) - here) * (end - car.elevationOf(door)) <= 0;
        });
        std::ranges::stable_sort(doors, {}, [&](int door) { return std::abs(car.elevationOf(door) - here); });
    }
    for (const int door : doors) {
        if (isCalled(door) ? queueAt(door).front().places <= car.freePlaces() : fillUp(crowd, door, summon)) {
            car.leaveFor(door, since);
            return;
        }
    }
    if (!car.riders().empty()) car.leaveFor(car.dischargeDoor(), since);
}

Body Lifts::nextToAlight(const LiftCar& car) const {
    return {.position = building_->portals()[car.dischargeDoor()].sill().cast<float>(),
            .radius = static_cast<float>(record_->people[car.riders().back().id].radius)};
}

std::vector<Body> Lifts::wantedSpots(double time) const {
    std::vector<Body> spots;
    for (const LiftCar& car : cars_) {
        if (car.hasSomeoneToAlight(time)) spots.push_back(nextToAlight(car));
    }
    return spots;
}

void Lifts::letOut(Crowd& crowd, LiftCar& car, const CellIndex& cells, int firstNew, double time) {
    const Portal& door = building_->portals()[car.dischargeDoor()];
    const Vec spot = nextToAlight(car).position;
    const float radius = nextToAlight(car).radius;
    std::vector<Slice> near;
    cells.around(spot, near);
    near.push_back({firstNew, crowd.size});
    for (const auto [begin, end] : near) {
        for (int j = begin; j < end; ++j) {
            if (crowd.outflow[j] == kInside &&
                (crowd.motion.position(j) - spot).norm() < crowd.radius[j] + radius)
                return;
        }
    }
    const Rider rider = car.alight(time - timeStep_);
    const int i = crowd.append(static_cast<int>(rider.id), spot, radius, static_cast<float>(rider.speed));
    crowd.walked[i] = static_cast<float>(rider.walked);
    crowd.surfaces[rider.id] = static_cast<std::uint16_t>(door.surface);
    crowd.course(i) = {.stage = Course::Stage::Walking, .since = static_cast<float>(time), .anchor = spot};
}

Slice Lifts::advance(Crowd& crowd, const CellIndex& cells, double time, const Summon& summon) {
    const int first = crowd.size;
    for (LiftCar& car : cars_) {
        // Someone who has just stepped in has moved in this step already.
        const bool justBoarded = !car.riders().empty() && crowd.permits[car.riders().back().id] == kLiftMeter;
        car.advance(time, justBoarded ? 0 : timeStep_);
        if (car.hasSomeoneToAlight(time)) letOut(crowd, car, cells, first, time);
    }
    if (time < counted_ + kCountInterval - 1e-9) return {first, crowd.size};
    const double since = std::exchange(counted_, time);
    countQueues(crowd);
    for (LiftCar& car : cars_) {
        if (car.state() == LiftCar::State::Idle) dispatch(crowd, car, since, summon);
        if (car.door() == car.dischargeDoor() || !car.serves(car.door())) continue;
        fillUp(crowd, car.door(), summon);
        const std::vector<Waiter>& queue = queueAt(car.door());
        const bool anyFits = !queue.empty() && queue.front().places <= car.freePlaces();
        if (car.state() == LiftCar::State::Loading && time >= car.readyAt() + (anyFits ? kHoldTime : 0))
            car.close(since);
    }
    return {first, crowd.size};
}

bool Lifts::anyUnderWay() const {
    return std::ranges::any_of(cars_, [&](const LiftCar& car) {
        return (car.state() == LiftCar::State::Travelling || !car.riders().empty()) &&
               car.readyAt() > counted_;
    });
}

}  // namespace throng::detail
