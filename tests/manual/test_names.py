"""Every key, flag and column is documented, and every documented one exists."""

import csv
import json
import re

import pytest
from inputs import box
from pages import PAGES, ROOT, TABLES, code_in, flags_in, made_up
from program import call, commands, flags_of
from schema import KEYS, SECTIONS

# Where a reader looks for the flags of a command, besides the page of all commands.
PAGES_OF = {
    "run": ["measures"],
    "analyze": ["measures", "trajectories"],
    "export": ["measures", "pictures"],
    "import": ["plans"],
    "compare": ["studies"],
    "sweep": ["studies"],
    "report": ["report"],
    "verify": ["validation"],
    "example": [],
}
# A page's tables of flags hold only those of these commands.
COMMANDS_OF = {name: [command for command, names in PAGES_OF.items() if name in names] for name in PAGES}
COMMANDS_OF |= {"commands": list(PAGES_OF), "ifc": ["import"]}


def words_in_code(text):
    return set(re.findall(r"[\w$]+", " ".join(code_in(text.replace("```", "`")))))


def check_keys(text, pointers):
    for pointer in pointers:
        # These two are explained once for all parts, and for all models.
        assert set(KEYS[pointer]) - {"level", "name"} - words_in_code(text) == set(), f"keys of {pointer}"


def known_flags():
    tools = ["dev", "tests/calibration/calibrate.py", "tests/training/answer.py"]
    others = {flag for tool in tools for flag in flags_in((ROOT / tool).read_text())} | {"--benchmark_filter"}
    return others.union(flags_of(), *map(flags_of, commands()))


def check_flags(page, owners):
    assert set(flags_in(" ".join(page.spans()))) - known_flags() == set()
    for table in page.tables():
        if "Flag" in table.columns:
            listed = flags_in(" ".join(row[table.columns.index("Flag")] for row in table.rows))
            assert set(listed).difference(*map(flags_of, owners)) == set(), table.place


def test_every_object_of_the_schema_has_a_section():
    assert {pointer for pointers in SECTIONS.values() for pointer in pointers} == set(KEYS)


@pytest.mark.parametrize(("name", "heading"), SECTIONS)
def test_every_key_is_documented(name, heading):
    check_keys(PAGES[name].section(heading), SECTIONS[name, heading])


def test_every_command_is_documented():
    (table,) = [table for table in PAGES["commands"].tables() if table.columns[0] == "Command"]
    assert {command for row in table.rows for command in code_in(row[0])} == set(commands()) == set(PAGES_OF)


@pytest.mark.parametrize("command", PAGES_OF)
def test_every_flag_is_documented(command):
    spans = [span for name in ["commands", *PAGES_OF[command]] for span in PAGES[name].spans()]
    assert (flags_of() | flags_of(command)) - set(flags_in(" ".join(spans))) == set()


@pytest.mark.parametrize("name", PAGES)
def test_every_documented_flag_exists(name):
    check_flags(PAGES[name], COMMANDS_OF[name])


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """A run that has every optional column."""
    folder = tmp_path_factory.mktemp("outputs")
    changes = {
        "crowds": [{"level": "level 1", "count": 6, "group_size": 2}],
        "smoke": [{"co_ppm": 100}],
        "lines": [{"line": [[14, 1], [16, 1]]}],
        "areas": [{"area": box(14, 1, 16, 3)}],
    }
    sets = [f"--set={key}={json.dumps(value)}" for key, value in changes.items()]
    flags = ["--no-images", "--diagnostics", "--crowding", "--voronoi", "--cell", "1"]
    done = call("run", ROOT / "data/scenarios/tower.json", "--out", folder, *flags, *sets)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.parametrize("file", ["summary.json", "people.csv", "doors.csv", "rooms.csv", "levels.csv", "fields.csv"])
def test_the_columns_of_a_run_are_those_documented(file, outputs):
    text = (outputs / file).read_text()
    written = set(json.loads(text) if file.endswith(".json") else next(csv.reader(text.splitlines())))
    table = next(table for table in TABLES if table.place == ("outputs", file))
    listed = {name for row in table.rows for name in code_in(row[0])}
    assert listed - written <= {"player"}  # which only the window has
    elsewhere = PAGES["outputs"].section(file) + PAGES["measures"].text if file == "fields.csv" else ""
    assert written - listed - words_in_code(elsewhere) == set()


def test_a_fault_is_found():
    with pytest.raises(AssertionError):
        check_keys(PAGES["scenarios"].section("Doors").replace("opens_at", "opens"), ["/$defs/door"])
    with pytest.raises(AssertionError):
        check_flags(made_up("Add `--absent`."), ["run"])
    with pytest.raises(AssertionError):
        check_flags(made_up("| Flag |\n| --- |\n| `--runs N` |"), ["run"])
