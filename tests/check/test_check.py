"""trundle check, as a user runs it."""

import math
import random
import struct
import tempfile
import unittest
import xml.etree.ElementTree
from pathlib import Path

from checking import CAR, FLAT, PLANK, RAMP, TOLERANCE, Case, check, kerb, placed_gaps, trundle
from harness import BIN, run


class KnownAnswers(Case):
    def test_the_nose_hits_first(self):
        for radius, least in ((0, -0.0791), (0.3, -0.0697)):
            report = check(RAMP, f"{CAR} --radius {radius} --direction forward")
            self.assertEqual((report["verdict"], report["part"]), ("scrapes", "nose"))
            self.near(report["least_clearance"], least)

    def test_the_nose_hits_before_the_rear_reaches_the_profile(self):
        ground = [(0, 0), (2, 0.4), (4, 0.7), (6, 0.85), (8, 0.85)]
        options = f"{CAR} --radius 0.3 --direction forward"
        self.near(check(ground, options)["least_clearance"], -0.028, 5e-4)
        self.near(check(ground, options + " --from 0")["least_clearance"], 0.090, 5e-4)

    def test_hang_up_on_a_crest(self):
        for grade, verdict, least in ((0.023, "clear", 0.0008), (0.024, "scrapes", -0.0047)):
            crest = [(-50, 0), (0, 50 * grade), (50, 0)]
            report = check(crest, "--radius 0 --wheelbase 36ft --clearance 5in")
            self.assertEqual((report["verdict"], report["part"]), (verdict, "belly"))
            self.near(report["least_clearance"], least)

    def test_stretch_pitch_and_ride_height_on_the_ramp(self):
        slope = 1.36 / 5.4
        report = check(RAMP, f"{CAR} --radius 0 --direction forward --to 0")
        first = report["scrapes"][0]
        self.near(first["from"], 0.14 / slope - 2.69 - 0.87, 3e-4)
        self.near(report["rear_x"], -2.69, 1e-3)
        self.near(report["station"], 0.87, 1e-3)
        self.near(report["steepest"]["pitch"], math.atan(slope), 2e-4)
        short = check(RAMP, f"{CAR} --radius 0 --direction forward --to -2")
        self.near(short["extra_ride_height"], 0.87 * slope - 0.14)

    def test_ride_height_is_square_to_a_pitched_body(self):
        # A fin 0.3 high stands between the wheels on a slope of 3 in 4.
        ground = [(-20, -15), (0, 0), (0, 0.3), (0, 0), (20, 15)]
        report = check(ground, f"{PLANK} --direction forward --from -1 --to -0.5")
        self.near(report["least_clearance"], 0.125 / 0.8 - 0.3)
        self.near(report["extra_ride_height"], 0.3 * 0.8 - 0.125)

    def test_a_spike_is_found_whatever_the_step(self):
        spike = [(0, 0), (500, 0), (500.0005, 0.13), (500.001, 0), (1000, 0)]
        reports = [check(spike, f"{PLANK} --max-step 1 --step {step}") for step in (100, 1e-7)]
        self.assertEqual(reports[0], reports[1])
        self.near(reports[0]["least_clearance"], -0.005)
        self.near(reports[0]["station"], 500.0005)

    def test_the_tail_dips_as_the_rear_wheel_drops_into_a_crack(self):
        crack = [(-9, 0), (0, 0), (0.0005, -0.05), (0.001, 0), (9, 0)]
        report = check(crack, f"{PLANK} --rear-overhang 1 --direction forward --from -0.3 --to 0.4")
        self.near(report["least_clearance"], 0.125 * math.sqrt(1 - 0.025**2) - 0.05 * 1.5)

    def test_backward_turns_the_vehicle_round(self):
        options = f"{CAR} --radius 0.3 --direction"
        forward = check(RAMP, options + " forward")
        backward = check([(-x, y) for x, y in reversed(RAMP)], options + " backward")
        self.assertEqual(forward["least_clearance"], backward["least_clearance"])
        self.assertEqual(forward["station"], -backward["station"])
        self.assertEqual(forward["scrapes"][0]["from"], -backward["scrapes"][0]["to"])

    def test_the_tail_drags(self):
        options = "--radius 0 --wheelbase 2.69 --clearance 0.14 --rear-overhang 0.87"
        report = check(RAMP, options + " --direction backward")
        self.assertEqual(report["part"], "tail")
        self.near(report["least_clearance"], -0.0791)

    def test_every_hump_of_a_long_road_is_listed_once(self):
        road = [(i / 4, 0.15 if i % 40 == 20 else 0) for i in range(12001)]
        scrapes = check(road, f"{PLANK} --direction forward --from 0 --to 3000")["scrapes"]
        self.assertEqual([round(scrape["station"]) for scrape in scrapes], list(range(5, 3000, 10)))
        for scrape in scrapes:
            self.near(scrape["least_clearance"], -0.025)


class AgainstPlace(Case):
    def agree(self, points, options, positions):
        report = check(points, f"{options} {positions} --direction forward")
        least = report["least_clearance"]
        self.near(placed_gaps(points, f"{options} --at {report['rear_x']}")[0], least)
        gaps = placed_gaps(points, f"{options} {positions} --step 0.001")
        self.assertGreater(min(gaps), least - TOLERANCE)

    def test_waves(self):
        for waves in ("0.5", "0.3,2,1 --wave 0.02,17", "0.2,6"):
            self.agree(None, f"--wave {waves} {CAR} --radius 0.3", "--from -1 --to 7")

    def test_a_dense_rough_road(self):
        noise = random.Random(1)
        road = [(i / 200, noise.uniform(-0.002, 0.002)) for i in range(4000)]
        for radius in (0, 0.3):
            self.agree(road, f"{CAR} --radius {radius}", "--from 0 --to 15")

    def test_waves_cover_the_longest_wavelength(self):
        report = check(None, f"--wave 0.1,3 --wave 1,0.25 {PLANK}")
        self.near(report["to"] - report["from"], 8 * math.pi)
        report = check(None, f"--wave 1,0.0001220703125 {PLANK}")
        self.near(report["to"] - report["from"], 2 * math.pi * 8192)


class Walls(Case):
    def test_a_tall_kerb_blocks_and_a_drop_does_not(self):
        car = "--radius 0.3 --wheelbase 2 --clearance 1 --direction"
        report = check(kerb(0.31), car + " both")
        self.assertEqual(report["verdict"], "blocked")
        (wall,) = report["walls"]
        self.assertEqual((wall["direction"], wall["station"]), ("forward", 0))
        self.near(wall["height"], 0.31)
        self.assertEqual(check(kerb(0.31), car + " backward")["verdict"], "clear")
        self.assertEqual(check(kerb(0.3), car + " both")["verdict"], "clear")
        self.assertEqual(check(kerb(0.31), car + " both --max-step 0.4")["verdict"], "clear")
        self.assertEqual(check(kerb(0.31), car + " both --to -2.4")["verdict"], "clear")
        self.assertEqual(check(kerb(0.31), car + " both --from 0")["verdict"], "clear")

    def test_knife_edges_climb_their_clearance_and_blocked_outranks_scrapes(self):
        self.assertEqual(check(kerb(0.12), PLANK)["walls"], [])
        report = check(kerb(0.2), PLANK)
        self.assertEqual(report["verdict"], "blocked")
        self.assertLess(report["least_clearance"], 0)

    def test_a_face_is_steeper_than_45_degrees_and_may_have_many_points(self):
        for degrees, walls in ((44, 0), (45, 0), (46, 1)):
            run_per_rise = 1 / math.tan(math.radians(degrees))
            face = [(i / 20 * run_per_rise, i / 20) for i in range(11)]
            self.assertEqual(len(check(face, f"{CAR} --radius 0.3")["walls"]), walls)

    def test_a_slot_blocks_only_a_wheel_that_falls_in(self):
        slot = [(-9, 0), (0, 0), (0, -1), (0.1, -1), (0.1, 0), (9, 0)]
        self.assertEqual(check(slot, f"{CAR} --radius 0.3")["verdict"], "clear")
        self.assertEqual(check(slot, f"{CAR} --radius 0.04")["verdict"], "blocked")

    def test_a_cliff_taller_than_the_vehicle_is_long(self):
        report = check(kerb(30), f"{CAR} --radius 0.3")
        self.near(report["walls"][0]["height"], 30)
        self.near(abs(report["steepest"]["pitch"]), math.pi / 2, 2e-4)
        self.assertIsNone(report["extra_ride_height"])


class Options(Case):
    def test_margin(self):
        self.assertEqual(check(FLAT, f"{PLANK} --margin 125mm")["verdict"], "clear")
        report = check(FLAT, f"{PLANK} --margin 130mm")
        self.assertEqual((report["verdict"], len(report["scrapes"])), ("scrapes", 2))
        self.near(report["least_clearance"], 0.125)
        self.near(report["extra_ride_height"], 0.005)

    def test_the_ride_height_is_enough_and_no_more(self):
        car = "--radius 0.3 --wheelbase 2.69 --front-overhang 0.87 --clearance"
        needed = 0.14 + check(RAMP, f"{car} 0.14")["extra_ride_height"]
        self.assertEqual(check(RAMP, f"{car} {needed:.6f}")["verdict"], "clear")
        self.assertEqual(check(RAMP, f"{car} {needed - 1.5e-4:.6f}")["verdict"], "scrapes")

    def test_results_are_at_the_files_stations_in_any_unit(self):
        far = [(x + 400000, y + 2000) for x, y in RAMP]
        report = check(far, f"{CAR} --radius 0 --direction forward --output-units mm")
        self.near(report["least_clearance"], -79.1, 0.1)
        self.near(report["station"], 400000870, 1)
        self.near(report["elevation"], 2000000 + 870 * 1.36 / 5.4, 1)

    def test_one_position_by_any_measure(self):
        for position in ("--at -2.69", "--by contact --at -2.69", "--by distance --at 6.31"):
            report = check(RAMP, f"{CAR} --radius 0 --direction forward {position}")
            self.near(report["least_clearance"], -0.0791)

    def test_text(self):
        text = trundle("check", RAMP, f"{CAR} --radius 0 --direction forward", 1).stdout
        self.assertIn("scrapes: the nose goes 79.1 mm into the ground at station 0.870 m", text)
        self.assertIn("14.1° (25.2 %) nose up", text)
        self.assertTrue(trundle("check", FLAT, PLANK, 0).stdout.startswith("clear: "))

    def test_bad_usage_names_its_cause(self):
        for options, cause in (
            ("", "--clearance"),
            (f"{PLANK} --margin -1", "--margin"),
            (f"{PLANK} --max-step -1", "--max-step"),
            (f"{PLANK} --direction up", "--direction"),
            (f"{PLANK} --plot drawing.jpg", ".svg"),
            (f"{PLANK} --plot missing/folder/drawing.png", "missing/folder"),
        ):
            self.refused(FLAT, options, cause)


class Drawings(Case):
    def draw(self, name, options, ground="ramp.csv"):
        with tempfile.TemporaryDirectory() as folder:
            profile, plot = Path(folder, ground), Path(folder, name)
            profile.write_text("".join(f"{x},{y}\n" for x, y in RAMP))
            words = [*options.split(), "--profile", profile, "--plot", plot]
            result = run(BIN / "trundle", "check", *words, status=None)
            self.assertIn(result.returncode, (0, 1), result.stderr)
            self.assertNotIn("ERROR", result.stderr)
            return plot.read_bytes()

    def test_each_format(self):
        self.assertEqual(struct.unpack(">II", self.draw("a.png", CAR)[16:24]), (1190, 1684))
        self.assertTrue(self.draw("a.PDF", CAR).startswith(b"%PDF"))
        root = xml.etree.ElementTree.fromstring(self.draw("a.svg", CAR))
        self.assertEqual(root.tag, "{http://www.w3.org/2000/svg}svg")

    def test_a_files_name_stays_text(self):
        for name in ("<script>&.csv", "latin-\udce9.csv"):
            svg = self.draw("a.svg", CAR, name)
            self.assertNotIn(b"<script", svg)
            xml.etree.ElementTree.fromstring(svg)

    def test_one_position_and_a_long_drive(self):
        for options in ("--at 1", "--from -2000 --to 2000 --direction backward"):
            svg = self.draw("a.svg", f"{CAR} {options}")
            self.assertNotIn(b"nan", svg)
            self.assertLess(len(svg), 2_000_000)


if __name__ == "__main__":
    unittest.main()
