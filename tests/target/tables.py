"""The tables of docs/performance.md. Each stands under a comment that names it."""

import re

CHIPS = {"cortex-m0": "Cortex-M0", "cortex-m3": "Cortex-M3", "rv32": "RV32IMC"}
SOLVERS = ("fast", "bisect", "textbook-float", "newton-float", "textbook-libfixmath",
           "textbook-libfixmath-table")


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


def table(rows, names, headings, columns):
    """A line for each (scene, method), labelled with those of the two that `headings` has."""
    lines = [[*headings, *columns], ["---"] * len(headings) + ["--:"] * len(columns)]
    for scene, method in names:
        cells = {"Scene": f"`{scene}`", "Routine": f"`{scene}`", "Method": f"`{method}`",
                 **figures(rows, scene, method)}
        lines.append([cells[heading] for heading in lines[0]])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def fill(page, rows):
    usual = ["Cortex-M0", "Worst", "Flash", "Error", "Cortex-M3", "RV32IMC", "Host, ns"]
    measured = [name[1:] for name in rows if name[0] == "cortex-m0"]

    def of_scenes(method, columns):
        return table(rows, [name for name in measured if name[1] == method], ["Scene"], columns)

    routines = [(scene, method) for scene, ours in measured if ours == "q16"
                for method in ("q16", "libfixmath", "libfixmath-table")
                if (scene, method) in measured]
    made = {
        "peers": table(rows, [("half-sine", method) for method in SOLVERS], ["Method"], usual),
        "routines": table(rows, routines, ["Routine", "Method"], usual),
        "prepare": of_scenes("prepare", ["Cortex-M0", "Cortex-M3", "RV32IMC", "RAM"]),
        **{method: of_scenes(method, usual) for method in ("fast", "bisect", "spin", "clearance")},
    }
    return re.sub(r"(<!-- table: (\w+) -->\n)\n?(\|.*\n)*\n?",
                  lambda found: f"{found[1]}\n{made[found[2]]}\n", page)
