"""trundle check --surface --path, as a person runs it."""

import csv
import json
import math
import tempfile
import unittest
from pathlib import Path

from harness import BIN, SOURCE, run

PATHS = SOURCE / "docs/examples/paths"
CROSSOVER = ["--surface", "crossover", "--vehicle", "b85"]
CAR = ["--radius", 0.3, "--wheelbase", 2.5, "--track", 1.5, "--clearance", 0.125,
       "--front-overhang", 0.75, "--rear-overhang", 1]
WEST, SOUTH = 556000, 5394000
EASTWARD = [(WEST + 5, SOUTH + 10), (WEST + 25, SOUTH + 10)]


def level(east, north):
    return 0


def rock(east, north):
    return 0.25 if (east, north) == (15, 10.25) else 0


def keys(value):
    found = set()
    json.loads(json.dumps(value), object_hook=found.update)
    return found


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check(self, *options, **more):
        return run(BIN / "trundle", "check", *options, cwd=self.folder, **more)

    def verdict(self, *options, **more):
        result = self.check(*options, "--format", "json", status=None, **more)
        self.assertLess(result.returncode, 2, result.stderr)
        found = json.loads(result.stdout)
        self.assertEqual(result.returncode, found["verdict"] != "clear")
        return found

    def site(self, height, points=EASTWARD, heading="east,north"):
        """Options for a path over 30 by 20 m of ground, at map coordinates."""
        rows = [" ".join(str(50 + height(e / 4, n / 4)) for e in range(121))
                for n in range(80, -1, -1)]
        (self.folder / "site.asc").write_text(
            f"ncols 121\nnrows 81\nxllcenter {WEST}\nyllcenter {SOUTH}\ncellsize 0.25\n"
            "NODATA_value -9999\n" + "\n".join(rows))
        (self.folder / "path.csv").write_text(
            heading + "\n" + "".join(f"{e},{n}\n" for e, n in points))
        return ["--surface", "site.asc", "--path", "path.csv"]


class Verdicts(Case):
    def test_a_rock_between_the_tracks(self):
        found = self.verdict(*self.site(rock), *CAR)
        self.assertEqual(found["verdict"], "scrapes")
        for name, wanted in (("least_clearance", -0.125), ("east", WEST + 15),
                             ("north", SOUTH + 10.25), ("elevation", 50.25), ("body_left", 0.25),
                             ("extra_ride_height", 0.125), ("to", 20)):
            self.assertAlmostEqual(found[name], wanted, delta=0.0005, msg=name)
        (scrape,) = found["scrapes"]
        self.assertAlmostEqual(scrape["from"], 10 - 0.125 - 0.75, delta=0.002)
        self.assertAlmostEqual(scrape["to"], 10 + 0.125 + 3.5, delta=0.002)

        lifted = [*CAR[:6], "--clearance", 0.125 + found["extra_ride_height"], *CAR[8:]]
        self.assertEqual(self.verdict(*self.site(rock), *lifted)["verdict"], "clear")
        text = self.check(*self.site(rock), *CAR, status=1).stdout
        for words in ("scrapes: the ", "125.0 mm into the ground at east 556015.000 m",
                      "121 by 81", "2 points"):
            self.assertIn(words, text)

    def test_it_has_the_members_of_a_check_on_a_profile(self):
        line = self.verdict("--profile", "driveway", "--vehicle", "b85")
        path = self.verdict(*self.site(rock), *CAR)
        for name in ("drives", "scrapes", "steepest"):
            self.assertEqual(keys(line[name]) - keys(path[name]), set())
        self.assertEqual(set(line) - set(path), set())

    def test_the_margin(self):
        for margin, verdict in (("124mm", "clear"), ("125mm", "clear"), ("126mm", "scrapes")):
            found = self.verdict(*self.site(level), *CAR, "--margin", margin)
            self.assertEqual(found["verdict"], verdict)

    def test_a_corner_too_tight_for_the_lock(self):
        site = self.site(level, [*EASTWARD[:1], (WEST + 15, SOUTH + 10), (WEST + 20, SOUTH + 15)])
        self.assertEqual(self.verdict(*site, *CAR, "--max-steer", "46deg")["verdict"], "clear")
        found = self.verdict(*site, *CAR, "--max-steer", "44deg")
        self.assertEqual(found["verdict"], "blocked")
        self.assertIn("too tight", found["reason"])
        self.assertIn("east 556015.000 m, north 5394010.000 m", found["reason"])
        self.assertAlmostEqual(found["greatest"]["steer"]["angle"], math.pi / 4, delta=1e-4)

        back = self.site(level, [*EASTWARD, (WEST + 20, SOUTH + 10.5)])
        self.assertEqual(self.verdict(*back, *CAR)["verdict"], "blocked")

    def test_tilt_and_twist_against_their_limits(self):
        site = self.site(lambda east, north: north / 4)
        found = self.verdict(*site, *CAR, "--max-tilt", "14deg")
        self.assertEqual(found["verdict"], "blocked")
        self.assertAlmostEqual(found["greatest"]["tilt"]["angle"], math.atan(0.25), delta=1e-4)
        self.assertEqual(self.verdict(*site, *CAR, "--max-tilt", "14.1deg")["verdict"], "clear")

        site = self.site(lambda east, north: 0.06 * ((east, north) == (15, 10.75)))
        self.assertIn("twist", self.verdict(*site, *CAR, "--max-twist", "1deg")["reason"])

    def test_a_wall_blocks_however_high_the_body(self):
        site = self.site(lambda east, north: 2 * (east > 15))
        found = self.verdict(*site, "--radius", 0, "--wheelbase", 4, "--track", 1.5,
                             "--clearance", 3, "--max-step", 1, "--plot", "wall.png")
        self.assertEqual(found["verdict"], "blocked")
        self.assertAlmostEqual(found["walls"][0]["height"], 2, delta=0.001)

    def test_a_trailer_cuts_the_corner(self):
        """On a circle of 8 m, the car's axle runs at sqrt(64 - 2.5^2) and the trailer's at 5.7."""
        (self.folder / "cart.ini").write_text(
            "radius = 0.3\ntrack = 1\ncoupling = 5, 0.4\npoint = -1, 0.1\npoint = 1, 0.1\n")
        circle = [(WEST + 15 + 8 * math.sin(i / 20), SOUTH + 10 - 8 * math.cos(i / 20))
                  for i in range(120)]
        site = self.site(lambda east, north: 0.25 * ((east, north) == (9.25, 10)), circle)
        self.assertEqual(self.verdict(*site, *CAR)["verdict"], "clear")
        found = self.verdict(*site, *CAR, "--hitch", "0,0.4", "--trailer", "cart.ini")
        self.assertEqual((found["verdict"], found["body"]), ("scrapes", "trailer1"))
        self.assertAlmostEqual(found["least_clearance"], -0.15, delta=0.001)
        self.assertAlmostEqual(found["greatest"]["articulation"]["angle"],
                               math.asin(5 / math.sqrt(64 - 2.5**2)), delta=0.005)

    def kerb(self, height, *points):
        """Options for a path over triangles, with an upright kerb that runs north at east 8."""
        section = [(0, 0), (8, 0), (8, height), (130, height)]
        corners = "".join(f'<P id="{2 * i + side + 1}">{90 * side} {east} {z}</P>'
                          for i, (east, z) in enumerate(section) for side in (0, 1))
        faces = "".join(f"<F>{i} {i + 1} {i + 2}</F>" for i in range(1, 7))
        (self.folder / "site.xml").write_text(
            '<LandXML><Units><Metric linearUnit="meter"/></Units><Surfaces><Surface name="a">'
            f"<Definition><Pnts>{corners}</Pnts><Faces>{faces}</Faces></Definition></Surface>"
            "</Surfaces></LandXML>")
        (self.folder / "path.csv").write_text("".join(f"{e},{n}\n" for e, n in points))
        return ["--surface", "site.xml", "--path", "path.csv"]

    def test_an_upright_kerb_is_taken_as_it_is(self):
        high = ["--radius", 0.3, "--wheelbase", 2.7, "--track", 1.5, "--clearance", 0.4]
        found = self.verdict(*self.kerb(0.15, (4, 2), (12, 2), (120, 80)), *high,
                             "--max-step", "50mm")
        self.assertEqual(found["verdict"], "blocked")
        self.assertAlmostEqual(found["walls"][0]["height"], 0.15, delta=0.001)

        flat = ["--radius", 0, "--wheelbase", 2.8, "--track", 1.5, "--width", 1.87,
                "--clearance", 0.12, "--front-overhang", 0.92, "--rear-overhang", 1.19]
        for site, gap in (((0.1, (4, 2), (12, 2)), 0.02), ((0.15, (6.9, 5), (6.9, 25)), 0.12)):
            found = self.verdict(*self.kerb(*site), *flat)
            self.assertEqual((found["verdict"], found["departure"]), ("clear", 0))
            self.assertAlmostEqual(found["least_clearance"], gap, delta=0.0005)

    def test_no_lock_is_not_any_lock(self):
        bent = [EASTWARD[0], (WEST + 15, SOUTH + 10), (WEST + 15.5, SOUTH + 15.7)]
        self.assertEqual(self.verdict(*self.site(level, bent), *CAR)["verdict"], "blocked")

    def test_feet(self):
        feet = [(east / 0.3048, north / 0.3048) for east, north in EASTWARD]
        site = self.site(rock, feet, "east (ft),north (ft)")
        found = self.verdict(*site, *CAR, "--output-units", "ft", "--plot", "feet.svg")
        self.assertAlmostEqual(found["east"], (WEST + 15) / 0.3048, delta=0.001)
        self.assertAlmostEqual(found["least_clearance"], -0.125 / 0.3048, delta=0.001)


class TheExample(Case):
    def exact_error(self, poses):
        """How far the core's clearance is from the reference's at these poses, in metres."""
        result = run(BIN / "trundle-compare", *CROSSOVER, "--poses", "-", "--format", "json",
                     input=poses)
        return json.loads(result.stdout)[0]["max_clearance_lsb"] / 65536

    def test_it_scrapes_when_square_and_clears_when_askew(self):
        page = (SOURCE / "docs/route.md").read_text()
        for name, verdict in (("square.csv", "scrapes"), ("askew.geojson", "clear")):
            found = self.verdict(*CROSSOVER, "--path", PATHS / name)
            self.assertEqual(found["verdict"], verdict)
            self.assertIn(found["reason"], page)
            pose = "east,north,heading,steer\n" + ",".join(
                str(found[key]) for key in ("rear_x", "rear_north", "heading", "steer"))
            placed = run(BIN / "trundle", "place", *CROSSOVER, "--poses", "-", input=pose).stdout
            clearance = float(next(csv.DictReader(placed.splitlines()))["clearance"])
            self.assertAlmostEqual(clearance, found["least_clearance"], delta=1e-4)
            self.assertLess(self.exact_error(pose), 1e-4)

    def test_a_caravan_reverses_between_two_walls(self):
        options = ["--vehicle", "b99", "--trailer", "caravan", "--poses", PATHS / "caravan-in.csv",
                   "--walls", PATHS / "lane-walls.geojson"]
        self.assertIn(self.verdict(*options)["reason"], (SOURCE / "docs/route.md").read_text())
        self.assertEqual(self.verdict(*options, "--side-margin", 0.32)["verdict"], "strikes")

    def test_the_drawing(self):
        options = [*self.site(rock), *CAR, "--title", "Lot <7>", "--paper", "A3"]
        for name, start in (("a.png", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml")):
            self.check(*options, "--plot", name, status=1)
            drawing = (self.folder / name).read_bytes()
            self.assertTrue(drawing.startswith(start))
            self.assertGreater(len(drawing), 20000)
        self.assertNotIn(b"<7>", drawing)


class BadInput(Case):
    def refused(self, words, *options, **more):
        result = self.check(*options, status=2, **more)
        self.assertIn(words, result.stderr)
        self.assertEqual(result.stdout, "")

    def test_a_path_that_misses_the_surface(self):
        for words, points in (
            ("swapped", [point[::-1] for point in EASTWARD]),
            ("degrees", [(-116.21, 48.70), (-116.2102, 48.7001)]),
            ("feet", [(east / 0.3048, north / 0.3048) for east, north in EASTWARD]),
            ("other coordinates", [(334000, 6250000), (334010, 6250000)]),
            ("only one point", EASTWARD[:1]),
            ("repeat", EASTWARD[:1] * 3),
        ):
            self.refused(words, *self.site(level, points), *CAR)

    def test_repeated_points_are_left_out_with_a_note(self):
        result = self.check(*self.site(level, [EASTWARD[0], *EASTWARD]), *CAR)
        self.assertIn("1 repeated point", result.stderr)

    def test_leaving_the_surface(self):
        self.refused("leaves the surface 24.25",
                     *self.site(level, [EASTWARD[0], (WEST + 40, SOUTH + 10)]), *CAR)
        self.refused("at the start", *self.site(level, [(WEST + 1, SOUTH + 10), EASTWARD[1]]), *CAR)
        hole = self.site(lambda east, north: -10049 * ((east, north) == (15, 10)))
        self.refused("leaves the surface 9.00", *hole, *CAR, "--plot", "none.png")
        self.assertFalse((self.folder / "none.png").exists())

    def test_options_that_do_not_apply(self):
        site = self.site(level)
        self.refused("give the --path", *site[:2], *CAR)
        self.refused("goes with a --surface", *site[2:], *CAR)
        self.refused("no underside", *site, "--radius", 0.3, "--wheelbase", 2)
        self.refused("sets every pose", *site, *CAR, "--heading", 1)


if __name__ == "__main__":
    unittest.main()
