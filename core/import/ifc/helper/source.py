"""Unpacks and parses the file, and refuses one that is damaged."""

import errno
import gzip
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any

import ifcopenshell

LARGEST_MODEL = 1_000_000_000  # bytes, unpacked
DESCRIPTIONS = (
    "IfcElementQuantity",
    "IfcMaterial",
    "IfcOwnerHistory",
    "IfcPresentation",
    "IfcProperty",
    "IfcRelAssigns",
    "IfcRelAssociates",
    "IfcRelConnects",
    "IfcRelDefines",
    "IfcRelSpaceBoundary",
    "IfcStyled",
    "IfcSurfaceStyle",
)


class Refusal(Exception):
    """Why the file cannot be imported, in words that follow its name."""


def is_lack_of_space(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def copy_out(packed: IO[bytes] | gzip.GzipFile, target: Path) -> None:
    with target.open("wb") as out:
        while block := packed.read(1 << 20):
            out.write(block)
            if out.tell() > LARGEST_MODEL:
                raise Refusal(f"is larger than the limit of {LARGEST_MODEL} bytes, once unpacked")


def unpack(file: Path, target: Path) -> None:
    with file.open("rb") as stream:
        magic = stream.read(2)
        stream.seek(0)
        if magic == b"\x1f\x8b":
            copy_out(gzip.GzipFile(fileobj=stream), target)
        elif magic == b"PK":
            archive = zipfile.ZipFile(stream)
            names = [n for n in archive.namelist() if n.lower().endswith(".ifc") and not n.startswith("__MACOSX")]
            if len(names) != 1:
                raise Refusal(f"is an archive with {len(names)} files that end in .ifc, and must hold one")
            copy_out(archive.open(names[0]), target)
        elif file.stat().st_size > LARGEST_MODEL:
            raise Refusal(f"is larger than the limit of {LARGEST_MODEL} bytes")
        else:
            copy_out(stream, target)


def check_ends(file: Path) -> None:
    with file.open("rb") as stream:
        start = stream.read(4096)
        stream.seek(max(0, file.stat().st_size - 4096))
        end = stream.read()
    if not start:
        raise Refusal("is empty")
    if b"ISO-10303-21" not in start:
        advice = "; export it as plain IFC, and not as ifcXML" if b"<?xml" in start else ""
        raise Refusal(f"is no IFC file, since it does not begin with ISO-10303-21{advice}")
    if b"END-ISO-10303-21" not in end:
        raise Refusal("is cut short: its last line, END-ISO-10303-21, is missing")


def is_harmless(error: str, model: Any) -> bool:
    """An unknown entity matters only through what refers to it."""
    if user := re.search(r"used by instance #(\d+)", error):
        try:
            return str(model.by_id(int(user[1])).is_a()).startswith(DESCRIPTIONS)
        except RuntimeError:
            return False
    return re.match(r"Entity with name 'IFC\w+' not found", error) is not None


def summed_up(errors: list[str]) -> str:
    return errors[0][:200] + (f" (and {len(errors) - 1} more)" if len(errors) > 1 else "")


def open_model(file: Path, scratch: Path) -> tuple[Any, list[str]]:
    """With the warnings of its parser."""
    plain = scratch / "model.ifc"
    try:
        unpack(file, plain)
    except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        if is_lack_of_space(error):
            raise
        raise Refusal(f"cannot be unpacked, and may be damaged or cut short: {error}") from error
    check_ends(plain)
    try:
        model = ifcopenshell.open(str(plain))
    except (ifcopenshell.Error, OSError, RuntimeError) as error:
        raise Refusal(f"cannot be read as IFC 2x3 or 4: {error}") from error
    # The parser skips what it cannot read, which might be a wall.
    errors = re.findall(r"^\[error\](?: \[[^]]*\])* *(.*)", ifcopenshell.get_log(), re.MULTILINE | re.IGNORECASE)
    if grave := [error for error in errors if not is_harmless(error, model)]:
        raise Refusal(f"is damaged: {summed_up(grave)}")
    return model, [f"the file has faults outside its geometry: {summed_up(errors)}"] if errors else []
