"""Screendumps and screenshots, and how two of them compare."""

import re
from dataclasses import dataclass
from itertools import product
from statistics import fmean

import harness
from view.viewing import is_paint, read_png

# Some surfaces have smooth edges and some have not, so pictures are compared in blocks of pixels.
BLOCK = 4
LEVELS = 40
MOST_DIFFERENT = 0.01


@dataclass(frozen=True)
class Picture:
    size: tuple
    pixels: list

    @classmethod
    def from_bytes(cls, size, data):
        return cls(size, list(zip(data[::3], data[1::3], data[2::3])))

    @classmethod
    def from_ppm(cls, data):
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", data)
        return cls.from_bytes((int(header[1]), int(header[2])), data[header.end():])

    @classmethod
    def from_png(cls, file):
        png = read_png(file)
        return cls.from_bytes((png.width, png.height), b"".join(png.rows))

    def share(self, test):
        return sum(test(*pixel) for pixel in self.pixels) / len(self.pixels)

    def shows_car(self):
        return self.share(is_paint) > 0.01

    def is_text(self):
        """Grey letters on black, as on the console."""
        return len(set(self.pixels)) == 2 and 0.5 < self.share(lambda *rgb: not any(rgb)) < 1

    def blocks(self):
        """The sum of each colour over each block."""
        width, height = self.size
        for top, left in product(range(0, height, BLOCK), range(0, width, BLOCK)):
            starts = ((top + row) * width + left for row in range(BLOCK))
            block = [pixel for start in starts for pixel in self.pixels[start:start + BLOCK]]
            yield [sum(colour) for colour in zip(*block)]

    def difference(self, other):
        """The share of the picture that is plainly not the same."""
        if self.size != other.size:
            return 1
        return fmean(any(abs(x - y) > LEVELS * BLOCK**2 for x, y in zip(a, b))
                     for a, b in zip(self.blocks(), other.blocks()))

    def matches(self, other):
        return self.difference(other) < MOST_DIFFERENT


def drawn_here(file, *options):
    """What this machine's build draws with no screen."""
    harness.run(harness.BIN / "trundle-view", "--backend", "headless", "--out", file, *options)
    return Picture.from_png(file)
