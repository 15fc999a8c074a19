"""Each table in the core is what the generator writes today."""

import unittest

from harness import BIN, SOURCE, run


class Tables(unittest.TestCase):
    def test_every_table_is_current(self):
        tables = sorted((SOURCE / "core" / "src" / "fixed").glob("*_table.c"))
        self.assertGreaterEqual(len(tables), 3)
        for table in tables:
            name = table.name.removesuffix("_table.c")
            with self.subTest(name):
                self.assertEqual(table.read_text(), run(BIN / "generate-tables", name).stdout)

    def test_an_unknown_name_writes_nothing(self):
        result = run(BIN / "generate-tables", "tangent", status=2)
        self.assertEqual(result.stdout, "")
        self.assertIn("usage", result.stderr)


if __name__ == "__main__":
    unittest.main()
