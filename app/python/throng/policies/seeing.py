"""Reads observations, and makes wishes from them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from throng.commute import PARTS


def part(observation: ArrayLike, name: str) -> NDArray[np.float64]:
    return np.asarray(observation, np.float64)[..., PARTS[name]]


def unscaled(values: NDArray[np.float64], half: float) -> NDArray[np.float64]:
    """The size x that an observation holds as x / (x + half)."""
    return half * values / (1 - values)


def turned(observation: ArrayLike, angle: ArrayLike) -> NDArray[np.float32]:
    """The wish at full speed that lies `angle` radians to the left of the route."""
    x, y = np.moveaxis(part(observation, "heading"), -1, 0)
    cosine, sine = np.cos(angle), np.sin(angle)
    return np.clip(np.stack([cosine * x - sine * y, sine * x + cosine * y], -1), -1, 1).astype(np.float32)
