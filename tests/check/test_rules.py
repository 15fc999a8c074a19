"""Limits on grades and on their changes."""

import random
import unittest

from checking import Case, check, kerb, trundle

STILTS = "--radius 0.3 --wheelbase 2 --clearance 2"
EASED = [(0, 0), (6, 0), (8, -0.25), (16, -2.25), (18, -2.5), (24, -2.5)]
SHARP = [(0, 0), (6, 0), (14, -2), (20, -2)]


def breaches(points, rules):
    report = check(points, f"{STILTS} {rules}")
    assert report["verdict"] == ("breaks" if report["breaches"] else "clear"), report
    return [(found["rule"], round(found["from"], 2), round(found["to"], 2),
             found["grade"] and round(found["grade"], 3)) for found in report["breaches"]]


def cut(points, step):
    pieces = []
    for (x0, y0), (x1, y1) in zip(points, points[1:]):
        count = round((x1 - x0) / step)
        pieces += [(x0 + (x1 - x0) * i / count, y0 + (y1 - y0) * i / count) for i in range(count)]
    return pieces + points[-1:]


class Rules(Case):
    def test_each_place_is_named(self):
        rules = "--max-grade 1:5 --max-sag 15% --max-crest 0.125"
        expected = [("max_grade", 6, 14, 0.25), ("max_sag", 14, 14, 0.25),
                    ("max_crest", 6, 6, 0.25)]
        self.assertEqual(breaches(SHARP, rules), expected)
        self.assertEqual(breaches(cut(SHARP, 0.002), rules), expected)
        self.assertEqual(breaches(SHARP, f"{rules} --from 15"), [])
        text = trundle("check", SHARP, f"{STILTS} {rules}", 1).stdout
        self.assertIn("a crest of 25.0 % at station 6.000 m; the limit is 12.5 %", text)

    def test_a_design_at_the_limits_passes_however_it_is_rounded(self):
        rules = "--max-grade 25% --max-sag 12.5% --max-crest 1:8 --min-transition 2"
        chance = random.Random(1)
        for step in (2, 0.1, 0.003):
            shift = chance.random()
            moved = [(x + shift, y + shift) for x, y in cut(EASED, step)]
            self.assertEqual(breaches(moved, rules), [], step)
            self.assertEqual(len(breaches(moved, "--max-grade 24.9% --max-sag 12.4%")), 3, step)

    def test_changes_that_are_close_together_add_up(self):
        nicked = [(0, 0), (6, 0), (6.01, -0.00125), (14, -2), (14.1, -2.025)]
        self.assertEqual(breaches(nicked, "--max-crest 15%"), [("max_crest", 6, 6.01, 0.25)])
        self.assertEqual(breaches(EASED, "--max-crest 15% --min-transition 2.1"),
                         [("max_crest", 6, 8, 0.25)])

    def test_a_kerb_has_no_finite_grade(self):
        self.assertEqual(breaches(kerb(0.1), "--max-grade 25%"), [("max_grade", 0, 0, None)])

    def test_a_scrape_outranks_a_rule_and_both_are_listed(self):
        report = check(SHARP, "--vehicle b85 --max-grade 20%")
        self.assertEqual((report["verdict"], len(report["breaches"])), ("scrapes", 1))

    def test_bad_usage(self):
        for rule in ("--max-grade 25", "--max-sag -5%", "--max-crest steep"):
            self.refused(SHARP, f"{STILTS} {rule}", "12.5%")
        self.refused(SHARP, f"{STILTS} --min-transition 2", "--max-sag")
        self.refused(None, f"--wave 0.5 {STILTS} --max-grade 25%", "--profile")


if __name__ == "__main__":
    unittest.main()
