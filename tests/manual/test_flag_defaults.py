"""Leaving out a flag writes the same files as stating the default that the manual gives, and another value does not."""

import json
import os
import re
import shlex
import struct
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

import pytest
from defaults import REQUIRED, literal
from inputs import HALL, box, furnish
from pages import TABLES, flags_in
from program import call

RUN = "run ../seeded.json --out out --no-images --no-history"
ANALYZE = "analyze ../hall/history.throng --out out --no-images --crowding"
IMPORT = "import ../data/plans/offices.dxf --exits auto --out out.json"
STUDY = "compare ../seeded.json ../hall.json --runs 2 --out out --no-images"
MAP = "export ../hall/history.throng --image out.svg --time 3"
VIDEO = "export ../hall/history.throng --video out.mp4 --to 0.4"
BUILDING = "export ../building/history.throng --image out.png --size 300x300"

# For each flag, a command on which it has an effect, and a value other than its default.
TRIALS = {
    "--out": (RUN, None),
    "--runs": (STUDY, None),
    "--threads": (RUN, None),
    "--cell": (RUN, "1"),
    "--origin": (RUN, "0.1,0"),
    "--seed": (RUN, "1"),
    "--model": (RUN, "headway"),
    "--from": (ANALYZE, "1"),
    "--to": (ANALYZE, "5"),
    "--speed-window": (ANALYZE, "0.8"),
    "--congestion-density": (ANALYZE, "3.9"),
    "--service-scale": (ANALYZE, "stair"),
    "--unit": (f"{IMPORT} --no-images", "in"),
    "--people": (f"{IMPORT} --no-images", "2"),
    "--preview": (IMPORT, "other.svg"),
    "--field": (MAP, "speed"),
    "--colours": (MAP, "greys"),
    "--range": (MAP, "0,9"),
    "--colour-by": (MAP, "exit"),
    "--live-window": (MAP.replace("--time 3", "--time 8 --field live_density"), "4"),
    "--view": (MAP, "0,0,4,4"),
    "--size": (f"{VIDEO} --speed 100", "200x200"),
    "--speed": (f"{VIDEO} --size 200x200", "2"),
    "--level": (BUILDING.replace(".png", ".svg"), "first"),
    "--camera": (f"{BUILDING} --3d", "25,50,1"),
    "--look-at": (f"{BUILDING} --3d", "0,0,0"),
    "--pull-apart": (f"{BUILDING} --3d", "7"),
    "--wall-height": (f"{BUILDING} --3d", "2"),
    "--orbit": (f"{VIDEO} --size 200x200 --3d", "90"),
    ("studies", "--seed"): (STUDY, "1"),
}
# What a default in words comes to in its trial. With None, no value of the flag can state it.
IN_WORDS = {
    ("--threads", "all cores"): os.cpu_count(),
    ("--seed", "the scenario's"): 7,
    ("--seed", "the first scenario's"): 7,
    ("--model", "the scenario's"): "foresight",
    ("--to", "the end of the run"): 1000,
    ("--unit", "the file's own"): "cm",
    ("--preview", "the scenario's name, with `.preview.png`"): "out.preview.png",
    ("--colours", "the field's own"): "magma",
    ("--size", "2000 wide; a video 1920x1080"): "1920x1080",
    ("--speed", "the least of 1, 2, 5, 10, ... that fits 30 s"): 1,
    ("--people", "1 person/m²"): None,
    ("--range", "all values"): None,
    ("--view", "the whole plan"): None,
    ("--level", "all storeys"): None,
    ("--look-at", "the middle"): None,
    ("--pull-apart", "suits the building"): None,
}


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    floor = box(0, 0, 12, 8)
    building = {
        "levels": [{"name": "ground", "walkable": floor}, {"name": "first", "elevation": 3.2, "walkable": floor}],
        "stairs": [{"bottom": {"line": [[9, 6], [9, 7]]}, "top": {"level": "first", "line": [[4, 6], [4, 7]]}}],
        "exits": HALL["exits"],
        "crowds": HALL["crowds"],
    }
    jammed = HALL | {"crowds": [{"count": 150, "urgency": 1}]}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("flags"))
        furnish(Path.cwd())
        Path("seeded.json").write_text(json.dumps(HALL | {"seed": 7}))
        for name, scenario in [("hall", jammed), ("building", building)]:
            Path("input.json").write_text(json.dumps(scenario))
            assert call("run", "input.json", "--out", name, "--no-images").returncode == 0
        yield


@cache
def files_of(command):
    place = Path(mkdtemp(dir="."))
    done = call(*shlex.split(command), folder=place)
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    # A report quotes its command, and a summary gives the time that it took.
    files = [file for file in place.rglob("*") if file.is_file() and file.name != "report.html"]
    assert files
    return {file.relative_to(place): re.sub(rb'"step_time_s": \S+', b"", file.read_bytes()) for file in files}


def check_default(page, flag, text):
    assert flag in TRIALS, f"add a trial of {flag}"
    command, other = TRIALS.get((page, flag), TRIALS[flag])
    if text == REQUIRED:
        assert files_of(command)
        done = call(*shlex.split(re.sub(rf" {flag} \S+", "", command)), folder=mkdtemp(dir="."))
        assert done.returncode == 2 and flag in done.stderr
        return
    value = literal(text)
    if value is None:
        assert (flag, text) in IN_WORDS, f"say in IN_WORDS what {text!r} means"
        value = IN_WORDS[flag, text]
    same = value is None or files_of(f"{command} {flag} {value}") == files_of(command)
    assert same, f"the default of {flag} is not {text}"
    differs = other is None or files_of(f"{command} {flag} {other}") != files_of(command)
    assert differs, f"{flag} has no effect here"


def rows():
    for table in TABLES:
        if {"Flag", "Default"} <= set(table.columns):
            for row in table.rows:
                cells = dict(zip(table.columns, row))
                for flag in flags_in(cells["Flag"]) if cells["Default"] else []:
                    yield table.page, flag, cells["Default"]


@pytest.mark.parametrize(("page", "flag", "text"), list(rows()))
def test_a_flag_has_its_default(page, flag, text):
    check_default(page, flag, text)


def test_an_import_has_its_density():
    (text,) = [text for _, flag, text in rows() if flag == "--people"]
    (scenario,) = files_of(TRIALS["--people"][0]).values()
    assert [f"{crowd['density']:g} person/m²" for crowd in json.loads(scenario)["crowds"]] == [text]


def test_an_image_has_its_width():
    (text,) = [text for _, flag, text in rows() if flag == "--size"]
    (image,) = files_of(MAP.replace(".svg", ".png")).values()
    assert text.startswith(f"{struct.unpack('>i', image[16:20])[0]} wide")


@pytest.mark.parametrize(
    ("flag", "text"), [("--cell", "1 m"), ("--cell", REQUIRED), ("--cell", "a step"), ("--service-scale", "`stair`")]
)
def test_a_wrong_default_is_found(flag, text):
    with pytest.raises(AssertionError):
        check_default("commands", flag, text)
