"""The benchmark's scenes, as Throng's scenarios and as what the peers need of them."""

import json
import math
import random
import subprocess
from dataclasses import dataclass, field

import numpy as np


def corners(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def wkt(ring):
    return "POLYGON ((" + ", ".join(f"{x} {y}" for x, y in [*ring, ring[0]]) + "))"


@dataclass
class Scene:
    """A rectangle from (0, 0), whose doors each run from their lesser end."""

    width: float
    height: float
    people: int
    doors: list
    pillars: list = field(default_factory=list)
    model: str = "foresight"

    def write(self, file):
        scenario = {
            "walkable": wkt(corners(0, 0, self.width, self.height)),
            "obstacles": [wkt(pillar) for pillar in self.pillars],
            "exits": [{"line": door} for door in self.doors],
            "crowds": [{"count": self.people}],
            "model": self.model,
        }
        file.write_text(json.dumps(scenario))
        self.file = file
        return self

    def starts(self, throng):
        """The x, y, speed and radius of Throng's own people."""
        out = self.file.with_suffix("")
        if not out.exists():
            flags = ["--until", "0", "--cell", "5", "--no-images", "--no-history", "--quiet"]
            subprocess.run([throng, "run", self.file, "--out", out, *flags], capture_output=True, check=False)
        return np.loadtxt(out / "people.csv", delimiter=",", skiprows=1, usecols=(2, 3, 4, 5))

    def outward(self, door):
        (x, y), (other_x, _) = door
        return np.array([math.copysign(1, x - 1), 0] if x == other_x else [0, math.copysign(1, y - 1)])

    def walls(self):
        """The outline between the doors, as pairs of points."""
        south_west, south_east, north_east, north_west = corners(0, 0, self.width, self.height)
        sides = [(south_west, south_east, 1), (north_west, north_east, 1), (south_west, north_west, 0), (south_east, north_east, 0)]
        for start, end, axis in sides:
            jambs = sorted(jamb for door in self.doors if door[0][axis] == door[1][axis] == start[axis] for jamb in door)
            points = [start, *jambs, end]
            yield from zip(points[::2], points[1::2], strict=True)


def hall(people, density=1):
    side = math.sqrt(people / density)
    count = max(1, round(side / 25))
    places = [(door + 0.5) * side / count for door in range(count)]
    doors = [[(at - 1, wall), (at + 1, wall)] for at in places for wall in (0, side)]
    return Scene(side, side, people, doors + [[point[::-1] for point in door] for door in doors])


def pillared_hall():
    """Among 169 pillars, which make 676 walls."""
    scene = hall(10_000)
    jitter = random.Random(1)
    for column in range(13):
        for row in range(13):
            x, y = (5 + 7.5 * place + jitter.uniform(-1, 1) for place in (column, row))
            scene.pillars.append(corners(x - 0.3, y - 0.3, x + 0.3, y + 0.3))
    return scene


def forest(vertices):
    """10,000 people among scattered pillars, one to each 4 x 4 m."""
    each_way = round(math.sqrt(vertices / 4))
    scene = hall(10_000, 10_000 / (4 * each_way) ** 2)
    jitter = random.Random(1)
    for column in range(each_way):
        for row in range(each_way):
            x, y = (2 + 4 * place + jitter.uniform(-0.5, 0.5) for place in (column, row))
            scene.pillars.append(corners(x - 0.3, y - 0.3, x + 0.3, y + 0.3))
    return scene


def four_door_room():
    return Scene(30, 20, 1000, [[(x, y), (x + 1, y)] for x in (7, 22) for y in (0, 20)])


@dataclass
class Tower:
    """Open-plan storeys of 40 x 25 m among pillars, with a dog-leg stair 1.5 m wide beyond a door at each end."""

    storeys: int
    people: int

    def write(self, file):
        scenario = {key: [] for key in ("levels", "stairs", "doors", "exits", "crowds")}
        pillars = [wkt(corners(x, y, x + 0.6, y + 0.6)) for x in range(5, 40, 7) for y in range(5, 25, 7)]
        for storey in range(self.storeys):
            rings = [corners(0, 0, 40, 25)]
            for side, way in ((40, 1), (0, -1)):
                rings.append(corners(side + way * 0.2, 11, side + way * 2.2, 14.1))
                self.add_stair(scenario, storey, side, way)
            walkable = "MULTIPOLYGON (" + ", ".join(wkt(ring).removeprefix("POLYGON ") for ring in rings) + ")"
            scenario["levels"].append({"name": str(storey), "elevation": 3.5 * storey, "walkable": walkable, "obstacles": pillars})
            scenario["crowds"].append({"level": str(storey), "count": self.people // self.storeys, "area": wkt(rings[0])})
        file.write_text(json.dumps(scenario))
        self.file = file
        return self

    @staticmethod
    def add_stair(scenario, storey, side, way):
        wall, head, turn, back = (side + way * metres for metres in (0.1, 2.2, 4.95, 6.45))
        scenario["doors"].append({"level": str(storey), "line": [[wall, 12], [wall, 13.1]]})
        if storey == 0:
            scenario["exits"].append({"level": "0", "line": [[side + way * 0.2, 11], [head, 11]]})
            return
        half = f"landing {storey} at {side}"
        scenario["levels"].append({"name": half, "elevation": 3.5 * storey - 1.75, "walkable": wkt(corners(turn, 11, back, 14.1))})
        for south, bottom, top in ((11, (half, turn), (storey, head)), (12.6, (storey - 1, head), (half, turn))):
            ends = {"bottom": bottom, "top": top}
            scenario["stairs"].append({end: {"level": str(level), "line": [[x, south], [x, south + 1.5]]} for end, (level, x) in ends.items()})
