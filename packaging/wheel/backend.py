"""What pip calls to build from source. It runs `./dev wheel`, which brings the compiler and the libraries."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scikit_build_core.build import build_sdist

__all__ = ["build_sdist", "build_wheel"]


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    # pip isolates this process through PYTHONPATH, which would also reach the Pythons that ./dev starts.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if subprocess.run(["bash", "dev", "wheel", sys.executable], env=environment, check=False).returncode != 0:
        sys.exit("./dev wheel failed, as it says above.")
    (wheel,) = Path("build/wheel").glob("*.whl")
    shutil.copy(wheel, wheel_directory)
    return wheel.name
