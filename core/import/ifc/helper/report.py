"""Writes a building as a scenario, with an account of every element."""

from collections import Counter
from typing import Any

import shapely
from building import Building, Crossing, Flight, Level
from planar import GRID, Line, Shape, closed, grown, parts, united

Json = dict[str, Any]
UNITS = {1.0: "metres", 0.01: "centimetres", 0.001: "millimetres", 0.0254: "inches", 0.3048: "feet"}


def wkt_of(shape: Shape) -> str:
    snapped = shapely.set_precision(united([shape]).simplify(0.001), GRID)
    kept = shapely.MultiPolygon([part for part in parts(snapped) if part.area > 1e-4])
    return str(shapely.to_wkt(kept, rounding_precision=4))


def ends_of(line: Line) -> list[list[float]]:
    return [[round(float(value), 4) for value in end] for end in (line.left, line.right)]


def crossing_of(way: Crossing) -> Json:
    return {"level": way.level.name, "line": ends_of(way.line)}


def level_of(level: Level) -> Json:
    """The walkable area takes in the walls, so that doors and exits can open them."""
    solids = united(part for part in parts(level.solids) if part.distance(level.floor) < 0.05)
    whole = grown(closed(united([level.floor, solids]), 0.01), -0.003)
    return {
        "name": level.name,
        "elevation": round(level.height, 3) + 0.0,
        "walkable": wkt_of(whole),
        "obstacles": [] if solids.is_empty else [wkt_of(solids)],
    }


def flight_of(flight: Flight) -> Json:
    entry: Json = {"name": flight.name, "bottom": crossing_of(flight.bottom), "top": crossing_of(flight.top)}
    if flight.is_ramp:
        entry["kind"] = "ramp"
    elif flight.steps and 0.05 <= flight.steps[0] <= 0.3 and 0.1 <= flight.steps[1] <= 1:
        entry |= {"riser": round(flight.steps[0], 3), "tread": round(flight.steps[1], 3)}
    return entry


def numbered(building: Building, kind: str, ways: list[Crossing]) -> list[Json]:
    ordered = sorted(ways, key=lambda way: way.level.height)
    return [{"name": building.fresh_name(f"{kind}{n}"), **crossing_of(way)} for n, way in enumerate(ordered, 1)]


def ledger_of(building: Building, levels: list[Level]) -> list[Json]:
    """Elements that fared alike make one row."""
    names = {level.name for level in levels}
    rows = Counter(
        (e.type, e.role.value, tuple(sorted(e.levels & names)), e.rule or "on no level, or overhead", e.fault)
        for e in building.model.elements
    )
    keys = "type", "role", "levels", "rule", "fault"
    return [{**dict(zip(keys, row, strict=True)), "count": count} for row, count in sorted(rows.items())]


def report_of(building: Building) -> Json:
    levels = sorted((level for level in building.levels if not level.floor.is_empty), key=lambda level: level.height)
    model = building.model
    unit = UNITS.get(round(model.metres, 6), f"units of {model.metres:g} m")
    scenario = {
        "levels": [level_of(level) for level in levels],
        "stairs": [flight_of(flight) for flight in building.flights],
        "lifts": [{"name": lift.name, "stops": [crossing_of(stop) for stop in lift.stops]} for lift in building.lifts],
        "doors": numbered(building, "door", building.doors),
        "exits": numbered(building, "exit", building.exits),
        "rooms": [
            {"name": room.name, "level": level.name, "area": wkt_of(room.area)}
            for level in levels
            for room in level.rooms
        ],
    }
    return {
        "scenario": scenario,
        "ground": building.ground,
        "storeys": [level.name for level in levels if not level.is_landing],
        "shut": [crossing_of(way) for way in building.shut],
        "elements": ledger_of(building, levels),
        "warnings": building.warnings,
        "assumptions": [f"The file is {model.schema}, in {unit}.", *building.assumptions],
    }
