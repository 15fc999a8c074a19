"""Verdicts that would mislead if they were wrong, and small inputs that ask for much work."""

import math
import unittest

from checking import CAR, FLAT, PLANK, Case, check, kerb, trundle
from harness import FLAT_CAR

LOW_CAR = f"--vehicle {FLAT_CAR}"
BEAT = f"--wave 0.1,1 --wave 0.1,1.05,3 {LOW_CAR}"
TALL = "--radius 0.3 --wheelbase 2.8 --clearance 0.55"


def steps(riser, ledge, count=2):
    points = [(0, 0)]
    for i in range(count):
        points += [(5 + i * ledge, i * riser), (5 + i * ledge, (i + 1) * riser)]
    return points + [(12, count * riser)]


def slot(width, depth):
    return [(0, 0), (5, 0), (5, -depth), (5 + width, -depth), (5 + width, 0), (12, 0)]


class Walls(Case):
    def height(self, points, options):
        report = check(points, options + " --direction forward")
        self.assertEqual(report["verdict"], "blocked")
        (wall,) = report["walls"]
        return wall["height"]

    def test_a_ledge_does_not_hide_a_wall(self):
        self.near(self.height(steps(0.05, 0.001), f"{LOW_CAR} --max-step 60mm"), 0.1)
        self.near(self.height(steps(0.25, 0.001), TALL), 0.5)
        self.near(self.height(steps(0.01, 0.001, 50), TALL), 0.5)

    def test_nor_does_a_crack_in_the_ledge(self):
        cracked = steps(0.25, 0.004)
        cracked[3:3] = [(5.002, 0.25), (5.002, -1), (5.004, -1)]
        self.near(self.height(cracked, "--radius 0.02 --wheelbase 2.8 --clearance 0.55"), 0.5)

    def test_a_wheel_that_is_still_on_one_step_meets_the_next_low(self):
        # A ledge of more than half the radius ends a face. Its centre is 0.1 before the first
        # edge when it touches the second riser.
        stairs = [(0, 0), (5, 0), (5, 0.25), (5.2, 0.25), (5.2, 0.6), (12, 0.6)]
        bottom = 0.25 + math.sqrt(0.3**2 - 0.1**2) - 0.3
        self.near(self.height(stairs, TALL), 0.6 - bottom)
        self.near(self.height(steps(0.25, 0.1), TALL), 0.5)
        self.near(self.height(steps(0.05, 0.03), f"{TALL} --max-step 60mm"), 0.1)

    def test_real_stairs_are_one_riser_each(self):
        self.assertEqual(check(steps(0.05, 0.3, 5), f"{LOW_CAR} --max-step 50mm")["walls"], [])
        self.assertEqual(check(steps(0.05, 0.3, 5), f"{TALL} --max-step 50mm")["walls"], [])

    def test_a_step_counts_from_the_lowest_point_of_the_wheel(self):
        # The centre is a radius from both the slope of 1 in 10 and the kerb's edge.
        sloping = [(x, y + x / 10) for x, y in kerb(0.15)]
        above = 0.3 * math.sqrt(1.01) - 0.15  # the edge, were the centre right over it
        back = (0.1 * above + math.sqrt(1.01 * 0.09 - above**2)) / 1.01
        self.near(self.height(sloping, f"{TALL} --max-step 150mm"), 0.3 - (above - back / 10))


class Slots(Case):
    def test_a_slot_that_stops_a_knife_edge_is_explained_and_the_advice_works(self):
        for depth, verdict in ((0.3, "blocked"), (0.1, "scrapes")):
            report = check(slot(0.1, depth), LOW_CAR)
            self.assertEqual(report["verdict"], verdict)
            warning = self.warning(report, "slot 100.0 mm wide")
            advice = warning[warning.index("--radius"):]
            self.assertEqual(check(slot(0.1, depth), f"{LOW_CAR} {advice}")["verdict"], "clear")

    def test_a_slot_too_shallow_to_matter_is_not_blamed(self):
        sag = [(-9, 0), (-0.02, 0), (-0.02, -0.02), (0, -0.02), (0, 0), (8, 2.4), (20, 2.4)]
        report = check(sag, f"{LOW_CAR} --from -1 --to 1 --direction backward")
        self.assertEqual((report["verdict"], report["warnings"]), ("scrapes", []))
        self.near(report["rear_x"], -0.01, 0.011)

    def test_a_kerb_a_trench_and_a_sag_are_not_called_slots(self):
        sag = [(-9, 2), (-8, 2), (0, 0), (8, 2), (9, 2)]
        for ground in (kerb(0.3), slot(1.5, 0.3), sag):
            report = check(ground, LOW_CAR)
            self.assertNotEqual(report["verdict"], "clear")
            self.assertEqual(report["warnings"], [])


class Ranges(Case):
    def test_to_alone_keeps_the_start(self):
        report = check(None, f"{BEAT} --to 126")
        self.assertEqual((report["from"], report["to"], report["warnings"]), (0, 126, []))
        self.near(report["least_clearance"], -0.2212)

    def test_the_whole_beat_is_covered(self):
        for start in ("", "--from -7"):
            report = check(None, f"{BEAT} {start}")
            self.near(report["to"] - report["from"], 40 * math.pi)
            self.near(report["least_clearance"], -0.2212)

    def test_a_pattern_that_is_not_covered_is_said_to_be_so(self):
        for waves in ("0.001,0.1 --wave 0.001,0.100001,3", "0.01,1 --wave 0.01,1.05 --to 20"):
            self.warning(check(None, f"--wave {waves} {PLANK}"), "holds only for the range")

    def test_a_range_that_misses_the_ground(self):
        for where in ("--from 100 --to 150", "--at -50", "--from 100 --to 150 --ends extend"):
            self.refused(None, f"--profile driveway {LOW_CAR} {where}", "never on the profile")

    def test_a_scrape_on_assumed_ground(self):
        for slope, end in (([(0, 10), (10, 11.2)], "start"), ([(0, 11.2), (10, 10)], "end")):
            report = check(slope, LOW_CAR)
            self.assertEqual(report["verdict"], "scrapes")
            self.assertRegex(self.warning(report, "--ends extend"), f"profile's {end} .* causes")
            self.assertEqual(check(slope, f"{LOW_CAR} --ends extend")["verdict"], "clear")
        sag = [(0, 0.1), (10, 0), (20, 1.2), (40, 1.3)]
        self.assertEqual(check(sag, LOW_CAR)["warnings"], [])

    def test_long_overhangs(self):
        see_saw = "--wheelbase 0.3 --clearance 0.12 --front-overhang 10 --rear-overhang 10"
        report = check(None, f"--wave 0.05,1 --radius 0.05 {see_saw}")
        self.near(report["least_clearance"], -0.42510)
        self.assertEqual(report["warnings"], [])
        absurd = "--radius 0.3 --wheelbase 0.01 --clearance 1 --front-overhang 100 --at 5"
        self.warning(check(FLAT, absurd), "only sure to")


class WhatWasRead(Case):
    def test_the_verdict_has_the_reading_the_warnings_and_the_caveat(self):
        path = self.file("d.csv", "Chainage,RL\n0,10\n6000,10\n18000,7\n28000,7\n")
        report = check(None, f"--profile {path} {LOW_CAR}")
        self.assertEqual((report["read"]["points"], report["read"]["lowest"]), (4, 7))
        self.assertIn("compliance", report["caveat"])
        lines = trundle("check", None, f"--profile {path} {LOW_CAR}", 0).stdout.splitlines()
        self.assertEqual(lines[1:3], [f"warning: {report['warnings'][0]}",
                                      f"caveat: {report['caveat']}"])
        self.assertRegex(lines[-2], "Ground .*d.csv: .*'Chainage' and 'RL', in m.*; 4 points")

    def test_no_ground(self):
        self.warning(check(None, LOW_CAR), "no ground was given")
        self.assertEqual(check(None, f"--wave 0.5 {LOW_CAR}")["warnings"], [])

    def test_feet(self):
        # The nose is 3 ft up a grade of 1 in 4 when the front wheel is at its foot.
        path = self.file("feet.csv", "Station (ft),Level (ft)\n0,0\n113.77,0\n153.77,10\n200,10\n")
        car = "--radius 0 --wheelbase 9ft --front-overhang 3ft --clearance 6in"
        drive = f"{path} {car} --at 104.77ft"
        for units in ("", "--output-units ft"):
            self.assertRegex(trundle("check", None, f"{drive} {units}", 1).stdout,
                             r"goes (2\.99|3\.00)\d in into .* station 1\+16\.77,")
        self.near(check(None, drive)["least_clearance"], -3 * 0.0254)


class Slopes(Case):
    """A long grade of 70 %, and bodies that are high enough to clear its ends."""

    BANK = [(0, 0), (10, 0), (20, 7), (30, 7)]
    HIGH = "--radius 0.4 --wheelbase 2 --clearance 0.8"
    PITCH = math.atan(0.7)

    def test_a_stated_tilt_blocks(self):
        for linkage in "", "--tandem 0.9":
            for limit, verdict in ("34.9deg", "blocked"), ("35.1deg", "clear"), ("none", "clear"):
                report = check(self.BANK, f"{self.HIGH} {linkage} --max-tilt {limit}")
                self.assertEqual(report["verdict"], verdict, (linkage, limit))
        self.assertIn("a tilt of 35.0", check(self.BANK, f"{self.HIGH} --max-tilt 9deg")["reason"])
        self.assertEqual(check(self.BANK, self.HIGH)["verdict"], "clear")

    def test_a_trailer_has_its_own_limit(self):
        for limit, verdict in ("20deg", "blocked"), ("50deg", "clear"):
            trailer = self.file("cart.ini", "[trailer]\nradius = 0.4\ncoupling = 2, 0.8\n"
                                            f"max_tilt = {limit}\nclearance = 0.8\n")
            report = check(self.BANK, f"{self.HIGH} --hitch -0.1,0.8 --trailer {trailer}")
            self.assertEqual(report["verdict"], verdict)

    def test_tipping(self):
        masses = (0.5, 1.5, "forward"), (0.9, 1, "forward"), (1.5, 1.5, "backward")
        for x, height, direction in masses:
            report = check(self.BANK, f"{self.HIGH} --centre-of-mass {x},{height} "
                                      f"--direction {direction}")
            along, up = (x if direction == "forward" else 2 - x), height - 0.4
            uphill = along * math.cos(self.PITCH) - up * math.sin(self.PITCH)
            above = along * math.sin(self.PITCH) + up * math.cos(self.PITCH) + 0.4
            self.near(report["least_tip_margin"], math.atan2(uphill, above), 2e-4)
            self.assertEqual(report["verdict"], "clear" if uphill > 0 else "blocked")

    def test_a_ceiling_beyond_the_profile_is_met_on_the_grade(self):
        for far, level in (60, 6), (-50, -5):
            ceiling = self.file("beam.csv", f"Station,Level\n{far},{level + 1.4}\n"
                                            f"{far + 0.1},{level + 1.41}\n")
            report = check([(0, 0), (10, 1)],
                           f"{TALL} --height 1.5 --ends extend --ceiling {ceiling}")
            self.assertEqual(report["verdict"], "strikes")
            self.near(report["least_headroom"], 1.4 - 1.5 * math.hypot(1, 0.1))


class Limits(Case):
    def test_a_saw_is_refused_and_a_tyre_rolls_over_it(self):
        saw = [(i / 1000, i % 2) for i in range(4000)]
        self.refused(saw, f"{LOW_CAR} --direction forward", "poses within one vehicle's length")
        self.assertEqual(check(saw, f"{LOW_CAR} --radius 0.3")["verdict"], "blocked")

    def test_tight_waves(self):
        self.refused(None, "--wave 0.16,50 --wheelbase 500 --clearance 1", "200000 points")
        mixed = f"--wave 0.16,50 --wave 1,0.001 {CAR} --radius 0.3"
        self.refused(None, mixed, "1000000 points; choose a part with --from and --to")
        self.assertEqual(check(None, f"{mixed} --from 0 --to 1")["verdict"], "clear")

    def test_a_tiny_vehicle_on_a_long_road(self):
        tiny = "--radius 0 --wheelbase 0.01 --clearance 1mm"
        self.near(check([(0, 0), (60000, 0)], tiny)["least_clearance"], 0.001)
        report = check([(0, 0), (60000, 0)], f"{tiny} --margin 2mm --direction forward")
        (scrape,) = report["scrapes"]
        self.assertEqual((scrape["from"], scrape["to"]), (report["from"], report["to"]))


if __name__ == "__main__":
    unittest.main()
