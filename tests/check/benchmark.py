#!/usr/bin/env python3
"""Times `trundle check`, loading included, on long grounds of several kinds. It is not a test.

Usage: tests/check/benchmark.py [POINTS [GROUND]]   (a million points, and every ground)
"""

import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from harness import BIN  # noqa: E402

# The spacing of a million points, and the height at x given noise from -1 to 1.
GROUNDS = {
    "dense-flat": (0.001, lambda x, noise: 0),
    "dense-hills": (0.001, lambda x, noise: 0.5 * math.sin(x / 3)),
    "dense-rough": (0.001, lambda x, noise: 0.5 * math.sin(x / 10) + 0.001 * noise),
    "dense-gravel": (0.001, lambda x, noise: 0.001 * noise),
    "sparse-flat": (0.06, lambda x, noise: 0),
    "sparse-hills": (0.06, lambda x, noise: 20 * math.sin(x / 300) + 0.1 * math.sin(x / 2)),
    "sparse-rough": (0.06, lambda x, noise: 20 * math.sin(x / 300) + 0.005 * noise),
    "sparse-scraping": (0.06, lambda x, noise: 0.2 * math.sin(x) + 0.02 * noise),
}
WHEELS = {"0": [], "0.3": ["--radius", "0.3"]}


def write_ground(path, name, count):
    spacing, height = GROUNDS[name]
    spacing = min(spacing, 60000 / count)
    noise = random.Random(1)
    with open(path, "w", encoding="ascii") as file:
        for i in range(count):
            file.write(f"{i * spacing:.3f},{height(i * spacing, noise.uniform(-1, 1)):.5f}\n")


def measure(path, options):
    command = [BIN / "trundle", "check", "--profile", path, "--vehicle", "b85", *options]
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        verdict = process.stdout.read().split(":")[0]
        _, _, usage = os.wait4(process.pid, 0)
    if not verdict:
        sys.exit("trundle check failed")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3, verdict


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    print(f"{'ground':16} {'radius':>6} {'wall s':>7} {'CPU s':>7} {'MB':>5}  verdict")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ground.csv")
        for name in sys.argv[2:] or GROUNDS:
            write_ground(path, name, count)
            for radius, options in WHEELS.items():
                wall, cpu, memory, verdict = measure(path, options)
                print(f"{name:16} {radius:>6} {wall:7.2f} {cpu:7.2f} {memory:5.0f}  {verdict}",
                      flush=True)


if __name__ == "__main__":
    main()
