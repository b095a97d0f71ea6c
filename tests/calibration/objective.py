"""What a parameter set is fitted to. Each term is an error over the error that is acceptable, times a weight."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

Json = dict[str, Any]
Figures = dict[str, float]

ROOT = Path(__file__).parents[2]


@dataclass
class Term:
    name: str
    requests: list[Json]
    error: Callable[[list[Figures]], float]
    acceptable: float
    weight: float = 1


def box(left: float, bottom: float, right: float, top: float) -> str:
    return f"POLYGON (({left} {bottom}, {right} {bottom}, {right} {top}, {left} {top}, {left} {bottom}))"


def outside(value: float, least: float, most: float) -> float:
    return max(0, least - value, value - most)


def mean_error(name: str, runs: dict[str, Figures], figure: str, acceptable: float, weight: float = 1) -> Term:
    def error(found: list[Figures]) -> float:
        return fmean(abs(one[figure] / real[figure] - 1) for one, real in zip(found, runs.values(), strict=True))

    return Term(f"{name}: {figure}", [{"run": run} for run in runs], error, acceptable, weight)


def passage_terms(runs: dict[str, Figures]) -> list[Term]:
    requests = [{"run": run} for run in runs]
    turning = fmean(real["turning"] for real in runs.values())
    return [
        mean_error("passages", runs, "flow", 0.07, 0.5),
        mean_error("passages", runs, "density", 0.07, 2.5),
        mean_error("passages", runs, "speed", 0.07, 2.5),
        Term("passages: misplaced", requests, lambda found: fmean(one["misplaced"] for one in found), 0.15, 6),
        Term("passages: at wall", requests, lambda found: outside(fmean(one["at_wall"] for one in found), 0, 0.03), 0.02),
        Term("passages: turning", requests, lambda found: outside(fmean(one["turning"] for one in found) / turning, 0.9, 1.1), 0.15),
    ]


def gate_terms(runs: dict[str, Figures]) -> list[Term]:
    wide = {name: real for name, real in runs.items() if name.startswith("gate")}
    queues = {name: real for name, real in runs.items() if name.startswith(("urged", "calm"))}
    narrowest = {name: real for name, real in queues.items() if name.endswith("-120")}
    return [
        mean_error("wide gates", wide, "flow", 0.1),
        mean_error("wide gates", wide, "density", 0.15),
        mean_error("queues", queues, "flow", 0.08),
        mean_error("queues", queues, "density", 0.15, 0.5),
        mean_error("queues in 1.2 m", narrowest, "density", 0.15, 0.5),
        mean_error("packed queue", {"packed": runs["packed"]}, "density", 0.15, 0.5),
    ]


def door(width: float, depth: float = 0) -> Json:
    """A room that empties through its outer wall, or through a doorway of some depth within the plan."""
    people = {"count": round(40 + 50 * width), "area": box(0, 0, 10, 10)}
    low, high = 5 - width / 2, 5 + width / 2
    scenario: Json = {"walkable": box(0, 0, 10, 10), "exits": [{"line": [[10, low], [10, high]]}], "crowds": [people]}
    if depth > 0:
        scenario |= {
            "walkable": box(0, 0, 14, 10),
            "obstacles": [box(10, 0, 10 + depth, low), box(10, high, 10 + depth, 10)],
            "exits": [{"line": [[14, 0], [14, 10]]}],
        }
    return {"scenario": scenario, "until": 400}


def shut_door() -> Json:
    """A crowd that stands before a door which has yet to open."""
    scenario = door(2)["scenario"] | {"areas": [{"area": box(7.5, 3.5, 9.5, 6.5)}]}
    scenario["exits"][0]["opens_at"] = 60
    return {"scenario": scenario, "until": 40}


def single_file(per_metre: float) -> Json:
    places = [[0.25 + k / per_metre, 0.25] for k in range(int(60 * per_metre))]
    scenario = {
        "walkable": box(0, 0, 90, 0.5),
        "exits": [{"line": [[90, 0], [90, 0.5]]}],
        "crowds": [{"positions": places}],
        "areas": [{"area": box(20, 0, 35, 0.5)}],
    }
    return {"scenario": scenario, "until": 20}


def head_on(width: float) -> Json:
    """IMO's test 8, with a corridor of this width."""
    scenario = json.loads((ROOT / "data/verification/imo-08.json").read_text())
    scenario["walkable"] = box(0, 0, 30, 10)
    scenario["obstacles"] = [box(10, 0, 20, 5 - width / 2), box(10, 5 + width / 2, 20, 10)]
    return {"scenario": scenario, "until": 400}


def assigned_doors() -> Json:
    return {"scenario": json.loads((ROOT / "tests/fixtures/jams/assigned-doors.json").read_text()), "until": 300}


def stair(width: float) -> Json:
    """A storey that empties down a straight flight of the usual slope."""
    low, high = 5 - width / 2, 5 + width / 2
    scenario = {
        "levels": [{"name": "ground", "walkable": box(0, 0, 8, 10)}, {"name": "upper", "elevation": 3, "walkable": box(12.7, 0, 23, 10)}],
        "stairs": [{"bottom": {"line": [[8, low], [8, high]]}, "top": {"level": "upper", "line": [[12.7, low], [12.7, high]]}}],
        "exits": [{"line": [[4, 0], [4, 10]]}],
        "crowds": [{"count": 120, "level": "upper"}],
    }
    return {"scenario": scenario, "until": 400}


def band(name: str, figure: str, limits: list[tuple[Json, float, float]], acceptable: float, weight: float = 1) -> Term:
    def error(found: list[Figures]) -> float:
        return fmean(outside(one[figure], least, most) / most for one, (_, least, most) in zip(found, limits, strict=True))

    return Term(name, [request for request, _, _ in limits], error, acceptable, weight)


def stair_term() -> Term:
    """The handbook's flow on stairs is a mean of drills, so it serves both sets."""
    return band("stairs", "flow", [(stair(width), 0.99 * (width - 0.3), 1.03 * (width - 0.3)) for width in (1.1, 1.5, 2)], 0.06)


def measured_terms(catalogue: Json) -> list[Term]:
    doors = [(0.6, 0.0), (0.8, 0.2), (1.0, 0.0), (1.2, 0.2), (2.0, 0.0)]
    return [
        *passage_terms(catalogue["fitted"]),
        *gate_terms(catalogue["gates"]),
        band("doors", "flow", [(door(width, depth), 1.88 * width, 2.15 * width) for width, depth in doors], 0.04),
        # Between the densities at which the handbook's speed and Weidmann's are zero.
        band("standing crowd", "density", [(shut_door(), 3.76, 5.4)], 0.15, 0.6),
        band("single file", "speed", [(single_file(0.9), 0.5, 1.05), (single_file(1.5), 0.15, 0.45), (single_file(2.1), 0.04, 0.24)], 0.1),
        stair_term(),
        band("head-on", "time", [(head_on(1.5), 0, 200)], 0.3),
        band("assigned doors", "time", [(assigned_doors(), 0, 80)], 0.5),
    ]


def design_terms(_: Json) -> list[Term]:
    def handbook(width: float, depth: float) -> tuple[Json, float, float]:
        flow = 1.316 * (width - 0.3)
        return door(width, depth), 0.94 * flow, 1.01 * flow

    return [
        band("outer doors", "flow", [handbook(width, 0) for width in (0.8, 0.9, 1, 1.2, 1.5, 2, 2.5)], 0.02),
        band("inner doors", "flow", [handbook(width, 0.2) for width in (0.8, 1.2, 2.5)], 0.03),
        stair_term(),
    ]
