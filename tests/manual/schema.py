"""The objects of the scenario's schema, and the sections of the manual that describe them."""

import json

from pages import ROOT

SCHEMA = json.loads((ROOT / "resources/scenario.schema.json").read_text())
FORESIGHT, REYNOLDS, NAIVE, HEADWAY = (f"/properties/model/anyOf/{number}" for number in range(1, 5))

SECTIONS = {
    ("scenarios", "Scenarios"): ["", "/$defs/region/oneOf/1"],
    ("scenarios", "A plain room"): ["/properties/room"],
    ("scenarios", "Exits"): ["/$defs/exit"],
    ("scenarios", "Doors"): ["/$defs/door"],
    ("scenarios", "Rooms"): ["/properties/rooms/items"],
    ("scenarios", "Zones and stairs"): ["/properties/zones/items"],
    ("scenarios", "Crowds"): [
        "/$defs/crowd",
        "/$defs/crowd/properties/via/items/oneOf/1",
        "/$defs/distribution",
        *(f"/$defs/distribution/properties/{kind}" for kind in ("uniform", "normal", "lognormal")),
    ],
    ("scenarios", "Background"): ["/properties/background"],
    ("buildings", "Levels"): ["/$defs/level"],
    ("buildings", "Stairs, ramps and escalators"): ["/$defs/flight", "/$defs/levelLine"],
    ("buildings", "Lifts"): ["/$defs/lift"],
    ("buildings", "Refuges"): ["/$defs/refuge"],
    ("people", "Profiles"): ["/$defs/profile"],
    ("smoke", "Sources"): ["/$defs/smoke"],
    ("smoke", "Limits, ASET and the margin"): ["/properties/tenability"],
    ("measures", "Lines and areas"): ["/properties/lines/items", "/properties/areas/items"],
    ("models", "Models"): [FORESIGHT],
    ("other-models", "The sets of `headway`"): [HEADWAY],
    ("other-models", "Parameters"): [REYNOLDS, NAIVE],
}


def objects(node=SCHEMA, pointer=""):
    """The keys of each object, by its JSON pointer."""
    if isinstance(node, dict) and node.get("additionalProperties") is False:
        yield pointer, node["properties"]
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from objects(child, f"{pointer}/{key}")


KEYS = dict(objects())
