"""Input past each limit must be refused, with status 2, within 10 s of processor time and 2 GB of address space."""

import gzip
import math
import shutil
import sqlite3
import struct
import zlib

from buildings import fire, ifc_hall, office_floor, tower
from harness import FOLDER, box, call, finish, is_chosen, judge, write

ROOM = {"room": {}, "crowds": [{"count": 10}]}
DOOR = {"walkable": box(0, 0, 100, 100), "exits": [{"line": [[0, 1], [0, 3]]}], "crowds": [{"count": 10}]}


def refuses(name, *arguments, out=("--out", "out"), saying=""):
    if not is_chosen(name):
        return
    ending = call(*arguments, *out, under=["prlimit", f"--as={2 << 30}", "--cpu=10"], patience=60)
    message = (ending.error.splitlines() or [""])[0]
    says_why = any(word in message for word in ([saying] if saying else ["limit", "allowed range", "do not fit", "deep", "takes 1 to", "not text"]))
    judge(name, ending.status == 2 and says_why and not (FOLDER / "out").exists(), f"{ending.processor_seconds:4.1f} s {ending.megabytes:5.0f} MB  {message[:130]}")
    shutil.rmtree(FOLDER / "out", ignore_errors=True)


def refuses_scenario(name, content, saying=""):
    refuses(name, "run", write("s.json", content), saying=saying)


def circle(vertices):
    angles = (2 * math.pi * i / vertices for i in range(vertices))
    return "POLYGON ((" + ",".join(f"{900 * math.cos(a):.5f} {900 * math.sin(a):.5f}" for a in angles) + "))"


def png(width, height, row):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    pixels = zlib.compress(b"".join(b"\0" + row(y) * (width // 8) for y in range(height)))
    (FOLDER / "p.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))
    return "p.png"


def nested_blocks(depth):
    """Each block holds ten of the one before."""

    def insert(level):
        return f"0\nINSERT\n8\nW\n2\nB{level}\n10\n0\n20\n0\n"

    line = "0\nLINE\n8\nW\n10\n0\n20\n0\n11\n1\n21\n1\n"
    blocks = "".join(f"0\nBLOCK\n2\nB{i}\n{10 * insert(i - 1) if i else line}0\nENDBLK\n" for i in range(depth + 1))
    return f"0\nSECTION\n2\nHEADER\n0\nENDSEC\n0\nSECTION\n2\nBLOCKS\n{blocks}0\nENDSEC\n0\nSECTION\n2\nENTITIES\n{insert(depth)}0\nENDSEC\n0\nEOF\n"


refuses_scenario("people by count", ROOM | {"crowds": [{"count": 10**12}]})
refuses_scenario("people by density", {"room": {"width": 4000, "height": 4000}, "crowds": [{"density": 5}]})
refuses_scenario("people in many crowds", {"room": {"width": 1000, "height": 1000}, "crowds": [{"count": 10**6}] * 6})
refuses_scenario("people by position", '{"room": {}, "crowds": [{"positions": [' + "[1,1]," * 6_000_000 + "[1,1]]}]}")
refuses_scenario("people who do not fit", ROOM | {"crowds": [{"count": 4_000_000}]})
refuses_scenario("many people who do not quite fit", {"room": {"width": 150, "height": 150}, "crowds": [{"count": 200_000}]})
refuses_scenario("vertices, just past", DOOR | {"walkable": circle(500_001)})
refuses_scenario("vertices, 4 million", DOOR | {"walkable": circle(4_000_000)})
refuses_scenario("vertices, 24 million", DOOR | {"walkable": "POLYGON ((" + "1 1," * 24_000_000 + "1 1))"})
refuses_scenario("obstacles", DOOR | {"obstacles": [box(1, 1, 2, 2)] * 2_000_000})
write("w.wkt", circle(40_000))
refuses_scenario("one large file named often", DOOR | {"obstacles": [{"file": "w.wkt"}] * 10_000})
refuses_scenario("exits", DOOR | {"exits": DOOR["exits"] * 1_000_000})
refuses_scenario("crowds", ROOM | {"crowds": [{"count": 1}] * 1_000_000})
STOREYS = {"levels": [{"elevation": 0, "walkable": box(0, 0, 9, 9)}], "exits": DOOR["exits"], "crowds": DOOR["crowds"]}
END = {"line": [[0, 4], [0, 5]]}
refuses_scenario("levels", STOREYS | {"levels": STOREYS["levels"] * 40_000})
refuses_scenario("stairs", STOREYS | {"stairs": [{"bottom": END, "top": END}] * 40_000})
refuses_scenario("stops of lifts", STOREYS | {"lifts": [{"stops": [END] * 40_000}]})
refuses_scenario("refuges", STOREYS | {"refuges": [{"area": box(1, 1, 3, 3)}] * 40_000})
refuses_scenario("a tower of 1,003 levels and landings", tower(335), "1003 levels")
for key, limit, item in [
    ("stairs", 2000, {"bottom": END, "top": END}),
    ("lifts", 100, {"stops": [END] * 2}),
    ("refuges", 1000, {"area": box(1, 1, 3, 3)}),
    ("doors", 5000, END),
    ("rooms", 5000, {"area": box(1, 1, 3, 3)}),
    ("zones", 100, {"area": box(1, 1, 3, 3), "speed_factor": 0.5}),
    ("lines", 100, END),
    ("areas", 100, {"area": box(1, 1, 3, 3)}),
    ("smoke", 1000, {"extinction": 1}),
]:
    for count in (limit + 1, 49_000):
        refuses_scenario(f"{key}, {count:,}", STOREYS | {key: [item] * count}, f"limit of {limit}")
refuses_scenario("stops, 5,100", tower(51, width=300, lifts=100), "5100 stops")
refuses_scenario("via points", ROOM | {"crowds": [{"count": 1, "via": [[1, 1]] * 101}]}, "limit of 100")
for count in (1001, 15_000):
    profiles = {f"kind {i}": {"speed": 1} for i in range(count)}
    refuses_scenario(f"profiles, {count:,}", ROOM | {"profiles": profiles, "crowds": [{"count": 1, "profile": name} for name in profiles][-10_000:]}, "limit of 1000")
refuses_scenario("people in a group", ROOM | {"crowds": [{"count": 100, "group_size": 51}]}, "1 to 50")
refuses_scenario("people in a group, by chance", ROOM | {"crowds": [{"count": 100, "group_size": {"uniform": {"min": 1, "max": 1e9}}}]}, "1 to 50")
refuses_scenario("people in a lift", STOREYS | {"lifts": [{"stops": [END] * 2, "capacity": 101}]}, "1 to 100")
vast = {"levels": [{"name": f"{i}", "elevation": i, "walkable": box(0, 0, 4900, 4900)} for i in range(9)], "crowds": DOOR["crowds"]}
vast["exits"] = [END | {"level": level["name"]} for level in vast["levels"]]
refuses("levels side by side", "run", write("s.json", vast), "--cell", "100", saying="side by side")
closing = office_floor(4000)
refuses_scenario("times of doors", closing | {"doors": [door | {"closes_at": 1 + i / 10} for i, door in enumerate(closing["doors"])]}, "limit of 1000")
refuses_scenario("a thick wall", DOOR | {"obstacles": [box(0, 50, 100, 52.1)], "doors": [{"line": [[5, 51], [6, 51]]}]}, "2 m")
refuses_scenario("coordinates", DOOR | {"walkable": box(2e8, 0, 2e8 + 9, 9)})

refuses_scenario("meshes", DOOR | {"smoke": [fire(meshes=(10_001, 1))]}, "limit of 10000")
refuses_scenario("cells along a mesh", DOOR | {"smoke": [fire(cells=(100_001, 1))]}, "100000 cells")
refuses_scenario("frames of a slice", DOOR | {"smoke": [fire(frames=1_000_001)]}, "limit of 1000000")
refuses_scenario("frames of all slices", DOOR | {"smoke": [fire(meshes=(100, 100), frames=1_000_000)]}, "20000000 frames")
refuses_scenario("frames of all sources", DOOR | {"smoke": [fire(frames=1_000_000)] * 1000}, "20000000 frames")
refuses_scenario("meshes of all sources", DOOR | {"smoke": [fire(meshes=(100, 100))] * 1000}, "limit of 100000")
refuses_scenario("values of a slice", DOOR | {"smoke": [fire(cells=(5000, 4000), frames=0)]}, "limit of 20000000")
refuses_scenario("values of all sources", DOOR | {"smoke": [fire(cells=(1000, 1000))] * 1000}, "limit of 20000000")
with (FOLDER / "fire.smv").open("ab") as file:
    file.truncate(100_000_001)
refuses_scenario("file size of an FDS case", DOOR | {"smoke": [{"fds": "fire.smv"}]}, "limit")

refuses_scenario("a list of zeros", '{"room": {}, "crowds": [' + "0," * 49_000_000 + "0]}")
refuses_scenario("unknown keys", {f"key{i}": 0 for i in range(3_000_000)})
refuses_scenario("plan extent", {"room": {"width": 1e7}, "crowds": [{"count": 10}]})
refuses_scenario("nesting in JSON", "[" * 10_000_000)
refuses_scenario("nesting in WKT", DOOR | {"walkable": "GEOMETRYCOLLECTION (" * 1_000_000})
with (FOLDER / "huge.json").open("wb") as file:
    file.truncate(50 << 30)
refuses("file size", "run", "huge.json")
refuses("file size of a table", "analyze", "huge.json")

room = write("room.json", ROOM)
call("run", room, "--out", "run", "--no-images")
call("run", room, "--out", "long", "--no-images", "--set", "alarm_s=400")
refuses("field cells", "run", room, "--cell", "0.01", "--set", "room.width=1000")
refuses("image size", "export", "run/history.throng", "--size", "100000x100000", out=("--image", "out.png"))
refuses("runs", "compare", room, "--runs", "1000000")
refuses("runs of a report", "report", room, "--runs", "10001", saying="1 to 10000")
refuses("cells of a report", "report", write("s.json", tower(50)), "--runs", "2", "--cell", "0.05", saying="limit of 5000000")
refuses("places of a report", "report", write("s.json", office_floor(1000)), "--runs", "10000", saying="limit of 10000000")
refuses("field cells of a tower", "run", write("s.json", tower(50)), "--cell", "0.02", saying="limit of 10000000")
refuses("runs of all layouts", "compare", *[room] * 11, "--runs", "10000", saying="limit of 100000")
refuses("length of a video", "export", "long/history.throng", "--speed", "0.1", out=("--video", "out.mp4"), saying="an hour")
refuses("exit positions", "sweep", room, "--runs", "2", "--positions", "1000000000")
refuses("layouts", "sweep", room, "--runs", "2", *(f"--vary={key}=" + ",".join(map(str, range(10, 1000))) for key in ("room.width", "room.height", "crowds.0.count")))

refuses("pixels of a plan", "import", png(40_000, 40_000, lambda y: b"\xff"), "--scale", "0.01")
refuses("specks in a plan", "import", png(6000, 6000, lambda y: b"\xaa" if y % 2 else b"\x55"), "--scale", "0.01")
refuses("fewer specks", "import", png(600, 600, lambda y: b"\xaa" if y % 2 else b"\x55"), "--scale", "0.1")
refuses("vertices of a plan", "import", write("w.wkt", circle(4_000_000)))
refuses("blocks within blocks", "import", write("b.dxf", nested_blocks(9)), "--layers", "W")
for vertices in (1_900_000, 5_000_000):
    ring = ",".join(f"[{i % 999},{i % 997}]" for i in range(vertices))
    refuses(f"{vertices:,} vertices in GeoJSON", "import", write("g.geojson", f'{{"type": "Polygon", "coordinates": [[{ring}]]}}'))
with (FOLDER / "m.ifc").open("w") as file:
    file.write(ifc_hall(10))
    file.truncate(50 << 30)
refuses("file size of an IFC model", "import", "m.ifc", saying="limit")
(FOLDER / "m.ifc.gz").write_bytes(gzip.compress(b" " * 10_000_000) * 2000)
refuses("an IFC model, once unpacked", "import", "m.ifc.gz", saying="limit")

units = ("--unit", "m", "--fps", "10")
(FOLDER / "t.txt.gz").write_bytes(gzip.compress(b"1 1 1 1\n" * 1_000_000) * 200)
refuses("rows of a table", "analyze", "t.txt.gz", *units)
refuses("frames", "analyze", write("t.txt", "1 0 0 0\n1 1 0 0\n1 2 0 0\n1 1000000000 1 1\n"), *units)
uneven = "".join(f"{person},{time + person / 37},0,0\n" for person in range(100) for time in (0, 0.5, 0.7, 1.9, 900))
refuses("rows once interpolated", "analyze", write("t.csv", "id,time,x,y\n" + uneven), "--unit", "m", "--fps", "10000")
refuses("extent of tracks", "analyze", write("t.txt", "1 0 0 0\n1 1 1e12 1\n"), *units)
with sqlite3.connect(FOLDER / "t.sqlite") as database:
    database.execute("CREATE TABLE trajectory_data (frame, id, pos_x, pos_y)")
    database.execute("WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 50000001) INSERT INTO trajectory_data SELECT 0, 0, 0, 0 FROM n")
refuses("rows of a database", "analyze", "t.sqlite", *units)
finish()
