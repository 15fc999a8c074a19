"""The speed that the core aims at: mean Cortex-M0 instructions a call, by scene and method."""

TARGETS = {
    ("half-sine", "fast"): 1400,
    ("half-sine-centre", "fast"): 2200,
    ("half-sine-centre", "frame"): 12_000,
    ("half-sine-centre", "drive"): 8000,
    ("gentle", "frame"): 25_000,
    ("steep", "fast"): 10_000,
    ("summed", "fast"): 150_000,
    ("summed", "frame"): 600_000,
    ("road", "fast"): 1600,
    ("road", "frame"): 6000,
    ("road", "drive"): 5000,
    ("road", "heights"): 240 * 100,
    ("road", "trailer"): 4000,
    ("road-strip", "drive"): 12_000,
    ("pixels", "drive"): 25_000,
    ("terrain", "fast"): 20_000,
    ("terrain", "clearance"): 15_000,
    ("terrain-fine", "fast"): 40_000,
}
MEAN, WORST, SHARE_OF_FLOAT = "instructions_mean", "instructions_max", "share_of_float"

# Aims that the core does not reach. docs/performance.md gives each one's figure, and budget.csv
# keeps it from growing.
STANDING = {
    ("half-sine", "fast", MEAN),
    ("half-sine-centre", "drive", MEAN),
    ("road", "drive", MEAN),
    ("road-strip", "drive", MEAN),
    ("pixels", "drive", MEAN),
    ("pixels", "drive", WORST),
    ("terrain", "clearance", MEAN),
}


def aims(rows):
    """Each aim, with its figure among these rows of the benchmark and its limit."""
    def count(scene, method, column=MEAN):
        return float(rows["cortex-m0", scene, method][column])

    for name, target in TARGETS.items():
        yield (*name, MEAN), count(*name), target
        if name[1] in ("frame", "drive"):
            yield (*name, WORST), count(*name, WORST), 2 * target
    yield (("terrain", "fast", SHARE_OF_FLOAT), count("terrain", "fast"),
           count("terrain", "newton-float") / 8)


def missed(rows, slack=1):
    return {aim: (figure, limit) for aim, figure, limit in aims(rows) if figure > slack * limit}
