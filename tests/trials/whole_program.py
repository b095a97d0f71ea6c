"""Uses an installation of the whole program, with nothing left of its build, no display and next to no variables."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from harness import FOLDER, call, judge
from installation import USER, WRITE_MODEL, cloned

PREFIX, WORK, HOME, LOADS = (FOLDER / name for name in ("prefix", "work", "home", "loads"))
PUBLIC_MODEL = Path(os.environ.get("THRONG_TEST_DATA", FOLDER), "buildings/ifc/duplex.ifc.gz")
BARE = {"HOME": HOME, "LD_DEBUG": "files", "LD_DEBUG_OUTPUT": LOADS / "process"}
GLIBC = re.compile(r"/(ld-linux-.*|lib(c|dl|m|mvec|pthread|resolv|rt|util|nss_\w+))\.so|/gconv/")
SMOKE = [{"level": "level 2", "extinction": 0.5, "co_ppm": 1000, "co2_percent": 2, "o2_percent": 15, "from_s": 30}]


@contextmanager
def passing_clone():
    """Gives a clone, and a function that calls its ./dev with a new cache. The clone and the cache are then deleted."""
    clone, cache = cloned(), FOLDER / "cache"
    variables = {**USER, "XDG_CACHE_HOME": str(cache)}
    yield clone, lambda *words: subprocess.run([clone / "dev", *words], env=variables, check=True)
    shutil.rmtree(clone)
    shutil.rmtree(cache, ignore_errors=True)


def is_filled(name):
    """An empty picture of this size packs into less."""
    return (WORK / name).is_file() and (WORK / name).stat().st_size > 20_000


def use(name, *words, pictures=()):
    ending = subprocess.run([PREFIX / "bin/throng", *words], cwd=WORK, env=BARE, capture_output=True, text=True, check=False)
    lacking = [picture for picture in pictures if not is_filled(picture)]
    passed = ending.returncode == 0 and not lacking
    judge(name, passed, "" if passed else f"{lacking} {ending.stderr}")
    return passed


def examine_tower():
    use("example", "example", "tower")
    if not use("run with pictures", "run", "tower.json", "--out", "tower", pictures=["tower/density.png"]):
        return
    call("run", WORK / "tower.json", "--no-images", "--out", "reference")
    ours, theirs = ((folder / "people.csv").read_text() for folder in (WORK / "tower", FOLDER / "reference"))
    judge("  has the checkout's people.csv", ours == theirs, f"{len(ours.splitlines()) - 1} people")
    export = ("export", "tower/history.throng")
    use("3D picture", *export, "--3d", "--time", "60", "--image", "3d.png", pictures=["3d.png"])
    use("video", *export, "--level", "ground", "--speed", "200", "--size", "640x360", "--video", "v.mp4", pictures=["v.mp4"])


def examine_import():
    (python,) = (file for file in (PREFIX / folder / "libexec/throng-ifc/bin/python" for folder in ("", "lib/throng/env")) if file.exists())
    subprocess.run([python, "-c", WRITE_MODEL], cwd=WORK, env=BARE, check=True)
    if use("import IFC", "import", "room.ifc", "--out", "room.json", pictures=["room.preview.png"]):
        (room,) = json.loads((WORK / "room.json").read_text())["rooms"]
        corners = {(round(float(x)), round(float(y))) for x, y in re.findall(r"([-\d.]+) ([-\d.]+)", room["area"])}
        judge("  has the room", corners == {(0, 0), (12, 0), (12, 8), (0, 8)})
    if not PUBLIC_MODEL.exists():
        print("skip  import a public IFC model, which is not under THRONG_TEST_DATA")
    elif use("import a public IFC model", "import", PUBLIC_MODEL, "--exits", "auto", "--people", "20", "--out", "duplex.json",
             pictures=["duplex.preview.png"]):
        use("  everyone leaves it", "run", "duplex.json", "--no-images", "--out", "duplex")


def examine_report():
    words = ("report", "tower.json", "--set", f"smoke={json.dumps(SMOKE)}", "--runs", "2", "--out", "report")
    if not use("report with smoke", *words, pictures=["report/report.html", "report/report.pdf"]):
        return
    judge("  has a dose", json.loads((WORK / "report/evidence.json").read_text())["aset"]["max_fed"] > 0)
    pdf = (WORK / "report/report.pdf").read_bytes()
    fonts = {name.decode() for name in re.findall(rb"/FontName /(?:\w+\+)?([\w-]+)", pdf)}
    judge("  is set in Ubuntu", fonts and all(name.startswith("Ubuntu") for name in fonts), ", ".join(sorted(fonts)))
    judge("  has pictures", b"/Subtype /Image" in pdf)


def examine_window():
    def has_drawn():
        return len(set(memoryview((WORK / "Xvfb_screen0").read_bytes()).cast("I")[1000:])) > 500  # colours, after the header

    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24", "-fbdir", WORK]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = {"DISPLAY": ":" + server.stdout.readline().strip()}
        with subprocess.Popen([PREFIX / "bin/throng-gui", "tower.json"], cwd=WORK, env=BARE | display) as window:
            deadline = time.monotonic() + 120
            while window.poll() is None and not has_drawn() and time.monotonic() < deadline:
                time.sleep(1)
            time.sleep(5)
            judge("the window opens the tower", window.poll() is None and has_drawn())
            window.terminate()
        server.terminate()


def examine_loads():
    """Of every process above, as the dynamic loader has logged them."""
    libraries = set()
    for log in (file.read_text() for file in LOADS.iterdir()):
        names = re.findall(r"calling init: (/.*)", log)
        if "_ifcopenshell_wrapper" in log:  # like any manylinux wheel, it counts on the system's C++ library
            names = [name for name in names if not re.search(r"/lib(stdc\+\+|gcc_s)\.so", name)]
        libraries |= {Path(name).resolve() for name in names}
    foreign = sorted(str(file) for file in libraries if not file.is_relative_to(PREFIX.resolve()) and not GLIBC.search(str(file)))
    judge("loads only its own libraries and glibc", libraries and not foreign, ", ".join(foreign) or f"{len(libraries)} libraries")


def examine():
    for folder in (WORK, HOME, LOADS):
        folder.mkdir()
    examine_tower()
    examine_import()
    examine_report()
    examine_window()
    examine_loads()
