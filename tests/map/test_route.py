"""`trundle route`. Each route is driven again here in very small steps, from its file alone, and
every pose of that is held to the limits. That shares nothing with the planner or its check but the
core's poses."""

import cmath
import csv
import io
import json
import math
import random
import signal
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path

from harness import BIN, run

SLACK = 0.0003  # m: the check's tolerance, and the core's own error


@dataclass
class Rig:
    """What the brute force needs to know of a vehicle's file. Outlines are tail, nose and width."""
    options: str
    wheelbase: float
    lock: float  # degrees; 90 turns on the spot
    tilt: float
    step: float
    outline: tuple
    turning_line: float = 0
    hitch: float = 0
    drawbar: float = 0
    trailer_outline: tuple = ()


CAR = Rig("--vehicle b85", 2.8, 32.9, 30, 0.12, (-1.19, 3.72, 1.87))
LEO = Rig("--vehicle leo", 0.305, 90, 35, 0.07, (0, 0.305, 0.43), turning_line=0.1525)
OSR = Rig("--vehicle osr", 0.584, 90, 35, 0.12, (0, 0.584, 0.57), turning_line=0.31)
ROVER = Rig("--vehicle rover", 0.3, 45, 35, 0.06, (-0.09, 0.4, 0.24))
CARAVAN = Rig("--vehicle b85 --trailer caravan", 2.8, 32.9, 25, 0.12, CAR.outline, hitch=-1.25,
              drawbar=4.3, trailer_outline=(-2.7, 4.3, 2.3))


def wrapped(angle):
    return math.remainder(angle, math.tau)


def distance_to_wall(axle, heading, outline, wall):
    """From a rectangle to a segment, both in plan; 0 or less if they meet."""
    tail, nose, width = outline
    a, b = ((end - axle) * cmath.rect(1, -heading) for end in wall)
    corners = [complex(x, y) for x in (tail, nose) for y in (-width / 2, width / 2)]
    sides = [((corner - a) / (b - a)).imag for corner in corners]
    if (min(a.real, b.real) <= nose and max(a.real, b.real) >= tail
            and min(sides) <= 0 <= max(sides)
            and min(a.imag, b.imag) <= width / 2 and max(a.imag, b.imag) >= -width / 2):
        return 0
    to_ends = [math.hypot(max(tail - p.real, p.real - nose, 0), max(abs(p.imag) - width / 2, 0))
               for p in (a, b)]
    return min(to_ends + [abs(a + (b - a) * min(max(((c - a) / (b - a)).real, 0), 1) - c)
                          for c in corners])


class Route(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.walls = []

    def trundle(self, line, **options):
        return run(BIN / "trundle", *line.split(), cwd=self.folder, **options)

    def write_ground(self, level, side, cell):
        count = round(side / cell) + 1
        rows = (" ".join(f"{level(i * cell, j * cell):.4f}" for i in range(count))
                for j in reversed(range(count)))
        (self.folder / "a.asc").write_text(
            f"ncols {count}\nnrows {count}\nxllcenter 0\nyllcenter 0\ncellsize {cell}\n"
            + "\n".join(rows) + "\n")
        return "--surface a.asc"

    def write_walls(self, *lines):
        """On level ground from -50 to 50 m each way."""
        self.walls = [(complex(*a), complex(*b)) for line in lines for a, b in zip(line, line[1:])]
        (self.folder / "walls.geojson").write_text(
            json.dumps({"type": "MultiLineString", "coordinates": lines}))
        (self.folder / "a.asc").write_text(
            "ncols 3\nnrows 3\nxllcenter -50\nyllcenter -50\ncellsize 50\n" + "0 0 0\n" * 3)
        return "--walls walls.geojson"

    def densely(self, rig, rows):
        """The rear axle, heading, steer and trailer's heading, each 1/300 of a wheelbase."""
        poses = []
        trailer = rows[0][1]
        self.ways = []
        for (rear, heading), (next_rear, next_heading) in zip(rows, rows[1:]):
            turn = wrapped(next_heading - heading)
            start = rear + cmath.rect(rig.turning_line, heading)
            chord = next_rear + cmath.rect(rig.turning_line, next_heading) - start
            chord *= cmath.rect(1, -heading - turn / 2)
            self.assertLess(abs(chord.imag), 1e-5, "it slides sideways")
            length = chord.real * (turn / 2 / math.sin(turn / 2) if turn else 1)
            if abs(length) > 1e-5:
                steer = math.atan(turn / length * (rig.wheelbase - rig.turning_line))
                self.ways.append(length)
            else:
                steer = math.copysign(math.pi / 2, turn)
            self.assertLessEqual(abs(steer), math.radians(rig.lock))
            count = math.ceil(300 * (abs(length) / rig.wheelbase + abs(turn)))
            for i in range(count + 1):
                angle = turn * i / count
                gone = length * i / count * (math.sin(angle / 2) / (angle / 2) if angle else 1)
                at = start + cmath.rect(gone, heading + angle / 2)
                poses.append((at - cmath.rect(rig.turning_line, heading + angle), heading + angle,
                              steer, trailer))
                if rig.drawbar and i < count:
                    def gain(share, guess):
                        bend = heading + turn * (i + share) / count - guess
                        return ((length * math.sin(bend) + turn * rig.hitch * math.cos(bend))
                                / count / rig.drawbar)
                    trailer += gain(0.5, trailer + gain(0, trailer) / 2)
        return poses

    def hold_to_ground(self, rig, surface, poses, margin):
        table = "east,north,heading,steer" + ",trailer1_heading" * bool(rig.drawbar) + "\n"
        for at, heading, steer, trailer in poses:
            values = [at.real, at.imag, wrapped(heading), steer] + [trailer] * bool(rig.drawbar)
            table += ",".join(f"{value:.7f}" for value in values) + "\n"
        placed = self.trundle(f"place {surface} {rig.options} --poses -", input=table).stdout
        last_level = math.inf
        for row in csv.DictReader(io.StringIO(placed)):
            self.assertEqual(row["status"], "ok")
            self.assertGreater(float(row["clearance"]), margin - SLACK)
            self.assertGreater(math.cos(float(row["pitch"])) * math.cos(float(row["roll"])),
                               math.cos(math.radians(rig.tilt + 0.1)))
            self.assertGreater(float(row.get("tip_margin") or 1), 0)
            level = sum(float(row[f"{end}_{side}_elevation"])
                        for end in ("rear", "front") for side in ("left", "right"))
            if level > last_level + 0.001:
                self.assertLess(float(row["step"]), rig.step + 0.001)
            last_level = level

    def hold_to_walls(self, rig, poses, margin):
        for at, heading, _, trailer in poses[::3]:
            bodies = [(at, heading, rig.outline)]
            if rig.drawbar:
                axle = at + cmath.rect(rig.hitch, heading) - cmath.rect(rig.drawbar, trailer)
                bodies.append((axle, trailer, rig.trailer_outline))
            least = min(distance_to_wall(*body, wall) for body in bodies for wall in self.walls)
            self.assertGreater(least, max(margin - 0.002, 0))

    def plan(self, rig, surface, start, goal, more="", margin=0.0):
        """Plans a route and holds it to everything. Returns its dense poses."""
        given = f"{surface} {rig.options} --{'side-' * bool(self.walls)}margin {margin}"
        ends = [",".join(map(str, end)) for end in (start, goal)]
        self.trundle(f"route {given} --from {ends[0]} --to {ends[1]} --out r.csv {more}")
        rows = [(complex(float(row["east"]), float(row["north"])), float(row["heading"]))
                for row in csv.DictReader(io.StringIO((self.folder / "r.csv").read_text()))]
        for (at, heading), end in (rows[0], start), (rows[-1], goal):
            self.assertLess(abs(at - complex(*end[:2])), 1e-5)
            self.assertLess(abs(wrapped(heading - (end + (heading,))[2])), 1e-5)
        poses = self.densely(rig, rows)
        if self.walls:
            self.hold_to_walls(rig, poses, margin)
        else:
            self.hold_to_ground(rig, surface, poses, margin)
        self.assertIn("clear", self.trundle(f"check {given} --poses r.csv").stdout)
        return poses

    def length(self):
        return sum(map(abs, self.ways))

    def cusps(self):
        return sum(a * b < 0 for a, b in zip(self.ways, self.ways[1:]))

    def test_open_ground_is_crossed_by_the_shortest_way(self):
        level = self.write_ground(lambda e, n: 0, 60, 30)
        self.plan(CAR, level, (10, 10, 0), (40, 10, 0))
        self.assertAlmostEqual(self.length(), 30, 4)
        self.plan(CAR, level, (20, 10, 0), (15, 10, 0))
        self.assertAlmostEqual(sum(self.ways), -5, 4)
        self.plan(CAR, level, (20, 10, 0), (15, 10, 0), "--no-reverse")
        self.assertGreater(min(self.ways), 0)
        self.assertLess(self.length(), 1.1 * (5 + math.tau * 2.8 / math.tan(math.radians(32.9))))
        self.plan(LEO, level, (10, 10, 0), (10.305, 10, math.pi))
        self.assertEqual(self.ways, [])
        self.plan(OSR, level, (10, 10, 0), (4, 18))
        self.assertLess(self.length(), 1.1 * math.hypot(6, 8))
        self.trundle(f"route {level} --vehicle b85 --from 9,9,1 --to 9,9,1 --out r.csv")
        self.assertEqual(len((self.folder / "r.csv").read_text().splitlines()), 2)

    def test_the_driveway_is_taken_askew(self):
        poses = self.plan(CAR, "--surface crossover", (5, 3, 0), (15, 20, 1.5708),
                          "--plot r.svg")
        self.hold_to_ground(CAR, "--surface crossover", poses, 0.003)
        at_gutter = min(poses, key=lambda pose: abs(pose[0].imag - 8))
        self.assertGreater(abs(math.cos(at_gutter[1])), 0.2)
        self.assertEqual(self.cusps(), 0)
        self.assertIn("<svg", (self.folder / "r.svg").read_text())

    def test_turning_round_in_a_narrow_street(self):
        for width, most_cusps in (8, 3), (6.5, 8):
            walls = self.write_walls([(-20, 0), (20, 0), (20, width), (-20, width), (-20, 0)])
            self.plan(CAR, f"--surface a.asc {walls}", (0, 1.5, 0), (0, width - 1.5, math.pi),
                      margin=0.1)
            self.assertTrue(2 <= self.cusps() <= most_cusps, self.cusps())

    def test_a_caravan_is_backed_into_a_drive(self):
        walls = self.write_walls([(-40, 0), (-2, 0), (-2, -16), (2, -16), (2, 0), (40, 0)],
                                 [(-40, 11), (40, 11)])
        poses = self.plan(CARAVAN, walls, (-15, 5, 0), (0, -6, 1.5708), margin=0.2)
        self.assertLess(self.ways[-1], 0)
        self.assertLessEqual(self.cusps(), 3)
        self.assertLess(abs(wrapped(poses[-1][3] - 1.5708)), math.radians(3))

    def test_seeded_fields_of_posts_and_ledges(self):
        for seed, rig in enumerate([LEO, OSR, ROVER]):
            chance = random.Random(seed)
            posts = {(chance.randrange(25, 75), chance.randrange(100)): chance.uniform(0.05, 0.4)
                     for _ in range(25)}

            def level(east, north):
                ledge = 0.3 * (4.4 < east < 5.6 and north < 6)
                return (posts.get((round(east * 10), round(north * 10)), 0) + ledge
                        + 0.15 * math.sin(east + seed) * math.cos(north))
            self.plan(rig, self.write_ground(level, 10, 0.1), (1, 2, 0), (9, 2, 1), margin=0.005)

    def test_a_step_may_be_dropped_from_but_not_climbed(self):
        ground = self.write_ground(lambda e, n: 0.1 * (e < 1.2), 2, 0.04)
        self.plan(LEO, ground, (0.3, 1, 0), (1.55, 1, 0))
        result = self.trundle(f"route {ground} --vehicle leo --from 1.55,1,0 --to 0.3,1",
                              status=1)
        self.assertIn("no proof", result.stdout + result.stderr)

    def test_a_route_keeps_some_room_where_that_costs_little(self):
        walls = self.write_walls([(-30, 0), (0, 0), (0, -30)])
        poses = self.plan(CAR, walls, (-20, 3, 0), (3, -20, -1.5708))
        self.hold_to_walls(CAR, poses, 0.1)
        self.assertLess(self.length(), 46)

    def test_a_narrow_gate_is_found_far_from_the_straight_way(self):
        walls = self.write_walls([(10, 0), (-30, 0), (-30, -20), (30, -20), (30, 0), (12.1, 0)])
        self.plan(CAR, walls, (-15, -10, 0), (-15, 10, 0))

    def test_a_goal_that_is_cut_off_is_soon_given_up(self):
        pen = [(-15, -0.7), (-15, -15), (15, -15), (15, 15), (-15, 15), (-15, 0.7)]
        line = "--vehicle b85 --from -40,0,0 --to 0,0,0"
        result = self.trundle(f"route {self.write_walls(pen)} {line}", status=1)
        self.assertRegex(result.stdout + result.stderr, "coarse map nor 25000 poses.* no proof")
        result = self.trundle(f"route {self.write_walls(pen + pen[:1])} {line}", status=1)
        self.assertIn("a closed wall parts", result.stdout + result.stderr)

    def test_a_start_inside_a_polygon_is_refused(self):
        (self.folder / "w.geojson").write_text(json.dumps(
            {"type": "Polygon", "coordinates": [[(-20, -20), (200, -20), (0, 200), (-20, -20)]]}))
        line = "route --walls w.geojson --vehicle b85 --from 0,0,0 --to 20,5,0"
        self.assertIn("inside a polygon", self.trundle(line, status=2).stderr)
        self.trundle(f"{line} --enclosed")

    def test_a_lane_too_tight_for_the_coarse_map_is_still_driven(self):
        lane = [(x * 0.96 - y * 0.28, x * 0.28 + y * 0.96)
                for x, y in [(12, 0.97), (-2, 0.97), (-2, -0.97), (12, -0.97)]]
        walls = self.write_walls(lane, [(25, -10), (25, 20)])
        self.plan(CAR, walls, (0, 0, math.atan2(0.28, 0.96)), (35, 0, 0))

    def test_one_input_gives_one_route(self):
        line = "route --surface yard --vehicle rover --from 2,2,0 --to 17,17"
        self.trundle(f"{line} --out r.csv")
        self.assertEqual(self.trundle(line).stdout, (self.folder / "r.csv").read_text())

    def test_an_impossible_end_is_named_and_nothing_is_written(self):
        ground = self.write_ground(lambda e, n: 0.5 * ((e, n) == (20, 10)) + max(n - 20, 0), 30, 1)
        walls = "--walls w.csv"
        (self.folder / "w.csv").write_text("east,north\n0,1\n30,1\n")
        (self.folder / "r.csv").write_text("kept")
        for ends, words in [("--from 19,10,0 --to 5,5", ["start", "ground"]),
                            ("--from 5,5,0 --to 10,25,0", ["goal", "tilt", "45"]),
                            ("--from 5,5,0 --to 10,25", ["goal", "any heading"]),
                            ("--from 5,5,0 --to 29,5,0", ["goal", "off the surface"]),
                            (f"--from 5,1.5,0 --to 10,9 {walls}", ["start", "wall"])]:
            result = self.trundle(f"route {ground} --vehicle b85 {ends} --out r.csv", status=1)
            for word in words:
                self.assertIn(word, result.stdout + result.stderr)
            self.assertEqual((self.folder / "r.csv").read_text(), "kept")

    def test_refusals(self):
        for options, cause in [("--from 2,2,0 --to 5,5", "--surface"),
                               ("--surface yard --to 5,5", "--from"),
                               ("--surface yard --from 2,2,0", "--to"),
                               ("--surface yard --from 2,2 --to 5,5", "HEADING"),
                               ("--surface yard --from 2,2,0 --to 5,5,0,1", "HEADING"),
                               ("--surface yard --from 2,2,0 --to 5,x", "--to"),
                               ("--surface yard --from 2,2,0 --to 5,5 --heading 1", "--heading"),
                               ("--surface yard --from 2,2,0 --to 5,5 --out none/r.csv", "none")]:
            self.assertIn(cause, self.trundle(f"route --vehicle rover {options}", status=2).stderr)

    def test_an_interrupted_search_leaves_no_file(self):
        walls = self.write_walls([(-900, 5), (900, 5)])
        line = f"route {walls} --vehicle b85 --from 0,0,0 --to 0,10,0 --out r.csv"
        with subprocess.Popen([BIN / "trundle", *line.split()], cwd=self.folder) as search:
            time.sleep(0.3)
            search.send_signal(signal.SIGINT)
            self.assertNotEqual(search.wait(10), 0)
        self.assertEqual([path for path in self.folder.iterdir() if "r.csv" in path.name], [])


if __name__ == "__main__":
    unittest.main()
