"""The files that pages only name, such as a user's own drawing."""

import json
import shutil
import struct

from pages import PAGES, ROOT


def box(x0, y0, x1, y1):
    return f"POLYGON (({x0} {y0}, {x1} {y0}, {x1} {y1}, {x0} {y1}, {x0} {y0}))"


def tracks(start, per_metre=1, fps=16, header=""):
    """Six people who walk south at 1.2 m/s for 5 s, one second apart."""
    rows = (
        f"{person + 1} {person * fps + frame} {(start[0] + 0.02 * person) * per_metre:.3f} "
        f"{(start[1] - 1.2 * frame / fps) * per_metre:.3f}\n"
        for person in range(6)
        for frame in range(5 * fps)
    )
    return header + "".join(rows)


def house_dxf():
    """A room of 240 by 160 inches, with walls of 8 and a gap of 40 in the south wall."""
    wall = [(100, 0), (0, 0), (0, 160), (240, 160), (240, 0), (140, 0)]
    wall += [(140, -8), (248, -8), (248, 168), (-8, 168), (-8, -8), (100, -8)]
    lines = "".join(
        f"0\nLINE\n8\nA-WALL\n10\n{a[0]}\n20\n{a[1]}\n11\n{b[0]}\n21\n{b[1]}\n" for a, b in zip(wall, wall[1:] + wall[:1])
    )
    return f"0\nSECTION\n2\nENTITIES\n{lines}0\nENDSEC\n0\nEOF\n"


def office_ifc():
    """One storey of 12 by 8 m, with a door of 1.2 m."""
    entities = []

    def add(entity):
        entities.append(f"#{len(entities) + 1}={entity};\n")
        return f"#{len(entities)}"

    def rooted(kind, attributes):
        return add(f"{kind}('{len(entities):022}',$,{attributes})")

    def axes(x, y, z):
        return add(f"IFCAXIS2PLACEMENT3D({add(f'IFCCARTESIANPOINT(({x:f},{y:f},{z:f}))')},$,$)")

    def block(kind, x0, y0, x1, y1, bottom, top, rest="$,$"):
        profile = add(f"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{x1 - x0:f},{y1 - y0:f})")
        solid = add(f"IFCEXTRUDEDAREASOLID({profile},{axes((x0 + x1) / 2, (y0 + y1) / 2, bottom)},{up},{top - bottom:f})")
        body = add(f"IFCSHAPEREPRESENTATION({context},'Body','SweptSolid',({solid}))")
        return rooted(kind, f"'',$,$,{site},{add(f'IFCPRODUCTDEFINITIONSHAPE($,$,({body}))')},{rest}")

    up = add("IFCDIRECTION((0.,0.,1.))")
    context = add(f"IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{axes(0, 0, 0)},$)")
    units = add(f"IFCUNITASSIGNMENT(({add('IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)')}))")
    rooted("IFCPROJECT", f"'Office',$,$,$,$,({context}),{units}")
    site = add(f"IFCLOCALPLACEMENT($,{axes(0, 0, 0)})")
    rooted("IFCBUILDINGSTOREY", f"'Ground',$,$,{site},$,$,$,0.")
    block("IFCSLAB", -0.3, -0.3, 12.3, 8.3, -0.2, 0)
    block("IFCSPACE", 0, 0, 12, 8, 0, 2.8, "$,$,$,$")
    sides = [(-0.3, -0.3, 12.3, 0), (-0.3, 8, 12.3, 8.3), (-0.3, 0, 0, 8), (12, 0, 12.3, 8)]
    walls = [block("IFCWALL", *side, 0, 2.8) for side in sides]
    doorway = (6, -0.5, 7.2, 0.2, 0, 2.1)
    opening = block("IFCOPENINGELEMENT", *doorway)
    rooted("IFCRELVOIDSELEMENT", f"$,$,{walls[0]},{opening}")
    rooted("IFCRELFILLSELEMENT", f"$,$,{opening},{block('IFCDOOR', *doorway, '$,$,$,$,$,$')}")
    header = "FILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('IFC4'));\n"
    return f"ISO-10303-21;\nHEADER;\n{header}ENDSEC;\nDATA;\n{''.join(entities)}ENDSEC;\nEND-ISO-10303-21;\n"


def write_fds_case(index):
    """One mesh of 30 by 12 by 3 m, with thin smoke in a slice 2 m up."""
    nodes = {"X": [0, 15, 30], "Y": [0, 6, 12], "Z": [0, 1, 2, 3]}
    text = "TITLE\n fire\nGRID   MESH_1\n 2 2 3 0\n"
    for axis, places in nodes.items():
        text += f"TRN{axis}\n 0\n" + "".join(f" {number} {place}\n" for number, place in enumerate(places))
    text += "OBST\n 0\nSLCF 1 # STRUCTURED & 0 2 0 2 2 2 ! 1 0 3\n case_1.sf\n SOOT EXTINCTION COEFFICIENT\n ext\n 1/m\n"
    records = [b" " * 30] * 3 + [struct.pack("<6i", 0, 2, 0, 2, 2, 2)]
    for time in (0, 10_000):
        records += [struct.pack("<f", time), struct.pack("<9f", *[0.1] * 9)]
    index.parent.mkdir()
    index.write_text(text)
    index.with_name("case_1.sf").write_bytes(b"".join(struct.pack(f"<i{len(r)}si", len(r), r, len(r)) for r in records))


HALL = {
    "walkable": box(0, 0, 12, 8),
    "exits": [{"name": "main", "line": [[12, 3], [12, 4.5]]}, {"name": "side", "line": [[2, 0], [3, 0]]}],
    "crowds": [{"count": 30}],
}


def furnish(folder):
    """Makes a folder look like the checkout of a user who has those files."""
    shutil.copytree(ROOT / "data", folder / "data")
    stated = "# framerate: 16 fps\n# id frame x/m y/m\n"
    (cameras,) = [block for page in PAGES.values() for block in page.blocks("json") if '"cameras"' in block]
    files = {
        "hall.json": json.dumps(HALL),
        "house.dxf": house_dxf(),
        "office.ifc": office_ifc(),
        "tracks.txt": tracks((0.5, 4), header=stated),
        "gate.txt": tracks((-0.05, 4.5), header=stated.replace("16", "8"), fps=8),
        "run.txt": tracks((0.8, 3), per_metre=100),
        "corridor.wkt": box(0, -4, 1.8, 4),
        "tower.cameras.json": cameras,
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    write_fds_case(folder / "fire/case.smv")
