"""Driving on a surface in a real window, by the keys and by a game pad."""

import json
import math
import unittest

import harness
from desktop import PATIENCE, Desktop
from viewing import is_contact, is_notice

YARD = "--surface yard --vehicle rover --speed 1 --no-panel"


class Driving(Desktop):
    def place(self, actions=""):
        """East, north, heading and steer."""
        state = self.after(actions)
        return (*(float(word[:-1]) for word in state["at"].split(",")), float(state["heading"]),
                float(state["steer"]))

    def test_the_keys_take_over_from_the_tour(self):
        self.open(f"{YARD} --at 10,4", "160x100")
        self.until(lambda: self.place()[0] > 10.3)
        self.xdotool("keydown Left")
        self.until(lambda: self.place()[3] > 0.5)
        self.assertIn("paused", self.after("keyup Left key Home"))
        self.assertEqual(self.place(), (10, 4, 0, 0))
        for keys, wanted in (("Up keydown Left", lambda e, n, h, _: e > 10 and n > 4 and h > 0.3),
                             ("Up keydown Right", lambda e, n, h, _: n < 4 and h < -0.3),
                             ("Down", lambda e, n, h, _: e < 9.7 and abs(h) < 0.01)):
            self.xdotool(f"keydown {keys}")
            self.until(lambda: wanted(*self.place("key Home sleep 0.4")))
            self.after("keyup Up keyup Down keyup Left keyup Right")

    def test_it_stops_at_the_edge(self):
        self.open(f"{YARD} --at 19,4 --paused", "160x100")
        self.xdotool("keydown Up")
        # The front wheels reach a wheelbase and a radius ahead of the rear axle.
        self.until(lambda: self.place()[0] > 20 - 0.36 - 0.3 / 8)
        self.assertLess(self.place("sleep 0.3")[0], 20 - 0.35)

    def check(self, scene):
        """The drive so far, saved and then checked."""
        poses = self.saved()
        printed = harness.run(harness.BIN / "trundle", "check", *scene.split(), "--poses", poses,
                              "--format", "json", cwd=self.folder).stdout
        self.assertEqual(json.loads(printed)["verdict"], "clear")
        return [tuple(map(float, row.split(","))) for row in poses.read_text().split()[1:]]

    def test_it_stops_at_a_face_or_a_wall_says_so_and_backs_away(self):
        (self.folder / "walls.csv").write_text("east,north\n8,0\n8,20\n")
        car = "--radius 0.3 --wheelbase 2.7 --track 1.5"
        for ground in (f"--surface {self.kerb(0.8)}", "--walls walls.csv"):
            with self.subTest(ground):
                self.open(f"{ground} {car} --at 4,10 --speed 3 --paused --no-panel")
                self.xdotool("keydown Up")
                self.until(lambda: len(self.picture().find(is_notice)) > 40)
                self.assertAlmostEqual(self.place()[0], 8 - 3, delta=2.7 / 8)
                self.assertLess(self.place()[0], 8 - 3 + 0.001)
                self.xdotool("keyup Up keydown Down")
                self.until(lambda: self.place()[0] < 4)
                self.xdotool("keyup Down key q")
                self.viewer.wait(PATIENCE)

    def test_it_stops_at_each_wall_of_a_room(self):
        (self.folder / "walls.csv").write_text("east,north\n0,0\n8,0\n8,8\n0,8\n0,0\n")
        car = "--radius 0.3 --wheelbase 2.7 --track 1.5 --speed 5 --paused --no-panel"
        for axis, heading in enumerate((0, 90)):
            self.open(f"--walls walls.csv {car} --at 4,4 --heading {heading}deg", "240x150")
            for key, stop, towards in (("Up", 8 - 3, 1), ("Down", 0.3, -1)):
                self.xdotool(f"keydown {key}")
                self.until(lambda: (stop - self.place()[axis]) * towards < 2.7 / 8)
                short = (stop - self.place(f"sleep 0.3 keyup {key}")[axis]) * towards
                self.assertTrue(-0.001 < short < 2.7 / 8, short)
            self.xdotool("key q")
            self.viewer.wait(PATIENCE)

    def test_a_drive_by_hand_is_saved_as_poses_that_check_accepts(self):
        for vehicle in ("rover", "leo", "osr", "b85 --trailer boat-trailer"):
            with self.subTest(vehicle):
                scene = f"--surface {self.kerb(0)} --vehicle {vehicle}"
                self.open(f"{scene} --at 10,10 --paused", "160x100")
                # Each waits for an answer, or one slow frame could miss it altogether.
                for actions in ("keydown Left sleep 0.3", "keydown Up sleep 0.4",
                                "keyup Left sleep 0.1",
                                "keyup Up keydown Right keydown Down sleep 0.3"):
                    self.after(actions)
                east, north, heading, _ = self.place("keyup Down keyup Right sleep 0.1")
                first, *_, last = self.check(scene)
                self.assertEqual(first[:3], (10, 10, 0))
                self.assertGreater(heading, 0.05)
                self.assertLess(math.dist(last[:3], (east, north, heading)), 0.003)
                self.xdotool("key q")
                self.viewer.wait(PATIENCE)

    def test_skid_steering_turns_on_the_spot(self):
        self.open(f"--surface {self.kerb(0)} --vehicle leo --at 10,10 --paused", "160x100")
        self.xdotool("keydown Left")
        self.until(lambda: self.place()[2] > 0.6)
        east, north, heading, _ = self.place("keyup Left")
        middle = (east + 0.1525 * math.cos(heading), north + 0.1525 * math.sin(heading))
        self.assertLess(math.dist(middle, (10.1525, 10)), 0.001)

    def test_a_click_drives_there_round_a_wall(self):
        (self.folder / "walls.csv").write_text("east,north\n10,8\n10,12\n")
        scene = f"--surface {self.kerb(0)} --walls walls.csv --vehicle osr"
        self.open(f"{scene} --at 8,10 --paused --speed 20", "640x400")
        self.picture()
        # The plan is 108 pixels square, 8 from the corner, and shows 20.8 m.
        self.click((524 + 108 * 12.4 / 20.8, 284 + 54))
        self.until(lambda: self.place()[0] > 11 and "paused" in self.after())
        self.assertLess(math.dist(self.place()[:2], (12, 10)), 0.25)
        self.assertGreater(max(abs(north - 10) for _, north, _ in self.check(scene)), 2)

    def test_a_click_on_the_ground_goes_to_what_is_under_the_pointer(self):
        self.open(f"--surface {self.kerb(0)} --vehicle leo --at 10,10 --paused --speed 5 "
                  "--look 0,89 --zoom 0.3 --no-panel")
        (rear, _), (front, _) = self.picture().pair(is_contact)
        self.click((rear + 3 * (front - rear), 100 - 2 * (front - rear)))
        self.until(lambda: self.place()[0] > 10.5 and "paused" in self.after())
        self.assertLess(math.dist(self.place()[:2], (10.915, 10.61)), 0.05)

    def test_a_vehicle_with_no_underside_goes_to_a_click_and_its_drive_is_replayed(self):
        scene = f"--surface {self.kerb(0)} --paused --speed 20"
        self.open(f"{scene} --at 5,10", "640x400")
        self.picture()
        self.click((524 + 108 * 12.4 / 20.8, 284 + 54))
        self.until(lambda: self.place()[0] > 11 and "paused" in self.after())
        gone, poses = self.place()[0] - 5, self.saved()
        self.xdotool("key q")
        self.viewer.wait(PATIENCE)
        self.open(f"{scene} --poses {poses}", "160x100")
        self.xdotool("keydown Up")
        self.until(lambda: abs(float(self.after()["along"][:-1]) - gone) < 0.02)

    def test_a_game_pad(self):
        pad = self.folder / "pad"
        pad.write_text("0.1 -0.1 0")  # at rest, as near as a stick comes
        self.open(f"{YARD} --at 10,4 --paused", "160x100", harness.BIN / "padded-view")
        self.assertEqual(self.place("sleep 0.3"), (10, 4, 0, 0))
        pad.write_text("1 -0.3 1")
        self.until(lambda: self.place()[2] < -0.3)
        self.assertEqual(self.after()["camera"], "side")
        pad.unlink()
        self.until(lambda: self.place() == self.place("sleep 0.2"))

    def test_a_key_jumps_to_a_paths_worst_scrape(self):
        rows = [["0"] * 41 for _ in range(21)]
        rows[10][25] = "0.06"
        (self.folder / "rock.txt").write_text("\n".join(map(" ".join, rows)))
        (self.folder / "path.csv").write_text("east,north\n0.6,1\n3.5,1\n")
        self.open("--surface rock.txt --cell 0.1 --vehicle rover --path path.csv", "160x100")
        # The lowest 0.1 m of the belly starts 0.1 m behind the front axle.
        along = float(self.after("key x")["along"][:-1])
        self.assertTrue(math.isclose(0.6 + along, 2.5 + 0.15, abs_tol=0.051), along)


if __name__ == "__main__":
    harness.require("Xvfb", "xdotool")
    unittest.main()
