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
# The folder of a release is never edited.
CHECKSUMS = {
    "1.0": "1ea6be36b94b09591d385295a668ffd265b9c50dc75153ae20dbefca36b27b9f",
    "1.1": "cafac9a360f324c5275f90c5278a407bf11a03dd356be8daf2c670871674084c",
    "2.0": "2dc68bfa5c5171814239720e4add52be28628ead1643d7ed3ca35377f8a73ef8",
}
# Between them, these print every kind of column and member. They run in docs/examples/paths.
OUTPUTS = (
    "trundle place --clearance 1",
    "trundle place --profile stairs --vehicle rover",
    "trundle place --profile hump --vehicle osr --at 1",
    "trundle place --profile hump --vehicle b99 --trailer caravan --at 1",
    "trundle place --surface yard --vehicle osr --at 10,4",
    "trundle place --surface crossover --vehicle b99 --trailer caravan --at 15,4",
    "trundle check --profile stairs --vehicle rover",
    "trundle check --surface crossover --vehicle b85 --path square.csv",
    "trundle check --surface crossover --vehicle osr --path square.csv",
    "trundle check --walls lane-walls.geojson --vehicle b99 --trailer caravan "
    "--poses caravan-in.csv --side-margin 0.5",
    "trundle fix --profile driveway --vehicle b85",
    "trundle-compare --at 1",
    "trundle-compare --surface yard --vehicle rover --at 10,4",
    "trundle-compare --numbers q8.8",
    "trundle-compare --primitives",
)


def words_in(pattern):
    """Those that are code, and not in a comment."""
    comment = r"/\*(?s:.*?)\*/|//.*" if pattern.endswith(".c") else r"(?m)(^|\s)#.*"
    texts = [re.sub(comment, " ", file.read_text()) for file in HERE.glob(pattern)]
    return set(re.findall(r"[\w-]+", " ".join(texts)))


def json_keys(text):
    keys = set()
    json.loads(text, object_hook=keys.update)
    return keys


class Compatibility(unittest.TestCase):
    def test_released_folders_are_untouched(self):
        self.assertEqual({folder.name for folder in HERE.glob("[0-9]*")}, set(CHECKSUMS))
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
        names, private = set(), set()
        for header in (SOURCE / "core/include/trundle").glob("*.h"):
            text = header.read_text()
            if header.name == "prepared.h":
                private.update(re.findall(r"typedef struct (\w+)", text))
                continue
            code = re.sub(r"(?s)/\*.*?\*/", "", text)
            names.update(re.findall(r"(?i)(?<!struct )\b(?:trundle|q16)_\w+(?<!_H)\b", code))
            # Such a comment covers the types that follow it, up to the next comment between them.
            for block in re.findall(r"(?s)\n/\* Private:.*?(?=\n/\*|$)", text):
                private.update(re.findall(r"typedef struct (\w+)", block))
        self.assertLessEqual({"trundle_place", "trundle_pose"}, names - private)
        self.assertEqual(names - words_in("*/api*.c") - private, set())

    def test_every_option_and_choice_is_used(self):
        used = words_in("*/commands*.sh")
        for command in usage.commands():
            self.assertIn(command[-1], used)
            for option, value in usage.options(command).items():
                choices = value.split("|") if re.fullmatch(r"[a-z|-]+", value) else []
                self.assertLessEqual({option, *choices}, used, command)

    def test_every_column_is_named(self):
        names = set()
        for command in OUTPUTS:
            program, *options = command.split()
            result = run(BIN / program, *options, "--format", "json", status=None,
                         cwd=SOURCE / "docs/examples/paths")
            self.assertLess(result.returncode, 2, result.stderr)
            names |= json_keys(result.stdout)
            if options[0] != "fix":
                table = run(BIN / program, *options, "--format", "csv", status=None,
                            cwd=SOURCE / "docs/examples/paths").stdout
                names.update(next(csv.reader(table.splitlines())))
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "level.txt").write_text("0 0 0\n" * 3)
            site = "--surface", "level.txt", "--cell", 2, "--vehicle", "leo"
            run(BIN / "trundle", "map", *site, "--out", "map.asc", cwd=folder)
            names.update(re.findall(r"(?m)^([a-zA-Z_]+) ", (Path(folder) / "map.asc").read_text()))
            run(BIN / "trundle", "route", *site, "--from", "1,1,0", "--to", "3,1", "--out",
                "route.csv", cwd=folder)
            names.update((Path(folder) / "route.csv").read_text().split()[0].split(","))
        # libfixmath's columns are there only where it is installed.
        missing = {name for name in names - words_in("*/commands*.sh") if "libfixmath" not in name}
        self.assertEqual(missing, set())


if __name__ == "__main__":
    if not (BIN / "trundle-view").exists():
        skip("trundle-view was not built")
    unittest.main()
