"""Leaving out a key gives the same scenario, or else the same run, as stating the default that the manual gives.

Each comparison is also made with another value, which must differ, so that a key without effect cannot pass.
"""

import copy
import json
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
import throng
from defaults import REQUIRED, literal, split
from inputs import box, furnish
from pages import TABLES, code_in
from schema import FORESIGHT, HEADWAY, KEYS, NAIVE, REYNOLDS
from throng.scenario import scenario_of, world_of

pytestmark = pytest.mark.filterwarnings("ignore::throng.ThrongWarning")

FLOOR = box(0, 0, 12, 8)
PLAN = {"walkable": FLOOR, "exits": [{"line": [[12, 3], [12, 4]]}], "crowds": [{"count": 12}]}
BUILDING = {
    "levels": [{"name": "ground", "walkable": FLOOR}, {"name": "first", "elevation": 3.2, "walkable": FLOOR}],
    "stairs": [{"bottom": {"line": [[9, 6], [9, 7]]}, "top": {"level": "first", "line": [[4, 6], [4, 7]]}}],
    "lifts": [{"stops": [{"line": [[0, 2], [0, 3.1]]}, {"level": "first", "line": [[0, 2], [0, 3.1]]}]}],
    "exits": PLAN["exits"],
    "crowds": [{"level": "first", "count": 4}],
}


@dataclass
class Part:
    """An object of the schema, and a scenario that has one at `path`."""

    pointer: str
    scenario: dict
    path: tuple = ()

    def changed(self, values, without=()):
        scenario = part = copy.deepcopy(self.scenario)
        for step in self.path:
            part = part[step]
        part.update(values)
        for key in without:
            part.pop(key, None)
        return scenario

    def having(self, values):
        return Part(self.pointer, self.changed(values), self.path)


def listed(pointer, key, item, scenario=PLAN):
    return Part(pointer, scenario | {key: [item]}, (key, 0))


def single(pointer, key, item):
    return Part(pointer, PLAN | {key: item}, (key,))


PARTS = {
    ("scenarios", "Scenarios"): Part("", PLAN),
    ("scenarios", "A plain room"): Part("/properties/room", {"room": {}, "crowds": [{"count": 2}]}, ("room",)),
    ("scenarios", "Exits"): Part("/$defs/exit", PLAN, ("exits", 0)),
    ("scenarios", "Doors"): listed("/$defs/door", "doors", {"line": [[6, 3], [6, 4]]}),
    ("scenarios", "Rooms"): listed("/properties/rooms/items", "rooms", {"area": FLOOR}),
    ("scenarios", "Zones and stairs"): listed("/properties/zones/items", "zones", {"area": box(8, 0, 10, 8)}),
    ("scenarios", "Crowds"): Part("/$defs/crowd", PLAN, ("crowds", 0)),
    ("scenarios", "Background"): single("/properties/background", "background", {"file": "plan.png", "width": 10}),
    ("buildings", "Stairs, ramps and escalators"): Part("/$defs/flight", BUILDING, ("stairs", 0)),
    ("buildings", "Lifts"): Part("/$defs/lift", BUILDING | {"crowds": [{"level": "first", "count": 4, "uses_lifts": True}]}, ("lifts", 0)),
    ("buildings", "People"): Part("/$defs/crowd", BUILDING, ("crowds", 0)),
    ("smoke", "Sources"): listed("/$defs/smoke", "smoke", {"extinction": 0.2, "co_ppm": 100}, BUILDING),
    ("smoke", "Limits, ASET and the margin"): single("/properties/tenability", "tenability", {}),
}
VIA = Part("/$defs/crowd/properties/via/items/oneOf/1", PLAN | {"crowds": [{"count": 2, "via": [{"point": [6, 6]}]}]}, ("crowds", 0, "via", 0))
MODELS = {
    ("models", "The parameters of `foresight`"): {"foresight": FORESIGHT},
    ("other-models", "The sets of `headway`"): {"headway": HEADWAY},
    ("other-models", "Parameters"): {"reynolds": REYNOLDS, "naive": NAIVE},
}
SLICES = listed("/$defs/smoke", "smoke", {"fds": "fire/case.smv"})
STAIR_ZONE = PARTS["scenarios", "Zones and stairs"].having({"up": [1, 0]})
# Keys that need another setting beside them.
SPECIAL = {
    ("/$defs/crowd", "aspect"): Part("/$defs/crowd", PLAN | {"model": "reynolds"}, ("crowds", 0)).having({"shape": "oval"}),
    ("/$defs/flight", "speed"): PARTS["buildings", "Stairs, ramps and escalators"].having({"kind": "escalator", "direction": "down"}),
    ("/$defs/smoke", "height"): SLICES,
    ("/$defs/smoke", "offset"): SLICES,
    ("/properties/zones/items", "up_factor"): STAIR_ZONE,
    ("/properties/zones/items", "down_factor"): STAIR_ZONE,
}

# Defaults that stand for no value, so that the scenario that is run must lack the key.
NO_VALUE = {
    "none",
    "never",
    "unknown",
    "always open",
    "both ways",
    "no groups",
    "all at the start",
    "the law; for an IMO `population`, that guideline's values",
    "flights that a landing joins, or that lie within a metre in plan",
}
# Other defaults in words: the keys that state them, and keys that state something else.
IN_WORDS = {
    "the file's name": ({"name": "scenario"}, {"name": "other"}),
    "all crowds": ({"crowds": ["crowd1"]}, {"crowds": ["other"]}),
    "all the floor": ({"area": FLOOR}, {"area": box(0, 0, 6, 8)}),
    "all": ({"knows": ["exit1"]}, {"knows": ["other"]}),
    "all of the level": ({"area": FLOOR}, {"area": box(0, 0, 6, 8)}),
    "the first level": ({"level": "ground"}, {"level": "first"}),
    "the level of the first stop": ({"discharge": "ground"}, {"discharge": "first"}),
    "in the ratio of its slope": ({"riser": 0.16, "tread": 0.25}, {"riser": 0.15, "tread": 0.25}),
    "true for wheelchair users alone": ({"uses_lifts": False}, {"uses_lifts": True}),
}


def distribution(text):
    numbers = [float(number) for number in re.findall(r"\d+\.\d+", text)]
    for kind, keys in [("normal", ["mean", "sd", "min", "max"]), ("uniform", ["min", "max"])]:
        if text.startswith(kind):
            return {kind: dict(zip(keys, numbers, strict=True))}
    return None


def other_than(value, rules):
    match value:
        case bool():
            return not value
        case int() | float():
            step = 1 if rules.get("type") == "integer" or "const" in rules else 0.05 * value or 0.1
            return value + step if value + step <= rules.get("maximum", float("inf")) else value - step
        case list():
            return [number + 1 for number in value]
        case dict():
            return 0.25
    others = [*rules.get("enum", []), {"foresight": "headway", "nearest": "quickest"}.get(value, "alignment")]
    return next(other for other in others if other != value)


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("keys"))
        furnish(Path.cwd())
        yield


def saved(scenario):
    file = Path("scenario.json")
    file.write_text(json.dumps(scenario))
    return file


def as_read(scenario):
    """As the window would save it, once it has passed all checks."""
    file = saved(scenario)
    world_of(file)
    return json.loads(scenario_of(file).to_json())


def as_run(scenario):
    return repr({name: list(column) for name, column in throng.run(saved(scenario)).people.items()})


def is_refused(scenario):
    try:
        as_read(scenario)
    except throng.InputError:
        return True
    return False


def check_default(part, keys, key, text):
    assert key in KEYS[part.pointer], f"the schema has no {key} there"
    rules = KEYS[part.pointer][key]
    if text == REQUIRED:
        assert not is_refused(part.scenario) and is_refused(part.changed({}, without=keys))
        return
    plain = part.changed({}, without=[key])
    assert not is_refused(plain), f"{key} cannot be left out"
    if text in NO_VALUE:
        written = as_read(plain)
        for step in part.path:
            written = written[step]
        assert key not in written and "default" not in rules
    elif text:
        value = distribution(text) or literal(text)
        assert value is not None or text in IN_WORDS, f"say in IN_WORDS what {text!r} means"
        stated, other = IN_WORDS[text] if value is None else ({key: value}, {key: other_than(value, rules)})
        view = as_read if as_read(part.changed(stated)) == as_read(plain) else as_run
        assert view(part.changed(stated)) == view(plain), f"the default of {key} is not {text}"
        assert is_refused(part.changed(other)) or view(part.changed(other)) != view(plain), f"{key} has no effect here"
        assert value is None or rules.get("default", value) == value, "the schema gives another default"


def check_range(part, key, text):
    low, high = (float(number.replace(",", "")) for number in text.split(" to "))
    assert [is_refused(part.changed({key: value})) for value in (low - 0.0005, low, high, high + 1)] == [True, False, False, True]


def rows_of_parts():
    for table in TABLES:
        if table.place in PARTS and "Default" in table.columns:
            for row in table.rows:
                keys = code_in(row[0])
                part = VIA if "via point" in row[0] else PARTS[table.place]
                for key, text in zip(keys, split(row[table.columns.index("Default")], len(keys))):
                    yield pytest.param(SPECIAL.get((part.pointer, key), part), keys, key, text, id=f"{table.heading}: {key}")


def rows_of_models():
    """Each key with each model that has it, and its row."""
    for table in TABLES:
        for row in table.rows if table.place in MODELS else []:
            keys = [key for key in code_in(row[0]) if key not in MODELS[table.place]]
            for number, key in enumerate(keys):
                owners = {name: pointer for name, pointer in MODELS[table.place].items() if key in KEYS[pointer]}
                assert owners, f"no model has {key}"
                cells = {column: split(cell, len(keys))[number] for column, cell in zip(table.columns, row)}
                for name, pointer in owners.items():
                    yield pytest.param(single(pointer, "model", {"name": name}), key, cells, id=f"{name}: {key}")


@pytest.mark.parametrize(("part", "keys", "key", "text"), list(rows_of_parts()))
def test_a_key_has_its_default(part, keys, key, text):
    check_default(part, keys, key, text)


def test_wheelchair_users_take_lifts_by_default():
    check_default(PARTS["buildings", "People"].having({"mobility": "wheelchair"}), [], "uses_lifts", "`true`")


@pytest.mark.parametrize(("part", "key", "cells"), list(rows_of_models()))
def test_a_parameter_has_its_defaults_and_range(part, key, cells):
    """The first column of values is that of the model without a set, and an empty cell repeats it."""
    sets = {code_in(column)[0]: cell for column, cell in cells.items() if code_in(column)}
    first = next(iter(sets.values())) if sets else cells["Default"]
    assert first
    check_default(part, [key], key, first)
    for name, text in sets.items():
        check_default(part.having({"set": name}), [key], key, text or first)
    if " to " in cells["Range"]:
        check_range(part, key, cells["Range"])


def test_no_table_of_defaults_is_passed_over():
    tables = {table.place for table in TABLES if "Flag" not in table.columns and {"Default", "Range"} & set(table.columns)}
    assert tables == set(PARTS) | set(MODELS)


@pytest.mark.parametrize(
    ("heading", "key", "text"),
    [
        ("Zones and stairs", "speed_factor", "0.6"),
        ("Zones and stairs", "speed_factor", "none"),
        ("Zones and stairs", "speed_factor", REQUIRED),
        ("Zones and stairs", "area", "none"),
        ("Zones and stairs", "name", "`area1`, `area2`, ..."),
        ("Zones and stairs", "absent", "1"),
        ("Crowds", "urgency", "0.4"),
        ("Crowds", "radius", "uniform, 0.15 to 0.25"),
        ("Crowds", "radius", "that of an adult"),
    ],
)
def test_a_wrong_default_is_found(heading, key, text):
    with pytest.raises(AssertionError):
        check_default(PARTS["scenarios", heading], [key], key, text)


def test_a_wrong_range_is_found():
    with pytest.raises(AssertionError):
        check_range(single(NAIVE, "model", {"name": "naive"}), "look_ahead", "0 to 2")
