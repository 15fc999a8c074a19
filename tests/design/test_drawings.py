"""The drawings of check and fix, as Poppler and ezdxf read them."""

import json
import math
import re
import shlex
import tempfile
import unittest
from pathlib import Path

from harness import BIN, DEBIAN_PYTHON, FLAT_CAR, SOURCE, require, run, skip

POINTS_PER_METRE = 72 / 0.0254
RAMP = "Station,Level,Note\n100,50,\u8eca\u9053\n106,50,100%%d ^J \\P\n114,48,\n119,48,wall\n"


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "ramp.csv").write_text(RAMP)
        (self.folder / "beam.csv").write_text("Station,Level\n114,50.2\n119,50.2\n")

    def draw(self, name, options="", command="check", status=1):
        vehicle = "" if "--vehicle" in options else f"--vehicle {FLAT_CAR}"
        words = f"{command} --profile ramp.csv {vehicle} --plot {name} {options}".split()
        return run(BIN / "trundle", *words, cwd=self.folder, status=status)

    def read(self, *command):
        return run(*command, cwd=self.folder).stdout


class Sheets(Case):
    def text(self, *arguments, **options):
        self.draw("a.pdf", *arguments, **options)
        return " ".join(self.read("pdftotext", "-raw", "a.pdf", "-").split())

    def assert_says(self, text, *phrases):
        for words in phrases:
            self.assertIn(words, text)

    def middle_of(self, word):
        """Of the highest on the page."""
        boxes = re.findall(rf'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">{word}<',
                           self.read("pdftotext", "-bbox", "a.pdf", "-"))
        left, top, right, foot = min(([*map(float, box)] for box in boxes), key=lambda box: box[1])
        return (left + right) / 2, (top + foot) / 2

    def test_it_says_what_was_read_and_checked(self):
        self.assert_says(self.text("--title <b>Lot&7 --max-grade 20%"),
                         "<b>Lot&7", "Scrapes", "ramp.csv: columns 'Station' and 'Level'",
                         "no proof of compliance", "\u221225.0%", "1:4.0", "114.000", "48.000",
                         "wall", "wheelbase 2.800 m", "the limit is 20.0 %")

    def test_any_script_has_a_font(self):
        self.assertIn("\u8eca\u9053", self.text().replace(" ", ""))
        self.assertRegex(self.read("pdffonts", "a.pdf"), "Droid|CJK|WenQuanYi")

    def test_the_scale_is_true_on_paper(self):
        for options, size, along, up in (("--scale 1:200", (210, 297), 200, 200),
                                         ("--scale 1:100", (297, 210), 100, 100),
                                         ("--paper a3 --scale 1:75,1:40", (420, 297), 75, 40)):
            self.draw("a.pdf", options)
            page = re.search(r"size: +(\S+) x (\S+)", self.read("pdfinfo", "a.pdf")).groups()
            sides = tuple(round(1000 * float(side) / POINTS_PER_METRE) for side in page)
            self.assertEqual(sides, size)
            self.assertAlmostEqual(self.middle_of("119.000")[0] - self.middle_of("100.000")[0],
                                   19 / along * POINTS_PER_METRE, delta=0.05)
            low, high = (self.middle_of(rf"{level}(?:\.0)?")[1] for level in (48, 50))
            self.assertAlmostEqual(low - high, 2 / up * POINTS_PER_METRE, delta=0.05)

    def test_a_scale_that_does_not_fit_gets_advice_that_works(self):
        advice = re.search(r"--scale 1:\d+", self.draw("a.pdf", "--scale 1:20", status=2).stderr)
        self.assertFalse((self.folder / "a.pdf").exists())
        self.draw("a.pdf", advice.group())

    def test_feet(self):
        text = self.text("--units ft --output-units ft --vehicle bus")
        self.assert_says(text, "1+14.00", "Level (ft)", "Gap (in)")
        self.assertNotIn(" mm", text)

    def test_a_ceiling_and_a_trailer(self):
        self.assert_says(self.text("--ceiling beam.csv --height 1.5 --trailer caravan"),
                         "Strikes", "Least headroom", "Headroom along the drive", "Highest top",
                         "beam.csv", "Caravan: coupling to axle")

    def test_before_and_after(self):
        self.assert_says(self.text(command="fix", status=0), "Clear", "Before (m)", "After (m)",
                         "crest", "sag", "greatest fill 153.", "48.153")


class Guide(Case):
    def test_three_commands_go_from_grades_to_a_pdf(self):
        page = (SOURCE / "docs/driveway.md").read_text()
        (self.folder / "ramp.csv").write_text(re.search(r"(?s)```csv\n(.*?)```", page).group(1))
        steps = re.findall(r"(?m)^\$ (.*)\n(.*)", page.replace("\\\n", ""))
        self.assertEqual(len(steps), 3)
        for (command, first_line), status in zip(steps, (1, 0, 0)):
            words = shlex.split(command)
            printed = run(BIN / words[0], *words[1:], cwd=self.folder, status=status).stdout
            self.assertEqual(printed.split(":")[0], first_line.split(":")[0])
            gaps = [re.search(r"[\d.]+ mm", text).group() for text in (printed, first_line)]
            self.assertEqual(*gaps)
        self.assertIn("garage ramp", self.read("pdftotext", "ramp.pdf", "-"))


class Cad(Case):
    def layers(self, *arguments, **options):
        self.draw("a.dxf", *arguments, **options)
        reader = Path(__file__).parent / "read_dxf.py"
        drawing = json.loads(self.read(DEBIAN_PYTHON, reader, "a.dxf"))
        self.assertEqual(drawing["faults"], 0)
        self.units = drawing["units"]
        return drawing["layers"]

    def test_ground_vehicle_and_envelope_at_full_size(self):
        layers = self.layers("--radius 0.3")
        self.assertEqual(self.units, 6)
        self.assertEqual({*map(tuple, *layers["GROUND"]["lines"])},
                         {(100, 50), (106, 50), (114, 48), (119, 48)})
        front, rear = layers["VEHICLE"]["circles"]
        self.assertAlmostEqual(math.dist(front[:2], rear[:2]), 2.8, delta=1e-4)
        self.assertAlmostEqual(rear[2], 0.3, delta=1e-4)
        self.assertAlmostEqual(layers["ENVELOPE"]["lines"][0][0][1], 50.12, delta=1e-3)
        self.assertLess(min(y for _, y in layers["ENVELOPE"]["lines"][0]), 47.95)
        self.assertTrue(layers["TOO-CLOSE"]["lines"])
        self.assertEqual(layers["LABELS"]["texts"], ["\u8eca\u9053", "100%%d ^J \\P", "wall"])

    def test_feet_and_wheels_of_two_sizes(self):
        layers = self.layers("--radius 2ft --front-radius 1ft --trailer caravan --output-units ft")
        self.assertEqual(self.units, 2)
        self.assertAlmostEqual(layers["GROUND"]["lines"][0][-1][0], 119 / 0.3048, delta=1e-4)
        radii = [round(circle[2], 3) for circle in layers["VEHICLE"]["circles"]]
        self.assertEqual((radii[:2], len(radii)), ([1, 2], 3))

    def test_a_fix_has_the_ground_before(self):
        layers = self.layers(command="fix", status=0)
        self.assertIn([114, 48], layers["GROUND-BEFORE"]["lines"][0])
        self.assertAlmostEqual(dict(*layers["GROUND"]["lines"])[114], 48.153, delta=1e-3)


if __name__ == "__main__":
    require("pdftotext", DEBIAN_PYTHON)
    if run(DEBIAN_PYTHON, "-c", "import ezdxf", status=None).returncode:
        skip("python3-ezdxf is not installed")
    unittest.main()
