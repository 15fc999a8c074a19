"""Driving on a surface in a real window, by the keys and by a game pad."""

import math
import unittest

import harness
from desktop import Desktop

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
