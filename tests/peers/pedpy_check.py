"""Checks that PedPy loads both trajectory exports and finds Throng's flow. Takes the program's path."""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import pedpy

throng = sys.argv[1]
with tempfile.TemporaryDirectory() as name:
    out = Path(name)
    run = ["run", "data/scenarios/door.json", "--line", "14,0,14,10", "--set", "crowds.0.area=POLYGON ((0 0, 7 0, 7 10, 0 10, 0 0))"]
    subprocess.run([throng, *run, "--out", out, "--no-images", "--quiet"], check=True)
    summary = json.loads((out / "summary.json").read_text())
    ours = summary["lines"][0]

    for file, load in [
        (out / "tracks.txt", pedpy.load_trajectory_from_txt),
        (out / "tracks.sqlite", pedpy.load_trajectory_from_jupedsim_sqlite),
    ]:
        subprocess.run([throng, "export", out / "history.throng", "--trajectories", file, "--quiet"], check=True)
        tracks = load(trajectory_file=file)
        _, crossings = pedpy.compute_n_t(traj_data=tracks, measurement_line=pedpy.MeasurementLine([(14, 0), (14, 10)]))
        times = sorted(crossings.frame / tracks.frame_rate)
        first, last = math.ceil(len(times) / 10), math.ceil(9 * len(times) / 10)
        flow = (last - first) / (times[last - 1] - times[first - 1])
        print(f"{file.name}: PedPy finds {flow:.4f} persons/s, and Throng {ours['flow_per_s']:.4f}")
        assert tracks.data.id.nunique() == summary["people"] == len(times) == ours["crossings"]
        assert math.isclose(flow, ours["flow_per_s"], rel_tol=1e-3)

    floor = pedpy.load_walkable_area_from_jupedsim_sqlite(trajectory_file=out / "tracks.sqlite")
    assert pedpy.is_trajectory_valid(traj_data=tracks, walkable_area=floor)
