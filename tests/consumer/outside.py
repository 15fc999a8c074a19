"""What the tests of embedding and installing share: work in a folder outside the checkout."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import SOURCE, run

PLACE = Path(__file__).with_name("place.c")
VERSION = ".".join(re.findall(r"#define TRUNDLE_VERSION_\w+ (\d+)",
                              (SOURCE / "core/include/trundle/trundle.h").read_text()))


class Outside(unittest.TestCase):
    """Gives each test an empty folder, with a space in its name."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="trundle user "))
        self.addCleanup(shutil.rmtree, self.folder)


def git_url(folder):
    """Commits the sources as they stand to a new repository, and returns its URL."""
    for name in ("core", "docs", "platform", "tools"):
        shutil.copytree(SOURCE / name, folder / name, symlinks=True)
    for file in SOURCE.iterdir():
        if file.is_file() and not file.name.startswith("."):
            shutil.copy(file, folder)
    options = {"cwd": folder, "env": {"PATH": os.environ["PATH"]}}
    run("git", "init", "--initial-branch=main", **options)
    run("git", "add", ".", **options)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Test", **options)
    return folder.as_uri()


def cmake_build(source, build, *options):
    run("cmake", "-S", source, "-B", build, *options)
    run("cmake", "--build", build, "--parallel", 2, timeout=1800)
    return build
