"""Prints the processor time and peak memory of loading long profiles. It asserts nothing.

    python3 tests/cli/load_benchmark.py [POINTS...]
"""

import math
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import harness  # noqa: E402


def write_road(path, count):
    with path.open("w") as road:
        road.write("Station (m),Level (m)\n")
        for i in range(count):
            x = i / 200
            road.write(f"{x:.3f},{100 + 2 * math.sin(x / 40) + 0.004 * math.sin(9 * x):.4f}\n")


def measure(*arguments):
    program = harness.BIN / "trundle"
    child = os.posix_spawn(program, [program, *arguments], os.environ)
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit("trundle failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(counts):
    print("points      seconds  MiB")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "road.csv")
        for count in counts:
            write_road(path, count)
            seconds, memory = measure("place", "--profile", path, "--at", "1", "--out", os.devnull)
            print(f"{count:<11} {seconds:<8.2f} {memory:.0f}")


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or [100000, 1000000, 5000000])
