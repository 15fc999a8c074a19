"""On the board named by the argument, instruction counts keep to budget.csv and to the targets."""

import sys
import unittest

import chips
from harness import require

BOARD = sys.argv.pop(1)
MEAN, WORST = "instructions_mean", "instructions_max"

# Cortex-M0's. The other boards miss theirs, as docs/performance.md says, and keep to budget.csv.
POSE_TARGETS = [("half-sine", MEAN, 1250), ("half-sine", WORST, 2000), ("sine", MEAN, 1400),
                ("road", MEAN, 1500), ("half-sine", "flash_bytes", 6 * 1024)]
# On Cortex-M0, the best fixed-point library under 8 KB: CMSIS-DSP for sin, else libfixmath.
ROUTINE_PEERS = {"mul": 38, "div": 163, "sqrt": 162, "sin": 175, "atan2": 340, "hypot": 277}


class Speed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.rows = chips.by_name(chips.measure_budget(BOARD))

    def figure(self, scene, column=MEAN, method="fast"):
        return float(self.rows[BOARD, scene, method][column])

    def test_budget(self):
        budget = chips.by_name(chips.BUDGET.read_text())
        self.assertEqual(set(self.rows), {name for name in budget if name[0] == BOARD})
        over = [f"{' '.join(name)}: {column} {row[column]} > {budget[name][column]}"
                for name, row in self.rows.items() for column in (MEAN, WORST)
                if float(row[column]) > float(budget[name][column])]
        self.assertEqual(over, [], "if that is meant, run tests/target/record budget")

    def test_speed_costs_no_accuracy(self):
        for scene in "half-sine", "half-sine-centre", "sine", "road", "road-long", "road-dense":
            with self.subTest(scene):
                self.assertLessEqual(self.figure(scene, "max_error_lsb"), 1)
                self.assertLessEqual(self.figure(scene, "max_error_lsb", "bisect"), 2)

    if BOARD == "cortex-m0":
        def test_pose_targets(self):
            for scene, column, target in POSE_TARGETS:
                with self.subTest(scene=scene, column=column):
                    self.assertLessEqual(self.figure(scene, column), target)

        def test_longer_and_denser_roads(self):
            self.assertLessEqual(self.figure("road-long"), 1.2 * self.figure("road"))
            self.assertLessEqual(self.figure("road-dense"), 2 * self.figure("road"))

        def test_arithmetic_beats_the_peers(self):
            for routine, peer in ROUTINE_PEERS.items():
                self.assertLess(self.figure(routine, method="q16"), peer, routine)


if __name__ == "__main__":
    require(*chips.tools_for(BOARD))
    unittest.main()
