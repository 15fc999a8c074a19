"""The board and the flags named by the arguments give the right pose, and the published hash."""

import sys
import unittest

import chips
from firmware import Firmware
from harness import require


class AnyCompiler(unittest.TestCase):
    def test_the_readme_example(self):
        self.assertAlmostEqual(float(build.emulate("one_pose")), 2.97751, delta=2e-5)

    def test_selftest_gives_the_published_hash(self):
        pattern = chips.SMALL_HASH_PATTERN if board == "avr" else chips.HASH_PATTERN
        self.assertIn(f"passed: hash {chips.published_hash(pattern)}", build.emulate("selftest"))


if __name__ == "__main__":
    board, *flags = sys.argv[1:]
    require(*(("avr-gcc", "simavr") if board == "avr" else chips.tools_for(board)), "ninja")
    build = Firmware(board, *flags)
    unittest.main(argv=sys.argv[:1])
