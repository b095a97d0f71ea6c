import pickle

import numpy as np
import pytest
import throng
from throng.scenario import world_of


def test_changes_reach_the_scenario():
    world = world_of(throng.example("door"), seed=np.int64(7), set={"name": "101"})
    assert (world.scenario.name, world.scenario.seed) == ("101", 7)


def test_an_error_has_the_place_of_each_problem():
    with pytest.raises(throng.InputError) as caught:
        world_of(throng.example("room"), set={"room.width": -1, "crowds.visitors.count": -5})
    problems = pickle.loads(pickle.dumps(caught.value)).problems
    assert any(problem.place == "crowds[0].count" for problem in problems)


def test_an_error_names_the_argument():
    with pytest.raises(throng.InputError, match=r'^set\["crowds.nobody.count"\]: the list has no item'):
        world_of(throng.example("room"), set={"crowds.nobody.count": 5})


def test_a_warning_points_at_the_caller():
    with pytest.warns(throng.ThrongWarning, match="urgency has no effect") as caught:
        world_of(throng.example("door"), model="naive", set={"crowds.0.urgency": 1})
    assert caught[0].filename == __file__
    assert caught[0].message.problem.place == "crowds[0].urgency"
