"""trundle-compare from the outside: what it measures, and that it can fail."""

import csv
import io
import json
import math
import random
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path

from harness import BIN, run

LSB = 2.0**-16
METHODS = [
    "fast", "bisect", "newton-float", "textbook-float", "textbook-double", "textbook-scan",
    "textbook-unmended",
]
HEADER = "at,rear_x,rear_y,front_x,front_y\n"
SPIKE = "-9,0\n1,0\n1.5,1.5\n2,0\n9,0\n"
FEW = ("--step", "0.05")


def compare(*options, program="trundle-compare", **how):
    return run(BIN / program, *options, **how)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def measure(*options, **how):
    """The figures of each method, by its name."""
    rows = rows_of(compare(*options, "--format", "csv", **how).stdout)
    return {
        row.pop("method"): {name: float(value or "nan") for name, value in row.items()}
        for row in rows
    }


def place(*options):
    return run(BIN / "trundle", "place", *options).stdout


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.write_text(text)
        return path


class Methods(InFolder):
    def test_the_classic_scene(self):
        found = measure("--by", "contact", "--step", "0.005")
        self.assertEqual(list(found), METHODS)
        self.assertLessEqual(found["fast"]["max_error_lsb"], 1)
        self.assertLessEqual(found["bisect"]["max_error_lsb"], 2)
        textbook = found["textbook-float"]
        self.assertAlmostEqual(textbook["mean_iterations"], 12.7, delta=0.2)
        self.assertAlmostEqual(textbook["max_error_lsb"], 7, delta=0.5)
        self.assertAlmostEqual(textbook["max_wheelbase_lsb"], 1e-4 / LSB, delta=0.1)
        self.assertGreater(found["textbook-scan"]["mean_iterations"], 1500)
        for name, row in found.items():
            self.assertEqual(row["sinks"] > 0, name == "textbook-unmended")
            self.assertLess(row["mean_error_lsb"], row["p99_error_lsb"])
            self.assertLessEqual(row["p99_error_lsb"], row["max_error_lsb"])
            self.assertAlmostEqual(row["max_error_um"] / row["max_error_lsb"], 1e6 * LSB, 1)
            self.assertLess(row["mpfr_shift_lsb"], 1e-6)

    def test_the_same_method_in_float_is_as_exact_only_near_the_origin(self):
        for scene in (
            ("--by", "contact"),
            ("--wave", "1", "--radius", "1.5", "--wheelbase", "4"),
            ("--wave", "0.7", "--wave", "0.1,9"),
            ("--profile", "stairs"),
            ("--profile", "stairs", "--radius", "0", "--by", "distance"),
            ("--profile", self.write("spike.csv", SPIKE), "--radius", "0.25"),
        ):
            with self.subTest(scene):
                found = measure(*scene, *FEW)["newton-float"]
                self.assertLess(found["max_error_lsb"], 1)
                self.assertGreater(found["error_at_30000m_lsb"], 32)  # a quarter of its step

    def test_wheels_of_two_sizes(self):
        for ground in ("--wave", "0.5"), ("--profile", "stairs"):
            found = measure(*ground, "--radius", "0.75", "--front-radius", "0.375", *FEW)
            for method in "fast", "newton-float":
                self.assertLess(found[method]["max_error_lsb"], 1.5)
                self.assertLess(found[method]["total_error_lsb"], 4)

    def test_trailers_are_judged_and_gated(self):
        scene = "--profile", "hump", "--vehicle", "b85", "--trailer", "boat-trailer"
        found = measure(*scene, *FEW)
        self.assertEqual(list(found), [*METHODS, "trailer1"])
        self.assertEqual(found["trailer1"]["poses"], found["fast"]["poses"])
        self.assertTrue(0.3 < found["trailer1"]["max_error_lsb"] < 3)

        rows = [line.split(",") for line in place(*scene, *FEW).splitlines()]
        against = *scene, "--against", "-", "--max-error", "3"
        compare(*against, input="\n".join(map(",".join, rows)))
        column = rows[0].index("trailer1_y")
        rows[9][column] = f"{float(rows[9][column]) + 6 * LSB:.6f}"
        failed = compare(*against, input="\n".join(map(",".join, rows)), status=1)
        self.assertIn("line 10", failed.stderr)
        self.assertIn("trailer1_x", compare(*against, input=HEADER, status=2).stderr)

    def test_the_textbook_sinks_into_a_tight_trough(self):
        found = measure("--wave", "1", "--radius", "1.5", "--wheelbase", "4", *FEW)
        self.assertGreater(found["textbook-double"]["sinks"], 0)
        self.assertEqual(found["fast"]["sinks"], 0)

    def test_the_textbook_lands_on_another_root(self):
        found = measure("--profile", "-", "--radius", "0.1", "--at", "0.1", input=SPIKE)
        self.assertEqual(found["textbook-double"]["other_roots"], 1)
        self.assertEqual(found["fast"]["other_roots"], 0)

    def test_rounding_the_inputs_is_kept_apart(self):
        # The height is a quarter of an LSB over a whole number of them, and all else is whole.
        height = f"{1 + LSB / 4:.18f}"
        fast = measure("--profile", "-", "--at", "1", input=f"0,{height}\n9,{height}\n")["fast"]
        self.assertEqual(fast["input_rounding_lsb"], 0.25)
        self.assertEqual(fast["max_error_lsb"], 0)
        self.assertEqual(fast["total_error_lsb"], 0.25)

    def test_a_position_on_a_kerb_is_on_it_before_rounding_too(self):
        for station in "1.1", "2.15", "3.3", "4.7":
            for before, after in (0, 0.25), (0.25, 0):
                kerb = f"0,{before}\n{station},{before}\n{station},{after}\n9,{after}\n"
                found = measure("--profile", "-", "--radius", "0", "--at", station, input=kerb)
                self.assertLess(found["fast"]["input_rounding_lsb"], 1)

    def test_float_alone_worsens_far_away(self):
        for ground in ("--wave", "0.5"), ("--profile", "hump"):
            found = measure(*ground, "--at", "1")
            self.assertLessEqual(found["fast"]["error_at_30000m_lsb"], 1)
            # A float near 30000 is a multiple of 128 LSB.
            self.assertGreater(found["textbook-float"]["error_at_30000m_lsb"], 50)
        self.assertIn("From 256 m on", compare("--at", "1").stdout)

    def test_a_rough_road_far_from_zero(self):
        seeded = random.Random(1)
        height, lines = 580, []
        for i in range(2000):
            height += seeded.uniform(-0.025, 0.025)
            lines.append(f"{700000 + i / 4},{height:.4f}\n")
        road = self.write("road.csv", "".join(lines))
        for by in "centre", "contact", "distance":
            found = measure("--profile", road, "--radius", "0.3", "--by", by, "--step", "0.7")
            self.assertLessEqual(found["fast"]["max_error_lsb"], 1, by)
            self.assertLessEqual(found["bisect"]["max_error_lsb"], 2, by)

    def test_json_holds_what_csv_does(self):
        objects = json.loads(compare(*FEW, "--format", "json").stdout)
        table = measure(*FEW)
        self.assertEqual([each["method"] for each in objects], METHODS)
        for each in objects:
            self.assertEqual(each["max_error_lsb"], table[each["method"]]["max_error_lsb"])

    def test_a_contact_that_no_wheel_touches(self):
        scene = ("--wave", "1", "--radius", "1.5", "--by", "contact", "--at", "4.7")
        found = measure(*scene, "--max-error", "1", "--report", self.folder / "none.html")
        self.assertEqual(found["fast"]["poses"], 0)
        self.assertEqual(found["textbook-float"]["sinks"], 1)


class Gate(InFolder):
    def test_the_limit_applies_to_the_chosen_solver(self):
        compare(*FEW, "--max-error", "1")
        self.assertIn("fast, at", compare(*FEW, "--max-error", "0.1", status=1).stderr)
        failed = compare(*FEW, "--solver", "bisect", "--max-error", "0.1", status=1)
        self.assertIn("bisect, at", failed.stderr)

    def test_a_damaged_table_entry_is_caught(self):
        compare("--max-error", "1", program="damaged-compare", status=1)
        compare("--primitives", program="damaged-compare", status=1)
        self.assertIn("classic, seed", compare("120", program="damaged-bounds", status=1).stdout)

    def test_our_own_poses_pass(self):
        for scene in (
            ("--wave", "1", "--radius", "1.5", "--by", "contact"),
            ("--profile", "stairs", "--by", "distance"),
            ("--profile", "driveway", "--vehicle", "b85", "--output-units", "ft"),
        ):
            compare(*scene, "--against", "-", "--max-error", "1", input=place(*scene))

    def test_a_pose_moved_by_3_lsb_is_caught_and_named(self):
        poses = place()
        for column in "rear_x", "rear_y", "front_x", "front_y":
            rows = rows_of(poses)
            rows[20][column] = f"{float(rows[20][column]) + 3 * LSB:.5f}"
            text = ",".join(rows[0]) + "\n" + "".join(",".join(r.values()) + "\n" for r in rows)
            path = self.write("moved.csv", text)
            failed = compare("--against", path, "--max-error", "2", status=1)
            self.assertRegex(failed.stderr, r"moved\.csv\D+22\b.*at 2\.00000 m")
            found = measure("--against", path)["against"]
            self.assertAlmostEqual(found["max_error_lsb"], 3, delta=1)

    def test_the_wrong_root_is_caught(self):
        # Past the spike, the front wheel leans on its far side, 2 m from the rear centre.
        x, y = 2 + 0.1 * 3 / math.sqrt(10), 0.1 / math.sqrt(10)
        along = min(
            (i * 1e-6 for i in range(200000)),
            key=lambda t: abs(math.hypot(x - t, y + 3 * t - 0.1) - 2),
        )
        poses = f"{HEADER}0,0,0.1,{x - along:.6f},{y + 3 * along:.6f}\n"
        scene = ("--profile", self.write("spike.csv", SPIKE), "--radius", "0.1", "--against", "-")
        found = measure(*scene, "--max-error", "1000", input=poses, status=1)["against"]
        self.assertEqual(found["other_roots"], 1)
        self.assertLess(found["max_tangency_lsb"] + found["max_wheelbase_lsb"], 2)

    def test_a_pose_withheld_is_caught(self):
        poses = "at,status,rear_x,rear_y,front_x,front_y\n1,unreachable,,,,\n"
        failed = compare("--against", "-", "--max-error", "1000", input=poses, status=1)
        self.assertIn("no pose is given", failed.stderr)

    def test_a_serial_log_may_hold_words(self):
        log = f"boot v1 ok\r\nclock 48 MHz, 16 KB\r\n{place()}done\r\n"
        self.assertEqual(measure("--against", "-", input=log)["against"]["poses"], 63)

    def test_bad_input_is_named(self):
        for poses, words in (
            ("1,2,3,4,5\n", "no header"),
            (HEADER, "no poses"),
            ("at,rear_x,rear_y\n1,2,3\n", "front_x"),
            (HEADER + "1,1,1,3\n", "front_y"),
            (HEADER + "?!,1,1,3,1\n", "at: expected"),
            (HEADER + "1,1,1e9,3,1\n", "span"),
            (HEADER + "99999,1,1,3,1\n", "32768"),
        ):
            self.assertIn(words, compare("--against", "-", input=poses, status=2).stderr)
        for options, words in (
            (("--max-error", "-1"), "negative"),
            (("--exhaustive",), "--primitives"),
            (("--primitives", "--report", "x.html"), "--report"),
            (("--profile", "-", "--against", "-"), "standard input"),
            (("--at", "32767"), "out of range"),
            (("--report", self.folder / "missing" / "x.html"), "x.html"),
        ):
            self.assertIn(words, compare(*options, input="", status=2).stderr)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


class Report(InFolder):
    def test_it_stands_alone_and_keeps_names_as_text(self):
        name = '<script>alert("&amp;")<img src=x>.csv'
        report = self.folder / "report.html"
        shown = compare("--profile", self.write(name, SPIKE), *FEW, "--report", report).stdout
        page = Page(report)
        self.assertIn(name, page.text)
        self.assertIn(shown.splitlines()[0], page.text)
        self.assertFalse({"script", "img", "link"} & set(page.tags))
        self.assertEqual([link for link in page.links if not link.startswith("#")], [])
        self.assertEqual((page.tags.count("svg"), page.tags.count("table")), (8, 3))

    def test_it_covers_a_file_of_poses(self):
        report = self.folder / "report.html"
        compare("--against", self.write("<b>.csv", place()), "--report", report)
        page = Page(report)
        self.assertIn("<b>.csv", page.text)
        self.assertIn("newton-float", page.text)
        self.assertNotIn("textbook", page.text)
        self.assertEqual(page.tags.count("svg"), 4)

    def test_a_failure_leaves_the_old_page(self):
        report = self.write("report.html", "old")
        compare("--at", "32767", "--report", report, status=2)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])


if __name__ == "__main__":
    unittest.main()
