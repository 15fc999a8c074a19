"""For the board and level of optimisation named by the arguments: the budgets of flash, stack and
RAM, the self-test's hash, and the example's poses."""

import json
import re
import sys
import unittest

import chips
from firmware import FUNCTIONS, KINDS, RECORDED, Firmware
from harness import BIN, require, run

# In bytes. Every build is also held to what was last recorded for it.
BUDGETS = {
    "cortex-m0-O2": {"one_wave": 6 * 1024},
    "cortex-m0-Os": {"one_wave": 6 * 1024, "whole_core": 16 * 1024, "stack": 512},
}
EXAMPLE_SCENE = "--profile hump --radius 0.3 --wheelbase 2.8 --clearance 0.14".split()


class Footprint(unittest.TestCase):
    def check(self, limits, advice=None):
        footprint = build.footprint()
        for what, limit in limits.items():
            with self.subTest(what):
                self.assertLessEqual(footprint[what], limit, advice)

    def test_budgets(self):
        print(f"\n{build.name}, in bytes: {build.footprint()}")
        for used, chain in sorted(build.stacks.values(), reverse=True)[:9]:
            print(f"stack {used}: {' > '.join(chain)}")
        self.check(BUDGETS.get(build.name, {}))
        self.check(json.loads(RECORDED.read_text())[build.name],
                   "if that is meant, run tests/target/record footprint")

    def test_no_static_ram(self):
        self.assertLessEqual({"q16_add", "trundle_status_text", "trundle_profile_kind"},
                             build.symbols("whole_core"))
        self.assertEqual(build.sizes("whole_core")[1], 0)

    def test_what_is_not_called_is_not_linked(self):
        public = set(FUNCTIONS + KINDS)
        self.assertEqual(build.symbols("multiply") & public, {"q16_mul"})
        for program, kind in ("one_wave", "waves"), ("one_profile", "profile"):
            linked = build.symbols(program)
            self.assertEqual(linked & set(KINDS), {f"trundle_{kind}_kind"})
            unwanted = re.compile("bisect|clearance|distance|spin|pitch|parse|print|text|atan")
            self.assertEqual(list(filter(unwanted.search, linked & public)), [])
            self.assertEqual("trundle_quarter_sine" in linked, kind == "waves")

    def test_every_pointer_is_followed(self):
        self.assertEqual(build.core.unfollowed_members(KINDS), set())

    def test_painting_agrees_with_the_stack_bounds(self):
        painted = {}
        for name, used in map(str.split, build.emulate("paint").splitlines()):
            painted[name] = max(painted.get(name, 0), int(float(used)))
        print(f"\nstack by painting: {painted}")
        self.assertEqual(len(painted), 9)
        for name, used in painted.items():
            self.assertLessEqual(used, build.stacks[name][0], name)
            self.assertGreater(used, build.stacks[name][0] / 2, name)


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

    def test_example_links_no_float_helper(self):
        helpers = [name for name in build.symbols("drive") if name.startswith("__")]
        self.assertEqual(chips.foreign(helpers), [])


if __name__ == "__main__":
    board, level = sys.argv.pop(1), sys.argv.pop(1)
    require(*chips.tools_for(board), "ninja")
    build = Firmware(board, level)
    unittest.main()
