"""Fields as arrays of rows by columns."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from throng import _core, drawing
from throng.outline import Outline, level_among
from throng.problems import error_at
from throng.tables import Table

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes

Columns: TypeAlias = Sequence[tuple[str, str, NDArray[np.float64]]]
"""The name, unit and values of each field, over all the cells of a grid."""

_MOST_CELLS = 50_000_000


class Fields(Mapping[str, NDArray[np.float64]]):
    """The columns of fields.csv on one level, each as a new array of rows by columns with NaN for no data.

    `fields[name][row, column]` is the cell with its centre at `x[column]`, `y[row]`. Row 0 is in the south.
    """

    def __init__(
        self, grid: _core.Grid, columns: Columns, outline: Outline, level: str | None, *, is_change: bool = False
    ) -> None:
        names = grid.surface_names or [""]
        self.level = level_among(names, level)
        """The name of the level or stair; empty without levels."""
        self.cell = grid.cell
        """The side of a cell in metres."""
        self.units = {name: unit for name, unit, _ in columns}
        self.is_change = is_change
        """Whether the values are those of one layout less another's."""
        self._outline = outline
        own = grid.surfaces() == names.index(self.level) if self.level else slice(None)
        self._values = {name: values[own] for name, _, values in columns}
        cells = grid.cells()[own]
        first, last = (cells.min(axis=0), cells.max(axis=0)) if len(cells) else ((0, 0), (-1, -1))
        self._columns, self._rows = (cells - first).T
        self.x: NDArray[np.float64] = grid.origin[0] + grid.cell * (np.arange(first[0], last[0] + 1) + 0.5)
        self.y: NDArray[np.float64] = grid.origin[1] + grid.cell * (np.arange(first[1], last[1] + 1) + 0.5)

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """West, east, south and north, as `imshow(..., origin="lower")` takes them."""
        half = self.cell / 2
        return float(self.x[0] - half), float(self.x[-1] + half), float(self.y[0] - half), float(self.y[-1] + half)

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        if name not in self:
            raise KeyError(
                f"there is no field {name!r}; choose from {', '.join(self)}. "
                "In run and analyze, voronoi=True, crowding=True and diagnostics=True add others"
            )
        if len(self.x) * len(self.y) > _MOST_CELLS:
            raise error_at(
                "cell",
                f"the box round the floor has {len(self.y)} by {len(self.x)} cells, and an array is limited to "
                f"{_MOST_CELLS}; choose larger cells, or take to_pandas(), which has only those on the floor",
            )
        raster = np.full((len(self.y), len(self.x)), np.nan)
        raster[self._rows, self._columns] = self._values[name]
        return raster

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        where = f" on {self.level!r}" if self.level else ""
        return f"<Fields{where}, {len(self.y)} by {len(self.x)} cells of {self.cell:g} m: {', '.join(self)}>"

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each cell, as in fields.csv."""
        return Table(x=self.x[self._columns], y=self.y[self._rows], **self._values).to_pandas()

    def plot(self, field: str = "density", *, ax: "Axes | None" = None, **style: Any) -> "Axes":
        """Draws a field, or "direction", with the walls and a colour bar. `style` takes `cmap`, `vmin` and `vmax`."""
        return drawing.draw_maps([drawing.Panel(self.level, self._outline, [self])], field, ax=ax, **style)
