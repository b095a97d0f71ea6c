"""The floors, exits and doors of a scenario, for drawing and for PedPy."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from throng import _core
from throng.problems import error_at


def level_among(names: Sequence[str], level: str | None) -> str:
    """Checks a level's name, which may be left out where there is no choice. Without levels it is ""."""
    if level in names:
        return level or ""
    if level is None and len(names) == 1:
        return names[0]
    if list(names) == [""]:
        raise error_at("level", f"there is no level {level!r}, since the scenario has no levels")
    lead = "name one" if level is None else f"there is no level or stair {level!r}"
    raise error_at("level", f"{lead}; choose from {', '.join(names)}")


class Outline:
    def __init__(self, scenario: _core.Scenario, *, measured: bool = False) -> None:
        self._scenario = scenario
        self.measured = measured
        """Then people may have been off the floor."""

    @cached_property
    def floors(self) -> dict[str, list[list[NDArray[np.float64]]]]:
        """The polygons of each level and stair. A polygon is its outline and then its holes."""
        return _core.floors_of(self._scenario)

    @cached_property
    def openings(self) -> list[tuple[str, str, NDArray[np.float64]]]:
        """The kind, level and points of each door and exit."""
        return _core.openings_of(self._scenario)

    def storeys(self, level: str | None = None) -> list[list[str]]:
        """The names of each storey's level, flights and landings, from the bottom up; or of the one with `level`."""
        storeys = _core.storeys_of(self._scenario)
        if level is None:
            return storeys
        level = level_among(list(self.floors), level)
        return [max(storeys, key=lambda names: (names[0] == level, level in names))]
