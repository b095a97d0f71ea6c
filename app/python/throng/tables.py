"""The library's tables as NumPy columns."""

import csv
import html
import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from throng.extras import require

if TYPE_CHECKING:
    import pandas

_TEXT = {
    *("area", "crowd", "exit", "folder", "history", "kind", "layout", "level", "line", "measure", "name"),
    *("refuge", "standing", "start_level", "status"),
}
_WHOLE = {
    *("cleared_runs", "complete_runs", "count", "evacuated", "max_queue", "people", "people_at_start", "rank"),
    *("runs", "sheltered", "trapped"),
}
_SPREADSHEET_GUARD = re.compile(r"^'(?=[ \t\r\n]*[=+\-@])")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_MOST_SHOWN = 12


class Table(dict[str, NDArray[Any]]):
    """Columns of one length by their names. No data is NaN among numbers, and "" among text."""

    @property
    def rows(self) -> int:
        """How many there are."""
        return len(next(iter(self.values()), ()))

    def to_pandas(self) -> "pandas.DataFrame":
        """A copy as a data frame."""
        frame: pandas.DataFrame = require("pandas", "to_pandas").DataFrame(dict(self))
        return frame

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(f"there is no column {name!r}; choose from {', '.join(self)}")

    def _head(self) -> list[list[str]]:
        def show(value: object) -> str:
            return f"{value:.8g}" if isinstance(value, float) else str(value)

        return [list(self), *([show(own[row]) for own in self.values()] for row in range(min(self.rows, _MOST_SHOWN)))]

    def _rest(self) -> str:
        return f"... {self.rows} rows in all" if self.rows > _MOST_SHOWN else ""

    def __repr__(self) -> str:
        head = self._head()
        widths = [max(map(len, column)) for column in zip(*head)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in head]
        return "\n".join([*lines, self._rest()]).rstrip()

    def _repr_html_(self) -> str:
        lines = []
        for number, row in enumerate(self._head()):
            tag = "td" if number else "th"
            lines.append("<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>")
        return f"<table>{''.join(lines)}</table>{self._rest()}"


def _column(name: str, cells: Sequence[str]) -> NDArray[Any]:
    if name in _TEXT or name == "id":
        cells = [_SPREADSHEET_GUARD.sub("", cell) if cell.startswith("'") else cell for cell in cells]
        if name in _TEXT or not all(map(_PLAIN_NUMBER.fullmatch, cells)):
            return np.array(cells, dtype=str)
    if name in _WHOLE or name in ("id", "seed"):
        return np.array([int(cell) for cell in cells], dtype=np.uint64 if name == "seed" else np.int64)
    return np.array([float(cell or "nan") for cell in cells])


def table_of(text: str) -> Table:
    """Reads a table as the library writes it, so that both have the same columns and digits."""
    names, *rows = csv.reader(io.StringIO(text, newline=""))
    return Table({name: _column(name, [row[i] for row in rows]) for i, name in enumerate(names)})
