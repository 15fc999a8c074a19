"""The example game runs on a Cortex-M0 with 4 KB of RAM, and keeps its wheels on the hills."""

import re
import unittest

import chips
from firmware import Firmware
from harness import require
from stack import Dumps, Program

LAP = 32  # m


class Game(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.build = Firmware("cortex-m0", "Os")
        cls.pictures = re.findall(r"([\d.]+) m\n((?:.{72}\n){18})", cls.build.emulate("game"))

    def test_it_fits_in_4_kb(self):
        program = self.build.built("game")
        dumps = Dumps(self.build.folder.rglob("*.optimized"), chips.CORE)
        flash, static = self.build.sizes(program)
        stack = Program(self.build.triple, program, dumps).deepest("start")[0]
        print(f"\nthe game, in bytes: flash {flash}, static RAM {static}, stack {stack}")
        self.assertLessEqual(static + stack, 4096)

    def test_it_goes_on_for_laps_over_new_hills(self):
        distances = [float(distance) for distance, _ in self.pictures]
        self.assertEqual(len(distances), 12)
        self.assertEqual(distances, sorted(distances))
        self.assertGreater(distances[-1], 5 * LAP)
        grounds = {re.sub("[^#]", " ", picture) for _, picture in self.pictures}
        self.assertEqual(len(grounds), 12)

    def test_each_wheel_stands_on_the_ground(self):
        for _, picture in self.pictures:
            columns = ["".join(column) for column in zip(*picture.splitlines())]
            # Rows from each hub down to the ground, at three a metre, from tail to nose.
            drops = [column.index("#", column.index("+")) - column.index("+")
                     for column in columns if "+" in column]
            self.assertEqual(len(drops), 3, picture)
            for drop, radius in zip(drops, (0.45, 0.75, 0.45)):
                self.assertAlmostEqual(drop, 3 * radius + 0.75, delta=1.25, msg="\n" + picture)


if __name__ == "__main__":
    require(*chips.tools_for("cortex-m0"), "ninja")
    unittest.main()
