"""On the board named by the argument: the budgets of flash, stack and RAM, the self-test's hash,
and the example's poses."""

import re
import sys
import unittest

import chips
from harness import BIN, SOURCE, require, run
from stack import Program

ONE_WAVE_FLASH = 6 * 1024
WHOLE_CORE_FLASH = 16 * 1024
STACK = 512

BOARD = sys.argv.pop(1)
TRIPLE = chips.TRIPLES[BOARD]
BUILD = BIN.parent / "firmware" / BOARD
MCU = SOURCE / "platform" / "mcu"
EXAMPLE_SCENE = "--profile hump --radius 0.3 --wheelbase 2.8 --clearance 0.14".split()


def declared(pattern):
    headers = set((chips.INCLUDE / "trundle").glob("*.h")) - {chips.SELFTEST_HEADER}
    return sorted({name for header in headers for name in re.findall(pattern, header.read_text())})


FUNCTIONS = declared(r"(?m)^\w[\w ]* \*?((?:trundle|q16)_\w+)\(")
KINDS = declared(r"extern const trundle_ground_kind (\w+);")


def setUpModule():
    run("cmake", "-S", chips.HERE / "firmware", "-B", BUILD, "-G", "Ninja",
        f"-DCMAKE_TOOLCHAIN_FILE={MCU}/toolchain/{BOARD}.cmake", f"-DTRUNDLE={BIN}/trundle",
        "-DPUBLIC_SYMBOLS=" + ";".join(FUNCTIONS + KINDS))
    run("cmake", "--build", BUILD)


def emulate(name, **options):
    return run(MCU / "emulate", BOARD, BUILD / name, **options).stdout


def sizes(name):
    """Bytes of flash and of static RAM."""
    text, data, bss = map(int, run(f"{TRIPLE}-size", BUILD / name).stdout.split()[6:9])
    return text + data, data + bss


def symbols(name):
    return {line.split()[-1] for line in run(f"{TRIPLE}-nm", BUILD / name).stdout.splitlines()}


class Flash(unittest.TestCase):
    def check(self, name, budget):
        flash, ram = sizes(f"{name}.elf")
        print(f"{BOARD} {name}: {flash} bytes of flash, {ram} of static RAM")
        self.assertLessEqual(flash, budget)
        self.assertEqual(ram, 0)

    def test_one_wave_and_a_pose(self):
        self.check("one_wave", ONE_WAVE_FLASH)

    def test_whole_core(self):
        self.assertLessEqual({"q16_add", "trundle_status_text", "trundle_profile_kind"},
                             symbols("whole_core.elf"))
        self.check("whole_core", WHOLE_CORE_FLASH)

    def test_what_is_not_called_is_not_linked(self):
        public = set(FUNCTIONS + KINDS)
        self.assertEqual(symbols("multiply.elf") & public, {"q16_mul"})
        for name, kind in ("one_wave", "waves"), ("one_profile", "profile"):
            linked = symbols(f"{name}.elf")
            self.assertEqual(linked & set(KINDS), {f"trundle_{kind}_kind"})
            unwanted = re.compile("bisect|clearance|distance|spin|pitch|parse|print|text|atan")
            self.assertEqual(list(filter(unwanted.search, linked & public)), [])
        self.assertNotIn("trundle_quarter_sine", symbols("one_profile.elf"))
        self.assertIn("trundle_quarter_sine", symbols("one_wave.elf"))


class Stack(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.program = Program(TRIPLE, BUILD / "whole_core.elf", chips.CORE)
        cls.bounds = {name: max(cls.program.deepest(cls.program.named(name), kind)
                                for kind in KINDS)
                      for name in FUNCTIONS}

    def test_every_pointer_is_followed(self):
        self.assertEqual(self.program.unfollowed_members(KINDS), set())

    def test_worst_case(self):
        for name, (used, chain) in sorted(self.bounds.items(), key=lambda item: -item[1][0])[:9]:
            print(f"{BOARD} {name}: {used} bytes of stack: {' > '.join(chain)}")
        self.assertLessEqual(max(self.bounds.values())[0], STACK)

    def test_painting_agrees(self):
        painted = {}
        for name, used in map(str.split, emulate("paint.elf").splitlines()):
            painted[name] = max(painted.get(name, 0), int(float(used)))
        print(f"{BOARD} painted: {painted}")
        self.assertEqual(len(painted), 9)
        for name, used in painted.items():
            self.assertLessEqual(used, self.bounds[name][0], name)
            self.assertGreater(used, self.bounds[name][0] / 2, name)


class Runs(unittest.TestCase):
    def test_selftest_gives_the_published_hash(self):
        self.assertIn(f"passed: hash {chips.published_hash()}", emulate("example/selftest.elf"))

    def compare(self, poses, status):
        return run(BIN / "trundle-compare", *EXAMPLE_SCENE, "--against", "-", "--max-error", "1",
                   input=poses, status=status)

    def test_example_is_within_one_lsb(self):
        poses = emulate("example/drive.elf")
        self.assertGreater(poses.count(",ok,"), 100)
        self.compare(poses, status=0)
        positions = "--from=-3", "--to=9", "--step=0.0625"
        self.assertEqual(poses, run(BIN / "trundle", "place", *EXAMPLE_SCENE, *positions).stdout)

        rows = [row.split(",") for row in poses.splitlines()]
        rows[50][5] = f"{float(rows[50][5]) + 3 / 65536:.6f}"
        self.compare("\n".join(map(",".join, rows)), status=1)

    def test_example_links_no_float_helper(self):
        self.assertEqual(chips.foreign(name for name in symbols("example/drive.elf")
                                       if name.startswith("__")), [])


if __name__ == "__main__":
    require(*chips.tools_for(BOARD), "ninja")
    unittest.main()
