"""A simulated building's tracks, analysed as if they were measured."""

import h5py
import numpy as np
import pandas as pd
import pytest
import throng

pytestmark = pytest.mark.filterwarnings("ignore::throng.ThrongWarning")

STOREYS = {"ground": 0, **{f"level {k}": 3.5 * k for k in range(1, 7)}}


@pytest.fixture(scope="module")
def tower(command_line, tmp_path_factory):
    run = throng.run("data/scenarios/tower.json", until=90)
    file = tmp_path_factory.mktemp("tower") / "tower.txt"
    command_line("export", run.history, "--trajectories", file, flags=())
    return run, file


def samples_by_level(result):
    return result.trajectories.to_pandas().groupby("level").size()


def test_with_its_scenario_everyone_is_back_on_their_level_stair_or_lift(tower, tmp_path):
    run, file = tower
    back = throng.analyze(file, walkable="data/scenarios/tower.json")
    # Positions are rounded to 5 mm, which leaves the side in doubt for those right on the end of a flight.
    assert np.mean(back.trajectories["level"] != run.trajectories["level"]) < 0.002
    assert samples_by_level(back)["lift"] == pytest.approx(samples_by_level(run)["lift"], rel=0.02)
    np.testing.assert_array_equal(back.people["start_level"], run.people["start_level"])
    np.testing.assert_allclose(back.levels["cleared_s"][:2], run.levels["cleared_s"][:2], atol=0.2001)
    for name, result in (("run", run), ("back", back)):
        result.write(tmp_path / name)
    ours, theirs = (pd.read_csv(tmp_path / name / "fields.csv", index_col=["level", "x", "y"]) for name in ("back", "run"))
    # Each sample in doubt counts twice: where it is missing, and where it is too many.
    gaps = ours["density"].sub(theirs["density"], fill_value=0).abs()
    assert gaps.sum() < 0.004 * theirs["density"].sum()


def test_without_it_each_storey_has_the_samples_of_the_run(tower):
    run, file = tower
    back = throng.analyze(file, areas=[(1, 1, 11, 5)])
    ours, theirs = samples_by_level(back), samples_by_level(run)
    assert ours.sum() == theirs.sum()
    names = {level: f"storey at {z:g} m" for level, z in STOREYS.items()}
    assert back.people["start_level"].tolist() == [names[level] for level in run.people["start_level"]]
    densities = {area["name"]: area["density"] for area in back.summary["areas"]}
    rows = run.trajectories.to_pandas().query("1 <= x <= 11 and 1 <= y <= 5")
    for level, name in names.items():
        assert ours[name] == pytest.approx(theirs[level], rel=0.01)
        inside = (rows["level"] == level).sum()
        assert densities[f"area1 ({name})"] == pytest.approx(inside / 40 / back.summary["frames"], rel=0.005)


def standing():
    rows = [(4 * k + i, frame, 0.5 + i % 2, 0.5 + i // 2, 3.0 * k) for k in (0, 1) for i in range(4) for frame in (0, 1)]
    return pd.DataFrame(rows, columns=["id", "frame", "x", "y", "z"])


def test_every_source_gives_each_storey_its_own_density(tmp_path):
    with h5py.File(tmp_path / "tracks.h5", "w") as file:
        file["trajectory"] = standing().to_records(index=False)
    named = standing().assign(level=lambda rows: np.where(rows["z"] > 0, "up", "down")).drop(columns="z")
    first = throng.analyze(standing(), fps=1, areas=[(5, 5, 6, 6)])
    for tracks in (tmp_path / "tracks.h5", standing().to_numpy(), named, first):
        areas = throng.analyze(tracks, fps=1, areas=[(0, 0, 2, 2)]).summary["areas"]
        assert [area["density"] for area in areas[:2]] == [1, 1]


def test_columns_name_those_of_a_table_or_an_array(tmp_path):
    rows = np.array([(frame, person, frame / 2 - person, 1) for frame in range(12) for person in range(1, 5)])
    np.savetxt(tmp_path / "eth.txt", rows)
    with pytest.raises(throng.InputError, match=r"columns: .*begin with the frame"):
        throng.analyze(tmp_path / "eth.txt", unit="m", fps=2.5)
    for tracks in (tmp_path / "eth.txt", rows, pd.DataFrame(rows)):
        for columns in ("frame,id,x,y", ["frame", "id", "x", "y"]):
            result = throng.analyze(tracks, unit="m", fps=2.5, columns=columns, lines=[(0.1, 0, 0.1, 3)])
            assert result.people["id"].tolist() == [1, 2, 3, 4]
            np.testing.assert_allclose(result.people["exit_time_s"], [1.2, 2, 2.8, 3.6])
    with pytest.raises(throng.InputError, match="names 5 columns"):
        throng.analyze(rows, fps=2.5, columns="frame,id,x,z,y")
