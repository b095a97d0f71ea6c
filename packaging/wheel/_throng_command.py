"""The `throng` command. It lies beside the package, so that it starts without importing NumPy and Gymnasium."""

import os
import signal
import sys
from importlib.util import find_spec


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "throng", "bin", "throng")
    if find_spec("ifcopenshell") is not None:
        os.environ.setdefault("THRONG_IFC_PYTHON", sys.executable)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that
    os.execv(program, ["throng", *sys.argv[1:]])
