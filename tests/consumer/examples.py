"""Each ```c block in the docs is a program that compiles cleanly and exits 0. Where an ```output
block comes next, that is what it prints."""

import re
import unittest

from harness import BIN, SOURCE, run
from outside import Outside


class Examples(Outside):
    def check_page(self, page):
        blocks = re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", (SOURCE / page).read_text())
        self.assertIn("c", dict(blocks), f"{page} has no example")
        for (kind, code), (next_kind, output) in zip(blocks, blocks[1:] + [("", "")]):
            if kind == "c":
                with self.subTest(code=code):
                    printed = self.compile_and_run(code)
                    if next_kind == "output":
                        self.assertEqual(printed, output)

    def compile_and_run(self, code):
        program = self.folder / "example"
        run("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-o", program,
            "-I", SOURCE / "core/include", "-x", "c", "-", "-L", BIN.parent / "core", "-ltrundle",
            input=code)
        return run(program).stdout

    def test_readme(self):
        self.check_page("README.md")

    def test_library_page(self):
        self.check_page("docs/library.md")

    def test_terrain_page(self):
        self.check_page("docs/terrain.md")


if __name__ == "__main__":
    unittest.main()
