"""The viewer, built for a Pi's processor and without GLFW, draws what this machine's build does."""

import sys
import tempfile
import unittest
from pathlib import Path

import cross
from picture import Picture, drawn_here

TARGET = {"arm64": cross.ARM64, "armv6": cross.ARMV6}[sys.argv.pop(1)]
VIEW = ["--size", "320x240", "--camera", "side", "--no-smoothing"]


class Cross(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.viewer = cross.build_viewer(TARGET, cls.folder)

    def run_viewer(self, *options, status=0):
        return cross.run(TARGET, cross.sysroot(TARGET), {"GALLIUM_DRIVER": "softpipe"},
                         self.viewer, *options, status=status)

    def test_a_frame(self):
        file = self.folder / "arm.png"
        result = self.run_viewer(*VIEW, "--at", "2", "--out", file, "--stats")
        self.assertIn("renderer: softpipe", result.stdout)
        frame = Picture.from_png(file)
        self.assertTrue(frame.shows_car())
        self.assertTrue(frame.matches(drawn_here(self.folder / "same.png", *VIEW, "--at", "2")))
        self.assertFalse(frame.matches(drawn_here(self.folder / "other.png", *VIEW, "--at", "3")))

    def test_it_has_the_console_but_no_window(self):
        self.assertNotIn(b"libglfw.so", self.viewer.read_bytes())
        self.assertIn("no glfw back end", self.run_viewer("--backend", "glfw", status=2).stderr)
        refusal = self.run_viewer("--device", self.folder / "card", status=2)
        self.assertIn("/dev/dri", refusal.stderr)


if __name__ == "__main__":
    unittest.main()
