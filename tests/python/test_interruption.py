"""Each case would far outlast its timeout, and Python waits at its end for work that goes on."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import pathlib, signal, tempfile, threading, time
import throng

def interrupt():  # which can only run if the call lets go of the GIL
    while not any(pathlib.Path(tempfile.gettempdir()).glob("throng-*/*")):
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)

jam = {{"room": {{"width": 100, "height": 100, "exit_width": 0.8}}, "crowds": [{{"count": 20000, "delay": 3000}}]}}
threading.Thread(target=interrupt).start()
try:
    {call}
except KeyboardInterrupt:
    print("then", throng.run(throng.example("door"), set={{"crowds.0.count": 5}}).summary["evacuated"])
"""


@pytest.mark.parametrize("call", ["throng.run(jam)", "throng.compare([jam], runs=100)"])
def test_ctrl_c_stops_the_work_and_leaves_nothing(call, tmp_path):
    words = [sys.executable, "-B", "-c", PROGRAM.format(call=call)]
    done = subprocess.run(
        words, env={**os.environ, "TMPDIR": str(tmp_path)}, capture_output=True, text=True, timeout=100, check=False
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "then 5\n", "")
    assert not any(tmp_path.iterdir())
