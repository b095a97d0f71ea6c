"""The arguments that say what to measure, and where."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from throng import _core
from throng.problems import error_at
from throng.scenario import within

Shapes: TypeAlias = Iterable[Any] | Mapping[str, Any]
"""A list, or a dict that gives each its name."""


class Measuring(TypedDict, total=False):
    """The keywords that `run` and `analyze` share."""

    cell: float
    origin: tuple[float, float]
    lines: Shapes
    areas: Shapes
    speed_window: float | None
    voronoi: bool
    crowding: bool
    congestion_density: float
    service_scale: Literal["walkway", "queue", "stair"]
    diagnostics: bool


def numbers_of(place: str, value: ArrayLike, form: str) -> list[float]:
    """As many finite numbers as `form` names, however they are nested."""
    try:
        numbers = np.asarray(value, dtype=float).ravel()
    except (TypeError, ValueError):
        numbers = np.array([])
    if len(numbers) != form.count(",") + 1 or not np.isfinite(numbers).all():
        raise error_at(place, f"expected {form} in metres, but found {value!r}")
    return [float(number) for number in numbers]


def ends_of(place: str, line: ArrayLike) -> list[float]:
    return numbers_of(place, line, "(x1, y1, x2, y2)")


def _named(argument: str, shapes: Shapes) -> list[tuple[str, str, Any]]:
    if isinstance(shapes, Mapping):
        return [(f'{argument}["{name}"]', name, shape) for name, shape in shapes.items()]
    if isinstance(shapes, str) or not isinstance(shapes, Iterable):
        raise TypeError(f"{argument} must be a list or a dict, also for a single one")
    return [(f"{argument}[{number}]", "", shape) for number, shape in enumerate(shapes)]


def _wkt_of(place: str, area: Any) -> str:
    if isinstance(wkt := getattr(area, "wkt", area), str):
        return wkt
    west, south, east, north = numbers_of(place, area, "(xmin, ymin, xmax, ymax)")
    return f"POLYGON (({west} {south}, {east} {south}, {east} {north}, {west} {north}, {west} {south}))"


def field_options(given: Mapping[str, Any]) -> _core.FieldOptions:
    options = _core.FieldOptions()
    for name, value in given.items():
        if name == "origin":
            options.set_origin(numbers_of(name, value, "(x, y)"))
        elif name == "service_scale":
            options.set_service_scale(value)
        elif name not in ("lines", "areas"):
            try:
                setattr(options, name, value.item() if isinstance(value, np.generic) else value)
            except TypeError:
                raise TypeError(f"{name} cannot be {value!r}") from None
    return options


def request_of(measuring: Measuring, history: Path, threads: int | None, **window: float | None) -> _core.Request:
    for name in measuring.keys() - Measuring.__optional_keys__:
        raise TypeError(
            f"unexpected keyword argument {name!r}; those that measure are {', '.join(Measuring.__annotations__)}"
        )
    request = _core.Request(field_options({**measuring, **window}), history, threads)
    for place, name, line in _named("lines", measuring.get("lines", ())):
        request.add_line(name, ends_of(place, line))
    for place, name, area in _named("areas", measuring.get("areas", ())):
        wkt = _wkt_of(place, area)
        with within(place):
            request.add_area(name, wkt)
    return request
