"""Prints the processor time of trundle.place on poses.csv, over that of the core's own calls for
the same poses from a loop in C. Usage: from_python.py FOLDER-OF-LIBTRUNDLE.A"""

import ctypes
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import trundle

LOOP = """
static trundle_surface_scene scene;
void run(const trundle_placement *at, int count) {
    trundle_surface_prepare(&scene, &yard_map, &yard_vehicle);
    for (int i = 0; i < count; i++) {
        trundle_surface_pose pose;
        trundle_gap3 gap;
        q16 margin;
        if (trundle_surface_place(&scene, &at[i], &pose) == TRUNDLE_OK) {
            trundle_surface_clearance(&scene, &pose, &gap);
            trundle_surface_tip_margin(&scene, &pose, &margin);
        }
    }
}"""


def spent(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def main() -> None:
    baked = subprocess.check_output(
        ["trundle", "bake", "--surface", "yard", "--vehicle", "rover", "--name", "yard"], text=True)
    include = Path(__file__).parents[3] / "core/include"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-I", str(include), "-o",
                    "loop.so", "-x", "c", "-", "-L", sys.argv[1], "-ltrundle"],
                   input=baked + LOOP, text=True, check=True)
    loop = ctypes.CDLL("./loop.so")
    poses = np.loadtxt("poses.csv", delimiter=",", skiprows=1)
    placements = np.zeros((len(poses), 4), np.int32)
    placements[:, :3] = np.round(poses * [65536, -65536, 65536])
    yard, rover = trundle.Surface.open("yard"), trundle.Vehicle("rover")
    times = np.array([(spent(lambda: trundle.place(yard, rover, poses)),
                       spent(lambda: loop.run(placements.ctypes, len(poses)))) for _ in range(3)])
    print(f"{times[:, 0].min() / times[:, 1].min():.2f}")


if __name__ == "__main__":
    main()
