"""What the viewer's tests share: running it, and reading the pictures that it makes."""

import math
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

VIEW = harness.BIN / "trundle-view"

# Strict ES 2.0, and never the desktop of whoever runs the tests.
os.environ["MESA_GLES_VERSION_OVERRIDE"] = "2.0"
os.environ.pop("DISPLAY", None)
os.environ.pop("WAYLAND_DISPLAY", None)


def is_hub(red, green, blue):
    return blue > 130 and blue > green + 60 and red < 70


def is_marker(red, green, blue):
    return red > 190 and green > 165 and blue < 70


def is_paint(red, green, blue):
    return red > 170 and 60 < green < 135 and blue < 60


def is_contact(red, green, blue):
    return red < 40 and 180 < green < 215 and 70 < blue < 115


def is_notice(red, green, blue):
    return red < 90 and 90 < green < 150 and red + 20 < blue < green - 30


def is_scrape(red, green, blue):
    return red > 200 and green < 40 and blue < 50


class Picture:
    def __init__(self, rows):
        """Each row is red, green and blue bytes."""
        self.rows = rows
        self.width, self.height = len(rows[0]) // 3, len(rows)

    def at(self, x, y):
        return tuple(self.rows[int(y)][3 * int(x):3 * int(x) + 3])

    def find(self, wanted):
        """The middles of the pixels whose colour is wanted."""
        return [
            (x + 0.5, y + 0.5)
            for y, row in enumerate(self.rows)
            for x, hit in enumerate(map(wanted, row[0::3], row[1::3], row[2::3]))
            if hit
        ]

    def pair(self, wanted):
        """The centres of the left and the right patch of a colour."""
        points = self.find(wanted)
        split = (min(points)[0] + max(points)[0]) / 2
        return [centre([p for p in points if (p[0] > split) == right]) for right in (False, True)]

    def patches(self, wanted, least=13):
        """The centres of the separate patches of a colour, from the top."""
        left, found = set(self.find(wanted)), []
        while left:
            patch = [left.pop()]
            for x, y in patch:
                near = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
                left -= near
                patch += near
            found += [centre(patch)] if len(patch) >= least else []
        return sorted(found, key=lambda point: (round(point[1] / 4), point[0]))

    def difference(self, other):
        """The mean difference of a channel, from 0 to 255."""
        ours, theirs = b"".join(self.rows), b"".join(other.rows)
        return sum(abs(a - b) for a, b in zip(ours, theirs, strict=True)) / len(ours)


def centre(points):
    return tuple(sum(axis) / len(points) for axis in zip(*points))


class SideView:
    """A side view's map from metres to pixels, fixed by its hubs and the rear centre alone."""

    def __init__(self, picture, rear, wheelbase=2):
        self.picture, self.rear = picture, rear
        self.hubs = picture.pair(is_hub)
        self.scale = math.dist(*self.hubs) / wheelbase

    def pixel(self, x, y):
        return (self.hubs[0][0] + (x - self.rear[0]) * self.scale,
                self.hubs[0][1] - (y - self.rear[1]) * self.scale)


def read_png(path):
    data = subprocess.run([harness.BIN / "unpack-png", path], stdout=subprocess.PIPE, check=True)
    _, size, _, pixels = data.stdout.split(b"\n", 3)
    stride = 3 * int(size.split()[0])
    return Picture([pixels[at:at + stride] for at in range(0, len(pixels), stride)])


def unpack_lzw(data, least_bits):
    stream, out, clear = int.from_bytes(data, "little"), b"", 1 << least_bits
    table, last, bits = [], b"", least_bits + 1
    while True:
        code, stream = stream & ((1 << bits) - 1), stream >> bits
        if code == clear:
            table, last = [bytes([i & 255]) for i in range(clear + 2)], b""
        elif code == clear + 1:
            return out
        else:
            word = table[code] if code < len(table) else last + last[:1]
            table += [last + word[:1]] if last else []
            out, last = out + word, word
        bits = min(len(table).bit_length(), 12)


class Gif:
    """The frames, how long each frame lasts, and how often it loops (0 is for ever)."""

    def __init__(self, path):
        self.data = path.read_bytes()
        width, height, flags = struct.unpack("<HHB", self.data[6:11])
        self.at = 13 + 3 * (2 << (flags & 7))
        colours = [self.data[i:i + 3] for i in range(13, self.at, 3)]
        self.delays, self.loops, self.patches, clear = [], None, [], None
        self.width, self.height, self.colours = width, height, colours
        while (kind := self.take(1)) != b";":
            head = self.take(1 if kind == b"!" else 10)
            body = self.blocks()
            if kind == b",":
                self.patches.append((struct.unpack("<4H", head[:8]), body, head[-1], clear))
            elif head == b"\xf9":
                self.delays.append(int.from_bytes(body[1:3], "little"))
                clear = body[3] if body[0] & 1 else None
            elif body.startswith(b"NETSCAPE2.0"):
                self.loops = int.from_bytes(body[12:14], "little")
        self.first = self.frames(1)[0]

    def frames(self, count=None):
        """Each is a patch over the last."""
        rows, frames = [[b""] * self.width for _ in range(self.height)], []
        for (left, top, width, _), body, bits, clear in self.patches[:count]:
            for i, index in enumerate(unpack_lzw(body, bits)):
                if index != clear:
                    rows[top + i // width][left + i % width] = self.colours[index]
            frames.append(Picture([b"".join(row) for row in rows]))
        return frames

    def take(self, count):
        self.at += count
        assert self.at <= len(self.data), "the GIF is cut short"
        return self.data[self.at - count:self.at]

    def blocks(self):
        return b"".join(self.take(size[0]) for size in iter(lambda: self.take(1), b"\0"))


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def view(self, options, **how):
        return harness.run(VIEW, *options.split(), cwd=self.folder, **how)

    def shot(self, options, size="400x240"):
        self.view(f"{options} --size {size} --out shot.png")
        return read_png(self.folder / "shot.png")

    def profile(self, points, name="ground.txt"):
        (self.folder / name).write_text("".join(f"{x} {y}\n" for x, y in points))
        return f"--profile {name}"

    def kerb(self, height):
        """Triangles, 20 m each way, with an upright face that runs north at east 8."""
        section = [(0, 0), (8, 0), (8, height), (20, height)]
        points = "".join(f'<P id="{2 * i + j + 1}">{20 * j} {east} {level}</P>'
                         for i, (east, level) in enumerate(section) for j in (0, 1))
        faces = "".join(f"<F>{i} {i + 1} {i + 2}</F>" for i in range(1, 7))
        (self.folder / "kerb.xml").write_text(
            '<LandXML><Units><Metric linearUnit="meter"/></Units><Surfaces><Surface name="kerb">'
            f'<Definition surfType="TIN"><Pnts>{points}</Pnts><Faces>{faces}</Faces></Definition>'
            "</Surface></Surfaces></LandXML>")
        return "kerb.xml"
