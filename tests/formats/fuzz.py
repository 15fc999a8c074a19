"""Fuzzes the readers with libFuzzer, under ASan and UBSan.

    python3 tests/formats/fuzz.py [RUNS [SEED]]

A failing input is left in the current folder.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import harness  # noqa: E402

UNTIDY = [
    b"Title 1\r\nPoint;Chainage (km);Level_mm\r\n1;0,5;1.234,5\r\n2;1+250;(3)\r\nTotal;;\r\n",
    'E\tN\tZ\tnote\nft\tft\tin\n1e3\t2\t-9999\t"a\nb"\n5\t7\tNaN\n9\t9\t1\n'.encode("utf-16"),
    "# x y\n900000 1 ft\n200 2 # é\n-800000.5 7\n".encode("cp1252"),
    b"Cumulative distance,Distance,R.L.,Design RL,Grade\n0,0,1'-6\",5,2%\n5,5,*,5.1,1:8\n",
    b"PVI Station,PVI Elevation,Curve Length\n0,50,\n10,50,8\n20,47.5,8\n30,47.5,\n",
    b"Length,Grade\n6,0\n2,-12.5%\n8,1:-4\n",
    b"Length,Rise,Note\n6,0,a\n0,0.1,kerb\n8,-2,\n",
    b'<LandXML><Units><Metric linearUnit="meter"/></Units><Profile><ProfAlign><PVI>0 1</PVI>'
    b'<CircCurve radius="20" desc="a">9 1</CircCurve><ParaCurve length="2">20 3</ParaCurve>'
    b'<UnsymParaCurve lengthIn="1" lengthOut="2">30 1</UnsymParaCurve><PVI>40 1</PVI></ProfAlign>'
    b"<ProfSurf><PntList2D>0 1 2 3</PntList2D></ProfSurf></Profile></LandXML>",
    b"1,5301200,412300,50,CL\n2,5301199.975,412297.5,-10000,CL\n",
]


def build(target):
    folder = harness.BIN.parent / "fuzz"
    harness.run("cmake", "-S", harness.SOURCE, "-B", folder, "-G", "Ninja", "-DTRUNDLE_TESTS=ON",
                "-DTRUNDLE_VIEWER=OFF", "-DTRUNDLE_SANITIZE=ON", "-DCMAKE_BUILD_TYPE=None",
                "-DCMAKE_C_COMPILER=clang", "-DCMAKE_C_FLAGS=-O1 -g -fsanitize=fuzzer-no-link")
    harness.run("cmake", "--build", folder, "--target", target, timeout=None)
    return folder / "bin" / target


def make_seeds():
    examples = harness.SOURCE / "docs" / "examples"
    profiles = UNTIDY + [path.read_bytes() for path in sorted(examples.glob("grounds/*"))]
    seeds = [bytes([choice, 0]) + text for text in profiles for choice in (0, 200)]
    seeds += [b"\1\0" + path.read_bytes() for path in sorted(examples.glob("vehicles/*"))]
    return seeds


def fuzz(target, seeds, runs="5000", seed="1"):
    harness.require("clang")
    with tempfile.TemporaryDirectory() as scratch:
        program, corpus = build(target), Path(scratch)
        for number, content in enumerate(seeds):
            (corpus / str(number)).write_bytes(content)
        result = harness.run(program, corpus, f"-runs={runs}", f"-seed={seed}", "-max_len=600",
                             "-timeout=60", timeout=None, errors="replace")
    summary = result.stderr.splitlines()[-1]
    print(summary)
    assert summary.startswith(f"Done {runs} runs")


if __name__ == "__main__":
    fuzz("fuzz-readers", make_seeds(), *sys.argv[1:])
