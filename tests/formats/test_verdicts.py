"""Files that invite a wrong reading get the right verdict, or a refusal whose advice works.

The clearances are those of B85, from double precision apart from the project.
"""

import json
import math
import re
import tempfile
import unittest
from pathlib import Path

import harness


def grid(size, row):
    return " / ".join(row(i, j) for i in range(size) for j in range(size))


class Verdicts(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def check(self, rows, *options, status=None):
        """A slash separates the file's lines."""
        (self.folder / "f.csv").write_text(rows.replace(" / ", "\n") + "\n")
        return harness.run(harness.BIN / "trundle", "check", "--vehicle", harness.FLAT_CAR,
                           "--profile",
                           "f.csv", "--format", "json", *options, cwd=self.folder, status=status)

    def assert_gap(self, rows, gap, *options):
        result = self.check(rows, *options, status=int(gap < 0))
        self.assertAlmostEqual(json.loads(result.stdout)["least_clearance"], gap, delta=0.00015)
        return result

    def assert_refused(self, rows, cause, *options):
        result = self.check(rows, *options, status=2)
        self.assertEqual(result.stdout, "")
        self.assertIn(cause, result.stderr)
        return result.stderr

    def assert_warned(self, rows, cause, *options):
        result = self.check(rows, *options)
        self.assertRegex(result.stderr, "warning: .*" + re.escape(cause))
        self.assertIn(cause, result.stdout)

    def headroom(self, floor, ceiling, status):
        (self.folder / "c.csv").write_text(ceiling.replace(" / ", "\n") + "\n")
        return self.check(floor, "--ceiling", "c.csv", "--height", "2.2", status=status)

    def test_a_ceiling_in_coordinates_is_put_where_it_is(self):
        """It is 2 m above the upper floor, so a roof of 2.2 m is 200 mm too high."""
        head = "Easting,Northing,Level / "
        floors = (head + "100,200,0 / 110,200,0 / 130,200,2 / 140,200,2",
                  head + "140,200,2 / 130,200,2 / 110,200,0 / 100,200,0",
                  "Station," + head
                  + "500,100,200,0 / 510,110,200,0 / 530,130,200,2 / 540,140,200,2")
        for floor in floors:
            for ceiling in ("135,200,4 / 138,200,4", "138,200,4 / 135,200,4"):
                with self.subTest(floor=floor, ceiling=ceiling):
                    report = json.loads(self.headroom(floor, head + ceiling, 1).stdout)
                    self.assertEqual(report["verdict"], "strikes")
                    self.assertAlmostEqual(report["least_headroom"], -0.2, delta=0.001)
        aside = self.headroom(floors[0], head + "132,260,4 / 136,260,4", 2)
        self.assertIn("do not run along", aside.stderr)
        unplaced = self.headroom("0,0 / 40,2", head + "132,200,4 / 136,200,4", 2)
        self.assertIn("only stations", unplaced.stderr)

    def test_a_line_that_bends_is_not_straightened(self):
        def arc(radius):
            return "Easting,Northing,Level / " + " / ".join(
                f"{radius * math.sin(i / radius):.3f},{radius * (1 - math.cos(i / radius)):.3f},0"
                for i in range(13))
        self.assert_refused(arc(6), "--surface")
        self.assert_gap(arc(6), 0.12, "--columns", "1,2,3")
        self.assert_gap(arc(2000), 0.12)

    def test_a_distance_must_agree_with_the_coordinates(self):
        rows = " / 0,100,200,0 / {},106,208,0 / {},112,216,0"
        for name in ("Distance", "Chainage", "Dist from base"):
            with self.subTest(name):
                head = name + ",Easting,Northing,Level"
                self.assert_gap(head + rows.format(10, 20), 0.12)
                self.assertRegex(self.assert_refused(head + rows.format(33, 66), "--columns"),
                                 r"33.*10|10.*33")

    def test_totals_and_quoted_line_breaks(self):
        for rows in ("Name,Station,Level / A,0,0 / B,10,0 / C,20,0 / Total,30,9",
                     "Name,Station,Level / A,0,0 / B,10,0 / C,20,0 / Average,30,9",
                     'Note,Station,Level / "a / b",0,0 / c,20,0',
                     '"Note / (any)","Station / (m)",Level / a,0,0 / c,20,0'):
            with self.subTest(rows):
                self.assert_gap(rows, 0.12)

    def test_a_chained_comparison_is_refused(self):
        def run(formula, status):
            return harness.run(harness.BIN / "trundle", "check", "--vehicle", harness.FLAT_CAR,
                               "--formula", formula, "--from", "-5", "--to", "5", status=status)
        for formula in ("1<x<1.3 ? 0.15 : 0", "0.15*(1.3>=x>1)", "1<=abs(x)<=1.3 ? 0.15 : 0"):
            self.assertIn("&&", run(formula, 2).stderr)
        run("1<x && x<1.3 ? 0.15 : 0", 1)

    def test_two_grounds(self):
        rows = " / 0,10,10 / 6,9.8,10 / 18,9.4,7 / 28,9.2,7"
        for header in ("Chainage,RL,Design RL", "Station,Elevation,Proposed", "Ch,NSL,FSL",
                       "Distance,Existing,Finished grade", "Sta,Elev,Z", "Sta,EG,FG",
                       "Station,Level,Option B level", "Station,Kerb level,Invert", "x,a,b",
                       "Chainage,RL,Entwurf", "Station,Existing,Prop.", "Sta,Elev,Top of slab"):
            with self.subTest(header):
                self.assert_refused(header + rows, "--columns")
                self.assert_gap(header + rows, -0.1775, "--columns", "1,3")
        self.assert_refused("Chainage,RL,Design RL" + rows, "1,3 for 'Design RL'")
        self.assert_refused("Chainage,Existing,Design / ,RL,RL" + rows, "--columns")
        self.assert_refused(",Existing,Design / Chainage,RL,RL" + rows, "--columns")
        self.assert_refused(rows[3:], "--columns 1,3")
        self.assert_refused("Ch,RL,New / 0,0,0 / 6,-0.2,0 / 18,-0.6,-3 / 28,-0.8,-3", "1,3")

    def test_columns_that_may_say_more_than_the_one_read(self):
        self.assert_warned("Ch,RL,Wear / 0,0,0.1 / 6,0,0.2 / 18,-1,0.1", "'Wear' is not read")
        self.assert_warned("Station,Height,Topo / 0,1.5,50 / 5,1.5,50.2 / 9,1.5,49.4", "dead level")
        self.assert_warned("Ch,RL,Cut/Fill / 0,10,0 / 6,9.8,0.2 / 18,9.4,-2.4", "not applied")

    def test_what_starts_after_the_first_thousand_lines(self):
        road = "".join(f"{i / 100 - 15:.2f},10,{{0}} / " for i in range(1500))
        for start in ("10", ""):
            self.assert_refused("Chainage,RL,Design RL / " + road.format(start)
                                + "6,9.8,10 / 18,9.4,7 / 28,9.2,7", "line 1502: 'RL' and 'Design")
        self.assert_gap("Chainage,RL,VC / " + road.format("") + "10,10,8 / 20,7.5,8 / 30,7.5,",
                        0.0459)

    def test_one_ground_twice(self):
        self.assert_gap("Station (m),Level (m),Level (ft) / 0,10,32.81 / 6,10,32.81 / 18,7,22.97"
                        " / 28,7,22.97", -0.1775)

    def test_headings_that_only_contain_a_name(self):
        rows = " / 0,51.5,50 / 2.5,51.5,50.1 / 5,51.5,50.2 / 9,51.5,49.4 / 15,51.5,49.4"
        for header in ("Chainage,Height of Instrument,R.L.", "Station,Rod Height,Z",
                       "Dist,Water level,Elevation", "Chainage,Collimation level,Kote"):
            with self.subTest(header):
                self.assert_gap(header + rows, -0.1180)
        self.assert_refused("Chainage,Laser height,Kote" + rows, "1,3 for 'Kote'")

    def test_legs(self):
        self.assert_gap("Run (m),Rise (m) / 1,0.25 / 4,0.25 / 8,0", -0.1419)
        self.assert_gap("Length,Grade / 6,0 / 2,-12.5% / 8,1:-4 / 2,-12.5% / 6,0", -0.0690)
        rows = "Distance,Rise / 1,0.25 / 4,0.25 / 8,0"
        self.assert_refused(rows, "--as rises")
        self.assert_gap(rows, -0.1419, "--as", "rises")
        for heading in ("Distance from previous", "Leg", "Partial distance"):
            self.assert_refused(heading + ",Level / 0,10 / 2,10 / 4,9 / 8,9", "may hold legs")
        self.assert_refused("6,0% / 12,-25% / 20,0%", "--as grades")
        self.assert_gap("6,0% / 12,-25% / 20,0%", -0.1775, "--as", "grades")

    def test_leg_length_beside_the_station(self):
        rows = " / 0,0,50 / 5,5,50.2 / 10,5,50.4 / 15,5,50.4"
        for header in ("Cumulative distance,Distance,Elevation", "Distance from road,Dist,Level",
                       "Chainage,Length,RL"):
            with self.subTest(header):
                self.assert_gap(header + rows, 0.0723)
        self.assert_gap("Distance,Total distance,RL / 0,0,50 / 5,5,50.2 / 5,10,50.4 / 5,15,50.4",
                        0.0723)

    def test_curves_are_never_dropped(self):
        rows = " / 0,50, / 10,50,8 / 20,47.5,8 / 30,47.5,"
        for header in ("PVI Station,PVI Elevation,Curve Length", "Chainage,RL,VC", "Sta,Elev,LVC"):
            with self.subTest(header):
                self.assert_gap(header + rows, 0.0459)
                self.assert_gap(header + rows, 0.0459, "--columns", "1,2")
                self.assert_gap(header + rows, -0.1775, "--as", "points")
        for header in ("Station,Elevation,Length / ", "Station,Elevation,Easing curve / ", "",
                       "Station,Elevation,Transition / ", "Station,Elevation,Ausrundung / "):
            with self.subTest(header):
                self.assert_refused(header + rows[3:], "--as curves")
                self.assert_gap(header + rows[3:], 0.0459, "--as", "curves")
        self.assert_gap("0 50 / 10 50 8 / 20 47.5 8 / 30 47.5", 0.0459)
        self.assert_gap("Station,Level,K / 0,50, / 10,50,0.32 / 20,47.5,0.32 / 30,47.5,", 0.0459)
        for name in ("Radius", "R"):
            self.assert_refused(f"Station,Level,{name} / 0,50, / 10,50,32 / 20,47.5,32 / 30,47.5,",
                                "radii")

    def test_grades_are_never_dropped(self):
        self.assert_gap("Station,Level,Grade / 0,10,0% / 6,10,-25% / 18,7,0% / 28,7,", -0.1775)
        self.assert_gap("Station,Level,Grade (%) / 0,10, / 6,10,0 / 18,7,-25 / 28,7,0", -0.1775)
        self.assert_refused("Station,Level,Grade / 0,10,0% / 6,10,-25% / 18,10,0% / 28,10,",
                            "'Grade' does not match")

    def test_map_coordinates(self):
        rows = ("334000 6250000 10 / 334005.994 6250000.24 10 / 334017.982 6250000.72 7"
                " / 334027.972 6250001.12 7")
        self.assert_refused(rows, "--columns 1,2,3")
        self.assert_gap(rows, -0.1776, "--columns", "1,2,3")
        self.assert_gap("X Y Z / " + rows, -0.1776)
        self.assert_refused("X,Y / 334000,6250000 / 334006,6250000.2", "map coordinate")
        self.assert_refused("334000,6250000,0 / 334006,6250000.2,0", "map coordinate")
        rows = ("1,5301200,412300,50,CL / 2,5301199.975,412297.5,50.1,CL"
                " / 3,5301199.95,412295,50.2,CL / 4,5301199.91,412291,49.4,CL"
                " / 5,5301199.85,412285,49.4,CL")
        self.assert_refused(rows, "--columns 3,2,4")
        self.assert_gap(rows, -0.1180, "--columns", "3,2,4")
        self.assert_gap("P,N,E,Z,D / " + rows, -0.1180)

    def test_degrees(self):
        rows = "151.20930,-33.86880,10 / 151.20936,-33.86881,10 / 151.20949,-33.86883,7"
        for text in (rows, rows.replace(",7", ",10"), "X,Y,Z / " + rows,
                     re.sub(r",\d+\b(?!\.)", "", rows), "-0.1276,51.5072,5 / -0.1275,51.5073,5",
                     f"<?xml version='1.0'?> / <kml><coordinates> / {rows} / </coordinates></kml>"):
            with self.subTest(text):
                self.assert_refused(text, "KML")

    def test_what_is_not_a_line(self):
        self.assert_refused("0 50 2.5 50.1 5 50.2 9 49.4 15 49.4"
                            " / 20 50 22.5 50.1 25 50.2 29 49.4 35 49.4", "a line each")
        self.assert_refused("0 50 2.5 50.1 / 5 50.2 9 49.4 / 15 49.4 20 50", "--columns")
        for gap in " ;\t":
            self.assert_refused(f"0,50{gap}2.5,50.1 / 5,50.2{gap}9,49.4", "a line each")
        heights = [" ".join(f"{10 + i / 9 + j / 7:.2f}" for j in range(40)) for i in range(40)]
        self.assert_refused(" / ".join(heights), "--surface")
        self.assert_refused("x,y,z / " + grid(5, lambda i, j: f"{j},{i},1"), "--surface")
        self.assert_refused("x,y,z / " + grid(9, lambda i, j: f"{8 - j if i % 2 else j},{i},1"),
                            "--surface")
        self.assert_refused("Station,Offset,Level / " + grid(3, lambda i, j: f"{9 * i},{j},1"),
                            "'Offset'")

    def test_marks_for_no_data(self):
        for mark in ("-10000", "*", "***", "-99.99", "9999.99", "-3.4028235e+38", "65535", "-8888"):
            for rows in (f"0,10 / 6,10 / 12,{mark} / 18,7 / 28,7",
                         f"Station,Level (m) / -5,{mark} / 0,10 / 6,10 / 18,7 / 28,7"):
                with self.subTest(rows):
                    self.assert_refused(rows, "--skip-missing")
                    self.assert_gap(rows, -0.1775, "--skip-missing")

    def test_units_that_cannot_be(self):
        rows = "Chainage,RL / 0,10 / 6000,10 / 18000,7 / 28000,7"
        self.assert_warned(rows, "--units mm,m")
        self.assertEqual(self.assert_gap(rows, -0.1775, "--units", "mm,m").stderr, "")
        self.assert_warned("0,0 / 6,0 / 18,-3000 / 28,-3000", "--units m,mm")
        self.assert_warned("Station,Elevation / 1+00.00,512.30 / 1+25.50,512.66", "mean feet")
        (self.folder / "v.ini").write_text("radius = 0\nwheelbase = 107.2\nclearance = 5.3\n")
        self.assert_warned("0,0 / 9,0", "mm or in", "--vehicle", "v.ini")

    def test_a_comment_does_not_cut_a_value(self):
        (self.folder / "v.ini").write_text(
            "radius = 0\nwheelbase = 2,8 ; 9 ft\npoint = 0,4 ; 0,12\npoint = 2,4 ; 0,13 ; sill\n")
        self.assert_gap("0,0 / 9,0", 0.12, "--vehicle", "v.ini")


if __name__ == "__main__":
    unittest.main()
