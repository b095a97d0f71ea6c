"""What the trials share. Each takes the program's path, prints a line for each case, and fails if any does."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

THRONG = str(Path(sys.argv[1]).resolve())
scratch = tempfile.TemporaryDirectory()
FOLDER = Path(scratch.name)
failures = []


@dataclass
class Ending:
    status: int
    error: str
    seconds: float
    megabytes: float
    processor_seconds: float


def call(*arguments, under=(), patience=600, program=THRONG):
    Path("/proc/self/clear_refs").write_text("5")  # or the child would inherit this process's peak of memory
    start = time.perf_counter()
    command = [*under, program, *map(str, arguments)]
    child = subprocess.Popen(command, cwd=FOLDER, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    timer = threading.Timer(patience, child.kill)
    timer.start()
    error = child.stderr.read().decode(errors="replace")
    _, status, usage = os.wait4(child.pid, 0)
    timer.cancel()
    return Ending(os.waitstatus_to_exitcode(status), error, time.perf_counter() - start, usage.ru_maxrss / 1000, usage.ru_utime + usage.ru_stime)


def write(name, content):
    (FOLDER / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return name


def box(left, bottom, right, top):
    return f"POLYGON (({left} {bottom}, {right} {bottom}, {right} {top}, {left} {top}, {left} {bottom}))"


def is_chosen(name):
    """Words after the program's path pick the cases whose names have one of them."""
    return len(sys.argv) == 2 or any(word in name for word in sys.argv[2:])


def judge(name, passed, detail=""):
    print(f"{'pass' if passed else 'FAIL'}  {name:<52}{detail}", flush=True)
    if not passed:
        failures.append(name)


def finish():
    sys.exit(f"Failed: {', '.join(failures)}" if failures else 0)
