"""What a run or an analysis gives."""

import json
import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from throng import _core, drawing
from throng.extras import require
from throng.fields import Columns, Fields
from throng.outline import Outline, level_among
from throng.problems import error_at
from throng.scratch import Scratch
from throng.tables import Table, table_of

if TYPE_CHECKING:
    import pedpy
    from matplotlib.axes import Axes


class Result:
    """The summary, tables, fields and trajectories of a run or of measured tracks."""

    def __init__(self, core: _core.Result, scratch: Scratch, history: Path, *, writes_history: bool = True) -> None:
        self._core = core
        self._scratch = scratch
        self._history_name = history.name if writes_history else ""
        self.history = history
        """A temporary file with all frames, which lasts as long as this result. `write` keeps a copy."""
        self.summary: dict[str, Any] = json.loads(core.summary())
        """As summary.json."""
        self._outline = Outline(core.scenario, measured="source" in self.summary)

    def __repr__(self) -> str:
        return f"<Result of {self.summary['name']!r}: {self._core.outcome}>"

    @property
    def scenario(self) -> dict[str, Any]:
        """What was run, with every default spelt out."""
        scenario: dict[str, Any] = json.loads(self._core.scenario.to_json())
        return scenario

    @cached_property
    def people(self) -> Table:
        """The columns of people.csv: a row for each person, whether they left or not."""
        return table_of(self._core.table("people.csv"))

    @cached_property
    def _ids(self) -> NDArray[Any]:
        """Not those of `people`, which the caller may have changed."""
        return table_of(self._core.table("people.csv"))["id"]

    @cached_property
    def doors(self) -> Table:
        """The columns of doors.csv: a row for each exit, door, stair and lift."""
        return table_of(self._core.table("doors.csv"))

    @cached_property
    def rooms(self) -> Table:
        """The columns of rooms.csv."""
        return table_of(self._core.table("rooms.csv"))

    @cached_property
    def levels(self) -> Table:
        """The columns of levels.csv: a row for each storey."""
        return table_of(self._core.table("levels.csv"))

    @cached_property
    def lines(self) -> Table:
        """The columns of lines.csv: a row for each crossing of a counting line."""
        lines = table_of(self._core.table("lines.csv"))
        lines["id"] = lines["id"].astype(self._ids.dtype)
        return lines

    @cached_property
    def areas(self) -> Table:
        """The columns of areas.csv: a row for each measurement area and frame."""
        return table_of(self._core.table("areas.csv"))

    @cached_property
    def curves(self) -> Table:
        """The people inside and the flow at each exit, over time."""
        return table_of(self._core.table("curves.csv"))

    @cached_property
    def _columns(self) -> Columns:
        return self._core.fields()

    @cached_property
    def fields(self) -> Fields:
        """The fields of a plan with one level."""
        if len(names := self._core.grid.surface_names) > 1:
            raise error_at("fields", f"there are several levels, so call fields_of with one of {', '.join(names)}")
        return self.fields_of(None)

    def fields_of(self, level: str | None) -> Fields:
        """The fields of a level or a stair, by its name."""
        return Fields(self._core.grid, self._columns, self._outline, level)

    @cached_property
    def trajectories(self) -> Table:
        """A row for each person and frame: `id`, `frame`, `time_s`, `x`, `y`, `z`, and with levels `level`."""
        samples = Table(self._core.samples(None))
        samples["id"] = self._ids[samples["id"]]
        surfaces = samples.pop("level")
        if names := self._core.surface_names:
            samples["level"] = np.array(names, dtype=object)[surfaces]
        return samples

    def to_pedpy(self, level: str | None = None) -> "pedpy.TrajectoryData":
        """The trajectories for PedPy, which knows one floor. Ids that are text become rows of `people`."""
        library = require("pedpy", "to_pedpy")
        names = list(self._outline.floors)
        samples = self._core.samples(names.index(level_among(names, level)))
        ids = self._ids
        samples["id"] = ids[samples["id"]] if ids.dtype.kind == "i" else samples["id"].astype(np.int64)
        data = Table({name: samples[name] for name in ("id", "frame", "x", "y")}).to_pandas()
        return library.TrajectoryData(data=data, frame_rate=self._core.frame_rate)

    def pedpy_area(self, level: str | None = None) -> "pedpy.WalkableArea":
        """The floor for PedPy."""
        library = require("pedpy", "pedpy_area")
        polygons = self._outline.floors[level_among(list(self._outline.floors), level)]
        if len(polygons) != 1:
            raise error_at("pedpy_area", f"the floor has {len(polygons)} separate parts, and PedPy takes one")
        outline, *holes = polygons[0]
        return library.WalkableArea(outline.tolist(), obstacles=[hole.tolist() for hole in holes])

    def plot(
        self, field: str = "density", level: str | None = None, *, ax: "Axes | None" = None, **style: Any
    ) -> "Axes":
        """Draws a field, or "direction", on each storey or on that of `level`. Returns the first axes.

        `style` takes `cmap`, `vmin` and `vmax`.
        """
        panels = [
            drawing.Panel(names[0], self._outline, [self.fields_of(name) for name in names])
            for names in self._outline.storeys(level)
        ]
        window = self.summary["fields"]
        heading = f"{self.summary['name']}, from {window['from_s']:g} to {window['to_s']:g} s"
        caution = "" if self.summary.get("status", "complete") == "complete" else self._core.outcome
        return drawing.draw_maps(panels, field, heading=heading, caution=caution, ax=ax, **style)

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Writes the files that the command line writes, but for the images, in place of an earlier result's."""
        self._core.write(folder, self._history_name)
