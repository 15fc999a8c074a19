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
    ("terrain", "frame"): 42_000,
    ("terrain-fine", "fast"): 40_000,
    ("terrain-fine", "clearance"): 25_000,
    ("terrain-fine", "frame"): 62_000,
    ("kerb-rough", "fast"): 100_000,
    ("kerb-rough", "frame"): 140_000,
    ("rocks", "frame"): 48_000,
    ("noise", "fast"): 100_000,
    ("cliffs", "fast"): 400_000,
    ("terrain-wide", "fast"): 35_000,
    ("terrain-fine-wide", "fast"): 100_000,
    ("kerb-rough-wide", "fast"): 300_000,
    ("rocks-rocker", "fast"): 30_000,
    ("rocks-bogie", "fast"): 50_000,
}
MEAN, WORST = "instructions_mean", "instructions_max"
SHARE_OF_FLOAT, SHARE_OF_Q16 = "share_of_float", "share_of_q16"

# Heights of 8 or 16 bits may cost a fifth more than the same ground in Q16.16.
NARROW = {"terrain-u8": "terrain", "terrain-u16": "terrain", "terrain-fine-u16": "terrain-fine"}

# Aims that the core does not reach. docs/performance.md gives each one's figure, and budget.csv
# keeps it from growing.
STANDING = {
    ("half-sine", "fast", MEAN),
    ("half-sine-centre", "drive", MEAN),
    ("road", "drive", MEAN),
    ("road-strip", "drive", MEAN),
    ("pixels", "drive", MEAN),
    ("pixels", "drive", WORST),
    ("terrain", "fast", MEAN),
    ("terrain", "fast", SHARE_OF_FLOAT),
    ("terrain", "clearance", MEAN),
    ("terrain", "frame", MEAN),
    ("terrain-fine", "clearance", MEAN),
    ("terrain-fine", "frame", MEAN),
    ("terrain-wide", "fast", MEAN),
    ("kerb-rough", "frame", MEAN),
    ("kerb-rough", "frame", WORST),
    ("kerb-rough-wide", "fast", MEAN),
    ("rocks", "frame", MEAN),
    ("rocks-rocker", "fast", MEAN),
    ("rocks-bogie", "fast", MEAN),
}


def aims(rows):
    """Each aim, with its figure among these rows of the benchmark and its limit."""
    def count(scene, method, column=MEAN):
        return float(rows["cortex-m0", scene, method][column])

    for name, target in TARGETS.items():
        yield (*name, MEAN), count(*name), target
        # On a surface, only the kerb has an aim for its worst frame.
        if name[1] in ("frame", "drive") and not name[0].startswith(("terrain", "rocks")):
            yield (*name, WORST), count(*name, WORST), 2 * target
    for narrow, plain in NARROW.items():
        yield (narrow, "frame", SHARE_OF_Q16), count(narrow, "frame"), 1.2 * count(plain, "frame")
    yield (("terrain", "fast", SHARE_OF_FLOAT), count("terrain", "fast"),
           count("terrain", "newton-float") / 8)


def missed(rows, slack=1):
    return {aim: (figure, limit) for aim, figure, limit in aims(rows) if figure > slack * limit}
