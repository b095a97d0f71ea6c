"""Reads a VTI file as ParaView does, and compares it with the fields.csv of the same cells."""

import csv
import math
import sys

from vtkmodules.vtkIOXML import vtkXMLImageDataReader

reader = vtkXMLImageDataReader(file_name=sys.argv[1])
reader.Update()
image = reader.GetOutput()
with open(sys.argv[2]) as table:
    rows = list(csv.DictReader(table))

for row in rows:
    place = [0, 0, 0]
    assert image.ComputeStructuredCoordinates([float(row.pop("x")), float(row.pop("y")), 0], place, [0.0] * 3)
    cell = image.ComputeCellId(place)
    assert image.IsCellVisible(cell)
    found = {name: image.GetCellData().GetArray(name).GetValue(cell) for name in row}
    found["mean_vy"] = image.GetCellData().GetArray("velocity").GetComponent(cell, 1)
    for name, text in row.items():
        assert math.isclose(found[name], float(text), rel_tol=1e-6) if text else math.isnan(found[name]), name

hidden = sum(not image.IsCellVisible(cell) for cell in range(image.GetNumberOfCells()))
print(f"{len(rows)} rows agree, {hidden} cells hidden")
