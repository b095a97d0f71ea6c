"""At ten times the usual size, processor time and memory must be at most 13 times as much."""

import json
import math
import random
import shutil
import statistics
from dataclasses import replace

from buildings import fire, office_floor, tower
from harness import FOLDER, box, call, finish, is_chosen, judge, write


def hall(people, side, obstacles=()):
    doors = [{"line": [[x - 1, y], [x + 1, y]]} for x in range(12, int(side), 25) for y in (0, side)]
    scenario = {"walkable": box(0, 0, side, side), "obstacles": obstacles, "exits": doors, "crowds": [{"count": people}]}
    return write("s.json", scenario)


def run(scenario, *flags):
    return ["run", scenario, "--out", "out", "--no-images", *flags]


def offices(size):
    """Rooms of 5 × 5 m on both sides of parallel corridors, with four people each."""
    count = round(10 * math.sqrt(size))
    side = 6 * count
    walls = [box(x, y, x + 0.2, y + 5) for x in range(6, side, 6) for y in range(2, side - 5, 7)]
    walls += [box(x + 1.2, y, x + 6, y + 0.2) for x in range(0, side, 6) for y in range(2, side - 5, 7)]
    return run(hall(400 * size, side, walls), "--until", "10")


def pillars(size):
    count = round(16 * math.sqrt(size))
    jitter = random.Random(1)
    places = [(4 * i + 1 + jitter.random(), 4 * j + 1 + jitter.random()) for i in range(count) for j in range(count)]
    return run(hall(1000 * size, 4 * count, [box(x, y, x + 0.6, y + 0.6) for x, y in places]), "--until", "10")


def arrivals(size):
    crowd = {"count": 2000 * size, "rate": 2, "area": box(0, 0, 3, 10)}
    return run(write("s.json", {"room": {"width": 10, "height": 10}, "crowds": [crowd]}))


def closing_exits(size):
    """A hall of 900 × 30 m, whose exits close one by one over 20 s."""
    count = 30 * size
    exits = [{"line": [[900 * i / count + 1, 0], [900 * i / count + 2, 0]], "closes_at": 1 + 19 * (7 * i % count) / count} for i in range(count)]
    scenario = {"walkable": box(0, 0, 900, 30), "exits": [*exits, {"line": [[0, 10], [0, 12]]}], "crowds": [{"count": 2000}]}
    return run(write("s.json", scenario), "--until", "21")


def smoky_hall(people, width, height, **case):
    exits = [{"line": [[x - 1, y], [x + 1, y]]} for x in range(12, width, 25) for y in (0, height)]
    crowd = {"count": people, "delay": {"uniform": {"min": 0, "max": 20}}}
    return {"walkable": box(0, 0, width, height), "exits": exits, "crowds": [crowd], "smoke": [fire(width, height, **case)]}


def table(size):
    rows = (f"{person} {person + step} {step / 20} {person * 1.37 % 20:.2f}\n" for person in range(500 * size) for step in range(1000))
    return ["analyze", write("t.txt", "".join(rows)), "--unit", "m", "--fps", "25", "--out", "out", "--no-images"]


def image(size):
    call(*run(hall(1000, 30)))
    return ["export", "out/history.throng", "--image", "i.png", "--size", "x".join([str(round(2000 * math.sqrt(size)))] * 2)]


JOBS = {
    "people, from 10,000": lambda size: run(hall(10_000 * size, round(100 * math.sqrt(size))), "--until", "20"),
    "simulated time, from 20 s": lambda size: run(hall(10_000, 100), "--until", 20 * size),
    "walls of offices, from 700 vertices": offices,
    "scattered pillars, from 1,000 vertices": pillars,
    "arrivals, from 2,000": arrivals,
    "closing exits, from 30": closing_exits,
    "plan area, from 200 × 200 m": lambda size: run(hall(1000, round(200 * math.sqrt(size))), "--until", "20"),
    "field cells, from 90,000": lambda size: run(hall(1000, 30), "--cell", 0.1 / math.sqrt(size)),
    "image pixels, from 4 million": image,
    "runs, from 20": lambda size: ["compare", hall(1000, 30), "--runs", 20 * size, "--out", "out", "--no-images"],
    "rows, from 500,000": table,
}

# Over their first 20 s. Starting to draw takes seconds and would hide the growth, so `run` writes only its tables.
BUILDINGS = {
    "storeys, from 5": lambda size: tower(5 * size, people=200, width=60),
    "doors, from 400": lambda size: office_floor(400 * size, rooms=False),
    "rooms, from 400": lambda size: office_floor(400 * size, doors=False, people=5),
    "lifts, from 8": lambda size: tower(10, people=1, width=8 + 24 * size, lifts=8 * size, riders=30 * size),
    "frames of smoke, from 500": lambda size: smoky_hall(500, 50, 40, cells=(100, 80), frames=500 * size),
    "meshes of smoke, from 50": lambda size: smoky_hall(1000 * size, 100 * size, 25, meshes=(10 * size, 5), cells=(40, 20), frames=60),
    "cells of smoke, from 250,000": lambda size: smoky_hall(500, 50, 40, cells=(500 * size, 500), frames=60),
}
for name, build in BUILDINGS.items():
    for command in (["run", "--no-images"], ["report", "--runs", 2]):
        JOBS[f"{command[0]}: {name}"] = lambda size, build=build, command=command: [*command, write("s.json", build(size)), "--out", "out", "--until", 20]


def measure(job, size):
    """The mean of as many tries as take 3 s. The best of them would favour the short job, which can fall between others' bursts of work."""
    arguments, endings = job(size), []
    while sum(ending.processor_seconds for ending in endings) < 3:
        if "--out" in arguments:
            shutil.rmtree(FOLDER / "out", ignore_errors=True)
        endings.append(call(*arguments, "--threads", 1))
    return replace(endings[0], processor_seconds=statistics.mean(ending.processor_seconds for ending in endings))


def compare(name, usual, large, more_work=10):
    time, memory = large.processor_seconds / usual.processor_seconds, large.megabytes / usual.megabytes
    ran = {usual.status, large.status} <= {0, 3}
    detail = f"{usual.processor_seconds:5.2f} s × {time:4.1f}  {usual.megabytes:4.0f} MB × {memory:4.1f}  {'' if ran else large.error[:160]}"
    judge(name, ran and time <= 1.3 * more_work and memory <= 13, detail)


def whole_evacuation(size):
    ending = measure(lambda size: run(write("s.json", tower(5 * size, people=60))), size)
    return ending, json.loads((FOLDER / "out/summary.json").read_text())["agent_steps"]


for name, job in JOBS.items():
    if is_chosen(name):
        compare(name, measure(job, 1), measure(job, 10))
if is_chosen("whole evacuation"):
    # Ten times the people each walk and queue about ten times as long, so the cost is held against their steps.
    (usual, few), (large, many) = map(whole_evacuation, (1, 10))
    compare(f"whole evacuation, from 5 storeys: steps × {many / few:.1f}", usual, large, many / few)
finish()
