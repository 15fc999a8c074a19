"""Triangulated surfaces: reading them, sampling them, and how far the samples depart."""

import math
import random
import re
import unittest

from rasters import LSB, Case, landxml, sampled

SQUARE = ["1 2 3", "1 3 4"]


def plane(east, north, size):
    """It rises 1 in 4 to the east and 1 in 8 to the north."""
    corners = [(0, 0), (size, 0), (size, size), (0, size)]
    return [(east + e, north + n, e / 4 + n / 8) for e, n in corners]


def departure(notes):
    return float(re.search(r"up to ([\d.]+) mm", notes)[1]) / 1000


def level_on(points, faces, east, north):
    for face in faces:
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = (points[int(i) - 1] for i in face.split())
        area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        u = ((east - ax) * (cy - ay) - (cx - ax) * (north - ay)) / area
        v = ((bx - ax) * (north - ay) - (east - ax) * (by - ay)) / area
        if min(u, v, 1 - u - v) > -1e-9:
            return az + u * (bz - az) + v * (cz - az)
    return None


def level_between(rows, cell, east, north):
    i, j = min(int(east / cell), len(rows) - 2), min(int(north / cell), len(rows) - 2)
    u, v = east / cell - i, north / cell - j
    (sw, se), (nw, ne) = rows[-1 - j][i:i + 2], rows[-2 - j][i:i + 2]
    return sw + u * (se - sw) + v * (ne - se) if u > v else sw + v * (nw - sw) + u * (ne - nw)


class Triangles(Case):
    def test_points_are_northing_first(self):
        self.write("a.xml", landxml(plane(21530600, 6783000, 4), SQUARE))
        self.assert_grid(self.read("a.xml", "--cell 0.5"),
                         sampled(lambda e, n: e / 4 + n / 8, 4, 0.5), 21530600, 6783004, 0.5)

    def test_prefixes_feet_and_four_corners(self):
        text = landxml(plane(0, 0, 10), ["1 2 3 4"], '<Imperial linearUnit="foot"/>')
        self.write("a.xml", re.sub(r"<(/?)(?=\w)", r"<\1x:", text).replace("xmlns", "xmlns:x"))
        self.assert_grid(self.read("a.xml", "--cell 5ft"),
                         sampled(lambda e, n: e / 4 + n / 8, 3.048, 1.524), 0, 3.048, 1.524)

    def test_invisible_faces_are_left_out(self):
        self.write("a.xml", landxml(plane(0, 0, 2), ["1 2 3", '<F i="1">1 3 4</F>']))
        self.assert_rows(self.read("a.xml", "--cell 1").rows,
                         [[None, None, 0.75], [None, 0.375, 0.625], [0, 0.25, 0.5]])

    def test_a_layer_is_chosen_by_name(self):
        other = re.search(r"(?s)<Surface .*</Surface>", landxml(plane(7, 0, 1), SQUARE))[0]
        text = landxml(plane(0, 0, 2), SQUARE, more=other.replace("design", "existing"))
        self.assert_unread(text, "--layer: 'design', 'existing'")
        self.assert_unread(text, "--layer", "--layer other")
        self.assertEqual(self.read("bad", "--cell 1 --layer existing").west, 7)
        self.assertEqual(self.read("bad", "--cell 1 --layer design").west, 0)

    def test_a_vast_surface_is_sampled_only_under_the_vehicle(self):
        self.write("a.xml", landxml(plane(-9000, -9000, 18000), SQUARE))
        row, = self.place("--surface a.xml --vehicle car.ini --at 10,10 --heading 0.5 --cell 2cm")
        self.assert_near(row, elevation=4.074477 + 9000 * 3 / 8, clearance=0.129791)
        self.assert_refused("bake --surface a.xml --cell 2cm", "larger --cell")

    def test_a_spike_between_nodes_is_owned_up_to(self):
        points = [(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0), (0.6, 0.3, 0.25)]
        self.write("a.xml", landxml(points, ["1 2 5", "2 3 5", "3 4 5", "4 1 5"]))
        self.assertAlmostEqual(departure(self.read("a.xml", "--cell 2").notes), 0.25, delta=2e-4)

    def test_the_departure_is_that_of_a_brute_force(self):
        draw = random.Random(3).uniform
        for _ in range(5):
            def moved(i):
                return i + draw(-0.3, 0.3) if 0 < i < 3 else i

            points = [(moved(i), moved(j), draw(0, 0.5)) for j in range(4) for i in range(4)]
            firsts = [4 * j + i + 1 for j in range(3) for i in range(3)]
            faces = [f"{a} {a + 1} {a + 4}" for a in firsts]
            faces += [f"{a + 1} {a + 5} {a + 4}" for a in firsts]
            grid = self.read(self.write("a.xml", landxml(points, faces)), "--cell 0.375")
            self.assert_rows(grid.rows,
                             sampled(lambda e, n: level_on(points, faces, e, n), 3, 0.375),
                             delta=LSB)
            # The greatest lies on an edge of some triangle.
            worst = 0
            for face in faces:
                a, b, c = (points[int(i) - 1] for i in face.split())
                for p, q in ((a, b), (b, c), (c, a)):
                    for step in range(1001):
                        e, n, z = (u + (v - u) * step / 1000 for u, v in zip(p, q))
                        worst = max(worst, abs(z - level_between(grid.rows, 0.375, e, n)))
            self.assertTrue(worst - 2 * LSB <= departure(grid.notes) <= worst + 1e-3, grid.notes)

    def test_a_kerb_is_sampled_finely_by_default(self):
        steps = [(0, 0), (10.1, 0), (10.2, 0.15), (20, 0.15)]
        points = [(e, n, z) for e, z in steps for n in (0, 20)]
        self.write("a.xml", landxml(points, [f"{a} {a + 2} {a + 3} {a + 1}" for a in (1, 3, 5)]))
        result = self.trundle("place --surface a.xml --vehicle car.ini --at 9,10")
        self.assertLess(departure(result.stderr), 1.5 / 64 / 4 + 1e-4)
        row, = self.place("--surface a.xml --vehicle car.ini --at 9,10")
        self.assert_near(row, pitch=math.asin(0.15 / 2.75))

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
