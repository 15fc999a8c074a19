"""What a check along a line does, on a surface; and poses, walls and linkages."""

import csv
import json
import math
import unittest

from checking import check, trundle
from test_kerbs import ACROSS, CAR, Grounds, kerb

RAMP = [(0, 0), (8, 0), (12, 0.8), (20, 0.8)]


class Manoeuvres(Grounds):
    def poses(self, rows, heading="east,north,heading"):
        lines = [heading, *(",".join(map(str, row)) for row in rows)]
        return "--poses " + str(self.file("poses.csv", "\n".join(lines)))

    def walls(self, north):
        return "--walls " + str(self.file("walls.csv", f"east,north\n0,{north}\n20,{north}\n"))

    def test_walls_alone_stand_on_level_ground(self):
        options = f"{self.walls(1)} {self.poses([(9, 0, 0), (2, 0, 0)])} {CAR}"
        report = check(None, f"{options} --side-margin 0.24")
        self.assertEqual((report["verdict"], report["side"]["reverses"]), ("clear", True))
        self.near(report["least_side_clearance"], 0.25, 1e-3)
        report = check(None, f"{options} --side-margin 0.26")
        self.assertEqual((report["verdict"], report["strikes"][0]["part"]), ("strikes", "side"))

    def test_a_polygon_is_solid_and_a_closed_line_is_a_fence(self):
        def square(half):
            return [(300 + e * half, 200 + n * half)
                    for e, n in [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]]

        def among(kind, coordinates, east=300):
            walls = self.file("w.geojson", json.dumps({"type": kind, "coordinates": coordinates}))
            return f"--walls {walls} {self.poses([(east, 200, 0), (east + 2, 200, 0)])} {CAR}"

        for ring in square(30), square(30)[::-1]:
            self.refused(None, among("Polygon", [ring]), "starts inside a polygon")
            report = check(None, among("Polygon", [ring]) + " --enclosed")
            self.assertEqual((report["verdict"], report["warnings"]), ("clear", []))
        courtyard = [square(30), square(10)]
        self.assertEqual(check(None, among("Polygon", courtyard))["verdict"], "clear")
        self.assertEqual(check(None, among("Polygon", courtyard, 340))["verdict"], "clear")
        self.assertEqual(check(None, among("Polygon", courtyard, 329))["verdict"], "strikes")
        self.refused(None, among("Polygon", courtyard, 315), "give --enclosed")
        self.refused(None, among("MultiPolygon", [[square(30)], [square(10)]]) + " --enclosed",
                     "only one")
        report = check(None, among("LineString", square(30)))
        self.assertEqual(report["verdict"], "clear")
        self.warning(report, "taken as a fence")

        trailer = self.file("cart.ini", "radius = 0.3\ncoupling = 6, 0.45\ntrack = 1.5\n")
        self.refused(None, f"{among('Polygon', [square(2)], 307)} --hitch -1,0.45 "
                     f"--trailer {trailer}", "a trailer starts inside")

    def test_rounding_is_allowed_for_but_a_slide_is_not(self):
        arc = [(5 * math.sin(i / 50), 5 - 5 * math.cos(i / 50), i / 50) for i in range(40)]
        for rows, heading in (
                ([(f"{e:.2f}", f"{n:.2f}", f"{h:.3f}") for e, n, h in arc], "east,north,heading"),
                ([(f"{e:.4f}", f"{n:.4f}", f"{math.degrees(h):.1f}") for e, n, h in arc],
                 "east,north,heading (deg)")):
            report = check(None, f"{self.walls(-9)} {self.poses(rows, heading)} {CAR}")
            self.assertEqual(report["verdict"], "clear")
        report = check(None, f"{self.walls(-9)} {self.poses([(0, 0, 0), (3, 1, 0)])} {CAR}")
        self.assertRegex(report["reason"], "slides .* sideways")

    def test_a_later_pose_that_contradicts_the_trailer_is_named(self):
        trailer = self.file("cart.ini", "radius = 0.3\ncoupling = 3, 0.45\nclearance = 0.2\n")
        rig = f"{self.walls(-9)} {CAR} --hitch -1,0.45 --trailer {trailer}"
        # Dragged straight, tan(angle / 2) falls by e in each length of the drawbar.
        rows = [(x, 0, 0, 2 * math.atan(math.tan(0.25) * math.exp(-x / 3))) for x in (0, 2, 2, 5)]
        columns = "east,north,heading,trailer1_heading"
        self.assertEqual(check(None, f"{rig} {self.poses(rows, columns)}")["warnings"], [])
        rows[3] = 5, 0, 0, 0.5
        self.warning(check(None, f"{rig} {self.poses(rows, columns)}"),
                     "pose 4 gives trailer 1 a heading of 28.6°")

    def test_a_steer_is_not_passed_over(self):
        self.refused(None, f"{self.walls(-9)} {CAR} --at 0,0 --steer 80deg", "leave out --steer")

    def test_an_upright_face_has_no_grade(self):
        for height in 0.15, -0.15:
            report = self.drive(self.triangles(kerb(height), north=20), f"{CAR} --max-grade 50%")
            self.assertIn("a grade with a vertical face at station 4.000 m", report["reason"])

    def test_a_ceiling_is_a_second_surface(self):
        ceiling = self.grid(lambda east: 2.2 + abs(east - 8) / 10, 0.5).split()[1]
        report = self.drive(self.triangles(kerb(0)), f"{CAR} --height 2 --ceiling {ceiling} "
                            "--headroom 0.21")
        self.assertEqual(report["verdict"], "strikes")
        self.near(report["least_headroom"], 0.2, 1e-3)
        self.near(report["ceiling"]["east"], 8, 0.01)

    def test_grades_are_those_under_the_path(self):
        site = self.triangles(RAMP, north=20)
        rules = f"{CAR} --max-grade 19% --max-sag 15% --max-crest 20%"
        report = self.drive(site, rules, [(4, 2), (16, 2)])
        self.assertEqual([(found["rule"], round(found["from"], 3), round(found["grade"], 3))
                          for found in report["breaches"]],
                         [("max_grade", 4, 0.2), ("max_sag", 4, 0.2)])
        self.assertEqual(self.drive(site, rules, [(4, 4), (16, 16)])["verdict"], "clear")
        there_and_back = self.poses([(9, 2, 0), (11, 2, 0), (9, 2, 0)])
        self.assertEqual(check(None, f"{site} {there_and_back} {CAR} --max-crest 1%")["breaches"],
                         [])

    def test_both_directions_and_several_vehicles(self):
        site = self.triangles(kerb(0.15, end=20))
        report = self.drive(site, f"{CAR} --max-step 0.1 --direction both")
        self.assertEqual([drive["verdict"] for drive in report["drives"]], ["blocked", "clear"])
        path = self.file("path.csv", "east,north\n5,2\n12,2\n")
        options = f"{site} --path {path} --vehicles b85,nothing --format csv"
        rows = trundle("check", None, options, 2)
        self.assertEqual([row["verdict"] for row in csv.DictReader(rows.stdout.splitlines())],
                         ["blocked", "error"])

    def test_the_plan_has_a_scale_and_goes_to_a_gis(self):
        site = self.triangles(kerb(0.1))
        self.drive(site, f"{CAR} --plot {self.folder}/a.svg --scale 1:100")
        path = self.folder / "path.csv"
        self.refused(None, f"{site} --path {path} {CAR} --plot {self.folder}/a.svg --scale 1:10",
                     "give --scale 1:")
        self.drive(site, f"{CAR} --plot {self.folder}/a.dxf")
        for layer in "WHEEL-TRACKS", "SWEPT-OUTLINE", "WORST-POSE":
            self.assertIn(layer, (self.folder / "a.dxf").read_text())
        self.drive(site, f"{CAR} --plot {self.folder}/a.geojson")
        features = json.loads((self.folder / "a.geojson").read_text())["features"]
        (swept,) = [feature["geometry"] for feature in features
                    if "SWEPT-OUTLINE" in feature["properties"].values()]
        ring = swept["coordinates"][0]
        easts, norths = zip(*(ring[0] if swept["type"] == "MultiPolygon" else ring))
        for found, wanted in ((min(easts), ACROSS[0][0] - 3), (max(easts), ACROSS[1][0] + 0.3),
                              (min(norths), 1.25), (max(norths), 2.75)):
            self.near(found, wanted, 2e-3)


class LinkagesAlongALine(Grounds):
    TRUCK = "--radius 0.5 --wheelbase 4 --track 2 --tandem 1.25 --clearance 0.4"

    def test_a_tandem_halves_a_step(self):
        rows = trundle("place", kerb(0.125), f"{self.TRUCK} --at 8", 0).stdout.splitlines()
        (row,) = csv.DictReader(rows)
        pitch = math.asin(0.0625 / 4)
        for name, wanted in (("rear_y", 0.5), ("middle_y", 0.625), ("pitch", pitch),
                             ("bogie", math.asin(0.1) - pitch)):
            self.near(float(row[name]), wanted)

    def test_a_wheel_spins_as_it_climbs_a_riser(self):
        bogies = "--suspension rocker-bogie --pivot 0.13,0.2 --bogie 0.22,0.12 --middle-axle 0.15"
        for linkage in "", bogies:
            rows = trundle("place", kerb(0.15),
                           f"--vehicle leo {linkage} --from 7.6 --to 8.1 --step 0.02", 0)
            spins = [float(row["front_spin"]) for row in csv.DictReader(rows.stdout.splitlines())]
            self.assertEqual(spins, sorted(spins))
            rolled = 0.5 - 0.0625 + (0.15 - 0.0625) + 0.0625 * math.pi / 2
            self.near(spins[-1] - spins[0], rolled / 0.0625, 0.01)

    def test_rockers_stay_level_at_a_riser(self):
        """The front wheels go up together, with the rear ones where they were asked to be."""
        rows = trundle("place", kerb(0.17), "--vehicle leo --from 7.633 --to 7.65 --step 0.001", 0)
        for row in csv.DictReader(rows.stdout.splitlines()):
            run = 8 - 0.0625 - float(row["at"])
            self.near(float(row["rear_x"]), float(row["at"]))
            self.near(float(row["front_y"]), 0.0625 + math.sqrt(0.305 ** 2 - run ** 2), 5e-4)

    def test_a_bogie_has_its_limit(self):
        options = f"{self.TRUCK} --plot {self.file('a.png', '')} --max-bogie"
        self.assertIn("turns a bogie", check(kerb(0.125), f"{options} 4deg")["reason"])
        self.assertEqual(check(kerb(0.125), f"{options} 8deg")["verdict"], "clear")


if __name__ == "__main__":
    unittest.main()
