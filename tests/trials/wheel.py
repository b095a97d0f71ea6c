"""Builds the wheel, and tries it in a new virtual environment."""

import subprocess

from harness import finish
from installation import ROOT, USER, examine, install

subprocess.run([ROOT / "dev", "wheel"], env=USER, check=True)
(wheel,) = ROOT.glob("build/wheel/*.whl")
install(wheel)
examine()
finish()
