"""Reads an IFC file into levels, rooms, doors and stairs. Throng runs it as: python FOLDER MODEL RESULT.json"""

import json
import sys
import warnings
from pathlib import Path

REFUSED = 2
NOT_INSTALLED = 3
NO_SPACE = 4
OLDEST_VERSION = [0, 9]


def main(model: Path, result: Path) -> int:
    warnings.simplefilter("ignore")
    try:
        import ifcopenshell.geom
        import shapely  # noqa: F401
    except ImportError as error:
        print(error, file=sys.stderr)
        return NOT_INSTALLED
    if [int(part) for part in ifcopenshell.version.split(".")[:2]] < OLDEST_VERSION:
        return NOT_INSTALLED
    from assembly import assemble
    from elements import read_model
    from report import report_of
    from source import Refusal, is_lack_of_space, open_model

    try:
        file, faults = open_model(model, result.parent)
        building = assemble(read_model(file))
        building.warnings += faults
        result.write_text(json.dumps(report_of(building), allow_nan=False), encoding="utf-8")
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return REFUSED
    except OSError as error:
        if is_lack_of_space(error):
            return NO_SPACE
        raise
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
