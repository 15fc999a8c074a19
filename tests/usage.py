"""Reads the programs' --help, for the tests that hold other things to it."""

import re
from functools import cache

from harness import BIN, run


@cache
def commands():
    """Each way to start a program that was built, such as ("trundle", "place")."""
    listing = run(BIN / "trundle", "--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    found = [("trundle", name) for name in re.findall(r"(?m)^  (\w+)", listing)]
    return found + [(name,) for name in ("trundle-compare", "trundle-view")
                    if (BIN / name).exists()]


@cache
def options(command):
    """Maps each option to its value as --help shows it, which for a flag is empty."""
    text = run(BIN / command[0], *command[1:], "--help").stdout
    listed = re.findall(r"(?m)^  (--[\w-]+)(?: (\S+))?", text)
    found = dict(listed)
    assert "--help" in found and len(found) == len(listed), text
    return found
