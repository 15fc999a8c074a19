"""The package works away from the checkout: installed by CMake, from a wheel and from Debian's."""

import os
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from harness import BIN, SOURCE, require, run

USE = """import trundle
report = trundle.check(trundle.Surface.open("yard"), trundle.Vehicle("leo"), path=[(9, 3), (10, 3)])
report.plot("tracks.gpkg")  # through the GIS module
print(trundle.__file__, report.verdict)"""


class Installed(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def works_from(self, packages):
        printed = run(sys.executable, "-c", USE, cwd=self.folder,
                      env={**os.environ, "PYTHONPATH": str(packages)}).stdout
        self.assertEqual(printed, f"{packages}/trundle/__init__.py clear\n")
        self.assertTrue((packages / "trundle/py.typed").exists())
        self.assertNotIn(b"LUSOL", (packages / "trundle/libtrundle-host.so").read_bytes())

    def test_cmake_install(self):
        for component in "python", "gis":
            run("cmake", "--install", BIN.parent, "--prefix", self.folder, "--component", component)
        self.works_from(self.folder / "lib/python3/dist-packages")

    def test_wheel(self):
        wheel = run(SOURCE / "tools/package/wheel", self.folder, BIN.parent).stdout.strip()
        run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target",
            self.folder / "site", wheel)
        self.works_from(self.folder / "site")
        with zipfile.ZipFile(wheel) as archive:
            (licence,) = [name for name in archive.namelist() if name.endswith("LICENSE")]
            self.assertIn(b"MIT License", archive.read(licence))

    def test_debian_package(self):
        run("cpack", "-B", self.folder, "-D", "CPACK_COMPONENTS_ALL=python;gis", cwd=BIN.parent)
        for package in self.folder.glob("*.deb"):
            run("dpkg-deb", "--extract", package, self.folder)
        self.works_from(self.folder / "usr/lib/python3/dist-packages")
        self.assertIn("MIT", (self.folder / "usr/share/doc/python3-trundle/copyright").read_text())
        (package,) = self.folder.glob("python3-trundle_*.deb")
        depends = run("dpkg-deb", "--field", package, "Depends").stdout
        for name in "python3-numpy", "libcairo2":
            self.assertIn(name, depends)


if __name__ == "__main__":
    require("dpkg-shlibdeps", "file")
    unittest.main()
