"""The Python package gives what the commands give, and its page's examples run."""

import contextlib
import csv
import io
import json
import math
import os
import re
import signal
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

from harness import BIN, SOURCE, run, skip

sys.path.insert(0, str(BIN.parent / "lib/python3/dist-packages"))
os.environ["MPLBACKEND"] = "agg"
try:
    import numpy as np
except ImportError:
    skip("python3-numpy is not installed")
trundle = __import__("trundle")

CAR = {"radius": 0.3, "wheelbase": 2.5, "track": 1.5, "clearance": 0.125, "height": 1.5}


class Package(unittest.TestCase):
    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def same_rows(self, poses, *options, **more):
        rows = list(csv.DictReader(
            run(BIN / "trundle", "place", *options, **more).stdout.splitlines()))
        self.assertCountEqual(poses.dtype.names, rows[0])
        self.assertEqual(list(poses["status"]), [row.pop("status") for row in rows])
        for name in rows[0]:
            np.testing.assert_allclose(poses[name], [float(row[name] or "nan") for row in rows],
                                       atol=6e-6, rtol=0, err_msg=name)

    def test_the_examples_of_the_page(self):
        blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", (SOURCE / "docs/python.md").read_text())
        self.assertLessEqual(len([line for line in blocks[0][1].splitlines() if line]), 10)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec("".join(code for kind, code in blocks if kind == "python"), {})
        self.assertEqual(printed.getvalue(), dict(blocks)["output"])
        self.assertEqual(Path("leo.png").read_bytes()[:4], b"\x89PNG")
        self.assertEqual(Path("route.pdf").read_bytes()[:4], b"%PDF")

    def test_place_has_the_columns_and_values_of_the_command(self):
        at = [(10, 4, 0.5), (15, 14.5, -2), (99, 0, 0)]
        poses = trundle.place(trundle.Surface.open("yard"), trundle.Vehicle("osr"), at)
        self.same_rows(poses, "--surface", "yard", "--vehicle", "osr", "--poses", "-",
                       input="".join(f"{e},{n},{h}\n" for e, n, h in at))
        poses = trundle.place(trundle.Profile.open("driveway"),
                              trundle.Vehicle("b85", trailer="caravan"), [2, 5, 8])
        self.same_rows(poses, "--profile", "driveway", "--vehicle", "b85", "--trailer", "caravan",
                       "--from", 2, "--to", 8, "--step", 3)

    def test_a_vehicle_takes_the_keys_of_a_file(self):
        sagging = trundle.Vehicle(radius=0.3, wheelbase=3, point=[(-1, 0.3), (1, 0.1), (4, 0.3)])
        report = trundle.check(trundle.Profile([(0, 0), (9, 0)]), sagging)
        self.assertAlmostEqual(report.least_clearance, 0.1, delta=1e-4)
        self.assertAlmostEqual(report.body_x, 1, delta=1e-4)

    def test_a_vehicle_takes_its_words_and_a_trailer_its_keys(self):
        level = trundle.Profile([(0, 0), (9, 0)])
        van = trundle.Vehicle("b85", name="Van #1; red", body="truck", caveat="Unladen.",
                              front_tyre="205/55R16")
        report = trundle.check(level, van)
        self.assertEqual((report.vehicle, report.caveat), ("Van #1; red", "Unladen."))
        self.assertAlmostEqual(trundle.place(level, van, 0)["front_y"][0], 0.31595, delta=1e-4)
        self.assertRaisesRegex(trundle.Error, "must be one of", trundle.Vehicle, body="plane")
        self.assertRaisesRegex(trundle.Error, "rows of 1", trundle.place, level, van, [(1, 2, 0)])
        cart = trundle.Vehicle(towed_by="b85", name="Cart", radius=0.25, coupling=(2, 0.45),
                               point=[(-1, 0.05), (1, 0.3)])
        self.assertEqual(cart.name, "B85 with Cart")
        self.assertEqual(trundle.check(level, cart).body, "trailer1")
        self.assertEqual(trundle.Vehicle("caravan", towed_by="b99").name,
                         trundle.Vehicle("b99", trailer="caravan").name)

    def test_a_formula_is_followed_wherever_the_positions_are(self):
        poses = trundle.place(trundle.Profile.open(formula="x/10"), trundle.Vehicle(radius=0), [90])
        self.assertAlmostEqual(poses["rear_y"][0], 9, delta=1e-4)

    def test_the_first_row_is_the_north_and_nan_is_missing(self):
        heights = np.tile(np.linspace(5, 0, 21)[:, None], 21)
        heights[:3, :3] = np.nan
        for array in heights, np.asfortranarray(heights), np.ma.masked_invalid(heights):
            ground = trundle.Surface(array, cell=1, origin=(500000, 4e6))
            poses = trundle.place(ground, trundle.Vehicle(**CAR),
                                  [(500010, 4e6 + 10, 0), (500001, 4e6 + 19, 0)])
            self.assertEqual(list(poses["status"]), ["ok", "off"])
            self.assertAlmostEqual(poses["roll"][0], math.atan(1 / 4), delta=1e-4)

    def test_a_report_is_the_json_of_the_command(self):
        report = trundle.check(trundle.Profile.open("driveway"), trundle.Vehicle("b85"),
                               margin=0.02)
        options = BIN / "trundle", "check", "driveway", "--vehicle", "b85", "--margin", "20mm"
        self.assertEqual(report.members,
                         json.loads(run(*options, "--format", "json", status=1).stdout))
        self.assertEqual(str(report), run(*options, status=1).stdout)
        self.assertFalse(report)

    def test_walls_poses_and_a_ceiling_as_arrays(self):
        car = trundle.Vehicle(**CAR)
        walls = [(0, 1), (9, 1), (np.nan, np.nan), (5, -0.85)]
        report = trundle.check(None, car, poses=[(0, 0, 0), (6, 0, 0)], walls=walls)
        self.assertAlmostEqual(report.least_side_clearance, 0.1, delta=1e-3)
        wound = 6000 * 2 * np.pi
        report = trundle.check(None, car, poses=[(0, 0, wound), (6, 0, wound)], walls=walls)
        self.assertAlmostEqual(report.least_side_clearance, 0.1, delta=1e-3)
        ground = trundle.Surface(np.zeros((3, 3)), cell=10, origin=(2000, 2000))
        ceiling = trundle.Surface.from_triangles(
            [(2010, 2000, 1.4), (2010, 2020, 1.4), (2040, 2010, 3)], [(0, 1, 2)])
        with self.assertWarns(trundle.Doubt):  # of the cells
            report = trundle.check(ground, car, path=[(2005, 2010), (2015, 2010)], ceiling=ceiling)
        self.assertEqual(report.verdict, "strikes")
        self.assertAlmostEqual(report.least_headroom, -0.1, delta=1e-3)

    def test_a_profile_keeps_the_file_that_it_opened(self):
        Path("a.dxf").write_text("0,0\n5,0\n6,1\n20,1\n")
        steep = trundle.Profile.open("a.dxf")
        Path("a.dxf").write_text("0,0\n20,0\n")
        report = trundle.check(steep, trundle.Vehicle("b85"))
        self.assertFalse(report)
        self.assertRaisesRegex(trundle.Error, "one of the inputs", report.plot, "a.dxf")
        self.assertEqual(Path("a.dxf").read_text(), "0,0\n20,0\n")

    def test_a_profile_may_be_a_piece(self):
        knife = trundle.Vehicle(radius=0, clearance=0.5)
        curve = trundle.Profile.open(formula="ln(x)", from_=3, to=9)
        self.assertAlmostEqual(trundle.place(curve, knife, [20])["rear_y"][0], math.log(20), 3)
        self.assertTrue(trundle.check(curve, knife))
        road = trundle.Profile(np.linspace(0, 1e5, 1001), np.linspace(0, 100, 1001), to=500)
        self.assertAlmostEqual(trundle.place(road, knife, [7e4])["rear_y"][0], 70, 3)

    def test_nothing_that_is_given_is_ignored(self):
        yard, car = trundle.Surface.open("yard"), trundle.Vehicle(**CAR)
        steered = trundle.place(yard, car, [(5, 12, 0)], steer=0.5)
        self.same_rows(steered, "--surface", "yard", "--at", "5,12", "--steer", 0.5,
                       *(f"--{key}={value}" for key, value in CAR.items()))
        masked = np.ma.array([0, 5, 9], mask=[0, 1, 0])
        hump = trundle.Profile.open("hump")
        for bad in (lambda: trundle.check(yard, car, poses=[(5, 5, 0), (6, 5, 0)], at=(9, 9)),
                    lambda: trundle.place(yard, car, [(5, 5, 0)], heading=1),
                    lambda: trundle.place(yard, car, [(5, 5, 0, 0.1)], steer=0.2),
                    lambda: trundle.place(hump, car, [1, 2], step=0.5),
                    lambda: trundle.place(hump, car, masked),
                    lambda: trundle.Profile([0, 10, 20], masked)):
            self.assertRaises(trundle.Error, bad)
        self.assertRaises(TypeError, trundle.check, hump, car, ceiling=car)

    def test_repeated_values_may_be_any_sequence(self):
        outline = [(-1, 0.3), (1, 0.1), (4, 0.3)]
        for points in tuple(outline), np.array(outline):
            car = trundle.Vehicle("b85", point=points, trailer=("caravan",))
            self.assertEqual(car.name, trundle.Vehicle("b85", trailer="caravan").name)
            row, = trundle.place(trundle.Profile([(0, 0), (9, 0)]), car, [0])
            self.assertAlmostEqual(row["clearance"], 0.1, delta=1e-4)

    def test_no_route_says_why(self):
        with self.assertRaisesRegex(trundle.NoRoute, "start"):
            trundle.route(None, trundle.Vehicle(**CAR), (0, 0, 0), (9, 0), walls=[(1, -1), (1, 1)])

    def test_bad_input_raises_the_message_of_the_program(self):
        message = run(BIN / "trundle", "place", "--radius", "big", status=2).stderr
        with self.assertRaises(trundle.Error) as raised:
            trundle.Vehicle(radius="big")
        self.assertEqual(f"trundle: {raised.exception}\n", message)
        yard, leo = trundle.Surface.open("yard"), trundle.Vehicle("leo")
        for bad in (lambda: trundle.Surface([1, 2, 3], cell=1),
                    lambda: trundle.Surface(np.zeros((1, 5)), cell=1),
                    lambda: trundle.Surface(np.zeros((5, 5)), cell=0),
                    lambda: trundle.Surface(np.full((5, 5), np.inf), cell=1),
                    lambda: trundle.Surface.from_triangles(np.eye(3), [(0, 1, 3)]),
                    lambda: trundle.Surface.open("nowhere.tif"),
                    lambda: trundle.Profile([0, 2, 1], [0, 0, 0]),
                    lambda: trundle.Vehicle(margin=1),
                    lambda: trundle.Vehicle(colour="red"),
                    lambda: trundle.place(yard, leo, [(1, 2)]),
                    lambda: trundle.place(yard, leo, [(1, np.nan, 0)]),
                    lambda: trundle.check(yard, leo),
                    lambda: trundle.check(None, leo),
                    lambda: trundle.check(yard, leo, path=[(5, 5)]),
                    lambda: trundle.map(trundle.Profile.open("hump"), leo)):
            self.assertRaises(trundle.Error, bad)
        self.assertRaises(TypeError, trundle.place, leo, yard, [(5, 5, 0)])

    def test_long_work_leaves_the_lock_free_and_stops_on_ctrl_c(self):
        yard, osr = trundle.Surface.open("yard"), trundle.Vehicle("osr")
        lap = [(10 + 3 * math.cos(i / 20), 10 + 3 * math.sin(i / 20)) for i in range(4000)]
        for long_work in (lambda: trundle.map(yard, osr, headings=360),
                          lambda: trundle.check(yard, osr, path=lap),
                          lambda: trundle.place(yard, osr, np.tile([15, 14.5, 1], (10**6, 1)))):
            # The timer is Python, so it can fire only if the lock is free.
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            started = time.process_time()
            self.assertRaises(KeyboardInterrupt, long_work)
            self.assertLess(time.process_time() - started, 3)


if __name__ == "__main__":
    unittest.main()
