"""What the tests of `trundle` share."""

import csv
import io
import tempfile
import unittest
from pathlib import Path

import harness

TRUNDLE = harness.BIN / "trundle"
LSB = 2.0 ** -16


def table(points):
    return "".join(f"{x},{y}\n" for x, y in points)


class Case(unittest.TestCase):
    """Runs trundle in a folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def trundle(self, line, *more, **options):
        return harness.run(TRUNDLE, *line.split(), *more, cwd=self.folder, **options)

    def place(self, line, points=None):
        """The rows, on a profile of these points if there are any."""
        if points:
            line += " --profile -"
        result = self.trundle(f"place {line}", input=table(points or []))
        return list(csv.DictReader(io.StringIO(result.stdout)))

    def assert_refused(self, line, cause, **options):
        result = self.trundle(line, status=2, **options)
        self.assertEqual(result.stdout, "")
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(cause, result.stderr)

    def assert_near(self, row, lsb=2, **expected):
        for name, value in expected.items():
            self.assertAlmostEqual(float(row[name]), value, delta=lsb * LSB, msg=name)
