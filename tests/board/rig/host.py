"""Where things are on this machine, and how the rig runs and waits for them."""

import fcntl
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

CHECKOUT = Path(__file__).resolve().parents[3]
TARGET = CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target")
CACHE = TARGET / "board"

# Only a failure ever waits this many seconds, so it can be long enough for any machine.
PATIENCE = int(os.environ.get("FBARCADE_PATIENCE", "300"))

# mke2fs and depmod are not on an ordinary user's path.
os.environ["PATH"] += ":/usr/sbin:/sbin"

T = TypeVar("T")


@dataclass(frozen=True)
class Architecture:
    name: str
    rust_target: str
    debian: str
    kernel_package: str
    emulator: str
    machine: str
    cpu: str

    @property
    def binary(self) -> Path:
        return TARGET / self.rust_target / "release/fbarcade"

    @property
    def deb(self) -> Path:
        return TARGET / f"dist/{self.name}/fbarcade.deb"

    @property
    def tarball(self) -> Path:
        return TARGET / f"dist/{self.name}/fbarcade-overlay.tar.gz"


AARCH64 = Architecture(
    name="aarch64",
    rust_target="aarch64-unknown-linux-gnu",
    debian="arm64",
    kernel_package="linux-image-arm64",
    emulator="qemu-system-aarch64",
    machine="virt",
    cpu="cortex-a53",
)
ARMV7 = Architecture(
    name="armv7",
    rust_target="armv7-unknown-linux-gnueabihf",
    debian="armhf",
    kernel_package="linux-image-armmp",
    emulator="qemu-system-arm",
    machine="virt,highmem=off",
    cpu="cortex-a7",
)
ARCHITECTURES = [AARCH64, ARMV7]
# QEMU's virt machine has no ARMv6 processor, so this binary runs on the armv7 board and under qemu-user.
ARMV6 = replace(ARMV7, name="armv6", rust_target="arm-unknown-linux-gnueabi")
WITH_ARMV6 = bool(os.environ.get("FBARCADE_ARMV6"))
# The boards whose ready images are tested.
IMAGES = os.environ.get("FBARCADE_IMAGES", "pi64").split()


def run(*command: str | Path, stdin: bytes = b"", cwd: Path = CHECKOUT) -> bytes:
    """The standard output of a command that must succeed."""
    done = subprocess.run(command, input=stdin, cwd=cwd, capture_output=True, check=False)
    said = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == 0, f"{command} exited with {done.returncode}:\n{said}"
    return done.stdout


def wait_for(what: str, probe: Callable[[], T | None], *, doing: Callable[[], object] | None = None) -> T:
    """Polls until the probe gives something true, and returns that. `doing` runs between polls."""
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        if doing:
            doing()
        time.sleep(0.2)
    return found


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keeps tests that run side by side from making the same cached thing at once."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
