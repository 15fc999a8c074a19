"""On the board named by the argument, instruction counts keep to budget.csv and to the targets."""

import sys
import unittest

import chips
import targets
from harness import require
from targets import MEAN, WORST

BOARD = sys.argv.pop(1)
OTHER_COMPILER_SLACK = 1.1

# On Cortex-M0, the best fixed-point library under 8 KB: CMSIS-DSP for sin, else libfixmath.
ROUTINE_PEERS = {"mul": 38, "div": 163, "sqrt": 162, "sin": 175, "atan2": 340, "hypot": 277}


class Speed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        methods = ",".join(chips.RECORDED_METHODS[BOARD])
        measured = chips.bench("--csv", "--target", BOARD, "--method", methods, timeout=1800)
        cls.rows = chips.by_name(measured.stdout)
        recorders = chips.BUDGET_COMPILERS.read_text().split()
        cls.is_as_recorded = chips.compiler(chips.TRIPLES[BOARD]) in recorders

    def figure(self, scene, column=MEAN, method="fast"):
        return float(self.rows[BOARD, scene, method][column])

    def test_budget(self):
        budget = chips.by_name(chips.BUDGET.read_text())
        self.assertEqual(set(self.rows), {name for name in budget if name[0] == BOARD})
        if not self.is_as_recorded:
            print("\nThe counts were recorded under another compiler, so they are not compared")
            return
        over = [f"{' '.join(name)}: {column} {row[column]} > {budget[name][column]}"
                for name, row in self.rows.items() for column in (MEAN, WORST)
                if float(row[column]) > float(budget[name][column])]
        self.assertEqual(over, [], "if that is meant, run tests/target/record")

    def test_speed_costs_no_accuracy(self):
        for scene in "half-sine", "half-sine-centre", "sine", "road", "road-long", "road-dense":
            with self.subTest(scene):
                self.assertLessEqual(self.figure(scene, "max_error_lsb"), 1)

    if BOARD == "cortex-m0":
        def test_targets(self):
            missed = targets.missed(self.rows, 1 if self.is_as_recorded else OTHER_COMPILER_SLACK)
            self.assertEqual({aim: missed[aim] for aim in missed.keys() - targets.STANDING}, {})

        def test_longer_and_denser_roads(self):
            self.assertLessEqual(self.figure("road-long"), 1.2 * self.figure("road"))
            self.assertLessEqual(self.figure("road-dense"), 2 * self.figure("road"))

        def test_arithmetic_beats_the_peers(self):
            for routine, peer in ROUTINE_PEERS.items():
                self.assertLess(self.figure(routine, method="q16"), peer, routine)


if __name__ == "__main__":
    require(*chips.tools_for(BOARD))
    unittest.main()
