"""A run that is stepped, watched and steered from Python."""

import math
import operator
from collections.abc import Mapping
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from throng import _core
from throng.measuring import Measuring, field_options, request_of
from throng.problems import error_at, warn
from throng.result import Result
from throng.scenario import ScenarioLike, scenario_of, within
from throng.scratch import Scratch


class People(NamedTuple):
    """Those who are inside, by rising id."""

    ids: NDArray[np.int32]
    positions: NDArray[np.float64]
    surfaces: NDArray[np.int32]
    """The number of each one's level, stair or lift, counted through the three in that order."""


class Simulation:
    """Takes the arguments of `run`. Left alone, it gives the same numbers."""

    def __init__(
        self,
        scenario: ScenarioLike,
        *,
        seed: int | None = None,
        set: Mapping[str, Any] | None = None,
        model: str | None = None,
        **measuring: Unpack[Measuring],
    ) -> None:
        self._result: Result | None = None
        with Scratch() as self._scratch:
            self._history = self._scratch.path / "history.throng"
            request = request_of(measuring, self._history, None)
            loaded = _core.with_request(scenario_of(scenario, seed=seed, model=model, set=set), request)
            with within(scenario):
                world = _core.make_world(loaded)
                warn(world.warnings)
                self._run = _core.start_run(world, field_options(measuring), self._history)

    @property
    def time(self) -> float:
        """In seconds."""
        return self._run.state()[0]

    @property
    def time_step(self) -> float:
        return self._run.state()[1]

    @property
    def remaining(self) -> int:
        """How many have yet to leave."""
        return self._run.state()[2]

    @property
    def ended(self) -> bool:
        """All are out, the run has stalled, or `result` has been called."""
        return self._run.state()[3]

    @property
    def people(self) -> People:
        return People(*self._run.people())

    def step(self, seconds: float | None = None) -> bool:
        """Takes one step, or as many as `seconds` need. Returns whether the run goes on."""
        if seconds is not None and not seconds >= 0:
            raise error_at("seconds", f"{seconds} is not a time of 0 s or more")
        until = self.time + (self.time_step if seconds is None else seconds)
        while not self.ended and self.time < until and not math.isclose(self.time, until):
            self._run.step()
        return not self.ended

    def steer(self, person: int, velocity: ArrayLike | None) -> None:
        """Gives a person a wish in m/s from now on, or with None hands them back to their route.

        Their free speed, their delay, walls and other bodies still bind them.
        """
        wish = None if velocity is None else np.asarray(velocity, np.float64)
        if wish is not None and wish.shape != (2,):
            raise error_at("velocity", f"expected (vx, vy) in m/s, but found {velocity!r}")
        self._run.steer(self._id_of(person), wish)

    def observe(self, person: int) -> NDArray[np.float32] | None:
        """What a policy would see. None for someone who has left, has yet to arrive or rides a lift."""
        return self._run.observe(self._id_of(person))

    def result(self) -> Result:
        """Ends the run where it stands. If it could have gone on, its status is `time_limit`."""
        if self._result is None:
            core = self._run.conclude()
            self._result = Result(core, self._scratch, self._history)
            warn(core.warnings)
        return self._result

    def _id_of(self, person: int) -> int:
        if not 0 <= operator.index(person) < self._run.count():
            raise error_at("person", f"the ids of this run go from 0 to {self._run.count() - 1}")
        return int(person)
