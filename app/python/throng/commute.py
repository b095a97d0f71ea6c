"""One person in a crowd, steered by a policy: the Gymnasium environment `throng:Commute-v0`."""

import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, ClassVar, NoReturn

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from throng import _core
from throng.problems import error_at
from throng.scenario import ScenarioLike, example, world_of

PARTS = _core.observation_parts()
"""The slice of an observation that each of its parts takes."""

Scenarios = ScenarioLike | Sequence[ScenarioLike] | None


def worlds_of(scenario: Scenarios, set: Mapping[str, Any] | None = None) -> list[_core.World]:
    """Without a scenario, the example of a pillar before a door."""
    if scenario is None:
        scenario = example("pillar")
    scenarios = [scenario] if isinstance(scenario, str | os.PathLike | Mapping) else list(scenario)
    if not scenarios:
        raise error_at("scenario", "the list is empty")
    return [world_of(one, set=set) for one in scenarios]


def seed_of(seed: object) -> int:
    """Gymnasium takes only Python's own integers, and the library only those of 64 bits."""
    if not isinstance(seed, Integral) or not 0 <= int(seed) < 2**64:
        raise error_at("seed", f"expected a whole number from 0 to 2**64 - 1, but found {seed!r}")
    return int(seed)


def start_of(number: int, worlds: Sequence[_core.World], seed: int) -> tuple[int, _core.World, int]:
    """The seed chooses the scenario, places its crowd and picks the commuter."""
    return number, worlds[seed % len(worlds)], seed


def _observation_space() -> Box:
    return Box(-1, 1, (max(part.stop for part in PARTS.values()),), np.float32)


class _Commutes:
    """What the single and the vector form share."""

    def __init__(
        self,
        count: int,
        scenario: Scenarios = None,
        *,
        set: Mapping[str, Any] | None = None,
        interval: float = 0.1,
        person: int | None = None,
        until: float | None = None,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:  # Stable-Baselines3 asks for one, and goes on without it after a TypeError
            raise TypeError("there is no render mode; plot info['position'] over a result's map")
        if count < 1:
            raise error_at("num_envs", "must be 1 or more")
        if person is not None and person < 0:
            raise error_at("person", "must be an id, from 0 up")
        self.worlds = worlds_of(scenario, set)
        self.episodes = _core.make_episodes(count, interval, 0, person, until)
        self.seeds = np.zeros(count, np.uint64)
        self.clock = np.zeros(count)
        self.started = False

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "the environment cannot be pickled or copied; make another with gymnasium.make, "
            "which reaches the same state from the same seed and actions"
        )

    def start(self, seeds: Mapping[int, int]) -> None:
        self.started = False
        self.episodes.start([start_of(number, self.worlds, seed) for number, seed in seeds.items()])
        self.seeds[list(seeds)] = list(seeds.values())
        self.started = True

    def act(self, actions: ArrayLike) -> None:
        if not self.started:  # after an interrupted reset, the seeds and the clock are those of the episode before
            raise RuntimeError("call reset before step")
        wishes = np.asarray(actions, np.float64)
        if wishes.shape != (len(self.seeds), 2):
            raise error_at("action", "must be two numbers for each commuter")
        self.episodes.step(wishes)

    def look(self) -> tuple[_core.Commuters, NDArray[np.float64], dict[str, Any]]:
        """The commuters, the seconds that they have spent inside since the last look, and the infos."""
        now = self.episodes.commuters()
        clock = np.fmin(now.exit_times, now.times)
        spent, self.clock = clock - self.clock, clock
        infos = {
            "seed": self.seeds,
            "person": now.ids,
            "time_s": clock,
            "position": now.positions,
            "surface": now.surfaces,
        }
        return now, spent, {name: values.copy() for name, values in infos.items()}


def _drawn_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**32))


class CommuteEnv(gymnasium.Env[NDArray[np.float32], NDArray[np.float32]]):
    """The action is a wish velocity, as a share of the commuter's free speed. Each second costs a reward of 1.

    `scenario` is a path, a dict or a list of those, and `set` changes it as in `throng.run`. A wish holds for
    `interval` seconds. `person` is the commuter's id, which by default follows from the seed. An episode is
    truncated when the run stalls, or at `until` simulated seconds.
    """

    def __init__(self, scenario: Scenarios = None, **options: Any) -> None:
        self._commutes = _Commutes(1, scenario, **options)
        self.observation_space = _observation_space()
        self.action_space = Box(-1, 1, (2,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if options:
            raise error_at("options", "there are none")
        seed = None if seed is None else seed_of(seed)
        super().reset(seed=seed)
        self._commutes.start({0: _drawn_seed(self.np_random) if seed is None else seed})
        now, _, infos = self._commutes.look()
        return now.observations[0].copy(), self._info_of(infos)

    def step(self, action: ArrayLike) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        self._commutes.act(np.asarray(action)[np.newaxis])
        now, spent, infos = self._commutes.look()
        info, out = self._info_of(infos), not np.isnan(now.exit_times[0])
        if now.over[0]:
            info["exit_time_s"] = float(now.exit_times[0])
        return now.observations[0].copy(), -float(spent[0]), out, bool(now.over[0]) and not out, info

    @staticmethod
    def _info_of(infos: dict[str, Any]) -> dict[str, Any]:
        return {name: values[0] if values.ndim > 1 else values[0].item() for name, values in infos.items()}


class CommuteVectorEnv(VectorEnv[NDArray[np.float32], NDArray[np.float32], NDArray[Any]]):
    """`num_envs` of CommuteEnv, stepped in parallel by one call. It gives the same numbers as they would."""

    metadata: ClassVar[dict[str, Any]] = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # type: ignore[misc]

    def __init__(self, num_envs: int = 1, scenario: Scenarios = None, **options: Any) -> None:
        self._commutes = _Commutes(num_envs, scenario, **options)
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        self._over = np.zeros(num_envs, bool)
        self.num_envs = num_envs
        self.single_observation_space = _observation_space()
        self.single_action_space = Box(-1, 1, (2,), np.float32)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | NDArray[np.integer] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """One seed s stands for s, s + 1 and so on."""
        if not isinstance(seed, Sequence | np.ndarray):
            seed = [None if seed is None else seed_of(seed) + k for k in range(self.num_envs)]
        seeds = [None if one is None else seed_of(one) for one in seed]
        if len(seeds) != self.num_envs:
            raise error_at("seed", f"must be one number, or {self.num_envs}")
        if options:
            raise error_at("options", "there are none")
        self._randoms = [
            old if one is None else seeding.np_random(one)[0] for old, one in zip(self._randoms, seeds, strict=True)
        ]
        self._commutes.start({k: _drawn_seed(self._randoms[k]) if one is None else one for k, one in enumerate(seeds)})
        self._over[:] = False
        now, _, infos = self._commutes.look()
        return now.observations, self._with_masks(infos)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        self._commutes.act(actions)
        renewed = self._over
        if renewed.any():
            self._commutes.start({int(k): _drawn_seed(self._randoms[k]) for k in np.flatnonzero(renewed)})
        now, spent, infos = self._commutes.look()
        infos = self._with_masks(infos)
        self._over = now.over & ~renewed
        out = self._over & ~np.isnan(now.exit_times)
        if self._over.any():
            infos |= {"exit_time_s": now.exit_times.copy(), "_exit_time_s": self._over.copy()}
        return now.observations, np.where(renewed, 0, -spent), out, self._over & ~out, infos

    def _with_masks(self, infos: dict[str, Any]) -> dict[str, Any]:
        return infos | {f"_{name}": np.ones(self.num_envs, bool) for name in infos}
