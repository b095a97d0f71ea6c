"""Throng simulates a crowd leaving a floor plan, and maps its flow."""

from throng import _core
from throng.comparing import compare, open_study, sweep
from throng.fields import Fields
from throng.plans import ImportedPlan, import_plan, plot_plan
from throng.problems import InputError, Problem, ThrongWarning
from throng.result import Result
from throng.running import run
from throng.scenario import example, examples
from throng.study import Difference, FieldDifferences, Study
from throng.tables import Table
from throng.tracks import analyze

__version__ = _core.version()

__all__ = [
    "Difference",
    "FieldDifferences",
    "Fields",
    "ImportedPlan",
    "InputError",
    "Problem",
    "Result",
    "Study",
    "Table",
    "ThrongWarning",
    "analyze",
    "compare",
    "example",
    "examples",
    "import_plan",
    "open_study",
    "plot_plan",
    "run",
    "sweep",
]
