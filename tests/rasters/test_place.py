"""`trundle place --surface`. The poses were worked out in double precision, apart from the core."""

import json
import math
import unittest

from rasters import Case, esri, sampled

WHEELS = ["rear_left", "rear_right", "front_left", "front_right"]
AXES = ["east", "north", "elevation"]
COLUMNS = ("east north heading status elevation pitch roll twist".split()
           + [f"{wheel}{part}_{axis}" for part in ("", "_contact") for wheel in WHEELS
              for axis in AXES]
           + "clearance step tip_margin rocker bogie_left bogie_right".split())

# The ground and the placement; then elevation, pitch, roll, twist, front left centre and clearance.
CASES = [
    (lambda e, n: n / 4, (10, 10, 0),
     (2.822118, 0, 0.244979, 0, 12.75, 10.727607, 3.004019, 0.128847)),
    (lambda e, n: e / 4 + n / 8, (10, 10, 0.5),
     (4.074477, 0.272382, -0.009784, 0, 11.966559, 11.928916, 4.807232, 0.129791)),
    (lambda e, n: (e - 10) * (n - 10) / 16, (10, 10, 0),
     (0.312843, 0.001708, 0.085191, 0.170382, 12.749779, 10.739140, 0.444709, 0.051592)),
    (lambda e, n: 0.1875 * ((e, n) == (11.5, 10)), (10, 10, 0),
     (0.3125, 0, 0, 0, 12.75, 10.75, 0.3125, -0.0625)),
    (lambda e, n: 0.125 * ((e, n) == (12.75, 10.75)), (10, 10, 0),
     (0.3125, 0.020433, 0.038107, 0.076215, 12.748259, 10.747823, 0.425781, 0.084624)),
    (lambda e, n: 0.125 * (e >= 12.5), (10, 10, 0.5),
     (0.3125, 0.022334, -0.041725, -0.083451, 12.055658, 11.974657, 0.311413, 0.068585)),
    (lambda e, n: 0.125 * (n >= 11), (10, 9.9375, 0),
     (0.3125, 0, 0, 0, 12.75, 10.6875, 0.3125, 0.09375)),
]
CAR = "--surface a.asc --vehicle car.ini"


class Place(Case):
    def setUp(self):
        super().setUp()
        self.write("a.asc", esri(sampled(lambda e, n: 0)))

    def test_known_poses_at_map_coordinates(self):
        for number, (ground, (east, north, heading), known) in enumerate(CASES):
            with self.subTest(number):
                rows = sampled(lambda e, n: 2000 + ground(e, n))
                self.write("a.asc", esri(rows, west=556000, south=5394000))
                at = f"{556000 + east},{5394000 + north}"
                row, = self.place(f"{CAR} --at {at} --heading {heading}")
                self.assertEqual(list(row), COLUMNS)
                self.assertEqual(row["status"], "ok")
                self.assert_near(row, east=556000 + east, north=5394000 + north, heading=heading,
                                 elevation=2000 + known[0], pitch=known[1], roll=known[2],
                                 twist=known[3], front_left_east=556000 + known[4],
                                 front_left_north=5394000 + known[5],
                                 front_left_elevation=2000 + known[6])
                self.assert_near(row, lsb=8, clearance=known[7])

    def test_every_wheel_and_contact_when_facing_north(self):
        row, = self.place(f"{CAR} --at 10,10 --heading 90deg")
        for wheel, place in zip(WHEELS, [(9.25, 10), (10.75, 10), (9.25, 12.75), (10.75, 12.75)]):
            for part, level in (("", 0.3125), ("_contact", 0)):
                names = [f"{wheel}{part}_{axis}" for axis in AXES]
                self.assert_near(row, **dict(zip(names, (*place, level))))

    def test_a_steered_wheel_meets_a_kerb_beside_it(self):
        self.write("a.asc", esri(sampled(lambda e, n: 0.25 * (n >= 11))))
        straight, = self.place(f"{CAR} --at 10,10")
        steered, = self.place(f"{CAR} --at 10,10 --steer 30deg")
        listed, = self.place(f"{CAR} --poses -", input="east,north,heading,steer\n10,10,0,30deg\n")
        self.assertEqual(steered, listed)
        self.assertGreater(float(steered["twist"]), float(straight["twist"]) + 0.01)
        self.assertGreater(float(steered["front_left_contact_east"]), 12.8)

    def test_off_leaves_the_rest_empty(self):
        rows = sampled(lambda e, n: None if (e, n) == (6, 5) else 0)
        self.write("a.asc", esri(rows))
        # A wheel beyond the edge, the nose alone beyond it, a hole under the floor, and far away.
        poses = "19,10,0\n17,10,0\n5,5,0\n9e8,0,0\n10,10,0\n"
        placed = self.place(f"{CAR} --poses -", input=poses)
        self.assertEqual([row["status"] for row in placed], ["off"] * 4 + ["ok"])
        self.assertEqual({row[name] for row in placed[:4] for name in COLUMNS[4:]}, {""})
        self.assert_near(placed[3], east=9e8)
        listed = json.loads(self.trundle(f"place {CAR} --poses - --format json",
                                         input=poses).stdout)
        for row, members in zip(placed, listed):
            self.assertEqual(members.pop("status"), row.pop("status"))
            self.assertEqual(members, {name: json.loads(row[name] or "null") for name in row})

    def test_tables_of_poses(self):
        expected = self.place(f"{CAR} --at 10.5,8 --heading 90deg")
        for text, options in [
            ("Heading (deg);Northing;Easting\n90;8;10,5\n", ""), ("10.5 8 1.5707963\n", ""),
            ("x (mm),y (mm),yaw\n10500,8000,90deg\n", ""), ("e,n\n10.5,8\n", "--heading 90deg"),
            ("e,n,heading\n1,2,\n10.5,8,pi/2\n", "--skip-missing"),
        ]:
            self.assertEqual(self.place(f"{CAR} --poses - {options}", input=text), expected, text)
        row, = self.place(f"{CAR} --poses -", input="e,n,heading\n10,8,\u22121.25\n")
        self.assert_near(row, heading=-1.25)
        for text, cause in [
            ("east,north,heading\n10,8,90\n", "(deg)"), ("east,north,bearing\n10,8,1\n", "heading"),
            ("east,north,heading\n10,8,\n", "missing"), ("10,8,0,2\n", "quarter turn"),
            ("e,n,heading (deg)\n10,8,399999999990\n", "turns"), ("10,8,4e11deg\n", "turns"),
        ]:
            self.assert_refused(f"place {CAR} --poses -", cause, input=text)

    def test_a_surface_in_feet_speaks_feet(self):
        self.write("a.asc", esri(sampled(lambda e, n: 100, 60, 1), 1, 7000, 3000))
        for where in ("--at 7030,3020", "--at 2142.744m,3020ft", "--poses -"):
            row, = self.place(f"{CAR} --units ft {where}", input="7030,3020,0\n")
            self.assert_near(row, east=7030, north=3020, elevation=100 + 0.3125 / 0.3048,
                             clearance=0.125 / 0.3048)
        row, = self.place(f"{CAR} --units ft --at 7030,3020 --output-units m")
        self.assert_near(row, east=2142.744, clearance=0.125)
        self.assertIn("in metres", self.trundle(f"place {CAR} --units ft --at 2143,920").stderr)

    def test_a_trailer(self):
        row, = self.place(f"{CAR} --trailer trailer.ini --at 10,10")
        self.assert_near(row, trailer1_east=4.875, trailer1_north=10, trailer1_elevation=0.25,
                         trailer1_heading=0, trailer1_pitch=0, trailer1_roll=0, clearance=0.0625)
        row, = self.place(f"{CAR} --trailer trailer.ini --poses -",
                          input="east,north,heading,trailer1_heading\n10,10,0,0.5\n")
        self.assert_near(row, trailer1_east=8.875 - 4 * math.cos(0.5),
                         trailer1_north=10 - 4 * math.sin(0.5), trailer1_heading=0.5)
        self.assertEqual(self.place(f"{CAR} --trailer trailer.ini --at 4,10")[0]["status"], "off")

    def test_the_example_driveway_must_be_taken_askew(self):
        def least_clearance(degrees):
            h = math.radians(degrees)
            poses = "".join(f"{15 + s / 10 * math.cos(h)},{9 + s / 10 * math.sin(h)},{h}\n"
                            for s in range(-60, 100))
            rows = self.place("--surface crossover --vehicle b85 --poses -", input=poses)
            return min(float(row["clearance"]) for row in rows)

        self.assertLess(least_clearance(90), -0.01)
        self.assertGreater(least_clearance(25), 0.01)

    def test_a_miss_names_its_likely_cause(self):
        self.write("a.asc", esri(sampled(lambda e, n: 0), west=556000, south=5394000))
        self.assertIn("swapped", self.trundle(f"place {CAR} --at 5394010,556010").stderr)
        self.assertIn("other coordinates", self.trundle(f"place {CAR} --at 10,10").stderr)

    def test_options_that_do_not_go_together(self):
        for options, cause in [
            ("", "--at 10,10"), ("--at 5", "east and a north"), ("--at 5,5 --wave 1", "--wave"),
            ("--at 5,5 --poses a.asc", "not both"), ("--from 1", "along a line"),
            ("--at 5,5 --heading 90", "deg"), ("--at 5,5 --steer 2", "quarter turn"),
            ("--at 5,5 --out a.asc", "a.asc"), ("--at 5,5 --track 0", "cannot stand"),
        ]:
            self.assert_refused(f"place {CAR} {options}", cause)
        self.assert_refused("place --heading 1", "--surface")


if __name__ == "__main__":
    unittest.main()
