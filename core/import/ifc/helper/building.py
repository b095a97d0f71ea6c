"""What is found in a model."""

from dataclasses import dataclass, field

from elements import Element, Model
from planar import NOTHING, Line, Shape

STEP = 0.42  # floors that differ in height by less are one level
HEADROOM = 1.8
NEAR_GROUND = 1.5  # a door up to this high above the ground level leads into the open


@dataclass(eq=False)
class Room:
    name: str
    area: Shape


@dataclass(eq=False)
class Level:
    name: str
    height: float
    floor: Shape = NOTHING
    solids: Shape = NOTHING  # walls, with their doors shut
    envelope: Shape = NOTHING  # all within the outer walls, with them
    shafts: list[Shape] = field(default_factory=list)  # small cells without a floor
    rooms: list[Room] = field(default_factory=list)
    is_landing: bool = False


@dataclass(eq=False)
class Doorway:
    """A door, or a bare opening in a wall."""

    element: Element
    line: Line
    depth: float

    @property
    def plug(self) -> Shape:
        return self.line.strip(-self.depth / 2, self.depth / 2)


@dataclass(eq=False)
class Crossing:
    """A door, an exit, or the end of a flight or lift."""

    level: Level
    line: Line


@dataclass(eq=False)
class Flight:
    name: str
    bottom: Crossing  # both lines face up the flight
    top: Crossing
    is_ramp: bool
    steps: tuple[float, float] | None  # riser and tread
    elements: list[Element]

    @property
    def footprint(self) -> Shape:
        return self.bottom.line.up_to(self.top.line)


@dataclass(eq=False)
class Lift:
    name: str
    stops: list[Crossing]


@dataclass
class Building:
    model: Model
    levels: list[Level] = field(default_factory=list)
    ground: float = 0
    doors: list[Crossing] = field(default_factory=list)
    exits: list[Crossing] = field(default_factory=list)  # their lines face out
    shut: list[Crossing] = field(default_factory=list)  # outer doors that lead to no safe place
    flights: list[Flight] = field(default_factory=list)
    lifts: list[Lift] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    @property
    def storeys(self) -> list[Level]:
        return [level for level in self.levels if not level.is_landing]

    def fresh_name(self, wanted: str) -> str:
        name, count = wanted, 1
        while name.casefold() in self.names:
            count += 1
            name = f"{wanted} ({count})"
        self.names.add(name.casefold())
        return name

    def warn_of(self, text: str, places: list[str]) -> None:
        if places:
            self.warnings.append(f"{text}: {listed(places)}")


def listed(items: list[str], most: int = 8) -> str:
    return "; ".join(items[:most]) + (f"; and {len(items) - most} more" if len(items) > most else "")
