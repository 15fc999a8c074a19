"""Builds the viewer for ARM without GLFW, and runs it on ARM's own Mesa under qemu-user."""

import os
from dataclasses import dataclass

import debian
import harness


@dataclass(frozen=True)
class Target:
    arch: str
    triple: str
    cpu: str
    emulator: tuple


ARM64 = Target("arm64", "aarch64-linux-gnu", "cortex-a53", ("qemu-aarch64", "-cpu", "cortex-a53"))
# Debian's armhf needs ARMv7. armel runs on the Pi Zero's processor, though with soft float.
ARMV6 = Target("armel", "arm-linux-gnueabi", "arm1176jzf-s", ("qemu-arm", "-cpu", "arm1176"))


def libraries():
    """Those that tools/run installs, but for GLFW."""
    lists = [harness.SOURCE / name / "packages" for name in ("tools", "tools/view")]
    words = [word for path in lists for word in path.read_text().splitlines()]
    return [word for word in words if word.startswith("lib") and "glfw" not in word]


def sysroot(target):
    return debian.unpack(f"pi-{target.arch}", ["libc6-dev", "libgcc-12-dev", *libraries()],
                         target.arch)


def compiler_flags(target):
    return [f"--target={target.triple}", f"-mcpu={target.cpu}", f"--sysroot={sysroot(target)}"]


def build_viewer(target, folder, *options):
    harness.require("clang", "ld.lld", "cmake", "ninja", target.emulator[0])
    root = sysroot(target)
    environment = {
        **os.environ,
        "CC": "clang",
        "CFLAGS": " ".join(compiler_flags(target)[:2]),
        "LDFLAGS": "-fuse-ld=lld",
        "PKG_CONFIG_PATH": "",
        "PKG_CONFIG_SYSROOT_DIR": str(root),
        "PKG_CONFIG_LIBDIR": f"{root}/usr/lib/{target.triple}/pkgconfig:{root}/usr/share/pkgconfig",
    }
    harness.run("cmake", "-S", harness.SOURCE, "-B", folder, "-G", "Ninja",
                "-DCMAKE_SYSTEM_NAME=Linux", f"-DCMAKE_SYSROOT={root}",
                f"-DCMAKE_LIBRARY_ARCHITECTURE={target.triple}",
                "-DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER",
                "-DTRUNDLE_TOOLS=OFF", "-DTRUNDLE_GLFW=OFF", "-DTRUNDLE_STRICT=ON", *options,
                env=environment)
    harness.run("ninja", "-C", folder, "trundle-view", env=environment)
    return folder / "bin" / "trundle-view"


def run(target, root, settings, *command, **options):
    """Runs an ARM program with `settings` as its whole environment."""
    settings = {"MESA_SHADER_CACHE_DISABLE": "true", **settings}
    variables = [word for name, value in settings.items() for word in ("-E", f"{name}={value}")]
    return harness.run(*target.emulator, "-L", root, *variables, *command,
                       env={"PATH": os.environ["PATH"]}, **options)
