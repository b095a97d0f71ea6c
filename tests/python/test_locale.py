"""Under a locale with a decimal comma, the command line and the package write what they write under C."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from references import box, hall

GERMAN = "de_DE.UTF-8"
DRAWING = str(Path("data/plans/offices.dxf").resolve())
COMMANDS = [
    "run hall.json --set crowds.0.radius=0.17 --line 6.5,0,6.5,5 --cell 0.25 --out run --no-images",
    "export run/history.throng --image map.svg --vti fields.vti --trajectories tracks.sqlite",
    "analyze tracks.sqlite --area 0.5,0.5,2.5,2.5 --out back --no-images",
    "analyze tracks.csv --fps 2.5 --walkable floor.wkt --out measured --no-images",
    "import DRAWING --exits auto --out offices.json",
    "report hall.json --runs 2 --out report --no-images",
]
SCRIPT = """
import locale, json, sys
locale.setlocale(locale.LC_ALL, "")
assert locale.localeconv()["decimal_point"] == sys.argv[2]
import throng
run = throng.run("hall.json", set={"crowds.0.radius": 0.17}, lines=[(6.5, 0, 6.5, 5)], cell=0.25)
run.write("run")
throng.analyze(run.history, areas=[(0.5, 0.5, 2.5, 2.5)]).write("back")
throng.analyze("tracks.csv", fps=2.5, walkable="floor.wkt").write("measured")
json.dump(throng.import_plan(sys.argv[1], exits="auto").scenario, open("offices.json", "w"))
"""
CLOCKS = re.compile(rb'"step_time_s": [^,]+|D:\d{14}|\d{4}-\d\d-\d\dT[\d:]{8}|uuid:[-0-9a-f]+|/ID \[[^\]]*\]')


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    words = ["localedef", "-i", "de_DE", "-f", "UTF-8", folder / GERMAN]
    if not shutil.which("localedef") or subprocess.run(words, check=False).returncode != 0:
        pytest.skip('localedef cannot make a German locale here; Debian has its sources in "locales"')
    return folder


def written_by(commands, folder, environment):
    folder.mkdir()
    (folder / "hall.json").write_text(json.dumps(hall(crowds=[{"name": "guests", "count": 12, "speed": 1.34}])))
    (folder / "floor.wkt").write_text(box(0.125, 0.5, 2.5, 2.5))
    (folder / "tracks.csv").write_text("id;frame;x/m;y/m\n1;0;0,25;1,34\n1;1;0.75;1.34\n")
    for words in commands:
        # The seed fixes the order of the fonts in a PDF.
        subprocess.run(words, cwd=folder, env={**os.environ, "QT_HASH_SEED": "0", **environment}, check=True)
    files = (file for file in folder.rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): CLOCKS.sub(b"", file.read_bytes()) for file in files}


def assert_same(german, plain):
    assert german.keys() == plain.keys()
    assert [name for name in plain if german[name] != plain[name]] == []
    assert b",1.34,0.17," in german["run/people.csv"]
    assert b",0.25,1.34," in german["measured/people.csv"]


def test_the_command_line(locales, tmp_path):
    program = os.environ["THRONG_PROGRAM"]
    commands = [[program, *(DRAWING if word == "DRAWING" else word for word in line.split())] for line in COMMANDS]
    german = written_by(commands, tmp_path / "german", {"LOCPATH": str(locales), "LC_ALL": GERMAN})
    assert_same(german, written_by(commands, tmp_path / "plain", {"LC_ALL": "C.UTF-8"}))
    assert german["report/report.pdf"].startswith(b"%PDF")


def test_the_package(locales, tmp_path):
    script = [sys.executable, "-B", "-W", "ignore", "-c", SCRIPT, DRAWING]
    german = written_by([[*script, ","]], tmp_path / "german", {"LOCPATH": str(locales), "LC_ALL": GERMAN})
    assert_same(german, written_by([[*script, "."]], tmp_path / "plain", {"LC_ALL": "C.UTF-8"}))
