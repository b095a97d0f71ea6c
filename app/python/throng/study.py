"""What a comparison or a sweep gives."""

import html
import json
import operator
import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from throng import _core, drawing
from throng.fields import Fields
from throng.outline import Outline
from throng.problems import error_at
from throng.scratch import Scratch
from throng.tables import Table, table_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DRAWN = 6


class Difference(NamedTuple):
    """A mean difference in seconds, and its 95 % interval, which one run does not give."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class FieldDifferences:
    """Of `density`, `speed`, `time_to_exit` and `last_occupied`, seed by seed, as in difference.csv."""

    mean: Fields
    low: Fields
    high: Fields
    significant: Fields
    """1 where the change is beyond the noise of the seeds, and else 0."""


class Study:
    """Layouts on the same seeds. A layout is picked by its name or its index, and the first is the reference."""

    def __init__(self, core: _core.Study, folder: Path, scratch: Scratch | None = None) -> None:
        self._core = core
        self._folder = folder
        self._scratch = scratch
        self.names = core.design.names
        self.verdict: dict[str, Any] = json.loads(core.file("verdict.json"))
        """As verdict.json."""

    @cached_property
    def layouts(self) -> Table:
        """The columns of layouts.csv: a row for each layout, with its difference from the first."""
        return table_of(self._core.file("layouts.csv"))

    @cached_property
    def runs(self) -> Table:
        """The columns of runs.csv: a row for each layout and seed."""
        return table_of(self._core.file("runs.csv"))

    @cached_property
    def confirmation(self) -> Table:
        """The columns of confirmation.csv: the runs of a sweep's finalists on fresh seeds."""
        return table_of(self._core.file("confirmation.csv"))

    @cached_property
    def levels(self) -> Table:
        """The columns of levels.csv: a row for each layout and storey."""
        return table_of(self._core.file("levels.csv"))

    @cached_property
    def places(self) -> Table:
        """The columns of places.csv: a row for each layout, place and measure."""
        return table_of(self._core.file("places.csv"))

    def _sentences(self) -> list[str]:
        return [self.verdict["verdict"], *self.verdict["details"], *self.verdict["cautions"]]

    def _ranking(self) -> Table:
        shown = ("rank", "layout", "mean_s", "difference_s", "difference_low_s", "difference_high_s", "standing")
        order = self.layouts["rank"].argsort()
        columns = {name: self.layouts[name][order] for name in shown}
        return Table({name: own.round(2) if own.dtype.kind == "f" else own for name, own in columns.items()})

    def __repr__(self) -> str:
        return "\n".join([repr(self._ranking()), "", *self._sentences()])

    def _repr_html_(self) -> str:
        return self._ranking()._repr_html_() + "".join(f"<p>{html.escape(line)}</p>" for line in self._sentences())

    def _index(self, layout: str | int, argument: str = "layout") -> int:
        if isinstance(layout, str):
            if layout in self.names:
                return self.names.index(layout)
        elif -len(self.names) <= operator.index(layout) < len(self.names):
            return operator.index(layout) % len(self.names)
        raise error_at(argument, f"there is no layout {layout!r}; choose from {', '.join(map(repr, self.names))}")

    def _outline(self, index: int) -> Outline:
        return Outline(self._core.design.scenario(index))

    def scenario_of(self, layout: str | int) -> dict[str, Any]:
        """A layout as it was run, with every default spelt out."""
        scenario: dict[str, Any] = json.loads(self._core.design.scenario(self._index(layout)).to_json())
        return scenario

    def fields_of(self, layout: str | int, level: str | None = None) -> Fields:
        """A layout's fields over all its runs. All layouts have the same cells and time window."""
        index = self._index(layout)
        return Fields(self._core.grid, self._core.fields(index), self._outline(index), level)

    def difference(self, layout: str | int = 1, reference: str | int = 0) -> Difference | None:
        """A layout's evacuation time less the reference's, seed by seed. None if a run left people inside."""
        gap = self._core.time_difference(self._index(layout), self._index(reference, "reference"))
        return None if gap is None else Difference(*gap)

    def field_differences(
        self, layout: str | int = 1, reference: str | int = 0, level: str | None = None
    ) -> FieldDifferences:
        """A layout's fields less the reference's."""
        index = self._index(layout)
        parts = self._core.field_differences(index, self._index(reference, "reference"))
        outline = self._outline(index)
        return FieldDifferences(*(Fields(self._core.grid, part, outline, level, is_change=True) for part in parts))

    def _title(self, index: int, storey: str) -> str:
        inside = self.layouts["complete_runs"][index] < self.layouts["runs"][index]
        time = "people left inside" if inside else f"{self.layouts['mean_s'][index]:.1f} s"
        return f"{self.names[index]} ({time})" + (f", on {storey}" if storey else "")

    def plot(
        self,
        field: str = "density",
        level: str | None = None,
        *,
        layouts: Iterable[str | int] | None = None,
        ax: "Axes | None" = None,
        **style: Any,
    ) -> "Axes":
        """Draws layouts side by side on one colour scale, on the storey of `level` or else the lowest.

        Without `layouts`, they are the first and up to five of the fastest. Returns the first axes.
        """
        if layouts is None:
            fastest = [int(index) for index in self.layouts["rank"].argsort() if index > 0]
            layouts = sorted([0, *fastest[: _MOST_DRAWN - 1]])
        panels = []
        for index in map(self._index, layouts):
            outline, columns = self._outline(index), self._core.fields(index)
            names = outline.storeys(level)[0]
            fields = [Fields(self._core.grid, columns, outline, name) for name in names]
            panels.append(drawing.Panel(self._title(index, names[0]), outline, fields))
        if not panels:
            raise error_at("layouts", "name at least one")
        heading = f"Over {self.layouts['runs'][0]} runs, from 0 to {self.verdict['window_s']:g} s"
        if len(panels) < len(self.names):
            heading += f"; {len(panels)} of {len(self.names)} layouts"
        return drawing.draw_maps(panels, field, heading=heading, ax=ax, **style)

    def plot_difference(
        self,
        field: str = "density",
        level: str | None = None,
        *,
        layout: str | int = 1,
        reference: str | int = 0,
        ax: "Axes | None" = None,
        **style: Any,
    ) -> "Axes":
        """Draws a layout's field less the reference's. Cells whose change may be noise are faded."""
        index, other = self._index(layout), self._index(reference, "reference")
        outline = self._outline(index)
        names = outline.storeys(level)[0]
        means, _, _, flags = self._core.field_differences(index, other)
        fields, significant = (
            [Fields(self._core.grid, part, outline, name, is_change=True) for name in names] for part in (means, flags)
        )
        panel = drawing.Panel("Faded cells are within the noise of the seeds", outline, fields, significant)
        heading = f"{self._title(index, '')} less {self._title(other, names[0])}"
        return drawing.draw_maps([panel], field, heading=heading, ax=ax, **style)

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Writes what `out=folder` would have written, from the runs that are done."""
        if Path(folder).resolve() != self._folder.resolve():
            shutil.copytree(self._folder / "pieces", Path(folder, "pieces"), dirs_exist_ok=True)
        _core.conduct(self._core.design, folder, None, None)
