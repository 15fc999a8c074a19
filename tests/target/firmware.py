"""Builds firmware/ for a board with some flags, and weighs what each feature of the core needs."""

import re
from functools import cache, cached_property

import chips
from harness import BIN, SOURCE, run
from stack import Dumps, Program

MCU = SOURCE / "platform" / "mcu"
BUILDS = [("cortex-m0", "O2"), ("cortex-m0", "Os"), ("cortex-m3", "O2"), ("rv32", "O2")]


def declared(pattern, headers="*.h"):
    files = set((chips.INCLUDE / "trundle").glob(headers)) - {chips.SELFTEST_HEADER}
    return {name for file in files for name in re.findall(pattern, file.read_text())}


FUNCTION = r"(?m)^(?!static|typedef)\w[\w ]* \*?((?:trundle|q16)_\w+)\("
FUNCTIONS = declared(FUNCTION)
ON_A_SURFACE = set().union(*(declared(FUNCTION, headers)
                             for headers in ("surface*.h", "height_map.h", "mesh.h")))
OPTIONS = declared(r"extern const trundle_(?:tyre_kind|suspension) (\w+);")
KINDS = declared(r"extern const trundle_ground_kind (\w+);")

POSE = "trundle_prepare", "trundle_place"
FRAME = *POSE, "trundle_distance", "trundle_spin", "trundle_pitch", "trundle_clearance"
# What a program names, and the bytes of flash that this may cost on Cortex-M0.
FEATURES = {
    "A pose on waves": ((*POSE, "trundle_waves_kind"), 8 * 1024),
    "A pose on a profile": ((*POSE, "trundle_profile_kind"), 8 * 1024),
    "A whole frame on waves": ((*FRAME, "trundle_waves_kind"), 16 * 1024),
    "A whole frame on a profile": ((*FRAME, "trundle_profile_kind"), 16 * 1024),
    "A pose with clearance on a height map": (
        ("trundle_surface_prepare", "trundle_surface_place", "trundle_surface_clearance"),
        24 * 1024),
}
ON_TRIANGLES = {name for name in ON_A_SURFACE if "mesh" in name}
TOWING = {name for name in ON_A_SURFACE if "train" in name or "tow" in name}
# Calls, what else is linked, and the bytes of stack that each may take on any board.
STACKS = {
    "Along a line": (FUNCTIONS - ON_A_SURFACE, set(), 1024),
    "On a height map": (ON_A_SURFACE - ON_TRIANGLES - TOWING, set(), 3072),
    "With trailers on a height map": (TOWING, set(), 3072),
    "With triangles, wide tyres and bogies too": (ON_A_SURFACE, OPTIONS, None),
}
# Where a budget is missed, or there is none, the figures that are held instead.
STANDING = {"A pose with clearance on a height map": 30 * 1024,
            "With trailers on a height map": 4224,
            "With triangles, wide tyres and bogies too": 5120}


class Firmware:
    def __init__(self, board, *flags):
        self.board, self.triple = board, chips.TRIPLES.get(board, board)
        self.name = "-".join((board, *flags))
        self.folder = BIN.parent / "firmware" / chips.compiler(self.triple) / self.name
        run("cmake", "-S", chips.HERE / "firmware", "-B", self.folder, "-G", "Ninja",
            f"-DCMAKE_TOOLCHAIN_FILE={MCU}/toolchain/{board}.cmake", f"-DTRUNDLE={BIN}/trundle",
            "-DFLAGS=" + ";".join(f"-{flag}" for flag in flags))

    def built(self, program):
        run("cmake", "--build", self.folder, "--target", f"{program}.elf")
        return self.folder / f"{program}.elf"

    def emulate(self, program):
        return run(MCU / "emulate", self.board, self.built(program), timeout=1500).stdout

    @cached_property
    def library(self):
        run("cmake", "--build", self.folder, "--target", "trundle_core")
        return self.folder / "example" / "core" / "libtrundle.a"

    def alone(self, *symbols):
        """A program with no start-up code, which holds only what the symbols need."""
        settings = (self.folder / "CMakeCache.txt").read_text()
        flags = re.search(r"(?m)^CMAKE_C_FLAGS:STRING=(.*)", settings)[1].split()
        program = self.folder / "alone.elf"
        run(f"{self.triple}-gcc", *flags, "-nostdlib", "-Wl,--gc-sections,--emit-relocs",
            f"-L{MCU}/linker", f"-T{self.board}.ld",
            *(f"-Wl,--require-defined={symbol}" for symbol in symbols), self.library, "-lgcc",
            "-o", program)
        return program

    def sizes(self, program):
        """Bytes of flash and of static RAM."""
        text, data, bss = map(int, run(f"{self.triple}-size", program).stdout.split()[6:9])
        return text + data, data + bss

    def symbols(self, program):
        listing = run(f"{self.triple}-nm", program).stdout
        return {line.split()[-1] for line in listing.splitlines()}

    def flash(self, feature):
        return self.sizes(self.alone(*FEATURES[feature][0]))[0]

    @cached_property
    def dumps(self):
        return Dumps(self.library.parent.rglob("*.optimized"), chips.CORE)

    @cache
    def stacks(self, place):
        """For each of those calls, the most bytes of stack and the calls that take them."""
        calls, others, _ = STACKS[place]
        # A scene has one kind of ground, so each kind is linked and followed apart.
        kinds = [[kind] for kind in KINDS] if calls.isdisjoint(ON_A_SURFACE) else [[]]
        programs = [Program(self.triple, self.alone(*kind, *calls, *others), self.dumps)
                    for kind in kinds]
        return {name: max(program.deepest(name) for program in programs) for name in calls}

    def stack(self, place):
        return max(self.stacks(place).values())
