"""What the mouse does along a line. Things are found by their colours, as a person finds them."""

import math
import unittest

import harness
from desktop import Desktop
from viewing import SideView, is_hub

SIZE = "720x400"
SIDE = "--paused --camera side"


def is_knob(red, green, blue):
    return (red, green, blue) == (90, 220, 240)


def is_button(red, green, blue):
    return (red, green, blue) == (74, 90, 112)


def is_tag(red, green, blue):
    return min(red, green, blue) > 240 and red > blue


def is_handle(red, green, blue):
    return (red, green, blue) == (0, 160, 170)


class Mouse(Desktop):
    def test_the_car_stays_under_the_pointer(self):
        self.open(f"--wave 0.2 --at 0 {SIDE} --zoom 0.6 --no-panel", SIZE)
        before = SideView(self.picture(), (0, 0))
        x, y = before.hubs[0]
        state = self.drag((x, y), (x + 120, y + 30))
        self.assertAlmostEqual(float(state["at"]), 120 / before.scale, delta=0.02)
        self.assertEqual(state["camera"], "side")
        self.assertAlmostEqual(self.picture().pair(is_hub)[0][0], x + 120, delta=1.5)

    def test_it_can_be_dragged_in_perspective_too(self):
        self.open("--wave 0 --at 0 --no-panel --paused")
        state = self.drag((160, 100), (200, 90))
        self.assertEqual(state["camera"], "chase")
        self.assertGreater(float(state["at"]), 0.5)

    def test_zoom_goes_towards_the_pointer(self):
        self.open(f"--wave 0 {SIDE} --no-panel", SIZE)
        rear, front = self.picture().pair(is_hub)
        zoomed = self.picture("mousemove {:.0f} {:.0f} click --repeat 3 4".format(*front))
        self.assertLess(math.dist(zoomed.pair(is_hub)[1], front), 1.5)
        self.assertAlmostEqual(math.dist(*zoomed.pair(is_hub)) / math.dist(rear, front), 1.12**3,
                               delta=0.02)
        again = self.shot(" ".join(self.line()), SIZE)
        self.assertLess(math.dist(again.pair(is_hub)[1], front), 1.5)

    def test_a_point_is_moved_and_saved(self):
        ground = self.profile([(-20, 0), (2, 0), (3, 0), (4, 0), (20, 0)])
        (self.folder / "ground.csv").write_text("mine")
        self.open(f"{ground} --at -1 {SIDE} --zoom 0.6", SIZE)
        picture = self.picture()
        view = SideView(picture, (-1, 0.5))
        handles = picture.patches(is_handle)
        self.assertEqual(len(handles), 3)
        self.drag(handles[1], view.pixel(3.4, 0.6))
        self.drag(handles[0], view.pixel(4.5, -0.3))  # it cannot pass its neighbour
        self.xdotool("key e")
        self.assertEqual(self.next_line(self.viewer), f"{self.folder.resolve()}/ground-2.csv\n")
        self.assertEqual((self.folder / "ground.csv").read_text(), "mine")
        heading, *rows = (self.folder / "ground-2.csv").read_text().splitlines()
        self.assertEqual(heading, "Station (m),Elevation (m)")
        for row, point in zip(rows, [(-20, 0), (3.4, -0.3), (3.4, 0.6), (4, 0), (20, 0)],
                              strict=True):
            self.assertLess(math.dist(map(float, row.split(",")), point), 0.04)
        harness.run(harness.BIN / "trundle", "place", "--profile", self.folder / "ground-2.csv")
        self.assertEqual(self.picture("key BackSpace").patches(is_handle), handles)

    def points(self):
        return [tuple(map(float, row.split(","))) for row in self.saved().read_text().split()[3:]]

    def test_points_are_added_deleted_and_undone(self):
        start = [(-20, 0), (3, 0), (20, 0)]
        self.open(f"{self.profile(start)} --at -1 {SIDE} --zoom 0.6", SIZE)
        view = SideView(self.picture(), (-1, 0.5))
        self.drag(view.pixel(2, 0), view.pixel(2, -0.5))
        added = self.points()
        self.assertLess(math.dist(added[1], (2, -0.5)), 0.04)
        self.assertEqual(added[:1] + added[2:], start)
        self.assertGreater(len(self.picture().find(is_tag)), 1000, "no grades beside it")
        self.click(view.pixel(3, 0))
        self.after("key Delete")
        self.assertEqual(self.points(), added[:2] + added[3:])
        self.after("mousemove {:.0f} {:.0f} key Insert".format(*view.pixel(2.5, 1)))
        self.assertLess(math.dist(self.points()[2], (2.5, 1)), 0.04)
        self.after("key z z")
        self.assertEqual(self.points(), added)
        self.assertEqual(self.after()["profile"], "ground-4.csv")
        self.after("key z z")
        self.assertEqual(self.points(), start)

    def test_the_panel_shields_the_points_behind_it(self):
        points = [(-20, 12.4), (-6.5, 14.1), (-2, 12.4), (20, 12.4)]
        self.open(f"{self.profile(points)} --at 0 {SIDE} --zoom 0.4", SIZE)
        hidden = SideView(self.picture(), (0, 12.9)).pixel(-6.5, 14.1)
        self.assertEqual(self.drag(hidden, (500, 300))["camera"], "side")
        self.assertEqual(self.points(), points)

    def test_another_ground_ends_the_drag_of_a_point(self):
        self.open(f"{self.profile([(-20, 0), (3, 0), (20, 0)])} --at -1 {SIDE} --zoom 0.6", SIZE)
        hold = "mousemove {:.0f} {:.0f} mousedown 1".format(*self.picture().patches(is_handle)[0])
        self.assertIn("wave", self.after(f"{hold} key o i mousemove 600 100 mouseup 1"))

    def test_sliders_examples_and_reset(self):
        self.open(f"--wave 0.1 --at 1 {SIDE}", SIZE)
        start, picture = self.after(), self.picture()
        radius, wheelbase = picture.patches(is_knob)
        self.assertEqual(self.drag(radius, (0, radius[1]))["radius"], "0.00000")
        self.assertEqual(self.drag(wheelbase, (700, 300))["wheelbase"], "6.00000")

        buttons = picture.patches(is_button)
        _, next_ground, last_vehicle, next_vehicle = buttons[:4]
        state = self.click(next_ground)
        self.assertEqual((state["profile"], state["wheelbase"]), ("crossing", "6.00000"))
        state = self.click(next_vehicle)
        self.assertEqual((state["profile"], state["vehicle"]), ("crossing", "b85"))
        self.assertAlmostEqual(float(state["wheelbase"]), 2.8, delta=1e-4)
        self.assertEqual(self.click(last_vehicle)["vehicle"], "tractor")
        self.assertEqual(self.click(self.picture().patches(is_button)[-2]), start)

    def test_every_example_can_be_shown(self):
        self.open("--paused")
        for key, option, command in (("o", "profile", "grounds"), ("m", "vehicle", "vehicles")):
            names = {file.stem for file in (harness.SOURCE / "docs/examples" / command).iterdir()}
            self.assertEqual({self.after(f"key {key}").get(option) for _ in names}, names)


if __name__ == "__main__":
    harness.require("Xvfb", "xdotool")
    unittest.main()
