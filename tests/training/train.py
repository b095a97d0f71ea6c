"""Trains the policy `learned` by proximal policy optimisation, and writes its weights."""

import argparse
from pathlib import Path

import numpy as np
import torch
from commuter_pool import CommuterPool
from rooms import training_rooms
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecNormalize
from throng.policies.network import Network


def network_of(model: PPO, scaling: VecNormalize) -> Network:
    """The mean action, with the scaling of its inputs folded into the first layer."""
    linear = [
        one
        for one in [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
        if isinstance(one, torch.nn.Linear)
    ]
    layers = [(one.weight.detach().double().numpy(), one.bias.detach().double().numpy()) for one in linear]
    weights = layers[0][0] / np.sqrt(scaling.obs_rms.var + scaling.epsilon)
    return Network([(weights, layers[0][1] - weights @ scaling.obs_rms.mean), *layers[1:]])


class Saving(BaseCallback):
    """Keeps the file up to date, so that the training may be stopped at any time."""

    def __init__(self, file: Path, scaling: VecNormalize) -> None:
        super().__init__()
        self.file, self.scaling = file, scaling

    def _on_step(self) -> bool:
        return True

    def _on_rollout_start(self) -> None:
        draft = self.file.with_suffix(".part")
        draft.write_text(network_of(self.model, self.scaling).to_json())
        draft.replace(self.file)

    _on_training_end = _on_rollout_start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="for the weights; those that ship are data/policies/learned.json")
    parser.add_argument("--steps", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    pool = CommuterPool(training_rooms(), 256, arguments.seed)
    scaling = VecNormalize(pool, norm_reward=False, clip_obs=np.inf, epsilon=1e-3)
    model = PPO(
        "MlpPolicy",
        scaling,
        n_steps=128,
        batch_size=2048,
        n_epochs=3,
        learning_rate=lambda left: 1e-4 + 1.4e-3 * left,
        gamma=0.995,
        gae_lambda=0.92,
        ent_coef=0.003,
        policy_kwargs={"net_arch": {"pi": [48, 32], "vf": [96, 64]}, "log_std_init": -0.8},
        seed=arguments.seed,
        stats_window_size=2000,
        verbose=1,
    )
    model.policy.action_net.bias.data[1] = -0.3  # at 0, half of all tries would be cut off at full speed
    model.learn(arguments.steps, Saving(arguments.file, scaling), log_interval=10)


if __name__ == "__main__":
    main()
