"""Reads a VTI file as ParaView does, and compares it with the fields.csv of the same cells.

For a building, a third argument is its scenario, whose flights must rise along x.
"""

import csv
import json
import math
import sys
from typing import Any

from vtkmodules.vtkIOXML import vtkXMLImageDataReader

reader = vtkXMLImageDataReader(file_name=sys.argv[1])
reader.Update()
image = reader.GetOutput()
with open(sys.argv[2]) as table:
    # A sample on the very end of a flight makes a cell without floor, which the next surface covers.
    rows = [
        row
        for row in csv.DictReader(table)
        if "level" not in row or float(row["walkable_fraction"]) > 0
    ]
scenario: dict[str, Any] = {}
if len(sys.argv) > 3:
    with open(sys.argv[3]) as file:
        scenario = json.load(file)
elevations = {
    level["name"]: level.get("elevation", 0) for level in scenario.get("levels", [])
}
flights = {
    flight["name"]: (flight["bottom"], flight["top"])
    for flight in scenario.get("stairs", [])
}


def elevation_on(surface: str, x: float) -> float:
    if surface not in flights:
        return float(elevations.get(surface, 0))
    (x0, z0), (x1, z1) = (
        (end["line"][0][0], elevations[end["level"]]) for end in flights[surface]
    )
    return float(z0 + (z1 - z0) * (x - x0) / (x1 - x0))


for row in rows:
    x, y, surface = float(row.pop("x")), float(row.pop("y")), row.pop("level", "")
    elevation = elevation_on(surface, x)
    height = image.GetSpacing()[2]
    z = (
        (math.ceil(elevation / height) + 0.5) * height if surface else 0
    )  # a flight is in the layer above it
    place = [0, 0, 0]
    assert image.ComputeStructuredCoordinates([x, y, z], place, [0.0] * 3)
    cell = image.ComputeCellId(place)
    assert image.IsCellVisible(cell)
    found = {name: image.GetCellData().GetArray(name).GetValue(cell) for name in row}
    found["mean_vy"] = image.GetCellData().GetArray("velocity").GetComponent(cell, 1)
    for name, text in row.items():
        assert (
            math.isclose(found[name], float(text), rel_tol=1e-6)
            if text
            else math.isnan(found[name])
        ), name
    if surface:
        assert math.isclose(
            image.GetCellData().GetArray("elevation").GetValue(cell),
            elevation,
            abs_tol=1e-5,
        )
        number = int(image.GetCellData().GetArray("surface").GetValue(cell))
        assert (
            image.GetFieldData().GetAbstractArray("surface_names").GetValue(number)
            == surface
        )

hidden = sum(not image.IsCellVisible(cell) for cell in range(image.GetNumberOfCells()))
print(f"{len(rows)} rows agree, {hidden} cells hidden")
