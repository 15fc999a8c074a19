"""--against as a gate: it demands every position, judges every column, and rounds nothing."""

import csv
import json
import math
import tempfile
import unittest
from pathlib import Path

from harness import BIN, run

LSB = 2.0**-16
RANGE = "--from", 0, "--to", 12
TOWING = "--profile", "hump", "--vehicle", "b85", "--trailer", "boat-trailer", "--step", 0.5
SURFACE_KEYS = {"east", "north", "heading", "status", "trailer1_heading"}
POSES = "east,north,heading\n10,10,0\n9,12,2\n12,9,-1\n"
TANDEM = "[trailer]\nradius = 0.3\ntrack = 1.7\ntandem = 0.8\ncoupling = 4, 0.45\n"

# Level ground with an upright kerb 125 mm high at east 12.5.
KERB = """<LandXML><Units><Metric linearUnit="meter"/></Units><Surfaces><Surface name="kerb">
<Definition surfType="TIN"><Pnts>
<P id="1">0 0 0</P><P id="2">20 0 0</P><P id="3">0 12.5 0</P><P id="4">20 12.5 0</P>
<P id="5">0 12.5 0.125</P><P id="6">20 12.5 0.125</P><P id="7">0 20 0.125</P>
<P id="8">20 20 0.125</P></Pnts><Faces><F>1 2 3</F><F>2 4 3</F><F>3 4 5</F><F>4 6 5</F>
<F>5 6 7</F><F>6 8 7</F></Faces></Definition></Surface></Surfaces></LandXML>"""


def place(*options, **how):
    return list(csv.DictReader(run(BIN / "trundle", "place", *options, **how).stdout.splitlines()))


def table(rows):
    return "".join(",".join(row) + "\n" for row in [rows[0], *(row.values() for row in rows)])


def gate(log, *options, limit=1, status=0):
    text = log if isinstance(log, str) else table(log)
    limits = () if limit is None else ("--max-error", limit)
    return run(BIN / "trundle-compare", *options, "--against", "-", *limits, input=text,
               status=status)


def figures(log, *options, **how):
    return json.loads(gate(log, *options, "--format", "json", **how).stdout)[0]


def changed(rows, index, **cells):
    return [{**row, **cells} if i == index else row for i, row in enumerate(rows)]


def on_sine(x, radius=0.3, wheelbase=2.7):
    """The centres on 0.5 sin x with the rear one at x, by bisection in double."""
    def wheel(contact):
        slope = 0.5 * math.cos(contact)
        rise = radius / math.hypot(1, slope)
        return contact - slope * rise, 0.5 * math.sin(contact) + rise

    def solve(is_short, low, high):
        for _ in range(60):
            middle = (low + high) / 2
            low, high = (middle, high) if is_short(wheel(middle)) else (low, middle)
        return wheel(low)

    rear = solve(lambda centre: centre[0] < x, x - 1, x + 1)
    return *rear, *solve(lambda centre: math.dist(centre, rear) < wheelbase, x, x + 4)


def port_with(bits):
    return "at,rear_x,rear_y,front_x,front_y\n" + "".join(
        ",".join(f"{round(value * 2**bits) / 2**bits:.12f}" for value in (i / 10, *on_sine(i / 10)))
        + "\n" for i in range(63))


class Gate(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def assert_catches_each_column(self, rows, index, scene, keys, limit, fault=0.03):
        gate(rows, *scene, limit=limit)
        for column in rows[index].keys() - keys:
            if rows[index][column]:
                with self.subTest(column):
                    wrong = f"{float(rows[index][column]) + fault:.5f}"
                    said = gate(changed(rows, index, **{column: wrong}), *scene, limit=limit,
                                status=1).stderr
                    self.assertRegex(said, rf"line {index + 2}: at [^:]*, {column} is out by")


class AlongALine(Gate):
    def test_a_port_that_crashes_fails(self):
        rows = place(*RANGE)
        gate(rows, *RANGE)
        crashed = table(rows[:1]) + "HardFault\n"
        for limit in 1, None:
            said = gate(crashed, *RANGE, limit=limit, status=1)
            self.assertIn("120 of the 121 positions are missing", said.stderr)
            self.assertTrue(said.stdout.startswith("The file fails"))
        self.assertEqual(figures(crashed, *RANGE, status=1)["missing"], 120)
        self.assertIn("121 of the 121", gate(table(rows).split()[0], *RANGE, status=1).stderr)

    def test_no_row_stands_in_for_another(self):
        rows = place(*RANGE)
        gate(rows[::-1], *RANGE)
        said = gate(rows[:50] + rows[49:50] + rows[51:], *RANGE, status=1).stderr
        self.assertRegex(said, r"1 of the 121 .* at 5\.0")
        gate(place("--from", 0.03, "--to", 12.03), *RANGE, status=1)
        gate(rows[1:], "--at", 0, status=1)

    def test_what_is_not_finite_fails(self):
        rows = place()
        for word in "nan", "-nan(ind)", "inf", "-Infinity", "ovf", "1.#QNAN":
            log = [dict.fromkeys(row, word) if i % 3 == 0 else row for i, row in enumerate(rows)]
            self.assertIn("is not finite; 21 rows", gate(log, limit=None, status=1).stderr)
        for column in rows[0].keys() - {"status"}:
            said = gate(changed(rows, 5, **{column: "nan"}), limit=1000, status=1).stderr
            self.assertIn(f"{column} is not finite", said)

    def test_an_empty_cell_fails_unless_it_is_a_spin_left_out(self):
        gate(place("--no-spin"))
        for column in "pitch", "rear_spin", "front_contact_y":
            said = gate(changed(place(), 5, **{column: ""}), status=1).stderr
            self.assertIn(f"{column} is empty", said)

    def test_a_fault_in_each_column_is_caught(self):
        self.assert_catches_each_column(place(*TOWING), 9, TOWING, {"at", "status"}, 3)
        scene = "--clearance", 0.4, "--step", 0.5
        self.assert_catches_each_column(place(*scene), 4, scene, {"at", "status"}, 1)

    def test_rockers_bogies_and_tandems(self):
        for vehicle in ["leo"], ["refuse-truck"], ["osr"]:
            scene = "--profile", "hump", "--step", 0.5, "--vehicle", *vehicle
            said = run(BIN / "trundle-compare", *scene, "--max-error", 3).stdout
            self.assertEqual("cannot model one" in said, vehicle != ["leo"])
            gate(place(*scene), *scene, limit=3)
        self.assert_catches_each_column(place(*scene), 9, scene, {"at", "status"}, 3)
        on_waves = "--wave", 0.2, "--step", 0.3, "--vehicle", "refuse-truck"
        gate(place(*on_waves), *on_waves, limit=6)
        gate(changed(place(*scene), 9, status="steep"), *scene, status=1)

    def test_a_trailer_on_a_tandem(self):
        rig = "--vehicle", "b85", "--trailer", self.write("tandem.ini", TANDEM)
        scene = "--profile", "hump", "--step", 0.5, *rig
        self.assert_catches_each_column(place(*scene), 18, scene, {"at", "status"}, 3)
        run(BIN / "trundle-compare", *scene, "--max-error", 3)
        scene = "--surface", "yard", "--at", "10,10", *rig
        rows = place(*scene)
        self.assertNotIn("not judged", gate(rows, *scene, limit=6).stderr)
        said = gate(changed(rows, 0, trailer1_bogie_left="0.5"), *scene, limit=6, status=1).stderr
        self.assertIn("trailer1_bogie_left is out by", said)

    def test_a_wrong_status_is_caught(self):
        for status in "wall", "unreachable", "out_of_reach":
            said = gate(changed(place(), 5, status=status), limit=1000, status=1).stderr
            self.assertIn("the status is wrong", said)
        self.assertIn("not one of", gate(changed(place(), 5, status="dead"), status=2).stderr)

    def test_a_low_wall_is_one_at_any_limit(self):
        for radius, height in (0, 0.05), (0.3, 0.32):
            kerb = self.write("kerb.csv", f"0,0\n4,0\n4,{height}\n9,{height}\n")
            scene = ("--profile", kerb, "--radius", radius, "--by", "distance",
                     "--from", 3.5, "--to", 4.5, "--step", 0.01)
            rows = place(*scene)
            self.assertIn("wall", [row["status"] for row in rows])
            for limit in 3, "5mm", "20mm":
                gate(rows, *scene, limit=limit)
            gate(changed(rows, 0, status="wall"), *scene, limit="20mm", status=1)

    def test_every_column_of_the_library_passes(self):
        walls = self.write("walls.csv", "0,0\n4,0\n4,0.9\n7,0.9\n7,0.1\n9,0.3\n9,0\n20,0\n")
        for scene in (
            ("--wave", 1, "--radius", 1.5, "--wheelbase", 4, "--clearance", 1),
            ("--wave", "0.3,2", "--wave", "0.05,9", "--radius", 0.3, "--by", "distance"),
            ("--profile", "stairs", "--vehicle", "rover"),
            ("--profile", "crossing", "--vehicle", "lowboy", "--ends", "extend"),
            ("--profile", walls, "--radius", 0.3, "--clearance", 0.2),
            ("--profile", walls, "--radius", 0, "--clearance", 0.2),
            ("--profile", "hump", "--radius", 0.7, "--front-radius", 0.4, "--by", "contact"),
            ("--formula", "0.2*sin(x)*exp(-x/9)", "--from", 1, "--to", 9, "--output-units", "ft"),
        ):
            with self.subTest(scene):
                gate(place(*scene), *scene, limit=3)

    def test_a_finer_port_is_measured_as_it_is_written(self):
        car = "--radius", 0.3, "--wheelbase", 2.7
        self.assertLess(figures(port_with(30), *car, limit=0.1)["max_error_lsb"], 0.001)
        self.assertAlmostEqual(figures(port_with(19), *car)["max_error_lsb"], 1 / 12, delta=0.05)
        gate(port_with(19), *car, limit=0.03, status=1)

    def test_the_limit_may_be_a_length(self):
        car = "--radius", 0.3, "--wheelbase", 2.7
        for limit, status in ("1mm", 1), ("5mm", 0), ("5000um", 0), ("0.2 in", 0), (5, 1):
            gate(port_with(8), *car, limit=limit, status=status)
        self.assertIn("such as 1mm", gate("", limit="soon", status=2).stderr)

    def test_a_table_as_a_spreadsheet_saves_it(self):
        rows = place("--step", 1)
        text = table(rows).replace(",", ";").replace(".", ",").replace("rear_x", "Rear X (m)")
        self.assertEqual(figures(text), figures(rows))

    def test_a_board_may_send_noise_as_it_starts(self):
        log = self.folder / "serial.log"
        for noise in b"\0", b"\xff", b"\xff\xfe\r\n", b"r\0l\x9c\x9f|\0\x8cl\xe0|\r\n":
            log.write_bytes(noise + table(place("--step", 1)).encode())
            run(BIN / "trundle-compare", "--step", 1, "--against", log, "--max-error", 1)

    def test_a_serial_monitor_may_stamp_each_line(self):
        for ending in "\n", "\r\n":
            lines = ["booting", *table(place("--step", 1)).splitlines(), "done"]
            log = "".join(f"09:41:07.{i:03} -> {line}{ending}" for i, line in enumerate(lines))
            options = BIN / "trundle-compare", "--step", 1, "--against", "-", "--max-error", 1
            run(*options, input=log)
            run(*options, "--radius", 0.4, input=log, status=1)

    def test_a_column_that_is_not_judged_is_named(self):
        self.assertIn("clearance", gate(place("--clearance", 0.4)).stderr)


class OnASurface(Gate):
    def test_each_pose_must_have_its_row(self):
        poses = self.write("poses.csv", "east,north,heading,steer\n10,10,0,0.3\n10,10,0,-0.3\n"
                           "9,12,2,0\n")
        scene = "--surface", "yard", "--vehicle", "rover", "--poses", poses
        rows = place(*scene)
        gate(rows, *scene, limit=4)
        self.assertIn("1 of the 3", gate(rows[:2], *scene, limit=4, status=1).stderr)
        said = gate(changed(rows, 2, roll="nan"), *scene, limit=4, status=1).stderr
        self.assertIn("roll is not finite", said)

    def test_a_coarse_port_is_held_to_its_limit_alone(self):
        scene = "--surface", "yard", "--vehicle", "rover"
        rows = [{name: cell if name in SURFACE_KEYS or not cell else f"{float(cell):.3f}"
                 for name, cell in row.items()}
                for row in place(*scene, "--poses", "-", input=POSES)]
        gate(rows, *scene, limit="1mm")
        gate(rows, *scene, limit="0.1mm", status=1)

    def test_a_finer_port_is_measured_as_it_is_written(self):
        # On the plane north / 4, a car that heads east rolls by that slope.
        plane = self.write("plane.txt", "5 5\n0 0\n")
        roll = math.atan(0.25)
        row = {"east": 10.1, "north": 9.9, "heading": 0, "pitch": 0, "roll": roll}
        for axle, ahead in ("rear", 0), ("front", 2.7):
            for side, left in ("left", 0.8), ("right", -0.8):
                north = 9.9 + left * math.cos(roll)
                row |= {f"{axle}_{side}_east": 10.1 + ahead, f"{axle}_{side}_north": north,
                        f"{axle}_{side}_elevation": north / 4 + 0.3 / math.cos(roll)}
        gate([{name: f"{value:.10f}" for name, value in row.items()}], "--surface", plane, "--cell",
             20, "--radius", 0.3, "--wheelbase", 2.7, "--track", 1.6, limit=0.01)

    def test_the_status_of_a_trailer_is_judged(self):
        scene = ("--surface", self.write("kerb.xml", KERB), "--vehicle", "b85",
                 "--trailer", "boat-trailer")
        # The first has its trailer's wheels off the west edge, and the others about the kerb.
        poses = "east,north,heading\n2.5,10,0\n9.5,10,0\n" + "".join(
            f"15,{9 + i},{0.9 + i / 20}\n" for i in range(4))
        rows = place(*scene, "--poses", "-", input=poses)
        self.assertEqual([row["status"] for row in rows], ["off"] + 5 * ["ok"])
        gate(rows, *scene, limit=6)
        moved = {name: f"{float(cell) - 7:.5f}" if name.endswith("east") else cell
                 for name, cell in rows[1].items()}
        self.assertIn("off the surface", gate([moved], *scene, limit=6, status=1).stderr)
        for index in range(1, len(rows)):
            gate(changed(rows, index, status="steep"), *scene, limit=6, status=1)


class EveryVehicleOnASurface(Gate):
    def test_a_fault_in_each_column_is_caught(self):
        poses = self.write("poses.csv", POSES)
        for vehicle in ["osr"], ["b85", "--trailer", "boat-trailer"]:
            scene = "--surface", "yard", "--poses", poses, "--vehicle", *vehicle
            # A wide tyre touches level ground right across its tread.
            self.assert_catches_each_column(place(*scene), 0, scene, SURFACE_KEYS, 6, fault=0.15)

    def test_every_linkage_at_a_kerb(self):
        poses = "east,north,heading\n" + "".join(
            f"{8.5 + i * 0.11:.2f},10,{i % 5 * 0.3:.1f}\n" for i in range(40))
        site = "--surface", self.write("kerb.xml", KERB), "--poses", self.write("poses.csv", poses)
        wide = ("rover", "--radius", 0.3, "--wheelbase", 2.7, "--track", 1.5,
                "--tyre-width", 0.2, "--hitch", "-1,0.4")
        for vehicle in wide, ["refuse-truck"], ["leo"], ["osr"], [*wide, "--trailer", "caravan"]:
            with self.subTest(vehicle):
                scene = *site, "--vehicle", *vehicle
                rows = place(*scene)
                said = gate(rows, *scene, limit=6).stdout
                self.assertIn("cannot model triangles", said)
                run(BIN / "trundle-compare", *scene, "--max-error", 6)
                climbing = max(range(len(rows)), key=lambda i: float(rows[i]["step"] or 0))
                said = gate(changed(rows, climbing, step="0"), *scene, limit=6, status=1).stderr
                self.assertIn("step is out by", said)
                gate(changed(rows, climbing, status="steep"), *scene, limit=6, status=1)


class Primitives(unittest.TestCase):
    @staticmethod
    def judge(text, limit=1, status=0):
        result = gate(text, "--primitives", "--format", "json", limit=limit, status=status)
        return {row["routine"]: row for row in json.loads(result.stdout or "[]")}, result.stderr

    def test_a_column_for_each_routine(self):
        text = "x,sin,sqrt\n" + "".join(
            f"{i / 7:.9f},{round(math.sin(i / 7) * 256) / 256},{math.sqrt(abs(i / 7)):.9f}\n"
            for i in range(-20, 200))
        found, _ = self.judge(text, limit=128)
        self.assertTrue(120 < found["sin"]["max_error_lsb"] <= 128)
        self.assertLess(found["sqrt"]["max_error_lsb"], 0.001)
        self.assertEqual((found["sin"]["inputs"], found["sqrt"]["inputs"]), (220, 200))
        self.assertIn("sin is out by", self.judge(text, status=1)[1])

    def test_a_row_names_its_routine(self):
        text = "routine,a,b,result\nmul,1.5,-2,-3\natan2,1,0,1.570796\ndiv,1,3,0.3333333\n"
        self.assertEqual(list(self.judge(text, limit=0.1)[0]), ["mul", "div", "atan2"])
        self.assertIn("line 5: cos is empty", self.judge(text + "cos,1,,nan\n", status=1)[1])
        self.judge("x,y,atan2\n0,1,1.570796\n-1,0,3.141593\n-1,-0.0,-3.141593\n")

    def test_bad_tables_are_named(self):
        for text, words in (("a,result\n1,2\n", "names this result's routine"),
                            ("routine,a,result\ntan,1,2\n", "not one of"),
                            ("routine,a,result\nsin,1,ERR\n", "expected a number"),
                            ("a,mul\n1,2\n", "a and b"), ("a,sin\n", "no results")):
            self.assertIn(words, self.judge(text, status=2)[1])


if __name__ == "__main__":
    unittest.main()
