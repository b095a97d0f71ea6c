"""Builds the conda package of the last commit in a clone, installs it, deletes the clone, and tries it."""

import re
import shutil
import subprocess

from harness import finish, judge
from installation import ROOT, USER
from whole_program import PREFIX, examine, passing_clone

pins = dict(re.findall(r"- (\S+)=([\d.]+)", (ROOT / "environment.yml").read_text()))
asked = re.findall(r"- (\S+) ([\d.]+)\.\*", (ROOT / "packaging/recipe.yaml").read_text())
stale = sorted({name for name, version in asked if pins.get(name, version) != version})
judge("the recipe has the pins of environment.yml", asked and not stale, ", ".join(stale))

manager = next(filter(None, (shutil.which(name, path=USER["PATH"]) for name in ("micromamba", "mamba", "conda"))))
with passing_clone() as (clone, dev):
    dev("package")
    channels = ["--override-channels", "--channel", clone / "build/conda", "--channel", "conda-forge"]
    subprocess.run([manager, "create", "--yes", "--quiet", "--prefix", PREFIX, *channels, "throng"], env=USER, check=True)
examine()
finish()
