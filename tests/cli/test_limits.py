"""The limit of ten million points, from both sides."""

import unittest

from support import Case

LIMIT = 10_000_000


class Limits(Case):
    def test_one_point_too_many(self):
        with (self.folder / "ramp.txt").open("w") as ramp:
            ramp.write("mm mm\n")
            ramp.writelines(f"{4 * i} {i}\n" for i in range(LIMIT + 1))
        line = "--profile ramp.txt --radius 0"
        self.assert_refused(f"place {line}", f"line {LIMIT + 2}: the profile passes the limit")
        for more in (f"--rows 1-{LIMIT} --step 39km", "--at 39km"):
            self.assert_near(self.place(f"{line} {more}")[-1], rear_x=39000, rear_y=9750)


if __name__ == "__main__":
    unittest.main()
