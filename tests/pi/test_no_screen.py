"""What the console back end says about a device that is no graphics card."""

import tempfile
import unittest
from pathlib import Path

import harness


class NoScreen(unittest.TestCase):
    def setUp(self):
        self.card = Path(self.enterContext(tempfile.TemporaryDirectory())) / "card"

    def refusal(self):
        message = harness.run(harness.BIN / "trundle-view", "--device", self.card, status=2).stderr
        self.assertIn("/dev/dri/card*", message)
        return message

    def test_a_missing_device(self):
        self.assertIn(f"{self.card}: No such file", self.refusal())

    def test_an_ordinary_file_is_left_alone(self):
        self.card.write_text("precious")
        self.assertIn(f"{self.card}: not a display controller", self.refusal())
        self.assertEqual(self.card.read_text(), "precious")


if __name__ == "__main__":
    unittest.main()
