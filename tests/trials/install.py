"""Installs the last commit into a folder from a clone, deletes the clone, and tries what is installed."""

from harness import finish
from whole_program import PREFIX, examine, passing_clone

with passing_clone() as (_, dev):
    dev("install", PREFIX)
examine()
finish()
