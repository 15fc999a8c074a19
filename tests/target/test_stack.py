"""stack.py finds the stack of small programs whose answers are known, on the board named."""

import sys
import tempfile
import unittest
from pathlib import Path

import chips
from harness import require, run
from stack import Dumps, Program

FLAGS = {"cortex-m0": "-mcpu=cortex-m0 -mthumb", "cortex-m3": "-mcpu=cortex-m3 -mthumb",
         "rv32": "-march=rv32imc -mabi=ilp32"}
PRELUDE = """
#define TAKE(bytes) volatile char room[bytes]; room[0] = 1; return room[0]
typedef struct wheel { int x; } wheel;
struct table { int (*rest)(const wheel *); int (*other)(int, int); };
static int small(const wheel *w) { TAKE(100); }
static int large(const struct wheel *w) { TAKE(3000); }
static int unlike(int a, int b) { TAKE(9000); }
const struct table one = {small, unlike}, two = {large, unlike};
"""


def deepest(source, *kept):
    triple = chips.TRIPLES[BOARD]
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "case.c").write_text(PRELUDE + source)
        compiler = f"{triple}-gcc", *FLAGS[BOARD].split()
        run(*compiler, "-O2", "-g", "-ffunction-sections", "-fdata-sections",
            "-fdump-tree-optimized", "-c", "case.c", cwd=folder)
        run(*compiler, "-nostdlib", "-Wl,--gc-sections,--emit-relocs,--entry=call", "case.o",
            *(f"-Wl,--require-defined={name}" for name in kept), cwd=folder)
        dumps = Dumps(Path(folder).glob("*.optimized"), [Path(folder) / "case.c"])
        return Program(triple, Path(folder) / "a.out", dumps).deepest("call")[0]


class Stack(unittest.TestCase):
    def test_a_pointer_reaches_what_is_linked_and_fits(self):
        for source in ("int call(const struct table *t) { return t->rest(0) + 1; }",
                       "int call(const struct table *t) { return t->rest(0); }",
                       "typedef int rest(const wheel *); int call(rest *f) { return f(0) + 1; }"):
            for kept, room in ((), 0), (("one",), 100), (("one", "two"), 3000):
                with self.subTest(source, kept=kept):
                    self.assertIn(deepest(source, *kept), range(room, room + 64))

    def test_a_member_reaches_only_what_is_stored_under_its_name(self):
        source = ("struct pair { int (*a)(const wheel *), (*b)(const wheel *); };"
                  "const struct pair pair = {.a = small, .b = large};"
                  "int call(const struct pair *p) { return p->%s(0) + 1; }")
        for member, room in ("a", 100), ("b", 3000):
            self.assertIn(deepest(source % member, "pair"), range(room, room + 64))

    def test_what_has_no_bound_is_refused(self):
        with self.assertRaisesRegex(AssertionError, "recursion"):
            deepest("int call(volatile int *n) { return *n ? call(n + 1) ^ call(n + 2) ^ *n : 0; }")
        with self.assertRaisesRegex(AssertionError, "unknown size"):
            deepest("int call(int n) { TAKE(n); }")


if __name__ == "__main__":
    BOARD = sys.argv.pop(1)
    require(f"{chips.TRIPLES[BOARD]}-gcc")
    unittest.main()
