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
}
MEAN, WORST = "instructions_mean", "instructions_max"

# Aims that the core does not reach, as (scene, method, column). docs/performance.md gives each
# one's figure, and budget.csv keeps it from growing.
STANDING = set()


def limits():
    """The worst frame of a scene may take twice its target."""
    for (scene, method), target in TARGETS.items():
        yield (scene, method, MEAN), target
        if method in ("frame", "drive"):
            yield (scene, method, WORST), 2 * target


def missed(rows, slack=1):
    """The figure and the limit of each aim that these rows of the benchmark miss."""
    found = {aim: (float(rows[("cortex-m0", *aim[:2])][aim[2]]), limit) for aim, limit in limits()}
    return {aim: pair for aim, pair in found.items() if pair[0] > slack * pair[1]}
