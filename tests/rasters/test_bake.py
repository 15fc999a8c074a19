"""A baked surface compiles as C and as C++, and gives the poses of `trundle place`."""

import math
import sys
import unittest
from pathlib import Path

import harness
from rasters import TRAILER, Case, esri, landxml, sampled

COMPILER, CORE = sys.argv[1:3]
FLAGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror",
         f"-I{harness.SOURCE}/core/include"]
RIG = "--surface a.asc --vehicle car.ini --front-radius 0 --trailer trailer.ini"


def ground(east, north):
    return None if (east, north) == (0, 20) else 1500 + east / 10 + 0.1 * math.sin(north)


class Bake(Case):
    def setUp(self):
        super().setUp()
        self.write("a.asc", esri(sampled(ground), west=556000, south=5394000))

    def drive(self, options, *compiler, rig=RIG, form="MAP"):
        notes = self.trundle(f"bake {rig} --name site --out site.c {options}").stderr
        self.run_here(*compiler, *FLAGS, "-c", "site.c")
        self.run_here(COMPILER, *FLAGS, f"-D{form}", Path(__file__).with_name("drive_baked.c"),
                      "site.o", CORE)
        return self.run_here("./a.out").stdout.split(), notes

    def test_each_form_in_each_language(self):
        row, = self.place(f"{RIG} --at 556010,5394010 --heading 0.5")
        placed = [row["elevation"], row["clearance"], row["trailer1_pitch"], "1"]
        self.assertEqual(self.drive("", COMPILER, "-std=c99"), (placed, ""))
        self.assertEqual(self.drive("", "g++", "-std=c++20"), (placed, ""))
        for bits, step in ((16, 2.2 / 65534), (8, 2.2 / 254)):
            baked, notes = self.drive(f"--bits {bits}", "g++", "-std=c++20")
            self.assertIn(f"steps of {step * 1000:.3g} mm", notes)
            for got, wanted in zip(baked, placed):
                self.assertAlmostEqual(float(got), float(wanted), delta=step + 3e-5)

    def test_triangles_under_wide_tyres_and_a_tandem(self):
        corners = [(0, 0, 0), (20, 0, 1), (20, 20, 0.5), (0, 20, 0.2), (11, 9, 0.9)]
        self.write("a.xml", landxml([(556000 + e, 5394000 + n, z) for e, n, z in corners],
                                    ["1 2 5", "2 3 5", "3 4 5", "4 1 5"]))
        self.write("trailer.ini", "tandem = 0.7\ntyre_width = 0.15\n" + TRAILER)
        rig = "--surface a.xml --vehicle car.ini --tyre-width 0.2 --trailer trailer.ini"
        row, = self.place(f"{rig} --at 556010,5394010 --heading 0.5")
        placed = [row["elevation"], row["clearance"], row["trailer1_pitch"], "1"]
        for compiler in (COMPILER, "-std=c99"), ("g++", "-std=c++20"):
            self.assertEqual(self.drive("", *compiler, rig=rig, form="MESH"), (placed, ""))
        self.assert_refused(f"bake {rig} --bits 8", "triangles")

    def test_a_rover_keeps_its_linkage_and_limits(self):
        text = self.trundle("bake --surface yard --vehicle osr --max-step none --max-tilt 0.5 "
                            "--pivot 0.3125,0.25").stdout
        for field in ("suspension = &trundle_rocker_bogie", "max_step = TRUNDLE_NO_LIMIT",
                      "max_tilt = 32768", "pivot = {20480, 16384}", "steering = 1"):
            self.assertIn(f".{field},", text)

    def test_a_name_cannot_end_the_comment(self):
        (self.folder / "x*").mkdir()
        self.write("x*/ #error \\", esri([[0, 1], [2, 3]]))
        self.trundle("bake --out a.c --surface", "x*/ #error \\")
        self.run_here(COMPILER, *FLAGS, "-c", "a.c")

    def test_bits_are_for_surfaces(self):
        self.assert_refused("bake --bits 8", "--surface")


if __name__ == "__main__":
    harness.require("g++")
    unittest.main(argv=sys.argv[:1])
