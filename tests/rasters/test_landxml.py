"""LandXML's surfaces give the triangles that were put in them, or name what is wrong."""

import re
import unittest

from rasters import Case, landxml, level_on

SQUARE = ["1 2 3", "1 3 4"]


def plane(east, north, size):
    """It rises 1 in 4 to the east and 1 in 8 to the north."""
    corners = [(0, 0), (size, 0), (size, size), (0, size)]
    return [(east + e, north + n, e / 4 + n / 8) for e, n in corners]


def squares(count):
    """A row of them, each 2 m wide."""
    points = [(2 * i, n, 0) for i in range(count + 1) for n in (0, 2)]
    return landxml(points, [f"{a} {a + 2} {a + 3} {a + 1}" for a in range(1, 2 * count, 2)])


class Triangles(Case):
    def assert_square(self, content, points, options=""):
        a, b, c, d = points
        mesh = self.mesh(self.write("a.xml", content), options)
        self.assertEqual(len(mesh), 2)
        for got, wanted in zip(mesh[0] + mesh[1], [a, b, c, a, c, d]):
            for pair in zip(got, wanted):
                self.assertAlmostEqual(*pair, delta=1e-5)

    def test_points_are_northing_first(self):
        points = plane(21530600, 6783000, 4)
        self.assert_square(landxml(points, SQUARE), points)

    def test_prefixes_feet_and_four_corners(self):
        text = landxml(plane(0, 0, 10), ["1 2 3 4"], '<Imperial linearUnit="foot"/>')
        self.assert_square(re.sub(r"<(/?)(?=\w)", r"<\1x:", text).replace("xmlns", "xmlns:x"),
                           plane(0, 0, 3.048))

    def test_any_encoding(self):
        for encoding, name in (("Shift_JIS", "現況表"), ("GB2312", "设计"), ("GB18030", "设计ß"),
                               ("EUC-KR", "지표"), ("windows-1251", "Проект"), ("UTF-16", "Väg"),
                               ("UTF-16BE", "Väg"), ("UTF-32", "Väg"), ("ISO-8859-1", "Väg")):
            text = landxml(plane(0, 0, 2), SQUARE).replace("design", name)
            with self.subTest(encoding):
                self.assert_square(text.replace("?>", f' encoding="{encoding}"?>').encode(encoding),
                                   plane(0, 0, 2), f"--layer {name}")

    def test_a_character_may_straddle_two_blocks(self):
        for pad in ("", " "):
            text = landxml(plane(0, 0, 2), SQUARE).replace("?>", ' encoding="Shift_JIS"?>')
            text = text.replace("<Units>", f'<!--{pad}{"ゾ" * 2200000}--><Units>')
            self.assert_square(text.encode("Shift_JIS"), plane(0, 0, 2))

    def test_a_point_may_refer_to_another(self):
        text = landxml(plane(0, 0, 2), SQUARE).replace('id="2">0 2 0.5</P>', 'id="2" pntRef="b"/>')
        self.assert_unread(text, "pntRef names 'b'")
        self.assert_square(text.replace("</LandXML>", '<CgPoints><CgPoint name="b">0 2 0.5'
                                        "</CgPoint></CgPoints></LandXML>"), plane(0, 0, 2))

    def test_invisible_faces_and_voids_are_left_out(self):
        bounds = "".join(f'<Boundary bndType="{kind}"><PntList2D>0 {a} 0 {b} 2 {b} 2 {a}'
                         "</PntList2D></Boundary>"
                         for kind, a, b in (("void", 2, 8), ("island", 4, 6), ("outer", 0, 12)))
        text = squares(6).replace("<F>11", '<F i="1">11').replace(
            "<Definition", f"<SourceData><Boundaries>{bounds}</Boundaries></SourceData><Definition")
        mesh = self.mesh(self.write("a.xml", text))
        self.assertEqual([level_on(mesh, east, 0.5) for east in range(1, 12, 2)],
                         [0, None, 0, None, 0, None])

    def test_a_face_that_reaches_into_a_void_is_left_out(self):
        void = ('<SourceData><Boundaries><Boundary bndType="void"><PntList2D>'
                "0.9 1.5 0.9 2.5 1.1 2.5 1.1 1.5</PntList2D></Boundary></Boundaries></SourceData>")
        mesh = self.mesh(self.write("a", squares(3).replace("<Definition", void + "<Definition")))
        self.assertEqual([level_on(mesh, east, 1) for east in (1.7, 2.3, 5)], [None, None, 0])

    def test_ground_ends_at_the_outer_boundary(self):
        def bounded(*corners):
            points = " ".join(f"{north} {east}" for east, north in corners)
            return squares(6).replace("<Definition", (
                f'<SourceData><Boundaries><Boundary bndType="outer"><PntList2D>{points}'
                "</PntList2D></Boundary></Boundaries></SourceData><Definition"))

        # It takes in the first square, half of the second, and by a thin neck the last two.
        outline = [(0, 0), (4, 0), (4, -1), (8, -1), (8, 0), (12, 0), (12, 2), (8, 2), (7.9, -0.9),
                   (4.1, -0.9), (4, 0.1), (3, 0.1), (3, 2), (0, 2)]
        for corners in outline, outline[::-1] + outline[-1:]:
            mesh = self.mesh(self.write("a.xml", bounded(*corners)))
            self.assertEqual([level_on(mesh, east + 0.5, 1) for east in range(1, 12, 2)],
                             [0, None, None, None, 0, 0])
        self.assert_unread(bounded((0, 5), (9, 5), (0, 9)), "outer boundary")

    def test_boundaries_within_one_another(self):
        def rings(text, *boxes):
            bounds = "".join(
                f'<Boundary bndType="{kind}"><PntList2D>{s} {w} {s} {e} {n} {e} {n} {w}'
                "</PntList2D></Boundary>" for kind, w, e, s, n in boxes)
            return text.replace("<Definition", f"<Boundaries>{bounds}</Boundaries><Definition")

        mesh = self.mesh(self.write("a.xml", rings(
            squares(7), ("void", 6, 8, -1, 3), ("island", 4, 10, -2, 4), ("island", 2.2, 12, -3, 5),
            ("void", 0, 14, -4, 6))))
        self.assertEqual([level_on(mesh, east + 0.5, 1) for east in range(0, 14, 2)],
                         [None, None, 0, None, 0, 0, None])
        # A void counts, however near it is to the edge of a large face.
        mesh = self.mesh(self.write("a.xml", rings(landxml(plane(0, 0, 100), SQUARE),
                                                   ("void", 40, 60, 0.05, 1.6))))
        self.assertEqual([level_on(mesh, 50, north) for north in (1, 96)], [None, 24.5])

    def test_a_layer_is_chosen_by_name(self):
        other = re.search(r"(?s)<Surface .*</Surface>", landxml(plane(7, 0, 1), SQUARE))[0]
        text = landxml(plane(0, 0, 2), SQUARE, more=other.replace("design", "existing"))
        self.assert_unread(text, "--layer: 'design', 'existing'")
        self.assert_unread(text, "--layer", "--layer other")
        self.assert_square(text, plane(7, 0, 1), "--layer existing")
        self.assert_square(text, plane(0, 0, 2), "--layer design")

    def test_a_vast_surface_is_exact(self):
        self.write("a.xml", landxml(plane(-9000, -9000, 18000), SQUARE))
        row, = self.place("--surface a.xml --vehicle car.ini --at 10,10 --heading 0.5")
        self.assert_near(row, elevation=4.074477 + 9000 * 3 / 8, clearance=0.129791)

    def test_refusals(self):
        text = landxml(plane(0, 0, 2), SQUARE)
        for content, cause in [
            (text[:-30], "cut short"), (text.replace("1 3 4", "1 3 9"), "point 9"),
            (text.replace("1 3 4", "1 3"), "lacks"), (text.replace("1 3 4", "1 3 4 2 1"), "four"),
            (text.replace('id="2"', 'id="1"'), "two points"),
            (text.replace(' id="2"', ""), "no id"),
            (text.replace("0 2 0.5", "0 2"), "lacks"),
            (text.replace("0 2 0.5", "0 2 -9999"), "code"),
            (text.replace("0 2 0.5", "0 90000 0.5"), "stray"),
            (landxml(plane(0, 0, 2), []), "faces"),
            (landxml(plane(0, 0, 2), SQUARE * 9), "over one another"),
            (text.replace("Surface ", "Parcel ").replace("Surface>", "Parcel>"), "no <Surface>"),
        ]:
            with self.subTest(cause):
                self.assert_unread(content, cause)


if __name__ == "__main__":
    unittest.main()
