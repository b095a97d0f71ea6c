"""Throng simulates a crowd leaving a floor plan, and maps its flow."""

from throng import _core
from throng.problems import InputError, Problem, ThrongWarning
from throng.scenario import example, examples

__version__ = _core.version()

__all__ = [
    "InputError",
    "Problem",
    "ThrongWarning",
    "example",
    "examples",
]
