"""Reads a table's column of defaults."""

import json
import re

REQUIRED = "required"
UNIT = r" (s|m|m/s|s/m|/m|persons/m²|persons/\(m·s\))$"


def split(cell, count):
    """A row for several keys has one default for all, or one for each."""
    parts = re.split(r"[,;] ", cell)
    return parts if len(parts) == count else [cell] * count


def literal(text):
    """The value of a number with its unit, or of code; None for words. Of "`door1`, `door2`, ..." it is the first."""
    if code := re.fullmatch(r"`([^`]+)`(, `\w+2`, \.\.\.)?", text):
        try:
            return json.loads(code[1])
        except ValueError:
            return code[1]
    try:
        return json.loads(re.sub(UNIT, "", text))
    except ValueError:
        return None
