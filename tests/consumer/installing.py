"""A clone is built, installed and packaged, and then deleted. What is left must work anywhere."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import require, run
from outside import VERSION, Outside, cmake_build, git_url

PROGRAMS = {"trundle": ["trundle", "trundle-compare"], "trundle-view": ["trundle-view"],
            "trundle-gis": [], "libtrundle-dev": []}


class Installing(Outside):
    @classmethod
    def setUpClass(cls):
        cls.results = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.results)
        with tempfile.TemporaryDirectory(prefix="trundle clone ") as name:
            clone = Path(name) / "clone"
            run("git", "clone", git_url(Path(name) / "origin"), clone)
            run("git", "config", "user.name", "Test packager", cwd=clone)
            run("git", "config", "user.email", "test@trundle.invalid", cwd=clone)
            build = cmake_build(clone, clone / "build")
            run("cmake", "--install", build, "--prefix", cls.results / "prefix")
            run("cpack", "-B", cls.results, cwd=build)

    def deb(self, package):
        return next(self.results.glob(f"{package}_{VERSION}_*.deb"))

    def depends(self, package):
        field = run("dpkg-deb", "--field", self.deb(package), "Depends").stdout
        return {entry.split()[0] for entry in field.split(",") if entry.strip()}

    def check_files(self, prefix, programs):
        self.assertCountEqual([file.name for file in prefix.glob("bin/*")], programs)
        for program in programs:
            self.assertIn(VERSION, run(prefix / "bin" / program, "--version").stdout)
            self.assertTrue((prefix / f"share/man/man1/{program}.1.gz").is_file())
            self.assertTrue((prefix / "share/bash-completion/completions" / program).is_file())

    def check_programs_work(self, prefix):
        def use(program, *options):
            return run(prefix / "bin" / program, *options, cwd=self.folder).stdout

        built_in = ["--profile", "hump", "--vehicle", "b85"]
        examples = prefix / "share/trundle/examples"
        installed = ["--profile", examples / "grounds/hump.csv",
                     "--vehicle", examples / "vehicles/b85.ini"]
        self.assertEqual(use("trundle", "place", *built_in), use("trundle", "place", *installed))
        use("trundle", "check", *built_in, "--clearance", 1, "--plot", "plot.png")
        use("trundle-compare", *built_in, "--step", 1, "--report", "report.html")
        use("trundle-view", *built_in, "--size", "160x90", "--out", "view.png")
        self.assertIn("<svg", (self.folder / "report.html").read_text())
        for picture in ("plot.png", "view.png"):
            self.assertEqual((self.folder / picture).read_bytes()[:4], b"\x89PNG")

    def test_plain_install(self):
        self.check_files(self.results / "prefix", sum(PROGRAMS.values(), []))
        self.check_programs_work(self.results / "prefix")

    def test_unpacked_packages(self):
        for package, programs in PROGRAMS.items():
            for folder in (package, "all"):
                run("dpkg-deb", "--extract", self.deb(package), self.folder / folder)
            self.check_files(self.folder / package / "usr", programs)
        self.check_programs_work(self.folder / "all/usr")
        self.assertTrue((self.folder / "libtrundle-dev/usr/include/trundle/trundle.h").is_file())

    def test_each_package_has_the_licences_of_what_is_in_it(self):
        for package in PROGRAMS:
            run("dpkg-deb", "--extract", self.deb(package), self.folder / package)
            notices = (self.folder / package / "usr/share/doc" / package).glob("copyright*")
            text = "".join(notice.read_text() for notice in notices)
            self.assertIn("MIT License", text)
            files = [file for file in (self.folder / package).rglob("*") if file.is_file()]
            has_lp_solve = any(b"LUSOL" in file.read_bytes()
                               for file in files)
            self.assertEqual("Lesser General Public License" in text, has_lp_solve, package)

    def test_lintian_finds_no_error(self):
        print(run("lintian", "--fail-on", "error", *self.results.glob("*.deb")).stdout)

    def test_the_maintainer_is_the_user_that_git_knows(self):
        for package in PROGRAMS:
            self.assertEqual(run("dpkg-deb", "--field", self.deb(package), "Maintainer").stdout,
                             "Test packager <test@trundle.invalid>\n")

    def test_only_the_viewer_depends_on_gl(self):
        gl = {"libegl1", "libgles2", "libglfw3", "libgbm1", "libegl-mesa0", "libgl1-mesa-dri"}
        self.assertLessEqual(gl, self.depends("trundle-view"))
        self.assertFalse(gl & self.depends("trundle"))
        self.assertLessEqual({"libcairo2", "libmpfr6", "libinih1", "fonts-dejavu-core"},
                             self.depends("trundle"))
        self.assertEqual(self.depends("libtrundle-dev"), set())

    def test_only_the_module_depends_on_gdal(self):
        for package in PROGRAMS:
            self.assertEqual("libgdal" in str(self.depends(package)), package == "trundle-gis")
        for package in ("trundle", "trundle-view"):
            self.assertIn("trundle-gis",
                          run("dpkg-deb", "--field", self.deb(package), "Recommends").stdout)


if __name__ == "__main__":
    require("git", "scdoc", "dpkg-shlibdeps", "file", "lintian")
    os.environ.pop("DESTDIR", None)
    unittest.main()
