"""The window under a real Wayland compositor, Weston, which itself shows on the test's X server.

It takes Debian's GLFW for Wayland, or the one in the folder that $TRUNDLE_GLFW_FOLDER names, such
as 3.4 from `tools/private-apt --suite trixie --no-depends FOLDER libglfw3`."""

import os
import signal
import subprocess
import unittest

import harness
from desktop import PATIENCE, Desktop
from pi import debian
from viewing import VIEW, is_paint, read_png


def glfw_folder():
    """It cannot be installed beside the GLFW for X11, so it is only unpacked."""
    arch = harness.run("dpkg", "--print-architecture").stdout.strip()
    return next(debian.unpack("glfw-wayland", ["libglfw3-wayland"], arch).rglob("libglfw.so.3"))


class Wayland(Desktop):
    def compose(self, options):
        settings = self.folder / "weston.ini"
        settings.write_text("[shell]\npanel-position=none\nstartup-animation=none\nlocking=false\n")
        runtime = {**self.environment, "XDG_RUNTIME_DIR": str(self.folder)}
        weston = self.start("weston", "--backend=x11-backend.so", "--use-pixman", "--socket=test",
                            f"--config={settings}", "--width=320", "--height=200",
                            *options.split(), env=runtime, stderr=subprocess.DEVNULL)
        self.addCleanup(weston.kill)
        self.until((self.folder / "test").exists)
        folder = os.environ.get("TRUNDLE_GLFW_FOLDER")
        if folder is None:
            (self.folder / "libglfw.so.3").symlink_to(glfw_folder())
        self.client = {**os.environ, "XDG_RUNTIME_DIR": str(self.folder), "WAYLAND_DISPLAY": "test",
                       "LD_LIBRARY_PATH": folder or str(self.folder)}

    def test_a_size_counts_pixels_on_a_dense_screen(self):
        self.compose("--scale=2")
        self.view("--backend glfw --size 160x100 --frames 30 --no-smoothing --out a.png",
                  env=self.client)
        picture = read_png(self.folder / "a.png")
        self.assertEqual((picture.width, picture.height), (160, 100))
        self.assertGreater(len(picture.find(is_paint)), 200)

    def test_a_hidden_window_obeys_a_signal(self):
        def shows_car():
            return len(self.screen(320, 200).find(is_paint)) > 200

        def shows_car_when_touched():
            self.xdotool("mousemove 5 5 mousemove 6 6")
            return shows_car()

        self.compose("--idle-time=3")
        viewer = self.start(VIEW, *"--no-smoothing --no-panel --size 200x120 --camera side".split(),
                            env=self.client)
        self.addCleanup(viewer.kill)
        self.until(shows_car_when_touched)
        self.until(lambda: not shows_car())  # left alone, the screen fades and sleeps
        self.xdotool("sleep 2")
        viewer.send_signal(signal.SIGTERM)
        self.assertEqual(viewer.wait(PATIENCE), -signal.SIGTERM)


if __name__ == "__main__":
    harness.require("Xvfb", "xdotool", "weston", "dpkg")
    unittest.main()
