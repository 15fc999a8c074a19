"""`trundle place` and the shared options, from the outside."""

import json
import math
import os
import random
import unittest
from decimal import Decimal

import harness
from support import Case, table

SLOPE = [(0, 0), (10, 5)]
KERB = [(-9, 0), (0, 0), (0, 0.15), (9, 0.15)]
COLUMNS = """at status rear_x rear_y front_x front_y rear_contact_x rear_contact_y front_contact_x
    front_contact_y pitch rear_spin front_spin""".split()


class Columns(Case):
    def test_every_column_on_a_slope(self):
        (row,) = self.place("--radius 0.3 --at 4 --clearance 0.2", SLOPE)
        self.assertEqual(list(row), COLUMNS + ["clearance"])
        sin, cos = 1 / math.sqrt(5), 2 / math.sqrt(5)
        x, y = 4, 2 + 0.3 / cos
        self.assert_near(row, at=4, rear_x=x, rear_y=y, front_x=x + 2 * cos, front_y=y + 2 * sin,
                         rear_contact_x=x + 0.3 * sin, rear_contact_y=y - 0.3 * cos,
                         front_contact_x=x + 2 * cos + 0.3 * sin,
                         front_contact_y=y + 2 * sin - 0.3 * cos,
                         pitch=math.atan(0.5), clearance=0.2 / cos)
        self.assert_near(row, 30, rear_spin=4 / cos / 0.3, front_spin=(4 / cos + 2) / 0.3)

    def test_the_default_is_the_classic_picture(self):
        for more in ("", "--solver bisect", "--vehicle classic --wave 50cm,1,0"):
            (row,) = self.place(f"--by contact --at 0.7854 {more}")
            self.assertEqual(list(row), COLUMNS)
            self.assert_near(row, 2.4, rear_x=0.618734, rear_y=0.824959, front_x=2.618425,
                             front_y=0.789798)

    def test_statuses_and_empty_fields(self):
        (row,) = self.place("--radius 0.3 --at 0", [(-9, 0), (2, 0), (2, 3), (9, 3)])
        self.assertEqual(row["status"], "wall")
        self.assert_near(row, front_x=1.699997, front_y=1.353573)
        (row,) = self.place("--radius 0.3 --by contact --at -0.05", KERB)
        self.assertEqual(list(row.values())[1:], ["unreachable"] + [""] * 11)
        (row,) = self.place("--radius 0 --at 1", SLOPE)
        self.assertEqual((row["status"], row["rear_spin"], row["front_spin"]), ("ok", "", ""))

    def test_a_clearance_that_lost_its_unit_gets_a_note(self):
        self.assertIn("150 m on a wheelbase of 2 m",
                      self.trundle("place --at 0 --clearance 150").stderr)
        self.assertEqual(self.trundle("place --at 0 --clearance 150mm").stderr, "")

    def test_no_spin_empties_those_columns_alone(self):
        for line, points in (("--clearance 0.2", None), ("--by distance --step 1", KERB)):
            expected = [{**row, "rear_spin": "", "front_spin": ""}
                        for row in self.place(line, points)]
            self.assertEqual(self.place(f"{line} --no-spin", points), expected)

    def test_spin_far_out_does_not_depend_on_the_way_there(self):
        rows = self.place("--from -100 --to 100 --step 1")
        self.assertEqual(self.place("--from -100 --to 100 --step 50"), rows[::50])
        (row,) = self.place("--wave 0 --at -1000")
        self.assert_near(row, rear_spin=-2000, front_spin=-1996)

    def test_json_holds_the_same_and_the_wheels(self):
        line = "--radius 0.3 --track 1.5 --by contact --from -0.05 --to 1 --step 1"
        rows = self.place(line, KERB)
        text = self.trundle(f"place --profile - --format json {line}", input=table(KERB)).stdout
        missed, pose = json.loads(text, parse_float=str)
        self.assertEqual([missed[name] for name in ("status", "rear_x", "wheels")],
                         ["unreachable", None, None])
        wheels = pose.pop("wheels")
        self.assertEqual(pose, rows[1])
        self.assertEqual([list(wheel.values()) for wheel in wheels],
                         [[f"{axle}_{side}", pose[f"{axle}_x"], pose[f"{axle}_y"], z]
                          for axle in ("rear", "front")
                          for side, z in (("left", "-0.75000"), ("right", "0.75000"))])

    def test_output_units_change_lengths_alone(self):
        (metres,) = self.place("--at 4 --clearance 0.2", SLOPE)
        (feet,) = self.place("--at 4 --clearance 0.2 --output-units ft", SLOPE)
        for name in set(metres) - {"status"}:
            scale = 1 if name == "pitch" or name.endswith("spin") else 0.3048
            self.assertAlmostEqual(float(feet[name]) * scale, float(metres[name]), delta=7e-6)


class Positions(Case):
    def positions(self, line, points=None):
        return [float(row["at"]) for row in self.place(line, points)]

    def test_steps_are_exact_decimals(self):
        self.assertEqual(self.positions("--from 0 --to 0.3 --step 0.1"), [0, 0.10001, 0.2, 0.3])
        self.assertEqual(len(self.positions("--to 0.29999999999999999 --step 0.1")), 3)
        self.assertEqual(self.positions("--from -1ft --to 0 --step 6in"), [-0.30479, -0.1524, 0])
        self.assertEqual(self.positions("--to 100 --step 0.1")[-1], 100)

    def test_defaults_cover_the_ground(self):
        self.assertEqual(self.positions("--step 1"), list(range(7)))
        self.assertEqual(self.positions("--from 10 --step 3"), [10, 13, 16])
        self.assertEqual(self.positions("--step 9", KERB), [-9, 0, 9])

    def test_by_distance(self):
        rows = self.place("--by distance --step 1 --radius 0", [(50000, 0), (50008, 6)])
        self.assertEqual(len(rows), 11)
        self.assert_near(rows[5], at=5, rear_x=50004, rear_y=3)

    def assert_moved(self, near, far, across, up, names=COLUMNS):
        self.assertEqual(len(near), len(far))
        for old, new in zip(near, far):
            self.assertEqual(old["status"], new["status"])
            for name in set(names) - {"status"}:
                shift = across if name == "at" or name[-2:] == "_x" else up * (name[-2:] == "_y")
                self.assertEqual(Decimal(new[name]) - shift, Decimal(old[name]), name)

    def test_far_stations_change_nothing(self):
        points = [(0, 1), (Decimal("3.3"), Decimal("1.7")), (Decimal("3.3"), 2), (10, 1)]
        near = self.place("--step 0.37", points)
        for across, up in ((40000, 0), (5000000000, 70000)):
            far = self.place("--step 0.37 --units m", [(x + across, y + up) for x, y in points])
            self.assert_moved(near, far, across, up)

    def test_a_piece_of_a_long_file_gives_the_poses_of_the_whole(self):
        heights = random.Random(1)
        long = [(7 * i, heights.randrange(3000) / 1000) for i in range(20000)]
        line = "--from 70000 --to 70100 --step 0.7 --clearance 0.2 --front-overhang 9"
        whole = self.place(line, long[6000:14000])
        for points in (long, long[::-1]):
            self.assert_moved(whole, self.place(line, points), 0, 0, COLUMNS[:-2] + ["clearance"])
        self.assert_refused("place --profile -", "--from and --to", input=table(long))

    def test_a_piece_of_one_long_line(self):
        for top in (1000, 1000.00002):
            (row,) = self.place("--at 150000 --radius 0", [(0, 0), (200000, top)])
            self.assert_near(row, rear_y=top * 0.75)

    def test_sixty_kilometres_load_whole(self):
        first, last = self.place("--step 60km --wheelbase 500", [(1000, 0), (61000, 0)])
        self.assert_near(last, front_x=61500, rear_spin=120000)
        self.assert_near(first, rear_x=1000, rear_spin=0)

    def test_far_waves_are_right_or_refused(self):
        (row,) = self.place("--by contact --at 30000")
        self.assert_near(row, rear_x=30000.142889, rear_y=0.077815, front_y=0.502612)
        for line in ("--at 40000", "--from 32760 --to 32767.9", "--at -1e9"):
            self.assert_refused(f"place {line}", "out of range")


class Usage(Case):
    def test_bad_usage_gets_one_message(self):
        for line, cause in {
            "": "give a command",
            "plaec": "unknown command 'plaec'",
            "place --wheelbsae 2": "unknown option '--wheelbsae'",
            "place -x": "unknown option '-x'",
            "place road.csv": "unexpected 'road.csv'",
            "place --at": "--at needs a value",
            "place --skip-missing=1": "takes no value",
            "place --step 0": "--step must be above 0",
            "place --step -1": "--step must be above 0",
            "place --step 1e-15": "--step gives more than",
            "place --from 2 --to 1": "--from must not be above --to",
            "place --at 1 --to 2": "not both",
            "place --at 1,5": "--at is one position, with a decimal point",
            "place --radius nan": "--radius: expected a length",
            "place --radius -1": "radius must be from 0 to 20",
            "place --radius 65536.5": "radius must be from 0 to 20",
            "place --wheelbase 0": "wheelbase must be from 0.01 to 500",
            "place --wave 1,2,3,4": "--wave: expected",
            "place --wave 1,1,40000": "phase",
            "place --wave 65536.5": "amplitude",
            "place --wave 3,3": "slope",
            "place" + " --wave 1" * 5: "at most 4 waves",
            "place --wave 1 --profile hump": "two grounds",
            "place --units ft": "--profile",
            "place --profile hump --units dm": "--units: expected",
            "place --profile hump --from 99": "past the profile's end",
            "place --profile hump --rows 3-2": "--rows: expected",
            "place --profile none.csv": "cannot read none.csv: No such file",
            "place --profile .": "Is a directory",
            "place --vehicle b58": "trundle vehicles",
            "place --by tail": "centre|contact|distance",
            "vehicles b58": "neither a file nor built in",
        }.items():
            with self.subTest(line):
                self.assert_refused(line, cause)

    def test_help_and_version(self):
        for command in ("", "place", "bake", "vehicles", "grounds"):
            self.assertIn("Examples:\n  trundle", self.trundle(f"{command} --help").stdout)
            self.assertRegex(self.trundle(f"{command} --version").stdout, r"^trundle [\d.]+$")

    def test_a_printed_built_in_is_the_built_in(self):
        for command, option, least in (("vehicles", "--vehicle", 5), ("grounds", "--profile", 4)):
            names = [line.split()[0] for line in self.trundle(command).stdout.splitlines()
                     if "--surface" not in line]
            self.assertGreaterEqual(len(names), least)
            for name in names:
                text = self.trundle(f"{command} {name}").stdout
                (self.folder / "copy").write_text(text, encoding="utf-16", newline="\r\n")
                by_name = self.trundle(f"place {option} {name}")
                self.assertEqual(by_name.stderr, "")
                self.assertEqual(self.trundle(f"place {option} copy").stdout, by_name.stdout)

    def test_a_file_cannot_steer_the_terminal(self):
        self.assert_refused("place --profile -", "'2?[2J'", input="0,0\n1,2\x1b[2J\n")

    def test_a_locale_with_decimal_commas_changes_nothing(self):
        harness.require("localedef")
        harness.run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de_DE")
        german = {**os.environ, "LOCPATH": str(self.folder), "LC_ALL": "de_DE"}
        # glibc's newlocale, which a library calls as it loads, leaks its copy of LOCPATH.
        german["LSAN_OPTIONS"] = f"suppressions={self.folder / 'leaks'}"
        (self.folder / "leaks").write_text("leak:argz_add_sep\n")
        self.assertEqual(harness.run("locale", "decimal_point", env=german).stdout, ",\n")
        line = "place --profile driveway --radius 0.25 --step 1.5"
        self.assertEqual(self.trundle(line, env=german).stdout, self.trundle(line).stdout)


if __name__ == "__main__":
    unittest.main()
