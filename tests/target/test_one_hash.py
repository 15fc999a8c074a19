"""The self-test gives the published hash under every compiler and on every Linux processor."""

import shutil
import tempfile
import unittest
from pathlib import Path

import chips
from harness import SOURCE, require

NARROW = "-DTRUNDLE_NARROW_MULTIPLY"

# A compiler's command, and what runs its program.
BUILDS = [
    *((f"{compiler} {level}", "") for compiler in ("gcc", "clang") for level in ("-O0", "-O2")),
    (f"gcc -O2 {NARROW}", ""),
    (f"clang -O0 {NARROW}", ""),
    ("aarch64-linux-gnu-gcc -O2 -static", "qemu-aarch64"),
    ("arm-linux-gnueabi-gcc -O2 -static -marm -mcpu=arm1176jzf-s", "qemu-arm -cpu arm1176"),
    # The instructions of a Game Boy Advance, ARMv4T's Thumb. Linux keeps the first 64 KiB of
    # addresses from a program, and this linker would start there.
    (f"arm-none-eabi-gcc -O2 -mthumb -mcpu=arm7tdmi {NARROW} --specs=rdimon.specs"
     " -Wl,-Ttext-segment=0x10000", "qemu-arm -cpu ti925t"),
    ("powerpc-linux-gnu-gcc -O2 -static", "qemu-ppc"),  # big-endian
]


class OneHash(unittest.TestCase):
    def test_every_build(self):
        for compiler, emulator in BUILDS:
            with self.subTest(compiler):
                result = chips.run_selftest(compiler, emulator)
                print(f"{compiler}: {result.stdout}", end="")
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertEqual(result.stdout.split()[1], chips.published_hash())

    def test_a_damaged_table_is_noticed(self):
        with tempfile.TemporaryDirectory() as folder:
            core = Path(shutil.copytree(SOURCE / "core", Path(folder) / "core"))
            table = next(core.rglob("sine_table.c"))
            entries = table.read_text().split(",")
            entries[-100] += " + 1000"  # a sixteenth of an LSB
            table.write_text(",".join(entries))
            result = chips.run_selftest("gcc -O0", core=core)
        self.assertNotEqual(result.stdout.split()[1], chips.published_hash())
        self.assertEqual(result.returncode, 1)


if __name__ == "__main__":
    require(*(command.split()[0] for build in BUILDS for command in build if command))
    unittest.main()
