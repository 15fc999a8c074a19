"""An output file appears whole or not at all."""

import os
import pty
import resource
import signal
import subprocess
import time
import unittest

from support import TRUNDLE, Case

ENDLESS = "place --to 30000 --step 0.00001"


class Output(Case):
    def setUp(self):
        super().setUp()
        self.old = self.folder / "old.csv"
        self.old.write_text("old")
        self.expected = self.trundle("place").stdout

    def assert_untouched(self):
        self.assertEqual(os.listdir(self.folder), ["old.csv"])
        self.assertEqual(self.old.read_text(), "old")

    def start(self, line, **options):
        process = subprocess.Popen([TRUNDLE, *line.split()], cwd=self.folder, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def test_a_file_keeps_its_mode_and_a_link_stays_a_link(self):
        self.old.chmod(0o640)
        (self.folder / "in").mkdir()
        for target in ("old.csv", "new.csv"):
            link = self.folder / "in" / target
            link.symlink_to(f"../{target}")
            self.trundle("place --out", link, umask=0o022)
            self.assertTrue(link.is_symlink())
            self.assertEqual((self.folder / target).read_text(), self.expected)
        self.assertEqual(self.old.stat().st_mode & 0o777, 0o640)
        self.assertEqual((self.folder / "new.csv").stat().st_mode & 0o777, 0o644)

    def test_descriptors_are_written_in_place(self):
        for path in ("-", "/dev/stdout", "/dev/fd/1"):
            self.assertEqual(self.trundle("place --out", path).stdout, self.expected)
            self.old.write_text("old")
            with self.old.open("a") as log:
                self.trundle("place --out", path, capture_output=False, stdout=log)
            self.assertEqual(self.old.read_text(), "old" + self.expected)

    def test_bad_paths(self):
        self.assert_refused("place --out none/a.csv", "none/a.csv: No such file")
        self.assert_refused("place --out old.csv/a", "Not a directory")
        self.assert_refused("place --out .", "Is a directory")
        self.assert_refused("place --out old.csv --at 32767.9", "out of range")
        self.assert_untouched()

    def test_a_full_disk(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.assert_refused(f"{ENDLESS} --out old.csv", "File too large", preexec_fn=limit)
        self.assert_untouched()
        for line in ("place --at 1", ENDLESS, "--help", "place --help", "vehicles"):
            with open("/dev/full", "w") as full:
                result = self.trundle(line, status=2, capture_output=False, stdout=full,
                                      stderr=subprocess.PIPE)
            self.assertEqual(result.stderr,
                             "trundle: cannot write to standard output: No space left on device\n")

    def test_signals(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            process = self.start(f"{ENDLESS} --out old.csv",
                                 preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
            while len(os.listdir(self.folder)) < 2 and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assert_untouched()

    def test_a_closed_pipe_ends_the_run(self):
        for sigpipe_ends_it, status in ((True, -signal.SIGPIPE), (False, 2)):
            process = self.start(ENDLESS, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                 restore_signals=sigpipe_ends_it)
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual(process.wait(), status)

    def first_on_terminal(self, line):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.start(line, stdout=subprocess.DEVNULL, stderr=terminal)
        os.close(terminal)
        return os.read(screen, 200)

    def test_progress_shows_on_a_terminal(self):
        self.assertRegex(self.first_on_terminal(ENDLESS), rb"^\rplacing \[")

    def test_slow_spin_names_the_way_out(self):
        self.assertIn(b"--no-spin", self.first_on_terminal("place --wave 0.3,20 --at 30000"))


if __name__ == "__main__":
    unittest.main()
