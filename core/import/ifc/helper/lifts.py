"""Makes a lift of each transport element that has doors on several levels."""

from building import STEP, Building, Crossing, Doorway, Level, Lift
from doors import side_of
from elements import Role
from planar import Line, Shape, parts, place_of, share, united
from walls import Walls


def stop_on(level: Level, car: Shape, walls: Walls) -> tuple[Line, Doorway] | None:
    """On the floor's edge, in front of the door that faces the car."""
    for door in sorted(walls.doors, key=lambda door: door.plug.distance(car.centroid)):
        line = door.line.facing(door.line.middle - car.centroid.coords[0])
        if abs(door.element.bottom - level.height) > STEP or not line.strip(-0.8, 0).intersects(car):
            continue
        if (floor := side_of(line, level).floor) is not None:
            return line.moved(floor), door
    return None


def add_lifts(building: Building, walls: Walls) -> None:
    bodies = building.model.bodies(Role.LIFT)
    unserved = []
    for car in parts(united(body.hull for body in bodies)):
        found = {level: stop for level in building.storeys if (stop := stop_on(level, car, walls))}
        for body in bodies:
            if body.hull.intersects(car):
                body.rule = "with doors on fewer than two levels"
                body.levels |= {level.name for level in found} if len(found) > 1 else set()
        if len(found) < 2:
            unserved.append(place_of(car))
            continue
        stops = [Crossing(level, line) for level, (line, _) in found.items()]
        stops.sort(key=lambda stop: abs(stop.level.height - building.ground))
        building.lifts.append(Lift(building.fresh_name(f"lift{len(building.lifts) + 1}"), stops))
        for level, (_, door) in found.items():
            door.element.levels.add(level.name)
            level.floor = united(part for part in parts(level.floor) if share(part, car) < 0.3)
            level.rooms = [room for room in level.rooms if share(room.area, level.floor) > 0.1]
    building.warn_of("lifts without doors on two levels are left out", unserved)
    if building.lifts:
        building.assumptions.append(
            "Lifts have the default capacity and speed, and let people out nearest to the ground level. "
            "Only crowds that are set to use lifts take them."
        )
