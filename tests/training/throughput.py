"""Measures the steps that the vector form of `throng:Commute-v0` takes in a second, with 200 people."""

import statistics
import time

import gymnasium
import throng

ROOM = {"format": 1, "room": {"width": 15, "height": 12, "exit_width": 1.2}, "crowds": [{"count": 200}]}
COUNT, STEPS = 64, 600

env = gymnasium.make_vec("throng:Commute-v0", COUNT, scenario=ROOM)
policy = throng.policies.load("middle")
observations, _ = env.reset(seed=1)
rates = []
for _ in range(5):
    spent = 0.0
    for _ in range(STEPS):
        actions = policy(observations)
        start = time.perf_counter()
        observations, *_ = env.step(actions)
        spent += time.perf_counter() - start
    rates.append(COUNT * STEPS / spent)
print(f"Commute-v0: {statistics.median(rates):,.0f} steps a second, from {min(rates):,.0f} to {max(rates):,.0f}")
