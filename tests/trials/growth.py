"""At ten times the usual size, time and memory must grow no faster than the job. A fifth is allowed for noise."""

import math
import random

from harness import box, call, finish, judge, write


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
    "runs, from 20": lambda size: ["compare", hall(1000, 30), "--runs", 20 * size, "--out", f"study{random.random()}", "--no-images"],
    "rows, from 500,000": table,
}

for name, job in JOBS.items():
    usual, large = (min((call(*job(size)) for _ in range(2)), key=lambda ending: ending.seconds) for size in (1, 10))
    time, memory = large.seconds / usual.seconds, large.megabytes / usual.megabytes
    detail = f"{usual.seconds:5.2f} s × {time:4.1f}  {usual.megabytes:4.0f} MB × {memory:4.1f}  {large.error[:60] if large.status == 2 else ''}"
    judge(name, {usual.status, large.status} <= {0, 3} and max(time, memory) <= 12, detail)
finish()
