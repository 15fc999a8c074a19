"""A baked scene compiles, lives in flash, and gives the same bits as `trundle place`."""

import re
import shutil
import sys
import unittest
from fractions import Fraction
from pathlib import Path

import harness
from support import Case, table

COMPILER, LIBRARY = sys.argv[1:3]
INCLUDE = harness.SOURCE / "core" / "include"
STRICT = "-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror".split()


def raw(text):
    return round(Fraction(text) * 65536)


class Bake(Case):
    def compile(self, *more, include=INCLUDE, **options):
        return harness.run(COMPILER, *STRICT, "-I", include, "baked.c", *more, cwd=self.folder,
                           **options)

    def symbols(self):
        """The names that the baked file defines, each with nm's letter for its section."""
        self.compile("-c", "-fno-pic")
        listing = harness.run("nm", "--defined-only", self.folder / "baked.o").stdout
        return {line.split()[2]: line.split()[1] for line in listing.splitlines()}

    def test_same_bits(self):
        far = [(90000, 20000), (90003.3, 20001), (90003.3, 19999), (90009, 20000.5)]
        (self.folder / "far.csv").write_text(table(far))
        for scene in ("", "--wave 0", "--wave 1,2,3 --wave -0.1,9 --clearance 0.3",
                      "--profile stairs --vehicle rover", "--profile driveway --vehicle b85",
                      "--profile crossing", "--profile far.csv --clearance 0.2",
                      "--profile stairs --front-radius 0.3",
                      "--profile driveway --radius 0.3 --hitch -1,0.4 --trailer caravan"):
            with self.subTest(scene):
                self.trundle(f"bake {scene} --out baked.c")
                self.compile(Path(__file__).with_name("drive_baked.c"), LIBRARY, "-o", "drive",
                             *["-DTRAILER"] * ("--trailer" in scene))
                rows = self.place(f"{scene} --step 0.07")
                positions = "".join(f"{raw(row['at'])}\n" for row in rows)
                lines = harness.run(self.folder / "drive", input=positions).stdout.splitlines()
                self.assertEqual(
                    [[int(word) for word in line.split()] for line in lines],
                    [[raw(text) for text in list(row.values())[2:] if text] for row in rows])
                self.assertEqual({kind.lower() for kind in self.symbols().values()}, {"r"})
                harness.run("c++", "-std=c++11", *STRICT[1:], "-I", INCLUDE, "-x", "c++", "-c",
                            "baked.c", "-o", "baked++.o", cwd=self.folder)
                harness.run(COMPILER, "-I", INCLUDE, Path(__file__).with_name("drive_baked.c"),
                            "baked++.o", LIBRARY, "-o", "drive", cwd=self.folder)
                harness.run(self.folder / "drive", input="")

    def test_bogies_are_not_left_out_in_silence(self):
        (self.folder / "t.ini").write_text("radius=0.3\ncoupling=3,0.45\ntandem=0.8\n")
        for rig in ("osr", "refuse-truck", "b85 --trailer t.ini"):
            self.assert_refused(f"bake --profile hump --vehicle {rig}", "bake a --surface")

    def test_a_header_that_cannot_read_it_refuses(self):
        self.trundle("bake --out baked.c")
        other = shutil.copytree(INCLUDE, self.folder / "include")
        header = other / "trundle" / "prepared.h"
        text = header.read_text()
        for oldest, newest, status in ((0, 0, 1), (99, 99, 1), (1, 99, 0)):
            edited = re.sub(r"(_FORMAT_OLDEST) \d+", rf"\1 {oldest}", text)
            header.write_text(re.sub(r"(_FORMAT) \d+", rf"\1 {newest}", edited))
            result = self.compile("-c", include=other, status=status)
            self.assertEqual("run trundle bake again" in result.stderr, bool(status))

    def test_names_stay_in_their_comment(self):
        profile = self.folder / "a*" / " int out; ??" / "\n#error \\\n.csv"
        profile.parent.mkdir(parents=True)
        profile.write_text("0,0\n1,1\n")
        (self.folder / "v.ini").write_text("name = */ int loose;/*\nradius = 1\nwheelbase = 2\n")
        self.trundle("bake --vehicle v.ini --out baked.c --name hill --profile", profile)
        self.assertEqual(set(self.symbols()),
                         {"hill", "hill_origin_x", "hill_origin_y", "hill_points", "hill_pieces"})

    def test_a_name_must_be_a_free_identifier(self):
        for name in ("a;b", "9lives", "", "é", "int", "trundle_place", "int32_t", "x" * 49):
            self.assert_refused(f"bake --out baked.c --name={name}", "--name")
        self.assertFalse((self.folder / "baked.c").exists())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
