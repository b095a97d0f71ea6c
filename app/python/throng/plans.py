"""Scenarios from floor plans and building models, and a look at a scenario's plan."""

import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import ArrayLike

from throng import _core, drawing
from throng.measuring import ends_of
from throng.outline import Outline
from throng.problems import error_at, warn
from throng.scenario import ScenarioLike, scenario_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class ImportedPlan:
    """A scenario, with what was understood and assumed of its drawing."""

    def __init__(self, core: _core.ImportedPlan) -> None:
        self._core = core
        self.scenario: dict[str, Any] = json.loads(core.scenario.to_json())
        """For `run`, once it has an exit."""
        self.summary = core.summary
        """Its size and contents. A wrong size is the commonest fault of an import."""
        self.assumptions = core.assumptions
        self.layers = core.layers
        """What became of the entities of each layer, or of the elements of each type."""

    def __repr__(self) -> str:
        assumed = ["Assumed:"] if self.assumptions else []
        return "\n".join([self.summary, *assumed, *(f"  {line}" for line in self.assumptions)])

    def plot(self, level: str | None = None, *, ax: "Axes | None" = None) -> "Axes":
        """Draws the floor, doors and exits as they were imported."""
        return drawing.draw_plans(Outline(self._core.scenario), self._core.scenario.name, level, ax)


def import_plan(
    file: str | os.PathLike[str],
    *,
    unit: Literal["m", "cm", "mm", "in", "ft"] | None = None,
    layers: Sequence[str] = (),
    scale: float | None = None,
    level: str | float | None = None,
    exits: Literal["auto"] | None = None,
    exit_lines: Iterable[ArrayLike] = (),
    people: int | None = None,
    area_per_person: float | None = None,
    threads: int | None = None,
) -> ImportedPlan:
    """Makes a scenario of an IFC, DXF, WKT, GeoJSON or PNG file, as `throng import` does.

    `layers` hold the walls, and `scale` is a picture's metres to a pixel. `level` takes only one, by its name or
    height. `exits="auto"` makes an exit of each outer door, and `exit_lines` are each `(x1, y1, x2, y2)` in metres.
    Without `people` or `area_per_person`, there is 1 person/m².
    """
    if not (exits is None or (isinstance(exits, str) and exits == "auto")):
        raise error_at("exits", f'expected "auto", but found {exits!r}; exit_lines takes lines')
    lines = [ends_of(f"exit_lines[{number}]", line) for number, line in enumerate(exit_lines)]
    walls = [layers] if isinstance(layers, str) else layers
    chosen = "" if level is None else str(level)
    if find_spec("ifcopenshell") is not None:
        os.environ.setdefault("THRONG_IFC_PYTHON", sys.executable)  # IFC is read in a process of its own
    core = _core.import_plan(
        file, unit or "", walls, scale, chosen, bool(exits), lines, people, area_per_person, threads
    )
    warn(core.warnings)
    return ImportedPlan(core)


def plot_plan(
    scenario: ScenarioLike, level: str | None = None, *, set: Mapping[str, Any] | None = None, ax: "Axes | None" = None
) -> "Axes":
    """Draws a scenario's floor, doors and exits, on each storey or on that of `level`. Returns the first axes."""
    loaded = scenario_of(scenario, set=set)
    return drawing.draw_plans(Outline(loaded), loaded.name, level, ax)
