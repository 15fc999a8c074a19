"""Builds firmware/ for a board at one level of optimisation, and weighs it."""

import re
from functools import cached_property

import chips
from harness import BIN, SOURCE, run
from stack import Program

MCU = SOURCE / "platform" / "mcu"
BUILDS = [(board, "O2") for board in chips.TRIPLES] + [("cortex-m0", "Os")]
RECORDED = chips.HERE / "footprint.json"


def declared(pattern):
    headers = set((chips.INCLUDE / "trundle").glob("*.h")) - {chips.SELFTEST_HEADER}
    return sorted({name for header in headers for name in re.findall(pattern, header.read_text())})


FUNCTIONS = declared(r"(?m)^\w[\w ]* \*?((?:trundle|q16)_\w+)\(")
KINDS = declared(r"extern const trundle_ground_kind (\w+);")


class Firmware:
    def __init__(self, board, level):
        self.board, self.triple, self.name = board, chips.TRIPLES[board], f"{board}-{level}"
        self.folder = BIN.parent / "firmware" / self.name
        run("cmake", "-S", chips.HERE / "firmware", "-B", self.folder, "-G", "Ninja",
            f"-DCMAKE_TOOLCHAIN_FILE={MCU}/toolchain/{board}.cmake", f"-DLEVEL=-{level}",
            f"-DTRUNDLE={BIN}/trundle", "-DPUBLIC_SYMBOLS=" + ";".join(FUNCTIONS + KINDS))

    def built(self, program):
        run("cmake", "--build", self.folder, "--target", f"{program}.elf")
        return self.folder / f"{program}.elf"

    def emulate(self, program):
        return run(MCU / "emulate", self.board, self.built(program)).stdout

    def sizes(self, program):
        """Bytes of flash and of static RAM."""
        listing = run(f"{self.triple}-size", self.built(program)).stdout
        text, data, bss = map(int, listing.split()[6:9])
        return text + data, data + bss

    def symbols(self, program):
        listing = run(f"{self.triple}-nm", self.built(program)).stdout
        return {line.split()[-1] for line in listing.splitlines()}

    @cached_property
    def core(self):
        return Program(self.triple, self.built("whole_core"), chips.CORE)

    @cached_property
    def stacks(self):
        """For each public function, the most bytes of stack and the calls that take them."""
        return {name: max(self.core.deepest(self.core.named(name), kind) for kind in KINDS)
                for name in FUNCTIONS}

    def footprint(self):
        return {"one_wave": self.sizes("one_wave")[0], "whole_core": self.sizes("whole_core")[0],
                "stack": max(self.stacks.values())[0]}
