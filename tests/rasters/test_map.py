"""`trundle map`. Its rasters are held to GDAL in test_gdal.py."""

import math
import os
import unittest

from rasters import LSB, Case, esri, landxml, read_esri, sampled

CAR = "--surface a.asc --vehicle car.ini"


def rolling(east, north):
    return 0.2 * math.sin(east) * math.cos(0.7 * north) + 0.05 * math.sin(2 * east + north)


class Map(Case):
    def setUp(self):
        super().setUp()
        self.write("a.asc", esri(sampled(rolling, 10, 0.5), 0.5, 556000, 5394000))

    def map(self, options):
        self.trundle(f"map {options} --out map.asc")
        return read_esri((self.folder / "map.asc").read_text())

    def test_each_value_is_that_of_the_poses(self):
        headings = [2 * math.pi * i / 5 for i in range(5)]
        poses = "".join(
            f"{556000 + i / 2 - 1.375 * math.cos(h)},{5394010 - j / 2 - 1.375 * math.sin(h)},{h}\n"
            for j in range(21) for i in range(21) for h in headings)
        gaps = [row["clearance"] for row in self.place(f"{CAR} --poses -", input=poses)]
        nodes = [gaps[i:i + 5] for i in range(0, len(gaps), 5)]
        for value, rule in [("worst", min), ("best", max),
                            ("share --margin 2cm", lambda gaps: sum(g >= 0.02 for g in gaps) / 5)]:
            values = [rule([float(g) for g in node]) if all(node) else None for node in nodes]
            self.assertGreater(len(set(values)), 4)
            grid = self.map(f"{CAR} --headings 5 --value {value}")
            self.assert_rows(grid.rows, [values[i:i + 21] for i in range(0, 441, 21)],
                             delta=2 * LSB)
            self.assertEqual((grid.xllcorner, grid.yllcorner, grid.cellsize),
                             (555999.75, 5393999.75, 0.5))

    def test_a_rock_under_the_floor(self):
        self.write("a.asc", esri(sampled(lambda e, n: 0.1875 * ((e, n) == (4, 6)), 10)))
        east = self.map(f"{CAR} --headings 1").rows
        self.assertEqual([east[16][16], east[16][20], east[21][16], east[0][0]],
                         [-0.0625, -0.0625, 0.125, None])
        self.assertEqual(east[20][16], 0.125 - 0.1875 / 2)  # the sill is half way up its side
        share = self.map(f"{CAR} --headings 4 --value share").rows
        self.assertEqual([share[16][16], share[16][21], share[28][28]], [0, 0.5, 1])

    def test_a_pose_past_a_limit_never_passes(self):
        self.write("a.asc", esri(sampled(lambda e, n: n / 4, 8, 1), 1))
        self.assertAlmostEqual(self.map(f"{CAR} --max-tilt 14.1deg").rows[4][4], 0.128847, 4)
        self.assertEqual(self.map(f"{CAR} --max-tilt 14deg --value best").rows[4][4], -1)
        self.write("a.asc", esri(sampled(lambda e, n: (e - 4) * (n - 4) / 32, 8, 1), 1))
        grid = self.map(f"{CAR} --max-twist 0.05 --headings 8 --value share")
        self.assertEqual(grid.rows[4][4], 0.5)  # along the diagonals, a saddle twists nothing

    def test_a_hillside_is_past_the_default_limit(self):
        self.write("a.asc", esri(sampled(lambda e, n: n * math.tan(math.radians(40)), 8, 1), 1))
        self.assertEqual(self.map(CAR).rows[4][4], -1)
        self.assertGreater(self.map(f"{CAR} --max-tilt none").rows[4][4], 0)

    def test_the_summary_says_which_headings_count(self):
        for options, words in ("", "every heading"), ("--headings 5", "the 5 headings tried"):
            self.assertIn(words, self.trundle(f"map {CAR} {options} --out m.asc").stderr)

    def test_trailers_count(self):
        self.write("a.asc", esri(sampled(lambda e, n: 0, 20, 1), 1))
        row = self.map(f"{CAR} --trailer trailer.ini --headings 1").rows[10]
        self.assertEqual(row[7:9], [None, 0.0625])

    def test_bands_join_up(self):
        rows = [[0.0625 * (i == 150 and j % 7 == 0) for i in range(300)] for j in range(500)]
        self.write("a.asc", esri(rows, 0.5))
        column = [row[150] for row in self.map("--surface a.asc --vehicle rover --headings 1").rows]
        self.assertEqual([value < 0.03 for value in column[1:-1]],
                         [j % 7 == 0 for j in range(1, 499)])

    def test_the_same_bytes_on_one_core(self):
        one = {min(os.sched_getaffinity(0))}
        for name in ("m.asc", "m.tif", "m.png"):
            self.trundle(f"map {CAR} --out {name}")
            self.trundle(f"map {CAR} --out 1{name}",
                         preexec_fn=lambda: os.sched_setaffinity(0, one))
            self.assertEqual((self.folder / name).read_bytes(),
                             (self.folder / f"1{name}").read_bytes())

    def test_a_geotiff_holds_what_the_grid_does(self):
        self.trundle(f"map {CAR} --out map.tif")
        self.assert_grid(self.read("map.tif"), self.map(CAR).rows, 556000, 5394010, 0.5, delta=LSB)

    def test_triangles(self):
        corners = [(0, 0, 0), (8, 0, 0), (8, 8, 2), (0, 8, 2)]
        self.write("a.xml", landxml(corners, ["1 2 3 4"]))
        grid = self.map("--surface a.xml --vehicle car.ini --cell 1")
        self.assertEqual((grid.ncols, grid.xllcorner), (9, -0.5))
        self.assertAlmostEqual(grid.rows[4][4], 0.128847, 4)

    def test_a_spike_that_the_samples_miss_passes_nowhere(self):
        points = [(0, 0, 0), (8, 0, 0), (8, 8, 0), (0, 8, 0),
                  (4.4, 4.4, 0), (4.6, 4.4, 0), (4.5, 4.6, 0), (4.5, 4.5, 0.2)]
        self.write("a.xml", landxml(points, ["1 2 3 4", "5 6 8", "6 7 8", "7 5 8"]))
        grid = self.map("--surface a.xml --vehicle car.ini --cell 1 --value share")
        self.assertEqual(grid.rows[4][4], 0)

    def test_refusals(self):
        for options, cause in [
            (CAR, "--out"), (f"{CAR} --out m.jpg", "--out"), (f"{CAR} --out a.asc", "a.asc"),
            ("--vehicle rover --out m.asc", "--surface"),
            ("--surface a.asc --out m.asc", "underside"),
            (f"{CAR} --out m.asc --headings 9999", "limit"),
            (f"{CAR} --out m.asc --heading 1", "--headings"),
            (f"{CAR} --out none/m.tif", "none/m.tif"),
        ]:
            self.assert_refused(f"map {options}", cause)
        for name in ("full.asc", "full.tif", "full.png"):
            (self.folder / name).symlink_to("/dev/full")
            self.assert_refused(f"map {CAR} --out {name}", f"cannot write to {name}")
        self.assertFalse((self.folder / "m.asc").exists())


if __name__ == "__main__":
    unittest.main()
