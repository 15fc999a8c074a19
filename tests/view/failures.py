"""When something goes wrong the viewer says what to do, and leaves no half-written file."""

import os
import resource
import signal
import subprocess
import time
import unittest

from viewing import VIEW, Case

SMALL = "--size 160x90"


class Failures(Case):
    def refused(self, options, message, **how):
        before = sorted(self.folder.iterdir())
        result = self.view(options, status=2, **how)
        self.assertRegex(result.stderr, message)
        self.assertEqual(result.stderr.count("trundle-view:"), 1, result.stderr)
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_bad_options(self):
        for options, message in {
            "--size 0x0": "--size.*1280x720",
            "--size 640": "--size",
            "--size 640x99999999999999999999": "--size",
            "--frames 0": "--frames",
            "--camera drone": "chase",
            "--look 10": "--look",
            "--look 10,10 --camera side": "--camera orbit",
            "--quality ultra": "best",
            "--quality best --no-smoothing": "--no-smoothing",
            "--surface yard --start 1": "along a line",
            "--surface yard --at 5,5 --articulation 0.1": "each --trailer",
            "--trailer caravan --articulation 30": "deg",
            "--zoom 0": "--zoom",
            "--speed 0": "--paused",
            "--device card0": "--backend kms",
            "--worst": "--clearance",
            "--pan 1,2": "--pan",
            "--vehicle tractor --ghost": "one size",
            "--path a.csv": "--surface",
            "--along 1": "--path",
            "--value share": "--drape",
            "--surface yard --round 2": "along a line",
            "--surface yard --worst": "--path",
            "--surface yard --path a.csv --at 1,1": "--along",
            "--surface yard --at 50,50": "off the surface",
            "--surface yard --at 19.5,5": "surface ends",
            "--surface yard --wheelbase 40": "nowhere",
            "--surface yard --drape map.png": r"\.tif",
            "--at 32767": "out of range",
            "--wave 1 --radius 1.5 --by contact --at 4.7124": "touch",
        }.items():
            with self.subTest(options):
                self.refused(f"--backend headless --out a.png {options}", message)
        self.refused("--out a.jpg", r"\.png or \.gif")

    def test_no_desktop(self):
        self.refused("--backend glfw", "DISPLAY.*libglfw3-wayland.*--out|no glfw back end")

    def test_no_driver(self):
        hidden = {**os.environ, "__EGL_VENDOR_LIBRARY_DIRS": str(self.folder)}
        self.refused("--out a.png", "no graphics driver.*apt install", env=hidden)

    def test_no_es2_context(self):
        old = {**os.environ, "MESA_GLES_VERSION_OVERRIDE": "1.1"}
        self.refused("--out a.png", "refused an OpenGL ES 2.0 context.*apt install", env=old)

    def test_unwritable_path(self):
        self.refused("--out missing/a.gif", "missing/a.gif: No such file")
        (self.folder / "folder.png").mkdir()
        self.refused("--out folder.png", "folder.png: Is a directory")

    def test_full_disk(self):
        for name in ("full.png", "full.gif"):
            (self.folder / name).symlink_to("/dev/full")
            frames = 1 if name.endswith("png") else 1000000  # it must stop at once
            self.refused(f"{SMALL} --frames {frames} --out {name}", "No space left")

    def test_a_failed_write_keeps_the_old_file(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

        (self.folder / "a.gif").write_text("old")
        uncached = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}
        self.refused(f"{SMALL} --out a.gif", "too large", preexec_fn=limit, env=uncached)
        self.assertEqual((self.folder / "a.gif").read_text(), "old")

    def test_a_signal_during_a_long_gif(self):
        old = self.folder / "a.gif"
        old.write_text("old")
        for number in (signal.SIGINT, signal.SIGTERM):
            command = [VIEW, *SMALL.split(), "--frames", "1000000", "--out", old]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as viewer:
                while viewer.poll() is None and not any(
                    draft.stat().st_size > 0 for draft in self.folder.glob(".*")
                ):
                    time.sleep(0.05)
                viewer.send_signal(number)
                self.assertIn("no file was written", viewer.communicate(timeout=60)[1])
            self.assertEqual(viewer.returncode, -number)
            self.assertEqual(list(self.folder.iterdir()), [old])
            self.assertEqual(old.read_text(), "old")


if __name__ == "__main__":
    unittest.main()
