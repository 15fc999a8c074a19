"""Each way of embedding the core builds place.c, which must then run and exit 0."""

import os
import shlex
import shutil
import unittest

from harness import BIN, SOURCE, require, run
from outside import PLACE, VERSION, Outside, cmake_build, git_url

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
MAKEFILE = f"""
CFLAGS = -std=c99 {" ".join(STRICT)}
place.o: CPPFLAGS = -Itrundle/include
place: place.o $(patsubst %.c,%.o,$(wildcard trundle/src/*.c trundle/src/*/*.c))
"""


class Project(Outside):
    def build_project(self, lines, *options, language="C"):
        source = "place.c" if language == "C" else "place.cpp"
        project = self.folder / language
        project.mkdir(exist_ok=True)
        shutil.copy(PLACE, project / source)
        (project / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.16)
            project(user LANGUAGES {language})
            add_executable(place {source})
            {lines}
            target_link_libraries(place PRIVATE trundle::trundle)""")
        return cmake_build(project, project / "build", *options)

    def check_moved_install(self, build, *options):
        prefix = self.folder / "moved"
        run("cmake", "--install", build, "--prefix", self.folder / "first", *options)
        (self.folder / "first").rename(prefix)
        for language, version in (("C", "1.1"), ("CXX", VERSION)):
            user = self.build_project(f"find_package(trundle {version} REQUIRED)",
                                      f"-DCMAKE_PREFIX_PATH={prefix}", language=language)
            self.assertIn(f"trundle_DIR:PATH={prefix}", (user / "CMakeCache.txt").read_text())
            run(user / "place")

        found = {**os.environ, "PKG_CONFIG_LIBDIR": str(next(prefix.rglob("pkgconfig"))),
                 "PKG_CONFIG_PATH": ""}
        run("pkg-config", f"--exact-version={VERSION}", "trundle", env=found)
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "trundle", env=found).stdout)
        for compiler in (["cc", "-std=c99"], ["c++", "-std=c++11", "-x", "c++"]):
            run(*compiler, *STRICT, PLACE, *flags, "-o", self.folder / "place")
            run(self.folder / "place")


class Installed(Project):
    def test_a_moved_install_of_the_whole_project(self):
        self.check_moved_install(BIN.parent, "--component", "library")

    def test_each_header_stands_alone(self):
        headers = sorted((SOURCE / "core/include/trundle").glob("*.h"))
        self.assertTrue(headers)
        for language, standard in (("c", "c99"), ("c++", "c++11"), ("c++", "c++20")):
            run("cc", "-fsyntax-only", f"-std={standard}", *STRICT, "-x", language, *headers)


class FromSource(Project):
    """Each compiles the core anew."""

    def test_a_moved_install_of_the_core_alone(self):
        core = shutil.copytree(SOURCE / "core", self.folder / "core")
        build = cmake_build(core, self.folder / "build", "-DCMAKE_INSTALL_LIBDIR=lib")
        self.check_moved_install(build)

    def test_fetch_content(self):
        url = git_url(self.folder / "repository")
        build = self.build_project(f"""
            include(FetchContent)
            FetchContent_Declare(trundle GIT_REPOSITORY "{url}" GIT_TAG main)
            FetchContent_MakeAvailable(trundle)""", language="CXX")
        run(build / "place")

    def test_a_subproject_is_the_core_and_nothing_else(self):
        build = self.build_project(f'add_subdirectory("{SOURCE}" trundle)')
        run(build / "place")

        self.assertEqual([file.name for file in build.rglob("*.a")], ["libtrundle.a"])
        cache = (build / "CMakeCache.txt").read_text()
        self.assertNotRegex(cache, r"PKG_CONFIG|FIND_PACKAGE_MESSAGE|CMAKE_INSTALL_LIBDIR")
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", cache)
        flags = (build / "CMakeFiles/place.dir/flags.make").read_text()
        self.assertRegex(flags, r"(?m)^C_FLAGS = *$")
        self.assertRegex(flags, r"(?m)^C_DEFINES = *$")
        run("cmake", "--install", build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

    def test_files_copied_into_a_makefile_project(self):
        for name in ("include", "src"):
            shutil.copytree(SOURCE / "core" / name, self.folder / "trundle" / name)
        shutil.copy(PLACE, self.folder)
        (self.folder / "Makefile").write_text(MAKEFILE)
        run("make", "-C", self.folder, "place")
        run(self.folder / "place")

    def test_a_subproject_of_cortex_m0_firmware(self):
        require("arm-none-eabi-gcc", "qemu-system-arm")
        mcu = SOURCE / "platform/mcu"
        build = self.build_project(f"""
            add_subdirectory("{SOURCE}" trundle)
            add_subdirectory("{mcu}" board)
            target_link_libraries(place PRIVATE trundle::board)""",
                                   f"-DCMAKE_TOOLCHAIN_FILE={mcu}/toolchain/cortex-m0.cmake")
        run(mcu / "emulate", "cortex-m0", build / "place")


if __name__ == "__main__":
    require("git", "make", "c++", "pkg-config")
    for setting in ("CFLAGS", "CMAKE_BUILD_TYPE", "CMAKE_GENERATOR"):
        os.environ.pop(setting, None)
    unittest.main()
