"""A QEMU guest with Debian's kernel, a screen, a keyboard and a mouse, and no network.

It runs this machine's build, with this machine's libraries, from read-only shares.
"""

import json
import re
import select
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import debian
import harness
from picture import Picture

# vgem comes first so that, as on a Pi 4, card0 is not the display.
MODULES = ["vgem", "virtio_pci", "9pnet_virtio", "9p", "virtio-gpu", "evdev", "virtio_input",
           "uinput"]
PATIENCE = 600  # Seconds. Only a failing test waits this long.


def wait_for(what, probe):
    """The first true value that the probe gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.5)
    return value


def key_down(name, down=True):
    return {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": name}}}


def key_up(name):
    return key_down(name, down=False)


def button(name, down):
    return {"type": "btn", "data": {"button": name, "down": down}}


def move_right(pixels):
    return {"type": "rel", "data": {"axis": "x", "value": pixels}}


def in_load_order(modules, names):
    """The files of the named kernel modules, each after those that it needs."""
    order = {}
    for name in names:
        file = next(modules.rglob(f"{name}.ko"))
        needs = re.search(rb"\0depends=([^\0]*)", file.read_bytes())[1].decode()
        order.update(in_load_order(modules, filter(None, needs.split(","))))
        order[file] = None
    return order


def make_initramfs(packages, folder):
    root = folder / "initramfs"
    for part in "bin", "modules":
        (root / part).mkdir(parents=True)
    root.chmod(0o755)
    busybox = shutil.copy(packages / "bin" / "busybox", root / "bin")
    shutil.copy(Path(__file__).with_name("guest-init"), root / "init")
    for number, file in enumerate(in_load_order(packages / "lib" / "modules", MODULES)):
        shutil.copy(file, root / "modules" / f"{number:02}-{file.name}")
    names = "".join(f"{path.relative_to(root)}\n" for path in sorted(root.rglob("*")))
    archive = folder / "initramfs.cpio"
    harness.run(busybox, "cpio", "-o", "-H", "newc", "-R", "0:0", "-F", archive,
                input=names, cwd=root)
    return archive


def share(tag, folder):
    path = str(folder).replace(",", ",,")
    return ["-virtfs",
            f"local,path={path},mount_tag={tag},security_model=none,readonly=on,multidevs=remap"]


class Machine:
    def __init__(self, folder):
        packages = debian.unpack("pi-guest", ["linux-image-amd64", "busybox-static"], "amd64")
        self.folder = folder
        self.screendump_file = folder / "screen.ppm"
        self.unread = b""
        ours, theirs = socket.socketpair()
        command = [
            "qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-m", "1024", "-no-reboot",
            "-nodefaults", "-nic", "none", "-display", "none", "-serial", "stdio",
            "-chardev", f"socket,id=qmp,fd={theirs.fileno()}", "-mon", "qmp,mode=control",
            "-device", "virtio-gpu-pci",
            "-device", "virtio-gpu-pci,id=screen,xres=320,yres=240",
            "-device", "virtio-mouse-pci",
            *share("usr", "/usr"), *share("programs", harness.BIN),
            "-kernel", next(packages.glob("boot/vmlinuz-*")),
            "-initrd", make_initramfs(packages, folder),
            # The timer check fails by chance when the host is busy.
            "-append", "console=ttyS0 loglevel=1 panic=-1 no_timer_check "
                       "fbcon=map:1 video=Virtual-2:640x480",
        ]
        with ours, theirs:
            self.qemu = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                         bufsize=0, pass_fds=[theirs.fileno()])
            ours.settimeout(PATIENCE)
            self.monitor = ours.makefile("rw")

    def wait_until_booted(self):
        self.ask("qmp_capabilities")
        self.read_until(r"guest ready\n")

    def close(self):
        with self.qemu, self.monitor:
            self.qemu.kill()

    def read_until(self, marker):
        pattern = re.compile(f"(.*?){marker}".encode(), re.DOTALL)
        while not (match := pattern.match(self.unread)):
            ready = select.select([self.qemu.stdout], [], [], PATIENCE)[0]
            if not ready or not (more := self.qemu.stdout.read(4096)):
                raise AssertionError(f"the guest never said {marker!r}, only {self.unread!r}")
            self.unread += more
        self.unread = self.unread[match.end():]
        return [group.decode(errors="replace") for group in match.groups()]

    def run(self, command, status=0):
        """What a line of shell prints, run by root on the serial line."""
        self.qemu.stdin.write(f"{command}\n".encode())
        output, actual = self.read_until(r"guest status (\d+)\n")
        if status is not None and int(actual) != status:
            raise AssertionError(f"{command!r} exited {actual}, not {status}\n{output}")
        return output

    def ask(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor,
              flush=True)
        for reply in map(json.loads, self.monitor):
            if "error" in reply:
                raise AssertionError(f"{command}: {reply['error']}")
            if "return" in reply:
                return reply["return"]
        raise AssertionError("QEMU has ended")

    def send(self, *events):
        """Sends input events together, and lets the guest take them before its queue fills."""
        self.ask("input-send-event", events=events)
        self.run("true")

    def press(self, *keys):
        self.send(*map(key_down, keys), *map(key_up, reversed(keys)))

    def type(self, text):
        for character in text:
            self.press("ret" if character == "\n" else character)

    def write_script(self, name, line):
        self.run(f"printf '#!/bin/sh\\n%s\\n' {shlex.quote(line)} >/bin/{name}")
        self.run(f"chmod 755 /bin/{name}")

    def count_input_nodes(self):
        return len(self.run("ls /dev/input/event*").split())

    def plug_in_keyboard(self):
        """It gets the keys from now on. Its node gets a group a little later, as under udev."""
        before = self.count_input_nodes()
        self.ask("device_add", driver="virtio-keyboard-pci", id="keyboard")
        wait_for("the keyboard", lambda: self.count_input_nodes() > before)
        self.run("chgrp input /dev/input/event* && chmod 660 /dev/input/event*")

    def unplug_keyboard(self):
        self.ask("device_del", id="keyboard")
        wait_for("the keyboard to go", lambda: all(
            device["name"] != "keyboard"
            for device in self.ask("qom-list", path="/machine/peripheral")))

    def screendump(self):
        self.ask("screendump", filename=str(self.screendump_file), device="screen")
        return Picture.from_ppm(self.screendump_file.read_bytes())
