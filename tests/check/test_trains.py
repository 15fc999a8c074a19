"""Unequal wheels, trailers and headroom, as a user checks them."""

import cmath
import math
import random
import unittest

from checking import FLAT, PLANK, Case, check, kerb, table, trundle

TUG = "--radius 0.3125 --wheelbase 2.75 --clearance 0.5 --hitch -1.125,0.4375"


class TrainCase(Case):
    def trailer(self, name="trailer.ini", radius=0.25, coupling=4, gap=0.25, more=""):
        return self.file(name, f"radius = {radius}\ncoupling = {coupling}, 0.4375\n{more}\n"
                               f"[underside]\npoint = -2, {gap}\npoint = {coupling}, {gap}\n")


class Trailers(TrainCase):
    def test_a_low_hitch_tilts_the_trailer_nose_down(self):
        low = TUG.replace("0.4375", "0.3125")
        report = check(FLAT, f"{low} --trailer {self.trailer()}")
        pitch = math.asin(0.0625 / math.hypot(4, 0.1875)) - math.atan2(0.1875, 4)
        self.near(report["least_clearance"], 0.25 + 4 * math.sin(pitch))
        self.assertEqual((report["body"], report["part"]), ("trailer1", "belly"))

    def test_the_verdict_names_the_body_and_the_part(self):
        high = self.trailer("high.ini", gap=0.9, more="hitch = -1, 0.4375")
        train = f"{TUG} --trailer {high} --trailer {high} --trailer {self.trailer()}"
        ramp = [(-30, 0), (0, 0), (20, 2.8), (50, 2.8)]
        self.assertEqual(check(ramp, f"{TUG} --trailer {high}")["verdict"], "clear")
        self.assertEqual(check(ramp, train)["body"], "trailer3")
        self.assertIn("scrapes: the third trailer's tail", trundle("check", ramp, train, 1).stdout)

    def test_each_wheel_has_its_own_limit(self):
        report = check(kerb(0.28), f"{TUG} --trailer {self.trailer(gap=0.9)}")
        (wall,) = report["walls"]
        self.assertEqual((wall["body"], wall["max_step"]), ("trailer1", 0.25))
        self.assertEqual(check(kerb(0.28), TUG)["walls"], [])
        self.assertEqual(check(kerb(0.28), f"{TUG} --front-radius 0.25")["verdict"], "blocked")

    def test_a_trailer_that_cannot_reach_the_ground_is_blocked(self):
        stub = self.trailer(coupling=0.4, gap=9)
        drop = [(0, 0), (10, 0), (10, -0.8), (30, -0.8)]
        train = f"{TUG} --clearance 9 --trailer {stub} --direction forward"
        self.assertEqual(check(FLAT, train)["verdict"], "clear")
        report = check(drop, train)
        self.assertEqual((report["verdict"], report["walls"]), ("blocked", []))
        self.assertEqual(report["out_of_reach"][0]["body"], "trailer1")
        self.assertIn("the trailer's wheel cannot reach the ground", report["reason"])

    def test_a_toy_train_far_from_the_origin(self):
        cart = self.file("cart.ini", "radius = 0.025\ncoupling = 0.05, 0.035\nhitch = -0.04, 0.03\n"
                                     "point = -0.08, 0.017\npoint = 0.05, 0.017\n")
        toy = "--radius 0.025 --wheelbase 0.25 --clearance 0.05 --hitch -0.025,0.04"
        near, far = (check([(x, 0), (x + 0.0625, -0.025), (x + 1, -0.025)],
                           toy + f" --trailer {cart}" * 3) for x in (0, -16000))
        self.near(far["least_clearance"], near["least_clearance"])

    def test_a_body_with_no_underside_is_said_to_have_none(self):
        bare = self.file("bare.ini", "radius = 0.25\ncoupling = 4, 0.4375\n")
        self.warning(check(FLAT, f"{TUG} --trailer {bare}"), "has no underside")


def bisect(is_past, before, after):
    for _ in range(36):
        middle = (before + after) / 2
        before, after = (before, middle) if is_past(middle) else (middle, after)
    return after


def least(function, start, end, count):
    """Of a function whose every dip is wider than the samples are apart."""
    step = (end - start) / count
    values = [function(start + i * step) for i in range(count + 1)]
    best = min(values)
    for i, value in enumerate(values):
        if value == min(values[max(i - 1, 0):i + 2]):
            low, high = max(start, start + (i - 1) * step), min(end, start + (i + 1) * step)
            for _ in range(14):
                inner = low + 0.45 * (high - low), low + 0.55 * (high - low)
                found = [function(x) for x in inner]
                low, high = (low, inner[1]) if found[0] < found[1] else (inner[0], high)
                best = min(best, *found)
    return best


class WaveTrain:
    """A train on one gentle wave, with points as complex numbers. All sizes are exact in Q16.16."""

    def __init__(self, seed):
        chance = random.Random(seed)

        def size(low, high):
            return round(chance.uniform(low, high) * 256) / 256

        self.amplitude, self.wavenumber = size(0.05, 0.3), size(0.4, 1.2)
        self.radius, self.front_radius, self.wheelbase = size(0.2, 0.7), size(0.1, 0.5), size(2, 3)
        self.trailers = [(size(0, 0.4), size(2, 5)) for _ in range(1 + seed % 3)]

    def centre(self, radius, contact):
        phase = self.wavenumber * contact
        tangent = complex(1, self.amplitude * self.wavenumber * math.cos(phase))
        ground = complex(contact, self.amplitude * math.sin(phase))
        return ground + 1j * radius * tangent / abs(tangent)

    def reach(self, anchor, radius, link):
        """The wheel's centre, and the turn of a body in whose frame the wheel is `link` away."""
        contact = bisect(lambda x: abs(self.centre(radius, x) - anchor) > abs(link),
                         anchor.real, anchor.real + 2 * link.real)
        centre = self.centre(radius, contact)
        return centre, cmath.rect(1, cmath.phase((centre - anchor) / link))

    def gap_under(self, tail, nose):
        """It is least at an end, or where the wave runs parallel."""
        slope = (nose - tail).imag / (nose - tail).real
        places = [tail.real, nose.real]
        if abs(slope) < self.amplitude * self.wavenumber:
            phase = math.acos(slope / (self.amplitude * self.wavenumber))
            places += [(phase + 2 * math.pi * turn) / self.wavenumber for turn in range(-6, 4)]
        return min(tail.imag + slope * (x - tail.real)
                   - self.amplitude * math.sin(self.wavenumber * x)
                   for x in places if tail.real <= x <= nose.real)

    def gap(self, contact):
        axle = self.centre(self.radius, contact)
        link = complex(self.wheelbase, self.front_radius - self.radius)
        turn = self.reach(axle, self.front_radius, link)[1]
        origin = axle - 1j * self.radius * turn
        gaps = [self.gap_under(origin + 0.5j * turn, origin + (self.wheelbase + 0.5j) * turn)]
        for radius, length in self.trailers:
            hitch = origin + (-1 + 0.4375j) * turn
            axle, turn = self.reach(hitch, radius, complex(-length, radius - 0.4375))
            origin = axle - 1j * radius * turn
            gaps.append(self.gap_under(origin + (-2 + 0.25j) * turn,
                                       origin + (length + 0.25j) * turn))
        return min(gaps)


class Waves(TrainCase):
    def test_trains_against_a_brute_force(self):
        for seed in range(9):
            train = WaveTrain(seed)
            options = (f"--wave {train.amplitude},{train.wavenumber} --radius {train.radius} "
                       f"--front-radius {train.front_radius} --wheelbase {train.wheelbase} "
                       "--clearance 0.5 --hitch -1,0.4375")
            for i, (radius, length) in enumerate(train.trailers):
                path = self.trailer(f"{i}.ini", radius, length, more="hitch = -1, 0.4375")
                options += f" --trailer {path}"
            expected = least(train.gap, 0, 2 * math.pi / train.wavenumber, 150)
            for drive in check(None, options)["drives"]:  # a sine is the same both ways
                self.near(drive["least_clearance"], expected)


class Headroom(TrainCase):
    VAN = "--radius 0 --wheelbase 3.3 --front-overhang 0.9 --rear-overhang 1.1 --clearance 0.3"
    SAG = [(0, 2.4), (12, 0), (30, 0)]

    def ceiling(self, *points):
        return f"--ceiling {self.file('ceiling.csv', table(points))}"

    def test_a_long_roof_rises_in_a_sag(self):
        options = f"{self.VAN} --height 2.1 {self.ceiling((12, 2.25), (12.3, 2.25))}"
        report = check(self.SAG, options)
        self.assertEqual((report["verdict"], len(report["strikes"])), ("strikes", 2))
        self.near(report["least_headroom"], -0.0253)
        self.near(report["ceiling"]["station"], 12)
        self.assertIn("in m; 2 points from 12.000 m to 12.300 m", report["ceiling"]["read"])
        self.assertIn("strikes: the roof goes 25.3 mm into the ceiling at station 12.000 m",
                      trundle("check", self.SAG, options, 1).stdout)
        self.assertIsNone(check(self.SAG, self.VAN)["least_headroom"])

    def test_the_headroom_that_is_wanted_at_far_stations(self):
        far = [(x + 400000, y + 3000) for x, y in FLAT]
        options = f"{PLANK} --height 2 {self.ceiling((400002, 3002.25), (400008, 3002.25))}"
        self.assertEqual(check(far, f"{options} --headroom 250mm")["verdict"], "clear")
        report = check(far, f"{options} --headroom 251mm --direction forward")
        (strike,) = report["strikes"]
        self.near(strike["from"], 400000, 2e-4)
        self.near(strike["to"], 400008, 2e-4)

    def test_a_trailer_is_the_tallest(self):
        options = f"{TUG} --height 1.5 {self.ceiling((4, 2.5), (5, 2.5))} --trailer"
        report = check(FLAT, f"{options} {self.trailer(more='height = 2.6')}")
        self.near(report["least_headroom"], -0.1)
        self.assertIn("the trailer's roof", report["reason"])
        self.refused(FLAT, f"{options} {self.trailer()}", "height = LENGTH")

    def test_a_beam_beyond_the_profile_or_the_first_wave_is_reached(self):
        options = f"{PLANK} --height 2 {self.ceiling((100, 1.9), (100.1, 1.9))}"
        report = check(FLAT, options)
        self.near(report["least_headroom"], -0.1)
        self.warning(report, "runs past the profile")
        self.assertEqual(check(None, f"--wave 0.01 {options}")["verdict"], "strikes")
        self.refused(FLAT, f"{options} --to 10", "never comes under the ceiling")

    def test_a_ceiling_that_is_not_given_as_the_ground_is(self):
        options = f"{PLANK} --height 2 {self.ceiling((2, 6), (3, 6))}"
        self.warning(check([(0, 50), (10, 50)], options), "datum")
        feet = self.file("feet.csv", "Station (ft),Level (ft)\n0,0\n30,0\n")
        self.refused(None, f"{feet} {options}", "--units")
        self.near(check(None, f"{feet} {options} --units ft")["least_headroom"], 6 * 0.3048 - 2)

    def test_bad_usage(self):
        self.refused(FLAT, f"{PLANK} {self.ceiling((2, 3), (3, 3))}", "--height")
        self.refused(FLAT, f"{PLANK} --headroom 0.1", "--ceiling")
        both = self.file("both.csv", "Station,Left,Right\n0,3,2.5\n9,3,2.4\n")
        options = f"{PLANK} --height 2 --ceiling {both}"
        self.refused(FLAT, options, "--ceiling-columns")
        self.near(check(FLAT, f"{options} --ceiling-columns 1,3")["least_headroom"], 0.4)


if __name__ == "__main__":
    unittest.main()
