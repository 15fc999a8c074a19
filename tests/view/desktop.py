"""A real window, on an X server of the test's own, driven by xdotool. Enter makes the viewer
print its state, and the server keeps its screen in a file."""

import os
import select
import shlex
import struct
import subprocess
import time
from pathlib import Path

import harness
from viewing import VIEW, Case, Picture

PATIENCE = 60


class Desktop(Case):
    def start(self, *command, **how):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0, **how)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def next_line(self, process):
        self.assertTrue(select.select([process.stdout], [], [], PATIENCE)[0], "no answer")
        return process.stdout.readline().decode()

    def setUp(self):
        super().setUp()
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1100x700x24", "-noreset",
                            "-nolisten", "tcp", "-fbdir", self.folder, stderr=subprocess.DEVNULL)
        self.environment = {**os.environ, "DISPLAY": f":{int(self.next_line(server))}"}

    def xdotool(self, words):
        return harness.run("xdotool", *words.split(), env=self.environment, timeout=PATIENCE).stdout

    def open(self, options, size="320x200", program=VIEW, quality="--quality high"):
        self.viewer = self.start(program, "--size", size, *quality.split(), *options.split(),
                                 cwd=self.folder, env=self.environment)
        self.size = [int(side) for side in size.split("x")]
        self.window = self.xdotool("search --sync --onlyvisible --name ^trundle$").strip()
        self.xdotool(f"windowmove {self.window} 0 0 windowfocus --sync {self.window} "
                     "mousemove 300 20")

    def after(self, actions=""):
        """The viewer's state, by option, once it has taken these in."""
        self.xdotool(f"{actions} key Return")
        options = (part.split() + [""] for part in self.next_line(self.viewer).split("--")[1:])
        return {words[0]: words[1] for words in options}

    def line(self, actions=""):
        """What Enter prints, as a shell would split it."""
        self.xdotool(f"{actions} key Return")
        return shlex.split(self.next_line(self.viewer))

    def saved(self):
        self.xdotool("key e")
        return Path(self.next_line(self.viewer).strip())

    def screen(self, width, height):
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        start, stride, rows = header[0] + 12 * header[19], header[12], []
        for y in range(height):
            line, row = data[start + y * stride:][:4 * width], bytearray(3 * width)
            row[0::3], row[1::3], row[2::3] = line[2::4], line[1::4], line[0::4]
            rows.append(bytes(row))
        return Picture(rows)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.1)
        return result

    def picture(self, actions=""):
        """The window, once these have been drawn."""
        for words in (actions, "", ""):
            self.after(words)
        return self.screen(*self.size)

    def drag(self, start, end):
        return self.after("mousemove {:.0f} {:.0f} mousedown 1 mousemove {:.0f} {:.0f} mouseup 1"
                          .format(*start, *end))

    def click(self, place):
        return self.after("mousemove {:.0f} {:.0f} click 1".format(*place))
