"""Scenarios from files and dicts, and the examples."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from throng import _core
from throng.problems import InputError, error_at, warn

ScenarioLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
"""The path of a scenario file, or a dict with the same content."""

_EXAMPLES = Path(__file__).parent / "scenarios"


def examples() -> list[str]:
    """The names of the example scenarios."""
    return sorted(file.stem for file in _EXAMPLES.glob("*.json"))


def example(name: str = "room") -> dict[str, Any]:
    """An example scenario, as a new dict."""
    if name not in examples():
        raise error_at("name", f"there is no example {name!r}; choose from {', '.join(examples())}")
    scenario: dict[str, Any] = json.loads((_EXAMPLES / f"{name}.json").read_bytes())
    scenario.pop("$schema", None)
    return scenario


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if hasattr(value, "wkt"):  # Shapely's polygons
        return value.wkt
    raise TypeError(f"a scenario cannot hold {value!r}, which is of type {type(value).__name__}")


def json_of(value: object) -> str:
    text = json.dumps(value, default=_plain, ensure_ascii=False, separators=(",", ":"))
    if "NaN" not in text and "Infinity" not in text:
        return text
    # JSON has no such numbers. As text, they are refused at their place in the scenario.
    return json.dumps(json.loads(text, parse_constant=str), ensure_ascii=False, separators=(",", ":"))


def text_of(value: object) -> str:
    """A value as it stands after KEY=. Text goes bare unless it would then read as something else."""
    if isinstance(value, str):
        try:
            json.loads(value)
        except ValueError:
            return value
    return json_of(value)


@contextmanager
def within(source: object) -> Iterator[None]:
    """Puts a file's or an argument's name in front of the place of each problem. Anything else changes nothing."""
    try:
        yield
    except InputError as error:
        if not isinstance(source, str | os.PathLike):
            raise
        name = os.fspath(source)
        raise InputError(replace(p, place=f"{name}: {p.place}" if p.place else name) for p in error.problems) from None


def scenario_of(
    scenario: ScenarioLike,
    *,
    seed: int | None = None,
    model: str | None = None,
    set: Mapping[str, Any] | None = None,
    name: str = "scenario",
) -> _core.Scenario:
    """Reads and validates. A dict without a name gets `name`, and its files lie in the working folder."""
    if not isinstance(set, Mapping | None):
        raise TypeError(f"set must be a dict such as {{'room.exit_width': 1.6}}, and not {set!r}")
    changes = [*(set or {}).items()]
    changes += [(key, value) for key, value in [("seed", seed), ("model.name", model)] if value is not None]
    for key, _ in changes:
        if "=" in key:
            raise error_at(f'set["{key}"]', "a key cannot hold an equals sign; name an item by its number")
    overrides = [f"{key}={text_of(value)}" for key, value in changes]
    if isinstance(scenario, Mapping):
        return _core.parse_scenario(json_of(scenario), overrides, name)
    if not isinstance(scenario, str | os.PathLike):
        raise TypeError(f"a scenario is a path or a dict, and not of type {type(scenario).__name__}")
    return _core.load_scenario(scenario, overrides)


def world_of(
    scenario: ScenarioLike,
    *,
    seed: int | None = None,
    model: str | None = None,
    set: Mapping[str, Any] | None = None,
) -> _core.World:
    """The scenario, checked in full and ready for any number of runs. Issues its warnings."""
    loaded = scenario_of(scenario, seed=seed, model=model, set=set)
    with within(scenario):
        world = _core.make_world(loaded)
    warn(world.warnings)
    return world
