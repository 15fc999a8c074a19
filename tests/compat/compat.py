"""Each release's script still passes, and between them the releases cover the whole interface."""

import csv
import hashlib
import json
import os
import re
import tempfile
import unittest
from pathlib import Path

import usage
from harness import BIN, SOURCE, run, skip

HERE = Path(__file__).resolve().parent
# The folders of past releases are never edited.
CHECKSUMS = {"1.0": "1ea6be36b94b09591d385295a668ffd265b9c50dc75153ae20dbefca36b27b9f"}


def words_in(*patterns):
    texts = [file.read_text() for pattern in patterns for file in HERE.glob(pattern)]
    return set(re.findall(r"[\w-]+", " ".join(texts)))


def json_keys(text):
    keys = set()
    json.loads(text, object_hook=keys.update)
    return keys


class Compatibility(unittest.TestCase):
    def test_released_folders_are_untouched(self):
        for release, checksum in CHECKSUMS.items():
            digest = hashlib.sha256()
            for file in sorted((HERE / release).rglob("*")):
                digest.update(file.name.encode() + b"\0" + file.read_bytes())
            self.assertEqual(digest.hexdigest(), checksum, f"tests/compat/{release} has changed")

    def test_each_script_passes(self):
        scripts = sorted(HERE.glob("*/commands*.sh"))
        self.assertTrue(scripts)
        for script in scripts:
            with self.subTest(script), tempfile.TemporaryDirectory() as folder:
                run("sh", script, cwd=folder,
                    env={**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"})

    def test_every_public_name_is_used(self):
        names = set()
        for header in (SOURCE / "core/include/trundle").glob("*.h"):
            if header.name != "prepared.h":
                code = re.sub(r"(?s)/\*.*?\*/", "", header.read_text())
                names.update(re.findall(r"(?i)\b(?:trundle|q16)_\w+(?<!_H)\b", code))
        self.assertIn("trundle_place", names)
        prepared = (SOURCE / "core/include/trundle/prepared.h").read_text()
        private = re.findall(r"typedef struct (\w+)", prepared)
        self.assertEqual(names - words_in("*/api*.c") - set(private), set())

    def test_every_option_and_choice_is_used(self):
        used = words_in("*/commands*.sh")
        for command in usage.commands():
            self.assertIn(command[-1], used)
            for option, value in usage.options(command).items():
                choices = value.split("|") if re.fullmatch(r"[a-z|-]+", value) else []
                self.assertLessEqual({option, *choices}, used, command)

    def test_every_column_is_named(self):
        def output(program, *options):
            return run(BIN / program, *options, status=None).stdout

        names = set()
        for command in (["trundle", "place", "--clearance", 1], ["trundle-compare", "--at", 1],
                        ["trundle-compare", "--primitives"]):
            names.update(next(csv.reader(output(*command, "--format", "csv").splitlines())))
        for command in ("place", "check"):
            names |= json_keys(output("trundle", command, "--profile", "stairs",
                                      "--vehicle", "rover", "--format", "json"))
        # libfixmath's columns are there only where it is installed.
        missing = {name for name in names - words_in("*/commands*.sh") if "libfixmath" not in name}
        self.assertEqual(missing, set())


if __name__ == "__main__":
    if not (BIN / "trundle-view").exists():
        skip("trundle-view was not built")
    unittest.main()
