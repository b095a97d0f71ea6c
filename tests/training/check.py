"""Has Stable-Baselines3 check `throng:Commute-v0` and learn on it, with no wrapper of ours."""

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy

ROOM = {"format": 1, "room": {"width": 5, "height": 4, "exit_width": 1.6}, "crowds": [{"count": 5}]}
OPTIONS = {"scenario": ROOM, "interval": 0.5, "until": 30}

torch.set_num_threads(1)
check_env(gymnasium.make("throng:Commute-v0", **OPTIONS).unwrapped)
env = make_vec_env("throng:Commute-v0", 4, seed=1, env_kwargs=OPTIONS)
model = PPO("MlpPolicy", env, n_steps=256, batch_size=256, seed=1)
before, _ = evaluate_policy(model, env, 100, deterministic=False)
model.learn(20_000)
after, _ = evaluate_policy(model, env, 100, deterministic=False)
print(f"The commuter took {-np.mean(before):.1f} s before the training, and {-np.mean(after):.1f} s after it.")
if not np.mean(after) > np.mean(before) / 2:
    raise SystemExit("That should have halved.")
