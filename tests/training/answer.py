"""Prints the tables of docs/commuting.md, and draws its picture."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import throng
from matplotlib import pyplot
from numpy.typing import ArrayLike, NDArray
from rooms import unseen_rooms
from scipy import stats
from throng import Trial, policies, try_policy

HALL = {"format": 1, "name": "Hall", "room": {"width": 15, "height": 12, "exit_width": 1.2}, "crowds": [{"count": 200}]}
EXAMPLES = ["door", "pillar", "lecture-hall", "office", "school"]
STARTS = range(200)


def mean_with_interval(values: ArrayLike, scale: float = 1, digits: int = 1) -> str:
    """With its 95 % interval by Student's t."""
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    return "{:.{d}f} ({:.{d}f} to {:.{d}f})".format(*(scale * np.array([np.mean(values), low, high])), d=digits)


def times_of(trials: Sequence[Trial]) -> NDArray[np.float64]:
    """The first commuter's. Whoever did not get out makes every figure NaN, so they cannot go unnoticed."""
    return np.array([trial.exit_time_s[trial.commuters[0]] for trial in trials])


def saving(base: NDArray[np.float64], times: NDArray[np.float64]) -> str:
    return mean_with_interval(base - times, 100 / base.mean())


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def compare_policies(learned: policies.Policy) -> None:
    def at_full_speed(observation: ArrayLike) -> NDArray[np.float32]:
        wish = learned(observation)
        return wish / np.linalg.norm(wish, axis=-1, keepdims=True)

    def on_the_route(observation: ArrayLike) -> NDArray[np.float32]:
        return policies.rules.route(observation) * np.linalg.norm(learned(observation), axis=-1, keepdims=True)

    rooms = unseen_rooms()
    base = try_policy(rooms, "route", STARTS)
    row("Policy", "Out after (s)", "Saved (%)", "Sooner in", "Lost by all others together (s)")
    row("route", f"{times_of(base).mean():.1f}", "", "", "")
    tried = {name: policies.load(name) for name in policies.names() if name not in ("route", "learned")}
    for name, policy in (
        tried | {"learned": learned, "its turns alone": at_full_speed, "its pace alone": on_the_route}
    ).items():
        trials = try_policy(rooms, policy, STARTS)
        times = times_of(trials)
        lost = [np.delete(one.exit_time_s - other.exit_time_s, one.commuters).sum() for one, other in zip(trials, base)]
        sooner = f"{np.mean(times < times_of(base)):.0%}"
        row(name, f"{times.mean():.1f}", saving(times_of(base), times), sooner, mean_with_interval(lost, digits=0))


def compare_examples(learned: policies.Policy) -> None:
    row("Scenario", "By the route (s)", "Saved (%)")
    scenarios = {name: throng.example(name) for name in EXAMPLES}
    scenarios["pillar, design set"] = throng.example("pillar") | {"model": {"set": "design"}}
    scenarios["pillar, headway"] = throng.example("pillar") | {"model": {"name": "headway"}}
    for name, scenario in scenarios.items():
        base, times = (times_of(try_policy(scenario, policy, STARTS)) for policy in ("route", learned))
        row(name, f"{base.mean():.1f}", saving(base, times))


def compare_shares(learned: policies.Policy) -> None:
    rooms, starts = unseen_rooms(), STARTS[:50]
    base = try_policy(rooms, "route", starts)
    row("Share", "They save (%)", "The others save (%)", "The room clears later by (%)", "Runs that stall")
    for share in (0.1, 0.5, 1):
        trials = try_policy(rooms, learned, starts, share=share)
        pairs = [(one, other) for one, other in zip(trials, base) if not np.isnan(one.exit_time_s).any()]
        own = np.array([[run.exit_time_s[pair[0].commuters].mean() for run in pair] for pair in pairs])
        last = np.array([[run.exit_time_s.max() for run in pair] for pair in pairs])
        others = ""
        if share < 1:
            rest = np.array([[np.delete(run.exit_time_s, pair[0].commuters).mean() for run in pair] for pair in pairs])
            others = saving(rest[:, 1], rest[:, 0])
        later = mean_with_interval(last[:, 0] - last[:, 1], 100 / last[:, 1].mean())
        row(f"{share:.0%}", saving(own[:, 1], own[:, 0]), others, later, len(trials) - len(pairs))


def draw(learned: policies.Policy, file: Path) -> None:
    base, trials = (try_policy(HALL, policy, range(1000)) for policy in ("route", learned))
    figure, (paths, savings) = pyplot.subplots(1, 2, figsize=(13, 4.7), layout="compressed")
    throng.run(HALL).plot("direction", ax=paths, cmap="Greys", vmax=2)
    for number, (plain, trial) in enumerate(zip(base[:14], trials)):
        labels = ("route", "learned") if number == 0 else (None, None)
        paths.plot(*plain.path[:, 1:].T, color="#0072b2", linewidth=1, zorder=6, label=labels[0])
        paths.plot(*trial.path[:, 1:].T, color="#d55e00", linewidth=1.4, zorder=7, label=labels[1])
        paths.plot(*trial.path[0, 1:], "o", color="black", markersize=3.5, zorder=8)
    paths.legend(loc="upper left", framealpha=1).set_zorder(9)
    paths.set_title("14 starts, over the crowd's mean direction", fontsize="medium")

    x, y = np.array([trial.path[0, 1:] for trial in trials]).T
    edges = [np.linspace(0, 15, 6), np.linspace(0, 12, 6)]
    saved = stats.binned_statistic_2d(x, y, times_of(base) - times_of(trials), bins=edges).statistic
    throng.plot_plan(HALL, ax=savings)
    most = np.abs(saved).max()
    cells = savings.pcolormesh(*edges, saved.T, cmap="PuOr", vmin=-most, vmax=most, zorder=2)
    for (column, line), value in np.ndenumerate(saved):
        colour = "white" if abs(value) > 0.6 * most else "black"
        savings.text(
            edges[0][column : column + 2].mean(),
            edges[1][line : line + 2].mean(),
            f"{value:.1f}",
            ha="center",
            va="center",
            color=colour,
        )
    figure.colorbar(cells, ax=savings, label="time saved (s)")
    savings.set_title("The mean time saved by starting place, from 1,000 starts", fontsize="medium")
    figure.savefig(file, dpi=90)
    row("the hall", f"{times_of(base).mean():.1f}", saving(times_of(base), times_of(trials)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--policy", default="learned", help="a file of weights, in place of those that ship")
    arguments = parser.parse_args()
    learned = policies.load(arguments.policy)
    compare_policies(learned)
    compare_shares(learned)
    compare_examples(learned)
    draw(learned, arguments.picture)


if __name__ == "__main__":
    main()
