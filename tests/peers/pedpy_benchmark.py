"""Times the Voronoi fields of one experiment in PedPy and in Throng. Takes the program's path."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pedpy
import shapely

folder = Path(os.environ.get("THRONG_TEST_DATA", "../shared/data")) / "trajectories"
tracks, floor = folder / "040_c_56_h-.txt", folder / "bottleneck-050.wkt"
if not tracks.exists():
    print("Skipped the comparison with PedPy: the third-party trajectories are absent.")
    sys.exit()
FIRST, LAST, RATE = 145, 1438, 25


def seconds_of_pedpy():
    """Without loading the file or finding speeds."""
    whole = pedpy.load_trajectory_from_txt(trajectory_file=tracks)
    speeds = pedpy.compute_individual_speed(
        traj_data=whole, frame_step=5, speed_calculation=pedpy.SpeedCalculation.BORDER_SINGLE_SIDED
    )
    window = pedpy.TrajectoryData(whole.data[whole.data.frame.between(FIRST, LAST)], RATE)
    area = pedpy.WalkableArea(shapely.from_wkt(floor.read_text()))
    start = time.perf_counter()
    cells = pedpy.compute_individual_voronoi_polygons(traj_data=window, walkable_area=area)
    pedpy.compute_profiles(
        data=cells.merge(speeds, on=["id", "frame"]),
        walkable_area=area,
        grid_size=0.5,
        density_method=pedpy.DensityMethod.VORONOI,
        speed_method=pedpy.SpeedMethod.VORONOI,
    )
    return time.perf_counter() - start


def seconds_of_throng():
    """The whole program on one thread, with all its other fields."""
    flags = ["--from", str(FIRST / RATE), "--to", str(LAST / RATE), "--voronoi", "--no-images", "--quiet", "--threads", "1"]
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        subprocess.run([sys.argv[1], "analyze", tracks, "--walkable", floor, "--out", out, *flags], check=True)
        return time.perf_counter() - start


ours = [seconds_of_throng() for _ in range(4)]
theirs = seconds_of_pedpy()
median = statistics.median(ours + [seconds_of_throng() for _ in range(5)])
print(f"Voronoi fields: PedPy {theirs:.1f} s, Throng {median:.2f} s, ratio {theirs / median:.0f}")
