"""Times Throng beside its peers, and prints the tables of docs/performance.md. Takes the folder of the programs.

Each repeat times everything once, so that both sides of a ratio meet the same load on the machine.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from scenes import Tower, forest, four_door_room, hall, pillared_hall
from simulators import jupedsim_seconds, rvo2_step_cost, seconds_of

REPEATS = 3
throng, stepper = (Path(sys.argv[1]) / name for name in ("throng", "throng-stepper"))
figures = defaultdict(list)


def step(scene, threads=1, history=None, until=10, avx2=False):
    # Through a shell, or its peak memory would start from this program's.
    command = ["sh", "-c", '"$@" && true', "sh", stepper, scene.file, str(until), str(threads), *([history] if history else [])]
    environment = os.environ | ({"THRONG_AVX2": "1"} if avx2 else {})
    lines = subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout.splitlines()
    if history:
        history.unlink()
    found = {name: float(value) for name, value in map(str.split, lines)}
    return found | {"ns": 1e9 * found["step_s"] / found["person_steps"]}


def seconds_of_program(*arguments):
    command = [throng, "run", *arguments, "--quiet"]
    return statistics.median(seconds_of(subprocess.check_call, command) for _ in range(5))


def time_steps(scenes):
    runs = {}
    for name, scene in scenes.items():
        huge = scene.people > 100_000
        runs[name] = ours = step(scene)
        theirs = 1e9 * rvo2_step_cost(scene, scene.starts(throng), until=1 if huge else 10)
        figures[f"{name}: Throng, ns per person and step"].append(ours["ns"])
        figures[f"{name}: RVO2, ns"].append(theirs)
        figures[f"{name}: ratio"].append(theirs / ours["ns"])
        figures[f"{name}: ratio, held to AVX2"].append(theirs / step(scene, avx2=True)["ns"])
        former = step(replace(scene, model="headway").write(scene.file.with_suffix(".headway.json")))
        figures[f"{name}: ratio with headway"].append(theirs / former["ns"])
    among_walls, in_the_open = (step(scenes[name])["ns"] for name in ("10,000 among 676 walls", "hall of 10,000"))
    figures["a step among walls, over one in the open"].append(among_walls / in_the_open)
    small, middle, million = (runs[f"hall of {people:,}"] for people in (1000, 10_000, 1_000_000))
    figures["cost per person, 1,000,000 over 10,000"].append(million["ns"] / middle["ns"])
    figures["1,000,000: bytes a person"].append((million["peak_bytes"] - small["peak_bytes"]) / 999_000)


def time_threads(large, million):
    figures["100,000: two threads over one"].append(step(large)["step_s"] / step(large, 2)["step_s"])
    both = step(million, 2)
    figures["1,000,000 on two threads: times real time"].append(10 / both["step_s"])
    figures["1,000,000 on two threads: set-up, s"].append(both["set_up_s"])


def time_recording(scene, file):
    for until in (10, 60):
        found = step(scene, history=file, until=until)
        figures[f"recording 100,000 for {until} s: % of stepping"].append(100 * found["recording_s"] / found["step_s"])
        figures[f"recording 100,000 for {until} s: bytes per person and frame"].append(found["bytes_per_sample"])


def time_set_up(small, large, crowd):
    little, much = (step(scene, until=0.1)["set_up_s"] for scene in (small, large))
    figures["set-up for 10,000 vertices, s"].append(little)
    figures["set-up for 100,000 vertices, s"].append(much)
    figures["set-up for ten times the vertices, ratio"].append(much / little)
    figures["set-up for 100,000 vertices, in steps of 100,000 people"].append(much / (1e-4 * step(crowd)["ns"]))


def time_tower(tower, among_walls):
    whole = step(tower, 2, until=100_000)
    figures["tower of 50 storeys: simulated time, s"].append(whole["simulated_s"])
    figures["tower on two threads: times real time"].append(whole["simulated_s"] / whole["step_s"])
    figures["tower: set-up, s"].append(whole["set_up_s"])
    ours, flat = (step(scene, until=60)["ns"] for scene in (tower, among_walls))
    figures["tower: ns per person and step"].append(ours)
    figures["a step in the tower, over one among walls on one level"].append(ours / flat)


def time_rooms(room, out):
    for time_step in (0.05, 0.01):
        ours = seconds_of_program(room.file, "--out", out, "--no-images")
        theirs = jupedsim_seconds(room, room.starts(throng), time_step)
        figures["room: Throng's whole process, ms"].append(1000 * ours)
        figures[f"room: JuPedSim at {time_step} s, s"].append(theirs)
        figures[f"room: JuPedSim at {time_step} s, ratio"].append(theirs / ours)
    figures["example room with images, s"].append(seconds_of_program("data/scenarios/room.json", "--out", out))


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    scenes = {f"hall of {people:,}": hall(people) for people in (1000, 10_000, 100_000, 1_000_000)}
    scenes |= {"jam of 10,000 at 4/m²": hall(10_000, 4), "10,000 among 676 walls": pillared_hall()}
    for number, scene in enumerate(scenes.values()):
        scene.write(folder / f"{number}.json")
    room = four_door_room().write(folder / "room.json")
    forests = [forest(vertices).write(folder / f"forest-{vertices}.json") for vertices in (10_000, 100_000)]
    tower = Tower(50, 10_000).write(folder / "tower.json")
    for repeat in range(REPEATS):
        print(f"Repeat {repeat + 1} of {REPEATS}", file=sys.stderr)
        time_steps(scenes)
        time_threads(scenes["hall of 100,000"], scenes["hall of 1,000,000"])
        time_recording(scenes["hall of 100,000"], folder / "history.throng")
        time_set_up(*forests, scenes["hall of 100,000"])
        time_tower(tower, scenes["10,000 among 676 walls"])
        time_rooms(room, folder / "out")

for name, values in figures.items():
    print(f"{name:<62}{statistics.median(values):>9.2f}   ({min(values):.2f} to {max(values):.2f})")
