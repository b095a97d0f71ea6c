"""Fields and measures of histories and of measured tracks."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from throng import _core
from throng.measuring import Measuring, request_of
from throng.problems import error_at, warn
from throng.result import Result
from throng.scenario import json_of, within
from throng.scratch import Scratch

_WKT = re.compile(r"\s*((MULTI)?POLYGON|GEOMETRYCOLLECTION)\b[ZM\s]*\(", re.IGNORECASE)


def _track_options(unit: str | None, fps: float | None, walkable: Any) -> _core.TrackOptions:
    options = _core.TrackOptions(unit or "", fps)
    walkable = getattr(walkable, "polygon", walkable)  # PedPy's WalkableArea
    if isinstance(walkable, os.PathLike) or (isinstance(walkable, str) and not _WKT.match(walkable)):
        options.set_floor_file(walkable)
    elif isinstance(walkable, Mapping):
        with within("walkable"):
            options.set_floor(json_of(walkable))
    elif walkable is not None:
        options.set_floor(json_of({"walkable": walkable}))
    return options


def _names_in(columns: str | Sequence[str] | None) -> list[str]:
    if isinstance(columns, str):
        return [name.strip() for name in columns.split("," if "," in columns else None)]
    names = [] if columns is None else list(columns)
    if not all(isinstance(name, str) for name in names):
        raise error_at("columns", 'expected names, such as ["frame", "id", "x", "y"]')
    return names


def _columns_of(tracks: Any, given: Sequence[str]) -> dict[str, Any]:
    if given:
        is_named = hasattr(tracks, "keys") or getattr(getattr(tracks, "dtype", None), "names", None)
        values = list(_columns_of(tracks, ()).values() if is_named else np.atleast_2d(tracks).T)
        if len(given) > len(values):
            raise error_at("columns", f"names {len(given)} columns, but the tracks have {len(values)}")
        return dict(zip(given, values))
    if names := getattr(getattr(tracks, "dtype", None), "names", None):
        return {name: tracks[name] for name in names}
    if hasattr(tracks, "keys"):
        return dict(tracks)
    if np.ndim(tracks) != 2 or np.shape(tracks)[1] not in (4, 5):
        raise error_at("tracks", "expected a path, named columns, or rows of id, frame, x, y and perhaps z")
    return dict(zip(("id", "frame", "x", "y", "z"), np.asarray(tracks).T))


def _numbers(columns: Mapping[str, Any], name: str) -> NDArray[np.float64]:
    values = np.asarray(columns[name])
    try:
        if values.ndim == 1 and values.dtype.kind not in "mMc":
            return np.ascontiguousarray(values, dtype=float)
    except (TypeError, ValueError):
        pass
    raise error_at(f'tracks["{name}"]', "expected one column of plain numbers")


def _people_of(column: Any) -> tuple[list[str], NDArray[np.int64]]:
    """The ids, and for each row the index of its own."""
    ids = np.asarray(column)
    if ids.dtype.kind == "O" and all(isinstance(one, str | int) for one in ids.flat):
        ids = ids.astype(str)
    if ids.dtype.kind == "f" and np.isfinite(ids).all() and (ids % 1 == 0).all():
        ids = ids.astype(np.int64)
    if ids.ndim != 1 or ids.dtype.kind not in "iuU":
        raise error_at('tracks["id"]', "expected a whole number or text in every row")
    names, people = np.unique(ids, return_inverse=True)
    return [str(name) for name in names], people.astype(np.int64)


def _levels_of(columns: Mapping[str, Any]) -> tuple[list[str], NDArray[np.int64] | None]:
    """The names of levels, and for each row the index of its own. A missing value is the empty name."""
    key = next((name for name in ("level", "floor", "storey") if name in columns), None)
    if key is None:
        return [], None
    names, levels = np.unique(np.asarray(columns[key]).astype(str).ravel(), return_inverse=True)
    known = ["" if name in ("nan", "None", "<NA>") else str(name).removesuffix(".0") for name in names]
    return known, levels.astype(np.int64)


def _analyse_arrays(
    columns: Mapping[str, Any], has_rate: bool, options: _core.TrackOptions, request: _core.Request
) -> _core.Result:
    clocks = ("frame", "time_s", "time") if has_rate else ("time_s", "time", "frame")
    clock = next((name for name in clocks if name in columns), "frame or time_s")
    if missing := [name for name in ("id", clock, "x", "y") if name not in columns]:
        raise error_at("tracks", f"lacks the columns {', '.join(missing)}; it has {', '.join(map(str, columns))}")
    ids, people = _people_of(columns["id"])
    when, x, y = (_numbers(columns, name) for name in (clock, "x", "y"))
    z = _numbers(columns, "z") if "z" in columns else None
    return _core.analyse_arrays(ids, people, when, clock == "frame", x, y, z, *_levels_of(columns), options, request)


def analyze(
    tracks: Any,
    *,
    unit: Literal["m", "cm", "mm"] | None = None,
    fps: float | None = None,
    columns: str | Sequence[str] | None = None,
    walkable: Any = None,
    from_s: float | None = None,
    to_s: float | None = None,
    threads: int | None = None,
    **measuring: Unpack[Measuring],
) -> Result:
    """Computes fields and measures, with the numbers of `throng analyze`.

    `tracks` is a Result, the path of a history or of trajectories, or PedPy's TrajectoryData. It may also be a
    data frame or a dict with the columns `id`, `frame` or `time_s`, `x` and `y`, or an array of rows of id, frame,
    x and y. Such columns are in metres unless `unit` says otherwise, and frames need `fps`. A column `z` or `level` puts
    them on levels. `columns` names the columns of a table or an array in their order, such as "frame,id,x,y".

    `walkable` is the floor in metres: a path, a scenario's dict, WKT, a Shapely polygon or PedPy's WalkableArea.
    `from_s` and `to_s` are the time window. The other keywords are those of `run`.
    """
    source = tracks.history if isinstance(tracks, Result) else tracks
    if hasattr(source, "frame_rate") and hasattr(source, "data"):
        source, fps = source.data, source.frame_rate if fps is None else fps
    with Scratch() as scratch:
        history = scratch.path / "tracks.throng"
        request = request_of(measuring, history, threads, from_s=from_s, to_s=to_s)
        options = _track_options(unit, fps, walkable)
        if isinstance(source, str | os.PathLike):
            options.set_columns(",".join(_names_in(columns)))
            core = _core.analyse_file(Path(source), options, request)
        else:
            core = _analyse_arrays(_columns_of(source, _names_in(columns)), fps is not None, options, request)
        warn(core.warnings)
        return Result(core, scratch, history, writes_history=not core.is_of_history)
