"""Many commuters in few crowds, in the form that Stable-Baselines3 takes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import (
    VecEnvIndices,
    VecEnvStepReturn,
)
from throng import _core
from throng.commute import start_of, worlds_of
from throng.policies import rules
from throng.policies.network import INPUTS, LEAST, MOST, wish_of
from throng.scenario import ScenarioLike

SHARE = 0.04
"""Nearly all of a step's time goes to the crowd, so each run serves several commuters. They seldom meet."""

INTERVAL = 0.3
LONGEST_RUN = 300


class CommuterPool(VecEnv):
    """Each environment is a seat, which passes to a commuter of a new run when its own is out.

    The action is the output of a Network, and the reward -0.1 for each second inside.
    """

    def __init__(self, rooms: Sequence[ScenarioLike], seats: int, seed: int) -> None:
        self._worlds = worlds_of(rooms)
        self._random = np.random.default_rng(seed)
        self._runs = _core.make_episodes(seats, INTERVAL, SHARE, None, LONGEST_RUN)
        self._seated = np.zeros((seats, 2), int)  # the run, and the place among its commuters
        self._waiting: list[tuple[int, int]] = []
        self._actions = np.zeros((seats, 2), np.float32)
        super().__init__(seats, Box(-1, 1, (INPUTS.stop - INPUTS.start,)), Box(LEAST, MOST, dtype=np.float64))

    def _rows(self) -> NDArray[np.intp]:
        return np.searchsorted(self._now.episodes, self._seated[:, 0]) + self._seated[:, 1]

    def _fill(self, seats: NDArray[np.intp]) -> None:
        self._seated[seats, 0] = -1
        for seat in seats:
            if not self._waiting:
                run = int(np.setdiff1d(np.arange(self.num_envs), self._seated[:, 0])[0])
                self._runs.start([start_of(run, self._worlds, int(self._random.integers(2**32)))])
                self._now = self._runs.commuters()
                self._waiting = [(run, place) for place in range(np.count_nonzero(self._now.episodes == run))]
            self._seated[seat] = self._waiting.pop()

    def reset(self) -> NDArray[np.float32]:
        self._waiting = []
        self._fill(np.arange(self.num_envs))
        return self._now.observations[self._rows(), INPUTS]

    def step_async(self, actions: NDArray[np.float32]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        rows, before = self._rows(), self._now
        wishes = rules.route(before.observations)
        wishes[rows] = wish_of(before.observations[rows], self._actions)
        self._runs.step(wishes.astype(float))
        self._now = now = self._runs.commuters()
        out = ~np.isnan(now.exit_times[rows])
        rewards = -0.1 * np.maximum(np.fmin(now.exit_times[rows], now.times[rows]) - before.times[rows], 0)
        ended = out | now.over[rows]
        infos: list[dict[str, Any]] = [{} for _ in rows]
        for seat in np.flatnonzero(ended):
            infos[seat] = {
                "terminal_observation": now.observations[rows[seat], INPUTS],
                "TimeLimit.truncated": not out[seat],
                "episode": {"r": -now.times[rows[seat]], "l": now.times[rows[seat]] / INTERVAL},
            }
        self._fill(np.flatnonzero(ended))
        return self._now.observations[self._rows(), INPUTS], rewards, ended, infos

    def close(self) -> None:
        self._waiting = []

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name, None) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: VecEnvIndices = None) -> None:
        raise NotImplementedError("seats have no environments of their own")

    def env_method(
        self, method_name: str, *arguments: object, indices: VecEnvIndices = None, **named: object
    ) -> list[Any]:
        raise NotImplementedError("seats have no environments of their own")

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
