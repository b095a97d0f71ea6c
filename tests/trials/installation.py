"""Holds the package, in a new virtual environment and with no variables set, against the whole program."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import FOLDER, THRONG, judge, write

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests/import/cases"
USER = {**os.environ, "PATH": os.environ["THRONG_USER_PATH"]}  # without the tools that ./dev puts first
VENV = FOLDER / "venv"
WHOLE, PACKAGE = FOLDER / "whole", FOLDER / "package"
ADVICE = "./dev install"
STEP_TIME = re.compile(rb'"step_time_s": *[0-9.e-]+')

# A square of 100 US survey feet, which only PROJ's database can tell from its code.
FEET = {
    "type": "FeatureCollection",
    "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::2263"}},
    "features": [{"type": "Feature", "properties": {}, "geometry": {
        "type": "Polygon", "coordinates": [[[0, 0], [100, 0], [100, 100], [0, 100], [0, 0]]]}}],
}
FEET_AREA = (100 * 1200 / 3937) ** 2

WRITE_TRACKS = """
import h5py, numpy
rows = [(i, frame, 0.1 * frame, i) for i in range(5) for frame in range(40)]
with h5py.File("tracks.h5", "w") as file:
    file["trajectory"] = numpy.array(rows, [("id", "i4"), ("frame", "i4"), ("x", "f8"), ("y", "f8")])
    file["trajectory"].attrs["fps"] = 10.0
"""

# A room of 12 by 8 m.
WRITE_MODEL = """
import ifcopenshell.api as api
model = api.run("project.create_file")
project, storey, room = (api.run("root.create_entity", model, ifc_class=kind, name="ground")
                         for kind in ("IfcProject", "IfcBuildingStorey", "IfcSpace"))
api.run("unit.assign_unit", model)
context = api.run("context.add_context", model, context_type="Model")
body = api.run("context.add_context", model, context_type="Model", context_identifier="Body", parent=context)
api.run("aggregate.assign_object", model, products=[storey], relating_object=project)
api.run("aggregate.assign_object", model, products=[room], relating_object=storey)
api.run("geometry.edit_object_placement", model, product=room)
shape = api.run("geometry.add_wall_representation", model, context=body, length=12, thickness=8, height=3)
api.run("geometry.assign_representation", model, product=room, representation=shape)
model.write("room.ifc")
"""

# Loading the system's C++ library for all to see is what PyTorch does.
NEIGHBOURS = "import ctypes, h5py, pandas, shapely; ctypes.CDLL('libstdc++.so.6', ctypes.RTLD_GLOBAL)"
USE = """
import json, pathlib
result = throng.run("room.json", seed=3)
tracks = throng.analyze("../tracks.h5")
plan = throng.import_plan("../feet.geojson")
throng.import_plan("../room.ifc")
with h5py.File("../tracks.h5") as file:
    rows = len(pandas.DataFrame(file["trajectory"][:]))
print(json.dumps({
    "times": result.people["exit_time_s"].tolist(),
    "tracked": len(tracks.people["id"]),
    "rows": rows,
    "area": shapely.from_wkt(plan.scenario["walkable"]).area,
    "mapped": pathlib.Path("/proc/self/maps").read_text()}))
"""


def cloned():
    """Holds the last commit."""
    subprocess.run(["git", "clone", "--quiet", ROOT, FOLDER / "clone"], check=True)
    return FOLDER / "clone"


def install(requirement):
    subprocess.run(["python3", "-m", "venv", VENV], env=USER, check=True)
    pip = [VENV / "bin/pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, requirement], env=USER, check=True)
    write("empty.ifc", "")
    # With no other Python on the path, which might have IfcOpenShell.
    ending = installed("throng", "import", "empty.ifc", "--out", "none.json", folder=FOLDER, PATH=str(VENV / "bin"))
    named = ending.returncode == 2 and 'pip install "throng[ifc]"' in ending.stderr
    judge("names the extra that reads IFC", named, "" if named else ending.stderr)
    subprocess.run([*pip, "throng[ifc,pandas]", "h5py", "shapely"], env=USER, check=True)


def installed(program, *words, folder=PACKAGE, **variables):
    command = [VENV / "bin" / program, *words]
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, check=False)


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".throng")
    return {str(file.relative_to(folder)): STEP_TIME.sub(b"", file.read_bytes()) for file in files}


def compare(name, *words, draws=True):
    """The package must write what the whole program does without images, and say that it has left them out."""
    before = files_in(WHOLE), files_in(PACKAGE)
    command = [THRONG, *words, *(["--no-images"] if draws else [])]
    theirs = subprocess.run(command, cwd=WHOLE, capture_output=True, text=True, check=False)
    ours = installed("throng", *words)
    expected, written = (dict(files_in(folder).items() - old.items()) for folder, old in zip((WHOLE, PACKAGE), before))
    differing = sorted({file for file, _ in expected.items() ^ written.items()})
    passed = theirs.returncode == ours.returncode == 0 and expected and not differing and (ADVICE in ours.stderr) == draws
    judge(name, passed, f"{len(written)} files" if passed else f"{differing} {ours.stderr} {theirs.stderr}")


def examine_commands():
    compare("example", "example", "room", draws=False)
    compare("example with rooms", "example", "school", draws=False)
    compare("run", "run", "room.json", "--seed", "3", "--out", "room")
    compare("run with rooms", "run", "school.json", "--out", "school")
    compare("analyze", "analyze", "school/history.throng", "--cell", "1", "--out", "coarse")
    compare("analyze HDF5", "analyze", "../tracks.h5", "--out", "tracks")
    tables = [word for table in ("fields", "people", "doors", "rooms", "curves") for word in (f"--{table}-csv", f"{table}.csv")]
    compare("export", "export", "school/history.throng", *tables, "--trajectories", "tracks.txt", draws=False)
    door, pillar = (ROOT / f"data/scenarios/{name}.json" for name in ("door", "pillar"))
    compare("compare", "compare", door, pillar, "--runs", "2", "--out", "pair")
    compare("sweep", "sweep", ROOT / "data/scenarios/lecture-hall.json", "--exit", "side", "--positions", "2", "--runs", "2", "--out", "side")
    compare("import DXF", "import", ROOT / "data/plans/offices.dxf", "--exits", "auto", "--out", "dxf.json")
    compare("import PNG", "import", CASES / "png-specks.png", "--scale", "0.05", "--out", "png.json")
    compare("import GeoJSON", "import", CASES / "osm-rooms.geojson", "--out", "osm.json")
    compare("import GeoJSON in feet", "import", "../feet.geojson", "--out", "feet.json")
    compare("import IFC", "import", "../room.ifc", "--out", "ifc.json")

    for words in (("export", "room/history.throng", "--people-csv", "new.csv", "--image", "new.png"),
                  ("import", "../feet.geojson", "--out", "new.json", "--preview", "new.png")):
        ending = installed("throng", *words)
        refused = ending.returncode == 2 and ADVICE in ending.stderr and not list(PACKAGE.glob("new.*"))
        judge(f"{words[0]} refuses a picture", refused, "" if refused else ending.stderr)


def examine_package():
    header, *rows = (line.split(",") for line in (WHOLE / "room/people.csv").read_text().splitlines())
    times = [float(row[header.index("exit_time_s")]) for row in rows]
    for name, imports in (("before", f"import throng; {NEIGHBOURS}"), ("after", f"{NEIGHBOURS}; import throng")):
        # PROJ would look only in the folder of this variable, and not in the one that it was built with.
        ending = installed("python", "-c", imports + USE, PROJ_DATA=str(PACKAGE))
        judge(f"runs if imported {name} its neighbours", ending.returncode == 0, ending.stderr if ending.returncode else "")
        if ending.returncode != 0:
            continue
        seen = json.loads(ending.stdout)
        judge("  has the command line's exit times", all(abs(a - b) < 1e-3 for a, b in zip(seen["times"], times, strict=True)))
        judge("  reads HDF5, as h5py does", (seen["tracked"], seen["rows"]) == (5, 200))
        judge("  knows the survey foot", abs(seen["area"] - FEET_AREA) < 0.1)
        judge("  loads nothing of the build", not any(str(folder) + "/" in seen["mapped"] for folder in (ROOT, os.environ["THRONG_ENV"])))


def examine_contents():
    (package,) = VENV.glob("lib/*/site-packages/throng")
    libraries = [file.name for file in package.glob("lib/*")]
    judge("holds neither Qt nor VTK", libraries and not any(re.search("qt|vtk", name, re.IGNORECASE) for name in libraries))
    linked = subprocess.run([shutil.which("ldd"), package / "bin/throng", *package.glob("_core.*.so")],
                            env={}, capture_output=True, text=True, check=True).stdout
    outside = {name for name, path in re.findall(r"(\S+)\.so\S* => (\S+)", linked) if not path.startswith(str(package))}
    system = {"libc", "libdl", "libgcc_s", "libm", "libpthread", "libresolv", "librt", "libutil"}
    judge("needs only glibc and libgcc", outside <= system, ", ".join(sorted(outside - system)))
    judge("has the bundled licences", any(package.parent.glob("throng-*.dist-info/licenses/bundled/geos/*")))
    policies = [file.name for file in ROOT.glob("data/policies/*.json")]
    judge("has the policies", all((package / "policies" / name).is_file() for name in policies), ", ".join(policies))


def examine():
    WHOLE.mkdir()
    PACKAGE.mkdir()
    (FOLDER / "feet.geojson").write_text(json.dumps(FEET))
    subprocess.run([VENV / "bin/python", "-c", WRITE_TRACKS + WRITE_MODEL], cwd=FOLDER, check=True)
    examine_contents()
    examine_commands()
    examine_package()
