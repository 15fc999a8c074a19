"""What the script tests share: where things are, and how to run a program or skip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(os.environ.get("TRUNDLE_SOURCE", Path(__file__).resolve().parent.parent))
BIN = Path(os.environ.get("TRUNDLE_BIN", SOURCE / "build" / "bin"))
DEBIAN_PYTHON = "/usr/bin/python3"  # which has Debian's modules
FLAT_CAR = SOURCE / "tests" / "flat-car.ini"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "trundle"


def skip(reason):
    """Ends the test as skipped, or as failed in CI, where everything must run."""
    print(f"SKIPPED: {reason}")
    sys.exit(1 if os.environ.get("CI") else 77)


def require(*programs):
    for program in programs:
        if shutil.which(program) is None:
            skip(f"{program} is not installed")


def run(*command, status=0, **options):
    """Runs a command and checks its exit status, unless that is None."""
    options = {"capture_output": True, "text": True, "timeout": 600, **options}
    words = [str(word) for word in command]
    result = subprocess.run(words, check=False, **options)
    if status is not None and result.returncode != status:
        raise AssertionError(
            f"{words} exited {result.returncode}, not {status}\n{result.stdout}\n{result.stderr}"
        )
    return result
