"""Files that GDAL writes read as GDAL reads them, its commands in refusals mend what they say, and
it opens a map in the right place."""

import json
import math
import re
import unittest

import harness
from rasters import LSB, Case, esri, matrix, read_esri

COLUMNS, ROWS = 53, 37
UTM = "-a_srs EPSG:32611"
US_FOOT = 1200 / 3937
ODD_PROJECTION = "+proj=tmerc +lat_0=1 +lon_0=-116.25 +k=0.9999 +x_0=500000 +ellps=GRS80 +units=m"


def level(i, j):
    return None if (i * 7 + j * 3) % 41 == 0 else round(60 + 50 * math.sin(i / 9) * math.cos(j / 7),
                                                        3)


class Gdal(Case):
    def setUp(self):
        super().setUp()
        rows = [[level(i, j) for i in range(COLUMNS)] for j in range(ROWS)]
        self.write("source.asc", esri(rows, 30, 556440, 5394932))

    def gdal(self, line, *more):
        return self.run_here(*line.split(), *more).stdout

    def translate(self, options, name="a.tif", *more):
        self.gdal(f"gdal_translate -q -oo DATATYPE=Float64 {options} source.asc {name}", *more)
        return name

    def info(self, name):
        return json.loads(self.gdal("gdalinfo -json", name))

    def assert_as_gdal(self, name, unit=1, vertical_unit=1):
        self.gdal("gdal_translate -q -of AAIGrid -b 1 -unscale -ot Float64 "
                  f"--config AAIGRID_DATATYPE Float64 -co SIGNIFICANT_DIGITS=17 {name} as_gdal.asc")
        text = (self.folder / "as_gdal.asc").read_text()
        if "NODATA" not in text:
            text = re.sub(r"(cellsize.*\n)", r"\1NODATA_value -9999\n", text)
        theirs = read_esri(text)
        rows = [[None if v is None or math.isnan(v) else v * vertical_unit for v in row]
                for row in theirs.rows]
        cell = theirs.cellsize
        self.assert_grid(self.read(name), rows, (theirs.xllcorner + cell / 2) * unit,
                         (theirs.yllcorner + cell * (theirs.nrows - 0.5)) * unit, cell * unit)


class Reading(Gdal):
    def test_each_sample_type(self):
        for kind in "Byte UInt16 Int16 UInt32 Int32 UInt64 Int64 Float32 Float64".split():
            for layout in ("",
                           "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=32 -co ENDIANNESS=BIG"):
                with self.subTest(kind=kind, layout=layout):
                    self.assert_as_gdal(self.translate(f"-ot {kind} {layout}"))

    def test_each_compression(self):
        for options in [
            "Float32 -co COMPRESS=LZW", "Float32 -co COMPRESS=LZW -co PREDICTOR=3",
            "Int16 -co COMPRESS=DEFLATE -co PREDICTOR=2",
            "Float64 -co COMPRESS=DEFLATE -co PREDICTOR=3",
            "Float32 -co COMPRESS=ZSTD -co PREDICTOR=2", "Int32 -co COMPRESS=LZMA",
            "UInt16 -co COMPRESS=PACKBITS", "Byte -co COMPRESS=JPEG",
            "Float32 -co COMPRESS=LERC -co MAX_Z_ERROR=0.01", "Float32 -co COMPRESS=LERC_ZSTD",
        ]:
            for layout in ("-co BLOCKYSIZE=16", "-co TILED=YES -co BIGTIFF=YES"):
                with self.subTest(options=options, layout=layout):
                    self.assert_as_gdal(self.translate(f"-ot {options} {layout}"))

    def test_other_ways_to_write_one(self):
        for options in [
            f"-of COG -co BLOCKSIZE=16 {UTM}", f"{UTM} -mo AREA_OR_POINT=Point",
            "-ot Int16 -a_scale 0.01 -a_offset 500",
            f"{UTM}+5703 -ot Int16 -a_scale 0.01 -a_offset 500",
            "-srcwin -40 -40 99 99 -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 "
            "-co SPARSE_OK=YES",
            f"{UTM} -co GEOTIFF_VERSION=1.1",
        ]:
            with self.subTest(options):
                self.assert_as_gdal(self.translate(options))
        for mark in ("nan", "-3.4028234663852886e+38", "-3.4e38", "-0.1"):
            with self.subTest(mark):
                self.gdal(f"gdalwarp -q -overwrite -ot Float32 -dstnodata {mark} source.asc a.tif")
                self.assert_rows(self.read("a.tif").rows, self.read("source.asc").rows, delta=LSB)

    def test_alpha_marks_gaps(self):
        self.gdal("gdalwarp -q -ot Float32 -dstalpha -dstnodata None source.asc a.tif")
        self.assert_rows(self.read("a.tif").rows, self.read("source.asc").rows, delta=LSB)

    def test_units(self):
        for srs, unit, vertical_unit in [
            ("EPSG:2227", US_FOOT, US_FOOT), ("EPSG:2222", 0.3048, 0.3048),
            ("EPSG:2227+5703", US_FOOT, 1), ("EPSG:26910+6360", 1, US_FOOT),
            (ODD_PROJECTION.replace("units=m", "units=us-ft"), US_FOOT, US_FOOT),
            ('LOCAL_CS["site",UNIT["foot",0.3048]]', 0.3048, 0.3048),
        ]:
            for options, name in (("", "a.tif"), ("-co GEOTIFF_VERSION=1.1", "a.tif"),
                                  ("-of AAIGrid", "a.asc")):
                with self.subTest(srs=srs, name=name):
                    self.assert_as_gdal(self.translate(options, name, "-a_srs", srs), unit,
                                        vertical_unit)

    def test_text_and_pictures(self):
        source = self.read("source.asc")
        for options in ("-of XYZ", "-of XYZ -co ADD_HEADER_LINE=YES -co COLUMN_SEPARATOR=,"):
            grid = self.read(self.translate(options, "a.xyz"), "--skip-missing")
            self.assert_grid(grid, source.rows, source.west, source.north, 30, delta=LSB)
        for kind, white in (("Byte", 255), ("UInt16", 65535)):
            self.translate(f"-of PNG -ot {kind} -scale 0 120 0 {white} -a_nodata 0", "a.png")
            self.assert_rows(self.read("a.png", "--cell 1 --heights 0,120").rows, source.rows,
                             delta=60 / white + LSB)
        plain = self.read("a.png", "--cell 1 --heights 0,120").rows
        self.gdal("convert a.png -interlace PNG interlaced.png")
        self.assertEqual(self.read("interlaced.png", "--cell 1 --heights 0,120").rows, plain)


class Advice(Gdal):
    """The ground is a plane, which every way of resampling keeps."""

    def setUp(self):
        super().setUp()
        self.write("source.asc", esri([[100 + i for i in range(COLUMNS)]] * ROWS, 2, 5000, 7000))

    def follow(self, name, cause):
        message = self.assert_refused("bake --surface", cause, name)
        (self.folder / "fixed.tif").unlink(missing_ok=True)
        self.run_here("sh", "-c", re.search(r"with: (.*)", message)[1])
        return self.read("fixed.tif")

    def assert_slope(self, grid, slope, delta):
        row = grid.rows[len(grid.rows) // 2]
        middle = len(row) // 2
        self.assertAlmostEqual((row[middle + 2] - row[middle - 2]) / (4 * grid.cell), slope,
                               delta=delta)

    def test_degrees_and_mercator(self):
        # At 60 degrees north, a thousandth of a degree is 55.8 m, and Mercator doubles distances.
        degrees = "-a_ullr 9 60.0185 9.053 59.9815"
        self.assert_slope(self.follow(self.translate(f"-a_srs EPSG:4326 {degrees}"), "degrees"),
                          1 / 55.8, 2e-4)
        self.assert_slope(self.follow(self.translate(f"-of AAIGrid {degrees}", "a.asc"), "degrees"),
                          1 / 55.8, 2e-4)
        self.translate("-a_srs EPSG:3857 -a_ullr 1001875 8399775 1001981 8399701")
        self.assert_slope(self.follow("a.tif", "Mercator"), 1, 0.01)

    def test_cells_that_are_not_square_and_upright(self):
        name = "it's $(a) b.tif"
        self.gdal("gdal_translate -q -a_ullr 0 111 106 0 source.asc", name)
        self.assert_slope(self.follow(name, "not square"), 0.5, 1e-3)
        self.translate("-of AAIGrid -a_ullr 0 111 106 0", "a.asc")
        self.assert_slope(self.follow("a.asc", "not square"), 0.5, 1e-3)
        self.assert_slope(self.follow(self.translate("-a_ullr 0 0 106 74"), "mirrored"), 0.5, 1e-3)
        self.translate("-gcp 0 0 0 0 -gcp 50 0 80 60 -gcp 0 50 60 -80")
        self.assert_slope(self.follow("a.tif", "control points"), 0.4, 1e-3)
        text = (self.folder / self.translate("-of VRT", "a.vrt")).read_text()
        self.write("a.vrt",
                   re.sub("<GeoTransform>[^<]*", "<GeoTransform>0,1.6,1.2,0,1.2,-1.6", text))
        self.gdal("gdal_translate -q a.vrt a.tif")
        self.assert_slope(self.follow("a.tif", "rotated"), 0.4, 1e-3)

    def test_samples_that_are_not_read(self):
        for options, cause in [
            ("-b 1 -b 1 -b 1", "3 bands"), ("-ot Float32 -co NBITS=16", "16-bit"),
            ("-ot UInt16 -co NBITS=12", "12-bit"),
            ("-a_nodata none -mask 1 --config GDAL_TIFF_INTERNAL_MASK YES", "mask"),
        ]:
            with self.subTest(cause):
                self.assert_slope(self.follow(self.translate(options), cause), 0.5, 1e-3)

    def test_one_too_wide(self):
        self.write("wide.asc", esri([range(700)] * 2, 90))
        self.assertEqual(len(self.follow("wide.asc", "limit").rows[0]), 666)

    def test_scattered_points(self):
        points = [(5000 + (i * 0.618) % 1 * 40, 7000 + i / 5) for i in range(200)]
        points = [(round(e, 3), n, round(e / 2 - 2400, 4)) for e, n in points]
        for text in (matrix(points), "Point,Northing,Easting,Level (m)\n"
                     + matrix([(7, n, e, z) for e, n, z in points], ",")):
            self.assert_slope(self.follow(self.write("a.txt", text), "scattered"), 0.5, 1e-3)


class Maps(Gdal):
    def test_a_map_lies_on_its_surface(self):
        def system(name):
            return self.gdal("gdalsrsinfo -o proj4", name).split()

        for srs, options, source in [
            ("EPSG:32611", "", "a.tif"), ("EPSG:2227", "-mo AREA_OR_POINT=Point", "a.tif"),
            (ODD_PROJECTION, "", "a.tif"), ("EPSG:28356", "-of AAIGrid", "a.asc"),
            (ODD_PROJECTION, "-of AAIGrid", "a.asc"),
        ]:
            self.translate(options, source, "-a_srs", srs)
            for name in ("m.tif", "m.asc"):
                with self.subTest(srs=srs, source=source, name=name):
                    self.trundle(f"map --surface {source} --clearance 1 --headings 2 --out {name}")
                    ours, theirs = self.info(name), self.info(source)
                    self.assertEqual(ours["size"], theirs["size"])
                    self.assertEqual(ours["geoTransform"], theirs["geoTransform"])
                    self.assertEqual(ours["bands"][0]["noDataValue"], -9999)
                    self.assertEqual(system(name), system(source))
            self.gdal("gdal_translate -q -of AAIGrid m.tif back.asc")
            self.assert_rows(*(read_esri((self.folder / name).read_text()).rows
                               for name in ("back.asc", "m.asc")), delta=1e-5)


if __name__ == "__main__":
    harness.require("gdal_translate", "gdalwarp", "gdal_grid", "ogr2ogr", "convert")
    unittest.main()
