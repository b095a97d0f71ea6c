"""A plan of 200 rooms must import within 5 s. A speckled scan must be cleaned or refused within 10 s and 1 GB."""

import json
import math
import random
import struct
import zlib

from harness import FOLDER, call, finish, judge, write


def offices(angle):
    """Five corridors of 40 rooms, whose walls are outlines that overlap. Each door has a swing."""

    def at(x, y):
        return f"10\n{x * math.cos(angle) - y * math.sin(angle)}\n20\n{x * math.sin(angle) + y * math.cos(angle)}\n"

    def wall(left, bottom, right, top):
        return f"0\nLWPOLYLINE\n8\nwalls\n70\n1\n{at(left, bottom)}{at(right, bottom)}{at(right, top)}{at(left, top)}"

    entities = [wall(0, 0, 83.2, 0.2), wall(83, 0, 83.2, 60.2), wall(0, 60, 83.2, 60.2), wall(0, 0, 0.2, 29), wall(0, 31, 0.2, 60.2)]
    turn = math.degrees(angle)
    for y in range(0, 60, 12):
        entities.append(wall(3, y, 83, y + 0.2))
        for x in range(3, 83, 4):
            for front, low, high in ((y + 5, y, y + 5.2), (y + 7, y + 7, y + 12.2)):
                entities += [wall(x, low, x + 0.2, high), wall(x, front, x + 0.5, front + 0.2), wall(x + 1.5, front, x + 4, front + 0.2)]
                entities.append(f"0\nARC\n8\ndoors\n{at(x + 0.5, front + 0.2)}40\n1\n50\n{turn}\n51\n{turn + 90}\n")
                entities.append(f"0\nTEXT\n8\nrooms\n{at(x + 2, (low + high) / 2)}40\n0.3\n1\nOffice {x}.{front}\n")
    return f"0\nSECTION\n2\nENTITIES\n{''.join(entities)}0\nENDSEC\n0\nEOF\n"


def scan(width, height, specks, size):
    """A hall that is 62 m wide, with a door."""
    pixels = bytearray(b"\xff" * (width * height))

    def fill(left, top, across, down, value):
        for y in range(top, top + down):
            pixels[y * width + left : y * width + left + across] = value * across

    wall = width // 310
    fill(16, 16, width - 32, height - 32, b"\0")
    fill(16 + wall, 16 + wall, width - 32 - 2 * wall, height - 32 - 2 * wall, b"\xff")
    fill(16, height // 2, wall, 8 * wall, b"\xff")
    chance = random.Random(1)
    for _ in range(specks):
        fill(chance.randrange(width - size), chance.randrange(height - size), size, size, b"\0")
    rows = b"".join(b"\0" + pixels[y * width : (y + 1) * width] for y in range(height))
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND")
    body = b"".join(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    (FOLDER / "scan.png").write_bytes(b"\x89PNG\r\n\x1a\n" + body)
    return "scan.png"


for degrees in (0, 31):
    plan = write("offices.dxf", offices(math.radians(degrees)))
    ending = call("import", plan, "--layers", "walls", "--unit", "m", "--exits", "auto", "--out", "plan.json")
    rooms = json.loads((FOLDER / "plan.json").read_text())["rooms"]
    named = sum(room["name"].startswith("Office") for room in rooms)
    judge(f"200 rooms at {degrees}°", named == 200 and ending.seconds < 5, f"{ending.seconds:4.1f} s {ending.megabytes:5.0f} MB")

for width, specks, size in ((1240, 3000, 1), (1240, 30_000, 1), (1240, 300_000, 1), (1240, 3000, 3), (1240, 3000, 5), (4960, 40_000, 2), (4960, 8000, 14)):
    ending = call("import", scan(width, width * 2 // 3, specks, size), "--scale", 62 / width, "--exits", "auto", "--out", "plan.json")
    settled = ending.status == 0 or "remove specks" in ending.error
    judge(
        f"{specks:,} specks of {size} in {width} pixels",
        settled and ending.seconds < 10 and ending.megabytes < 1000,
        f"{ending.seconds:4.1f} s {ending.megabytes:5.0f} MB  {'cleaned' if ending.status == 0 else 'refused'}",
    )
finish()
