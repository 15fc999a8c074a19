"""On Cortex-M0, core/ needs no float helper, no libc and no static RAM at any optimisation."""

import tempfile
import unittest
from pathlib import Path

import chips
from harness import require, run


def needs(sources, level):
    """What the sources need besides integer helpers, and the variables that they hold."""
    with tempfile.TemporaryDirectory() as folder:
        joined = Path(folder) / "joined.o"
        run("arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb", "-std=c99", "-ffreestanding", level,
            "-nostdlib", "-r", *sources, "-o", joined)
        listed = [line.split()[-2:] for line in run("arm-none-eabi-nm", joined).stdout.splitlines()]
    undefined = chips.foreign(name for kind, name in listed if kind == "U")
    return undefined + [name for kind, name in listed if kind in "bBdDC"]


class Freestanding(unittest.TestCase):
    def test_core(self):
        for level in "-O0", "-Os", "-O2":
            with self.subTest(level):
                self.assertEqual(needs(chips.CORE + chips.SELFTEST, level), [])

    def test_each_offence_is_noticed(self):
        with tempfile.NamedTemporaryFile("w", suffix=".c") as source:
            source.write("int kept; struct big { int words[99]; };"
                         "float f(float x, struct big *a) { a[0] = a[1]; return x * x; }")
            source.flush()
            self.assertEqual(needs([source.name], "-O2"), ["__aeabi_fmul", "memcpy", "kept"])


if __name__ == "__main__":
    require("arm-none-eabi-gcc")
    unittest.main()
