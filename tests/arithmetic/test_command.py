"""`trundle-compare --primitives`, as people and scripts run it."""

import csv
import os
import pty
import select
import subprocess
import unittest
from pathlib import Path

from harness import BIN, run

COMMAND = [BIN / "trundle-compare", "--primitives"]
BOUNDS = {
    "add": 0, "sub": 0, "mul": 0.5, "div": 0.5, "sqrt": 0.5, "hypot": 0.5, "sin": 0.51,
    "cos": 0.51, "atan2": 0.51, "parse": 0.5, "print": 0.32768, "slope-sine": 1,
    "slope-half-sine": 1, "slope-profile": 1, "slope-numerical": 27,
}


class Primitives(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.result = run(*COMMAND, "--format", "csv")
        cls.rows = {row["routine"]: row for row in csv.DictReader(cls.result.stdout.splitlines())}

    def test_the_sample_keeps_every_bound(self):
        self.assertEqual(list(self.rows), list(BOUNDS))
        self.assertEqual(self.result.stderr, "")
        for name, row in self.rows.items():
            with self.subTest(name):
                self.assertEqual((row["verdict"], row["failures"]), ("ok", "0"))
                self.assertLessEqual(float(row["max_error_lsb"]), BOUNDS[name])
                self.assertEqual(float(row["mean_error_lsb"]) > 0, BOUNDS[name] > 0)
                self.assertNotIn(None, [*row.keys(), *row.values()])

    def test_libfixmath_stands_beside_ours_when_installed(self):
        error = self.rows["mul"]["libfixmath_small_max_error_lsb"]
        installed = Path("/usr/include/libfixmath/fix16.h").exists()
        self.assertEqual(error, "0.500000" if installed else "")

    def test_a_full_disk_is_trouble(self):
        with open("/dev/full", "w", encoding="utf-8") as full:
            result = run(*COMMAND, status=2, capture_output=False, stdout=full,
                         stderr=subprocess.PIPE)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)

    def test_a_long_sweep_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        shown = b""
        with subprocess.Popen([*COMMAND, "--exhaustive"], stdout=subprocess.DEVNULL,
                              stderr=terminal, env={**os.environ, "TERM": "xterm"}) as sweep:
            while b"%" not in shown and select.select([screen], [], [], 120)[0]:
                shown += os.read(screen, 4096)
            sweep.kill()
        os.close(screen)
        os.close(terminal)
        self.assertIn(b"%", shown)


if __name__ == "__main__":
    unittest.main()
