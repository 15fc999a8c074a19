"""tools/bench counts truly, runs every peer on every target, and refuses what is wrong."""

import re
import unittest

import chips
from harness import BIN, require, run

PEERS = "textbook-float", "newton-float", "textbook-libfixmath", "textbook-libfixmath-table"


class Bench(unittest.TestCase):
    def test_the_timers_agree_with_a_trace(self):
        for board in chips.TRIPLES:
            options = "--target", board, "--scene", "half-sine,div", "--method", "fast,q16"
            counted = chips.by_name(chips.bench("--csv", *options).stdout).values()
            profile = chips.bench("--profile", *options).stdout
            traces = re.findall(r"By function:\n(.*?)By", profile, re.DOTALL)
            self.assertEqual(len(traces), 2)
            for row, trace in zip(counted, traces):
                means = [float(line.split()[0]) for line in trace.splitlines()]
                rounding = 0.051 * (len(means) + 1)
                self.assertAlmostEqual(sum(means), float(row["instructions_mean"]), delta=rounding)

    def test_every_peer_finds_the_pose(self):
        rows = chips.by_name(chips.bench("--csv", "--scene", "half-sine,mul,sin").stdout)
        for target in *chips.TRIPLES, "host":
            for peer, most_error in zip(PEERS, (10, 2, 300, 10)):
                row = rows[target, "half-sine", peer]
                self.assertTrue(0 < float(row["max_error_lsb"]) < most_error, row)
            self.assertEqual(rows[target, "mul", "libfixmath"]["max_error_lsb"], "0.50")
        # Its table is 102,688 entries of two bytes.
        self.assertGreater(int(rows["rv32", "sin", "libfixmath-table"]["flash_bytes"]), 205376)

    def test_every_peer_finds_the_pose_on_a_surface(self):
        rows = chips.measure("host", ["fast", "newton-float", "bullet-ray", "bullet-sweep"],
                             ["terrain", "kerb"])

        def depth(scene, method):
            return float(rows["host", scene, method]["depth_mm"])

        self.assertLess(float(rows["host", "terrain", "newton-float"]["max_error_lsb"]), 4)
        self.assertLess(depth("kerb", "fast"), 3 * 1000 / 65536)
        self.assertLess(depth("terrain", "bullet-sweep"), 5)
        # A ray sees nothing of a kerb until the hub is over it. A wheel of 300 mm is then
        # 300 - hypot(150, 50) = 142 mm deep in one of 150 mm, whose top is a cell further on.
        self.assertTrue(120 < depth("kerb", "bullet-ray") < 150)

    def test_a_scene_does_not_depend_on_those_before_it(self):
        methods = "spin", "frame", "drive"
        alone = chips.measure("cortex-m0", methods, ["road-strip"])
        together = chips.measure("cortex-m0", methods, ["half-sine-centre", "road-strip"])
        self.assertEqual(alone, {name: together[name] for name in alone})

    def test_bad_usage(self):
        for options, message in [
            (["--target", "z80"], "no target is called 'z80'"),
            (["--scene", "moon"], "no scene is called 'moon'"),
            (["--method"], "needs a value"),
            (["--profile"], "needs a --scene"),
            (["--target=rv32", "--scene=mul", "--method=fast"], "none of these methods"),
        ]:
            self.assertIn(message, chips.bench(*options, status=2).stderr)

    def test_help_names_every_scene(self):
        scenes = run(BIN / "bench-judge", "--scenes").stdout.split()
        self.assertLessEqual(set(scenes), set(re.findall(r"[\w-]+", chips.bench("--help").stdout)))

    def test_the_judge_sees_wrong_failed_and_missing_results(self):
        heading = "trial half-sine pose 0 symbol\n"
        wrong = run(BIN / "bench-judge", input=heading + " 9 0 0 0 0 0 0 0 0\nend\n")
        self.assertGreater(float(wrong.stdout.split()[3]), 65536)
        for rest, message in (" 9\nend\n", "failed"), ("", "stopped early"), ("end\n", "no call"):
            self.assertIn(message, run(BIN / "bench-judge", input=heading + rest, status=1).stderr)


if __name__ == "__main__":
    require(*(tool for board in chips.TRIPLES for tool in chips.tools_for(board)), "dpkg-source")
    unittest.main()
