"""The manual pages and the bash completion agree with --help."""

import os
import re
import shlex
import unittest
from functools import cache
from pathlib import Path

import usage
from harness import BIN, SOURCE, require, run, skip
from outside import Outside

BASH_COMPLETION = Path("/usr/share/bash-completion/bash_completion")


@cache
def manual(program):
    """The page as man shows it, with no line broken."""
    shown = run("man", "--warnings", "--local-file", BIN.parent / f"tools/package/{program}.1",
                env={"PATH": os.environ["PATH"], "MANWIDTH": "1000", "LC_ALL": "C"})
    assert shown.stderr == "", shown.stderr
    return shown.stdout


class Manuals(Outside):
    def test_a_page_has_an_entry_for_each_option_and_no_other(self):
        for program in {command[0] for command in usage.commands()}:
            expected = {option for command in usage.commands() if command[0] == program
                        for option in usage.options(command).items()}
            entries = re.findall(r"(?m)^ {7}(--[\w-]+)(?: (\S+))?$", manual(program))
            with self.subTest(program):
                self.assertEqual(set(entries), expected)

    def test_the_page_has_a_synopsis_of_each_command(self):
        synopsis = manual("trundle").split("SYNOPSIS")[1].split("DESCRIPTION")[0]
        self.assertEqual(set(re.findall(r"(trundle) (\w+)", synopsis)),
                         {command for command in usage.commands() if command[0] == "trundle"})

    def test_the_examples_run(self):
        for program in {command[0] for command in usage.commands()}:
            examples = manual(program).split("\nEXAMPLES")[1].split("\nSEE ALSO")[0]
            lines = re.findall(r"(?m)^ +\$ (.*)", examples)
            self.assertTrue(lines, program)
            for words in map(shlex.split, lines):
                if program == "trundle-view":
                    words += ["--backend", "headless", "--frames", "1", "--size", "64x48"]
                with self.subTest(words):
                    result = run(BIN / words[0], *words[1:], cwd=self.folder, status=None)
                    self.assertIn(result.returncode, (0, 1), result.stderr)


class Completion(Outside):
    def offers(self, program, *words):
        """What pressing Tab offers for the last word."""
        script = """source "$1"; source "$2"; shift 2
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
            COMP_LINE=${COMP_LINE/ = /=} COMP_POINT=${#COMP_LINE}
            [[ $(complete -p "$1") =~ -F\\ ([a-z_]+) ]] && "${BASH_REMATCH[1]}"
            printf '%s\\n' "${COMPREPLY[@]}" """
        result = run("bash", "-c", script, "bash", BASH_COMPLETION,
                     SOURCE / "tools/package/completion.bash", program, *words, cwd=self.folder,
                     env={"PATH": f"{BIN}:{os.environ['PATH']}"})
        return set(result.stdout.splitlines()) - {""}

    def test_commands(self):
        self.assertEqual(self.offers("trundle", ""),
                         {command[1] for command in usage.commands() if command[0] == "trundle"})

    def test_options_and_their_values(self):
        (self.folder / "my file.csv").touch()
        for command in usage.commands():
            options = usage.options(command)
            self.assertEqual(self.offers(*command, "--"), set(options))
            for option, value in options.items():
                with self.subTest(command=command, option=option):
                    if re.fullmatch(r"[a-z-]+(\|[a-z-]+)+", value):
                        self.assertEqual(self.offers(*command, option, ""), set(value.split("|")))
                    elif "FILE" in value:
                        self.assertEqual(self.offers(*command, option, "my"), {"my file.csv"})

    def test_names_and_numbers(self):
        self.assertEqual(self.offers("trundle", "place", "--vehicle", "b8"), {"b85"})
        self.assertEqual(self.offers("trundle", "place", "--trailer", "ca"), {"caravan"})
        self.assertEqual(self.offers("trundle-compare", "--profile", "dr"), {"driveway"})
        self.assertEqual(self.offers("trundle", "vehicles", "ro"), {"rover"})
        self.assertEqual(self.offers("trundle", "place", "--solver", "=", "b"), {"bisect"})
        self.assertEqual(self.offers("trundle", "place", "--radius", ""), set())


if __name__ == "__main__":
    require("scdoc", "man")
    if not BASH_COMPLETION.exists():
        skip("bash-completion is not installed")
    unittest.main()
