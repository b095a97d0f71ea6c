"""Runs a sweep as a job array on a one-node Slurm of its own, on loopback. Needs root, slurm-wlm and munge."""

import atexit
import os
import socket
import subprocess
import time
from pathlib import Path

from harness import FOLDER, THRONG, call, finish, judge

SCRIPT = Path(__file__).resolve().parents[2] / "packaging/study.sbatch"
STUDY = ["sweep", "room.json", "--set", "crowds.0.count=400", "--positions", "6", "--runs", "24"]
HOST = socket.gethostname().split(".")[0]
os.environ |= {"SLURM_CONF": str(FOLDER / "slurm.conf"), "THRONG": THRONG}


def slurm(*command):
    return subprocess.run(command, cwd=FOLDER, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(slurm("squeue") + slurm("sinfo", "-R"))
        time.sleep(0.1)


def start_cluster():
    (FOLDER / "slurm.conf").write_text(f"""
        ClusterName=trial
        SlurmctldHost={HOST}(127.0.0.1)
        CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
        AuthInfo=socket={FOLDER}/munge
        StateSaveLocation={FOLDER}/state
        SlurmdSpoolDir={FOLDER}/spool
        SlurmctldPidFile={FOLDER}/slurmctld.pid
        SlurmdPidFile={FOLDER}/slurmd.pid
        ProctrackType=proctrack/linuxproc
        SelectType=select/cons_tres
        SelectTypeParameters=CR_CPU
        NodeName={HOST} NodeAddr=127.0.0.1 CPUs=2
        PartitionName=all Nodes={HOST} Default=YES State=UP
    """)
    (FOLDER / "key").write_bytes(os.urandom(128))
    munge = [f"--{flag}={FOLDER}/{name}" for flag, name in [("socket", "munge"), ("key-file", "key"), ("pid-file", "munge.pid"), ("seed-file", "seed")]]
    for daemon in (["munged", "--foreground", "--force", *munge], ["slurmctld", "-D"], ["slurmd", "-D"]):
        process = subprocess.Popen(daemon, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        atexit.register(process.wait)
        atexit.register(process.terminate)
        time.sleep(2)
    wait_until(lambda: slurm("sinfo", "-h", "-o", "%t") == "idle")


def submit(out, *options):
    return slurm("sbatch", "--parsable", *options, SCRIPT, *STUDY, "--out", out)


def merge(out, shares):
    job = submit(out, f"--dependency=afterany:{shares}", "--cpus-per-task=2")
    wait_until(lambda: not slurm("squeue", "-h"))
    return (FOLDER / f"slurm-{job}.out").read_text()


def files_in(name):
    return {path.relative_to(FOLDER / name): path.read_bytes() for path in (FOLDER / name).rglob("*") if path.is_file()}


def kill_first_task(out, shares):
    wait_until(lambda: len(list((FOLDER / out).glob("pieces/*.piece"))) >= 6)
    slurm("scancel", "--batch", "--signal=KILL", f"{shares}_1")


start_cluster()
call("example")
call(*STUDY, "--out", "local")
local = files_in("local")

merge("plain", submit("plain", "--array=0-3"))
judge("four shares equal a local run", len(local) > 100 and files_in("plain") == local, f"{len(local)} files")

shares = submit("killed", "--array=1-4")
kill_first_task("killed", shares)
said = merge("killed", shares)
judge("the merge names a killed task", "unfinished: 1/4." in said, said.strip())
slurm("scontrol", "requeue", f"{shares}_1")
slurm("scontrol", "update", f"JobId={shares}_1", "StartTime=now")
merge("killed", shares)
judge("and equals it after a requeue", files_in("killed") == local)
finish()
