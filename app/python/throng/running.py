"""One run of a scenario, from start to end."""

from collections.abc import Mapping
from typing import Any, Unpack

from throng import _core
from throng.measuring import Measuring, request_of
from throng.problems import Problem, error_at, warn
from throng.result import Result
from throng.scenario import ScenarioLike, scenario_of, within
from throng.scratch import Scratch


def run(
    scenario: ScenarioLike,
    *,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    model: str | None = None,
    until: float | None = None,
    threads: int | None = None,
    **measuring: Unpack[Measuring],
) -> Result:
    """Simulates a scenario, given as a path or a dict, with the numbers of `throng run`.

    `seed` and `model` replace the scenario's, and `set` changes its values, as in `{"room.exit_width": 1.6}`.
    `until` stops the run after so many simulated seconds. Results do not depend on `threads`.

    Fields have cells of side `cell` (0.5 m), with a corner at `origin`. `voronoi`, `crowding` and `diagnostics`
    add fields. `lines` are each `(x1, y1, x2, y2)`, and `areas` each `(xmin, ymin, xmax, ymax)` or a polygon.

    Raises InputError. A run that leaves people inside gives its result with a warning.
    """
    if until is not None and not until >= 0:
        raise error_at("until", f"{until} is not a time of 0 s or more")
    with Scratch() as scratch:
        history = scratch.path / "history.throng"
        request = request_of(measuring, history, threads)
        loaded = _core.with_request(scenario_of(scenario, seed=seed, model=model, set=set), request)
        with within(scenario):
            world = _core.make_world(loaded)
            warn(world.warnings)
            core = _core.run(world, until, request)
        result = Result(core, scratch, history)
        warn(core.warnings)
        if result.summary["status"] != "complete":
            warn([Problem(result.summary["name"], core.outcome)])
        return result
