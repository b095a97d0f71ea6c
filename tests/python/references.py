"""Small scenarios, and comparisons with the command line's files, which pandas reads."""

import json

import numpy as np
import pandas as pd


def box(west, south, east, north):
    return f"POLYGON (({west} {south}, {east} {south}, {east} {north}, {west} {north}, {west} {south}))"


def hall(count=30, width=1.2, **more):
    return {
        "name": "hall",
        "walkable": box(0, 0, 8, 5),
        "obstacles": [box(3, 3, 4, 4)],
        "exits": [{"name": "out", "line": [[8, 1], [8, 1 + width]]}],
        "rooms": [{"name": "west", "area": box(0, 0, 3, 5)}],
        "crowds": [{"name": "guests", "count": count}],
        **more,
    }


def house():
    return {
        "name": "house",
        "levels": [
            {"name": "ground", "elevation": 0, "walkable": box(0, 0, 12, 5)},
            {"name": "first", "elevation": 3, "walkable": box(0, 0, 12, 5)},
        ],
        "stairs": [
            {
                "name": "flight",
                "bottom": {"level": "ground", "line": [[3, 1], [3, 2.2]]},
                "top": {"level": "first", "line": [[8, 1], [8, 2.2]]},
            }
        ],
        "exits": [{"name": "out", "level": "ground", "line": [[0, 1], [0, 2.2]]}],
        "crowds": [{"name": "upstairs", "level": "first", "count": 10}],
    }


def saved(scenario, file):
    file.write_text(json.dumps(scenario))
    return file


def read(file):
    return pd.read_csv(file)


def assert_same_table(table, file):
    theirs = read(file)
    assert list(table) == list(theirs)
    assert table.rows == len(theirs) > 0
    for name, ours in table.items():
        column = theirs[name].astype(object).fillna("") if ours.dtype.kind == "U" else theirs[name]
        np.testing.assert_array_equal(ours, column, name)


def assert_same_cells(fields, name, rows, column, digits=9):
    """Each row's value is in the cell at its place, and no other cell has one."""
    expected = np.full((len(fields.y), len(fields.x)), np.nan)
    row = np.abs(rows["y"].to_numpy()[:, None] - fields.y).argmin(axis=1)
    col = np.abs(rows["x"].to_numpy()[:, None] - fields.x).argmin(axis=1)
    np.testing.assert_allclose([fields.x[col], fields.y[row]], [rows["x"], rows["y"]], atol=1e-6)
    expected[row, col] = rows[column]
    np.testing.assert_allclose(fields[name], expected, rtol=10.0 ** (1 - digits), err_msg=name)


def assert_same_fields(fields, file):
    rows = read(file)
    rows = rows[rows.pop("level") == fields.level] if fields.level else rows
    assert ["x", "y", *fields] == list(rows)
    for name in fields:
        assert_same_cells(fields, name, rows, name)


def summary_in(folder):
    return without_timing(json.loads((folder / "summary.json").read_text()))


def without_timing(summary):
    return {**summary, "step_time_s": "step_time_s" in summary}


def files_in(folder, *endings):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.suffix in endings}
