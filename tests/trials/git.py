"""Installs the last commit with pip from a clone, deletes the clone, and tries what is installed."""

import shutil
import subprocess

from harness import FOLDER, finish
from installation import ROOT, examine, install

clone = FOLDER / "clone"
subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
install(f"git+{clone.as_uri()}")
shutil.rmtree(clone)
examine()
finish()
