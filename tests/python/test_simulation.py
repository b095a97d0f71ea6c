import numpy as np
import pytest
import throng

ROOM = {"format": 1, "room": {"width": 8, "height": 6, "exit_width": 1}, "crowds": [{"count": 40}]}
ALONE = {"format": 1, "room": {"width": 20, "height": 20}, "crowds": [{"positions": [[5, 5]], "speed": 1.0}]}


def test_left_alone_it_gives_the_numbers_of_a_run():
    simulation = throng.Simulation(ROOM, seed=4)
    while simulation.step():
        simulation.observe(0)
    stepped, run = simulation.result(), throng.run(ROOM, seed=4)
    assert np.array_equal(stepped.people["exit_time_s"], run.people["exit_time_s"])
    assert np.array_equal(stepped.fields["density"], run.fields["density"], equal_nan=True)


def test_a_steered_person_obeys_and_the_result_says_so():
    simulation = throng.Simulation(ALONE)
    simulation.steer(0, (0, 9))
    simulation.step(2)
    before = simulation.people.positions[0]
    simulation.step(3)
    assert simulation.time == pytest.approx(5)
    assert simulation.people.positions[0] - before == pytest.approx([0, 3], abs=1e-3)
    simulation.steer(0, None)
    assert not simulation.step(np.inf)
    assert simulation.observe(0) is None
    with pytest.warns(throng.ThrongWarning, match="steered 1 of the people"):
        assert simulation.result().summary["status"] == "complete"


def test_a_wrong_person_or_wish_is_refused():
    simulation = throng.Simulation(ALONE)
    for person, wish, place in [
        (1, (0, 0), "person"),
        (-1, (0, 0), "person"),
        (0, (1,), "velocity"),
        (0, (np.nan, 0), "wish"),
    ]:
        with pytest.raises(throng.InputError, match=place):
            simulation.steer(person, wish)
