"""What the tests of surface files share: writers for each format, and a view of what was read."""

import csv
import io
import json
import re
import struct
import tempfile
import unittest
import zlib
from pathlib import Path
from types import SimpleNamespace

import harness

TRUNDLE = harness.BIN / "trundle"
LSB = 2.0 ** -16

CAR = """radius = 0.3125
wheelbase = 2.75
track = 1.5
width = 1.75
hitch = -1.125, 0.4375
[underside]
point = -1, 0.25
point = 0, 0.125
point = 2.75, 0.125
point = 3.5, 0.25
"""
TRAILER = """radius = 0.25
track = 1.5
coupling = 4, 0.4375
[underside]
point = -1, 0.0625
point = 1, 0.0625
"""


def sampled(level, size=20, cell=0.25):
    """Rows from the north, of a square whose south-west node is at 0,0."""
    steps = [i * cell for i in range(round(size / cell) + 1)]
    return [[level(east, north) for east in steps] for north in reversed(steps)]


def matrix(rows, separator=" ", missing="NaN"):
    return "".join(separator.join(missing if value is None else str(value) for value in row) + "\n"
                   for row in rows)


def esri(rows, cell=0.25, west=0, south=0):
    return (f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcenter {west}\nyllcenter {south}\n"
            f"cellsize {cell}\nNODATA_value -9999\n" + matrix(rows, missing="-9999"))


def write_large(path, side):
    """An ESRI grid of half-metre cells that rises 1 in 50 to the east."""
    row = " ".join(f"{i / 100:.2f}" for i in range(side)) + "\n"
    with path.open("w") as grid:
        grid.write(f"ncols {side}\nnrows {side}\nxllcenter 0\nyllcenter 0\ncellsize 0.5\n")
        grid.writelines(row for _ in range(side))
    return path


def png(rows, depth=8, colour=0, size=None, interlace=0):
    """Each row is a list of samples. `size` overrides the header's."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I",
                                                                        zlib.crc32(kind + data))

    width, height = size or (len(rows[0]) // {0: 1, 2: 3, 4: 2, 6: 4}[colour], len(rows))
    code = "B" if depth == 8 else "H"
    data = b"".join(b"\0" + struct.pack(f">{len(row)}{code}", *row) for row in rows)
    header = struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, interlace)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"gAMA", struct.pack(">I", 45455))
            + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b""))


def tiff(rows, cell=0.5, corner=(1000, 2000), keys=None, tags=None):
    """One strip of floats. `keys` are GeoTIFF's; `tags` maps a tag to a struct code and values."""
    data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
    fields = {256: ("I", [len(rows[0])]), 257: ("I", [len(rows)]), 258: ("H", [32]),
              259: ("H", [1]), 262: ("H", [1]), 273: ("I", [8]), 277: ("H", [1]),
              278: ("I", [len(rows)]), 279: ("I", [len(data)]), 339: ("H", [3]),
              33550: ("d", [cell, cell, 0]), 33922: ("d", [0, 0, 0, *corner, 0])}
    if keys:
        entries = [part for key in sorted(keys) for part in (key, 0, 1, keys[key])]
        fields[34735] = ("H", [1, 1, 0, len(keys), *entries])
    fields = {tag: field for tag, field in {**fields, **(tags or {})}.items() if field}
    directory = b""
    for tag, (code, values) in sorted(fields.items()):
        packed = values if code == "s" else struct.pack(f"<{len(values)}{code}", *values)
        directory += struct.pack("<HHI", tag, {"s": 2, "H": 3, "I": 4, "d": 12}[code], len(values))
        directory += packed.ljust(4, b"\0") if len(packed) <= 4 else struct.pack("<I", 8
                                                                                 + len(data))
        data += packed + b"\0" * (len(packed) % 2) if len(packed) > 4 else b""
    return (b"II*\0" + struct.pack("<I", 8 + len(data)) + data + struct.pack("<H", len(fields))
            + directory + b"\0\0\0\0")


def landxml(points, faces, units='<Metric linearUnit="meter"/>', more=""):
    """Points are east, north and elevation; a face is its text, or a whole element."""
    pnts = "".join(f'<P id="{i + 1}">{n} {e} {z}</P>\n' for i, (e, n, z) in enumerate(points))
    fs = "".join(face if "<" in face else f"<F>{face}</F>\n" for face in faces)
    return (f'<?xml version="1.0"?>\n<LandXML xmlns="urn:any"><Units>{units}</Units><Surfaces>'
            f'<Surface name="design"><Definition surfType="TIN"><Pnts>{pnts}</Pnts><Faces>{fs}'
            f"</Faces></Definition></Surface>{more}</Surfaces></LandXML>\n")


def dxf(entities, unit=0):
    """Each is its kind, its layer and its points."""
    text = f"0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n{unit}\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n"
    for kind, layer, points in entities:
        points = points + points[-1:] if kind == "3DFACE" and len(points) == 3 else points
        text += f"0\n{kind}\n8\n{layer}\n" + "".join(
            f"{10 + i}\n{x}\n{20 + i}\n{y}\n{30 + i}\n{z}\n" for i, (x, y, z) in enumerate(points))
    return text + "0\nENDSEC\n0\nEOF\n"


def geojson(*geometries):
    return json.dumps({"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": {}, "geometry": {"type": kind, "coordinates": points}}
        for kind, points in geometries]})


def level_on(triangles, east, north):
    """That of the first triangle there, or None."""
    for (ax, ay, az), (bx, by, bz), (cx, cy, cz) in triangles:
        if area := (bx - ax) * (cy - ay) - (cx - ax) * (by - ay):
            u = ((east - ax) * (cy - ay) - (cx - ax) * (north - ay)) / area
            v = ((bx - ax) * (north - ay) - (east - ax) * (by - ay)) / area
            if min(u, v, 1 - u - v) > -1e-9:
                return az + u * (bz - az) + v * (cz - az)
    return None


def read_esri(text):
    lines = text.splitlines()
    header = {key.lower(): float(value) for key, value in map(str.split, lines[:6])}
    rows = [[None if float(word) == header["nodata_value"] else float(word)
             for word in line.split()]
            for line in lines[6:]]
    return SimpleNamespace(rows=rows, **header)


class Case(unittest.TestCase):
    """Runs trundle in a folder of its own, which has car.ini and trailer.ini."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.write("car.ini", CAR)
        self.write("trailer.ini", TRAILER)

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def run_here(self, *command, **options):
        return harness.run(*command, cwd=self.folder, **options)

    def trundle(self, line, *more, **options):
        return self.run_here(TRUNDLE, *line.split(), *more, **options)

    def place(self, line, **options):
        return list(csv.DictReader(io.StringIO(self.trundle(f"place {line}", **options).stdout)))

    def read(self, name, options=""):
        """The grid that the core is given, in metres, by way of `trundle bake`."""
        result = self.trundle(f"bake --vehicle rover {options} --surface", name)

        def number(field):
            return int(re.search(rf"{field} = (-?\d+)", result.stdout)[1])

        words = re.search(r"_heights\[\] = \{(.*?)\}", result.stdout, re.S)[1].split(",")[:-1]
        base, columns = number("origin_elevation"), number("columns")
        levels = [None if "NO_HEIGHT" in word else base + int(word) * LSB for word in words]
        return SimpleNamespace(
            rows=[levels[i:i + columns] for i in range(0, len(levels), columns)],
            cell=number("spacing") * LSB ** 2, notes=result.stderr,
            west=number("origin_east") + number(r"\.x") * LSB ** 2,
            north=number("origin_north") - number(r"\.z") * LSB ** 2)

    def mesh(self, name, options=""):
        """The same for triangles, each as three points of east, north and level."""
        result = self.trundle(f"bake --vehicle rover {options} --surface", name)
        self.notes = result.stderr

        def triples(array):
            body = re.search(rf"_{array}\[\] = \{{(.*?)\}};", result.stdout, re.S)[1]
            return [list(map(int, row)) for row in re.findall(r"(-?\d+), (-?\d+), (-?\d+)", body)]

        east, north, base = map(int, re.findall(r"_origin_\w+ = (-?\d+)", result.stdout))
        points = [(east + x * LSB, north - z * LSB, base + y * LSB)
                  for x, y, z in triples("points")]
        return [[points[i] for i in corners] for corners in triples("triangles")]

    def assert_rows(self, rows, expected, delta=LSB / 2 + 1e-9):
        self.assertEqual([[value is None for value in row] for row in rows],
                         [[value is None for value in row] for row in expected])
        errors = [abs(a - b) for pair in zip(rows, expected) for a,
                  b in zip(*pair) if a is not None]
        self.assertLessEqual(max(errors), delta)

    def assert_grid(self, grid, rows, west, north, cell, **options):
        self.assert_rows(grid.rows, rows, **options)
        self.assertAlmostEqual(grid.west, west, delta=1e-6)
        self.assertAlmostEqual(grid.north, north, delta=1e-6)
        self.assertAlmostEqual(grid.cell, cell, delta=1e-9)

    def assert_refused(self, line, cause, *more, **options):
        result = self.trundle(line, *more, status=2, **options)
        self.assertEqual(result.stdout, "")
        self.assertIn(cause, result.stderr)
        return result.stderr

    def assert_unread(self, content, cause, options=""):
        self.write("bad", content)
        return self.assert_refused(f"bake --surface bad {options}", cause)

    def assert_near(self, row, lsb=4, **expected):
        for name, value in expected.items():
            self.assertAlmostEqual(float(row[name]), value, delta=lsb * LSB, msg=name)
