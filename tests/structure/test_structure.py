"""The lint of the structure passes a sound tree, and names each kind of fault."""

import sys
import tempfile
import unittest
from pathlib import Path

from harness import run

SOUND = {
    "core/include/trundle/a.h": "typedef struct kind kind;\ntypedef struct wheel { int x; } wheel;",
    "core/src/fixed/f.h": '#include "../../include/trundle/a.h"\n/* struct wheel { */',
    "core/src/ground/g.h": '#include "../fixed/f.h"\nstruct kind { int x; };',
    "core/src/path/p.h": '#include "../ground/g.h"',
    "core/src/vehicle/v.h": '#include "../path/p.h"',
    "platform/gfx/gfx.h": "#include <trundle/a.h>\n#include <stdio.h>\ntypedef void draw(int x);",
    "tools/lib/base/base.h": "enum unit { METRE };",
    "tools/lib/base/other.h": "",
    "tools/lib/plot/plot.h": '#include "lib/base/base.h"',
    "tools/cli/cli.h": '#include "lib/plot/plot.h"\n#include "gfx/gfx.h"',
    "tools/view/view.h": "",
}


def lint(file="tools/view/view.h", addition=""):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {**SOUND, file: f"{SOUND[file]}\n{addition}"}.items():
            (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / name).write_text(text)
        return run(sys.executable, Path(__file__).with_name("structure.py"), folder, status=None)


class Structure(unittest.TestCase):
    def test_a_sound_tree_passes(self):
        result = lint()
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))

    def test_each_fault_is_named(self):
        for file, addition, message in [
            ("core/src/ground/g.h", '#include "../path/p.h"', "core/src/path is a layer above"),
            ("core/include/trundle/a.h", '#include "../../src/fixed/f.h"', "is a layer above"),
            ("core/src/vehicle/v.h", '#include "lib/base/base.h"', "is not a layer below"),
            ("tools/cli/cli.h", '#include "../../core/src/path/p.h"', "public headers"),
            ("tools/view/view.h", '#include "cli/cli.h"', "tools/cli is a program"),
            ("platform/gfx/gfx.h", '#include "view/view.h"', "tools/view is a program"),
            ("tools/lib/base/other.h", '#include "lib/plot/plot.h"', "circle: tools/lib/"),
            ("tools/lib/base/base.h", '#include "../plot/plot.h"', "plot.h > tools/lib/base/"),
            ("tools/view/view.h", "struct unit { int x; };", "2 types are called unit"),
            ("tools/view/view.h", "typedef struct { int x; } wheel;", "2 types are called wheel"),
            ("tools/view/view.h", "typedef int (*draw)(void);", "2 types are called draw"),
        ]:
            with self.subTest(addition):
                result = lint(file, addition)
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stdout)


if __name__ == "__main__":
    unittest.main()
