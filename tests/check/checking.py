"""What the tests of trundle check share."""

import csv
import json
import tempfile
import unittest
from pathlib import Path

from harness import BIN, run

TOLERANCE = 1e-4
RAMP = [(-9, 0), (0, 0), (5.4, 1.36), (15, 1.36)]
FLAT = [(0, 0), (10, 0)]
CAR = "--wheelbase 2.69 --clearance 0.14 --front-overhang 0.87"
PLANK = "--radius 0 --wheelbase 2 --clearance 0.125"


def table(points):
    return "".join(f"{x:.7f},{y:.7f}\n" for x, y in points)


def trundle(command, points, options, status=None):
    words = [BIN / "trundle", command, *options.split()]
    if points is None:
        return run(*words, status=status)
    return run(*words, "--profile", "-", input=table(points), status=status)


def check(points, options):
    result = trundle("check", points, options + " --format json")
    assert result.returncode in (0, 1), result.stderr
    report = json.loads(result.stdout)
    assert result.returncode == (report["verdict"] != "clear"), report
    return report


def placed_gaps(points, options):
    rows = csv.DictReader(trundle("place", points, options, 0).stdout.splitlines())
    return [float(row["clearance"]) for row in rows]


def kerb(height):
    return [(-9, 0), (0, 0), (0, height), (9, height)]


class Case(unittest.TestCase):
    def near(self, value, expected, delta=TOLERANCE):
        self.assertAlmostEqual(value, expected, delta=delta)

    def file(self, name, text):
        """Saves a file for the length of the test."""
        if not hasattr(self, "folder"):
            self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / name).write_text(text)
        return self.folder / name

    def warning(self, report, words):
        """The one warning that has these words."""
        (found,) = [warning for warning in report["warnings"] if words in warning]
        return found

    def refused(self, points, options, cause):
        result = trundle("check", points, options, 2)
        self.assertIn(cause, result.stderr)
        self.assertEqual(result.stdout, "")
