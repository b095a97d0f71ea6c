"""Installs the last commit with pip from a clone, deletes the clone, and tries what is installed."""

import shutil

from harness import finish
from installation import cloned, examine, install

clone = cloned()
install(f"git+{clone.as_uri()}")
shutil.rmtree(clone)
examine()
finish()
