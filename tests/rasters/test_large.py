"""A grid of 10,000 by 10,000 loads whole, within memory little beyond its heights'."""

import resource
import unittest

from rasters import Case, write_large


def limit_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20))


class Large(Case):
    def test_both_ends(self):
        write_large(self.folder / "a.asc", 10000)
        rows = self.place("--surface a.asc --radius 0 --poses -", preexec_fn=limit_memory,
                          input="10,4990,0\n4990,10,0\n")
        for row in rows:
            self.assert_near(row, lsb=8, elevation=float(row["east"]) / 50)


if __name__ == "__main__":
    unittest.main()
