"""Random rooms to learn in, and to be judged in."""

from typing import Any

import numpy as np

Scenario = dict[str, Any]


def box(left: float, bottom: float, right: float, top: float) -> str:
    corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    return "POLYGON ((" + ", ".join(f"{x:.2f} {y:.2f}" for x, y in corners) + "))"


def random_room(seed: int) -> Scenario:
    """80 to 400 people and a door of 0.8 to 2.4 m. Some rooms have pillars, a second exit or a corridor."""
    random = np.random.default_rng(seed)
    people = round(80 * 5 ** random.random())
    area, shape = people / random.uniform(0.4, 1.8), 2 ** random.uniform(-1, 1)
    width, depth = round((area * shape) ** 0.5, 1), round((area / shape) ** 0.5, 1)
    door = round(float(np.clip(people**0.5 / 11 * random.uniform(0.65, 1.45), 0.8, 2.4)), 2)
    jamb = round((depth - door) * random.beta(1.3, 1.3), 2)
    exits = [{"name": "main", "line": [[width, jamb], [width, jamb + door]]}]
    floor, obstacles = box(0, 0, width, depth), []
    kind = random.choice(["plain", "pillars", "two exits", "corridor"], p=[0.55, 0.15, 0.15, 0.15])
    if kind == "pillars":
        for _ in range(random.integers(1, 5)):
            x, y, size = random.uniform(1.2, width - 2.2), random.uniform(1.2, depth - 2.2), random.uniform(0.3, 1)
            obstacles.append(box(x, y, x + size, y + size))
    elif kind == "two exits":
        x = round(random.uniform(0.5, width - 3), 2)
        exits.append({"name": "side", "line": [[x, 0], [x + round(random.uniform(0.8, 1.2), 2), 0]]})
    elif kind == "corridor":
        end = width + round(random.uniform(1, 8), 1)
        floor = box(0, 0, end, depth)
        walls = [(0, jamb), (jamb + door, depth)]
        obstacles = [box(width, bottom, end, top) for bottom, top in walls if top - bottom > 0.005]
        exits = [{"name": "main", "line": [[end, jamb], [end, jamb + door]]}]
    crowd = {"name": "all", "count": people, "area": box(0, 0, width, depth)}
    return {
        "format": 1,
        "name": f"{kind} {seed}",
        "walkable": floor,
        "obstacles": obstacles,
        "exits": exits,
        "crowds": [crowd],
    }


def training_rooms() -> list[Scenario]:
    return [random_room(seed) for seed in range(601)]


def unseen_rooms() -> list[Scenario]:
    """Of the same kinds, with a start in each. Neither the training nor the choice of its settings has used them."""
    return [random_room(seed) for seed in range(2_000_000, 2_000_200)]
