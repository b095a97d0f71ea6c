"""The command line, and what its help says that it takes."""

import os
import re
import subprocess
from functools import cache

from pages import flags_in


def call(*arguments, folder=None):
    words = [os.environ["THRONG_PROGRAM"], *map(str, arguments)]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)


@cache
def commands():
    return re.findall(r"^  (\w+) ", call("--help").stdout.split("SUBCOMMANDS:")[1].split("\n\n")[0], re.MULTILINE)


@cache
def flags_of(*command):
    listed = re.findall(r"^(?:  -h, +| {10})(--\S+)", call(*command, "--help").stdout, re.MULTILINE)
    assert "--help" in listed
    return set(listed)


def check_usage(words):
    """For a call of throng that is not run."""
    command = [word for word in words[:1] if not word.startswith("-")]
    assert set(command) <= set(commands()), f"throng has no command {command}"
    unknown = set(flags_in(" ".join(words))) - flags_of(*command)
    assert not unknown, f"throng {' '.join(command)} does not take {unknown}"
