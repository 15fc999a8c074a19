"""Usage: random_drawing.py PRINT-SHAPES SEED, with Debian's own Python.

Has ezdxf draw random curves, a layer each, and prints as JSON how far what trundle reads of each is
from ezdxf's own idea of it, and by what share their lengths differ."""

import json
import math
import random
import subprocess
import sys
from collections import defaultdict

import ezdxf
import numpy as np
from ezdxf import path
from ezdxf.math import OCS, Matrix44

FINE = 2e-5
draw = random.Random(int(sys.argv[2]))


def place():
    return draw.uniform(-1, 1), draw.uniform(-1, 1)


def vertices():
    bulges = (0, 1, -1, draw.uniform(-1, 1), draw.uniform(1, 4), draw.uniform(-4, -1))
    return [(*place(), draw.choice(bulges)) for _ in range(draw.randint(2, 5))]


def angles():
    return draw.uniform(0, 360), draw.uniform(0, 360)


def light_polyline(space, own):
    return space.add_lwpolyline(vertices(), "xyb", close=draw.random() < 0.5, dxfattribs=own)


def old_polyline(space, own):
    return space.add_polyline2d(vertices(), "xyb", close=draw.random() < 0.5, dxfattribs=own)


def arc(space, own):
    return space.add_arc(place(), draw.uniform(0.1, 2), *angles(), dxfattribs=own)


def circle(space, own):
    return space.add_circle(place(), draw.uniform(0.1, 2), dxfattribs=own)


def ellipse(space, own):
    return space.add_ellipse(place(), OCS(own["extrusion"]).to_wcs(place()), draw.uniform(0.2, 1),
                             *map(math.radians, angles()), dxfattribs=own)


def spline(space, own):
    degree = draw.randint(1, 5)
    points = [(*place(), draw.random()) for _ in range(degree + draw.randint(1, 4))]
    curve = space.add_spline(dxfattribs=own)
    if draw.random() < 0.3:
        curve.set_closed(points, degree)
    else:
        curve.set_open_rational(points, [draw.uniform(0.3, 3) for _ in points], degree)
    return curve


def hatch_of_vertices(space, own):
    hatch = space.add_hatch(dxfattribs=own)
    hatch.paths.add_polyline_path(vertices() + [(*place(), 0)])
    return hatch


def hatch_of_edges(space, own):
    hatch = space.add_hatch(dxfattribs=own)
    edges, start = hatch.paths.add_edge_path(), draw.uniform(0, 360)
    turn = {"start_angle": start, "end_angle": (start + draw.uniform(20, 340)) % 360,
            "ccw": draw.random() < 0.5}
    edge = (edges.add_arc(place(), draw.uniform(0.1, 1), **turn) if draw.random() < 0.5 else
            edges.add_ellipse(place(), place(), draw.uniform(0.2, 1), **turn))
    ends = edge.end_point, edge.start_point  # ezdxf keeps them anticlockwise
    edges.add_line(*(ends if edge.ccw else ends[::-1]))
    return hatch


def lines_of(entity):
    if entity.dxftype() == "HATCH":
        return [list(ring.flattening(FINE)) for ring in path.from_hatch(entity)]
    if "POLYLINE" in entity.dxftype():
        return [line for part in entity.virtual_entities() for line in lines_of(part)]
    if entity.dxftype() == "LINE":
        return [[entity.dxf.start, entity.dxf.end]]
    if entity.dxftype() == "SPLINE":
        curve = entity.construction_tool()
        ends = entity.knots[curve.degree], entity.knots[curve.count]
        return [list(curve.points(np.linspace(*ends, 421) / entity.knots[-1] * curve.max_t))]
    return [list(entity.flattening(FINE))]


def facing(may_tilt=False):
    return {"extrusion": draw.choice([(0, 0, 1), (0, 0, -1)] + may_tilt * [(*place(), 1)])}


def add_shape(document, kind, layer):
    """In up to two blocks, which may be turned, stretched, mirrored and arrayed. What is in
    layer 0 takes the layer of its block."""
    space, copies = document.modelspace(), [Matrix44()]
    for depth in range(draw.randint(0, 2)):
        block = document.blocks.new(f"{layer}-{depth}", base_point=(*place(), draw.random()))
        scales = {axis: draw.choice((1, -1, 0.7)) for axis in ("xscale", "yscale", "zscale")}
        insert = space.add_blockref(block.name, (*place(), draw.random()), {
            "layer": "0" if depth else layer, "rotation": angles()[0], **scales, **facing()})
        if draw.random() < 0.2:
            insert.grid((2, 2), place())
        space = block
        copies = [one.matrix44() * outer for one in insert.multi_insert() for outer in copies]
    entity = kind(space, {"layer": layer if space.is_modelspace else "0", **facing(True)})
    return [np.array([point.xyz[:2] for point in copy.transform_vertices(line)])
            for line in lines_of(entity) for copy in copies]


def length_of(lines):
    return sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in lines)


def furthest(wanted, lines):
    points = np.vstack([line[::len(line) // 8 + 1] for line in wanted])[:, None]
    starts = np.vstack([line[:-1] for line in lines])
    sides = np.vstack([np.diff(line, axis=0) for line in lines])
    shares = ((points - starts) * sides).sum(2) / np.maximum((sides * sides).sum(1), 1e-30)
    misses = starts + shares.clip(0, 1)[..., None] * sides - points
    return np.sqrt((misses * misses).sum(2).min(1).max())


def main():
    document = ezdxf.new()
    kinds = (light_polyline, old_polyline, arc, circle, ellipse, spline, hatch_of_vertices,
             hatch_of_edges)
    wanted = {f"{kind.__name__}-{i}": add_shape(document, kind, f"{kind.__name__}-{i}")
              for kind in kinds for i in range(20)}
    document.saveas("random.dxf")
    read = defaultdict(list)
    for row in subprocess.check_output([sys.argv[1], "random.dxf"], text=True).splitlines():
        layer, *numbers = row.split()
        read[layer].append(np.array(numbers, float).reshape(-1, 2))
    json.dump({layer: [furthest(lines, read[layer]), length_of(read[layer]) / length_of(lines) - 1]
               for layer, lines in wanted.items()}, sys.stdout)


main()
