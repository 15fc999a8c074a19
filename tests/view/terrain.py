"""What the pixels show on a surface. Expected places come from geometry, worked out here."""

import math
import statistics
import unittest

from viewing import Case, Gif, centre, is_contact, is_hub, is_scrape

CAR = "--radius 0.3125 --wheelbase 2.75 --track 1.5"
FROM_ABOVE = "--look 0,89"


def is_tyre(red, green, blue):
    return max(red, green, blue) < 75 and blue >= red


def is_rock(red, green, blue):
    return 60 < red < 150 and max(red, green, blue) - min(red, green, blue) < 16


def is_path(red, green, blue):
    return min(red, green, blue) > 228


class Terrain(Case):
    def grid(self, height, name="ground.asc"):
        """Nodes 0.25 m apart, from 0 to 20 m each way."""
        head = "ncols 81\nnrows 81\nxllcenter 0\nyllcenter 0\ncellsize 0.25\nNODATA_value -9999\n"
        rows = (" ".join(str(height(column / 4, row / 4)) for column in range(81))
                for row in reversed(range(81)))
        (self.folder / name).write_text(head + "\n".join(rows) + "\n")
        return name

    def on(self, height, options, size="400x240"):
        return self.shot(f"--surface {self.grid(height)} {options}", size)

    def test_a_wheel_on_a_block_rises_and_its_neighbour_stays(self):
        def hubs(block):
            picture = self.on(lambda e, n: block * (12 <= e <= 13.5 and n < 9.75),
                              f"{CAR} --at 10,10 --look 0,0 --zoom 1.3", "480x270")
            (x0, y0), (x1, y1) = picture.pair(is_hub)
            return (y0 - y1) / (x1 - x0) * 2.75

        self.assertAlmostEqual(hubs(0), 0, delta=0.01)
        # The tyre leans on its rim's edge, so its hub, which stands proud of it, rises a bit more.
        self.assertAlmostEqual(hubs(0.25), 0.26, delta=0.025)

    def test_the_front_wheels_steer_as_ackermann_has_it(self):
        def angle_of_front_right(steer):
            picture = self.on(lambda e, n: 0, f"--vehicle rover --at 10,10 --steer {steer} "
                              f"{FROM_ABOVE} --zoom 2.5 --pan 0.145,0,0.12")
            points = [p for p in picture.find(is_tyre) if math.dist(p, (200, 120)) < 60]
            x, y = centre(points)
            mean = statistics.fmean
            return -math.atan2(2 * mean((a - x) * (b - y) for a, b in points),
                               mean((a - x)**2 - (b - y)**2 for a, b in points)) / 2

        for steer in (0.45, -0.45):
            wanted = math.atan2(0.3 * math.sin(steer),
                                0.3 * math.cos(steer) + 0.12 * math.sin(steer))
            self.assertAlmostEqual(angle_of_front_right(steer), wanted, delta=0.08)

    def test_contours_lie_at_round_elevations(self):
        """The ground rises 2 m, so they are 0.1 m apart: one for each metre east."""
        picture = self.on(lambda e, n: 100 + e / 10, f"{CAR} --at 10.5,10 {FROM_ABOVE}")
        (rear, y), (front, _) = picture.pair(is_contact)
        metre = (front - rear) / (2.75 * math.cos(math.atan(0.1)))
        row = [sum(picture.at(x, y + 25)) for x in range(picture.width)]
        first = rear - 0.3125 * math.sin(math.atan(0.1)) * metre  # a contact is uphill of its axle
        for east in (10, 11, 12, 13):
            x = round(first + (east - 10.5) * metre)
            darkest = min(range(x - 9, x + 10), key=row.__getitem__)
            self.assertAlmostEqual(darkest, x, delta=2.5)

    def test_a_rock_between_the_tracks_is_marked_if_it_scrapes(self):
        def picture(clearance):
            return self.on(lambda e, n: 0.1875 * ((e, n) == (11.5, 10)),
                           f"{CAR} --clearance {clearance} --at 10,10 {FROM_ABOVE}")

        low, high = picture(0.125), picture(0.2)
        (rear, _), (front, _) = high.pair(is_contact)
        self.assertAlmostEqual(centre(low.find(is_scrape))[0], rear + (front - rear) * 1.5 / 2.75,
                               delta=4)
        self.assertEqual(high.find(is_scrape), [])

    def test_it_casts_a_shadow(self):
        """The sun is in the east-south-east."""
        picture = self.on(lambda e, n: 0, f"{CAR} --at 10,10 {FROM_ABOVE}")
        west, east = (sum(picture.at(200 + dx, 108)) for dx in (-78, 78))
        self.assertLess(west, 0.7 * east)

    def test_its_shadow_is_not_on_a_wall_that_is_nearer_the_sun(self):
        picture = self.shot(f"--surface {self.kerb(0.4)} --vehicle leo --at 7.76,10 "
                            "--heading 90deg --look 0,50")
        top = [picture.at(x, y) for x in range(140, 260) for y in range(140, 175)]
        reds = [red for red, green, _ in top if red > green]  # not the contacts
        self.assertGreater(min(reds), 0.85 * statistics.median(reds))

    def test_a_long_curved_wall_is_drawn_where_the_vehicle_is(self):
        """Its last few of 6,000 pieces pass 3 m north of the car."""
        turns = (i / 1000 - 6 for i in range(6100))
        (self.folder / "walls.csv").write_text("east,north\n" + "".join(
            f"{30 * math.sin(turn):.4f},{33 - 30 * math.cos(turn):.4f}\n" for turn in turns))
        picture = self.shot(f"--walls walls.csv {CAR} --at 0,0 --look 0,60 --zoom 0.5")
        wall = picture.find(lambda red, green, blue: red + 10 < blue < 170 and red > 70)
        self.assertGreater(sum(x < 150 for x, _ in wall), 300)

    def test_a_vehicle_with_no_underside_follows_a_path(self):
        (self.folder / "path.csv").write_text("east,north\n5,10\n15,10\n")
        picture = self.on(lambda e, n: 0, f"{CAR} --path path.csv {FROM_ABOVE}")
        self.assertGreater(sum(x > 330 for x, _ in picture.find(is_path)), 50)

    def test_a_warning_about_a_path_comes_once(self):
        (self.folder / "road.xml").write_text(
            '<LandXML><Units><Metric linearUnit="meter"/></Units><Alignments>'
            '<Alignment name="road" length="30" staStart="0"><CoordGeom><Line><Start>10 -5</Start>'
            "<End>10 25</End></Line></CoordGeom></Alignment></Alignments></LandXML>")
        said = self.view(f"--surface {self.kerb(0)} --vehicle b85 --path road.xml --size 16x16 "
                         "--out a.png")
        self.assertEqual(said.stderr.count("only the part"), 1, said.stderr)

    def test_a_drape_and_a_hole_lie_where_their_files_put_them(self):
        self.grid(lambda e, n: -0.01 if e > 13 and n > 12 else -9999, "map.asc")
        picture = self.on(lambda e, n: -9999 if e < 7 and n < 8 else 0,
                          f"{CAR} --at 9,10 {FROM_ABOVE} --zoom 0.5 --drape map.asc")
        scraped = picture.find(lambda red, green, blue: red > green + 40 and blue > green + 20)
        hole = picture.find(lambda *colour: colour == (214, 228, 236))
        self.assertTrue(scraped and all(x > 230 and y < 100 for x, y in scraped))
        self.assertGreater(sum(x < 160 and y > 140 for x, y in hole), 3000)
        self.assertEqual(sum(160 < x < 300 for x, y in hole), 0)

    def test_a_path_is_replayed_from_its_worst_scrape(self):
        (self.folder / "path.csv").write_text("east,north\n10,5\n10,17\n")
        scene = f"{CAR} --clearance 0.125 --path path.csv {FROM_ABOVE}"

        def picture(options):
            return self.on(lambda e, n: 0.1875 * ((e, n) == (10, 8)), f"{scene} {options}")

        self.assertLess(abs(centre(picture("--worst").find(is_scrape))[0] - 200), 50)
        # The rock is 3 m along. With the front axle at 8 m, it lies 2.25 m behind the rear one.
        past = picture("--along 8")
        (rear, _), (front, _) = past.pair(is_contact)
        self.assertAlmostEqual(centre(past.find(is_scrape))[0], rear - (front - rear) * 2.25 / 2.75,
                               delta=4)
        ahead = [y for x, y in past.find(is_path) if x > front + 40]
        self.assertTrue(ahead and all(abs(y - 120) < 3 for y in ahead))
        self.assertEqual(picture("--along 7.2 --speed 10 --frames 3").difference(past), 0)

    def test_an_upright_face_is_drawn_upright(self):
        """Seen along it from just above its top, it has no width, where a sampled one would."""
        def columns(look):
            picture = self.shot(f"--surface {self.kerb(0.5)} {CAR} --at 1,10 --pan 5.625,0,0 "
                                f"--look {look} --zoom 2.5 --quality high")
            return {x for x, y in picture.find(is_rock) if y > 125}

        self.assertLess(len(columns("0,25")), 4)
        self.assertGreater(len(columns("-25,25")), 40)

    def test_a_tyre_has_its_width(self):
        def width(metres):
            picture = self.on(lambda e, n: 0, f"--vehicle leo --tyre-width {metres} --at 10,10 "
                              f"{FROM_ABOVE} --zoom 1.3")
            rows = [y for x, y in picture.find(is_tyre)]
            return max(rows) - min(rows)

        # From the outside of one tyre to the outside of the other, 0.358 m apart.
        self.assertAlmostEqual(width(0.12) / width(0.04), 0.478 / 0.398, delta=0.03)

    def test_a_rocker_bogie_stands_on_six_wheels_with_its_front_pair_on_a_step(self):
        picture = self.on(lambda e, n: 0.06 * (e >= 10.5), "--vehicle osr --at 10,10 --look 0,0 "
                          "--zoom 1.5", "480x270")
        rear, middle, front = sorted(picture.patches(is_hub, least=6))
        scale = (front[0] - rear[0]) / 0.584
        self.assertAlmostEqual((rear[1] - front[1]) / scale, 0.06, delta=0.008)
        self.assertAlmostEqual((middle[0] - rear[0]) / scale, 0.31, delta=0.02)
        self.assertLess((rear[1] - middle[1]) / scale, 0.025)

    def test_poses_are_replayed_in_reverse_too_and_walls_are_drawn(self):
        (self.folder / "poses.csv").write_text("east,north,heading\n0,0,0\n4,0,0\n-2,0,0\n")
        (self.folder / "walls.csv").write_text("east,north\n-1,3\n1,3\n")

        def wall(options):
            picture = self.shot(f"--walls walls.csv --poses poses.csv {CAR} --look 0,60 --zoom 0.5 "
                                f"{options}")
            return centre(picture.find(lambda red, green, blue: red + 10 < blue < 170 and red > 70))

        self.assertLess(wall("--along 4")[0], wall("")[0] - 40)
        self.assertAlmostEqual(wall("--speed 50 --frames 5")[0], wall("")[0], delta=1)

    def test_the_plan_has_north_up_and_the_vehicle_in_its_place(self):
        picture = self.on(lambda e, n: 0, f"{CAR} --at 3,15 --panel", "640x400")
        # It is 108 pixels square, 8 from the corner, and shows 2 % more than the map each way.
        arrow = [p for p in picture.find(lambda *rgb: rgb == (250, 104, 22)) if p[0] > 520]
        wanted = (524 + 108 * (4.375 + 0.4) / 20.8, 284 + 108 * (5 + 0.4) / 20.8)
        self.assertLess(math.dist(centre(arrow), wanted), 4)

    def test_the_tour_makes_a_gif(self):
        self.view("--surface yard --vehicle rover --size 96x64 --no-smoothing --speed 1 "
                  "--frames 8 --out tour.gif")
        frames = Gif(self.folder / "tour.gif").frames()
        self.assertEqual(len(frames), 8)
        self.assertGreater(frames[5].difference(frames[0]), 1)


if __name__ == "__main__":
    unittest.main()
