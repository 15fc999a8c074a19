"""What the pixels show. Expected places come from geometry, worked out here."""

import math
import unittest

from viewing import (Case, Gif, SideView, centre, is_contact, is_hub, is_marker, is_paint,
                     is_scrape)

KERB = [(-9, 0), (0, 0), (0, 0.15), (9, 0.15)]


def is_soil(red, green, blue):
    return red > 150 and red > green + 15 and green > blue + 15 and blue > 70


def is_bracket(red, green, blue):
    return red > 245 and 170 < green < 200 and blue < 40


def is_turned_scrape(red, green, blue):
    return red > 225 and 125 < green < 170 and 165 < blue < 215


def is_card(red, green, blue):
    return (red, green, blue) == (30, 38, 50)


def is_ghost(red, green, blue):
    return 155 < red < 185 and green < 80 and blue > 240


class Wheels(Case):
    def check(self, options, rear, front, ground, radius):
        view = SideView(self.shot(f"{options} --camera side", "480x270"), rear)
        self.assertLess(math.dist(view.hubs[1], view.pixel(*front)), 0.7)
        for x in (rear[0] - 1.6, rear[0] - 1.2, front[0] + 1.2, front[0] + 1.6):
            column, row = view.pixel(x, ground(x))
            self.assertTrue(is_soil(*view.picture.at(column, row + 4)))
            self.assertFalse(is_soil(*view.picture.at(column, row - 2)))
        for x, y in (rear, front):
            column, row = view.pixel(x, y - radius)
            self.assertLess(max(view.picture.at(column, row - 1.5)), 100, "no tyre")
        return view

    def test_downhill(self):
        self.check("--at 2.685924", (2.685924, 0.763383), (4.538601, 0.009997),
                   lambda x: 0.5 * math.sin(x), 0.5)

    def test_30_km_out(self):
        self.check("--at 30000 --by contact", (30000.142889, 0.077815), (30002.097255, 0.502612),
                   lambda x: 0.5 * math.sin(x), 0.5)

    def test_pivoting_on_a_kerb(self):
        rear_y = 0.15 + math.sqrt(0.3**2 - 0.2**2)
        front_x = -0.2 + math.sqrt(4 - (0.45 - rear_y) ** 2)
        self.check(f"{self.profile(KERB)} --radius 0.3 --at -0.2", (-0.2, rear_y), (front_x, 0.45),
                   lambda x: 0.15 if x > 0 else 0, 0.3)

    def test_wheels_of_two_sizes(self):
        picture = self.shot("--radius 0.75 --front-radius 0.375 --wheelbase 2.25 --at 1 "
                            "--camera side --zoom 1.2", "480x270")
        view = SideView(picture, (1, 1.191229), math.hypot(2.25, 0.375))
        self.assertLess(math.dist(view.hubs[1], view.pixel(3.145588, 0.416906)), 0.7)
        for x, y, radius in ((1, 1.191229, 0.75), (3.145588, 0.416906, 0.375)):
            column, row = view.pixel(x, y - 0.93 * radius)
            self.assertLess(max(picture.at(column, row)), 100, "no tyre")

    def test_a_rocker_bogie_has_three_wheels_on_the_ground(self):
        step = self.profile([(-9, 0), (0.45, 0), (0.45, 0.05), (9, 0.05)])
        picture = self.shot(f"{step} --vehicle osr --at 0 --camera side", "480x270")
        rear, middle, front = sorted(picture.patches(is_hub, least=6))
        scale = (front[0] - rear[0]) / 0.584
        self.assertAlmostEqual((rear[1] - front[1]) / scale, 0.05, delta=0.004)
        self.assertAlmostEqual(middle[1], rear[1], delta=0.7)

    def test_a_trailer(self):
        (self.folder / "t.ini").write_text(
            "[trailer]\nradius = 0.25\ntrack = 1.5\ncoupling = 4, 0.4375\n")
        picture = self.shot("--radius 0.3125 --wheelbase 2.75 --hitch -1.125,0.4375 "
                            "--trailer t.ini --at 1 --camera side --zoom 1.2", "900x400")
        trailer, *car = sorted(picture.patches(is_hub, least=3))
        scale = math.dist(*car) / 2.75
        rear_y = max(0.5 * math.sin(1 + u / 1000) + math.sqrt(0.3125**2 - (u / 1000) ** 2)
                     for u in range(-312, 313))
        self.assertAlmostEqual((trailer[0] - car[0][0]) / scale, -4.038540 - 1, delta=0.02)
        self.assertAlmostEqual((car[0][1] - trailer[1]) / scale, 0.651584 - rear_y, delta=0.02)

    def test_spin_follows_the_slope_at_the_speed_given(self):
        """After 10 frames of 40 ms at 2 m/s a wheel has rolled 0.8 m, whatever its x has done."""
        slope = self.profile([(0, 0), (40, 20)])

        def angles(frames, speed):
            picture = self.shot(f"{slope} --at 10 --camera side --zoom 1.2 --speed {speed} "
                                f"--frames {frames}")
            return [math.atan2(mark[0] - hub[0], hub[1] - mark[1])
                    for hub, mark in zip(picture.pair(is_hub), picture.pair(is_marker))]

        start = angles(1, 2)
        for speed in (2, -2):
            for before, after in zip(start, angles(11, speed)):
                error = math.remainder(after - before - 0.4 * speed / 0.5, math.tau)
                self.assertLess(abs(error), 0.04)


class Features(Case):
    def test_nothing_shakes_30_km_out(self):
        """The same kerb 30,016 m on, a whole number of the scenery's tiles, is the same picture."""
        def picture(kerb, camera):
            ground = self.profile([(kerb - 200, 0), (kerb, 0), (kerb, 0.15), (kerb + 200, 0.15)])
            options = f"{ground} --radius 0 --at {kerb - 0.3337:.4f} --camera {camera}"
            return self.shot(options, "200x120")

        for camera in ("chase", "side"):
            self.assertEqual(picture(0, camera).difference(picture(30016, camera)), 0)

    def test_spin_on_waves_counts_from_near_the_start(self):
        near, far = (self.shot(f"--wave 0 --at {at} --frames 5 --camera side", "200x120")
                     for at in (1, 30017))
        self.assertEqual(near.difference(far), 0)

    def test_the_bracket_halves_each_round(self):
        lengths = []
        for number in (1, 2, 3):
            points = self.shot(f"--at 5.2 --round {number} --zoom 1.4", "480x270").find(is_bracket)
            lengths.append(max(points)[0] - min(points)[0] + 9)  # its ends are under dots
        self.assertAlmostEqual(lengths[1] / lengths[0], 0.5, delta=0.05)
        self.assertAlmostEqual(lengths[2] / lengths[1], 0.5, delta=0.08)

    def test_the_bracket_stays_in_view_to_the_last_round(self):
        for number in (6, 10, 14, 18):
            points = self.shot(f"--at 5.2 --round {number}", "480x270").find(is_bracket)
            self.assertGreater(len(points), 8, number)
            self.assertLess(math.dist(centre(points), (240, 135)), 25, number)

    def test_on_a_formula_the_bracket_starts_as_the_whole_wheelbase(self):
        side = "--formula x^2/40 --at 0 --camera side"
        scale = SideView(self.shot(side, "480x270"), (0, 0)).scale
        for number, metres in ((1, 2), (2, 1)):
            picture = self.shot(f"{side} --round {number}", "480x270")
            points = picture.find(is_bracket)
            self.assertAlmostEqual((max(points)[0] - min(points)[0] + 9) / scale, metres, delta=0.1)

    def test_the_panel_hides_neither_the_scrape_nor_its_label(self):
        scene = "--profile driveway --vehicle b85 --trailer boat-trailer --worst --quality high"
        for camera in ("chase", "side"):
            picture = self.shot(f"{scene} --camera {camera} --panel", "960x540")
            right, bottom = map(max, zip(*picture.find(is_card)))
            for wanted, least in ((is_paint, 300), (lambda *rgb: rgb == (235, 20, 30), 60)):
                points = picture.find(wanted)
                self.assertGreater(len(points), least)
                self.assertTrue(all(x > right + 5 or y > bottom + 5 for x, y in points))

    def test_a_knife_edge_is_a_wheel_with_its_point_marked(self):
        picture = self.shot("--wave 0 --vehicle b85 --camera side", "480x270")
        for hub, point in zip(picture.pair(is_hub), picture.pair(is_contact)):
            self.assertAlmostEqual(hub[0], point[0], delta=1)
            self.assertGreater(point[1], hub[1] + 12)
            self.assertTrue(is_soil(*picture.at(point[0], point[1] + 8)))

    def test_each_quality_is_the_same_scene_with_the_same_sharp_text(self):
        best, *others = (self.shot(f"--panel --quality {level}", "480x270")
                         for level in ("best", "high", "medium", "low", "lowest"))
        self.assertEqual(best.difference(self.shot("--panel", "480x270")), 0)
        differences = [best.difference(other) for other in others]
        self.assertEqual(differences, sorted(set(differences)))
        self.assertTrue(0 < differences[0] and differences[-1] < 10, differences)
        for other in others:
            self.assertTrue(all(ours[45:500] == theirs[45:500]
                                for ours, theirs in zip(best.rows[15:150], other.rows[15:150])))

    def test_the_ghost_cuts_into_a_tight_trough_only(self):
        def depth(at):
            """How far the ghost's wheels reach into y = sin x, in metres."""
            scene = f"--wave 1 --radius 1.5 --wheelbase 4 --at {at} --camera side --zoom 1.2"
            rear = max(math.sin(at + u / 1000) + math.sqrt(1.5**2 - (u / 1000) ** 2)
                       for u in range(-1499, 1500))
            view = SideView(self.shot(scene), (at, rear), 4)
            left, top = view.pixel(0, 0)
            return max(math.sin((x - left) / view.scale) - (top - y) / view.scale
                       for x, y in self.shot(f"{scene} --ghost").find(is_ghost))

        self.assertGreater(depth(1.38), 0.15)
        self.assertLess(abs(depth(3.5)), 0.1)

    def test_a_scrape_is_red_where_it_happens(self):
        """A 0.3 m spike is the only thing that a belly 0.2 m up can hit."""
        spike = self.profile([(0, 0), (9.99, 0), (10, 0.3), (10.01, 0), (20, 0)])
        car = f"{spike} --radius 0.4 --at 7 --camera side"
        view = SideView(self.shot(f"{car} --clearance 0.2"), (7, 0.4))
        red = centre(view.picture.find(is_scrape))
        self.assertAlmostEqual(red[0], view.pixel(10, 0)[0], delta=3)
        self.assertEqual(self.shot(f"{car} --clearance 0.35").find(is_scrape), [])

    def test_a_scrape_that_needs_the_car_turned_round_is_marked_too(self):
        """On a ramp of 1 in 5 between levels, a long low nose meets the ramp going up it, and the
        level at the foot going down. The short tail meets nothing."""
        (self.folder / "nose.ini").write_text(
            "[vehicle]\nradius = 0.3\nwheelbase = 2\n"
            "[underside]\npoint = 0, 0.25\npoint = 2, 0.25\npoint = 3.2, 0.1\n")
        ramp = self.profile([(-10, 0), (0, 0), (10, 2)])
        picture = self.shot(f"{ramp} --vehicle nose.ini --at -4.5 --pan 2,0,0 --camera side")
        foot = SideView(picture, (-4.5, 0.3)).pixel(0, 0)[0]
        self.assertGreater(centre(picture.find(is_scrape))[0], foot + 5)
        self.assertLess(centre(picture.find(is_turned_scrape))[0], foot - 5)

    def test_every_crest_of_a_wave_is_marked_however_far_out(self):
        """The crests of 0.3 sin 2x are red and its troughs are not."""
        crest = (9000 + 0.25) * math.pi
        picture = self.shot(f"--wave 0.3,2 --radius 0.3 --clearance 0.1 --at {crest:.4f} "
                            "--camera side --zoom 0.35", "640x240")
        view = SideView(picture, (crest, 0.6))
        red = {int(x) for x, _ in picture.find(is_scrape)}
        for waves in (-2, -1, 1, 2):
            self.assertIn(int(view.pixel(crest + waves * math.pi, 0)[0]), red)
            self.assertNotIn(int(view.pixel(crest + (waves + 0.5) * math.pi, 0)[0]), red)

    def test_all_that_a_linkage_scrapes_is_marked(self):
        """A nose 0.1 m up meets a ramp of 1 in 2 at 0.2 m, and stays in it until the front wheel,
        1 m behind, has climbed. By then it has passed 0.6 m."""
        ramp = self.profile([(-20, 0), (0, 0), (1, 0.5), (20, 0.5)])
        picture = self.shot(f"{ramp} --radius 0.3 --wheelbase 3 --tandem 0.8 --clearance 0.1 "
                            "--front-overhang 1 --at -5 --pan 2.5,0,0 --camera side", "480x270")
        rear, _, front = sorted(picture.patches(is_hub, least=6))
        red = [-2 + (x - front[0]) * 3.4 / (front[0] - rear[0]) for x, _ in picture.find(is_scrape)]
        self.assertTrue(0.1 < min(red) < 0.3 and max(red) > 0.6, (min(red), max(red)))

    def test_the_low_loader_hangs_up_on_the_crossing_where_its_tractor_clears(self):
        scene = "--profile crossing --worst --camera side"
        self.assertGreater(len(self.shot(f"{scene} --vehicle low-loader").find(is_scrape)), 10)
        self.assertEqual(self.shot(f"{scene} --vehicle prime-mover").find(is_scrape), [])

    def test_the_car_casts_a_shadow(self):
        """From above, with the sun ahead: the road just behind the car is darker than ahead."""
        picture = self.shot("--wave 0 --look 0,89")
        behind, ahead = (sum(picture.at(200 + dx, 108)) for dx in (-100, 100))
        self.assertLess(behind, 0.7 * ahead)


class Gifs(Case):
    def gif(self, options):
        self.view(f"{options} --size 160x90 --out drive.gif")
        return Gif(self.folder / "drive.gif")

    def test_it_loops_and_its_colours_are_true(self):
        gif = self.gif("--at 1 --frames 6")
        self.assertEqual((gif.loops, gif.delays), (0, [4] * 6))
        self.assertLess(gif.first.difference(self.shot("--at 1", "160x90")), 3)

    def test_its_end_leads_back_to_its_start(self):
        frames = self.gif("--at 1 --speed 1.5 --frames 40").frames()
        steps = [a.difference(b) for a, b in zip(frames[:8], frames[1:])]
        self.assertGreater(frames[20].difference(frames[0]), 3 * max(steps))
        self.assertLess(frames[-1].difference(frames[0]), max(steps))

    def test_on_whole_waves_the_car_is_not_doubled_where_it_loops(self):
        """From the side, its paint has the same area at any pitch."""
        frames = self.gif("--wave 0.5 --camera side --speed 8").frames()
        areas = [len(frame.find(is_paint)) for frame in frames]
        self.assertGreater(min(areas), 0.85 * max(areas), areas)

    def test_it_lasts_as_long_as_the_drive(self):
        self.assertEqual(sum(self.gif("--wave 0 --from 1 --to 7 --speed 10").delays), 60)

    def test_no_screen_means_a_gif_that_replaces_nothing(self):
        (self.folder / "trundle.gif").write_text("mine")
        printed = self.view("--backend headless --size 64x48 --speed 20").stdout
        self.assertEqual(printed, f"{self.folder.resolve() / 'trundle-2.gif'}\n")
        self.assertGreater(len(Gif(self.folder / "trundle-2.gif").delays), 5)
        self.assertEqual((self.folder / "trundle.gif").read_text(), "mine")


if __name__ == "__main__":
    unittest.main()
