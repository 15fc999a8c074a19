"""Kerbs, steps and walls: one rule on every kind of ground. The values are from geometry."""

import math
import random
import unittest

from checking import Case, check
from harness import FLAT_CAR

CAR = "--radius 0.3 --wheelbase 2.7 --track 1.5 --clearance 0.4"
FLAT = f"--vehicle {FLAT_CAR}"
ACROSS = [(4, 2), (12, 2)]


def kerb(height, run=0, end=14):
    """A section that rises at east 8."""
    return [(0, 0), (8 - run, 0), (8, height), (end, height)]


class Grounds(Case):
    def triangles(self, section, north=4):
        points = "".join(f'<P id="{2 * i + side + 1}">{north * side} {east} {level}</P>'
                         for i, (east, level) in enumerate(section) for side in (0, 1))
        faces = "".join(f"<F>{i} {i + 1} {i + 2}</F>" for i in range(1, 2 * len(section) - 1))
        return "--surface " + str(self.file("site.xml", (
            '<LandXML><Units><Metric linearUnit="meter"/></Units><Surfaces><Surface name="a">'
            f"<Definition><Pnts>{points}</Pnts><Faces>{faces}</Faces></Definition></Surface>"
            "</Surfaces></LandXML>")))

    def grid(self, level_at, cell, west=0, east=14, south=1, north=3):
        columns, rows = round((east - west) / cell) + 1, round((north - south) / cell) + 1
        row = " ".join(f"{level_at(west + i * cell):.7g}" for i in range(columns)) + "\n"
        return "--surface " + str(self.file("site.asc", (
            f"ncols {columns}\nnrows {rows}\nxllcenter {west}\nyllcenter {south}\n"
            f"cellsize {cell}\n{row * rows}")))

    def stepped(self, height, cell):
        return self.grid(lambda east: height * (east > 8 - cell / 2), cell)

    def drive(self, site, options, points=ACROSS):
        path = self.file("path.csv", "east,north\n" + "".join(f"{e},{n}\n" for e, n in points))
        return check(None, f"{site} --path {path} {options}")

    def climbs(self, report, height=None):
        self.assertEqual(report["verdict"], "blocked")
        self.assertIn("must climb", report["reason"])
        if height:
            self.near(report["walls"][0]["height"], height, 1e-3)

    def clears(self, report, gap):
        self.assertEqual(report["verdict"], "clear")
        self.near(report["least_clearance"], gap, 3e-4)


class Cases(Grounds):
    def test_a_large_site_does_not_flatten_a_kerb(self):
        site = self.triangles(kerb(0.15, end=130), north=90)
        for points in ACROSS, [*ACROSS, (120, 80)]:
            self.climbs(self.drive(site, f"{CAR} --max-step 50mm", points), 0.15)

    def test_nor_do_cells(self):
        self.climbs(self.drive(self.stepped(0.15, 0.05), f"{CAR} --max-step 50mm"), 0.15)
        rover = "--radius 62.5mm --wheelbase 0.3 --track 0.35 --clearance 0.2 --max-step 70mm"
        self.climbs(self.drive(self.stepped(0.14, 0.05), rover), 0.14)

    def test_a_climb_counts_before_the_centre_crosses(self):
        site = self.stepped(0.15, 0.02)
        self.climbs(self.drive(site, f"{CAR} --max-step 50mm", [(4, 2), (7.9, 2)]), 0.15)

    def test_a_wheel_that_grazes_a_kerb_climbs_it(self):
        heading = math.radians(80)
        end = 8 - 0.75 * math.sin(heading) - 0.03, 9  # the right front centre stops 30 mm short
        start = end[0] - 5 * math.cos(heading), end[1] - 5 * math.sin(heading)
        site = self.triangles(kerb(0.15), north=12)
        self.climbs(self.drive(site, f"{CAR} --max-step 10mm", [start, end]))

    def test_a_good_design_is_not_doubted(self):
        self.clears(self.drive(self.triangles(kerb(0.1)), FLAT, [(4.5, 2), (12, 2)]), 0.02)
        east = 8 - 0.165 - 1.87 / 2
        self.clears(self.drive(self.triangles(kerb(0.15), north=20), FLAT, [(east, 5), (east, 15)]),
                    0.12)

    def test_an_ordinary_kerb_on_fine_cells(self):
        self.clears(self.drive(self.stepped(0.18, 0.01), CAR), 0.2386)

    def test_a_wall_that_is_clipped_is_no_scrape(self):
        site = self.grid(lambda east: 1.8 * (east > 7.99), 0.05, west=4, east=10, north=14)
        report = self.drive(site, CAR, [(6.5, 5), (7.4, 12)])
        self.climbs(report)
        self.assertIsNone(report["extra_ride_height"] or None)

    def test_no_limit_does_not_mean_any_limit(self):
        site, turn = self.triangles(kerb(0), north=12), [(4, 2), (8, 2), (8.35, 6)]
        report = self.drive(site, CAR, turn)
        self.assertEqual(report["verdict"], "blocked")
        self.assertIn("45° of steer, 30° of tilt, 30° of twist", report["assumed"])
        lifted = self.drive(site, f"{CAR} --max-steer none --max-tilt 1 --max-twist 1", turn)
        self.assertEqual((lifted["verdict"], lifted["assumed"]), ("clear", None))

    def test_cells_that_cannot_show_the_limit(self):
        site = self.stepped(0.04, 0.1)
        self.warning(self.drive(site, f"{CAR} --max-step 30mm"), "cannot show a step")
        self.assertEqual(self.drive(site, CAR)["warnings"], [])

    def test_a_verdict_at_the_edge_of_the_data(self):
        report = check([(0, 0), (5, 0.45), (12, 0.45)], FLAT)
        self.assertEqual(report["verdict"], "clear")
        self.warning(report, "assumed beyond the profile's start")
        self.assertEqual(check([(-9, 0), (0, 0), (5, 0.45), (12, 0.45)], FLAT)["warnings"], [])
        site = self.triangles([(0, 0), (8, 0), (20, 1)])
        self.warning(self.drive(site, FLAT, [(4.5, 2), (7.7, 2)]), "still closing")
        self.assertEqual(self.drive(site, FLAT, [(4.5, 2), (17, 2)])["warnings"], [])


class OneRule(Grounds):
    def test_a_kerb_is_the_same_as_a_profile_a_grid_and_triangles(self):
        chance = random.Random(21)
        linkages = ["", "", "--tyre-width 0.15", "--tandem 0.75",
                    "--suspension rocker --pivot 0.8,0.4 --max-rocker none"]
        verdicts = set()
        for case in range(15):
            height, run = chance.uniform(0.04, 0.26), chance.choice([1, 1, 2, 3]) / 16
            section = kerb(height * chance.choice([1, 1, 1, -1]), run)
            vehicle = (f"--radius {chance.choice([0, 0.12, 0.25, 0.33]) if case % 5 < 2 else 0.3} "
                       f"--wheelbase 1.7 --track 1.2 --front-overhang 0.4 --rear-overhang 0.5 "
                       f"--clearance {chance.uniform(0.06, 0.22):.3f} --max-tilt none")
            limit = round(chance.uniform(0.05, 0.3), 3)
            if abs(limit - height) < 1e-3:  # on a surface, a climb is promised only to 1 mm
                limit -= 2e-3
            vehicle += f" --max-step {limit:.3f} {linkages[case % 5]}"
            rise = section[-1][1]
            grid = self.grid(lambda east: rise * min(max((east - 8 + run) / run, 0), 1), 1 / 16)
            poses = self.file("poses.csv", "east,north,heading\n5,2,0\n9.5,2,0\n")
            line = check(section, f"{vehicle} --direction forward --from 5 --to 9.5")
            verdicts.add(line["verdict"])
            for site in grid, self.triangles(section):
                with self.subTest(section=section, vehicle=vehicle, site=site):
                    report = check(None, f"{site} --poses {poses} {vehicle}")
                    self.assertEqual(report["verdict"], line["verdict"])
                    if line["verdict"] == "blocked":
                        self.climbs(report, line["walls"][0]["height"])
                    else:
                        self.near(report["least_clearance"], line["least_clearance"], 5e-4)
        self.assertEqual(verdicts, {"clear", "scrapes", "blocked"})


if __name__ == "__main__":
    unittest.main()
