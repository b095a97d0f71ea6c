"""Runs a policy from many starts, so that it can be held against another from the same ones."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from throng import _core
from throng.commute import Scenarios, seed_of, start_of, worlds_of
from throng.policies import Policy, load
from throng.problems import error_at

_AT_ONCE = 32


@dataclass(frozen=True)
class Trial:
    """One run, to its end."""

    seed: int
    commuters: NDArray[np.int32]
    """Their ids. The first is the one that `throng:Commute-v0` steers with this seed."""
    exit_time_s: NDArray[np.float64]
    """Of everyone, by id. It is NaN for those who did not get out."""
    path: NDArray[np.float64]
    """The time, x and y of the first commuter at each of their wishes."""


def _wishes_of(policy: Policy, observations: NDArray[np.float32]) -> NDArray[np.float32]:
    wishes, shape = policy(observations), (len(observations), 2)
    if np.shape(wishes) != shape:
        raise error_at("policy", f"must give a wish for each row, in the shape {shape}, but gave {np.shape(wishes)}")
    return wishes


def try_policy(
    scenario: Scenarios,
    policy: str | os.PathLike[str] | Policy,
    seeds: Iterable[int],
    *,
    share: float = 0,
    set: Mapping[str, Any] | None = None,
    interval: float = 0.1,
    person: int | None = None,
    until: float | None = None,
) -> list[Trial]:
    """A trial for each seed, in which one person or else `share` of them follow the policy.

    A policy of your own must take rows of observations. The other arguments are those of the environment.
    """
    decide = load(policy) if isinstance(policy, str | os.PathLike) else policy
    worlds, trials, left = worlds_of(scenario, set), [], iter(seeds)
    while batch := [seed_of(seed) for seed in islice(left, _AT_ONCE)]:
        episodes = _core.make_episodes(len(batch), interval, share, person, until)
        episodes.start([start_of(number, worlds, seed) for number, seed in enumerate(batch)])
        now = episodes.commuters()
        firsts = np.searchsorted(now.episodes, np.arange(len(batch)))
        places, acted = [], []
        while (acts := now.act & ~now.over).any():
            places.append(np.column_stack([now.times[firsts], now.positions[firsts]]))
            acted.append(acts[firsts])
            wishes = np.zeros((len(acts), 2))
            wishes[acts] = _wishes_of(decide, now.observations[acts])
            episodes.step(wishes)
            now = episodes.commuters()
        episodes.finish()
        paths, shown = np.reshape(places, (-1, len(batch), 3)), np.array(acted, bool).reshape(-1, len(batch))
        for k, seed in enumerate(batch):
            trials.append(Trial(seed, now.ids[now.episodes == k], episodes.exit_times(k), paths[shown[:, k], k]))
    return trials
