"""Errors and warnings, each with its place."""

import inspect
import warnings
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """Something wrong or doubtful in the input."""

    place: str
    """A path in the scenario such as `exits[1].line`, an argument or a file. It may be empty."""
    message: str
    point: tuple[float, float] | None = None
    """The spot on the plan, where there is one."""

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class InputError(ValueError):
    """Input that the caller has to mend. `problems` has all that were found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:30]]
        if len(self.problems) > len(lines):
            lines.append(f"... and {len(self.problems) - len(lines)} more problems")
        return "\n".join(lines)


class ThrongWarning(UserWarning):
    """Input that is allowed but probably not meant, or a result that needs care."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


def error_at(place: str, message: str) -> InputError:
    return InputError([Problem(place, message)])


def warn(problems: Iterable[Problem]) -> None:
    """Issues a warning for each, at the line that called into the package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "throng":
        level, frame = level + 1, frame.f_back
    for problem in problems:
        warnings.warn(ThrongWarning(problem), stacklevel=level)
