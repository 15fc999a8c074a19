"""Fuzzes the readers of surfaces, poses and paths with libFuzzer, under ASan and UBSan.

    python3 tests/rasters/fuzz.py [RUNS [SEED]]

A failing input is left in the current folder.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from formats.fuzz import fuzz  # noqa: E402
from rasters import esri, landxml, matrix, png, tiff  # noqa: E402

ROWS = [[1.5, 2, -3], [5, 6, 7.125]]
POINTS = [(0, 0, 1), (9, 0, 2), (9, 8, 3), (0, 8, 1)]
ITEMS = b'<Item role="scale">2</Item><Item role="unittype">ft</Item>\0'

# The first byte picks the options: 1 for poses and 3 for a path; else 2 for a cell and 4 for a
# range of heights.
SEEDS = [
    b"\0" + esri(ROWS).encode(),
    b"\0" + tiff(ROWS, tags={42113: ("s", b"6\0"), 42112: ("s", ITEMS)}),
    b"\0" + tiff(ROWS, tags={33550: None, 34264: ("d", [1, 0, 0, 5, 0, -1] + [0] * 10)}),
    b"\0" + tiff(ROWS, keys={1024: 1, 1025: 2, 3072: 2227, 4099: 9001}),
    b"\6" + png([[0, 9], [200, 255]]),
    b"\0x,y,z (ft)\n" + matrix([(e, n, e) for e in range(3) for n in range(3)], ",").encode(),
    b"\0" + matrix(POINTS + [(4.5, 4, 2), (3, 0, 1), (1.25, 6.5, 0), (6, 0, 1)]).encode(),
    b"\2" + matrix(ROWS * 2).encode(),
    b"\0" + landxml(POINTS, ["1 2 3", '<F i="1">1 3 4</F>']).encode(),
    b"\40" + landxml(POINTS, ["1 2 3 4"]).encode(),
    b"\0" + landxml(POINTS, ["1 2 3 4"]).encode().replace(
        b"<Definition", b'<Boundaries><Boundary bndType="outer"><PntList2D>-1 -1 -1 99 99 -1'
                        b"</PntList2D></Boundary></Boundaries><Definition"),
    b"\1east,north,heading (deg),steer,trailer1_heading\n1,2,30,0.1,pi/2\n",
    b"\3id;x (ft);y\n1;2,5;3\n2;2,5;3\n3;9;4\n",
    b'\3{"type":"Feature","crs":{"properties":{"name":"EPSG:28356"}},"geometry":'
    b'{"type":"MultiLineString","coordinates":[[[0,0],[1,0.5,3]],[[1,0.5],[2,0]]]}}',
]

if __name__ == "__main__":
    fuzz("fuzz-surfaces", SEEDS, *sys.argv[1:])
