"""The cost of a run from Python, over that from the command line, and the delay of Ctrl-C.

Takes the program's path. Both runs write the same files. Their time is that of the processor, so that other work
on the machine counts for little.
"""

import json
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import throng

REPEATS = 7
MOST = 1.05


def processor_time(work: Callable[[], object]) -> float:
    def so_far() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = so_far()
    work()
    return so_far() - start


def time_runs(name: str, folder: Path) -> None:
    file = folder / f"{name}.json"
    file.write_text(json.dumps(throng.example(name)))
    command = [sys.argv[1], "run", str(file), "--out", str(folder / "a"), "--threads", "1", "--no-images", "--quiet"]
    pairs = [
        (
            processor_time(lambda: subprocess.run(command, check=True)),
            processor_time(lambda: throng.run(file, threads=1).write(folder / "b")),
        )
        for _ in range(REPEATS)
    ]
    theirs, ours = map(statistics.median, zip(*pairs))
    ratios = [python / program for program, python in pairs]
    ratio = statistics.median(ratios)
    print(
        f"{name}: {ours:.3f} s from Python and {theirs:.3f} s from the command line; "
        f"ratio {ratio:.3f}, from {min(ratios):.3f} to {max(ratios):.3f}: {'met' if ratio <= MOST else 'MISSED'}"
    )


def time_ctrl_c(name: str, work: Callable[[], object], after: float) -> None:
    start = time.perf_counter()
    threading.Timer(after, signal.raise_signal, [signal.SIGINT]).start()
    try:
        work()
    except KeyboardInterrupt:
        print(f"Ctrl-C {after} s into {name} returns in {time.perf_counter() - start - after:.2f} s of wall time")


def pillared_hall(side: int) -> dict[str, object]:
    def square(x: int, y: int, size: float) -> str:
        return f"POLYGON (({x} {y}, {x + size} {y}, {x + size} {y + size}, {x} {y + size}, {x} {y}))"

    return {
        "walkable": square(0, 0, side),
        "obstacles": [square(x, y, 0.5) for x in range(2, side, 4) for y in range(2, side, 4)],
        "exits": [{"line": [[0, 3], [0, 5]]}],
        "crowds": [{"count": 10_000}],
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("door", "room", "tower"):
            time_runs(name, Path(folder))
    command = [sys.executable, "-c", "import throng"]
    start = min(processor_time(lambda: subprocess.run(command, check=True)) for _ in range(3))
    print(f"Starting Python and importing throng, once: {start:.3f} s")

    room, hall = throng.example("room"), pillared_hall(600)
    jam = {"room.width": 100, "room.height": 100, "crowds.0.count": 20_000}
    time_ctrl_c("a run of 20,000 people", lambda: throng.run(room, set=jam), 2)
    time_ctrl_c("a study", lambda: throng.compare([room], runs=1000), 2)
    for after in (1, 6):
        time_ctrl_c("the set-up of 22,500 pillars", lambda: throng.run(hall), after)


if __name__ == "__main__":
    main()
