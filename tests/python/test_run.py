import gc
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pedpy
import pytest
import shapely
import throng
from references import (
    assert_same_fields,
    assert_same_table,
    files_in,
    hall,
    house,
    read,
    saved,
    summary_in,
    without_timing,
)


@pytest.fixture(scope="module")
def pair(command_line, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    file = saved(hall(), folder / "hall.json")
    flags = "--seed 3 --set crowds.guests.count=40 --cell 0.4 --origin 0.1,0.2 --line 6,0,6,5 --area 6,1,8,3"
    flags += " --voronoi --crowding --diagnostics --speed-window 0.8 --congestion-density 2 --service-scale queue"
    command_line("run", file, "--out", folder / "out", *flags.split())
    result = throng.run(
        file,
        seed=3,
        set={"crowds.guests.count": 40},
        cell=0.4,
        origin=(0.1, 0.2),
        lines=[(6, 0, 6, 5)],
        areas=[(6, 1, 8, 3)],
        voronoi=True,
        crowding=True,
        diagnostics=True,
        speed_window=0.8,
        congestion_density=2,
        service_scale="queue",
    )
    return result, folder / "out"


def test_the_summary_is_the_command_lines(pair):
    result, out = pair
    assert without_timing(result.summary) == summary_in(out)
    assert (result.summary["seed"], result.summary["evacuated"]) == (3, 40)


@pytest.mark.parametrize("name", ["people", "doors", "rooms", "lines", "areas"])
def test_a_table_is_the_command_lines(pair, name):
    result, out = pair
    assert_same_table(getattr(result, name), out / f"{name}.csv")


def test_the_fields_are_the_command_lines(pair):
    result, out = pair
    assert_same_fields(result.fields, out / "fields.csv")
    pd.testing.assert_frame_equal(result.fields.to_pandas(), read(out / "fields.csv"), check_dtype=False, rtol=1e-8)


def test_written_files_are_the_command_lines_and_replace_an_earlier_result(pair, tmp_path):
    result, out = pair
    result.write(tmp_path)
    assert files_in(tmp_path, ".csv") == files_in(out, ".csv")
    assert summary_in(tmp_path) == summary_in(out)
    assert (
        throng.analyze(tmp_path / "history.throng").summary["evacuation_time_s"] == result.summary["evacuation_time_s"]
    )
    throng.run(hall()).write(tmp_path)
    assert set(files_in(tmp_path, ".csv")) == {"people.csv", "fields.csv", "doors.csv", "rooms.csv"}


def test_pedpy_gets_the_trajectories_and_finds_the_same_crossings(pair):
    result, _ = pair
    tracks = result.to_pedpy()
    assert pedpy.is_trajectory_valid(traj_data=tracks, walkable_area=result.pedpy_area())
    assert result.pedpy_area().area == pytest.approx(8 * 5 - 1)
    _, theirs = pedpy.compute_n_t(traj_data=tracks, measurement_line=pedpy.MeasurementLine([(6, 0), (6, 5)]))
    both = theirs.merge(result.lines.to_pandas(), on="id", how="outer")
    assert len(both) > 20
    np.testing.assert_allclose(both["frame"] / tracks.frame_rate, both["time_s"], atol=0.2001)


def test_trajectories_start_where_people_do(pair):
    result, _ = pair
    first = result.trajectories.to_pandas().query("frame == 0")
    np.testing.assert_array_equal(first["id"], result.people["id"])
    np.testing.assert_allclose(
        [first["x"], first["y"]], [result.people["start_x"], result.people["start_y"]], atol=0.003
    )
    assert result.curves["remaining"][[0, -1]].tolist() == [40, 0]


def test_a_building_has_fields_for_each_level_and_stair(command_line, tmp_path):
    command_line("run", saved(house(), tmp_path / "house.json"), "--out", tmp_path)
    result = throng.run(house())
    assert without_timing(result.summary) == summary_in(tmp_path)
    for name in ("people", "doors", "levels"):
        assert_same_table(getattr(result, name), tmp_path / f"{name}.csv")
    for level in ("ground", "first", "flight"):
        assert_same_fields(result.fields_of(level), tmp_path / "fields.csv")
        assert len(result.to_pedpy(level).data) == (result.trajectories["level"] == level).sum() > 0
    assert set(result.trajectories["z"][result.trajectories["level"] == "first"]) == {3}
    for call in (lambda: result.fields, lambda: result.fields_of("attic"), result.to_pedpy):
        with pytest.raises(throng.InputError, match="ground, first, flight"):
            call()


def test_results_do_not_depend_on_threads():
    with ThreadPoolExecutor(3) as pool:
        times = list(pool.map(lambda threads: throng.run(hall(), threads=threads).people["exit_time_s"], [1, 2, None]))
    np.testing.assert_array_equal(times[1:], [times[0]] * 2)


def test_a_results_scenario_repeats_it():
    result = throng.run(hall(), seed=2**63 + 5, model="headway")
    assert without_timing(throng.run(result.scenario).summary) == without_timing(result.summary)


def test_people_left_inside_are_warned_of_and_have_no_exit():
    with pytest.warns(throng.ThrongWarning, match="^hall: "):
        result = throng.run(hall(), until=4)
    inside = np.isnan(result.people["exit_time_s"])
    assert result.summary["evacuation_time_s"] is None
    assert inside.sum() == result.summary["remaining"] > 0
    assert set(result.people["exit"][inside]) == {""}


@pytest.mark.parametrize("name", ["=1+1", "007", 'a, "b"', "<b>Süd</b>", "nan"])
def test_names_stay_text(name):
    people = throng.run(hall(3), set={"crowds.0.name": name}).people
    assert pickle.loads(pickle.dumps(people))["crowd"].tolist() == [name] * 3
    assert "<b>" not in people._repr_html_()


def test_lines_and_areas_take_names_and_polygons():
    result = throng.run(
        hall(), lines={"middle": [[5, 0], [5, 5]]}, areas={"corner": shapely.Polygon([(0, 0), (2, 0), (0, 2)])}
    )
    assert set(result.lines["line"]) == {"middle"}
    assert [(area["name"], area["area_m2"]) for area in result.summary["areas"]] == [("corner", 2)]


def test_the_history_lasts_as_long_as_its_result():
    result = throng.run(hall(3))
    history = result.history
    assert history.exists()
    del result
    gc.collect()
    assert not history.parent.exists()


@pytest.mark.parametrize(
    ("arguments", "place"),
    [
        ({"cell": 0}, "cell"),
        ({"cell": float("nan")}, "cell"),
        ({"until": float("nan")}, "until"),
        ({"set": {"exits.out.line": [[8, 1], [8, np.nan]]}}, "exits[0].line[1]"),
        ({"threads": 0}, "threads"),
        ({"seed": -1}, "seed"),
        ({"origin": (0, float("inf"))}, "origin"),
        ({"lines": [(1, 2, 3)]}, "lines[0]"),
        ({"areas": {"a": "POLYGON (("}}, 'areas["a"]'),
        ({"service_scale": "lift"}, "service_scale"),
        ({"speed_window": -1}, "speed_window"),
        ({"set": {"exits.out.line": [[50, 1], [50, 2]]}}, "exits[0].line"),
    ],
)
def test_bad_input_names_its_place(arguments, place):
    with pytest.raises(throng.InputError) as caught:
        throng.run(hall(), **arguments)
    assert [problem.place for problem in caught.value.problems] == [place]


def test_a_missing_file_and_a_misspelt_keyword_are_named(tmp_path):
    with pytest.raises(throng.InputError, match="nowhere.json"):
        throng.run(tmp_path / "nowhere.json")
    with pytest.raises(TypeError, match="'cells'"):
        throng.run(hall(), cells=1)


@pytest.mark.parametrize("name", throng.examples())
def test_an_example_runs(name):
    with pytest.warns(throng.ThrongWarning):
        assert throng.run(throng.example(name), until=0.4).summary["end_time_s"] == 0.4
