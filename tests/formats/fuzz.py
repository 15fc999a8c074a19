"""Fuzzes the readers with libFuzzer, under ASan and UBSan.

    python3 tests/common/fuzz.py [RUNS [SEED]]

A failing input is left in the current folder.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import harness  # noqa: E402

READERS = """builtin cell decimal heading layout message profile_file progress section study
    study_columns study_header study_units table text_file vehicle vehicle_file words""".split()
UNTIDY = [
    b"Title 1\r\nPoint;Chainage (km);Level_mm\r\n1;0,5;1.234,5\r\n2;1+250;(3)\r\nTotal;;\r\n",
    'E\tN\tZ\tnote\nft\tft\tin\n1e3\t2\t-9999\t"a\nb"\n5\t7\tNaN\n9\t9\t1\n'.encode("utf-16"),
    "# x y\n900000 1 ft\n200 2 # é\n-800000.5 7\n".encode("cp1252"),
]


def build(program):
    common = harness.SOURCE / "tools" / "common"
    harness.run(
        "clang", "-O1", "-g", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all",
        "-D_GNU_SOURCE", "-ffunction-sections", "-Wl,--gc-sections",
        "-I", common.parent, "-I", harness.SOURCE / "core" / "include",
        Path(__file__).with_name("fuzz_readers.c"), *(common / f"{name}.c" for name in READERS),
        harness.BIN.parent / "tools" / "common" / "catalogues.c",
        "-lcsv", "-linih", "-lm", "-o", program,
    )


def write_seeds(corpus):
    examples = harness.SOURCE / "docs" / "examples"
    profiles = UNTIDY + [path.read_bytes() for path in sorted(examples.glob("grounds/*"))]
    seeds = [bytes([choice]) + text for text in profiles for choice in (0, 200)]
    seeds += [b"\1" + path.read_bytes() for path in sorted(examples.glob("vehicles/*"))]
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)


def main(runs="5000", seed="1"):
    harness.require("clang")
    with tempfile.TemporaryDirectory() as scratch:
        program, corpus = Path(scratch, "fuzz"), Path(scratch, "corpus")
        build(program)
        write_seeds(corpus)
        result = harness.run(program, corpus, f"-runs={runs}", f"-seed={seed}", "-max_len=400",
                             "-timeout=60", "-close_fd_mask=2", timeout=None, errors="replace")
    summary = result.stderr.splitlines()[-1]
    print(summary)
    assert summary.startswith(f"Done {runs} runs")


if __name__ == "__main__":
    main(*sys.argv[1:])
