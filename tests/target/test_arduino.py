"""The Arduino library's sketch builds for a Mega with Debian's tools, and gives the right pose."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import SOURCE, require, run

# Debian's AVR core uses DECIMAL_DIG in C++, where its GCC 5 does not define that.
BUILDER = ("arduino-builder", "-hardware", "/usr/share/arduino/hardware",
           "-hardware", "/usr/share/arduino-builder", "-tools", "/usr/bin",
           "-fqbn", "arduino:avr:mega:cpu=atmega2560",
           "-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__")


def first_line_printed(program):
    """A sketch never ends, so it is stopped once it has printed a line."""
    command = "timeout", "120", "simavr", "-m", "atmega2560", "-f", "16000000", program
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True) as board:
        line = board.stderr.readline()
        board.terminate()
    return line


class Arduino(unittest.TestCase):
    def test_the_sketch(self):
        with tempfile.TemporaryDirectory() as name:
            libraries, built = Path(name) / "libraries", Path(name) / "built"
            built.mkdir()
            archive = run(SOURCE / "tools/package/arduino", name).stdout.strip()
            shutil.unpack_archive(archive, libraries)
            properties = (libraries / "trundle/library.properties").read_text()
            self.assertRegex(properties, r"(?m)^url=https://\S+$")
            self.assertNotRegex(properties, r"(?m)=$|@")
            self.assertTrue((libraries / "trundle/LICENSE").is_file())
            print(run(*BUILDER, "-libraries", libraries, "-build-path", built,
                      libraries / "trundle/examples/Pose/Pose.ino").stdout)
            line = first_line_printed(built / "Pose.ino.elf")
        found = re.search(r"front axle at x = (\d+\.\d+)", line)
        self.assertTrue(found, line)
        self.assertAlmostEqual(float(found[1]), 2.97751, delta=2e-5)


if __name__ == "__main__":
    require("arduino-builder", "avr-gcc", "simavr")
    unittest.main()
