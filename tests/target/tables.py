"""The measured tables of the docs. Each stands under a comment that names it."""

import re

import firmware
import targets
from harness import SOURCE

CHIPS = {"cortex-m0": "Cortex-M0", "cortex-m3": "Cortex-M3", "rv32": "RV32IMC"}
POSE_PEERS = "newton-float", "textbook-float", "textbook-libfixmath", "textbook-libfixmath-table"
ROUTINE_PEERS = "libfixmath", "libfixmath-table"
SOLVERS = "fast", "bisect", *POSE_PEERS


def cell(row, column, decimals=0):
    return f"{float(row[column]):,.{decimals}f}" if row else ""


def figures(rows, scene, method):
    first, *others = (rows.get((chip, scene, method)) for chip in CHIPS)
    return {
        "Cortex-M0": cell(first, "instructions_mean"),
        "Worst": cell(first, "instructions_max"),
        "Flash": cell(first, "flash_bytes"),
        "RAM": cell(first, "ram_bytes"),
        "Error": cell(first, "max_error_lsb", 2),
        "Cortex-M3": cell(others[0], "instructions_mean"),
        "RV32IMC": cell(others[1], "instructions_mean"),
        "Host, ns": cell(rows.get(("host", scene, method)), "nanoseconds", 1),
    }


def markdown(headings, columns, lines):
    """The headings are of words, and the columns after them of numbers."""
    lines = [[*headings, *columns], ["---"] * len(headings) + ["--:"] * len(columns), *lines]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def table(rows, names, headings, columns):
    """A line for each (scene, method), labelled with those of the two that `headings` has."""
    lines = [{"Scene": f"`{scene}`", "Routine": f"`{scene}`", "Method": f"`{method}`",
              **figures(rows, scene, method)} for scene, method in names]
    keys = headings + columns
    return markdown(headings, columns, [[line[key] for key in keys] for line in lines])


def of_counts(rows):
    usual = ["Cortex-M0", "Worst", "Flash", "Error", "Cortex-M3", "RV32IMC", "Host, ns"]
    measured = [name[1:] for name in rows if name[0] == "cortex-m0"]

    def of_methods(headings, *methods, columns=usual):
        scenes = [scene for scene, method in measured if method == methods[0]]
        names = [(scene, method) for scene in scenes for method in methods]
        return table(rows, [name for name in names if name in measured], headings, columns)

    missed = [[f"`{scene}`", f"`{method}`", "mean" if column == targets.MEAN else "worst",
               f"{figure:,.0f}", f"{limit:,}"]
              for (scene, method, column), (figure, limit) in targets.missed(rows).items()]
    return {
        "peers": table(rows, [("half-sine", method) for method in SOLVERS], ["Method"], usual),
        "frames": of_methods(["Scene", "Method"], "frame", "drive", "frame-float"),
        "routines": of_methods(["Routine", "Method"], "q16", *ROUTINE_PEERS),
        "prepare": of_methods(["Scene"], "prepare",
                              columns=["Cortex-M0", "Cortex-M3", "RV32IMC", "RAM"]),
        "missed": markdown(["Scene", "Method", "Call"], ["Cortex-M0", "Aim"], missed),
        **{method: of_methods(["Scene"], method)
           for method in ("fast", "bisect", "spin", "clearance", "heights", "trailer")},
    }


def of_footprint(builds):
    lines = [[f"Flash: {feature[0].lower()}{feature[1:]}", f"{budget:,}",
              *(f"{build.flash(feature):,}" for build in builds)]
             for feature, (_, budget) in firmware.FEATURES.items()]
    lines += [[f"Stack: any call {place.lower()}", f"{budget:,}",
               *(f"{build.stack(place)[0]:,}" for build in builds)]
              for place, (_, budget) in firmware.STACKS.items()]
    names = [f"{CHIPS[board]} `-{level}`" for board, level in firmware.BUILDS]
    return {"footprint": markdown(["Bytes"], ["Budget", *names], lines)}


def fill(made):
    """Puts each table under its comment, in whichever page has that."""
    for page in SOURCE.glob("docs/*.md"):
        text = page.read_text()
        for name, new in made.items():
            text = re.sub(rf"(<!-- table: {name} -->\n)\n?(\|.*\n)*\n?", rf"\1\n{new}\n", text)
        page.write_text(text)
