"""The real window, on an X server of the test's own, driven by xdotool. Enter makes the viewer
print its state, and the server keeps its screen in a file."""

import math
import os
import select
import signal
import struct
import subprocess
import time
import unittest

import harness
from viewing import VIEW, Case, Picture, centre, is_hub, is_paint

PATIENCE = 60


def is_key_name(red, green, blue):
    return red > 200 and 150 < green < 205 and 55 < blue < 110


class Window(Case):
    def start(self, *command, **how):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0, **how)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def next_line(self, process):
        self.assertTrue(select.select([process.stdout], [], [], PATIENCE)[0], "no answer")
        return process.stdout.readline().decode()

    def setUp(self):
        super().setUp()
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1100x700x24", "-noreset",
                            "-nolisten", "tcp", "-fbdir", self.folder, stderr=subprocess.DEVNULL)
        self.environment = {**os.environ, "DISPLAY": f":{int(self.next_line(server))}"}

    def xdotool(self, words):
        return harness.run("xdotool", *words.split(), env=self.environment, timeout=PATIENCE).stdout

    def open(self, options, size="320x200"):
        self.viewer = self.start(VIEW, "--size", size, *options.split(), cwd=self.folder,
                                 env=self.environment)
        self.window = self.xdotool("search --sync --onlyvisible --name ^trundle$").strip()
        self.xdotool(f"windowmove {self.window} 0 0 windowfocus --sync {self.window} "
                     "mousemove 100 100")

    def after(self, actions=""):
        """The viewer's state, by option, once it has taken these in."""
        self.xdotool(f"{actions} key Return")
        options = (part.split() + [""] for part in self.next_line(self.viewer).split("--")[1:])
        return {words[0]: words[1] for words in options}

    def screen(self, width, height):
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        start, stride, rows = header[0] + 12 * header[19], header[12], []
        for y in range(height):
            line, row = data[start + y * stride:][:4 * width], bytearray(3 * width)
            row[0::3], row[1::3], row[2::3] = line[2::4], line[1::4], line[0::4]
            rows.append(bytes(row))
        return Picture(rows)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.1)
        return result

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
        self.open("--wave 0 --at 0 --paused --look 40,10")
        drag = "mousedown {0} mousemove_relative {1} mouseup {0}".format
        bearing, elevation = map(float, self.after(drag(1, "50 20"))["look"].split(","))
        self.assertTrue(bearing < 30 and elevation > 15)
        self.assertGreater(float(self.after("click 4 click 4")["zoom"]), 1.2)
        self.assertAlmostEqual(float(self.after(drag(3, "50 0"))["at"]), 0.5, delta=1e-3)
        self.assertNotIn("paused", self.after("click 2"))
        self.viewer.send_signal(signal.SIGTERM)
        self.assertEqual(self.viewer.wait(PATIENCE), -signal.SIGTERM)

    def test_a_key_jumps_to_the_worst_scrape(self):
        """A belly is lowest over the higher of two crests when it straddles it evenly."""
        crests = self.profile([(0, 0), (5, 0.8), (10, 0), (20, 0), (25, 1.5), (30, 0), (40, 0)])
        self.open(f"{crests} --radius 0 --clearance 0.1 --paused")
        self.xdotool("key x")
        self.until(lambda: abs(float(self.after()["at"]) - 24) < 0.1)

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
            for _ in range(3):
                self.after()
            picture = self.screen(1100, 700)
            self.xdotool("key Escape")
            self.assertEqual(self.viewer.wait(PATIENCE), 0)
            return len(Picture(picture.rows[500:]).find(is_key_name))

        self.assertGreater(lettering(192), 1.5 * lettering(96))


if __name__ == "__main__":
    harness.require("Xvfb", "xdotool", "xrdb")
    unittest.main()
