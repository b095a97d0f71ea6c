"""Fits a parameter set of the model foresight by CMA-ES, or judges one. Start it with `./dev calibrate`."""

import argparse
import json
import math
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue

import cma
from objective import Figures, Json, Term, design_terms, measured_terms, passage_terms

# Left free, the relaxation time falls below a step, and results would then depend on the step.
NOT_FITTED = {"time_step", "relaxation_time"}


class Evaluators:
    """A process of throng-evaluator for each processor."""

    def __init__(self, program: Path, tracks: Path) -> None:
        self.count = os.cpu_count() or 1
        self.idle: Queue[subprocess.Popen[str]] = Queue()
        for _ in range(self.count):
            self.idle.put(subprocess.Popen([program, tracks], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))

    def ask(self, requests: list[Json]) -> list[Json]:
        process = self.idle.get()
        try:
            assert process.stdin and process.stdout
            print(json.dumps(requests), file=process.stdin, flush=True)
            answers: list[Json] = json.loads(process.stdout.readline())
            return answers
        finally:
            self.idle.put(process)


def errors_of(evaluators: Evaluators, terms: list[Term], values: Json, seed: int, seeds: int) -> list[float]:
    """A request that several terms share is run once."""
    model = {key: value for key, value in values.items() if key != "wide_gate_urgency"}
    unique = {json.dumps(request): request for term in terms for request in term.requests}
    requests = [request | {"model": model, "seed": seed, "seeds": seeds} for request in unique.values()]
    for request in requests:
        if request.get("run", "").startswith("gate"):
            request["urgency"] = values["wide_gate_urgency"]
    found: dict[str, Figures] = dict(zip(unique, evaluators.ask(requests), strict=True))
    return [term.error([found[json.dumps(request)] for request in term.requests]) for term in terms]


def loss_of(terms: list[Term], errors: list[float]) -> float:
    return sum(term.weight * error / term.acceptable for term, error in zip(terms, errors, strict=True))


def fit(evaluators: Evaluators, terms: list[Term], start: Json, ranges: Json, arguments: argparse.Namespace) -> Json:
    """Searches the logarithms. A generation shares its seeds, and the next has new ones, so that none is fitted."""
    names = arguments.only or [name for name in ranges if name not in NOT_FITTED and start[name] > 0]

    def values_at(logarithms: list[float]) -> Json:
        found = zip(names, logarithms, strict=True)
        return start | {name: min(max(start[name] * math.exp(x), ranges[name][0]), ranges[name][1]) for name, x in found}

    def loss_at(logarithms: list[float]) -> float:
        values = values_at(logarithms)
        beyond = sum((x - math.log(values[name] / start[name])) ** 2 for name, x in zip(names, logarithms, strict=True))
        seed = 1000 + search.countiter * arguments.seeds
        return loss_of(terms, errors_of(evaluators, terms, values, seed, arguments.seeds)) + beyond

    options = {"popsize": arguments.population, "seed": 1, "verbose": -9, "CMA_diagonal_decoding": 1}
    search = cma.CMAEvolutionStrategy([0] * len(names), arguments.spread, options)
    with ThreadPoolExecutor(evaluators.count) as pool:
        for generation in range(arguments.generations):
            candidates = search.ask()
            losses = list(pool.map(loss_at, candidates))
            search.tell(candidates, losses)
            print(f"{generation + 1}: median {sorted(losses)[len(losses) // 2]:.2f}, best {min(losses):.2f}", flush=True)
            arguments.out.write_text(json.dumps(values_at(search.mean), indent=1))
    return values_at(search.mean)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev calibrate", description=__doc__)
    parser.add_argument("program", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("tracks", type=Path, help="the folder with the tracks of the Hermes runs")
    parser.add_argument("--set", default="measured", choices=["measured", "design"], help="the set to start from, and its objective")
    parser.add_argument("--start", type=Path, help="a file of values that replace the set's, as --out writes it")
    parser.add_argument("--only", nargs="+", help="the parameters to fit; by default all")
    parser.add_argument("--generations", type=int, default=0, help="with none, the values are only judged")
    parser.add_argument("--population", type=int, default=20)
    parser.add_argument("--spread", type=float, default=0.2, help="of the first generation, in the logarithms")
    parser.add_argument("--seeds", type=int, default=1, help="for each run of a candidate")
    parser.add_argument("--set-aside", action="store_true", help="also judge the runs that no fit may see")
    parser.add_argument("--out", type=Path, default=Path("calibrated.json"))
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    evaluators = Evaluators(arguments.program, arguments.tracks)
    catalogue = evaluators.ask([{"model": {"set": arguments.set}, "seed": 1}])[0]
    values = {"set": arguments.set} | {name: entry[0] for name, entry in catalogue["parameters"].items()}
    values |= json.loads(arguments.start.read_text()) if arguments.start else {}
    terms = (design_terms if arguments.set == "design" else measured_terms)(catalogue)
    if arguments.generations > 0:
        ranges = {name: entry[1:] for name, entry in catalogue["parameters"].items()}
        values = fit(evaluators, terms, values, ranges, arguments)
    for title, judged in [("Fitted", terms), ("Set aside", passage_terms(catalogue["set_aside"]))][: 1 + arguments.set_aside]:
        errors = errors_of(evaluators, judged, values, 1, 3)
        print(f"{title}, on seeds 1 to 3: loss {loss_of(judged, errors):.2f}")
        for term, error in zip(judged, errors, strict=True):
            print(f"  {term.name:<26}{100 * error:5.1f} %")


if __name__ == "__main__":
    main()
