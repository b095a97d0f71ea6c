"""Towers, offices, fires and IFC models of any size, for the trials."""

import math
import struct
from array import array

from harness import FOLDER, box, write


def tower(storeys, people=40, width=30, lifts=1, riders=0):
    """Each storey has an office behind two doors, and a dog-leg stair at each end. `riders` more on each take the lifts."""
    names = [f"level {storey}" for storey in range(storeys)]
    scenario = {key: [] for key in ("levels", "stairs", "doors", "rooms", "crowds")}
    for storey, name in enumerate(names):
        scenario["levels"].append({"name": name, "elevation": 3.5 * storey, "walkable": box(0, 0, width, 10), "obstacles": [box(0, 5.6, width, 5.8)]})
        scenario["doors"] += [{"level": name, "line": [[x, 5.7], [x + 1, 5.7]]} for x in (5, width - 6)]
        scenario["rooms"].append({"name": f"office {storey}", "level": name, "area": box(0, 0, width, 5.6)})
        scenario["crowds"].append({"room": f"office {storey}", "count": people})
        if riders and storey:
            scenario["crowds"].append({"level": name, "area": box(0, 6, width, 9), "count": riders, "uses_lifts": True})
        for x in (0, width - 2.6) if storey else ():
            landing = f"landing {storey} at {x}"
            scenario["levels"].append({"name": landing, "elevation": 3.5 * storey - 1.75, "walkable": box(x, 12.8, x + 2.6, 14)})
            for left, *ends in ((x, (names[storey - 1], 10), (landing, 12.8)), (x + 1.4, (landing, 12.8), (name, 10))):
                bottom, top = ({"level": level, "line": [[left, y], [left + 1.2, y]]} for level, y in ends)
                scenario["stairs"].append({"bottom": bottom, "top": top})
    places = (4 + (width - 8) * (lift + 0.5) / lifts for lift in range(lifts))
    scenario["lifts"] = [{"stops": [{"level": name, "line": [[x - 0.6, 10], [x + 0.6, 10]]} for name in names]} for x in places]
    scenario["exits"] = [{"line": [[x, 7], [x, 9]]} for x in (0, width)]
    return scenario


def office_floor(count, doors=True, rooms=True, people=3):
    """Rooms of 4 × 4 m in rows, each with a door onto a corridor that has an exit at each end."""
    columns = next(n for n in range(math.isqrt(count), count + 1) if count % n == 0)
    width, height = 4 * columns, 6 * count // columns
    corners = [(x, y) for y in range(0, height, 6) for x in range(0, width, 4)]
    scenario = {"walkable": box(0, 0, width, height), "crowds": [{"count": people * count}]}
    scenario["exits"] = [{"line": [[x, y + 4.3], [x, y + 5.7]]} for y in range(0, height, 6) for x in (0, width)]
    if doors:
        scenario["obstacles"] = [box(0, y + dy, width, y + dy + 0.2) for y in range(0, height, 6) for dy in (3.8, 5.8)]
        scenario["obstacles"] += [box(x - 0.1, y, x + 0.1, y + 3.9) for x, y in corners if x]
        scenario["doors"] = [{"line": [[x + 1, y + 3.9], [x + 2, y + 3.9]]} for x, y in corners]
    if rooms:
        scenario["rooms"] = [{"name": f"room {x} {y}", "area": box(x + 0.1, y, x + 3.9, y + 3.8)} for x, y in corners]
        scenario["crowds"] = [{"room": room["name"], "count": people} for room in scenario["rooms"]]
    return scenario


def record(data):
    return struct.pack("<i", len(data)) + data + struct.pack("<i", len(data))


def fire(width=1, height=1, meshes=(1, 1), cells=(1, 1), frames=2, seconds=60):
    """A case of FDS, in which thin smoke thickens. All its meshes name one slice file."""
    with (FOLDER / "fire.sf").open("wb") as file:
        file.write(3 * record(b" " * 30) + record(struct.pack("<6i", 0, cells[0], 0, cells[1], 1, 1)))
        for frame in range(frames):
            share = frame / (frames - 1)
            values = array("f", [0.32 * share]) * ((cells[0] + 1) * (cells[1] + 1))
            file.write(record(struct.pack("<f", seconds * share)) + record(values.tobytes()))

    def nodes(axis, start, size, count):
        return f"TRN{axis}\n 0\n" + "".join(f" {i} {size * (start + i / count)}\n" for i in range(count + 1))

    places = [(column, row) for row in range(meshes[1]) for column in range(meshes[0])]
    grids = (
        f"GRID\n {cells[0]} {cells[1]} 2\n{nodes('X', column, width / meshes[0], cells[0])}{nodes('Y', row, height / meshes[1], cells[1])}{nodes('Z', 0, 4, 2)}"
        f"SLCF {mesh} & 0 {cells[0]} 0 {cells[1]} 1 1\n fire.sf\n SOOT EXTINCTION COEFFICIENT\n ext\n 1/m\n"
        for mesh, (column, row) in enumerate(places, 1)
    )
    return {"fds": write("fire.smv", "".join(grids))}


def ifc_hall(side):
    """One storey with one space, in IFC 4."""
    entities = [
        "IFCCARTESIANPOINT((0.,0.,0.))",
        "IFCAXIS2PLACEMENT3D(#1,$,$)",
        "IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#2,$)",
        "IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)",
        "IFCUNITASSIGNMENT((#4))",
        f"IFCPROJECT('{1:022}',$,'Project',$,$,$,$,(#3),#5)",
        "IFCLOCALPLACEMENT($,#2)",
        f"IFCBUILDINGSTOREY('{2:022}',$,'Ground',$,$,#7,$,$,$,0.)",
        f"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{side:f},{side:f})",
        "IFCDIRECTION((0.,0.,1.))",
        "IFCEXTRUDEDAREASOLID(#9,#2,#10,3.)",
        "IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#11))",
        "IFCPRODUCTDEFINITIONSHAPE($,$,(#12))",
        f"IFCSPACE('{3:022}',$,'Hall',$,$,#7,#13,$,$,$,$)",
    ]
    head = "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n"
    return head + "".join(f"#{number}={entity};\n" for number, entity in enumerate(entities, 1)) + "ENDSEC;\nEND-ISO-10303-21;\n"
