"""Files that GDAL writes read as they should, and it opens a map in the right place."""

import json
import math
import re
import unittest

import harness
from rasters import LSB, Case, esri, level_on, read_esri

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
                    place = "-a_ullr 6e6 2001110 6001590 2e6" * ("2227" in srs)
                    self.translate(f"{options} {place}", name, "-a_srs", srs)
                    self.assert_as_gdal(name, unit, vertical_unit)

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


class Formats(Gdal):
    def test_each_raster_driver(self):
        source = self.read("source.asc")
        for driver, name in (("HFA", "a.img"), ("EHdr", "a.bil"), ("GSAG", "a.grd"),
                             ("GSBG", "b.grd"), ("GS7BG", "c.grd"), ("SAGA", "a.sdat"),
                             ("GPKG", "a.gpkg")):
            with self.subTest(driver):
                self.translate(f"-of {driver} -ot Float32 {UTM}", name)
                before = sorted(self.folder.iterdir())
                self.assert_grid(self.read(name), source.rows, source.west, source.north, 30,
                                 delta=2 * LSB)
                self.assertEqual(sorted(self.folder.iterdir()), before)
                whole = (self.folder / name).read_bytes()
                self.write(name, whole[:len(whole) // 2])
                self.assert_refused(f"bake --surface {name}", name)

    def test_masks_bands_and_odd_samples(self):
        rows = self.read("source.asc").rows
        for options, name in [
            ("-a_nodata none -mask mask --config GDAL_TIFF_INTERNAL_MASK YES", "a.tif"),
            ("-a_nodata none -mask mask --config GDAL_TIFF_INTERNAL_MASK NO", "b.tif"),
        ]:
            self.assert_rows(self.read(self.translate(options, name)).rows, rows, delta=LSB)
        self.assert_as_gdal(self.translate("-ot UInt16 -co NBITS=12"))
        self.translate("-b 1 -b 1 -scale_1 0 1 0 2")
        self.assert_refused("bake --surface a.tif", "2 bands")
        self.assert_rows(self.read("a.tif:2").rows, rows, delta=LSB)
        self.translate("-gcp 0 0 0 0 -gcp 50 0 80 60 -gcp 0 50 60 -80")
        self.assert_refused("bake --surface a.tif", "control points")

    def test_each_vector_driver(self):
        self.write("faces.csv", 'id,WKT\n1,"POLYGON Z((0 0 1,20 0 2,20 20 3,0 20 2,0 0 1))"\n')
        self.write("spots.csv", "z,WKT\n" + "".join(
            f'{1 + (e + n) / 20},"POINT({e} {n})"\n' for e in (0, 20) for n in (0, 20)))
        self.write("arc.csv", 'id,WKT\n1,"CIRCULARSTRING(5 5,12.0710678 7.9289322,15 15)"\n')
        for ending in ("gpkg", "shp", "fgb", "geojson", "dxf"):
            with self.subTest(ending):
                for stem in ("faces", "spots", "arc")[2 * (ending == "dxf"):]:
                    levels = "-dim XYZ" if stem == "faces" else ""
                    self.gdal(f"ogr2ogr {levels} {stem}.{ending} {stem}.csv")
                before = sorted(self.folder.iterdir())
                for stem in ("faces", "spots")[2 * (ending == "dxf"):]:
                    self.assertAlmostEqual(level_on(self.mesh(f"{stem}.{ending}"), 5, 7), 1.6)
                text = self.trundle("check --surface faces.gpkg --vehicle rover --format json "
                                    f"--path arc.{ending}").stdout
                self.assertAlmostEqual(json.loads(text)["to"], 5 * math.pi, delta=0.005)
                self.assertEqual(sorted(self.folder.iterdir()), before)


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
    harness.require("gdal_translate", "gdalwarp", "ogr2ogr", "convert")
    unittest.main()
