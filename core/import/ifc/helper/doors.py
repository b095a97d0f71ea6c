"""Tells inner doors from outer ones by what lies on each side. The file's own flags are often wrong."""

from dataclasses import dataclass

import shapely
from building import NEAR_GROUND, STEP, Building, Crossing, Doorway, Level
from planar import Line, Shape, less, place_of, share, united
from walls import Walls

THICKEST_WALL = 1.2  # on each side of a door
WIDEST_GAP = 0.35  # between a wall and the floor


@dataclass
class Side:
    """What is met on walking ahead from the middle of a doorway."""

    face: float  # the distance to the face of the wall
    floor: float | None  # to the floor
    is_open_air: bool


def stretches(line: Line, aside: float, shape: Shape) -> list[tuple[float, float]]:
    start = line.middle + aside * (line.right - line.left)
    ray = shapely.LineString([start, start + line.ahead * (THICKEST_WALL + WIDEST_GAP)])
    pieces = [shapely.get_coordinates(piece) for piece in shapely.get_parts(ray & shape) if piece.length > 1e-4]
    distances = [(piece - start) @ line.ahead for piece in pieces]
    return sorted((float(ends.min()), float(ends.max())) for ends in distances)


def side_of(line: Line, level: Level) -> Side:
    faces, floors = [], []
    for aside in (-0.3, 0, 0.3):
        face = 0.0
        for start, end in stretches(line, aside, level.solids):
            face = end if start < face + 0.15 else face
        faces.append(face)
        floors += [start for start, _ in stretches(line, aside, level.floor) if start < face + WIDEST_GAP]
    face = min(faces)
    outside = face < THICKEST_WALL and any(
        share(line.strip(face + start, face + start + 0.3), level.envelope) < 0.5 for start in (0.05, 0.6)
    )
    return Side(face, min(floors, default=None), outside)


def find_ground(building: Building, walls: Walls) -> float:
    """The level with outer doors that lies at the building's zero, or else the lowest with any."""

    def leads_out(door: Doorway, level: Level) -> bool:
        near = abs(door.element.bottom - level.height) <= STEP and door.plug.distance(level.floor) < THICKEST_WALL
        return near and any(side_of(line, level).is_open_air for line in (door.line, door.line.reversed()))

    entered = [level.height for level in building.levels if any(leads_out(door, level) for door in walls.doors)]
    heights = entered or [level.height for level in building.levels]
    zero = next((storey.height - storey.elevation for storey in building.model.storeys), 0.0)
    nearest = min(heights, key=lambda height: abs(height - zero))
    return nearest if abs(nearest - zero) <= NEAR_GROUND else min(heights)


class Hanger:
    def __init__(self, building: Building) -> None:
        self.building = building
        self.blind: list[str] = []
        self.shafts = 0

    def take_in_shaft(self, line: Line, level: Level) -> None:
        """The shaft behind a door, mostly a lift's, is floor on which nobody starts."""
        for shaft in level.shafts:
            if side_of(line, level).floor is None and shaft.intersects(line.strip(0, side_of(line, level).face + 0.2)):
                level.floor = united([level.floor, shaft])
                self.shafts += 1

    def hang(self, door: Doorway, level: Level, is_bare: bool = False) -> bool:
        line = door.line
        if side_of(line.reversed(), level).floor is None:
            line = line.reversed()
        inner = side_of(line.reversed(), level)
        if inner.floor is None:
            return False
        if not is_bare:
            self.take_in_shaft(line, level)
        outer = side_of(line, level)
        if is_bare and not (outer.is_open_air and outer.floor is None):
            return False
        if outer.floor is not None:
            ways, reach = self.building.doors, outer.floor
            crossing = Crossing(level, line.moved((outer.floor - inner.floor) / 2))
        else:
            is_safe = outer.is_open_air and level.height <= self.building.ground + NEAR_GROUND
            ways, reach = self.building.exits if is_safe else self.building.shut, outer.face
            crossing = Crossing(level, line.moved(outer.face))
        # The two leaves of a double door, or a door and its screen, may be two elements in one place.
        if not any(way.level is level and way.line.shape.distance(crossing.line.point(0)) < 0.2 for way in ways):
            ways.append(crossing)
            level.solids = united([level.solids, line.strip(-inner.floor, reach) - level.floor])
        door.element.levels.add(level.name)
        return True

    def add_door(self, door: Doorway) -> None:
        sill = door.element.bottom
        near = [level for level in self.building.levels if abs(sill - level.height) <= STEP + 0.03]
        near = [level for level in near if door.plug.distance(level.floor) < THICKEST_WALL]
        if not any(self.hang(door, level) for level in sorted(near, key=lambda level: abs(sill - level.height))):
            door.element.rule = "beside no floor"
            self.blind.append(f"{place_of(door.plug)}, {sill:.2f} m high")

    def add_passage(self, way: Doorway, level: Level) -> None:
        """One in the outer wall is an outer door."""
        if (way.line.strip(-0.3, 0.3) & level.solids).area > 0.02 * way.line.width:
            return
        for line in (way.line, way.line.reversed()):
            edge = line.moved(way.depth / 2)
            inside = share(line.strip(-way.depth / 2 - 0.3, -way.depth / 2), level.floor) > 0.5
            outside = edge.strip(0.1, 0.6)
            if inside and share(outside, level.envelope) < 0.1 and share(outside, level.floor) < 0.1:
                level.floor = less(level.floor, line.strip(-way.depth / 2, way.depth))
                level.solids = united([level.solids, way.plug])
                self.hang(way, level, is_bare=True)


def add_doors(building: Building, walls: Walls) -> None:
    hanger = Hanger(building)
    for level in building.levels:
        if level.is_landing:
            below = [storey for storey in building.storeys if storey.height <= level.height] or building.storeys[:1]
            level.envelope = below[-1].envelope
    for door in walls.doors:
        if not door.element.levels:  # as a lift's are
            hanger.add_door(door)
    for level in building.storeys:
        for way in walls.passages_at(level.height):
            hanger.add_passage(way, level)
    building.warn_of("doors that have no floor on either side are left out", hanger.blind)
    if hanger.shafts:
        building.assumptions.append(
            f"Shafts behind doors, as for lifts, are floor on which nobody starts: {hanger.shafts}."
        )
