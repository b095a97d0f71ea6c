"""The cost of a run from Python, over that from the command line. Takes the program's path.

Both write the same files. The time is that of the processor, so that other work on the machine counts for little.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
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


def ratio_of(name: str, folder: Path) -> float:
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
    return ratio


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        ratios = [ratio_of(name, Path(folder)) for name in ("door", "room", "tower")]
    start = [
        processor_time(lambda: subprocess.run([sys.executable, "-c", "import throng"], check=True)) for _ in range(3)
    ]
    print(f"Starting Python and importing throng, once: {statistics.median(start):.3f} s")
    return int(max(ratios) > MOST)


if __name__ == "__main__":
    sys.exit(main())
