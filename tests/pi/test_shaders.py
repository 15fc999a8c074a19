"""Every shader goes through Mesa's compilers for the Pi's GPUs, behind a stand-in for the kernel.

The stand-in, drm-shim, draws nothing. It is packaged from Debian 13 on, so this runs on request.
"""

import re
import tempfile
import unittest
from pathlib import Path

import cross
import debian
import harness

# Between them these draw everything that the viewer can.
VIEWS = [["--camera", "chase", "--panel", "--quality", "best"],
         ["--camera", "side", "--construction", "--ghost", "--panel", "--quality", "high"],
         ["--quality", "low"],
         ["--surface", "yard", "--vehicle", "rover", "--panel", "--quality", "best"],
         ["--surface", "yard", "--vehicle", "rover", "--quality", "medium"]]
TROUBLE = re.compile(r"(?i)failed to (register allocate|compile)|spy: GL error")


def oversized_shader(values=96):
    """Each value is needed both before and after their sum, so all are live at once."""
    lines = ["precision highp float;", "void main() {", "float v0 = gl_FragCoord.x;"]
    lines += [f"float v{i} = fract(v{i - 1} * v{i - 1} + {i}.3);" for i in range(1, values)]
    lines += [f"float sum = v{values - 1};"]
    lines += [f"sum = fract(sum * v{i} + 0.7);" for i in reversed(range(values))]
    return "\n".join([*lines, "gl_FragColor = vec4(sum);", "}"])


class Shaders(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = debian.unpack("pi-shim", ["mesa-drm-shim", *cross.libraries()], "arm64",
                                 "trixie")
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.viewer = cross.build_viewer(cross.ARM64, cls.folder, "-DCMAKE_BUILD_TYPE=None")
        # It is built for Debian 12, some of whose libraries have other numbers in Debian 13.
        libraries = f"usr/lib/{cross.ARM64.triple}"
        for library in (cross.sysroot(cross.ARM64) / libraries).glob("lib*.so.*"):
            if not (cls.root / libraries / library.name).exists():
                (cls.folder / library.name).symlink_to(library)
        cls.spy = cls.folder / "spy.so"
        harness.run("clang", *cross.compiler_flags(cross.ARM64), "-fuse-ld=lld", "-shared", "-fPIC",
                    "-D_GNU_SOURCE", Path(__file__).with_name("spy.c"), "-o", cls.spy)

    def draw(self, driver, view, **settings):
        settings.update(MESA_LOADER_DRIVER_OVERRIDE=driver, LD_LIBRARY_PATH=self.folder,
                        LD_PRELOAD=f"{self.spy}:lib{driver}_noop_drm_shim.so")
        result = cross.run(cross.ARM64, self.root, settings, self.viewer, "--backend", "headless",
                           "--size", "640x480", "--frames", "2", "--stats", *view)
        return result.stdout + result.stderr

    def check_every_shader(self, driver, renderer):
        log = "".join(self.draw(driver, view) for view in VIEWS)
        self.assertIn(renderer, log)
        self.assertEqual(re.findall(r"quality: (\w+)", log), [view[-1] for view in VIEWS])
        self.assertNotRegex(log, TROUBLE)
        linked = set(re.findall(r"spy: linked (\w+)", log))
        self.assertTrue(linked)
        self.assertEqual(set(re.findall(r"spy: drew with (\w+)", log)), linked)
        print(f"{renderer}: drew with all {len(linked)} programs")

    def test_vc4(self):
        self.check_every_shader("vc4", "VC4 V3D 2.1")

    def test_v3d(self):
        self.check_every_shader("v3d", "V3D 4.2")

    def test_a_shader_too_big_for_vc4_is_noticed(self):
        log = self.draw("vc4", VIEWS[0], SPY_FRAGMENT_SHADER=oversized_shader())
        self.assertRegex(log, TROUBLE)
        self.assertIn("Failed to register allocate", log)

    def test_it_is_the_size_that_is_noticed(self):
        log = self.draw("vc4", VIEWS[0], SPY_FRAGMENT_SHADER=oversized_shader(values=4))
        self.assertIn("spy: drew", log)
        self.assertNotRegex(log, TROUBLE)


if __name__ == "__main__":
    unittest.main()
