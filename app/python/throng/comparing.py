"""Layouts on many seeds."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from throng import _core
from throng.measuring import ends_of, field_options
from throng.problems import error_at, warn
from throng.scenario import ScenarioLike, json_of, scenario_of, text_of, within
from throng.scratch import Scratch
from throng.study import Study

Progress: TypeAlias = Callable[[str, int, int], object]
"""Gets a stage such as "runs", how many of its parts are done, and how many there are."""


def _checked(scenario: ScenarioLike, **changes: Any) -> _core.Scenario:
    """A problem in how its parts fit is reported with its file, and not later with a layout's name."""
    loaded = scenario_of(scenario, **changes)
    with within(scenario):
        _core.make_world(loaded)
    return loaded


def _conduct(
    design: _core.Design, out: str | os.PathLike[str] | None, threads: int | None, progress: Progress | None
) -> Study:
    if out is not None:
        folder = Path(out).absolute()
        study = Study(_core.conduct(design, folder, threads, progress), folder)
    else:
        with Scratch() as scratch:
            study = Study(_core.conduct(design, scratch.path, threads, progress), scratch.path, scratch)
    warn(study._core.warnings)
    return study


def compare(
    scenarios: Iterable[ScenarioLike] | Mapping[str, ScenarioLike],
    *,
    runs: int,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    model: str | None = None,
    until: float | None = None,
    cell: float = 0.5,
    origin: tuple[float, float] = (0, 0),
    out: str | os.PathLike[str] | None = None,
    keep_histories: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Study:
    """Runs each scenario on the same `runs` seeds from `seed` on, with the numbers of `throng compare`.

    `scenarios` is a list, or a dict that gives each its name. The first is the reference, and `set` changes all.
    With `out`, the tables go to that folder, and after an interruption the same call goes on where it stopped.
    """
    if isinstance(scenarios, Mapping):
        layouts = [(f'scenarios["{name}"]', one, {"name": name}) for name, one in scenarios.items()]
    else:
        layouts = [(f"scenarios[{number}]", one, {}) for number, one in enumerate(scenarios)]
    if isinstance(scenarios, str) or not all(isinstance(one, str | os.PathLike | Mapping) for _, one, _ in layouts):
        raise TypeError("scenarios must be a list of paths or dicts, or a dict of them by their names")
    settings = _core.Settings(runs, until, field_options({"cell": cell, "origin": origin}), keep_histories)
    _core.check_size(len(layouts), settings)
    loaded = []
    for place, one, name in layouts:
        with within(place if isinstance(one, Mapping) else None):
            loaded.append(_checked(one, seed=seed, model=model, set={**(set or {}), **name}, name="layout"))
    return _conduct(_core.comparison_of(loaded, settings), out, threads, progress)


def _variation(key: str, values: Iterable[Any]) -> str:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise error_at(f'vary["{key}"]', f"expected a list of values, but found {values!r}")
    texts = []
    for value in values:
        # Within the list, a comma, bracket or quote in bare text would split or join values.
        bare = isinstance(value, str) and value == value.strip() != "" and not any(sign in value for sign in ',()[]{}"')
        texts.append((text_of(value) if bare else json_of(value)).replace('\\"', "\\u0022"))
    return f"{key}={','.join(texts)}"


def sweep(
    scenario: ScenarioLike,
    *,
    runs: int,
    exit: str | None = None,
    door: str | None = None,
    stair: str | None = None,
    positions: int | None = None,
    along: ArrayLike | None = None,
    widths: Iterable[float] = (),
    vary: Mapping[str, Iterable[Any]] | None = None,
    close_each_exit: bool = False,
    close_each_stair: bool = False,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    model: str | None = None,
    until: float | None = None,
    cell: float = 0.5,
    origin: tuple[float, float] = (0, 0),
    out: str | os.PathLike[str] | None = None,
    keep_histories: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Study:
    """Tries every combination of some changes, with the numbers of `throng sweep`.

    `exit`, `door` or `stair` names what to try at `widths`, or at so many `positions`, which may lie `along` a
    stretch `(x1, y1, x2, y2)` of wall. `vary` has values to try, as in `{"crowds.visitors.count": [100, 200]}`.
    The other keywords are those of `compare`.
    """
    named = [(argument, name) for argument, name in [("exit", exit), ("door", door), ("stair", stair)] if name]
    if len(named) > 1:
        raise error_at(", ".join(argument for argument, _ in named), "a sweep changes only one of them")
    argument, opening = named[0] if named else ("exit", "")
    design = _core.sweep_of(
        _checked(scenario, seed=seed, model=model, set=set),
        _core.Settings(runs, until, field_options({"cell": cell, "origin": origin}), keep_histories),
        Path() if isinstance(scenario, Mapping) else Path(scenario).parent,
        argument,
        opening,
        positions,
        None if along is None else ends_of("along", along),
        list(widths),
        [_variation(key, values) for key, values in (vary or {}).items()],
        close_each_exit,
        close_each_stair,
    )
    return _conduct(design, out, threads, progress)


def open_study(folder: str | os.PathLike[str]) -> Study:
    """Reads a finished study from `out`, or from the command line, and simulates nothing."""
    path = Path(folder).absolute()
    study = Study(_core.open_study(path), path)
    warn(study._core.warnings)
    return study
