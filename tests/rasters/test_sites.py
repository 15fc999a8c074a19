"""Sites as a GIS or a CAD program holds them: sidecars, coordinates that are not true metres,
depths, faces, survey points, and the guards round GDAL."""

import json
import math
import os
import random
import shutil
import socket
import unittest

import harness
from rasters import (LSB, TRUNDLE, Case, dxf, esri, geojson, landxml, level_on, matrix, sampled,
                     tiff)

US_FOOT = 1200 / 3937
ROWS = [[1, 2, 3], [4, 5, 6]]

# WGS 84 at 60 degrees north: the radii of its parallel and of its meridian.
A, E2, SINE = 6378137, 0.00669437999014, math.sin(math.radians(60))
PARALLEL = A * 0.5 / math.sqrt(1 - E2 * SINE ** 2)
MERIDIAN = A * (1 - E2) / (1 - E2 * SINE ** 2) ** 1.5
ATANH = math.atanh(math.sqrt(E2) * SINE)


def aux(band="", dataset=""):
    return f'<PAMDataset>{dataset}<PAMRasterBand band="1">{band}</PAMRasterBand></PAMDataset>'


def write_placed(case, rows, west, north, across, down, system=None):
    """a.tif and its .aux.xml, whose first node is at (west, north)."""
    corner = [west - (across[0] + down[0]) / 2, north - (across[1] + down[1]) / 2]
    steps = f"{corner[0]!r},{across[0]!r},{down[0]!r},{corner[1]!r},{across[1]!r},{down[1]!r}"
    case.write("a.tif", tiff(rows))
    case.write("a.tif.aux.xml", aux(dataset=f"<GeoTransform>{steps}</GeoTransform>"
                                    + (f"<SRS>{system}</SRS>" if system else "")))


class Sidecars(Case):
    def test_an_aux_file_gives_units_scale_and_gaps(self):
        band = "<NoDataValue>5</NoDataValue><UnitType>ft</UnitType><Scale>2</Scale>"
        expected = [[None if v == 5 else v * 0.6096 for v in row] for row in ROWS]
        for name, content in (("a.tif", tiff(ROWS)), ("a.asc", esri(ROWS))):
            self.write(name + ".aux.xml", aux(band))
            self.assert_rows(self.read(self.write(name, content)).rows, expected)

    def test_a_broken_aux_file_is_refused(self):
        for name, content in (("a.tif", tiff(ROWS)), ("a.asc", esri(ROWS))):
            self.write(name + ".aux.xml", aux("<Scale>2</Scale>")[:-20])
            self.assert_refused(f"bake --surface {self.write(name, content)}", ".aux.xml")

    def test_an_aux_file_with_a_declaration(self):
        place = ("<GeoTransform>9, 2, 0, 21, 0, -2</GeoTransform>"
                 '<SRS>LOCAL_CS["site",UNIT["foot",0.3048]]</SRS>')
        band = ("<Scale>2</Scale><Offset>1</Offset>"
                "<NoDataValue>5</NoDataValue><UnitType>m</UnitType>")
        self.write("a.tif.aux.xml", '\ufeff<?xml version="1.0"?>\n' + aux(band, place))
        self.assert_grid(self.read(self.write("a.tif", tiff(ROWS))), [[3, 5, 7], [9, None, 13]],
                         3.048, 6.096, 0.6096)

    def test_a_world_file_and_a_prj_file(self):
        self.write("a.tif", tiff(ROWS, tags={33550: None, 33922: None}))
        self.write("a.tfw", "2\n0\n0\n-2\n100\n200\n")
        self.write("a.csv", "x,y,z\n" + matrix([(100 + 2 * i, 200 - 2 * j, ROWS[j][i])
                                                for i in range(3) for j in range(2)], ","))
        self.write("a.prj", 'LOCAL_CS["site",UNIT["foot",0.3048]]')
        for name in ("a.tif", "a.csv"):
            self.assert_grid(self.read(name), [[v * 0.3048 for v in row] for row in ROWS],
                             30.48, 60.96, 0.6096)

    def test_an_arc_info_prj_file(self):
        self.write("a.asc", esri(ROWS, 1, 500000, 4000000))
        self.write("a.prj", "Projection    UTM\r\nZone          11\r\nDatum         NAD83\r\n"
                   "Zunits        FEET\r\nUnits         METERS\r\nSpheroid      GRS80\r\n"
                   "Parameters\r\n")
        self.assert_grid(self.read("a.asc"), [[v * US_FOOT for v in row] for row in ROWS],
                         500000, 4000001, 1)

    def test_depths_become_levels(self):
        for code, unit in ((5715, 1), (6358, US_FOOT)):
            self.write("a.tif", tiff(ROWS, corner=(5e5, 4e6),
                                     keys={1024: 1, 3072: 32611, 4096: code}))
            self.assert_rows(self.read("a.tif").rows, [[-v * unit for v in row] for row in ROWS])

    def test_marks_for_gaps(self):
        gapped = [[1, None, 3], ROWS[1]]
        self.write("a.tif", tiff([[1, -3.4e38, 3], ROWS[1]],
                                 tags={42113: ("s", b"-3.39999999999999996e+38\0")}))
        self.write("a.asc", esri(gapped).replace(" -9999 ", " null "))
        for name in ("a.tif", "a.asc"):
            self.assert_rows(self.read(name).rows, gapped)


class TrueMetres(Case):
    """The ground is a plane that rises 1 in 4 to the true east, and 1 in 8 to the north."""

    def assert_plane(self, options, east, north, level=None):
        for heading, slope in ((0, 1 / 4), (math.pi / 2, 1 / 8), (math.pi / 4, 0.375 / 2 ** 0.5)):
            row, = self.place(f"--surface {options} --radius 0 --wheelbase 2 --track 1 "
                              f"--at {east!r},{north!r} --heading {heading}")
            self.assertAlmostEqual(math.tan(float(row["pitch"])), slope, delta=2e-4)
        if level is not None:
            self.assertAlmostEqual(float(row["elevation"]), level, delta=1e-3)
        return row

    def write_plane(self, east, north, per_metre, system, unit=1):
        rows = sampled(lambda e, n: (e / 4 + n / 8) / unit, 10, 1)
        write_placed(self, rows, east - 5 * per_metre[0], north + 5 * per_metre[1],
                     (per_metre[0], 0), (0, -per_metre[1]), system)

    def test_degrees_with_levels_in_feet(self):
        per_metre = math.degrees(1 / PARALLEL), math.degrees(1 / MERIDIAN)
        self.write_plane(9, 60, per_metre, "EPSG:4269+6360", US_FOOT)
        row = self.assert_plane("a.tif", 9, 60, 1.875 / US_FOOT)
        reach = 2 * math.cos(float(row["pitch"])) / 2 ** 0.5
        for axis, middle, scale in (("east", 9, per_metre[0]), ("north", 60, per_metre[1])):
            front = (float(row[f"front_left_{axis}"]) + float(row[f"front_right_{axis}"])) / 2
            self.assertAlmostEqual((front - middle) / scale, reach, delta=1e-3)
        self.write_plane(9, 60, per_metre, "EPSG:4326", US_FOOT)
        self.assert_plane("a.tif --units usft", 9, 60)

    def test_stretched_projections(self):
        mercator = A / PARALLEL
        self.write_plane(1e6, A * (math.atanh(SINE) - math.sqrt(E2) * ATANH), (mercator, mercator),
                         "ESRI:54004")
        self.assert_plane("a.tif", 1e6, A * (math.atanh(SINE) - math.sqrt(E2) * ATANH), 1.875)
        k = math.cos(math.radians(30)) / math.sqrt(1 - E2 / 4)
        north = A * (1 - E2) * (SINE / (1 - E2 * SINE ** 2) + ATANH / math.sqrt(E2)) / (2 * k)
        self.write_plane(1e6, north, (k * mercator, 1 / (k * mercator)), "EPSG:6933")
        self.assert_plane("a.tif", 1e6, north, 1.875)

    def test_turned_mirrored_and_unequal_cells(self):
        for across, down in (((0.8, 0.6), (0.6, -0.8)), ((1, 0), (0, 1)), ((-1, 0), (0, -1)),
                             ((1, 0), (0, -2)), ((0, 1), (1, 0))):
            first = [50 - 6 * (a + d) for a, d in zip(across, down)]
            rows = [[(first[0] + i * across[0] + j * down[0]) / 4
                     + (first[1] + i * across[1] + j * down[1]) / 8 for i in range(13)]
                    for j in range(13)]
            write_placed(self, rows, *first, across, down)
            with self.subTest(across=across, down=down):
                self.assert_plane("a.tif", 50, 50, 18.75)

    def test_cells_that_are_all_but_square_stay_a_grid_in_their_place(self):
        height = 1 + 12e-6
        write_placed(self, [[j * height / 8] * 9 for j in range(3000, 0, -1)], 0, 3000 * height,
                     (1, 0), (0, -height))
        self.assertEqual(len(self.read("a.tif").rows), 3000)
        for row in self.place("--surface a.tif --radius 0 --poses -", input="3,9,0\n3,2990,0\n"):
            self.assert_near(row, elevation=float(row["north"]) / 8)


class TablesInPlan(Case):
    def elevations(self, surface, poses):
        rows = self.place(f"--surface {surface} --radius 0 --output-units m --poses -", input=poses)
        return [round(float(row["elevation"]), 3) for row in rows]

    def test_a_unit_on_one_coordinate_holds_for_both(self):
        points = matrix([(e, n, n / 10) for e in (0, 50, 100) for n in (0, 50, 100)], ",")
        for heads in ("x (ft),y", "x,y (ft)"):
            self.write("a.csv", f"{heads},z (ft)\n{points}")
            self.assertEqual(self.elevations("a.csv", "x (m),y (m),heading\n9,20,0\n"), [2])
            self.write("a.asc", esri(sampled(lambda e, n: n / 10, 20, 10), 10))
            self.assertEqual(self.elevations("a.asc", f"{heads},heading\n30,50,0\n"), [1.524])

    def test_the_headings_of_other_programs(self):
        points = [(e, n, n / 10) for e in (0, 50) for n in (0, 50)]
        for heads in ("POINT_X,POINT_Y,POINT_Z", "Rechtswert,Hochwert,Höhe", "E,N,Design Level"):
            self.write("a.csv", f"{heads}\n" + matrix(points, ","))
            self.assertEqual(self.elevations("a.csv", "9,20,0\n"), [2])
        rivals = "E,N,Design Level,Existing Level\n" + matrix([(*p, 1) for p in points], ",")
        self.assert_unread(rivals, "more than one column could be the ground")

    def test_longitudes_and_latitudes(self):
        points = [(9 + i / 10000, 60 + j / 10000, j) for i in range(3) for j in range(3)]
        poses = "lon,lat,heading\n9.0001,60.00015,0\n"
        self.write("a.csv", "lon (deg),lat (deg),z\n" + matrix(points, ","))
        self.assertEqual(self.elevations("a.csv", poses), [1.5])
        self.write("a.asc", esri([[0, 0], [0, 0]], 100))
        self.assert_refused("place --surface a.asc --poses -", "degrees", input=poses)

    def test_the_rows_of_a_wall_stand_together(self):
        self.write("w.csv", "wall,x,y\nA,25,1\nB,1,1\nA,25,50\nB,1,50\n")
        self.write("p.csv", "x,y\n10,20\n40,20\n")
        self.assert_refused("check --vehicle b85 --path p.csv --walls w.csv", "'A' comes again")

    def test_a_total_that_is_labelled_last_is_no_point(self):
        self.write("a.asc", esri([[1, 1], [1, 1]], 100))
        poses = "east,north,heading,name\n10,20,0,Start\n20,22,0,End\n30,42,0,Total\n"
        self.assertEqual(self.elevations("a.asc", poses), [1, 1])


class Vectors(Case):
    def test_faces_in_a_drawing(self):
        # A kerb with an upright face, and beside it a face that is not convex.
        faces = [[(0, 0, 0), (8, 0, 0), (8, 4, 0), (0, 4, 0)],
                 [(8, 0, 0), (8, 4, 0), (8, 4, 0.15), (8, 0, 0.15)],
                 [(8, 0, 0.15), (12, 0, 0.15), (8, 4, 0.15)],
                 [(20, 0, 1), (24, 2, 1), (20, 4, 1), (23, 2, 1)]]
        for unit, scale in ((0, 1), (4, 1000), (2, 1 / 0.3048)):
            scaled = [("3DFACE", "TIN", [[v * scale for v in p] for p in face]) for face in faces]
            mesh = self.mesh(self.write("a.dxf", dxf(scaled + [("POINT", "X", [(1, 1, 9)])], unit)))
            self.assertEqual(len(mesh), 7)
            self.assertIsNone(level_on(mesh, 21, 2))
            for east, north, level in ((7.9, 2, 0), (8.1, 2, 0.15), (23.5, 2, 1)):
                self.assertAlmostEqual(level_on(mesh, east, north), level, delta=LSB)

    def test_rival_layers_must_be_chosen(self):
        text = dxf([("3DFACE", name, [(0, 0, z), (9, 0, z), (0, 9, z)])
                    for name, z in (("Old", 1), ("New", 2))])
        self.assert_unread(text, "'Old', 'New'")
        self.assertEqual(level_on(self.mesh("bad", "--layer new"), 1, 1), 2)
        self.assertEqual(level_on(self.mesh("bad:Old"), 1, 1), 1)
        self.assert_unread(text, "'Old', 'New'", "--layer other")

    def test_survey_points_are_delaunay_and_say_that_they_have_no_breaklines(self):
        draw = random.Random(4).randrange
        points = {(draw(1280) / 64, draw(1280) / 64): draw(64) / 64 for _ in range(80)}
        self.write("a.csv", "E,N,Z\n" + matrix([(*p, z) for p, z in points.items()], ","))
        mesh = self.mesh("a.csv")
        self.assertIn("no breaklines", self.notes)
        self.assertEqual({p[:2]: p[2] for face in mesh for p in face}, points)
        for face in mesh:
            for x, y in points:
                (a, b, c), (d, e, f), (g, h, i) = (
                    (p[0] - x, p[1] - y, math.dist(p[:2], (x, y)) ** 2) for p in face)
                in_circle = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
                self.assertLess(in_circle, 1e-6)

    def test_points_in_rows_and_rings_are_all_joined(self):
        rows = {(i / 4, n): 0 for i in range(161) for n in (0, 40)}
        ring = {(20 + e, 20 + n): 1 for e in range(-15, 16) for n in range(-15, 16)
                if e * e + n * n in (25, 65, 225)}
        points = rows | ring | {(20.015625, 20): 2}
        mesh = self.mesh(self.write("a", matrix([(*p, z) for p, z in points.items()])))
        self.assertEqual({p[:2]: p[2] for face in mesh for p in face}, points)
        areas = [((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
                 for a, b, c in mesh]
        self.assertGreater(min(areas), 0)
        self.assertEqual(sum(areas), 1600)

    def test_a_survey_in_round_numbers_is_no_grid(self):
        self.write("a", matrix([(e, n, int(e == 5)) for e in (0, 4, 5, 10) for n in (0, 5, 10)]))
        self.assertEqual(level_on(self.mesh("a"), 7.5, 3), 0.5)

    def test_a_breakline_keeps_a_gutter(self):
        spots = [("Point", [e, n, 10]) for e in range(0, 21, 2) for n in (0, 4.5, 5.5, 10)]
        self.write("a.json", geojson(*spots, ("LineString", [[0, 5, 9.8], [20, 5, 9.6]])))
        mesh = self.mesh("a.json")
        self.assertEqual(self.notes, "")
        for east in (1, 9, 10, 17):
            self.assertAlmostEqual(level_on(mesh, east, 5), 9.8 - east / 100, delta=LSB)

    def test_an_attribute_outranks_levels_that_are_all_zero(self):
        for zs, expected in (([], 5.5), ([0], 5.5), ([2], 2)):
            points = json.loads(geojson(*(("Point", [e, n, *zs]) for e in (0, 9) for n in (0, 9))))
            for feature in points["features"]:
                feature["properties"]["ELEV"] = 5.5
            self.write("a.json", json.dumps(points))
            self.assertEqual(level_on(self.mesh("a.json"), 4, 3), expected)

    def test_the_waypoints_of_a_gps_have_levels(self):
        self.write("a.gpx", '<?xml version="1.0"?><gpx version="1.1">' + "".join(
            f'<wpt lon="{e}" lat="{n}"><ele>7</ele></wpt>'
            for e in (9, 9.0004) for n in (60, 60.0002)) + "</gpx>")
        row, = self.place("--surface a.gpx --radius 0 --at 9.0002,60.0001")
        self.assert_near(row, elevation=7)

    def test_a_drawings_flat_linework_is_no_breakline(self):
        spots = [("POINT", "SPOTS", [(e, n, 50)]) for e in (0, 9) for n in (0, 9)]
        lines = [("LINE", "LINES", [(1, n, z), (8, n, z)]) for n, z in ((1, 0), (5, 51))]
        mesh = self.mesh(self.write("a.dxf", dxf(spots + lines)))
        self.assertEqual((level_on(mesh, 4, 5), min(p[2] for face in mesh for p in face)), (51, 50))

    def test_level_0_among_contours_is_ground_only_as_the_next_of_them(self):
        for first, lowest in (50, 50), (5, 0):
            lines = [("LINE", "LINES", [(0, n, z), (9, n, z)])
                     for n, z in ((0, 0), (20, first), (40, first + 5), (60, first + 10))]
            mesh = self.mesh(self.write("a.dxf", dxf(lines)))
            self.assertEqual(min(p[2] for face in mesh for p in face), lowest)

    def test_seeded_breaklines_are_edges_even_where_they_cross(self):
        draw = random.Random(5)
        for step in (1, 1, 0.001, 0.001):
            def place(size=20):
                return [draw.randrange(round(size / step) + 1) * step for _ in "en"]

            # Off the lattice, the spots are rough. The lines lie on a plane, and so agree.
            lines = [[[*p, p[0] / 10] for p in (place(), place(), place())] for _ in range(8)]
            spots = {tuple(place()) for _ in range(150)} | {(0, 0), (0, 20), (20, 0), (20, 20)}
            self.write("a.json", geojson(
                *(("Point", [*p, p[0] / 10 + (step < 1) * draw.random()]) for p in spots),
                *(("LineString", line) for line in lines)))
            mesh = self.mesh("a.json")
            areas = [((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
                     for a, b, c in mesh]
            self.assertGreater(min(areas), 0)
            self.assertAlmostEqual(sum(areas), 400, delta=2)
            for a, b in (pair for line in lines for pair in zip(line, line[1:])):
                for share in (0.13, 0.5, 0.81):
                    east, north, level = (u + (v - u) * share for u, v in zip(a, b))
                    # A spot may stand 1 m up and 1 mm from a line, whose place is good to an LSB.
                    self.assertAlmostEqual(level_on(mesh, east, north), level, delta=1000 * LSB)

    def test_refusals(self):
        corners = [("Point", [e, n, 0]) for e in (0, 9) for n in (0, 9)]
        for content, cause in [
            (geojson(*corners, ("Point", [9, 9, 0.15])), "two levels"),
            (geojson(*corners, ("LineString", [[1, 5, 0], [8, 5, 0]]),
                     ("LineString", [[4, 1, 1], [4, 8, 1]])), "two levels"),
            (geojson(("LineString", [[0, 0], [9, 9]])), "with levels"),
            (geojson(("LineString", [[0, 0, 1], [9, 9, 2], [18, 18, 2]])), "along one line"),
            (geojson(*corners, ("Point", [90000, 9, 0])), "stray"),
            (geojson(("Polygon", [[[0, 0, 1], [9, 0, 1], [0, 9, 1], [0, 0, 1]],
                                  [[1, 1, 1], [2, 1, 1], [1, 2, 1], [1, 1, 1]]])), "a hole"),
            (geojson(("Point", [1, 2])).replace("{}", '{"z": "5,5"}'), "not a plain number"),
            (dxf([("3DFACE", "0", [(0, 0, 0), (9, 0, 0), (0, 9, 0)])], 14).replace("\n", "\r"),
             "$INSUNITS 14"),
            (geojson(*corners), "flat drawing"),
            (geojson(*corners)[:-40], "cut short"),
            (dxf([("3DFACE", "0", [(0, 0, 0), (9, 0, 0), (0, 9, 0)])])[:-13], "cut short"),
            ("$CT\nA road\n$\n$ROAD_CRG\nREFERENCE_LINE_INCREMENT = 0.01\n$$$$\n\0\0", "OpenCRG"),
        ]:
            with self.subTest(cause):
                self.assert_unread(content, cause)


class Guards(Case):
    def test_nothing_is_fetched_or_followed(self):
        server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(server.close)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        self.write("other.tif", tiff(ROWS))

        def virtual(source):
            return ('<VRTDataset rasterXSize="3" rasterYSize="2"><Metadata>'
                    '<MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata><VRTRasterBand band="1">'
                    f"<SimpleSource><SourceFilename>{source}</SourceFilename></SimpleSource>"
                    "</VRTRasterBand></VRTDataset>")

        overview = f'<Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">/vsicurl/{url}</MDI>'
        linked = json.loads(geojson(("Point", [1, 1, 1])))
        linked["crs"] = {"type": "link", "properties": {"href": url, "type": "proj4"}}
        for files, cause in [
            ({"a.vrt": virtual("other.tif")}, "points at"),
            ({"b.tif": virtual(f"/vsicurl/{url}")}, "points at"),
            ({"c.tif": tiff(ROWS), "c.tif.msk": virtual(f"/vsicurl/{url}")}, "points at"),
            ({"d.tif": tiff(ROWS), "d.tif.aux.xml": aux(dataset=overview + "</Metadata>")},
             "points at"),
            ({"e.json": json.dumps(linked)}, "nothing is fetched"),
            ({"f.asc": esri(ROWS), "f.prj": url}, "not understood"),
        ]:
            with self.subTest(list(files)):
                name, *_ = [self.write(*file) for file in files.items()]
                self.assert_refused(f"bake --surface {name}", cause, timeout=20)
        self.assert_refused(f"bake --surface /vsicurl/{url}", "No such file", timeout=20)
        server.setblocking(False)
        self.assertRaises(BlockingIOError, server.accept)

    def test_without_the_module(self):
        alone = shutil.copy(TRUNDLE, self.folder)
        named = landxml([(0, 0, 0), (9, 0, 0), (0, 9, 0)], ["1 2 3"]).replace(
            "<Surfaces>", '<CoordinateSystem epsgCode="32631"/><Surfaces>')
        for content in (esri(ROWS), named, "0 0 1\n1 0 1\n0 1 1\n1 1 2\n"):
            self.run_here(alone, "bake", "--surface", self.write("a", content))
        result = self.run_here(alone, "bake", "--surface", self.write("a", tiff(ROWS)), status=2)
        self.assertRegex(result.stderr, "this needs GDAL.*trundle-gis.*libgdal-dev")

    def test_only_a_file_that_needs_gdal_loads_it(self):
        for content, loads in ((esri(ROWS), False), (tiff(ROWS), True)):
            result = self.trundle("bake --surface", self.write("a", content),
                                  env={**os.environ, "LD_DEBUG": "files"})
            self.assertEqual("libgdal" in result.stderr, loads)


class MapSidecars(Case):
    MAP = "map --clearance 1 --radius 0 --wheelbase 0.2 --track 0.2 --headings 1 --surface"

    def setUp(self):
        super().setUp()
        self.write("plain.asc", esri([[0] * 3] * 3, 1))
        self.write("utm.tif", tiff([[0] * 3] * 3, corner=(5e5, 4e6), keys={1024: 1, 3072: 32611}))

    def files(self, stem):
        return {path.name: path.read_bytes() for path in self.folder.glob(stem + ".*")}

    def test_another_files_prj_is_neither_lost_nor_shared(self):
        self.write("roads.shp", "shapes")
        self.write("roads.prj", "EPSG:28356")
        before = self.files("roads")
        for surface in ("plain.asc", "utm.tif"):
            self.assert_refused(f"{self.MAP} {surface} --out roads.asc", "roads.shp")
            self.assertEqual(self.files("roads"), before)
        self.write("roads.prj", "EPSG:32611")
        self.trundle(f"{self.MAP} utm.tif --out roads.asc")
        self.assertEqual(self.files("roads")["roads.prj"], b"EPSG:32611")

    def test_nothing_stale_is_left(self):
        self.trundle(f"{self.MAP} utm.tif --out m.asc")
        self.assertIn(b"UTM_Zone_11N", self.files("m")["m.prj"])
        self.write("m.asc.aux.xml", aux("<Scale>2</Scale>"))
        self.trundle(f"{self.MAP} plain.asc --out m.asc")
        self.assertEqual(list(self.files("m")), ["m.asc"])
        self.write("n.prj", "EPSG:28356")
        self.trundle(f"{self.MAP} plain.asc --out n.asc")
        self.assertEqual(sorted(self.files("n")), ["n.asc", "n.prj.~1~"])


class Verdicts(Case):
    def check(self, line, status):
        result = self.trundle(f"check --format json --vehicle {harness.FLAT_CAR} {line}",
                              status=status)
        self.notes = result.stderr
        return json.loads(result.stdout)

    def test_a_path_in_the_compound_system_of_its_raster_draws_no_warning(self):
        write_placed(self, [[0] * 21] * 21, 5e5, 4e6 + 20, (1, 0), (0, -1), "EPSG:26911+5703")
        line = json.loads(geojson(("LineString", [[500008, 4000010], [500015, 4000010]])))
        line["crs"] = {"type": "name", "properties": {
            "name": "urn:ogc:def:crs,crs:EPSG::26911,crs:EPSG::5703"}}
        self.check(f"--surface a.tif --path {self.write('p.json', json.dumps(line))}", 0)
        self.assertNotIn("p.json", self.notes)

    def test_a_ceiling_takes_the_units_of_its_ground(self):
        self.write("a.asc", esri([[0] * 9] * 9, 10))
        self.write("a.prj", 'LOCAL_CS["site",UNIT["foot",0.3048]]')
        self.write("roof.asc", esri([[6] * 9] * 9, 10))
        self.write("p.csv", "east,north\n30,40\n50,40\n")
        report = self.check("--surface a.asc --path p.csv --ceiling roof.asc --height 7ft", 1)
        self.assertEqual(report["verdict"], "strikes")

    def test_an_alignment_is_cut_to_its_surface(self):
        # The flat car's underside is 120 mm up. On a crest of 5 % each way it keeps 50 mm.
        points = [(e, n, -abs(e - 10) / 20) for e in (0, 10, 20) for n in (0, 8)]
        self.write("a.xml", landxml(points, ["1 3 4 2", "3 5 6 4"]).replace(
            "</LandXML>", '<Alignments><Alignment name="CL"><CoordGeom><Line><Start>4 -9</Start>'
            "<End>4 30</End></Line></CoordGeom></Alignment></Alignments></LandXML>"))
        report = self.check("--surface a.xml --path a.xml", 0)
        self.assertAlmostEqual(report["least_clearance"], 0.05, delta=5e-4)
        self.assertRegex(self.notes + str(report), r"from 13\.\d to 27\.\d of its 39.0 m")


if __name__ == "__main__":
    unittest.main()
