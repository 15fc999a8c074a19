"""tools/upgrade-baked on files as people keep them. compat_api_1.0 checks the poses."""

import re
import tempfile
import unittest
from pathlib import Path

from harness import SOURCE, run

TOOL = SOURCE / "tools/upgrade-baked"
RAMP = SOURCE / "tests/compat/1.0/baked_ramp.c"


class Upgrade(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.file = Path(scratch.name) / "-my $(ramp).c"

    def upgrade(self, text, status=0):
        self.file.write_bytes(text.encode())
        return run(TOOL, self.file.name, cwd=self.file.parent, status=status)

    def test_names_origin_and_comment_survive_any_layout(self):
        old = RAMP.read_text().replace("baked_ramp", "ground").replace("_x = 0;", "_x = 512345;")
        old = "\ufeff" + old.replace("trundle_scene ground =", "trundle_scene\nground\n=")
        new = self.upgrade(old.replace("\n", "\r\n")).stdout
        self.assertIn("Ground: ramp.csv", new)
        self.assertIn("ground_origin_x = 512345;", new)
        self.assertIn("const trundle_scene ground = TRUNDLE_SCENE_2(", new)
        for point in re.findall(r"\{-?\d+, -?\d+\}", old):
            self.assertIn(point, new)
        self.assertEqual(self.upgrade(new).stdout, new)

    def test_what_is_not_a_scene_is_refused(self):
        whole = RAMP.read_text()
        for text, cause in (("", "empty"), ("int x;", "exactly one"), (whole * 2, "exactly one"),
                            (whole[:-40], "does not compile")):
            result = self.upgrade(text, status=2)
            self.assertIn(cause, result.stderr)
            self.assertEqual(result.stdout, "")

    def test_the_old_file_no_longer_compiles(self):
        result = run("cc", "-fsyntax-only", "-I", SOURCE / "core/include", RAMP, status=1)
        self.assertIn("cannot read baked format 1", result.stderr)


if __name__ == "__main__":
    unittest.main()
