"""Each kind of grid file gives the heights that were put in it, or names what is wrong."""

import random
import re
import subprocess
import unittest

from rasters import Case, esri, matrix, png, tiff

ROWS = [[1.5, 2.25, -3, 4], [5, None, 7.125, 8], [9, 10, 11, 540.5]]
WHOLE = [[1.5, 2.25, -3, 4], [5, 6, 7.125, 8], [9, 10, 11, 540.5]]
FOOT, US_FOOT = 0.3048, 1200 / 3937
DEGREES = ('GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],'
           'PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]')


def times(rows, factor):
    return [[None if value is None else value * factor for value in row] for row in rows]


def nodes(rows, cell=0.5, west=556000, north=5394001):
    return [(west + cell * i, north - cell * j, value) for j, row in enumerate(rows)
            for i, value in enumerate(row) if value is not None]


class EsriGrids(Case):
    def test_a_value_stands_at_the_centre_of_its_pixel(self):
        text = esri(ROWS, 2, 556000, 5394000)
        self.assert_grid(self.read(self.write("a.asc", text)), ROWS, 556000, 5394004, 2)
        self.write("b.asc", text.replace("center", "corner"))
        self.assert_grid(self.read("b.asc"), ROWS, 556001, 5394005, 2)

    def test_as_programs_save_it(self):
        text = esri(ROWS)
        head, _, body = text.partition("-9999\n")
        forms = {
            "upper case": text.upper(), "windows": text.replace("\n", "\r\n").encode("utf-8-sig"),
            "utf-16": text.encode("utf-16"), "decimal commas": text.replace(".", ","),
            "wrapped": head + "-9999\n" + body.replace(" ", "\n"), "tabs": text.replace(" ", " \t"),
            "default mark": text.replace("NODATA_value -9999\n", ""),
            "nan": text.replace("-9999", "nan"),
            "dx and dy": text.replace("cellsize 0.25", "dx 0.25\ndy 0.25"),
            "float mark": head + "-3.40282e+38\n" + body.replace("-9999", "-3.4028234663852886e38"),
        }
        for name, form in forms.items():
            with self.subTest(name):
                self.assert_grid(self.read(self.write("a", form)), ROWS, 0, 0.5, 0.25)

    def test_units(self):
        self.write("a.asc", esri(ROWS, 2, 6000000, 2000000))
        self.write("a.prj", 'LOCAL_CS["site",UNIT["Foot_US",0.3048006096012192]]')
        grid = self.read("a.asc")
        self.assert_grid(grid, times(ROWS, US_FOOT), 6e6 * US_FOOT, 2000004 * US_FOOT, 2 * US_FOOT)
        self.assertIn("--units usft,m", grid.notes)
        self.assert_rows(self.read("a.asc", "--units usft,m").rows, ROWS)
        self.write("a.prj", DEGREES)
        self.assert_refused("bake --surface a.asc", "outside the coordinate system")
        self.write("a.prj", "Site grid, in feet\n")
        self.assert_refused("bake --surface a.asc", "--units")

    def test_a_code_far_from_all_ground_is_no_level(self):
        scattered = [(0, 0, 1), (4, 0.1, 2), (0.2, 3, 3), (4.3, 3.1, 4)]
        for code in -99, -999, -999.9, -8888, 9999:
            with self.subTest(code):
                self.write("a.asc", esri(ROWS).replace(" -9999 ", f" {code} "))
                self.assert_refused("bake --surface a.asc", "--skip-missing")
                self.assert_rows(self.read("a.asc", "--skip-missing").rows, ROWS)
                self.write("a.csv", "east,north,z\n" + matrix([*scattered, (2, 1.4, code)], ","))
                self.assert_refused("bake --surface a.csv", "--skip-missing")
                triangles = self.mesh("a.csv", "--skip-missing")
                self.assertEqual({point[2] for each in triangles for point in each}, {1, 2, 3, 4})
        self.write("a.asc", esri([[1, -99], [-999, 2]]))
        self.assert_rows(self.read("a.asc", "--skip-missing").rows, [[1, None], [None, 2]])
        for rows in [[-999, -998], [-990, -985]], [[-999, -999], [-999, -999]]:
            self.assert_rows(self.read(self.write("a.asc", esri(rows))).rows, rows)

    def test_high_ground_keeps_its_levels(self):
        rows = [[21000.25, 21001], [None, 21002]]
        self.assert_rows(self.read(self.write("a.asc", esri(rows))).rows, rows)

    def test_refusals(self):
        text = esri(ROWS)
        for content, cause in [
            (text[:-10], "cut short"), (text[:13], "cut short"), (text + "1\n", "goes on past"),
            (text.replace("nrows 3", "nrows 9000"), "cut short"),
            (text.replace("ncols 4\nnrows 3", "ncols 3\nnrows 4"), "swapped"),
            (text.replace("ncols 4\nnrows 3", "ncols 20000\nnrows 20000"),
             "gdal_translate -srcwin"),
            (text.replace("ncols 4", "ncols -4"), "at least 2"), (esri(ROWS[:1]), "at least 2"),
            (text.replace("ncols 4", "ncols 4.5"), "whole"), ("ncols 4\n" + text, "twice"),
            (text.replace("cellsize 0.25\n", ""), "cellsize"),
            (text.replace("cellsize 0.25", "cellsize 0"), "nowhere"),
            (text.replace("xllcenter 0", "xllcenter nan"), "nowhere"),
            (text.replace("cellsize 0.25", "cellsize 500"), "limits"),
            (text.replace("7.125", "7.1x"), "line 8: '7.1x'"),
            (text.replace("540.5", "1,540"), "points and commas"),
            (text.replace("7.125", "-32768"), "--skip-missing"),
            (text.replace("7.125", "inf"), "limit"),
            (esri([[None] * 2] * 2), "missing"), (esri([[0] * 700] * 2, 90), "60000 m"),
            (esri(ROWS, 1 / 3600, 151.2, -33.9), "degrees"),
            (esri(ROWS, 1 / 120, -3.2, 55.9), "degrees"),
            (esri(ROWS, 1 / 120, 0, 51), "degrees"),
        ]:
            with self.subTest(cause):
                self.assert_unread(content, cause)
        self.assert_unread(text, "leave --cell out", "--cell 1")
        self.assert_unread(text, "leave --heights out", "--heights 0,1")
        self.assert_refused("place --profile bad", "--surface")

    def test_an_undeclared_mark_can_be_skipped(self):
        self.write("a.asc", esri(WHOLE).replace(" 6 ", " -32768 "))
        self.assert_rows(self.read("a.asc", "--skip-missing").rows, ROWS)


class GeoTiffs(Case):
    def test_pixels_are_areas_or_points(self):
        self.assert_grid(self.read(self.write("a", tiff(WHOLE))), WHOLE, 1000.25, 1999.75, 0.5)
        self.write("a", tiff(WHOLE, keys={1025: 2}))
        self.assert_grid(self.read("a"), WHOLE, 1000, 2000, 0.5)

    def test_no_data_and_scale(self):
        items = (b'<GDALMetadata><Item name="OFFSET" sample="0" role="offset">100</Item>'
                 b'<Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>\0')
        self.write("a", tiff(WHOLE, tags={42113: ("s", b"6\0"), 42112: ("s", items)}))
        self.assert_rows(self.read("a").rows, [[v and 100 + v / 2 for v in row] for row in ROWS])

    def test_units_come_from_the_keys(self):
        self.write("a", tiff(WHOLE, corner=(6e6, 2e6), keys={1024: 1, 3072: 2227, 4099: 9001}))
        self.assert_grid(self.read("a"), WHOLE, 6000000.25 * US_FOOT, 1999999.75 * US_FOOT,
                         US_FOOT / 2)
        self.write("a", tiff(WHOLE, keys={1024: 1, 3072: 32610, 4096: 8228}))
        self.assert_grid(self.read("a"), times(WHOLE, FOOT), 1000.25, 1999.75, 0.5)

    def test_one_with_no_place_takes_a_cell(self):
        content = tiff(WHOLE, tags={33550: None, 33922: None})
        self.assert_unread(content, "--cell")
        self.assert_grid(self.read("bad", "--cell 2"), WHOLE, 0, 4, 2)

    def test_a_large_one_from_a_pipe(self):
        self.write("a", tiff([[7.5] * 300] * 300))
        with subprocess.Popen(["cat", self.folder / "a"], stdout=subprocess.PIPE) as cat:
            row, = self.place("--surface - --at 1010,1900", stdin=cat.stdout)
        self.assert_near(row, elevation=8)

    def test_refusals(self):
        for content, cause in [
            (tiff(WHOLE)[:40], "cut short"), (tiff(WHOLE)[:-60], "cut short"),
            (tiff(WHOLE, tags={256: ("I", [4000])}), "damaged"),
            (tiff(WHOLE, tags={257: ("I", [3000]), 278: ("I", [3000])}), "damaged"),
            (tiff(WHOLE, tags={257: ("I", [6])}), "cut"),
            (tiff(WHOLE, tags={256: ("I", [50000]), 257: ("I", [50000])}), "limit"),
            (tiff(WHOLE, tags={259: ("H", [8])}), "damaged"),
            (tiff(WHOLE, tags={277: ("H", [3])}), "3 bands"),
            (tiff(WHOLE, corner=(10, 50), keys={1024: 2, 2048: 4326}), "limits"),
        ]:
            with self.subTest(cause):
                self.assert_unread(content, cause)


class Pictures(Case):
    OPTIONS = "--cell 0.5 --heights -1,4.1"

    def test_shades_count_as_they_are_stored(self):
        expected = [[-1, 0], [1.56, 4.1]]
        for depth, colour, rows in [
            (8, 0, [[0, 50], [128, 255]]), (16, 0, [[0, 50 * 257], [128 * 257, 65535]]),
            (8, 2, [[0, 0, 0, 49, 50, 51], [128] * 3 + [255] * 3]),
        ]:
            self.write("a.png", png(rows, depth, colour))
            self.assert_grid(self.read("a.png", self.OPTIONS), expected, 0, 0.5, 0.5)

    def test_all_sixteen_bits_count(self):
        self.write("a.png", png([[1, 2], [258, 65534]], 16))
        self.assert_rows(self.read("a.png", "--cell 1 --heights 0,65.535").rows,
                         [[0.001, 0.002], [0.258, 65.534]])

    def test_an_interlaced_one(self):
        self.write("a.png", png([[1], [2], [258, 65534]], 16, size=(2, 2), interlace=1))
        self.assert_rows(self.read("a.png", "--cell 1 --heights 0,65.535").rows,
                         [[0.001, 0.002], [0.258, 65.534]])

    def test_clear_pixels_are_missing(self):
        self.write("a.png", png([[0, 255, 50, 127], [50, 128, 255, 0]], colour=4))
        self.assert_rows(self.read("a.png", self.OPTIONS).rows, [[-1, None], [0, None]])

    def test_refusals(self):
        rows = [[1, 2], [3, 4], [5, 6]]
        self.assert_unread(png(rows), "--cell")
        self.assert_unread(png(rows), "--heights", "--cell 1")
        for content, cause in [
            (png(rows)[:-20], "cut short"), (png(rows)[:20], "cut short"),
            (png(rows, size=(2, 9)), "damaged"), (png(rows, size=(2, 2)), "damaged"),
            (png(rows, size=(900000, 900000)), "limit"),
            (png([[0, 0, 0, 200, 90, 0]] * 2, colour=2), "coloured"),
        ]:
            with self.subTest(cause):
                self.assert_unread(content, cause, self.OPTIONS)


class Tables(Case):
    def test_nodes_in_any_order_under_any_header(self):
        points = nodes(ROWS)
        random.Random(1).shuffle(points)
        for text, options in [
            (matrix(points), ""), ("X,Y,Z\n" + matrix(points, ","), ""),
            ("Level;Northing;Easting\n" + matrix([p[::-1] for p in points], ";").replace(".", ","),
             ""),
            (matrix([(i, n, e, z) for i, (e, n, z) in enumerate(points)]), "--columns 3,2,4"),
        ]:
            with self.subTest(text[:20]):
                self.assert_grid(self.read(self.write("a", text), options), ROWS, 556000, 5394001,
                                 0.5)

    def test_units_in_the_header(self):
        self.write("a", "east (ft),north (ft),elevation (mm)\n" + matrix(nodes(ROWS), ","))
        self.assert_grid(self.read("a"), times(ROWS, 0.001), 556000 * FOOT, 5394001 * FOOT,
                         FOOT / 2)

    def test_rounded_coordinates(self):
        points = [(round(e, 3), round(n, 3), z) for e, n,
                  z in nodes([[1] * 200] * 3, 50 / 257, 0, 0)]
        grid = self.read(self.write("a", matrix(points)))
        self.assertEqual((len(grid.rows), len(grid.rows[0])), (3, 200))
        self.assertAlmostEqual(grid.cell, 50 / 257, delta=1e-5)

    def test_a_matrix_starts_in_the_north(self):
        for separator in " ,\t;":
            self.write("a", matrix(ROWS, separator))
            self.assert_grid(self.read("a", "--cell 20cm"), ROWS, 0, 0.4, 0.2)
        self.assert_grid(self.read("a", "--cell 2 --units mm"), times(ROWS, 0.001), 0, 4, 2)

    def test_a_row_of_gaps_keeps_its_place_in_a_matrix(self):
        rows = [WHOLE[0], [None] * 4, WHOLE[1], WHOLE[2], [None] * 4]
        for separator in " ,":
            self.write("a", matrix(rows, separator))
            self.assert_grid(self.read("a", "--cell 1"), rows, 0, 4, 1)
        self.assert_unread(re.sub("(?i)nan", "", matrix(rows, ",")), "row is empty", "--cell 1")

    def test_refusals(self):
        draw = random.Random(2).uniform
        rough = [[round(draw(5, 6), 2) for _ in range(6)] for _ in range(6)]
        for content, cause, options in [
            (matrix([(e, 5, 1) for e in range(9)]), "along one line", ""),
            (matrix(nodes(ROWS) + nodes([[2]])), "two levels", ""),
            *((f"x,y,z,{name}\n" + matrix([(e, n, 50, 50 + e % 1) for e, n, _ in nodes(ROWS)], ","),
               f"1,2,4 for '{name}'", "") for name in ("design z", "Proposed", "Entwurf")),
            ("DSAA\n2 2\n0 1\n0 1\n1 4\n1 2\n3 4\n", "leave --cell out", "--cell 1"),
            ("north: 2\nsouth: 0\neast: 2\nwest: 0\nrows: 2\ncols: 2\n1 2\n3 4\n", "GRASS", ""),
            ("lon,lat,z\n" + matrix(nodes(ROWS, 0.01, 10, 50), ","), "limits", ""),
            (matrix(nodes(ROWS, 0.001, 10, 50)), "degrees", ""),
            (matrix(nodes(ROWS)), "leave --cell out", "--cell 0.5"),
            ("0 1\n5 2\n9 3\n", "--profile", ""), (matrix(ROWS), "--cell", ""),
            ("1;1\n" * 1100 + "1;9;1\n", "more than 2 columns", "--cell 1"),
            (matrix(WHOLE, ",")[:-7], "fewer than 4", "--cell 1"),
            (matrix([range(6)] + rough, ","), "labels", "--cell 1"),
            (matrix([[i] + row for i, row in enumerate(rough)], ","), "labels", "--cell 1"),
            (matrix([["", *range(10, 70, 10)]] + [[9 - 2 * i] + row for i, row in enumerate(rough)],
                    ","), "labels", "--cell 1"),
        ]:
            with self.subTest(cause):
                self.assert_unread(content, cause, options)


class BuiltIns(Case):
    def test_each_is_listed_and_prints_as_a_file(self):
        listed = self.trundle("grounds").stdout
        for name in ("yard", "crossover"):
            self.assertIn(f"\n{name} ", listed)
            self.write("copy.asc", self.trundle(f"grounds {name}").stdout)
            made = self.read(name)
            self.assert_grid(self.read("copy.asc"), made.rows, made.west, made.north, made.cell,
                             delta=0)
        self.assert_refused("place --at 1,1 --surface garden", "'trundle grounds'")
        self.assert_refused("place --at 1,1 --surface hump", "--profile")
        self.assert_refused("place --profile yard", "--surface")

    def test_a_file_hides_one(self):
        grid = self.read(self.write("yard", esri(ROWS)))
        self.assert_rows(grid.rows, ROWS)
        self.assertIn("hides", grid.notes)


if __name__ == "__main__":
    unittest.main()
