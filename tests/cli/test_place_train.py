"""`trundle place` with wheels of two sizes, and with trailers.

Values on uneven ground are from double precision, apart from the project.
"""

import json
import unittest

from support import Case

TRACTOR = "--radius 0.75 --front-radius 0.375 --wheelbase 2.25"
CAR = "--radius 0.3125 --wheelbase 2.75 --hitch -1.125,0.4375 --trailer t.ini"


class Train(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "t.ini").write_text(
            "radius = 0.25\ncoupling = 4, 0.4375\nclearance = 0.125\nhitch = -1, 0.4375\n")

    def test_wheels_of_two_sizes(self):
        row, = self.place(f"{TRACTOR} --wave 0 --at 3")
        self.assert_near(row, front_x=5.25, front_y=0.375, pitch=0, rear_spin=4, front_spin=14)
        row, = self.place(f"{TRACTOR} --wave 0.5 --at 1")
        self.assert_near(row, 3, rear_y=1.191229, front_x=3.145588, front_y=0.416906,
                         pitch=-0.181195)
        row, = self.place(f"{TRACTOR} --at 0", [(-9, 0), (2.3, 0), (2.3, 0.15), (9, 0.15)])
        self.assert_near(row, 3, front_x=2.269790, front_y=0.523775, pitch=0.065809)

    def test_only_a_knife_edge_has_no_spin(self):
        row, = self.place("--wave 0 --at 1 --radius 0 --front-radius 0.5")
        self.assertEqual((row["rear_spin"], row["front_spin"]), ("", "6.00000"))

    def test_a_trailer(self):
        row, = self.place(f"{CAR} --wave 0.5 --at 1")
        self.assert_near(row, 4, trailer1_x=-4.038540, trailer1_y=0.651584, trailer1_pitch=0.073407)
        row, = self.place(f"{CAR} --at 1", [(-19, 0), (0, 0), (10, 2)])
        self.assert_near(row, 4, trailer1_x=-4.128423, trailer1_y=0.25, trailer1_pitch=-0.004217)

    def test_spin_far_out_on_waves(self):
        row, = self.place(f"{CAR} --wave 0 --by distance --at 105.125")
        self.assert_near(row, 9, trailer1_x=100, trailer1_spin=400, front_spin=107.875 / 0.3125)

    def test_clearance_covers_every_body(self):
        line = f"{CAR} --trailer t.ini --at 0"
        post = [(-20, 0), (-8.1, 0), (-8, 0.1), (-7.9, 0), (9, 0)]
        for more, gap in (("", 0.025), ("--clearance 0.5", 0.025), ("--clearance 0.01", 0.01)):
            row, = self.place(f"{line} {more}", post)
            self.assert_near(row, 4, trailer2_x=-10.125, clearance=gap)
        rows = json.loads(self.trundle(f"place {line} --wave 0 --format json").stdout)
        self.assertEqual(rows[0]["trailer2_y"], 0.25)

    def test_a_trailer_that_hangs(self):
        row, = self.place(f"{CAR} --trailer t.ini --at 0",
                          [(-20, -9), (-5.5, -9), (-5.5, 0), (9, 0)])
        self.assertEqual((row["status"], row["trailer2_x"], row["clearance"]),
                         ("out_of_reach", "", ""))
        self.assert_near(row, 4, trailer1_x=-5.125)


if __name__ == "__main__":
    unittest.main()
