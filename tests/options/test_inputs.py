"""Nothing is lost, nothing runs away, and options mean what people type."""

import csv
import io
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

SURVEY = "Station (ft),Level (ft)\n1+00,10\n1+20,12\n1+40,12\n1+60,11\n"


class Inputs(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "d.svg").write_text(SURVEY)

    def run_line(self, line, **options):
        program, *words = line.split()
        return harness.run(harness.BIN / program, *words, cwd=self.folder, **options)

    def place(self, line):
        result = self.run_line(f"trundle place --profile d.svg --output-units ft {line}")
        return list(csv.DictReader(io.StringIO(result.stdout)))

    def assert_refused(self, line, cause, **options):
        self.assertIn(cause, self.run_line(line, status=2, **options).stderr)

    def test_no_output_replaces_an_input(self):
        os.symlink("d.svg", self.folder / "soft.svg")
        os.link(self.folder / "d.svg", self.folder / "hard.svg")
        before = sorted(os.listdir(self.folder))
        for command in ("trundle place --out", "trundle bake --out", "trundle-compare --report",
                        "trundle check --vehicle b85 --plot"):
            for name in ("d.svg", f"../{self.folder.name}/d.svg", "soft.svg", "hard.svg"):
                with self.subTest(command=command, name=name):
                    self.assert_refused(f"{command} {name} --profile d.svg",
                                        f"{name}: it is one of the inputs")
        with (self.folder / "d.svg").open() as survey:
            self.assert_refused("trundle place --profile - --out d.svg", "inputs", stdin=survey)
        with (self.folder / "d.svg").open("a") as survey:
            result = subprocess.run([harness.BIN / "trundle", "place", "--profile", "d.svg"],
                                    cwd=self.folder, stdout=survey, stderr=subprocess.PIPE)
            self.assertEqual(result.returncode, 2)
        self.assertEqual((self.folder / "d.svg").read_text(), SURVEY)
        self.assertEqual(sorted(os.listdir(self.folder)), before)

    def test_nor_a_vehicle_or_the_poses_under_test(self):
        for name, line, source in (
                ("t.ini", "trundle place --trailer t.ini --out t.ini", "trundle vehicles caravan"),
                ("p.csv", "trundle-compare --against p.csv --report p.csv", "trundle place")):
            text = self.run_line(source).stdout
            (self.folder / name).write_text(text)
            self.assert_refused(line, "one of the inputs")
            self.assertEqual((self.folder / name).read_text(), text)

    def test_nor_a_later_vehicle_of_a_fix(self):
        text = self.run_line("trundle vehicles b99").stdout
        (self.folder / "v.ini").write_text(text)
        self.assert_refused("trundle fix --profile driveway --vehicles b85,v.ini --out v.ini",
                            "one of the inputs")
        self.assertEqual((self.folder / "v.ini").read_text(), text)

    def test_checks_do_not_share_a_pipe(self):
        os.mkfifo(self.folder / "pipe")
        for words in ("pipe --vehicles b85,b99", "pipe pipe --vehicle b85",
                      "hump driveway --vehicle pipe", "hump driveway --trailer pipe"):
            self.assert_refused(f"trundle check {words}", "pipe can serve only one", timeout=20)

    def test_a_repeated_option_gets_a_note(self):
        result = self.run_line("trundle place --at 0 --radius 1 --wave 0 --wave 0 --radius 2")
        self.assertEqual(result.stderr, "trundle: --radius is given more than once, so '2' "
                                        "replaces what came before\n")

    def test_a_file_that_hides_a_built_in_is_named(self):
        (self.folder / "driveway").write_text("notes\n")
        os.symlink("gone", self.folder / "b85")
        self.assert_refused("trundle place --profile driveway", "hides the built-in")
        self.assert_refused("trundle place --vehicle b85", "hides the built-in")

    def test_names_stay_printable(self):
        name = b"a\x1b[2J\xff\xc2\x9b.csv"
        (self.folder / os.fsdecode(name)).write_text(SURVEY)
        (self.folder / "v.ini").write_bytes(b"name = \x1b]0;x\x07\nradius=1\nwheelbase=2\n"
                                            b"clearance=1\n")
        for line in ("trundle check", "trundle check --format json", "trundle bake",
                     "trundle-compare --at 31 --report -", "trundle place --columns 1,9"):
            with self.subTest(line):
                result = self.run_line(f"{line} --vehicle v.ini --profile {os.fsdecode(name)}",
                                       status=None)
                self.assertIn("2J", result.stdout + result.stderr)
                self.assertNotRegex(result.stdout + result.stderr, "[\x07\x1b\x9b]")

    def test_stations_in_options_count_the_files_unit(self):
        rows = self.place("--radius 0 --from 1+10 --to 1+30 --step 10'")
        self.assertEqual([round(float(row["rear_y"]), 3) for row in rows], [11, 12, 12])

    def test_extended_ends_keep_their_grades_and_the_origin_of_distance(self):
        for station, level in ((-500, -50), (90, 9), (180, 10)):
            row, = self.place(f"--radius 0 --ends extend --at {station}ft")
            self.assertAlmostEqual(float(row["rear_y"]), level, delta=0.002)
        first, second = self.place("--radius 1ft --ends extend --by distance --step 5ft")[:2]
        self.assertAlmostEqual(float(first["rear_x"]), 100, delta=0.001)
        self.assertAlmostEqual(float(second["rear_x"]), 100 + 5 / 1.01 ** 0.5, delta=0.001)
        self.assertAlmostEqual(float(second["rear_spin"]), 5, delta=0.001)
        self.assert_refused("trundle place --profile - --ends extend", "wall",
                            input="0,0\n0,1\n5,1\n")

    def test_a_heading_may_have_wound_on_for_many_turns(self):
        poses = "east,north,heading (deg)\n10,5,30\n10,5,2160030\n"
        result = self.run_line("trundle place --surface yard --poses -", input=poses)
        near, far = csv.DictReader(io.StringIO(result.stdout))
        self.assertAlmostEqual(float(far["front_left_east"]), float(near["front_left_east"]), 3)

    def test_spin_on_a_formula_counts_from_the_first_position(self):
        for by in ("centre", "contact", "distance"):
            result = self.run_line(f"trundle place --formula 0.75*x --step 2 --by {by}")
            first, second, *_ = csv.DictReader(io.StringIO(result.stdout))
            self.assertAlmostEqual(float(first["rear_spin"]), 0, 3)
            self.assertAlmostEqual(float(second["rear_spin"]), 4 if by == "distance" else 5, 3)
        self.run_line("trundle-compare --formula 0.75*x --step 2 --by distance --max-error 20 "
                      "--against -", input=result.stdout)

    def test_runaways_are_refused(self):
        self.assert_refused("trundle-compare --step 1e-8", "limited to 10000 positions")
        self.assert_refused("trundle place --wave 0.16,50 --by distance --at 1000km", "32768 m")
        for option in ("--profile", "--vehicle"):
            with subprocess.Popen(["yes", ""], stdout=subprocess.PIPE) as blanks:
                self.assert_refused(f"trundle place {option} -", "limit of", stdin=blanks.stdout)
                blanks.kill()


if __name__ == "__main__":
    unittest.main()
