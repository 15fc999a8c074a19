"""Prints the processor time and peak memory of loading large grids, beside GDAL's where it is
installed, and of mapping. It asserts nothing.

    python3 tests/rasters/benchmark.py load|map [SIDE...]
"""

import math
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import harness  # noqa: E402
from rasters import CAR, TRUNDLE, esri, sampled, write_large  # noqa: E402


def measure(*command):
    start = time.monotonic()
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    child = os.posix_spawnp(command[0], command, {**os.environ, "GDAL_PAM_ENABLED": "NO"},
                            file_actions=quiet)
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit(f"{command} failed")
    return (f"{usage.ru_utime + usage.ru_stime:7.2f} s of processor, "
            f"{time.monotonic() - start:7.2f} s in all, {usage.ru_maxrss / 1024:5.0f} MiB")


def load(folder, side):
    paths = [write_large(folder / "a.asc", side)]
    if shutil.which("gdal_translate"):
        paths.append(folder / "a.tif")
        harness.run("gdal_translate", "-co", "COMPRESS=DEFLATE", "-co", "TILED=YES", *paths)
    for path in paths:
        print(f"{side:<6} {path.suffix} trundle ", measure(TRUNDLE, "place", "--surface", path,
                                                           "--at", "9,9"))
        if shutil.which("gdalinfo"):
            print(f"{side:<6} {path.suffix} gdalinfo", measure("gdalinfo", "-mm", path))


def draw_map(folder, side):
    def level(east, north):
        return 0.6 * math.sin(east / 3) * math.cos(north / 4) + 0.08 * math.sin(2 * east + north)

    (folder / "car.ini").write_text(CAR)
    for cell in (0.5, 0.2):
        (folder / "a.asc").write_text(esri(sampled(level, (side - 1) * cell, cell), cell))
        for name, vehicle in (("rover", "rover"), ("car", folder / "car.ini")):
            print(f"{side:<6} {cell} m {name:<6}", measure(
                TRUNDLE, "map", "--surface", folder / "a.asc", "--vehicle", vehicle,
                "--out", folder / "map.tif"))


def main(job="map", *sides):
    work, usual = {"load": (load, [2500, 10000]), "map": (draw_map, [257, 513])}[job]
    with tempfile.TemporaryDirectory() as scratch:
        for side in sides or usual:
            work(Path(scratch), int(side))


if __name__ == "__main__":
    main(*sys.argv[1:])
