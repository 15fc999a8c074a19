"""trundle-compare --surface, as a person runs it."""

import csv
import json
import tempfile
import unittest
from pathlib import Path

from harness import BIN, run

YARD = ["--surface", "yard", "--vehicle", "rover"]
LSB = 2**-16


def compare(*options, **more):
    return run(BIN / "trundle-compare", *options, **more)


def methods(*options, **more):
    rows = json.loads(compare(*options, "--format", "json", **more).stdout)
    return {row["method"]: row for row in rows}


def table(rows):
    return "\n".join(",".join(row) for row in [rows[0].keys(), *(row.values() for row in rows)])


class OnASurface(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def placed(self, *options):
        poses = "east,north,heading\n10,4,0\n6,9,2\n0.01,0.01,0\n12,12,-1\n"
        result = run(BIN / "trundle", "place", *YARD, "--poses", "-", *options, input=poses)
        return list(csv.DictReader(result.stdout.splitlines()))

    def test_the_core_keeps_its_promises_and_the_shortcut_sinks(self):
        rows = methods(*YARD, "--samples", 200, "--max-error", 4)
        fast, plane = rows["fast"], rows["fitted-plane"]
        self.assertEqual(fast["ok"] + fast["steep"] + fast["off"], 200)
        self.assertGreater(fast["ok"], 150)
        self.assertEqual((fast["broken_promises"], fast["sinks"]), (0, 0))
        self.assertGreater(fast["max_error_lsb"], 0.3)
        self.assertGreater(plane["sinks"], 100)
        self.assertGreater(plane["max_depth_lsb"] * LSB, 0.005)

        again = methods(*YARD, "--at", f"{fast['worst_east']},{fast['worst_north']}",
                        "--heading", fast["worst_heading"], "--steer", fast["worst_steer"])
        self.assertEqual(again["fast"]["max_error_lsb"], fast["max_error_lsb"])
        self.assertIn("over the limit", compare(*YARD, "--samples", 20, "--max-error", 0.1,
                                                status=1).stderr)

    def test_the_shortcut_is_exact_on_a_plane(self):
        plane = "".join(f"{row / 4} {row / 4 + 0.5} {row / 4 + 1}\n" for row in range(3))
        rows = methods("--surface", "-", "--cell", 8, "--vehicle", "rover", "--at", "8,8",
                       "--heading", 1, input=plane)
        self.assertLess(rows["fitted-plane"]["max_error_lsb"], 0.001)

    def test_each_trailer_has_a_row(self):
        rows = methods("--surface", "yard", "--vehicle", "b85", "--trailer", "boat-trailer",
                       "--samples", 40)
        self.assertGreater(rows["trailer1"]["ok"], 3)
        self.assertEqual(rows["trailer1"]["broken_promises"], 0)

    def test_poses_from_a_file(self):
        for options in ([], ["--steer", 0.4], ["--output-units", "ft"]):
            row = methods(*YARD, *options, "--against", "-", "--max-error", 2,
                          input=table(self.placed(*options)))["against"]
            self.assertEqual((row["ok"], row["off"], row["broken_promises"]), (3, 1, 0))

    def test_a_damaged_row_is_found(self):
        rows = self.placed()
        rows[1]["front_right_elevation"] = f"{float(rows[1]['front_right_elevation']) - 0.001:.5f}"
        row = methods(*YARD, "--against", "-", input=table(rows))["against"]
        self.assertAlmostEqual(row["max_error_lsb"] * LSB, 0.001, delta=2 * LSB)
        self.assertEqual((row["worst_line"], row["sinks"]), (3, 1))

        for status in ("steep", "off"):
            rows = self.placed()
            rows[0]["status"] = status
            result = compare(*YARD, "--against", "-", "--max-error", 100, input=table(rows),
                             status=1)
            self.assertIn("line 2", result.stderr)

    def test_a_wrong_clearance_fails(self):
        rows = self.placed()
        rows[0]["clearance"] = f"{float(rows[0]['clearance']) + 0.001:.5f}"
        result = compare(*YARD, "--against", "-", "--max-error", 4, input=table(rows), status=1)
        self.assertIn("clearance is out by", result.stderr)

    def test_bad_input(self):
        rows = self.placed()
        rows[0]["rear_left_north"] = ""
        for options, text, words in (
            (["--against", "-"], "east,north,heading\n1,2,3\n", "rear_left_east"),
            (["--against", "-"], table(rows), "line 2"),
            (["--at", "1,2", "--samples", 3], "", "give one"),
            (["--heading", 1], "", "any heading"),
        ):
            self.assertIn(words, compare(*YARD, *options, input=text, status=2).stderr)

    def test_the_report(self):
        surface = self.folder / "<b>.txt"
        surface.write_text("0 0 0\n0 0.3 0\n0 0 0\n")
        page = compare("--surface", surface, "--cell", 1, "--vehicle", "rover", "--samples", 50,
                       "--report", "-").stdout
        self.assertEqual(page.count("<svg"), 3)
        self.assertRegex(page, r"(?s)<dt>fast</dt>.*<dt>fitted-plane</dt>\s*<dd>The usual shortcut")
        self.assertNotIn("<b>", page)


if __name__ == "__main__":
    unittest.main()
