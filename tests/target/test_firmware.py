"""For the board and level of optimisation named by the arguments: the budgets of flash, stack and
RAM, the self-test's hash, and the example's poses."""

import math
import re
import sys
import unittest

import chips
from firmware import FEATURES, FUNCTIONS, KINDS, OPTIONS, POSE, STACKS, STANDING, Firmware
from harness import BIN, require, run

EXAMPLE_SCENE = "--profile hump --radius 0.3 --wheelbase 2.8 --clearance 0.14".split()


class Footprint(unittest.TestCase):
    def test_flash(self):
        for feature, (_, budget) in FEATURES.items():
            used, budget = build.flash(feature), STANDING.get(feature, budget)
            print(f"\n{build.name}: {feature}, {used} bytes of flash")
            with self.subTest(feature):
                # The budgets are Cortex-M0's. The other boards' code is up to a quarter larger.
                self.assertLessEqual(used, budget if board == "cortex-m0" else budget * 1.25)

    def test_stack(self):
        for place, (_, _, budget) in STACKS.items():
            used, chain = build.stack(place)
            print(f"\n{build.name}: {place}, {used} bytes of stack: {' > '.join(chain)}")
            with self.subTest(place):
                self.assertLessEqual(used, STANDING.get(place, budget))

    def test_no_static_ram(self):
        self.assertLessEqual({"q16_add", "trundle_status_text", "trundle_profile_kind"},
                             FUNCTIONS | KINDS)
        self.assertEqual(build.sizes(build.alone(*FUNCTIONS, *KINDS, *OPTIONS))[1], 0)

    def test_what_is_not_called_is_not_linked(self):
        public = FUNCTIONS | KINDS
        self.assertEqual(build.symbols(build.alone("q16_mul")) & public, {"q16_mul"})
        unwanted = re.compile("bisect|clearance|distance|spin|pitch|parse|print|text|atan"
                              "|train|tow|trailer|drive|surface")
        for kind, *calls in ("trundle_waves_kind", *POSE), ("trundle_profile_kind", POSE[1]):
            linked = build.symbols(build.alone(kind, *calls))
            self.assertEqual(linked & KINDS, {kind})
            self.assertEqual(list(filter(unwanted.search, linked & public)), [])
            self.assertEqual(any("sine" in name for name in linked), "waves" in kind)

    def test_a_plain_car_on_a_height_map_links_no_more(self):
        linked = build.symbols(build.alone("trundle_surface_prepare", "trundle_surface_drive_start",
                                           "trundle_surface_drive_step"))
        self.assertEqual(len(OPTIONS), 4)
        self.assertEqual(linked & (OPTIONS | {"trundle_mesh_next", "trundle_try_triangles",
                                              "trundle_surface_try_arc"}), set())

    def test_painting_agrees_with_the_stack_bounds(self):
        painted = {}
        for name, used in map(str.split, build.emulate("paint").splitlines()):
            painted[name] = max(painted.get(name, 0), int(float(used)))
        print(f"\nstack by painting: {painted}")
        source = (chips.HERE / "firmware" / "paint.c").read_text()
        self.assertEqual(set(painted), set(re.findall(r"MEASURE\((trundle_\w+)", source)))
        for name, used in painted.items():
            self.assertLessEqual(used, build.stacks("Along a line")[name][0], name)
            self.assertGreater(used, build.stacks("Along a line")[name][0] / 2, name)


class Runs(unittest.TestCase):
    def test_selftest_gives_the_published_hash(self):
        self.assertIn(f"passed: hash {chips.published_hash()}", build.emulate("selftest"))

    def compare(self, poses, status):
        run(BIN / "trundle-compare", *EXAMPLE_SCENE, "--against", "-", "--max-error", "1",
            input=poses, status=status)

    def test_example_is_within_one_lsb(self):
        poses = build.emulate("drive")
        self.assertGreater(poses.count(",ok,"), 100)
        self.compare(poses, status=0)
        positions = "--from=-3", "--to=9", "--step=0.0625"
        self.assertEqual(poses, run(BIN / "trundle", "place", *EXAMPLE_SCENE, *positions).stdout)

        rows = [row.split(",") for row in poses.splitlines()]
        rows[50][5] = f"{float(rows[50][5]) + 3 / 65536:.6f}"
        self.compare("\n".join(map(",".join, rows)), status=1)

    def test_the_rover_goes_round_the_boulder(self):
        rows = [[float(cell) for cell in row.split(",")]
                for row in build.emulate("rover").splitlines()[1:]]
        self.assertGreater(rows[-1][0], 2.6)
        # The boulder is 0.16 m in radius, and the wheels are 0.175 m from the middle.
        self.assertGreater(min(math.hypot(x - 1.68, z - 1.24) for x, z, *_ in rows), 0.3)

    def test_example_links_no_float_helper(self):
        helpers = [name for name in build.symbols(build.built("drive")) if name.startswith("__")]
        self.assertEqual(chips.foreign(helpers), [])


if __name__ == "__main__":
    board, level = sys.argv.pop(1), sys.argv.pop(1)
    require(*chips.tools_for(board), "ninja")
    build = Firmware(board, level)
    unittest.main()
