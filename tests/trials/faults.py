"""Kills the program at, or fails, its writes in turn, and checks what is left. Needs strace."""

import itertools
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from buildings import ifc_hall, tower
from harness import FOLDER, THRONG, call, finish, is_chosen, judge, write

OUT = FOLDER / "out"
FOREIGN = {"notes.txt": b"mine", "lines.csv": b"mine too"}
KILL, FULL = "signal=KILL", "error=ENOSPC"
CALLS = {KILL: "rename unlink write writev pwrite64", FULL: "rename mkdir write writev pwrite64"}


def undated(pdf):
    """Whether it is whole, and its streams but for those that have its date, or offsets that depend on that."""
    objects = re.findall(rb"obj\s*(<<(?:(?!endobj).)*?)stream\r?\n(.*?)endstream", pdf, re.DOTALL)
    return pdf.rstrip().endswith(b"%%EOF"), sorted(stream for head, stream in objects if not re.search(rb"/XRef|/ObjStm|/Metadata", head))


def state():
    """The files that pass for results. Pieces are each whole, and a partial history is named as one."""
    files = {str(path.relative_to(OUT)): path for path in OUT.rglob("*") if path.is_file()}
    unfinished = (".throng-", "pieces/", "history.partial.", "study.unfinished.")
    found = {name: path.read_bytes() for name, path in files.items() if not name.startswith(unfinished)}
    if "summary.json" in found:
        found["summary.json"] = re.sub(rb'"step_time_s": .*', b"", found["summary.json"])
    return {name: undated(content) if name.endswith(".pdf") else content for name, content in found.items()}


def restore():
    shutil.rmtree(OUT)
    shutil.copytree(FOLDER / "earlier", OUT)


class Job:
    """`arguments` gives the command for the earlier result with 1, and for the later with 5. A folder holds a result once it has its `voucher`.
    Without one, each file stands alone."""

    def __init__(self, name, arguments, voucher=None, program=THRONG):
        self.name, self.arguments, self.voucher, self.program = name, arguments, voucher, program
        for folder in (OUT, FOLDER / "earlier"):
            shutil.rmtree(folder, ignore_errors=True)
        OUT.mkdir()
        for file, content in FOREIGN.items():
            (OUT / file).write_bytes(content)
        first = self.run(variant=1)
        self.earlier = state()
        shutil.copytree(OUT, FOLDER / "earlier")
        second = self.run("strace", "-y", "-o", "whole", "-etrace=rename,write,writev,pwrite64")
        self.later = state()
        ran = (first.status, second.status) == (0, 0) and self.earlier != self.later
        judge(f"{name}: other files are left", ran and FOREIGN.items() <= self.later.items(), f"{len(self.later) - len(FOREIGN)} files {'' if ran else second.error}")

    def run(self, *under, variant=5):
        return call(*self.arguments(variant), under=under, program=self.program)

    def is_sound(self, ending, at_rename=False):
        left = state()
        if ending.status == 0:
            return left == self.later
        if self.voucher and self.voucher not in left and ending.status < 0:
            # Cut off among the renames. The next program to use the folder undoes them, even if it then fails.
            # Python would fail before it comes to the folder.
            arguments = self.arguments if self.program == THRONG else seeded("run", building, "--no-images")
            call(*arguments(5), under=["strace", "-o", "trace", f"-einject=write,writev:{FULL}"])
            left = state()
        if at_rename and not self.voucher:
            return left.keys() == self.later.keys() and all(content in (self.earlier[name], self.later[name]) for name, content in left.items())
        return left in (self.earlier, self.later)

    def strike(self, fault, system_call, when):
        """Nothing if the program never came so far."""
        restore()
        ending = self.run("strace", "-o", "trace", f"-etrace={system_call}", f"-einject={system_call}:{fault}:when={when}")
        trace = (FOLDER / "trace").read_text()
        return self.is_sound(ending, system_call == "rename") if "INJECTED" in trace or "killed" in trace else None

    def recovers(self):
        return self.run().status == 0 and state() == self.later

    def report(self, title, outcomes):
        bad = [moment for moment, sound in outcomes.items() if not sound]
        judge(f"{self.name}: {title}", outcomes and not bad, f"{len(outcomes)} moments {bad or ''}")

    def strike_every_call(self):
        for fault, calls in CALLS.items():
            outcomes = {}
            for system_call in calls.split():
                for number in itertools.count(1):
                    when = f"{number}+" if "write" in system_call else number  # a full disk stays full
                    if (sound := self.strike(fault, system_call, when)) is None:
                        break
                    outcomes[system_call, number] = sound and self.recovers()
            self.report(fault, outcomes)

    def strike_every_file(self):
        """For jobs that take seconds. Only the last write of a file fails, so that no later failure hides one that went unnoticed."""
        last_writes, counts = {}, {}
        for system_call, file in re.findall(r"^(\w+)\((?:\d+<(.*?)>)?", (FOLDER / "whole").read_text(), re.MULTILINE):
            counts[system_call] = counts.get(system_call, 0) + 1
            if file.startswith(str(OUT)) and "/lock" not in file:
                last_writes[file] = (system_call, counts[system_call])
        writes = list(last_writes.values())
        renames = [("rename", number) for number in sorted({1, (counts["rename"] + 1) // 2, counts["rename"]})]
        for fault, moments in ((FULL, writes + renames[-1:]), (KILL, writes[-1:] + renames)):
            outcomes = {moment: self.strike(fault, *moment) for moment in moments}
            self.report(fault, outcomes | {"the next run": self.recovers()})

    def cap_files(self, *sizes):
        """A cap on the size of files reaches other threads and programs too, such as ffmpeg."""
        outcomes = {}
        for size in sizes:
            restore()
            ending = self.run("env", "--ignore-signal=XFSZ", "prlimit", f"--fsize={size}")
            outcomes[size, ending.status, ending.error[-200:]] = ending.status == 1 and state() == self.earlier
        self.report("files cut short", outcomes)

    def race(self):
        with ThreadPoolExecutor() as pool:
            outcomes = {}
            for attempt in range(30):
                endings = sorted((ending.status, ending.error) for ending in pool.map(lambda variant: self.run(variant=variant), (1, 5)))
                outcomes[attempt, *endings] = [status for status, _ in endings] in ([0, 0], [0, 2]) and state() in (self.earlier, self.later)
        self.report("two at once", outcomes)

    def forbid(self):
        restore()
        for folder in (FOLDER, OUT):
            folder.chmod(0o555)
        ending = self.run(*["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else [])
        for folder in (FOLDER, OUT):
            folder.chmod(0o755)
        judge(f"{self.name}: an unwritable folder", ending.status == 2 and state() == self.earlier, ending.error.strip())


def seeded(*command):
    return lambda seed: [*command, "--out", "out", "--seed", seed, "--quiet", "--threads", "1"]


def dxf_hall(side):
    corners = "".join(f"10\n{x}\n20\n{y}\n" for x, y in ((0, 0), (side, 0), (side, side), (0, side)))
    return f"0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n6\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n0\nLWPOLYLINE\n8\nWALLS\n90\n4\n70\n1\n{corners}0\nENDSEC\n0\nEOF\n"


def importing(ending, model):
    return lambda variant: ["import", write(f"hall.{ending}", model(10 + variant)), "--out", "out/hall.json", "--threads", "1"]


def exporting(*flags):
    return lambda seed: ["export", f"run{seed}/history.throng", *flags, "--quiet", "--threads", "1"]


room = write("room.json", {"room": {"width": 8, "height": 8}, "crowds": [{"count": 40}]})
smoke = [{"level": "level 1", "extinction": 0.2, "co_ppm": 300, "o2_percent": 19}]
building = write("tower.json", tower(2, people=5, width=14, riders=2) | {"smoke": smoke})
for seed in (1, 5):
    call("run", building, "--out", f"run{seed}", "--seed", seed, "--no-images")

for name, command, voucher in [
    ("run of a room", ["run", room], "summary.json"),
    ("compare", ["compare", room, room, "--runs", "2"], "study.json"),
    ("run of a tower", ["run", building], "summary.json"),
]:
    if is_chosen(name):
        job = Job(name, seeded(*command, "--no-images"), voucher)
        job.strike_every_call()
        job.race()
        job.forbid()

for name, arguments, voucher in [
    ("pictures of a tower", seeded("run", building), "summary.json"),
    ("report", seeded("report", building, "--runs", "2"), "study.json"),
    ("import of DXF", importing("dxf", dxf_hall), None),
    ("import of IFC", importing("ifc", ifc_hall), None),
    ("export in 3D", exporting("--3d", "--image", "out/3d.png", "--size", "400x300"), None),
    ("export of maps", exporting("--image", "out/map.pdf", "--clearing", "out/clearing.svg", "--vti", "out/fields.vti"), None),
    ("export of tracks", exporting("--trajectories", "out/tracks.txt", "--doors-csv", "out/doors.csv", "--rooms-csv", "out/rooms.csv"), None),
    ("export to SQLite", exporting("--trajectories", "out/tracks.sqlite", "--level", "level 1"), None),
    ("export of video", exporting("--video", "out/replay.mp4", "--size", "320x240", "--to", "1"), None),
]:
    if is_chosen(name):
        job = Job(name, arguments, voucher)
        job.strike_every_file()
        largest = max(path.stat().st_size for path in OUT.rglob("*") if path.is_file())
        job.cap_files(largest // 2, largest - 1)
        job.forbid()

if is_chosen("unpacking IFC"):
    job = Job("unpacking IFC", importing("ifc", lambda side: ifc_hall(side).replace("DATA;", "DATA;" + "\n" * 2_000_000)))
    job.cap_files(1_000_000)

if is_chosen("Python"):
    os.environ["PYTHONPATH"] = str(Path(THRONG).parents[1] / "python")
    script = "import sys, throng; throng.run('tower.json', seed=int(sys.argv[1]), threads=1).write('out')"
    job = Job("Python", lambda seed: ["-B", "-c", script, seed], "summary.json", sys.executable)
    job.strike_every_file()
finish()
