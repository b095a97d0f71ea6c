"""Kills the program at, or fails, each of its writes in turn, and checks what is left. Needs strace."""

import itertools
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

from harness import FOLDER, call, finish, judge, write

OUT = FOLDER / "out"
FOREIGN = {"notes.txt": b"mine", "lines.csv": b"mine too"}
room = write("room.json", {"room": {"width": 8, "height": 8}, "crowds": [{"count": 40}]})


def state():
    """The files that pass for results. Pieces are each whole, and a partial history is named as one."""
    files = {str(path.relative_to(OUT)): path for path in OUT.rglob("*") if path.is_file()}
    unfinished = (".throng-", "pieces/", "history.partial.", "study.unfinished.")
    found = {name: path.read_bytes() for name, path in files.items() if not name.startswith(unfinished)}
    if "summary.json" in found:
        found["summary.json"] = json.loads(found["summary.json"]) | {"step_time_s": None}
    return found


def restore():
    shutil.rmtree(OUT)
    shutil.copytree(FOLDER / "earlier", OUT)


def strike(command, voucher):
    def arguments(seed):
        return [*command, "--out", "out", "--seed", seed, "--no-images", "--quiet", "--threads", "1"]

    for folder in (OUT, FOLDER / "earlier"):
        shutil.rmtree(folder, ignore_errors=True)
    OUT.mkdir()
    for name, content in FOREIGN.items():
        (OUT / name).write_bytes(content)
    call(*arguments(1))
    earlier = state()
    shutil.copytree(OUT, FOLDER / "earlier")
    call(*arguments(5))
    later = state()
    judge(f"{command[0]}: other files are left", FOREIGN.items() <= later.items() and earlier != later)

    for fault, calls in [("signal=KILL", "rename unlink write writev pwrite64"), ("error=ENOSPC", "rename mkdir write writev pwrite64")]:
        tried, bad = 0, []
        for system_call in calls.split():
            for number in itertools.count(1):
                restore()
                when = f"{number}+" if "write" in system_call else number  # a full disk stays full
                call(*arguments(5), under=["strace", "-o", "trace", f"-etrace={system_call}", f"-einject={system_call}:{fault}:when={when}"])
                trace = (FOLDER / "trace").read_text()
                if "INJECTED" not in trace and "killed" not in trace:
                    break
                tried += 1
                left = state()
                if voucher not in left and "KILL" in fault:
                    # Cut off among the renames. The next program to use the folder undoes them, even if it then fails.
                    call(*arguments(5), under=["strace", "-o", "trace", "-einject=write,writev:error=ENOSPC"])
                    left = state()
                if left not in (earlier, later) or call(*arguments(5)).status != 0 or state() != later:
                    bad.append(f"{system_call} {number}")
        judge(f"{command[0]}: {fault}", tried > 0 and not bad, f"{tried} moments {bad or ''}")

    with ThreadPoolExecutor() as pool:
        outcomes = []
        for _ in range(30):
            statuses = sorted(ending.status for ending in pool.map(lambda seed: call(*arguments(seed)), (1, 5)))
            outcomes.append(statuses in ([0, 0], [0, 2]) and state() in (earlier, later))
    judge(f"{command[0]}: two at once", all(outcomes), "30 times")

    restore()
    for folder in (FOLDER, OUT):
        folder.chmod(0o555)
    ending = call(*arguments(5), under=["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else [])
    for folder in (FOLDER, OUT):
        folder.chmod(0o755)
    judge(f"{command[0]}: an unwritable folder", ending.status == 2 and state() == earlier, ending.error.strip())


strike(["run", room], "summary.json")
strike(["compare", room, room, "--runs", "2"], "study.json")
finish()
