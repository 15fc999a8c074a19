"""A wall in a vector file is read where it is, or the file is refused. It is never lost."""

import json
import unittest
from pathlib import Path

import harness
from rasters import Case, dxf, geojson, level_on

BESIDE, ACROSS = [(1000, 1005, 0), (1020, 1005, 0)], [(1010, 990, 0), (1010, 1010, 0)]
CHECK = "check --vehicle b85 --path p.csv --walls"


class Walls(Case):
    """A car 1.87 m wide drives east along north 1000."""

    PATH = "x,y\n1000,1000\n1020,1000\n"

    def setUp(self):
        super().setUp()
        self.write("p.csv", self.PATH)

    def assert_only_beside(self, walls):
        self.assertIn("passes 4065.0 mm", self.trundle(f"{CHECK} {walls}").stdout)

    def assert_strikes(self, walls, words="strikes"):
        self.assertIn(words, self.trundle(f"{CHECK} {walls}", status=1).stdout)


def groups(text):
    return "".join(f"{word}\n" for word in text.split())


LINE_ACROSS = "0 LINE 8 W 10 1010 20 990 11 1010 21 1010"


class Drawings(Walls):
    def draw(self, entities, **blocks):
        """With a wall beside the path too. Codes and values have spaces between them."""
        held = " ".join(f"0 BLOCK 2 {name} {body} 0 ENDBLK" for name, body in blocks.items())
        sections = groups(f"2 BLOCKS {held} 0 ENDSEC 0 SECTION 2 ENTITIES {entities}")
        plain = dxf([("LINE", "W", BESIDE)], 6)
        return self.write("w.dxf", plain.replace(groups("2 ENTITIES"), sections))

    def test_random_curves_in_random_blocks_lie_where_ezdxf_has_them(self):
        script = Path(__file__).with_name("random_drawing.py")
        misses = json.loads(self.run_here(harness.DEBIAN_PYTHON, script,
                                          harness.BIN / "print-shapes", 1).stdout)
        self.assertEqual(len(misses), 160)
        for layer, (furthest, extra_length) in misses.items():
            self.assertLess(furthest, 0.001, layer)
            self.assertLess(abs(extra_length), 0.001, layer)

    def test_an_arc_of_over_half_a_circle(self):
        """A chord of 4 m with a bulge of 2 reaches 4 m aside, to the middle of the path."""
        self.assert_strikes(self.draw("0 LWPOLYLINE 8 W 90 2 10 1008 20 1004 42 2 10 1012 20 1004"),
                            "935.0 mm")

    def test_a_spline(self):
        """This parabola comes to north 1000.9."""
        knots = "40 0 40 0 40 0 40 1 40 1 40 1"
        points = "10 980 20 1030.9 10 1010 20 970.9 10 1040 20 1030.9"
        self.assert_strikes(self.draw(f"0 SPLINE 8 W 71 2 {knots} {points}"), "35.0 mm")
        for broken in (f"71 3 {knots} {points}", f"71 2 {points}", f"71 2 {knots} 41 1 {points}",
                       f"71 2 {knots.replace('0 40 1', '2 40 1')} {points}", "11 0 21 0 11 9 21 9"):
            self.assert_refused(f"{CHECK} {self.draw(f'0 SPLINE 8 W {broken}')}", "a SPLINE")

    def test_what_cannot_be_read_is_refused_in_the_chosen_layers(self):
        kinds = "3DSOLID", "REGION", "MESH", "AEC_WALL", "ACAD_PROXY_ENTITY", "MPOLYGON"
        shapes = [(kind, kind) for kind in kinds]
        shapes += [("POLYLINE 70 16", "mesh"), ("HATCH 92 1 93 1 72 4", "HATCH"),
                   ("INSERT 2 FAR", "FAR")]
        for shape, words in shapes:
            with self.subTest(shape):
                self.draw("0 INSERT 8 X 2 B", B=f"0 {shape}", FAR="70 4 1 far.dwg")
                self.assert_refused(f"{CHECK} w.dxf", words)
                self.assert_only_beside("w.dxf:W")
                self.assertIn(words, self.trundle(f"{CHECK} w.dxf --skip-missing").stdout)
        self.assert_refused(f"{CHECK} {self.draw('0 3DSOLID 8 W')}:W", "3DSOLID")

    def test_a_block_that_cannot_be_read_may_be_in_any_layer(self):
        for insert, words in ("2 LOST", "missing"), ("2 B 210 0.02 230 1", "tilted"):
            self.draw(f"0 INSERT 8 X {insert}", B=LINE_ACROSS)
            self.assert_refused(f"{CHECK} w.dxf:W", words)

    def test_each_layer_that_is_asked_for_is_found(self):
        text = (self.folder / self.draw(LINE_ACROSS.replace("W", "W\u00e4nde"))).read_text()
        for encoding in "utf-8", "cp1252":
            self.write("w.dxf", text.encode(encoding))
            self.assert_strikes("w.dxf:W,W\u00e4nde")
            for walls in "w.dxf:W,Wande", "w.dxf --layer W,Wande":
                self.assert_refused(f"{CHECK} {walls}", "not here")

    def test_a_stray_circle_of_a_vast_radius(self):
        self.assert_refused(f"{CHECK} {self.draw('0 CIRCLE 8 W 10 0 20 0 40 1e8')}", "stray")

    def test_annotation_is_no_wall(self):
        notes = " ".join(f"0 {kind} 8 W 10 1010 20 1000" for kind in (
            "VIEWPORT", "IMAGE", "XLINE", "PDFUNDERLAY", "TEXT", "DIMENSION 2 D", "INSERT 2 LOGO",
            "INSERT 2 EMPTY", "INSERT 67 1 2 LOST", "POINT 67 1"))
        self.draw(notes, D=LINE_ACROSS, LOGO="0 IMAGE", EMPTY="", UNUSED="0 3DSOLID")
        self.assertEqual(self.trundle(f"{CHECK} w.dxf").stderr, "")
        self.assert_only_beside("w.dxf")

    def test_blocks_as_cad_programs_take_them(self):
        for insert in "2 post", "2 POST 70 0 71 0", "2 POST 66 1 0 ATTRIB 1 a 0 SEQEND":
            self.assert_strikes(self.draw(f"0 INSERT 8 W {insert}", POST=LINE_ACROSS))
        self.assert_strikes(self.draw("0 INSERT 8 W 2 b", b=LINE_ACROSS, B=""))
        self.assert_strikes(self.draw("0 INSERT 8 W 2 B", B=f"{LINE_ACROSS} " * 10001))
        self.draw("0 INSERT 8 W 2 B", B=f"{LINE_ACROSS} 6 DASHED")
        text = (self.folder / "w.dxf").read_text()
        self.assert_strikes(self.write("w.dxf", text.replace(
            groups("0 ENDSEC"), groups("9 $CELTYPE 6 BYLAYER 0 ENDSEC"), 1)))

    def test_a_flat_polyline_has_its_elevation(self):
        spots = " ".join(f"0 POINT 10 {x} 20 {y} 30 1" for x in (0, 8) for y in (0, 8))
        ridge = "0 POLYLINE 66 1 30 1.8 0 VERTEX 10 4 20 1 30 0 0 VERTEX 10 4 20 7 0 SEQEND"
        self.write("a.dxf", groups(f"0 SECTION 2 ENTITIES {spots} {ridge} 0 ENDSEC 0 EOF"))
        self.assertAlmostEqual(level_on(self.mesh("a.dxf"), 4, 4), 1.8, 4)

    def test_a_wall_with_a_width_is_not_taken_for_its_middle(self):
        ends = "10 1000 20 1001.1", "10 1020 20 1001.1"
        for wall in ("0 LWPOLYLINE 8 W 90 2 43 {width} {} {}",
                     "0 POLYLINE 8 W 66 1 0 VERTEX {} 41 {width} 0 VERTEX {} 0 SEQEND"):
            self.trundle(f"{CHECK} {self.draw(wall.format(*ends, width=0))}")
            self.draw("0 INSERT 8 W 2 B", B=wall.format(*ends, width=0.6))
            self.assert_refused(f"{CHECK} w.dxf", "1000,1001.1 has a width")
            self.trundle(f"{CHECK} w.dxf --skip-missing")
        self.draw(wall.replace("8 W", "8 PATH").format(*ends, width=0.6))
        self.trundle("check --vehicle b85 --path w.dxf:PATH --walls w.dxf:W")

    def test_untidy_and_damaged_text(self):
        text = (self.folder / self.draw(f"999 remark {LINE_ACROSS}")).read_text()
        for untidy in (text.replace("\n", "\r"), text.replace("\n", " \r\n"),
                       f"\ufeff\n{text}\x1a"):
            self.assert_strikes(self.write("a.dxf", untidy))
        self.assert_refused(f"{CHECK} {self.write('a.dxf', text[:-6])}", "cut short")
        self.write("a.dxf", text.replace("999\n", ""))
        self.assert_refused(f"{CHECK} a.dxf", f"line {text.split().index('999') + 1}")


class GeoJson(Walls):
    def test_mistyped_shapes(self):
        quoted = "1010 990,1010 1010"
        for broken in (("LineString", [ACROSS[0], None]), ("MultiLineString", ACROSS),
                       ("MultiLineString", [BESIDE, [ACROSS[0], [1010]]]), ("Line", ACROSS),
                       ("MultiPolygon", [[*ACROSS, BESIDE[0], ACROSS[0]]]), ("Polygon", [quoted]),
                       ("LineString", quoted), ("MultiLineString", [BESIDE, quoted]),
                       ("MultiPolygon", [quoted]), ("LineString", [[1010, 990, 1010, 1010]])):
            self.write("w.geojson", geojson(("LineString", BESIDE), broken))
            self.assert_refused(f"{CHECK} w.geojson", "w.geojson: ")
        one, other = json.loads(geojson(("LineString", BESIDE), ("LineString", ACROSS)))["features"]
        for broken in ({"type": "MultiLineString", "coordinates": [BESIDE, quoted]},
                       {"type": "FeatureCollection", "features": [one, [other]]}):
            self.write("w.geojson", json.dumps(broken))
            self.assert_refused(f"{CHECK} w.geojson", "mistyped")

    def test_what_is_no_shape_is_no_loss(self):
        walls = json.loads(geojson(("LineString", BESIDE), ("LineString", [])))
        walls["features"].append({"type": "Feature", "geometry": None, "properties": {
            "note": 'a "}" \\', "coordinates": [1, 2], "height": float("nan")}})
        walls["features"][0]["centroid"] = {"type": "Point", "coordinates": [1010, 1005]}
        self.assert_only_beside(self.write("w.geojson", json.dumps(walls)))


class OnTheGlobe(Walls):
    PATH = "lon,lat\n10,50\n10.0003,50\n"
    CROSSING = "\n  10.0001,49.9999,0\n  10.0001,50.0001,0\n"

    def kml(self, shape, more=""):
        beside = "<LineString><coordinates>10,50.0001 10.0003,50.0001</coordinates></LineString>"
        root = '<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="urn:gx">'
        return self.write("w.kml", f"{root}<Document><Placemark>{beside}</Placemark>"
                          f"<Placemark>{shape}</Placemark>{more}</Document></kml>")

    def test_kml(self):
        line = "<LineString><coordinates>{}</coordinates></LineString>".format
        self.assert_strikes(self.kml(line(self.CROSSING), (
            "<!-- <coordinates>1,2</coordinates> --><GroundOverlay><gx:LatLonQuad>"
            "<coordinates>1,2 3,4</coordinates></gx:LatLonQuad></GroundOverlay>")))
        for text in ("10.0001, 49.9999 10.0001, 50.0001", "10.0001,49.9999,0,10.0001,50.0001,0",
                     "10.0001 49.9999 10.0001 50.0001", "10.0001,49.9999 x,50.0001"):
            self.assert_refused(f"{CHECK} {self.kml(line(text))}", "coordinates that are not as in")
        for shape in (line(self.CROSSING).replace("LineString", "LinearRing"), "<Model/>",
                      "<gx:Track><gx:coord>10.0001 50 0</gx:coord></gx:Track>",
                      line("10,50.1 10,50.2") + line(self.CROSSING)):
            self.assert_refused(f"{CHECK} {self.kml(shape)}", "not read")

    def test_a_folder_takes_in_those_inside_it_and_those_of_its_name(self):
        def folder(name, inside):
            return f"<Folder><name>{name}</name>{inside}</Folder>"

        line = "<Placemark><name>W</name><LineString><coordinates>{}</coordinates></LineString>"
        near, across = (line.format(points) + "</Placemark>"
                        for points in ("10,50.0001 10.0003,50.0001", self.CROSSING))
        self.assert_strikes(self.kml("", folder("W", near) + folder("W", across)) + ":W")
        nested = folder("W", near + folder("a", folder("b", across)))
        self.assert_strikes(self.kml("", nested) + ":W")
        self.trundle(f"{CHECK} {self.kml('', folder('W', near) + folder('a', across))}:W")

    def test_gpx(self):
        def gpx(track):
            return self.write("w.gpx", '<?xml version="1.0"?><gpx version="1.1"><trk><trkseg>'
                              '<trkpt lat="50.0001" lon="10"/><trkpt lat="50.0001" lon="10.0003"/>'
                              f"</trkseg></trk><trk>{track}</trk></gpx>") + ":tracks"

        points = '<trkpt lat="49.9999" lon="10.0001"/><trkpt lat="50.0001" lon="10.0001"/>'
        self.assert_strikes(gpx(f"<extensions><model/></extensions><trkseg>{points}</trkseg>"))
        for track in points, f"<trkseg>{points.replace('lon', 'lng')}</trkseg>":
            self.assert_refused(f"{CHECK} {gpx(track)}", "mistyped")


if __name__ == "__main__":
    unittest.main()
