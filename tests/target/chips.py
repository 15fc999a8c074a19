"""What the target tests share: the boards, the core's files, the self-test and the benchmark."""

import csv
import re
import tempfile

from harness import BIN, SOURCE, run

TRIPLES = {"cortex-m0": "arm-none-eabi", "cortex-m3": "arm-none-eabi",
           "rv32": "riscv64-unknown-elf"}
EMULATORS = {"cortex-m0": "qemu-system-arm", "cortex-m3": "qemu-system-arm",
             "rv32": "qemu-system-riscv32"}

HERE = SOURCE / "tests" / "target"
INCLUDE = SOURCE / "core" / "include"
CORE = sorted((SOURCE / "core" / "src").rglob("*.c"))
SELFTEST = sorted((SOURCE / "core" / "selftest").glob("*.c"))
SELFTEST_HEADER = INCLUDE / "trundle" / "selftest.h"
BUDGET = HERE / "budget.csv"
BUDGET_COMPILERS = HERE / "budget-compilers"
# Those whose counts are recorded. Cortex-M0's show all that matters, so the others have fewer.
RECORDED_METHODS = {
    "cortex-m0": "fast bisect frame drive heights trailer spin clearance arc prepare q16".split(),
    "cortex-m3": ["fast", "frame", "q16"], "rv32": ["fast", "frame", "q16"]}
FEW_SCENES = ("half-sine half-sine-centre sine road road-long road-dense terrain terrain-fine "
              "add sub mul div sqrt hypot sin cos atan2 parse print").split()
HASH_PATTERN = r"(?<=TRUNDLE_SELFTEST_HASH 0x)[0-9A-F]{8}"
SMALL_HASH_PATTERN = HASH_PATTERN.replace("HASH", "SMALL_HASH")


def published_hash(pattern=HASH_PATTERN):
    return re.search(pattern, SELFTEST_HEADER.read_text())[0]


def compiler(triple):
    """Such as arm-none-eabi-gcc-12.2.1."""
    version = run(f"{triple}-gcc", "-dumpfullversion", "-dumpversion").stdout.strip()
    return f"{triple}-gcc-{version}"


def tools_for(board):
    return f"{TRIPLES[board]}-gcc", EMULATORS[board]


def foreign(symbols):
    """Those that are not libgcc's helpers for integers."""
    helper = (r"__aeabi_(u?[il]div(mod|0)?|lmul|llsl|llsr|lasr|u?lcmp)|__gnu_thumb1_case_\w+"
              r"|__gnu_u?ldivmod_helper|__clz_tab"
              r"|__(u?div|u?mod|u?divmod|mul|ashl|ashr|lshr|clz|ctz)[sd]i[234]")
    return sorted(symbol for symbol in symbols if not re.fullmatch(helper, symbol))


def run_selftest(compiler, emulator="", core=SOURCE / "core"):
    with tempfile.TemporaryDirectory() as folder:
        run(*compiler.split(), "-std=c99", "-I", core / "include", *core.glob("src/**/*.c"),
            *core.glob("selftest/*.c"), HERE / "print_hash.c", "-o", f"{folder}/selftest")
        return run(*emulator.split(), f"{folder}/selftest", status=None)


def bench(*options, **run_options):
    return run(SOURCE / "tools" / "bench", "--judge", BIN / "bench-judge", "--build",
               BIN.parent / "bench", *options, **run_options)


def by_name(text):
    """The rows of the benchmark's CSV, by target, scene and method."""
    return {(row["target"], row["scene"], row["method"]): row
            for row in csv.DictReader(text.splitlines())}


def measure(target, methods, scenes=("all",)):
    return by_name(bench("--csv", "--target", target, "--method", ",".join(methods), "--scene",
                         ",".join(scenes), timeout=1800).stdout)


def measure_recorded(target):
    scenes = ["all"] if target == "cortex-m0" else FEW_SCENES
    return measure(target, RECORDED_METHODS[target], scenes)
