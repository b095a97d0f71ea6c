"""A small neural network that says how far to turn from the route, and how fast to go."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from throng.commute import PARTS
from throng.policies.seeing import turned
from throng.problems import error_at

FORMAT = 1
LEAST, MOST = np.array([-np.pi, -4]), np.array([np.pi, 0])
INPUTS = slice(PARTS["heading"].stop, PARTS["neighbours"].stop)
"""Without the heading, it cannot tell north from south."""


def wish_of(observation: ArrayLike, outputs: NDArray[np.floating]) -> NDArray[np.float32]:
    """The outputs are the angle in radians, and the logarithm of the share of the free speed."""
    angle, pace = np.moveaxis(np.clip(outputs, LEAST, MOST), -1, 0)
    return (np.exp(pace)[..., np.newaxis] * turned(observation, angle)).astype(np.float32)


@dataclass(frozen=True)
class Network:
    """Layers of weights and biases with tanh between them."""

    layers: list[tuple[NDArray[np.float64], NDArray[np.float64]]]

    def __call__(self, observation: ArrayLike) -> NDArray[np.float32]:
        values = np.asarray(observation, np.float64)[..., INPUTS]
        for weights, bias in self.layers[:-1]:
            values = np.tanh(values @ weights.T + bias)
        weights, bias = self.layers[-1]
        return wish_of(observation, values @ weights.T + bias)

    @staticmethod
    def read(file: Path) -> "Network":
        try:
            content = json.loads(file.read_bytes())
            if content["format"] != FORMAT:
                raise ValueError(f"its format is {content['format']}, and not {FORMAT}")
            network = Network(
                [(np.array(one["weights"], float), np.array(one["bias"], float)) for one in content["layers"]]
            )
            network(np.zeros(INPUTS.stop))
        except (ValueError, LookupError, TypeError) as error:
            raise error_at(str(file), f"holds no policy: {error}") from None
        return network

    def to_json(self) -> str:
        layers = [
            {"weights": weights.round(4).tolist(), "bias": bias.round(4).tolist()} for weights, bias in self.layers
        ]
        return json.dumps({"format": FORMAT, "layers": layers}, separators=(",", ":")) + "\n"
