import copy
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import throng
from gymnasium.utils.env_checker import check_env
from throng import _core
from throng.commute import PARTS, CommuteEnv, CommuteVectorEnv

ROOM = {"format": 1, "room": {"width": 8, "height": 6, "exit_width": 1}, "crowds": [{"count": 40}]}


def play(policy, seed, scenario=ROOM, **options):
    env = gymnasium.make("throng:Commute-v0", scenario=scenario, **options)
    observation, first = env.reset(seed=seed)
    total, ended = 0, False
    while not ended:
        observation, reward, terminated, truncated, info = env.step(policy(observation))
        assert env.observation_space.contains(observation)
        total, ended = total + reward, terminated or truncated
    return first, info, total, terminated


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes():
    check_env(gymnasium.make("throng:Commute-v0", scenario=ROOM).unwrapped)


@pytest.mark.parametrize("scenario", [ROOM, throng.example("office"), throng.example("tower")])
def test_route_is_out_when_that_person_is_in_a_plain_run(scenario):
    first, last, total, terminated = play(throng.policies.load("route"), 3, scenario)
    assert terminated
    assert last["exit_time_s"] == pytest.approx(
        throng.run(scenario, seed=3).people["exit_time_s"][first["person"]], abs=6e-3
    )
    assert total == pytest.approx(first["time_s"] - last["exit_time_s"])


@pytest.mark.parametrize("name", throng.policies.names())
def test_every_policy_has_the_same_start_and_gets_out(name):
    first, last, _, terminated = play(throng.policies.load(name), 7)
    people = throng.run(ROOM, seed=7).people
    assert first["position"] == pytest.approx(
        [people[axis][first["person"]] for axis in ("start_x", "start_y")], abs=1e-3
    )
    assert terminated
    (trial,) = throng.try_policy(ROOM, name, [7])
    assert list(trial.commuters) == [first["person"]]
    assert trial.exit_time_s[first["person"]] == last["exit_time_s"]


def test_who_stands_still_is_truncated_without_an_exit_time():
    _, last, _, terminated = play(lambda _: np.zeros(2), 1)
    assert not terminated
    assert np.isnan(last["exit_time_s"])


def test_the_vector_form_gives_the_numbers_of_single_ones():
    fast, slow = (gymnasium.make_vec("throng:Commute-v0", 3, mode, scenario=ROOM) for mode in (None, "sync"))
    assert type(fast).__name__ == "CommuteVectorEnv"
    policy, endings = throng.policies.load("middle"), 0
    observations, _ = fast.reset(seed=5)
    assert np.array_equal(observations, slow.reset(seed=5)[0])
    for _ in range(500):
        actions = policy(observations)
        *ours, info = fast.step(actions)
        *theirs, their_info = slow.step(actions)
        assert all(np.array_equal(one, other) for one, other in zip(ours, theirs, strict=True))
        assert info.keys() == their_info.keys()
        observations, endings = ours[0], endings + ours[2].sum()
    assert endings > 3


def test_the_windows_network_is_the_packages():
    policy = throng.policies.load("learned")
    for observation in np.random.default_rng(1).uniform(-0.7, 0.7, (20, 99)).astype(np.float32):
        assert _core.learned_wish(observation) == pytest.approx(policy(observation), abs=1e-6)


def test_a_bad_action_or_policy_is_refused(tmp_path):
    env = gymnasium.make("throng:Commute-v0", scenario=ROOM).unwrapped
    env.reset(seed=1)
    for action in ([np.nan, 0], [1, 0, 0]):
        with pytest.raises(throng.InputError, match="action"):
            env.step(action)
    with pytest.raises(throng.InputError, match="choose from route"):
        throng.policies.load("clever")
    (tmp_path / "p.json").write_text('{"format": 1, "layers": [{"weights": [[1, 2]], "bias": [0]}]}')
    with pytest.raises(throng.InputError, match="holds no policy"):
        throng.policies.load(tmp_path / "p.json")


def test_a_stored_policy_opens():
    policy = throng.policies.load(Path(__file__).parents[1] / "fixtures/policy-1.json")
    observation = np.zeros(max(part.stop for part in PARTS.values()))
    observation[PARTS["heading"]] = 1, 0
    observation[PARTS["heading"].stop] = 0.5
    hidden = np.tanh(2 * 0.5 - 0.25)
    turn, pace = hidden + 0.1, np.exp(-hidden - 0.2)
    assert policy(observation) == pytest.approx([pace * np.cos(turn), pace * np.sin(turn)])


def test_numpys_seeds_are_taken():
    env, many = gymnasium.make("throng:Commute-v0", scenario=ROOM), CommuteVectorEnv(2, ROOM)
    assert np.array_equal(env.reset(seed=np.int64(3))[0], env.reset(seed=3)[0])
    for seeds in (np.int64(3), np.array([3, 4]), [np.uint8(3), np.int64(4)]):
        assert np.array_equal(many.reset(seed=seeds)[0], many.reset(seed=[3, 4])[0])


@pytest.mark.parametrize("seed", [-1, 1.5, 2**64])
def test_a_bad_seed_is_refused(seed):
    for env in (CommuteEnv(ROOM), CommuteVectorEnv(2, ROOM)):
        with pytest.raises(throng.InputError, match="seed: expected a whole number"):
            env.reset(seed=seed)
    with pytest.raises(throng.InputError, match="seed: expected a whole number"):
        throng.try_policy(ROOM, "route", [seed])


def test_options_of_a_reset_are_not_silently_ignored():
    with pytest.raises(throng.InputError, match="options"):
        CommuteEnv(ROOM).reset(options={"person": 3})


def test_a_trial_does_not_give_one_commuters_wish_to_all():
    with pytest.raises(throng.InputError, match="a wish for each row"):
        throng.try_policy(ROOM, lambda observation: observation.ravel()[:2], [1, 2])


def test_a_trial_takes_the_path_of_a_policy():
    file = Path(throng.policies.__file__).with_name("learned.json")
    (by_path,), (by_name,) = (throng.try_policy(ROOM, policy, [1]) for policy in (file, "learned"))
    assert np.array_equal(by_path.path, by_name.path)


def test_copying_says_what_to_do_instead():
    for env in (gymnasium.make("throng:Commute-v0", scenario=ROOM), CommuteVectorEnv(2, ROOM)):
        for duplicate in (copy.deepcopy, pickle.dumps):
            with pytest.raises(TypeError, match="same seed and actions"):
                duplicate(env)


def test_an_interrupted_reset_must_be_repeated(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    env = CommuteEnv(ROOM)
    env.reset(seed=1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("throng.commute.start_of", interrupt)
        env.reset(seed=2)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step([1, 0])
    env.reset(seed=2)
    assert env.step([1, 0])[1] == pytest.approx(-0.1)
