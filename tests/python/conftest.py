import os
import subprocess

import matplotlib
import pytest

matplotlib.use("agg")


@pytest.fixture(scope="session")
def command_line():
    def call(*arguments, status=0, flags=("--no-images",)):
        words = [os.environ["THRONG_PROGRAM"], *map(str, arguments), "--quiet", *flags]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done

    return call
