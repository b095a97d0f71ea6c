import json

import numpy as np
import pytest
import throng
from references import (
    assert_same_cells,
    assert_same_fields,
    assert_same_table,
    files_in,
    hall,
    house,
    read,
    saved,
)

pytestmark = pytest.mark.filterwarnings("ignore::throng.ThrongWarning")
LAYOUTS = {"narrow": hall(width=0.8, name="narrow"), "wide": hall(width=2, name="wide")}


@pytest.fixture(scope="module")
def pair(command_line, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    files = [saved(scenario, folder / f"{name}.json") for name, scenario in LAYOUTS.items()]
    command_line("compare", *files, "--runs", 4, "--seed", 5, "--cell", 1, "--out", folder / "out")
    return throng.compare({"narrow": hall(width=0.8), "wide": hall(width=2)}, runs=4, seed=5, cell=1), folder / "out"


def test_tables_and_verdict_are_the_command_lines(pair):
    study, out = pair
    for one in (study, throng.open_study(out)):
        assert_same_table(one.layouts, out / "layouts.csv")
        assert_same_table(one.runs, out / "runs.csv")
        assert_same_table(one.places, out / "places.csv")
        assert one.verdict == json.loads((out / "verdict.json").read_text())
    assert study.verdict["best"] == "wide"


def test_maps_and_their_differences_are_the_command_lines(pair):
    study, out = pair
    assert_same_fields(study.fields_of("wide"), out / "02-wide/fields.csv")
    changes = study.field_differences("wide")
    for name, rows in read(out / "02-wide/difference.csv").groupby("field"):
        for fields, column in [(changes.mean, "difference"), (changes.low, "low"), (changes.high, "high")]:
            assert_same_cells(fields, name, rows, column, digits=6)
        assert_same_cells(changes.significant, name, rows.dropna(subset="difference"), "significant")


def test_the_difference_is_paired_by_seed(pair):
    study, _ = pair
    gaps = [
        np.subtract(*(throng.run(one, seed=seed).summary["evacuation_time_s"] for one in LAYOUTS.values()))
        for seed in range(5, 9)
    ]
    margin = 3.182446 * np.std(gaps, ddof=1) / 2  # Student's t with 3 degrees of freedom
    assert study.difference("narrow", "wide") == pytest.approx(np.mean(gaps) + np.array([0, -margin, margin]), abs=1e-4)


def test_a_written_study_is_the_command_lines(pair, tmp_path):
    study, out = pair
    study.write(tmp_path)
    assert files_in(tmp_path, ".csv", ".json") == files_in(out, ".csv", ".json")


@pytest.mark.parametrize(
    ("scenario", "arguments", "flags"),
    [
        (
            hall(10),
            {"widths": np.array([0.8, 1.6]), "vary": {"crowds.0.count": range(5, 7)}},
            "--widths 0.8,1.6 --vary crowds.0.count=5,6",
        ),
        (hall(10), {"exit": "out", "positions": 2, "along": (8, 0, 8, 5)}, "--exit out --positions 2 --along 8,0,8,5"),
        (house(), {"stair": "flight", "widths": [1.2, 1.5]}, "--stair flight --widths 1.2,1.5"),
    ],
)
def test_a_sweep_is_the_command_lines(command_line, tmp_path, scenario, arguments, flags):
    command_line(
        "sweep", saved(scenario, tmp_path / "s.json"), "--runs", 2, "--out", tmp_path / "theirs", *flags.split()
    )
    study = throng.sweep(scenario, runs=2, out=tmp_path / "ours", **arguments)
    study.write(tmp_path / "copy")
    for folder in ("ours", "copy"):
        assert files_in(tmp_path / folder, ".csv", ".json") == files_in(tmp_path / "theirs", ".csv", ".json")
    assert_same_table(study.layouts, tmp_path / "theirs/layouts.csv")
    assert_same_table(study.confirmation, tmp_path / "theirs/confirmation.csv")
    if "levels" in scenario:
        assert_same_table(study.levels, tmp_path / "theirs/levels.csv")
        assert_same_fields(study.fields_of(1, "first"), tmp_path / "theirs" / study.layouts["folder"][1] / "fields.csv")


def test_varied_text_keeps_its_commas_and_quotes():
    names = ["a, b", 'say "x', "7"]
    study = throng.sweep(hall(2), vary={"crowds.0.name": names}, runs=1)
    assert [study.scenario_of(index)["crowds"][0]["name"] for index in range(len(study.names))] == names


def test_a_study_that_leaves_people_inside_warns_and_has_no_difference():
    with pytest.warns(throng.ThrongWarning, match="inside"):
        study = throng.compare(LAYOUTS.values(), runs=2, until=2)
    assert study.difference() is None
    assert np.isnan(study.layouts["mean_s"]).all()


def test_progress_is_reported_to_the_end():
    reports = []
    throng.compare([hall(3)], runs=2, progress=lambda *report: reports.append(report))
    assert reports[-1] == ("tables", 1, 1)


@pytest.mark.parametrize(
    ("call", "start"),
    [
        (lambda: throng.compare([hall()], runs=0), "runs: "),
        (lambda: throng.compare([hall(), hall(-1)], runs=1), "scenarios[1]: crowds[0].count: "),
        (lambda: throng.sweep(hall(), runs=1), "sweep: say what to change: positions, widths, vary"),
        (lambda: throng.sweep(house(), stair="flight", runs=1), "stair: needs widths"),
        (lambda: throng.sweep(hall(), door="side", widths=[1], runs=1), "door: "),
        (lambda: throng.sweep(hall(), vary={"crowds.0.count": [1, -1]}, runs=1), 'vary["crowds.0.count"]'),
        (lambda: throng.compare([hall(2)], runs=1).fields_of("other"), "layout: "),
    ],
)
def test_bad_input_names_the_argument(call, start):
    with pytest.raises(throng.InputError) as caught:
        call()
    assert str(caught.value).startswith(start)
