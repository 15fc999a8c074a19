"""Designed profiles and formulas, through the programs. Levels come from the textbook formulas."""

import csv
import json
import math
import tempfile
import unittest
from pathlib import Path

from harness import BIN, FLAT_CAR, run

FOOT = 0.3048
CURVES = "PVI Station,PVI Elevation,Curve Length/0,50,/10,50,8/20,47.5,8/30,47.5,"
GRADES = "Length,Grade/6,0/2,-12.5%/8,1:-4/2,-12.5%/6,0"


def landxml(points, units='<Metric linearUnit="meter"/>', more=""):
    return (f'<?xml version="1.0"?>\n<LandXML xmlns="urn:any"><Units>{units}</Units><Alignments>'
            f'<Alignment name="road"><Profile><ProfAlign name="design">\n{points}</ProfAlign>'
            f"{more}</Profile></Alignment></Alignments></LandXML>").encode()


def trundle(command, content, options="", status=0):
    """A str is a table, with a slash between its lines."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "ground")
        file.write_bytes(content if isinstance(content, bytes) else
                         content.replace("/", "\n").replace("|", "/").encode())
        return run(BIN / "trundle", command, "--profile", file, *options.split(), status=status)


def column(result, name):
    return [float(row[name]) for row in csv.DictReader(result.stdout.splitlines())]


class Case(unittest.TestCase):
    def assert_level(self, content, station, level, options=""):
        with self.subTest(content=content, options=options):
            result = trundle("place", content, f"--radius 0 --at {station} {options}")
            self.assertAlmostEqual(column(result, "rear_y")[0], level, delta=5e-5)

    def assert_refused(self, content, *words, options=""):
        with self.subTest(content=content, options=options):
            message = trundle("place", content, options, status=2).stderr
            for word in words:
                self.assertIn(word, message)


class Tables(Case):
    def test_verdicts(self):
        for table, gap, status in ((CURVES, 0.0459, 0), (GRADES, -0.0690, 1),
                                   ("Run (m),Rise (m)/1,0.25/4,0.25/8,0", -0.1419, 1)):
            result = trundle("check", table, f"--vehicle {FLAT_CAR} --format json", status)
            self.assertAlmostEqual(json.loads(result.stdout)["least_clearance"], gap, delta=2e-4)

    def test_curves_in_every_form(self):
        for table in (CURVES, "Station,Elevation,K/0,50/10,50,0.32/20,47.5,0.32/30,47.5",
                      "0 50/10 50 8/20 47.5 8/30 47.5",
                      "Chainage;RL;VC/30;47,5;/20;47,5;8,0/10;50;8,0/0;50;",
                      "Station,Level,Curve length,K/0,50,,/10,50,,0.32/20,47.5,8,0.3/30,47.5,,"):
            self.assert_level(table, 10, 49.75)
            self.assert_level(table, 18, 48.0625)
        self.assert_level("0,50,0/10,50,8/20,47.5,8/30,47.5,0", 10, 49.75, "--as curves")
        self.assert_level(CURVES, 10, 50, "--as points")

    def test_curves_are_in_the_unit_of_the_stations(self):
        for heading, value in (("Curve length", 80), ("K", 8)):
            table = f"Station (ft),Elevation (ft),{heading}/0+00,500/1+00,500,{value}/2+00,510"
            self.assert_level(table, "1+00", 501 * FOOT)
            table = f"Station,Elevation,{heading}/0 ft,500 ft/100 ft,500 ft,{value}/200 ft,510 ft"
            self.assert_level(table, "100ft", 501 * FOOT)

    def test_grades_and_rises(self):
        self.assert_level(GRADES, 24, 7.5, "--start-level 10")
        for table in ("Length,Grade (%)/4,0/8,-12.5", "Length;Gradient/4;level/8;-12,5 %",
                      "Length,Slope (1 in)/4,0/8,-8", "Length,Grade (m|m)/4,0/8,-0.125",
                      "Length,Grade/4,0/8,-1 in 8", "Length (m),Rise (mm)/4,0/8,-1000"):
            self.assert_level(table, 8, -0.5)
        self.assert_level("4,0/0,0.1/8,-1", 8, -0.4, "--as rises")

    def test_slips_that_flatten_a_ramp_get_a_warning(self):
        for table, word in (("Length,Grade (%)/6,0/8,-0.25", "fractions"),
                            ("Length,Rise/6000,0/8000,-2000", "--units")):
            self.assertIn(word, trundle("place", table, "--at 1").stderr)
        self.assertEqual(trundle("place", GRADES, "--at 1").stderr, "")

    def test_refusals(self):
        heading = "Station,Level,Curve length/"
        self.assert_refused(heading + "0,0,/10,0,12/20,2,10/40,2,", "curve at 10 m", "line 3",
                            "curve at 20 m", "line 4", "by 2 m")
        self.assert_refused(heading + "0,0,/10,0,12/15,2,/40,2,", "curve at 10 m", "point at 15 m")
        self.assert_refused(heading + "0,0,4/10,0,/20,2,", "line 2", "first point")
        self.assert_refused(heading + "0,0,/10,0,-2/20,2,", "negative")
        self.assert_refused(heading + "0,0,/10,0,1/10,1,/20,1,", "wall")
        self.assert_refused(heading + "0,0,/10,0,1/5,1,/20,1,", "line 4", "out of order")
        self.assert_refused(heading + "0,50,/10,-9999,1/20,50,", "missing")
        self.assert_refused("Station,Level,Curve in,Curve out/0,0,,/9,0,2,4/20,1,,", "symmetric")
        self.assert_refused("Length,Grade/4,0/8,12.5", "line 3", "Grade (%)")
        self.assert_refused("Length,Grade/4,0/8,8:1", "line 3")
        self.assert_refused("Length,Grade/4,0/-8,5%", "negative")
        self.assert_refused("Length,Grade,Curve length/4,0,2/8,5%,", "--columns 1,2")
        self.assert_refused("Length,Grade,Rise/4,0,0/8,-5%,-2", "line 3", "--columns 1,3")
        self.assert_level("Length,Grade,Rise/4,0,0/8,-5%,-2", 12, -2, "--columns 1,3")
        self.assert_level("Length,Grade,Rise/4,0,0/8,-5%,-0.4", 12, -0.4)
        self.assert_refused("Length,Grade,Way/4,0,/8,25%,down/8,25%,up", "negative")
        self.assert_refused(heading + "0,0,/10,0,L=8/20,2,", "'L=8'", "--as points")
        self.assert_refused(CURVES, "--start-level", options="--start-level 3")
        self.assert_refused(CURVES, "--layer", options="--layer road")

    def test_an_overlap_far_from_the_vehicle_is_left_out(self):
        table = "Station,Level,Curve length/0,0,/10,0,12/20,2,10/60,2,8/80,4,"
        self.assert_level(table, 60, 2.1)
        self.assertIn("overlaps", trundle("place", table, "--at 60").stderr)
        self.assert_refused(table, "overlaps", options="--at 17")
        self.assert_refused(table, "overlaps", options="--to 60")


class LandXml(Case):
    PARABOLA = '<PVI>0 0</PVI><ParaCurve length="8">10 0</ParaCurve><PVI>20 7.5</PVI>'

    def with_curve(self, tag, attributes):
        return landxml(f"<PVI>0 0</PVI><{tag} {attributes}>10 0</{tag}><PVI>20 7.5</PVI>")

    def test_each_kind_of_curve(self):
        self.assert_level(landxml(self.PARABOLA), 10, 0.75)
        unsymmetrical = self.with_curve("UnsymParaCurve", 'lengthIn="2" lengthOut="6"')
        self.assert_level(unsymmetrical, 9, 0.5625 / 4)
        self.assert_level(unsymmetrical, 13, 2.25 + 0.5625 / 4)
        for attributes in ('radius="15" length="9.6525"', 'radius="-15" length="9"', 'radius="15"'):
            self.assert_level(self.with_curve("CircCurve", attributes), 12, 15 - math.sqrt(176))

    def test_units_prefixes_and_encodings(self):
        in_feet = landxml(self.PARABOLA, '<Imperial linearUnit="foot"/>')
        self.assert_level(in_feet, "10ft", 0.75 * FOOT)
        far = landxml("<PVI>0 3937</PVI><PVI>9 3937</PVI>", '<Imperial linearUnit="USSurveyFoot"/>')
        self.assert_level(far, 1, 1200)
        text = landxml(self.PARABOLA).decode().replace("road", "r\u00f8\u20acd")
        prefixed = text.replace("<", "<x:").replace("<x:/", "</x:").replace("<x:?", "<?")
        for content in (text.encode("utf-16"), prefixed.replace("xmlns", "xmlns:x").encode(),
                        text.replace('"?>', '" encoding="windows-1252"?>').encode("cp1252")):
            self.assert_level(content, 10, 0.75, "--layer r\u00f8\u20acd")

    def test_layers(self):
        existing = '<ProfSurf name="old"><PntList2D>0 5 20 7</PntList2D></ProfSurf>'
        other = '<ProfAlign name="plan-b"><PVI>0 3</PVI><PVI>20 3</PVI></ProfAlign>'
        self.assert_level(landxml(self.PARABOLA, more=existing), 10, 0.75)
        several = landxml(self.PARABOLA, more=existing + other)
        self.assert_refused(several, "--layer", "'road/design', 'road/plan-b'")
        self.assert_refused(several, "'road/old'", options="--layer lane")
        for layer, level in (("road/design", 0.75), ("OLD", 6), ("plan-b", 3)):
            self.assert_level(several, 10, level, f"--layer {layer}")

    def test_refusals(self):
        self.assert_refused(self.with_curve("Spiral", 'length="2"'), "line 3", "<Spiral>")
        self.assert_refused(self.with_curve("ParaCurve", ""), "no length")
        self.assert_refused(self.with_curve("CircCurve", 'radius="15" length="4"'), "9.653 m")
        self.assert_refused(landxml("<PVI>0 0</PVI><PVI>20 7,5</PVI>"), "'7,5'")
        self.assert_refused(landxml("<PVI>0 0 0</PVI><PVI>20 7</PVI>"), "more than a station")
        self.assert_refused(landxml(self.PARABOLA, ""), "--units")
        self.assert_level(landxml(self.PARABOLA, ""), 10, 0.75, "--units m")
        mixed = '<Imperial linearUnit="foot" elevationUnit="meter"/>'
        self.assert_refused(landxml(self.PARABOLA, mixed), "--units ft,m")
        self.assert_refused(landxml(self.PARABOLA)[:-30], "cut short")
        self.assert_refused(b'<!DOCTYPE a [<!ENTITY b "c">]><LandXML/>', "DOCTYPE")
        self.assert_refused(b"<LandXML><Units><Metric linearUnit='meter'/></Units></LandXML>",
                            "no vertical alignment")


class Formulas(unittest.TestCase):
    def place(self, formula, options, status=0):
        return run(BIN / "trundle", "place", "--formula", formula, *options.split(), status=status)

    def test_a_formula_gives_the_poses_of_the_same_waves(self):
        for by in ("centre", "distance"):
            options = f"--from 0 --to 6 --step 0.5 --by {by}"
            waves = run(BIN / "trundle", "place", "--wave", "0.5,1,pi/2", *options.split())
            typed = self.place("0.5*cos(x)", options)
            for name in ("rear_x", "rear_y", "front_x", "front_y", "pitch"):
                for a, b in zip(column(waves, name), column(typed, name), strict=True):
                    self.assertAlmostEqual(a, b, delta=1e-4)

    def test_the_range_is_what_the_vehicle_covers(self):
        self.assertEqual(column(self.place("x^2/4", "--radius 0 --step 5"), "rear_y"),
                         [6.25, 0, 6.25])
        self.assertEqual(column(self.place("sqrt(x)", "--radius 0 --from 0 --step 9"), "rear_y"),
                         [0, 3])
        self.assertIn("undefined at x = -0.5", self.place("sqrt(x)", "--from 0", 2).stderr)
        self.assertIn("pole at x = 6", self.place("1/(x-6)", "--from 0 --to 5", 2).stderr)
        self.assertIn("two grounds", self.place("x", "--wave 1", 2).stderr)

    def test_a_check_drives_over_the_range(self):
        # On a parabola y = -c x^2, the crest stands c L^2 / 4 above two level knife edges.
        result = run(BIN / "trundle", "check", "--formula", "-x^2/50", "--vehicle", "b85",
                     "--from", -2, "--to", 2, "--format", "json")
        self.assertAlmostEqual(json.loads(result.stdout)["least_clearance"],
                               0.12 - 2.8 ** 2 / 200, delta=1e-4)


class DesignCars(unittest.TestCase):
    """The gaps were worked out apart from the project, in double precision."""

    def test_they_pass_the_ramps_that_their_standard_allows(self):
        ramp = "Length,Grade\n6,0\n2,-12.5%\n8,-25%\n2,-12.5%\n8,0\n"
        sag = "Length,Grade\n10,0\n10,15%\n"
        for table, car, gap in ((ramp, "b85", 0.0113), (ramp, "b99", 0.0063),
                                (sag, "b85", 0.0177), (sag, "b99", 0.0177)):
            result = run(BIN / "trundle", "check", "--profile", "-", "--vehicle", car, "--ends",
                         "extend", "--format", "json", input=table)
            self.assertAlmostEqual(json.loads(result.stdout)["least_clearance"], gap, delta=1e-4)


if __name__ == "__main__":
    unittest.main()
