"""trundle fix. What it writes is judged by `trundle check`, and by the parabolas computed here."""

import csv
import json
import random
import tempfile
import unittest
from pathlib import Path

from harness import BIN, FLAT_CAR, run

RAMP = [(0, 10), (10, 10), (22, 7), (32, 7)]  # 25 %, with room for curves
STEPPED = [(0, 0), (6, 0), (8, -0.25), (16, -2.25), (18, -2.5), (24, -2.5)]  # and without
LOW_CAR = f"--vehicle {FLAT_CAR}"


def level(rows, x):
    """Of rows of station, level and perhaps a curve's length."""
    height = next(b[1] + (x - b[0]) * grade(a, b) for a, b in zip(rows, rows[1:]) if x <= b[0])
    for a, b, c in zip(rows, rows[1:], rows[2:]):
        length = b[2] if len(b) > 2 else 0
        if abs(x - b[0]) < length / 2:
            height += (grade(b, c) - grade(a, b)) * (length / 2 - abs(x - b[0])) ** 2 / (2 * length)
    return height


def grade(a, b):
    return (b[1] - a[1]) / (b[0] - a[0])


def fills(before, after, start, end):
    stations = [start + (end - start) * i / 500 for i in range(500)]
    stations += [row[0] for row in before + after if start <= row[0] <= end]
    return [level(after, x) - level(before, x) for x in stations]


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, rows, heading="Station,Level,Curve length", name="given.csv"):
        lines = [heading, *(",".join(map(str, row)) for row in rows)]
        (self.folder / name).write_text("\n".join(lines) + "\n")
        return name

    def trundle(self, words, status=0):
        return run(BIN / "trundle", *words.split(), cwd=self.folder, status=status)

    def fix(self, given, options=LOW_CAR, more=""):
        """Returns the new rows, once they have passed a check with the same `options`."""
        name = given if isinstance(given, str) else self.write(given)
        result = self.trundle(f"fix --profile {name} {options} {more} --out new.csv --format json")
        self.report = json.loads(result.stdout)
        self.trundle(f"check --profile new.csv {options}")
        self.table = list(csv.reader((self.folder / "new.csv").read_text().splitlines()))
        return [tuple(map(float, row[:3])) for row in self.table[1:]]

    def assert_shortest(self, rows, options=LOW_CAR):
        """Below 0.15 m, 5 % of a curve is worth less than the check's own 0.1 mm."""
        for i, (station, height, length) in enumerate(rows):
            if length > 0.15:
                shorter = [*rows[:i], (station, height, 0.95 * length), *rows[i + 1:]]
                self.trundle(f"check --profile {self.write(shorter, name='less.csv')} {options}", 1)

    def assert_no_design(self, given, options, words):
        result = self.trundle(f"fix --profile {self.write(given)} {options} --out new.csv", 1)
        self.assertRegex(result.stdout, f"^no design: .*{words}")
        self.assertFalse((self.folder / "new.csv").exists())


class Curves(Case):
    def test_the_shortest_curves(self):
        rows = self.fix(RAMP)
        self.assertEqual(self.table[0], ["Station (m)", "Elevation (m)", "Curve length (m)"])
        self.assertEqual([row[:2] for row in rows], RAMP)
        self.assertAlmostEqual(rows[1][2], 1.69, delta=0.01)
        self.assertAlmostEqual(rows[2][2], 4.90, delta=0.015)
        self.assert_shortest(rows)
        self.assertAlmostEqual(self.report["greatest_cut"], 0.25 * rows[1][2] / 8, delta=2e-5)
        self.assertAlmostEqual(self.report["greatest_fill"], 0.25 * rows[2][2] / 8, delta=2e-5)

    def test_every_vehicle_keeps_the_margin(self):
        options = f"--vehicles {FLAT_CAR},bus --margin 20mm"
        rows = self.fix(RAMP, options)
        self.assert_shortest(rows, options)
        self.assertEqual(rows, self.fix(RAMP, "--margin 20mm " + LOW_CAR, "--vehicle bus"))

    def test_a_trailer(self):
        options = LOW_CAR + " --trailer caravan"
        rows = self.fix([(0, 0), (15, 0), (35, -4), (50, -4)], options)
        self.assert_shortest(rows, options)

    def test_a_clear_profile_and_its_curves_stay(self):
        given = [(0, 10, 0), (5, 10, 0), (10, 10, 6), (22, 7, 8), (32, 7, 0)]
        self.assertEqual(self.fix(given), given)
        self.assertEqual(self.report["changes"], [])
        rows = self.fix([*given[:3], (22, 7, 2), given[4]])
        self.assertEqual(rows[:3], given[:3])
        self.assertAlmostEqual(rows[3][2], 4.90, delta=0.015)

    def test_points_on_a_straight_grade_are_not_in_the_way(self):
        rows = self.fix([(x / 2, level(RAMP, x / 2)) for x in range(65)])
        self.assertEqual([row[0] for row in rows if row[2]], [10, 22])
        self.assertIn((15, 8.75, 0), rows)

    def test_straight_transitions(self):
        given = [(0, 0), (10, 0), (22, -1.8), (32, -1.8)]
        rows = self.fix(given, more="--transition straight")
        self.assertEqual([row[2] for row in rows], [0] * 5)
        self.assertAlmostEqual(grade(*rows[2:4]), -0.075, delta=1e-6)
        half = 0.95 * (rows[3][0] - 22)
        shorter = [*given[:2], (22 - half, -1.8 + 0.15 * half), (22 + half, -1.8), given[3]]
        self.trundle(f"check --profile {self.write(shorter)} {LOW_CAR}", 1)

    def test_other_curves_are_written_as_parabolas(self):
        (self.folder / "a.xml").write_text(
            '<LandXML><Units><Metric linearUnit="meter"/></Units><Profile><ProfAlign>'
            '<PVI>0 10</PVI><CircCurve radius="20">10 10</CircCurve>'
            '<UnsymParaCurve lengthIn="4" lengthOut="7">22 7</UnsymParaCurve>'
            "<PVI>32 7</PVI></ProfAlign></Profile></LandXML>")
        rows = self.fix("a.xml")
        self.assertAlmostEqual(level(rows, 22), 7 + 0.25 * 4 * 7 / 22, delta=1e-6)
        start = 10 - 20 * (17 ** 0.5 - 4)  # R tan(atan(1 / 4) / 2)
        for x in (8, 9.3, 10, 11.1, 12):
            circle = -10 + (400 - (x - start) ** 2) ** 0.5
            self.assertAlmostEqual(level(rows, x), circle, delta=2e-5)

    def test_labels_are_kept_as_text(self):
        labelled = [(0, 10, "=road"), (5, 10, "gate"), (10, 10, "top"), (22, 7, ""),
                    (23, 7, "door"), (32, 7, "")]
        self.fix(self.write(labelled, "Station,Level,Note"))
        self.assertEqual([row[3] for row in self.table],
                         ["Description", "'=road", "gate", "top", "door at 23", ""])

    def test_it_names_the_points_that_it_moves_and_the_steepest_grades(self):
        survey = [(0, 10.1, "CL"), (4, 10, "LIP"), (4.45, 9.93, "GUTTER"), (4.9, 10.04, "BOK"),
                  (8, 10.15, "BDY"), (14, 8.86, "GAR"), (20, 8.86, "SLAB")]
        for points, heading in ((survey, "Code"), (survey[::-1], "Feature code"), (survey, "Kode")):
            name = self.write(points, f"Chainage,RL,{heading}")
            rows = self.fix(name, "--vehicle sports-car", "--hold 14.. --hold 8")
            raised = [change["label"] for change in self.report["changes"]
                      if change["was"] and abs(change["was"]["station"] - 4.45) < 1e-4]
            self.assertEqual(raised, ["GUTTER"])
            self.assertIn("GUTTER", [row[3] for row in self.table])
            after = max(abs(grade(a, b)) for a, b in zip(rows, rows[1:]))
            self.assertAlmostEqual(self.report["steepest_grade_before"], 0.11 / 0.45, delta=1e-4)
            self.assertAlmostEqual(self.report["steepest_grade_after"], after, delta=1e-4)
            self.assertIn(f"24.4 % before and {100 * after:.1f} % after", self.report["reason"])

    def test_a_steeper_grade_elsewhere_hides_nothing(self):
        hill = [(-90, -20, 0), (-60, -20, 20), (-30, 0, 20),
                (8, 0, 0), (14, -1.29, 0), (20, -1.29, 0)]
        self.fix(hill, "--vehicle sports-car --max-tilt none", "--hold 8 --hold 14..")
        self.assertRegex(self.report["reason"], "66.7 % after, and .* steepens from 21.5 to")

    def test_a_ramp_that_tilts_too_far_is_eased(self):
        ramp = [(-20, 0, 0), (0, 0, 0), (8, 2, 0), (28, 2, 0)]
        self.fix(ramp, "--vehicle b85 --max-tilt 12deg", "--max-grade 20%")
        self.assertLessEqual(self.report["steepest_grade_after"], 0.2)

    def test_feet_far_from_the_origin(self):
        given = [("1000+00", 500), ("1000+40", 500), ("1000+80", 490), ("1001+20", 490)]
        name = self.write(given, "Station (ft),Level (ft)")
        rows = self.fix(name, LOW_CAR + " --output-units ft", "--hold 1000+00..1000+30")
        self.assertEqual(rows[2][:2], (100080, 490))
        self.assertAlmostEqual(rows[2][2], 4.90 / 0.3048, delta=0.05)


class Levels(Case):
    def test_levels_move_only_where_curves_cannot_fit(self):
        rows = self.fix(STEPPED)
        self.assertEqual([row[:2] for row in rows[:3]], STEPPED[:3])
        self.assert_shortest(rows)
        changes = fills(STEPPED, rows, 0, 24)
        self.assertAlmostEqual(self.report["greatest_fill"], max(changes), delta=2e-4)
        self.assertAlmostEqual(self.report["greatest_cut"], -min(changes), delta=2e-4)
        # One curve of 4.90 m in place of the transition clears, with 28 mm of fill at its middle
        # and 54 mm at 16 and 18.
        self.assertLess(max(map(abs, changes)), 0.054)

    def test_held_levels_never_change(self):
        for hold, start, end in (("..10", 0, 10), ("23..32", 23, 32), ("21..21.5", 21, 21.5)):
            rows = self.fix(RAMP, more=f"--hold {hold}")
            self.assertLess(max(map(abs, fills(RAMP, rows, start, end))), 1e-6)
            self.assert_shortest(rows)

    def test_a_hold_on_a_curve_keeps_it(self):
        given = [(0, 10, 0), (10, 10, 4), (14, 9, 0), (30, 9, 0)]
        rows = self.fix(given, more="--hold 9..11")
        self.assertLess(max(map(abs, fills(given, rows, 8, 12))), 1e-6)

    def test_the_steepest_grade(self):
        rows = self.fix(RAMP, LOW_CAR + " --max-grade 20%")
        self.assertLessEqual(max(abs(grade(a, b)) for a, b in zip(rows, rows[1:])), 0.2)
        # 12 m at 20 % fall 0.6 m too little, which is best shared between the top and the foot.
        self.assertAlmostEqual(max(map(abs, fills(RAMP, rows, 0, 32))), 0.3, delta=0.01)

    def test_the_ends_move_last(self):
        rows = self.fix([(0, 10), (10, 12)])
        self.assertEqual((rows[0], rows[-1]), ((0, 10, 0), (10, 12, 0)))
        self.assertNotEqual(self.fix([(0, 10), (10, 12)], LOW_CAR + " --max-grade 10%")[0][1], 10)

    def test_random_driveways(self):
        for seed in range(4):
            chance = random.Random(seed)
            given = [(0, 0), (6, 0)]
            for _ in range(3):
                length = chance.randint(1, 7)
                given.append((given[-1][0] + length,
                              round(given[-1][1] + length * chance.uniform(-0.25, 0.25), 3)))
            given.append((given[-1][0] + 8, given[-1][1]))
            options = chance.choice([LOW_CAR, "--vehicle b99 --radius 0.3",
                                     LOW_CAR + " --margin 15mm"])
            with self.subTest(given=given, options=options):
                rows = self.fix(given, options, "--hold 0..5.5")
                self.assertLess(max(map(abs, fills(given, rows, 0, 5.5))), 1e-6)
                self.assert_shortest(rows, options)


class Failures(Case):
    def test_no_design(self):
        self.assert_no_design(RAMP, LOW_CAR + " --hold 15..32", "all held")
        self.assert_no_design(RAMP, LOW_CAR + " --hold 0 --hold 32 --max-grade 5%", "--max-grade")
        self.assert_no_design(RAMP, LOW_CAR + " --margin 120mm", "level ground")
        self.assert_no_design([(0, 0), (5, 0), (5, 0.5), (10, 0.5)], LOW_CAR, "blocked")

    def test_a_design_that_strikes_the_ceiling_is_not_written(self):
        self.write([(21, 8.7), (23, 8.7)], "Station,Level", "beam.csv")
        self.assert_no_design(RAMP, LOW_CAR + " --height 1.5 --ceiling beam.csv", "ceiling")

    def test_refusals(self):
        name = self.write(RAMP)
        before = (self.folder / name).read_text()
        for options, words in ((f"--out {name}", name), ("--hold 40..50", "outside"),
                               ("--hold 1-2", "0..6.5"), ("--paper A3", "--plot")):
            result = self.trundle(f"fix --profile {name} {LOW_CAR} {options}", 2)
            self.assertIn(words, result.stderr)
        self.assertEqual((self.folder / name).read_text(), before)
        self.assertIn("--profile", self.trundle(f"fix {LOW_CAR}", 2).stderr)


class Surveys(Case):
    def survey(self, rows, noise):
        chance = random.Random(1)
        return [(i / 4, round(level(rows, i / 4) + chance.gauss(0, noise), 3)) for i in range(129)]

    def test_a_rough_one_gets_the_curves_of_its_main_grades(self):
        given = self.survey(RAMP, 0.004)
        rows = self.fix(given)
        curves = [row for row in rows if row[2]]
        self.assertEqual([row[0] for row in curves], [10, 22])
        for row, length in zip(curves, (1.69, 4.90)):
            self.assertAlmostEqual(row[2], length, delta=0.2)
        self.assertEqual([row[:2] for row in rows[:16]], given[:16])
        moved = fills(given, rows, 0, 32)
        self.assertAlmostEqual(self.report["greatest_cut"], -min(moved), delta=0.001)
        self.assertAlmostEqual(self.report["greatest_fill"], max(moved), delta=0.001)

    def test_a_rough_one_that_clears_is_left_alone(self):
        given = self.survey([(0, 10), (32, 9)], 0.004)
        self.assertEqual([row[:2] for row in self.fix(given)], given)


if __name__ == "__main__":
    unittest.main()
