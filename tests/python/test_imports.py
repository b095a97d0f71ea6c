import json

import numpy as np
import pandas as pd
import pedpy
import pytest
import throng
from references import (
    assert_same_fields,
    assert_same_table,
    box,
    files_in,
    hall,
    summary_in,
    without_timing,
)

FLOOR = box(-1, 0, 6, 4)
LINE = [(2.05, 0, 2.05, 4)]


def walkers():
    """Three people cross x = 2.05 m eastwards at 1 m/s, a second apart, filmed at 10 frames a second."""
    rows = [(7 + person, 10 * person + step, step / 10, 1.1 + person) for person in range(3) for step in range(50)]
    return pd.DataFrame(rows, columns=["id", "frame", "x", "y"])


def test_a_file_of_tracks_gives_the_command_lines_results(command_line, tmp_path):
    file, floor, out = tmp_path / "tracks.txt", tmp_path / "floor.wkt", tmp_path / "out"
    walkers().to_csv(file, sep=" ", index=False)
    floor.write_text(FLOOR)
    flags = ["--unit", "m", "--fps", 10, "--walkable", floor, "--line", "2.05,0,2.05,4", "--from", 1, "--to", 6]
    command_line("analyze", file, "--out", out, *flags)
    result = throng.analyze(file, unit="m", fps=10, walkable=floor, lines=LINE, from_s=1, to_s=6)
    assert without_timing(result.summary) == summary_in(out)
    assert_same_table(result.people, out / "people.csv")
    assert_same_fields(result.fields, out / "fields.csv")
    result.write(tmp_path / "ours")
    assert files_in(tmp_path / "ours", ".csv") == files_in(out, ".csv")
    assert (tmp_path / "ours/tracks.throng").exists()


@pytest.mark.parametrize(
    ("tracks", "arguments"),
    [
        (walkers(), {"fps": 10, "walkable": FLOOR}),
        (walkers().to_numpy()[::-1], {"fps": 10, "walkable": {"walkable": FLOOR}}),
        (walkers().to_records(), {"fps": 10, "walkable": FLOOR}),
        (walkers().eval("time_s = frame / 10").to_dict("list"), {"walkable": FLOOR}),
        (walkers() * [1, 1, 100, 100], {"fps": 10, "unit": "cm", "walkable": FLOOR}),
        (pedpy.TrajectoryData(walkers(), 10), {"walkable": pedpy.WalkableArea(FLOOR)}),
    ],
)
@pytest.mark.filterwarnings("error::throng.ThrongWarning")
def test_tracks_in_memory_are_measured(tracks, arguments):
    result = throng.analyze(tracks, lines=LINE, **arguments)
    assert result.lines["id"].tolist() == [7, 8, 9]
    np.testing.assert_allclose(result.lines["time_s"], [2.05, 3.05, 4.05], atol=0.051)
    np.testing.assert_allclose([np.nanmin(result.fields["speed"]), np.nanmax(result.fields["speed"])], 1, rtol=1e-4)
    back = result.to_pedpy().data.sort_values(["id", "frame"])
    np.testing.assert_allclose(back[["id", "frame", "x", "y"]], walkers(), atol=1e-6)


def test_ids_may_be_text_and_missing_positions_are_counted():
    tracks = walkers().assign(id=lambda rows: rows["id"].map({7: "=a", 8: "08", 9: "8"}))
    tracks.loc[49, "x"] = np.nan
    with pytest.warns(throng.ThrongWarning, match="1 row has no position"):
        result = throng.analyze(tracks, fps=10, walkable=FLOOR, lines=LINE)
    assert result.lines["id"].tolist() == ["=a", "08", "8"]
    assert result.to_pedpy().data["id"].nunique() == 3


def test_a_run_is_analysed_again_as_by_the_command_line(command_line, tmp_path):
    run = throng.run(hall())
    command_line("analyze", run.history, "--out", tmp_path, "--cell", 0.25, "--to", 5)
    again = throng.analyze(run, cell=0.25, to_s=5)
    assert without_timing(again.summary) == summary_in(tmp_path)
    assert_same_fields(again.fields, tmp_path / "fields.csv")
    np.testing.assert_array_equal(again.trajectories["x"], run.trajectories["x"])
    with pytest.warns(throng.ThrongWarning, match="^to_s: the window ends"):
        throng.analyze(run, to_s=1000)


@pytest.mark.parametrize(
    ("tracks", "arguments", "place"),
    [
        (walkers(), {}, "fps"),
        (walkers(), {"fps": 10, "unit": "yard"}, "unit"),
        (walkers().drop(columns="y"), {"fps": 10}, "tracks"),
        (walkers().iloc[:0], {"fps": 10}, "tracks"),
        (walkers().assign(frame=np.nan), {"fps": 10}, "tracks"),
        (walkers().assign(id=np.nan), {"fps": 10}, 'tracks["id"]'),
        (walkers().assign(x="far"), {"fps": 10}, 'tracks["x"]'),
        (walkers().assign(time=pd.Timedelta(1, "s")), {}, 'tracks["time"]'),
        ({**walkers(), "x": [1, 2]}, {"fps": 10}, "tracks"),
        (walkers(), {"fps": 10, "walkable": box(50, 50, 60, 60)}, "unit, walkable"),
    ],
)
def test_bad_tracks_name_their_place(tracks, arguments, place):
    with pytest.raises(throng.InputError) as caught:
        throng.analyze(tracks, **arguments)
    assert [problem.place for problem in caught.value.problems] == [place]


@pytest.mark.filterwarnings("ignore::throng.ThrongWarning")
def test_an_imported_plan_is_the_command_lines_and_runs(command_line, tmp_path):
    file = "tests/import/cases/suggested-exit.dxf"
    printed = command_line("import", file, "--out", tmp_path / "s.json", "--exits", "auto", "--people", 12).stdout
    plan = throng.import_plan(file, exits="auto", people=12)
    assert plan.scenario == json.loads((tmp_path / "s.json").read_text())
    assert plan.summary == printed.strip()
    assert throng.run(plan.scenario).summary["evacuated"] == 12


@pytest.mark.filterwarnings("ignore:the plan gives no head count")
def test_an_imports_problems_name_arguments(tmp_path):
    with pytest.raises(throng.InputError, match="^scale: "):
        throng.import_plan("tests/import/cases/png-specks.png")
    (tmp_path / "floor.wkt").write_text(box(0, 0, 600, 400))
    with pytest.warns(throng.ThrongWarning, match="exit_lines"):
        throng.import_plan(tmp_path / "floor.wkt", unit="cm")
    plan = throng.import_plan(tmp_path / "floor.wkt", unit="cm", exit_lines=[(6, 1, 6, 2)], area_per_person=2)
    assert throng.run(plan.scenario).summary["evacuated"] == 12
