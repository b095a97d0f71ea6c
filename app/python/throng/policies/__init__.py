"""Ways for a commuter to get out. A policy turns an observation into a wish, or rows of them into rows."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from throng.policies import rules
from throng.policies.network import Network
from throng.problems import error_at

Policy: TypeAlias = Callable[[ArrayLike], NDArray[np.float32]]

_RULES: dict[str, Policy] = {
    rule.__name__: rule for rule in [rules.route, rules.wall, rules.edge, rules.middle, rules.gaps]
}


def names() -> list[str]:
    """Of the policies that come with Throng."""
    return [*_RULES, "learned"]


def load(name: str | os.PathLike[str]) -> Policy:
    """One of `names()`, or the network in a file that the training script wrote."""
    if name in _RULES:
        return _RULES[str(name)]
    file = Path(__file__).with_name("learned.json") if name == "learned" else Path(name)
    if not file.is_file():
        raise error_at("name", f"there is no policy or file {str(name)!r}; choose from {', '.join(names())}")
    return Network.read(file)
