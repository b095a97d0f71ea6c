"""What stands in the way at a height, and the doorways through it."""

from collections import defaultdict

import numpy as np
import shapely
from building import STEP, Doorway
from elements import Element, Model, Role
from planar import (
    Line,
    Shape,
    closed,
    grown,
    left_of,
    long_axis,
    section,
    share,
    span_of,
    united,
)

CUTS = (0.45, 1.5)  # above the floor
NARROWEST_PASSAGE = 0.5
WIDEST_DOOR = 4.1  # a wider gap in the outer wall is the open side of a porch


class Walls:
    def __init__(self, model: Model) -> None:
        self.bodies = model.bodies(Role.WALL)
        self.parts: dict[Element, list[Element]] = defaultdict(list)
        for body in self.bodies:
            for owner in filter(None, (body, body.whole)):
                self.parts[owner].append(body)
        self.windows = [(window, self.within_host(window)) for window in model.bodies(Role.WINDOW)]
        self.doors = [door for door in map(self.doorway_of, model.bodies(Role.DOOR)) if door]
        self.openings = [opening for opening in model.bodies(Role.OPENING) if not opening.is_filled]
        for element in self.bodies + model.bodies(Role.WINDOW):
            element.rule = element.rule or "on no level, or overhead"

    def within_host(self, element: Element) -> Shape:
        """An opening is often deeper than its wall."""
        hosts = self.parts.get(element.host, []) if element.host else []
        inside = united([element.hull & united(host.hull for host in hosts)])
        return inside if inside.area > 1e-4 else element.hull

    def doorway_of(self, element: Element) -> Doorway | None:
        shape = self.within_host(element)
        points = shapely.get_coordinates(shape)
        line = long_axis(shape)
        if element.width > 0 and element.axis.any():
            choices = [span_of(points, ahead) for ahead in (left_of(element.axis), line.ahead, left_of(line.ahead))]
            line = min(choices, key=lambda choice: round(abs(choice.width - element.width) / 0.3))
            if 0.7 * line.width < element.width < line.width:
                line = Line.across(line.middle, line.ahead, element.width)
        if element.top - element.bottom < 1.2 or line.width < 0.4:
            element.rule = element.rule or "hatches"
            return None
        depth = float(np.ptp(points @ line.ahead))
        return Doorway(element, line, max(depth, 0.05) if element.host else 0.1)

    def passages_at(self, height: float) -> list[Doorway]:
        """Bare openings that one can walk through. Those in the further leaves of a wall go with their door."""
        fillings = [door.plug for door in self.doors if abs(door.element.bottom - height) < 1]
        fillings += [shape for window, shape in self.windows if window.bottom < height + 1 < window.top]
        taken = grown(united(fillings), 0.4)
        found = (self.doorway_of(o) for o in self.openings if o.bottom < height + STEP and o.top > height + 1.7)
        return [way for way in found if way and way.line.width >= NARROWEST_PASSAGE and share(way.plug, taken) < 0.9]

    def cut_at(self, height: float, level: str, near: Shape | None = None) -> tuple[Shape, Shape]:
        """The solids with their passages open, and with them shut. Doors are shut in both."""
        passages: dict[Element | None, list[Doorway]] = defaultdict(list)
        for way in self.passages_at(height):
            if near is None or way.plug.intersects(near):
                passages[way.element.host].append(way)
                way.element.levels.add(level)
        solids, plugs = [], []
        for body in self.bodies:
            cuts = [height + cut for cut in CUTS if body.bottom < height + cut < body.top]
            if not cuts and height + CUTS[0] <= body.bottom < height + CUTS[1]:
                cuts = [(body.bottom + body.top) / 2]
            if not cuts or (near is not None and not body.hull.intersects(near)):
                continue
            shape = united(section(body.mesh, cut) for cut in cuts)
            ways = passages.get(body, []) + (passages.get(body.whole, []) if body.whole else [])
            solids.append(shape - united(grown(way.plug, 0.002) for way in ways) if ways else shape)
            plugs += [way.plug for way in ways if way.line.width <= WIDEST_DOOR]
            body.levels.add(level)
        shut = self.windows + [(door.element, door.plug) for door in self.doors]
        for element, shape in shut:
            in_reach = element.bottom < height + CUTS[1] and element.top > height + CUTS[0]
            if in_reach and (near is None or shape.intersects(near)):
                solids.append(shape)
                if element.role == Role.WINDOW:
                    element.levels.add(level)
        whole = closed(united(solids), 0.06)
        return whole, united([whole, *plugs])
