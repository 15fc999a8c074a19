"""The budgets of flash and stack hold under Debian 13's GCC 14, whose frames are larger."""

import os
import unittest

import chips
from firmware import FEATURES, STACKS, STANDING, Firmware
from harness import CACHE, SOURCE, require, run, skip


def use_gcc14():
    """Unpacks it, points its programs at their own C library, and puts them first on the path."""
    root = CACHE / "gcc14"
    fetched = run(SOURCE / "tools" / "private-apt", "--suite", "trixie", root, "gcc-arm-none-eabi",
                  status=None, timeout=1800)
    if fetched.returncode != 0:
        skip(f"Debian 13's compiler is out of reach: {fetched.stderr}")
    loader = next(root.glob("usr/lib/*/ld-linux*"))
    tools = sorted(root.glob("usr/bin/arm-none-eabi-*"))
    for program in (*tools, *root.glob("usr/lib/arm-none-eabi/bin/*"),
                    *root.glob("usr/lib/gcc/*/*/cc1"), *root.glob("usr/lib/gcc/*/*/collect2")):
        if run("patchelf", "--print-interpreter", program).stdout.strip() != str(loader):
            run("patchelf", "--set-interpreter", loader, program)
            run("patchelf", "--force-rpath", "--set-rpath", loader.parent, program)
    links = root / "path"
    links.mkdir(exist_ok=True)
    for tool in tools:
        if not (links / tool.name).exists():
            (links / tool.name).symlink_to(tool)
    os.environ["PATH"] = f"{links}{os.pathsep}{os.environ['PATH']}"


class Gcc14(unittest.TestCase):
    def test_budgets(self):
        self.assertIn("gcc-14.", chips.compiler("arm-none-eabi"))
        for level in "O2", "Os":
            build = Firmware("cortex-m0", level)
            for feature, (_, budget) in FEATURES.items():
                with self.subTest(feature, level=level):
                    self.assertLessEqual(build.flash(feature), STANDING.get(feature, budget))
            for place, (_, _, budget) in STACKS.items():
                used, chain = build.stack(place)
                print(f"\n-{level}: {place}, {used} bytes of stack")
                with self.subTest(place, level=level):
                    self.assertLessEqual(used, STANDING.get(place, budget), " > ".join(chain))


if __name__ == "__main__":
    require("arm-none-eabi-gcc", "patchelf", "ninja")
    if "gcc-14." not in chips.compiler("arm-none-eabi"):
        use_gcc14()
    unittest.main()
