"""Folders for what a result reads later, such as its history."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path
from types import TracebackType
from typing import Self


def _remove(path: Path, owner: int) -> None:
    if os.getpid() == owner:  # and not a forked child
        shutil.rmtree(path, ignore_errors=True)


class Scratch:
    """A temporary folder that lasts as long as this object, or until an error leaves its `with` block."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="throng-"))
        self._remove = weakref.finalize(self, _remove, self.path, os.getpid())

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if error is not None:
            self._remove()
