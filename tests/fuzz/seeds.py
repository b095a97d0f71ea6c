"""Writes the first inputs of a fuzzer, where those are not plain text: seeds.py history|fds FOLDER"""

import math
import shutil
import sqlite3
import struct
import sys
from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
EXTINCTION = ("SOOT EXTINCTION COEFFICIENT", "1/m", 0.8)
VISIBILITY = ("SOOT VISIBILITY", "m", 30)
OTHERS = [
    ("CARBON MONOXIDE VOLUME FRACTION", "mol/mol", 0.001),
    ("CARBON DIOXIDE VOLUME FRACTION", "mol/mol", 0.02),
    ("OXYGEN VOLUME FRACTION", "mol/mol", 0.15),
    ("TEMPERATURE", "C", 70),
]


def write_histories(folder):
    """With small pages, and no more frames than the fuzzer analyses quickly."""
    for fixture in FIXTURES.glob("*.throng"):
        with closing(sqlite3.connect(shutil.copy(fixture, folder))) as history:
            history.executescript("""DELETE FROM chunks WHERE first_frame > 0; UPDATE chunks SET frames = min(frames, 30);
                                     PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM""")
    (folder / "chunk").write_bytes(bytes([2, 0, 0, 4, 4, 6, 6, 1, 1, 2, 2]))


def record(content):
    return struct.pack("<i", len(content)) + content + struct.pack("<i", len(content))


def mesh(west, bottom=0):
    """Of 2 by 2 by 3 cells, over 4 by 4 by 3 m, with a pillar."""
    text = "GRID m\n 2 2 3\n"
    for axis, nodes in zip("XYZ", ([west, west + 2, west + 4], [0, 2, 4], range(bottom, bottom + 4))):
        text += f"TRN{axis}\n 0\n" + "".join(f" {number} {node}\n" for number, node in enumerate(nodes))
    return text + "OBST\n 1\n 0 0 0 0 0 0\n 0 1 0 1 0 3\n"


def case(meshes, slices, times=(0, 1, 2)):
    """As readSlices takes it. Each slice is its keyword, mesh, quantity, and lowest and highest layer."""
    index, files = "".join(meshes), b""
    for number, (keyword, within, (name, unit, value), low, high) in enumerate(slices, 1):
        nodes = (0, 2, 0, 2, low, high)
        index += f"{keyword} {within} # STRUCTURED & {' '.join(map(str, nodes))} ! 1\n {number}.sf\n {name}\n q\n {unit}\n"
        count = math.prod((3, 3, high - low + 1))
        files += b"\0FILE" + 3 * record(30 * b" ") + record(struct.pack("<6i", *nodes))
        for time in times:
            files += record(struct.pack("<f", time)) + record(struct.pack(f"<{count}f", *count * [value]))
    return index.encode() + files


def write_cases(folder):
    pair = [mesh(0), mesh(4)]
    cases = {
        "quantities": case(pair[:1], [("SLCF", 1, quantity, 2, 2) for quantity in [EXTINCTION, *OTHERS]], (0, 1)),
        "meshes": case(pair, [("SLCF", 1, EXTINCTION, 2, 2), ("SLCC", 2, VISIBILITY, 2, 2), ("SLCF", 1, VISIBILITY, 1, 1)]),
        "volume": case(pair, [("SLCC", 1, OTHERS[3], 0, 3), ("SLCF", 2, OTHERS[0], 0, 3)], (0, 1)),
        "restarted": case(pair[:1], [("SLCC", 1, EXTINCTION, 1, 1)], (2, 4, 3, 5))[:-5],
        "upstairs": case([mesh(0, 10)], [("SLCF", 1, OTHERS[1], 2, 2), ("SLCF", 1, OTHERS[0], 3, 3)]),
    }
    for name, content in cases.items():
        (folder / name).write_bytes(content)


{"history": write_histories, "fds": write_cases}[sys.argv[1]](Path(sys.argv[2]))
