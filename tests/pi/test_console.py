"""The viewer on a real kernel's console, in a QEMU guest, used from its keyboard and mouse."""

import math
import platform
import shutil
import tempfile
import unittest
from pathlib import Path

import harness
from machine import Machine, button, key_down, key_up, move_right, wait_for
from picture import drawn_here

CONSOLE_SIZE = (640, 480)
CARD = "/dev/dri/card2"
START = "--at 0 --camera side"
# Prints the terminal's settings and standard input's flags.
TERMINAL = "(stty -g; grep flags /proc/self/fdinfo/0)"
# Kept for a person to look at.
SCREENDUMPS = harness.BIN.parent / "screendumps"


def setUpModule():
    global guest
    if platform.machine() != "x86_64":
        harness.skip("the guest runs this machine's programs, and is an x86-64 PC")
    harness.require("qemu-system-x86_64")
    guest = Machine(Path(unittest.enterModuleContext(tempfile.TemporaryDirectory())))
    unittest.addModuleCleanup(guest.close)
    guest.wait_until_booted()
    wait_for("a prompt", lambda: "$" in console_text())
    SCREENDUMPS.mkdir(exist_ok=True)


def console_text():
    return " ".join(guest.run("cat /dev/vcs1").split())


def log():
    return guest.run("cat /tmp/log")


class Refusals(unittest.TestCase):
    def test_no_card(self):
        message = guest.run("unshare -m sh -c 'mount -t tmpfs none /dev/dri; "
                            "trundle-view --backend kms'", status=2)
        self.assertIn("nothing matches /dev/dri/card*", message)

    def test_cards_without_a_screen(self):
        self.assertIn("card0: not a display controller",
                      guest.run("trundle-view --device /dev/dri/card0", status=2))
        self.assertIn("card1: no screen is plugged in",
                      guest.run("trundle-view --device /dev/dri/card1", status=2))

    def test_no_such_mode(self):
        message = guest.run(f"trundle-view --device {CARD} --size 123x45", status=2)
        self.assertRegex(message, "no 123x45 mode.* 800x600")

    def test_no_permission_for_the_card(self):
        message = guest.run("su stranger -c 'trundle-view --backend kms'", status=2)
        self.assertRegex(message, f"{CARD}: Permission denied.*usermod -aG video")

    def test_no_permission_for_the_rest(self):
        message = guest.run(f"su watcher -c 'trundle-view {START} --frames 1 --no-panel --stats'")
        self.assertRegex(message, r"/dev/dri/renderD\d+: Permission denied.*usermod -aG render")
        self.assertRegex(message, r"/dev/input/event\d+: Permission denied.*usermod -aG input")
        self.assertIn("backend: kms\nsize: 640x480\n", message)


class Started(unittest.TestCase):
    """The viewer is started from the shell on the screen, in another mode than the console's."""

    SCENE, START = "", START

    OPTIONS = "--size 320x240 --paused --no-panel --quality high"

    def setUp(self):
        guest.run("rm -f /tmp/pid /tmp/status /tmp/log; printf '\\033[2J' >/dev/tty1")
        options = f"{self.OPTIONS} {self.SCENE} {self.START} --stats"
        viewer = f"echo \\$\\$ >/tmp/pid; exec trundle-view {options}"
        guest.write_script("v", f'{TERMINAL} >/tmp/before; sh -c "{viewer}" >/tmp/log 2>&1; s=$?; '
                                f'{TERMINAL} >/tmp/after; echo $s >/tmp/status')
        self.addCleanup(self.tidy_up)
        guest.type("v\n")
        wait_for("the car", lambda: self.screen_while_running().shows_car())
        # The kernel restores the console by itself when the last user of a card closes it, which
        # would hide a fault.
        guest.run(f"sleep 9999 3<{CARD} >/dev/null 2>&1 & echo $! >/tmp/bystander")

    def tidy_up(self):
        guest.run("kill $(cat /tmp/bystander); [ -s /tmp/status ] || kill -KILL $(cat /tmp/pid)",
                  status=None)
        self.exit_status()

    def screen_while_running(self):
        if guest.run("cat /tmp/status 2>/dev/null", status=None):
            self.fail(f"the viewer has ended:\n{log()}")
        return guest.screendump()

    def exit_status(self):
        return int(wait_for("the exit", lambda: guest.run("cat /tmp/status 2>&-", status=None)))

    def keep_screendump(self, name):
        shutil.copy(guest.screendump_file, SCREENDUMPS / f"{name}.ppm")

    def view(self):
        """Enter makes the viewer print where it is, once it has handled every earlier key."""
        count = log().count("--at")
        guest.press("ret")
        wait_for("an answer to Enter", lambda: log().count("--at") > count)
        words = log().splitlines()[-1].split()
        return words[words.index("--at"):]

    def position(self):
        return float(self.view()[1])

    def expect_picture_of(self, view, name):
        expected = drawn_here(guest.folder / "expected.png", *self.OPTIONS.split(),
                              *self.SCENE.split(), *view)
        wait_for(f"a picture of {view}", lambda: self.screen_while_running().matches(expected))
        self.keep_screendump(name)
        return expected

    def expect_console(self, status):
        self.assertEqual(self.exit_status(), status, log())
        wait_for("the console's mode", lambda: guest.screendump().size == CONSOLE_SIZE)
        self.assertRegex(guest.run("cat /tmp/before"), r"\w+:\w+.*\nflags:")
        guest.run("diff /tmp/before /tmp/after")
        before = wait_for("text", lambda: (shot := guest.screendump()).is_text() and shot)
        guest.type("id\n")
        wait_for("the shell to obey", lambda: "uid=1000(pi)" in console_text())
        # More than the cursor's blink.
        wait_for("its answer", lambda: guest.screendump().difference(before) > 0.001)
        self.keep_screendump("console")
        self.assertNotIn("not found", console_text())


class Session(Started):
    def check_keys(self):
        start = self.expect_picture_of(START.split(), "start")
        typed = console_text()
        for _ in range(5):  # Few enough for the kernel to queue during one slow frame.
            guest.press("dot")
        view = self.view()
        self.assertGreater(float(view[1]), 0)
        self.assertFalse(self.expect_picture_of(view, "moved").matches(start))
        self.assertEqual(console_text(), typed)

    def check_mouse(self):
        # Events of two devices have no order, so Enter may overtake the mouse's.
        before = self.position()
        for event in button("right", True), move_right(-50), button("right", False):
            guest.send(event)
        wait_for("the drag", lambda: self.position() < before)
        guest.send(button("wheel-up", True))
        guest.send(button("wheel-up", False))
        wait_for("the zoom", lambda: "--zoom 1.12" in " ".join(self.view()))

    def check_layout(self):
        # BusyBox's key map is a header of 263 bytes, then two for each key. This makes Z an F.
        guest.run("dumpkmap >/tmp/map; printf 'f\\013' | "
                  f"dd of=/tmp/map bs=1 seek={263 + 2 * 44} conv=notrunc; loadkmap </tmp/map")
        guest.press("z")
        self.assertIn("--ghost", self.view())
        # This puts a minus sign where a US keyboard has its slash, as a German one does.
        guest.run("printf '\\055\\000' | "
                  f"dd of=/tmp/map bs=1 seek={263 + 2 * 53} conv=notrunc; loadkmap </tmp/map")
        guest.press("slash")
        self.assertIn("--zoom 1 ", " ".join(self.view()))

    def check_change_of_terminal(self):
        def is_text():
            return (screen := guest.screendump()).size == CONSOLE_SIZE and not screen.shows_car()

        for leave in (lambda: guest.press("ctrl", "alt", "f2"), lambda: guest.run("chvt 2")):
            leave()
            wait_for("the second terminal", is_text)
            self.assertEqual(guest.run("cat /sys/class/tty/tty0/active"), "tty2\n")
            wait_for("the keyboard to be let go", lambda: "/dev/input/" not in
                     guest.run("ls -l /proc/$(cat /tmp/pid)/fd", status=None))
            # Only a card's master can draw on it.
            guest.run("trundle-view --frames 1 --size 320x240 --no-panel --no-smoothing")
            guest.press("ctrl", "alt", "f1")
            wait_for("the car again", lambda: self.screen_while_running().shows_car())
            self.view()

    def check_hot_plug(self):
        typed = console_text()
        guest.plug_in_keyboard()
        wait_for("the viewer to open it",
                 lambda: guest.run("ls -l /proc/$(cat /tmp/pid)/fd").count("/dev/input/") == 3)
        before = self.position()
        guest.press("dot")
        view = self.view()
        self.assertGreater(float(view[1]), before)
        standing = self.expect_picture_of(view, "hot-plugged")
        guest.send(key_down("right"))
        wait_for("the car to drive", lambda: not guest.screendump().matches(standing))
        guest.unplug_keyboard()
        # The key was never released, but its keyboard has gone.
        wait_for("the car to stop", lambda: self.position() == self.position())
        self.assertEqual(console_text(), typed)

    def test_a_drive_that_ends_with_ctrl_c(self):
        self.check_keys()
        self.check_mouse()
        self.check_hot_plug()
        self.check_layout()
        self.check_change_of_terminal()
        self.assertIn(f"another program is DRM master of {CARD}",
                      guest.run("su pi -c 'trundle-view --backend kms'", status=2))
        guest.press("ctrl", "c")
        self.expect_console(0)
        self.assertIn("backend: kms\nsize: 320x240\n", log())

    def end_by(self, name, number):
        guest.run(f"kill -{name} $(cat /tmp/pid)")
        self.expect_console(128 + number)

    def test_sigterm_even_after_a_suspend(self):
        guest.run("kill -TSTP $(cat /tmp/pid)")
        self.end_by("TERM", 15)

    def test_a_crash(self):
        self.end_by("SEGV", 11)

    def test_sigkill(self):
        self.end_by("KILL", 9)


class Rover(Started):
    SCENE, START = "--surface yard --vehicle rover --zoom 1.5", "--at 10,4"

    def place(self):
        """East, north and steer."""
        view = self.view()
        return [*(float(word[:-1]) for word in view[1].split(",")), float(view[5])]

    def expect_turn(self, side, sign):
        """Not by its heading, which can go right round between two looks on a slow machine."""
        start = self.place()[:2]

        def has_turned():
            *at, steer = self.place()
            return sign * steer > 0.5 and math.dist(at, start) > 0.1

        wait_for(f"a turn to the {side}", has_turned)

    def test_keys_and_a_game_pad_drive_it(self):
        self.expect_picture_of(self.START.split(), "rover")
        guest.send(key_down("up"), key_down("left"))
        try:
            self.expect_turn("left", 1)
        finally:
            guest.send(key_up("up"), key_up("left"))
        self.expect_picture_of(self.view(), "rover-turned")

        nodes = guest.count_input_nodes()
        guest.run("virtual-pad 90 30 >/dev/null 2>&1 & echo $! >/tmp/pad")
        try:
            wait_for("the pad", lambda: guest.count_input_nodes() > nodes)
            guest.run("chgrp input /dev/input/event* && chmod 660 /dev/input/event*")
            self.expect_turn("right", -1)
        finally:  # Left in, it would drive the next test's car.
            guest.run("kill $(cat /tmp/pad)")
        wait_for("it to stop", lambda: self.place() == self.place())
        guest.press("esc")
        self.expect_console(0)


if __name__ == "__main__":
    unittest.main()
