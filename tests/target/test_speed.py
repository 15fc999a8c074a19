"""On the board named by the argument, instruction counts keep to budget.csv and to the targets."""

import sys
import unittest

import chips
import tables
import targets
from harness import SOURCE, require
from targets import MEAN, WORST

BOARD = sys.argv.pop(1)
OTHER_COMPILER_SLACK = 1.1

# On Cortex-M0, the best fixed-point library under 8 KB: CMSIS-DSP for sin, else libfixmath.
ROUTINE_PEERS = {"mul": 38, "div": 163, "sqrt": 162, "sin": 175, "atan2": 340, "hypot": 277}


class Speed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.rows = chips.measure_recorded(BOARD)
        recorders = chips.BUDGET_COMPILERS.read_text().split()
        cls.is_as_recorded = chips.compiler(chips.TRIPLES[BOARD]) in recorders

    def figure(self, scene, column=MEAN, method="fast"):
        return float(self.rows[BOARD, scene, method][column])

    def test_budget(self):
        """Under another compiler, only the counts that miss their aims are held."""
        budget = chips.by_name(chips.BUDGET.read_text())
        self.assertEqual(set(self.rows), {name for name in budget if name[0] == BOARD})
        slack = 1 if self.is_as_recorded else OTHER_COMPILER_SLACK
        held = self.rows.keys() if self.is_as_recorded else self.rows.keys() & {
            ("cortex-m0", scene, method) for scene, method, _ in targets.STANDING}
        over = [f"{' '.join(name)}: {column} {self.rows[name][column]} > {budget[name][column]}"
                for name in sorted(held) for column in (MEAN, WORST)
                if float(self.rows[name][column]) > slack * float(budget[name][column])]
        self.assertEqual(over, [], "if that is meant, run tests/target/record")

    def test_speed_costs_no_accuracy(self):
        for scene in "half-sine", "half-sine-centre", "sine", "road", "road-long", "road-dense":
            with self.subTest(scene):
                self.assertLessEqual(self.figure(scene, "max_error_lsb"), 1)
        for scene in "terrain", "terrain-fine":
            with self.subTest(scene):
                self.assertLessEqual(self.figure(scene, "max_error_lsb"), 4)

    if BOARD == "cortex-m0":
        def test_targets(self):
            rows = self.rows | chips.measure(BOARD, ["newton-float"], ["terrain"])
            if self.is_as_recorded:
                self.assertEqual(set(targets.missed(rows)), targets.STANDING)
                self.assertIn(tables.of_missed(rows), (SOURCE / "docs/performance.md").read_text())
            else:
                self.assertLessEqual(set(targets.missed(rows, OTHER_COMPILER_SLACK)),
                                     targets.STANDING)

        def test_longer_and_denser_roads(self):
            self.assertLessEqual(self.figure("road-long"), 1.2 * self.figure("road"))
            self.assertLessEqual(self.figure("road-dense"), 2 * self.figure("road"))

        def test_arithmetic_beats_the_peers(self):
            for routine, peer in ROUTINE_PEERS.items():
                self.assertLess(self.figure(routine, method="q16"), peer, routine)


if __name__ == "__main__":
    require(*chips.tools_for(BOARD))
    unittest.main()
