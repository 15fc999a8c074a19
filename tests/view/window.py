"""The keys and the window itself."""

import math
import signal
import time
import unittest

import harness
from desktop import PATIENCE, Desktop
from viewing import VIEW, centre, is_hub, is_notice, is_paint, read_png


def is_key_name(red, green, blue):
    return red > 200 and 150 < green < 205 and 55 < blue < 110


class Window(Desktop):
    def test_keys(self):
        self.open("--wave 0 --at 1 --paused --stats")
        self.assertAlmostEqual(float(self.after("key period period")["at"]), 1.08, delta=1e-4)
        self.assertAlmostEqual(float(self.after("key comma")["at"]), 1.04, delta=1e-4)
        self.xdotool("keydown Right")
        self.until(lambda: float(self.after()["at"]) > 1.5)
        self.xdotool("keyup Right keydown Left")
        self.until(lambda: float(self.after()["at"]) < 1)
        self.assertEqual(self.after("keyup Left key Home")["at"], "1.00000")
        self.assertNotIn("paused", self.after("key r space"))
        self.until(lambda: float(self.after()["at"]) > 1.2)
        self.assertEqual(self.after("key space")["at"], self.after("sleep 0.2")["at"])

        state = self.after("key t h u u f 3")
        self.assertAlmostEqual(float(state["radius"]), 0.55, delta=1e-4)
        self.assertAlmostEqual(float(state["wheelbase"]), 2 / 1.1, delta=1e-4)
        self.assertGreater(float(state["wave"].split(",")[0]), 0)
        self.assertEqual((state["camera"], state["ghost"]), ("orbit", ""))
        state = self.after("key b b b n")
        self.assertEqual((state["camera"], state["round"]), ("side", "2"))
        self.assertNotIn("construction", self.after("key c"))

        self.xdotool("key q")
        self.assertEqual(self.viewer.wait(PATIENCE), 0)
        self.assertIn(b"backend: glfw", self.viewer.stdout.read())

    def test_mouse(self):
        self.open("--wave 0 --at 0 --paused --look 40,10 --no-panel")
        drag = "mousedown {0} mousemove_relative {1} mouseup {0}".format
        bearing, elevation = map(float, self.after(drag(1, "-- -50 20"))["look"].split(","))
        self.assertTrue(bearing > 50 and elevation > 15)
        self.assertGreater(float(self.after("click 4 click 4")["zoom"]), 1.2)
        self.assertAlmostEqual(float(self.after(drag(3, "50 0"))["at"]), 0.5, delta=1e-3)
        self.assertNotIn("paused", self.after("click 2"))
        self.viewer.send_signal(signal.SIGTERM)
        self.assertEqual(self.viewer.wait(PATIENCE), -signal.SIGTERM)

    def test_what_enter_prints_brings_the_view_back(self):
        (self.folder / "it's.ini").write_text("[vehicle]\nradius = 0.3\nwheelbase = 2.5\n")
        for options, keys in (("--formula x^2/40*(x>0) --veh it's.ini --height 1", "period 2"),
                              ("--surface yard --vehicle rover --at 9,5", "period period 3"),
                              ("--surface crossover --vehicle b85 --trailer caravan --at 15,15 "
                               "--steer 0.5 --look 0,80", "period " * 40),
                              ("--wave 0.2 --vehicle b85 --trailer caravan --track 2", "o m t")):
            with self.subTest(options):
                self.open(f"{options} --paused --no-panel")
                words = self.line(f"key {keys}")
                shown = self.picture("key Page_Up Page_Down p p")
                self.xdotool("key q")
                self.viewer.wait(PATIENCE)
                harness.run(VIEW, *words, *"--size 320x200 --quality high --out a.png".split(),
                            cwd=self.folder)
                self.assertLess(shown.difference(read_png(self.folder / "a.png")), 0.5, words)

    def test_signs_follow_the_layout(self):
        """X numbers its keys as the kernel does, plus 8."""
        q, m, comma, slash, right_bracket = 24, 58, 59, 61, 35
        self.open("--wave 0 --at 1 --paused --camera side")

        def layout(*words):
            harness.run("setxkbmap", *words, env=self.environment)

        self.after()
        layout("de")
        self.assertLess(float(self.after(f"key {slash}")["zoom"]), 0.95)
        self.assertEqual(self.after(f"key {right_bracket}")["zoom"], "1")
        layout("fr")
        state = self.after(f"keydown Shift_L key {comma} keyup Shift_L")
        self.assertAlmostEqual(float(state["at"]), 1.04, delta=1e-4)
        self.assertAlmostEqual(float(self.after(f"key {m}")["at"]), 1, delta=1e-4)
        layout("us", "-variant", "dvorak")
        self.assertIn("at", self.after(f"key {q}"))
        self.xdotool("key q")
        self.assertEqual(self.viewer.wait(PATIENCE), 0)

    def test_nothing_is_drawn_while_nothing_changes(self):
        self.open("--paused --stats")
        self.after("sleep 1 mousemove 290 30 sleep 1")
        self.xdotool("key q")
        self.assertRegex(self.viewer.stdout.read().decode(), r"frames: [1-5]\n")

    def test_a_key_that_can_do_nothing_says_so(self):
        self.open("--profile hump --paused --no-panel --construction --radius 0", "480x200")
        for key in "x", "u", "g", "z":
            with self.subTest(key):
                quiet = len(self.picture("key 2").find(is_notice))
                self.assertGreater(len(self.picture(f"key {key}").find(is_notice)), quiet + 40)

    def test_a_key_jumps_to_the_worst_scrape(self):
        """A belly is lowest over the higher of two crests when it straddles it evenly."""
        crests = self.profile([(0, 0), (5, 0.8), (10, 0), (20, 0), (25, 1.5), (30, 0), (40, 0)])
        self.open(f"{crests} --radius 0 --clearance 0.1 --paused")
        self.xdotool("key x")
        self.until(lambda: abs(float(self.after()["at"]) - 24) < 0.1)

    def test_a_search_that_takes_minutes_holds_up_no_key(self):
        self.open("--wave 0.5 --wave 0.1,3 --wave 0.02,20 --vehicle refuse-truck --paused")
        self.assertLess(float(self.after("key g g g g")["radius"]), 0.4)
        self.xdotool("key q")
        self.assertEqual(self.viewer.wait(PATIENCE), 0)

    def test_speed_does_not_depend_on_frame_rate(self):
        """Stopped for most of the time, it draws next to no frames and goes as far."""
        self.open("--wave 0 --speed 3")
        self.until(lambda: float(self.after()["at"]) > 0)
        clock = [time.monotonic()]
        first = float(self.after()["at"])
        clock.append(time.monotonic())
        for _ in range(3):
            self.viewer.send_signal(signal.SIGSTOP)
            time.sleep(0.6)
            self.viewer.send_signal(signal.SIGCONT)
            self.after()
        clock.append(time.monotonic())
        self.after()
        gone = float(self.after()["at"]) - first
        # It is timed from the start of a frame, which is up to one frame before it hears a key.
        self.assertGreater(gone, 3 * (clock[2] - clock[1]))
        self.assertLess(gone, 3 * (time.monotonic() - clock[0] + 0.5))

    def test_resizing_keeps_the_car_whole_and_in_proportion(self):
        self.open("--wave 0 --paused --camera side --no-panel")

        def wheelbase(width, height):
            self.xdotool(f"windowsize --sync {self.window} {width} {height}")
            for _ in range(3):
                self.after()
            picture = self.screen(width, height)
            self.assertAlmostEqual(centre(picture.pair(is_hub))[0], width / 2, delta=1)
            self.assertGreater(len(picture.find(is_paint)), 500)
            return math.dist(*picture.pair(is_hub))

        self.assertAlmostEqual(wheelbase(800, 440) / wheelbase(340, 220), 2, delta=0.03)

    def test_text_grows_on_a_dense_screen(self):
        def lettering(dots_per_inch):
            harness.run("xrdb", "-nocpp", input=f"Xft.dpi: {dots_per_inch}\n", env=self.environment)
            self.open("--paused --camera side", "1100x700")
            picture = self.picture("key p k")
            self.xdotool("key Escape")
            self.assertEqual(self.viewer.wait(PATIENCE), 0)
            return len(picture.find(is_key_name))

        self.assertGreater(lettering(192), 1.5 * lettering(96))


if __name__ == "__main__":
    harness.require("Xvfb", "xdotool", "xrdb", "setxkbmap")
    unittest.main()
