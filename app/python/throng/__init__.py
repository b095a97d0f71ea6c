"""Throng simulates a crowd leaving a floor plan, and maps its flow."""

import gymnasium

from throng import _core, policies
from throng.comparing import compare, open_study, sweep
from throng.fields import Fields
from throng.plans import ImportedPlan, import_plan, plot_plan
from throng.problems import InputError, Problem, ThrongWarning
from throng.result import Result
from throng.running import run
from throng.scenario import example, examples
from throng.simulation import Simulation
from throng.study import Difference, FieldDifferences, Study
from throng.tables import Table
from throng.tracks import analyze
from throng.trials import Trial, try_policy

__version__ = _core.version()

gymnasium.register("Commute-v0", "throng.commute:CommuteEnv", vector_entry_point="throng.commute:CommuteVectorEnv")

__all__ = [
    "Difference",
    "FieldDifferences",
    "Fields",
    "ImportedPlan",
    "InputError",
    "Problem",
    "Result",
    "Simulation",
    "Study",
    "Table",
    "ThrongWarning",
    "Trial",
    "analyze",
    "compare",
    "example",
    "examples",
    "import_plan",
    "open_study",
    "plot_plan",
    "policies",
    "run",
    "sweep",
    "try_policy",
]
