"""Every JSON example is accepted by the program and the schema, and every Python example runs."""

import json
import re
from contextlib import suppress
from pathlib import Path

import jsonschema
import pytest
import throng
from inputs import box
from pages import PAGES, made_up, pages_with
from schema import KEYS, SCHEMA

pytestmark = pytest.mark.filterwarnings("ignore::throng.ThrongWarning")

# What a fragment may take for granted.
FLOOR = box(0, 0, 30, 12)
PARTS = {
    "exits": [{"name": "main", "line": [[30, 4], [30, 6]]}, {"name": "side", "line": [[26, 0], [28, 0]]}],
    "rooms": [{"name": "office", "area": box(0, 0, 8, 10)}, {"name": "shop", "area": box(8, 0, 30, 10)}],
    "crowds": [{"count": 10}],
}
STOREYS = {
    "levels": [{"name": "ground", "walkable": FLOOR}, {"name": "first", "elevation": 3.2, "walkable": FLOOR}],
    "stairs": [{"bottom": {"line": [[20, 8], [20, 9.2]]}, "top": {"level": "first", "line": [[25, 8], [25, 9.2]]}}],
}


def whole(fragment):
    """The scenario round some keys of a scenario or a crowd, or round a distribution."""
    if set(fragment) <= set(KEYS["/$defs/distribution"]):
        fragment = {"delay": fragment}
    if set(fragment) <= set(KEYS["/$defs/crowd"]):
        # Only the steering models take every crowd.
        fragment = {"crowds": [{"count": 10} | fragment], "model": "reynolds"}
    if {"exits", "crowds"} <= set(fragment):
        return fragment
    return PARTS | ({"walkable": FLOOR} if "obstacles" in fragment else STOREYS) | fragment


def scenarios_of(page):
    for text in page.blocks("json") + [span for span in page.spans() if re.match(r'"\w+": ', span)]:
        text = text.strip()
        if text.startswith('"'):
            text = f"{{{text}}}"
        while text:
            value, end = json.JSONDecoder().raw_decode(text)
            text = text[end:].strip()
            if "cameras" not in value:  # which a command of its page reads
                yield whole(value)


def check_json(page):
    for scenario in scenarios_of(page):
        throng.Simulation(scenario).step()
        jsonschema.validate(scenario, SCHEMA)


def check_changes(page):
    """A `--set` within a sentence must fit one of the page's own scenarios, or an example."""
    for span in page.spans():
        if found := re.fullmatch(r"--set ([a-z_.]+)=(\S+)", span):
            key, value = found.groups()
            with suppress(ValueError):
                value = json.loads(value)
            assert any(fits(one, {key: value}) for one in [*scenarios_of(page), *map(throng.example, throng.examples())]), span


def fits(scenario, change):
    with suppress(throng.InputError):
        return throng.Simulation(scenario, set=change).step()
    return False


def run_python(page):
    """The blocks of a page share their variables. Studies and trials are cut down to two seeds."""
    variables = {}
    for block in page.blocks("python"):
        block = re.sub(r"\b(runs=|range\()\d+", r"\g<1>2", block)
        block = re.sub(r'^( *)(\S+) +# ("[^"]*")$', r"\1assert \2 == \3", block, flags=re.MULTILINE)
        exec(compile(block, page.path.name, "exec"), variables)  # noqa: S102


@pytest.mark.parametrize("name", PAGES)
def test_the_json_of_a_page_is_accepted(name, checkout):
    check_json(PAGES[name])
    check_changes(PAGES[name])


@pytest.mark.parametrize("name", pages_with("python"))
def test_the_python_of_a_page_runs(name, checkout):
    run_python(PAGES[name])


def test_the_example_files_are_accepted(checkout):
    files = list(Path("data/scenarios").glob("*.json"))
    assert len(files) == len(throng.examples())
    for file in files:
        assert throng.Simulation(file).step()


@pytest.mark.parametrize(
    ("check", "fault", "error"),
    [
        (check_json, '```json\n"doors": [{"line": [[50, 4], [50, 5]]}]\n```', throng.InputError),
        (check_json, '```json\n"walk_on": 3,\n```', json.JSONDecodeError),
        (check_json, 'Write `"model": {"set": "absent"}`.', throng.InputError),
        (check_changes, "Add `--set model.absent=1`.", AssertionError),
        (run_python, "```python\nimport throng\nthrong.run('hall.json', sed=3)\n```", TypeError),
        (run_python, '```python\nname = "a"\nname    # "b"\n```', AssertionError),
    ],
)
def test_a_fault_is_found(check, fault, error, checkout):
    with pytest.raises(error):
        check(made_up(fault))
