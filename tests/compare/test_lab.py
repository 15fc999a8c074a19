"""--numbers: the plain port in any format. Expected errors come from the formulas beside them."""

import json
import math
import unittest

from harness import BIN, run

FEW = "--step", 0.05
SOURCES = "inputs_um", "table_um", "derivative_um", "root_um", "bisection_um", "method_um"


def compare(*options, **how):
    return run(BIN / "trundle-compare", *options, **how)


def lab(numbers, *options, **how):
    return json.loads(compare("--numbers", numbers, *options, "--format", "json", **how).stdout)


class Lab(unittest.TestCase):
    def test_a_row_for_each_format_and_table_in_order(self):
        rows = lab("double,Q8.8,half", "--table", "256,16", *FEW)
        self.assertEqual([(row["number"], row["table"]) for row in rows],
                         [(name, n) for name in ("double", "q8.8", "half") for n in (256, 16)])
        self.assertEqual(lab("float", *FEW)[0]["table"], 1024)

    def test_each_fraction_bit_halves_the_error(self):
        rows = lab("q8.8,q8.12,q8.16,q8.20,q8.24", "--table", 65536, *FEW)
        for row, bits in zip(rows, range(8, 25, 4)):
            self.assertTrue(0.5 < row["max_error_um"] * 1e-6 * 2**bits < 8, row)
            self.assertEqual((row["overflows"], row["first_overflow"]), (0, None))

    def test_in_double_only_the_table_is_left(self):
        # A chord of angle h lies h^2 / 8 under a crest, whose height is 0.5 m.
        for row in lab("double", "--table", "32,256,2048", *FEW):
            sag = 0.5 * (2 * math.pi / row["table"])**2 / 8 * 1e6
            self.assertTrue(0.8 < row["max_error_um"] / sag < 1.6, row)
            for source in SOURCES:
                expected = row["max_error_um"] if source == "table_um" else 0
                self.assertAlmostEqual(row[source], expected, delta=0.001)

    def test_each_source_is_kept_apart(self):
        # On level ground only the radius of 0.3 is rounded: to 77 / 256.
        row = lab("q8.8", "--profile", "-", "--radius", 0.3, "--at", 1, input="0,0\n8,0\n")[0]
        self.assertAlmostEqual(row["inputs_um"], (77 / 256 - 0.3) * 1e6, places=2)
        self.assertEqual((row["table_um"], row["derivative_um"], row["method_um"]), (0, 0, 0))
        self.assertGreater(row["root_um"], 0)
        row = lab("q8.8", *FEW)[0]
        self.assertTrue(all(100 < row[source] < 2e4 for source in SOURCES[:-1]), row)

    def test_the_method_sinks_into_a_trough_in_any_format(self):
        scene = "--wave", 1, "--radius", 1.5, "--wheelbase", 4, *FEW
        self.assertGreater(lab("double", *scene)[0]["method_um"], 1e4)
        self.assertIn("no more bits would help",
                      compare("--numbers", "auto", *scene, "--max-error", "1mm", status=1).stderr)

    def test_it_is_exact_on_profiles_and_formulas(self):
        for ground in (("--profile", "stairs"), ("--profile", "hump", "--by", "distance"),
                       ("--profile", "hump", "--front-radius", 0.3, "--by", "contact"),
                       ("--formula", "0.1*sin(3*x)", "--from", 0, "--to", 2)):
            self.assertLess(lab("double", *ground, "--step", 0.11)[0]["max_error_um"], 0.01)

    def test_a_position_on_a_kerb_has_no_one_answer(self):
        found = lab("auto", "--profile", "driveway", "--vehicle", "b85", "--max-error", "1mm", *FEW)
        self.assertLess(found[0]["bits"], 24)

    def test_an_overflow_is_named_and_placed(self):
        # Q5.11 ends at 16, and the bracket ends 2.5 m ahead of the rear centre.
        row = lab("q5.11", "--from", 0, "--to", 15, "--step", 1)[0]
        self.assertEqual(row["overflows"], 2)
        self.assertEqual(row["first_overflow"], "the bracket at 14.00000 m")
        row = lab("q5.11", "--wheelbase", 4, *FEW)[0]
        self.assertIn("the wheelbase squared", row["first_overflow"])
        row = lab("q6.10", "--profile", "-", *FEW, input="0,0\n20,0\n40,1\n")[0]
        self.assertEqual(row["first_overflow"], "a point of the ground at 40.00000 m")
        self.assertGreater(lab("half", "--wheelbase", 300, "--at", 0)[0]["overflows"], 0)

    def test_rounding_down_costs_more(self):
        nearest, down = (lab("q8.12", "--rounding", how, *FEW)[0] for how in ("nearest", "down"))
        self.assertGreater(down["mean_error_um"], nearest["mean_error_um"])

    def test_auto_finds_the_narrowest_and_then_the_smallest(self):
        limit = "--max-error", "1mm", "--step", 0.25
        (found,) = lab("auto", *limit)
        self.assertEqual(lab(found["number"], "--table", found["table"], *limit), [found])

        def any_will_do(bits, sizes):
            rows = lab(",".join(f"q{whole}.{bits - whole}" for whole in range(3, 9)), "--table",
                       ",".join(map(str, sizes)), *limit, status=None)
            return any(row["max_error_um"] <= 1000 and not row["overflows"] for row in rows)

        sizes = [2**power for power in range(2, 14)]
        self.assertFalse(any_will_do(found["bits"] - 1, sizes))
        self.assertFalse(any_will_do(found["bits"], [n for n in sizes if n < found["table"]]))
        self.assertEqual(lab("auto", "--max-error", 1e-6, *FEW, status=1), [])

    def test_the_answer_holds_between_the_usual_positions(self):
        # At those, q5.10 is within 1.86 mm. A step that fits no format finds worse ones.
        scene = "--profile", "hump", "--radius", 0.3, "--wheelbase", 2.7, "--max-error", "1.9mm"
        lab("q5.10", *scene, "--step", 0.005)
        lab("q5.10", *scene, "--step", 0.00037, status=1)
        lab("q5.10", *scene, status=1)
        (found,) = lab("auto", *scene)
        lab(found["number"], *scene, "--step", 0.00037)

    def test_a_second_root_beside_a_kerb_is_found(self):
        # The top of a kerb of 40 mm is nearer than its foot to a rear wheel that stands above it.
        said = compare("--numbers", "auto", "--profile", "driveway", "--vehicle", "b85",
                       "--max-error", "1mm", status=1).stdout
        self.assertRegex(said, r"double is 40\.\d mm out at 1\.15\d+ m, so no more bits")

    def test_rounding_may_fall_on_either_side_of_a_kerb(self):
        # In Q8.8 the position rounds to the kerb's own station, so the rear wheel is on its top.
        row = lab("q8.8", "--profile", "-", "--radius", 0, "--at", 0.999,
                  input="0,0\n1,0\n1,0.25\n9,0.25\n")[0]
        self.assertLess(row["max_error_um"], 3e6 / 256)

    def test_a_far_origin_is_stated(self):
        said = compare("--numbers", "q8.8", "--profile", "-", "--step", 1,
                       input="100000,0\n100012,1\n").stdout
        self.assertIn("Origin: station 100006.0", said)
        self.assertNotIn("Origin", compare("--numbers", "q8.8", "--at", 1).stdout)

    def test_a_limit_holds_every_row(self):
        lab("q16.16,float", "--max-error", "1mm", *FEW)
        for numbers in "q16.16,q8.8", "q4.28":
            lab(numbers, "--max-error", "1mm", *FEW, status=1)

    def test_the_report_opens_with_the_answer(self):
        page = compare("--numbers", "auto", "--max-error", "1mm", *FEW, "--report", "-").stdout
        self.assertRegex(page, r'</h1>\n<p class="verdict">\d+ bits are enough for')
        self.assertIn("against fraction bits", page)
        self.assertIn("against the size of its table", page)

    def test_what_makes_no_sense_is_refused(self):
        for options, words in (
            (["q40.40"], "80 bits"), (["q0.16"], "sign"), (["q8"], "such as q8.8"),
            (["q8.8,"], "such as q8.8"), (["auto"], "--max-error"),
            (["q8.8", "--table", 0], "entries"), (["q8.8", "--table", "1e99"], "entries"),
            (["q8.8", "--surface", "yard"], "along a line"),
            (["q8.8", "--vehicle", "b85", "--trailer", "caravan"], "cannot model"),
            (["q8.8", "--vehicle", "osr"], "cannot model"),
        ):
            self.assertIn(words, compare("--numbers", *options, status=2).stderr)
        self.assertIn("--numbers", compare("--table", 64, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
