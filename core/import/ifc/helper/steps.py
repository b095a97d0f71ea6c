"""Finds the flights and landings in the body of a stair or ramp. Its stated properties are often wrong."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import shapely
from planar import (
    Line,
    Mesh,
    Shape,
    Vector,
    closed,
    grown,
    left_of,
    less,
    long_axis,
    normals,
    parts,
    shadow,
    share,
    tops,
    unit,
    united,
)

LOWEST_RISER, HIGHEST_RISER = 0.08, 0.32
DEEPEST_TREAD = 0.75
SHARPEST_WINDER = 50  # degrees; a tread that turns by more is a landing
SHARPEST_FLIGHT = 50


@dataclass(eq=False)
class Run:
    """A flight that is not yet joined to levels. Both lines face up."""

    bottom: Line
    top: Line
    low: float
    high: float
    steps: tuple[float, float] | None = None  # riser and tread
    winds: bool = False

    def between(self, low: float, high: float) -> Shape:
        """Its part between two heights."""
        start, end = np.clip((np.array([low, high]) - self.low) / (self.high - self.low), 0, 1)
        outline = self.bottom.towards(self.top, start).up_to(self.bottom.towards(self.top, end))
        return united([shapely.make_valid(outline)])


@dataclass(eq=False)
class Tread:
    area: Shape
    height: float
    below: list[tuple["Tread", Line]] = field(default_factory=list)  # with the riser between them
    above: list[tuple["Tread", Line]] = field(default_factory=list)

    @property
    def is_landing(self) -> bool:
        if len(self.below) > 1 or len(self.above) > 1:
            return True
        if not self.below or not self.above:
            return bool(self.area.area / (self.below + self.above)[0][1].width > DEEPEST_TREAD)
        front, back = self.below[0][1], self.above[0][1]
        return bool(np.linalg.norm(back.middle - front.middle) > DEEPEST_TREAD) or front.turn_to(back) > SHARPEST_WINDER

    def far_edge(self, riser: Line) -> Line:
        """Of a first or last tread."""
        corners = np.array(self.area.convex_hull.simplify(0.02).exterior.coords)
        edges = [Line(*ends).facing(riser.ahead) for ends in pairwise(corners)]
        far = [e for e in edges if e.width > 0.6 * riser.width and abs((e.middle - riser.middle) @ riser.ahead) > 0.05]
        depths = (corners - riser.middle) @ riser.ahead
        return max(far, key=lambda edge: edge.width, default=riser.moved(depths[np.abs(depths).argmax()]))


def treads_in(mesh: Mesh) -> list[Tread]:
    """The level faces that show from above, and are wide enough for a foot."""
    faces = [(height, closed(shape, 0.02)) for height, shape in tops(mesh, 2)]
    treads = []
    for height, shape in faces:
        hidden = united(other for z, other in faces if height < z <= height + HIGHEST_RISER)
        for part in parts(grown(grown(less(shape, hidden), -0.03), 0.03) & shape):
            if part.area > 0.03 and not grown(part, -0.045).is_empty:
                treads.append(Tread(part, height))
    return treads


def link(treads: list[Tread]) -> None:
    for index, lower in enumerate(treads):
        for upper in treads[index + 1 :]:
            if upper.height - lower.height > HIGHEST_RISER:
                break
            gap = lower.area.distance(upper.area)
            if upper.height - lower.height < LOWEST_RISER or gap > 0.12:
                continue
            contact = upper.area.boundary & lower.area.buffer(gap + 0.012)
            if contact.length > 0.35 and (riser := long_axis(contact)).width > 0.35:
                if upper.area.distance(riser.point(0.05)) > upper.area.distance(riser.point(-0.05)):
                    riser = riser.reversed()
                lower.above.append((upper, riser))
                upper.below.append((lower, riser))


def squared(lines: list[Line]) -> tuple[Line, Line]:
    """The ends of a straight flight, as wide as most of its treads."""
    ahead, origin = unit(np.median([line.ahead for line in lines], axis=0)), lines[0].middle
    left = float(np.median([(line.left - origin) @ left_of(ahead) for line in lines]))
    right = float(np.median([(line.right - origin) @ left_of(ahead) for line in lines]))
    bottom = Line(origin + left * left_of(ahead), origin + right * left_of(ahead))
    return bottom, bottom.moved(float((lines[-1].middle - origin) @ ahead))


def runs_along(lines: list[Line], treads: list[Tread], low: float, high: float) -> tuple[list[Run], list[Tread]]:
    """Each tread lies between two lines. A flight that winds is cut into pieces, with a tread for a landing."""
    heights = [low, *(tread.height for tread in treads)]
    going = float(np.median([np.linalg.norm(b.middle - a.middle) for a, b in pairwise(lines)]))
    steps = float(np.median(np.diff(heights))), going
    if all(lines[0].turn_to(line) < 6 for line in lines):
        return [Run(*squared(lines), low, high, steps)], []

    def fits(first: int, last: int) -> bool:
        outline = lines[first].up_to(lines[last])
        if not outline.is_valid or outline.convex_hull.area > outline.area * 1.0001:
            return False
        walked = grown(united(tread.area for tread in treads[first:last]), 0.03)
        return lines[first].turn_to(lines[last]) <= SHARPEST_FLIGHT and share(outline, walked) > 0.95

    pieces, first = [], 0
    while first < len(treads):
        last = first + 1
        while last < len(treads) and fits(first, last + 1):
            last += 1
        if len(treads) - 3 < last < len(treads):
            last = max(first + 1, len(treads) - 3)  # which leaves two treads for the last piece
        pieces.append((first, last))
        first = last + 1
    # All pieces get the same slope.
    lengths = np.cumsum([0, *(np.linalg.norm(lines[last].middle - lines[first].middle) for first, last in pieces)])
    ends = [float(low + (high - low) * length / lengths[-1]) for length in lengths]
    runs, landings = [], []
    for (first, last), (start, end) in zip(pieces, pairwise(ends), strict=True):
        runs.append(Run(lines[first], lines[last], start, end, steps, winds=True))
        if last < len(treads):
            landings.append(Tread(united([treads[last].area, lines[last].up_to(lines[last + 1]).convex_hull]), end))
    return runs, landings


def stepped(mesh: Mesh) -> tuple[list[Run], list[Tread]]:
    treads = treads_in(mesh)
    link(treads)
    treads = [tread for tread in treads if tread.below or tread.above]
    runs, landings = [], [tread for tread in treads if tread.is_landing]
    for first in treads:
        if first.is_landing or (first.below and not first.below[0][0].is_landing):
            continue
        chain = [first]
        while chain[-1].above and not chain[-1].above[0][0].is_landing:
            chain.append(chain[-1].above[0][0])
        last = chain[-1]
        rises = [t.above[0][0].height - t.height if t.above else t.height - t.below[0][0].height for t in chain]
        riser = float(np.median(rises))
        lines = [tread.below[0][1] if tread.below else tread.far_edge(tread.above[0][1]) for tread in chain]
        lines.append(last.above[0][1] if last.above else last.far_edge(last.below[0][1]))
        low = first.below[0][0].height if first.below else first.height - riser
        # The floor above is level with the last tread, or one riser higher.
        high = last.above[0][0].height if last.above else last.height + riser / 2
        more, turns = runs_along(lines, chain, low, high)
        runs += more
        landings += turns
    return runs, landings


def sloped(mesh: Mesh) -> tuple[list[Run], list[Tread]]:
    """Of a ramp, or of a stair that is drawn without its steps."""
    directions = normals(mesh)
    slopes = np.degrees(np.arccos(np.clip(directions[:, 2], -1, 1)))
    left = (slopes > 1) & (slopes < 50)
    runs = []
    while left.any():
        normal: Vector = directions[left][0]
        corner: Vector = mesh[left][0, 0]
        plane = left & (directions @ normal > 0.99999) & (np.abs((mesh[:, 0] - corner) @ normal) < 0.02)
        plane[np.flatnonzero(left)[0]] = True
        left &= ~plane
        ahead, gradient = -unit(normal[:2]), float(np.linalg.norm(normal[:2]) / normal[2])
        for part in parts(shapely.set_precision(shadow(mesh[plane]), 0)):
            points = shapely.get_coordinates(part) - corner[:2]
            along, aside = points @ ahead, points @ left_of(ahead)
            base = Line(corner[:2] + left_of(ahead) * aside.max(), corner[:2] + left_of(ahead) * aside.min())
            if base.width > 0.5 and np.ptp(along) > 0.3 and part.area > 0.8 * base.width * np.ptp(along):
                low, high = corner[2] + gradient * along.min(), corner[2] + gradient * along.max()
                runs.append(Run(base.moved(along.min()), base.moved(along.max()), float(low), float(high)))
    ends = [(line, height) for run in runs for line, height in ((run.bottom, run.low), (run.top, run.high))]
    landings = [
        tread
        for tread in treads_in(mesh)
        if any(abs(tread.height - height) < 0.1 and tread.area.distance(line.shape) < 0.1 for line, height in ends)
    ]
    return runs, landings


def runs_in(mesh: Mesh) -> tuple[list[Run], list[Tread]]:
    """The flights and the landings, each from the lowest."""
    runs, landings = stepped(mesh)
    if not runs:
        runs, landings = sloped(mesh)
    return sorted(runs, key=lambda run: run.low), sorted(landings, key=lambda landing: landing.height)
