"""The measured tables of the docs. Each stands under a comment that names it."""

import re

import firmware
import targets
from harness import SOURCE

CHIPS = {"cortex-m0": "Cortex-M0", "cortex-m3": "Cortex-M3", "rv32": "RV32IMC"}
POSE_PEERS = "newton-float", "textbook-float", "textbook-libfixmath", "textbook-libfixmath-table"
FRAME_SCENES, FRAMES = ("half-sine-centre", "road"), ("frame", "drive", "frame-float")
TERRAINS = "terrain", "kerb"
BULLET = "bullet-ray", "bullet-sweep"
ROUTINES = "mul", "div", "sqrt", "hypot", "sin", "atan2", "parse", "print"

# What the tables show beyond the recorded counts: targets, scenes and methods.
COMPARISONS = [
    ((*CHIPS, "host"), ["half-sine"], ("fast", "bisect", *POSE_PEERS)),
    (["cortex-m0"], FRAME_SCENES, FRAMES),
    ((*CHIPS, "host"), ["terrain"], ("fast", "newton-float")),
    (["host"], TERRAINS, ("fast", *BULLET)),
    (["cortex-m0"], ["half-sine-centre"], ["newton-float"]),
    (["cortex-m0"], ROUTINES, ["libfixmath"]),
]

# For each heading: the target, the column of the benchmark, and the decimals.
FIGURES = {
    **{name: (chip, targets.MEAN, 0) for chip, name in CHIPS.items()},
    "Instructions": ("cortex-m0", targets.MEAN, 0),
    "Worst": ("cortex-m0", targets.WORST, 0),
    "Flash": ("cortex-m0", "flash_bytes", 0),
    "RAM": ("cortex-m0", "ram_bytes", 0),
    "Error": ("cortex-m0", "max_error_lsb", 2),
    "Drift, mm": ("cortex-m0", "drift_mm", 2),
    "Host, ns": ("host", "nanoseconds", 0),
    "Depth, mm": ("host", "depth_mm", 2),
}
USUAL = ["Cortex-M0", "Worst", "Flash", "Error", "Cortex-M3", "RV32IMC", "Host, ns"]


def figure(rows, scene, method, heading):
    """Empty if it was not measured."""
    target, column, decimals = FIGURES[heading]
    row = rows.get((target, scene, method))
    return f"{float(row[column]):,.{decimals}f}" if row else ""


def markdown(headings, columns, lines):
    """The headings are of words, and the columns after them of numbers."""
    rows = [f"| {' | '.join(line)} |\n" for line in [[*headings, *columns], *lines]]
    rows.insert(1, "|" + "---|" * len(headings) + "--:|" * len(columns) + "\n")
    return "".join(rows)


def by_method(rows, scenes, methods, columns):
    """A line for each method on each scene. A lone scene is not named."""
    lines = [[f"`{scene}`", f"`{method}`", *(figure(rows, scene, method, key) for key in columns)]
             for scene in scenes for method in methods]
    first = 0 if len(scenes) > 1 else 1
    return markdown(["Scene", "Method"][first:], columns,
                    [line[first:] for line in lines if line[2]])


def by_scene(rows, heading, scenes, columns):
    """A line for each scene. `columns` gives each one's method and figure."""
    lines = [[f"`{scene}`", *(figure(rows, scene, *shown) for shown in columns.values())]
             for scene in scenes]
    return markdown([heading], list(columns), [line for line in lines if any(line[1:])])


def of_scenes(rows):
    def counts(*methods):
        return {f"`{method}`": (method, "Instructions") for method in methods}

    scenes = [name[1] for name in rows if (name[0], name[2]) == ("cortex-m0", "bisect")]
    columns = {"Pose": ("fast", "Instructions"), "Worst": ("fast", "Worst"),
               **counts("clearance", "frame", "drive", "prepare")}
    return by_scene(rows, "Scene", scenes, columns)


def of_surfaces(rows):
    scenes = [name[1] for name in rows if (name[0], name[2]) == ("cortex-m0", "fast")
              and ("cortex-m0", name[1], "bisect") not in rows]
    columns = {"Pose": ("fast", "Instructions"), "Worst pose": ("fast", "Worst"),
               "`clearance`": ("clearance", "Instructions"), "`frame`": ("frame", "Instructions"),
               "Worst frame": ("frame", "Worst"), "`arc`": ("arc", "Instructions")}
    return by_scene(rows, "Scene", scenes, columns)


def of_routines(rows):
    columns = {"Instructions": ("q16", "Instructions"), "Flash": ("q16", "Flash"),
               "Error": ("q16", "Error"), "libfixmath": ("libfixmath", "Instructions"),
               "Its flash": ("libfixmath", "Flash"), "Its error": ("libfixmath", "Error")}
    return by_scene(rows, "Routine", ROUTINES, columns)


def of_headline(rows):
    """For the README: each job in fixed point, beside the same method in soft float."""
    jobs = [("A pose on 0.5 sin x", "half-sine-centre", "fast", "newton-float"),
            ("A whole frame there: pose, spins, pitch and clearance", "half-sine-centre", "frame",
             "frame-float"),
            ("A whole frame on a road", "road", "frame", "frame-float"),
            ("A pose on terrain", "terrain", "fast", "newton-float")]
    lines = [[job, *(figure(rows, scene, method, "Instructions") for method in (own, peer)),
              figure(rows, scene, own, "Flash"), figure(rows, scene, own, "Error")]
             for job, scene, own, peer in jobs]
    return markdown(["On Cortex-M0"], ["Instructions", "The same in soft float", "Flash, bytes",
                                       "Worst error, LSB"], lines)


def of_missed(rows):
    words = {targets.MEAN: "", targets.WORST: ", worst", targets.SHARE_OF_FLOAT: ", against float",
             targets.SHARE_OF_Q16: ", against Q16.16"}
    lines = [[f"`{scene}` `{method}`{words[kind]}", f"{count:,.0f}", f"{limit:,.0f}"]
             for (scene, method, kind), (count, limit) in targets.missed(rows).items()]
    return markdown(["Call"], ["Cortex-M0", "Aim"], lines)


def of_counts(rows):
    return {
        "headline": of_headline(rows),
        "peers": by_method(rows, ["half-sine"], ("fast", "bisect", *POSE_PEERS), USUAL),
        "frames": by_method(rows, FRAME_SCENES, FRAMES, [*USUAL[:4], "Drift, mm"]),
        "surfaces": of_surfaces(rows),
        "surface-peers": by_method(rows, ["terrain"], ("fast", "newton-float"), USUAL),
        "bullet": by_method(rows, TERRAINS, ("fast", *BULLET), ["Host, ns", "Depth, mm"]),
        "poses": of_scenes(rows),
        "routines": of_routines(rows),
        "missed": of_missed(rows),
    }


def of_footprint(builds):
    lines = [[f"Flash: {feature[0].lower()}{feature[1:]}", f"{budget:,}",
              *(f"{build.flash(feature):,}" for build in builds)]
             for feature, (_, budget) in firmware.FEATURES.items()]
    lines += [[f"Stack: any call {place.lower()}", f"{budget:,}" if budget else "",
               *(f"{build.stack(place)[0]:,}" for build in builds)]
              for place, (_, _, budget) in firmware.STACKS.items()]
    names = [f"{CHIPS[board]} `-{level}`" for board, level in firmware.BUILDS]
    return {"footprint": markdown(["Bytes"], ["Budget", *names], lines)}


def fill(made):
    """Puts each table under its comment, in whichever page has that."""
    for page in SOURCE / "README.md", *SOURCE.glob("docs/*.md"):
        text = page.read_text()
        for name, new in made.items():
            text = re.sub(rf"(<!-- table: {name} -->\n)\n?(\|.*\n)*\n?", rf"\1\n{new}\n", text)
        page.write_text(text)
