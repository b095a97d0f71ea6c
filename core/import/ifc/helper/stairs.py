"""Joins the flights of stairs and ramps to levels, and makes levels of their landings."""

from collections import defaultdict
from dataclasses import dataclass
from math import atan2, degrees

import numpy as np
from building import (
    HEADROOM,
    NEAR_GROUND,
    STEP,
    Building,
    Crossing,
    Flight,
    Level,
    listed,
)
from elements import Element, Role
from planar import Line, Shape, closed, grown, less, parts, place_of, share, united
from steps import Run, Tread, runs_in
from storeys import slab_tops
from walls import Walls

HIGHEST_FOOT = 2.5  # above the ground level, of an outside stair that ends in the open
STEEPEST_STAIR, FLATTEST_STAIR, STEEPEST_RAMP = 59.5, 5.5, 19.5  # degrees, a little within a scenario's limits
SHORTEST_RUN = 0.21
PAD = 1.0  # the floor that is assumed at the end of a flight


@dataclass(eq=False)
class Stair:
    name: str
    elements: list[Element]
    runs: list[Run]
    landings: list[Tread]

    def ignore(self, rule: str) -> None:
        for element in self.elements:
            element.rule = rule


def stairs_of(building: Building) -> list[Stair]:
    groups: dict[Element, list[Element]] = defaultdict(list)
    for body in building.model.bodies(Role.STAIR, Role.RAMP):
        groups[body.whole or body].append(body)
    stairs, counts, unread = [], {Role.STAIR: 0, Role.RAMP: 0}, []
    for elements in sorted(groups.values(), key=lambda group: round(min(body.bottom for body in group), 1)):
        runs, landings = runs_in(np.concatenate([element.mesh for element in elements]))
        role = elements[0].role
        if runs:
            counts[role] += 1
            stairs.append(Stair(f"{role.name.lower()}{counts[role]}", elements, runs, landings))
            stairs[-1].ignore("leading to no floor")
        elif max(body.top for body in elements) - min(body.bottom for body in elements) <= STEP:
            Stair("", elements, [], []).ignore("a step or two within a level")
        else:
            unread.append(f"{place_of(elements[0].hull)}, {elements[0].bottom:.2f} m high")
            for element in elements:
                element.fault = "with no treads or even slope"
    building.warn_of("stairs or ramps in which no flight was found are left out", unread)
    return stairs


def slope_of(flight: Flight) -> float:
    run = float(np.linalg.norm(flight.top.line.middle - flight.bottom.line.middle))
    return degrees(atan2(flight.top.level.height - flight.bottom.level.height, run))


class Joiner:
    def __init__(self, building: Building, walls: Walls) -> None:
        self.building = building
        self.walls = walls
        self.open_ends: dict[Level, Line] = {}  # landings in the open air, with the line that leaves each
        self.heights: dict[Level, list[float]] = defaultdict(list)  # of the treads that make up a landing
        self.ends: list[tuple[Line, float]] = []  # of all flights, facing away from them

    def is_outside(self, shape: Shape, height: float) -> bool:
        storeys = self.building.storeys
        below = [level for level in storeys if level.height <= height + STEP] or storeys[:1]
        near = [level for level in below if level.height > below[-1].height - HEADROOM]
        return all(share(shape, level.envelope) < 0.5 for level in near)

    def is_beyond_the_exits(self, stair: Stair) -> bool:
        return all(
            self.is_outside(run.between(run.low, run.high), run.low)
            and max(abs(run.low - self.building.ground), abs(run.high - self.building.ground)) <= NEAR_GROUND
            for run in stair.runs
        )

    def clear_way(self, stair: Stair) -> None:
        """Takes out the floor that is too low under a stair, or too close over it."""
        for level in self.building.storeys:
            bands = (level.height + STEP, level.height + HEADROOM + 0.2), (level.height - 1.5, level.height - STEP)
            blocked = [run.between(*band) for run in stair.runs for band in bands]
            blocked += [tread.area for tread in stair.landings for low, high in bands if low < tread.height < high]
            if not (shape := united(blocked)).is_empty:
                level.floor = less(level.floor, shape)

    def levels_near(self, height: float) -> list[Level]:
        near = [level for level in self.building.levels if abs(level.height - height) <= STEP]
        return sorted(near, key=lambda level: (level.is_landing, abs(level.height - height)))

    def add_platform(self, area: Shape, height: float, stair: Stair, alone: bool = False) -> Level:
        """To a level that it touches, or that lies beyond a wall; or else as a new landing."""
        near = [] if alone else self.levels_near(height)
        level = next((one for one in near if one.floor.distance(area) <= (0.05 if one.is_landing else 1)), None)
        if level is None:
            level = Level(self.building.fresh_name(f"{stair.name} landing"), height, is_landing=True)
            self.building.levels.append(level)
        if level.is_landing:
            self.heights[level].append(height)
            solids = self.walls.cut_at(height, level.name, grown(area, 1))[0] & grown(area, 1)
            level.solids = united([level.solids, solids])
        level.floor = less(closed(united([level.floor, area]), 0.06), level.solids)
        return level

    def reach_floor(self, end: Line, height: float) -> Level | None:
        """Bridges a small gap between the end of a flight and a floor."""
        near = self.levels_near(height)
        for depth in (0.1, 0.3, 0.6, 1.0):
            for level in sorted(near, key=lambda level: abs(level.height - height)):
                pad = united(p for p in parts(end.strip(0, depth) - level.solids) if p.distance(end.shape) < 0.01)
                if (pad & level.floor).area > 0.02 * end.width:
                    level.floor = less(closed(united([level.floor, pad, end.strip(-0.02, 0.01)]), 0.04), level.solids)
                    return level
        return None

    def level_at(self, end: Line, height: float, stair: Stair) -> Level:
        if level := self.reach_floor(end, height):
            return level
        pad = end.strip(0, PAD)
        others = [
            line for line, z in self.ends if abs(z - height) < 0.2 and 0.01 < line.point(0).distance(end.point(0)) < 3
        ]
        above_ground = height - self.building.ground
        if not others and -NEAR_GROUND <= above_ground <= HIGHEST_FOOT and self.is_outside(pad, height):
            level = self.add_platform(pad, height, stair, alone=True)
            self.open_ends[level] = end.moved(PAD)
            return level
        slabs = [top for top in slab_tops(self.building.model, height - 0.3, height + 0.3) if top[2].distance(pad) < 30]
        solids = self.walls.cut_at(height, "", grown(pad, 30))[0]
        free = parts(closed(united(shape for _, _, shape in slabs), 0.1) - solids)
        found = [part for part in free if part.intersects(end.strip(0.02, 0.6))]
        if found:
            area = united([end.strip(0, 0.6), *found])
            height = max((z for _, z, shape in slabs if shape.intersects(end.strip(0.02, 0.6))), default=height)
        else:  # as between two flights whose landing is not modelled
            area = united([pad, *(line.strip(0, PAD) for line in others)]).convex_hull
        level = self.add_platform(area, height, stair)
        for slab, _, shape in slabs:
            if (shape & area).area > 0.1:
                slab.levels.add(level.name)
        return level

    def crossing_at(self, end: Line, other: Line, height: float, stair: Stair) -> Crossing:
        """A flight that ends at a door gives up a tread, for floor in front of it."""
        solids = united(level.solids for level in self.levels_near(height))
        length = float(np.linalg.norm(other.middle - end.middle))
        if share(end.strip(0.05, 0.15), solids) > 0.6 and length > 1:
            inner = end.moved(-0.3)
            return Crossing(self.add_platform(inner.strip(-0.02, 0.45), height, stair), inner)
        return Crossing(self.level_at(end, height, stair), end)

    def add_landings(self, stair: Stair) -> None:
        """A single tread between two landings makes them one."""
        platforms = [(landing.height, landing.area) for landing in stair.landings]
        winds = any(run.winds for run in stair.runs)
        for run in list(stair.runs):
            inner = all(any(abs(z - height) < 0.01 for z, _ in platforms) for height in (run.low, run.high))
            if inner and run.steps and not run.winds and run.high - run.low <= STEP:
                platforms.append(((run.low + run.high) / 2, run.bottom.moved(-0.02).up_to(run.top.moved(0.02))))
                stair.runs.remove(run)
        for height, area in sorted(platforms, key=lambda platform: platform[0]):
            self.add_platform(area, height, stair, alone=winds and area.area < 0.5)
        for run in stair.runs:
            self.ends += [(run.bottom.reversed(), run.low), (run.top, run.high)]

    def add_flights(self, stair: Stair) -> None:
        for number, run in enumerate(stair.runs, 1):
            bottom = self.crossing_at(run.bottom.reversed(), run.top, run.low, stair)
            top = self.crossing_at(run.top, run.bottom, run.high, stair)
            if bottom.level is top.level:
                area = grown(run.between(run.low, run.high), 0.01)
                top.level.floor = united([top.level.floor, area - top.level.solids])
                for element in stair.elements:
                    element.levels.add(top.level.name)
                continue
            name = self.building.fresh_name(stair.name if len(stair.runs) == 1 else f"{stair.name} flight {number}")
            bottom.line = bottom.line.reversed()
            self.building.flights.append(Flight(name, bottom, top, run.steps is None, run.steps, stair.elements))


def ease(flight: Flight) -> None:
    """Gives up the inside of a tight turn, where it is too steep to walk."""
    while slope_of(flight) > STEEPEST_STAIR and min(flight.bottom.line.width, flight.top.line.width) > 0.5:
        bottom, top = flight.bottom.line, flight.top.line
        if bottom.turn_to(top) < 6:
            return
        on_left = np.linalg.norm(top.left - bottom.left) < np.linalg.norm(top.right - bottom.right)
        for end in (flight.bottom, flight.top):
            step = 0.03 * (end.line.right - end.line.left)
            end.line = (
                Line(end.line.left + step, end.line.right) if on_left else Line(end.line.left, end.line.right - step)
            )


def lengthen(flight: Flight, flights: list[Flight]) -> None:
    """A level loses the footprints of its flights, so an end that lies under another flight moves out from it."""
    run = float(np.linalg.norm(flight.top.line.middle - flight.bottom.line.middle))
    flight.top.line = flight.top.line.moved(max(0.0, SHORTEST_RUN - run))
    for end, way in ((flight.bottom, -1), (flight.top, 1)):
        others = [one for one in flights if one is not flight and end.level in (one.bottom.level, one.top.level)]
        taken = united(one.footprint.convex_hull for one in others)
        for step in range(30):
            line = end.line.moved(way * 0.05 * step)
            if share(line.strip(0, way * 0.05), taken) < 0.5:
                end.line = line
                break


def fits_steps(flight: Flight) -> bool:
    """Not where it has taken over the rise of steps that became part of a landing."""
    if not flight.steps or flight.bottom.line.turn_to(flight.top.line) > 6:
        return False
    riser, tread = flight.steps
    run = float(np.linalg.norm(flight.top.line.middle - flight.bottom.line.middle))
    return abs((flight.top.level.height - flight.bottom.level.height) / riser - run / tread) < 1.3


def check_slopes(building: Building) -> None:
    odd = []
    for flight in list(building.flights):
        ease(flight)
        lengthen(flight, building.flights)
        slope = slope_of(flight)
        flight.is_ramp = slope < FLATTEST_STAIR or (flight.is_ramp and slope <= STEEPEST_RAMP)
        if not fits_steps(flight):
            flight.steps = None
        if not 0 < slope <= STEEPEST_STAIR or not flight.footprint.is_valid:
            odd.append(f"{flight.name} at {place_of(flight.bottom.line.shape)}, with {slope:.0f}°")
            building.flights.remove(flight)
    building.warn_of("flights with a slope that nobody can walk are left out", odd)


def add_stairs(building: Building, walls: Walls) -> None:
    joiner = Joiner(building, walls)
    stairs = []
    for stair in stairs_of(building):
        if joiner.is_beyond_the_exits(stair):
            stair.ignore("outdoors, beyond the exits")
        else:
            stairs.append(stair)
    for phase in (joiner.clear_way, joiner.add_landings, joiner.add_flights):
        for stair in stairs:
            phase(stair)
    for level, heights in joiner.heights.items():
        level.height = (min(heights) + max(heights)) / 2
    check_slopes(building)
    building.exits += [Crossing(level, line) for level, line in joiner.open_ends.items()]
    if winding := [stair.name for stair in stairs if any(run.winds for run in stair.runs)]:
        building.assumptions.append(f"Winding stairs are cut into short straight flights: {listed(winding)}.")


def drop_dead_ends(building: Building) -> None:
    """Landings that lead nowhere, as on the way to a roof, and stairs that no storey reaches."""
    served = {way.level for way in building.doors + building.exits}
    lost = []
    while True:
        flights = {
            level: [f for f in building.flights if level in (f.bottom.level, f.top.level)] for level in building.levels
        }
        reached = set(building.storeys)
        while more := {end.level for level in reached for f in flights[level] for end in (f.bottom, f.top)} - reached:
            reached |= more
        dead = {
            level
            for level in building.levels
            if level not in reached or (level.is_landing and len(flights[level]) < 2 and level not in served)
        }
        if not dead:
            break
        lost += [flight for flight in building.flights if dead & {flight.bottom.level, flight.top.level}]
        building.flights = [flight for flight in building.flights if flight not in lost]
        building.levels = [level for level in building.levels if level not in dead]
    for ways in (building.doors, building.exits, building.shut):
        ways[:] = [way for way in ways if way.level in building.levels]
    for flight in building.flights:
        for element in flight.elements:
            element.levels |= {flight.bottom.level.name, flight.top.level.name}
    building.warn_of(
        "flights that lead to no floor are left out",
        [f"{f.name} at {place_of(f.bottom.line.shape)}, from {f.bottom.level.height:.2f} m" for f in lost],
    )
