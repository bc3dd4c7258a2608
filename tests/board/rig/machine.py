"""A running QEMU, as a person meets it: its plug, its display, its keyboard and its touchscreen."""

import subprocess
from pathlib import Path
from typing import Any

from .channels import Channel, Monitor
from .hardware import Screen
from .host import PATIENCE
from .picture import Picture

TABLET_MAX = 0x7FFF
WAV_HEADER_BYTES = 44


class Machine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._qemu: subprocess.Popen[bytes] | None = None

    def _start(self, options: list[str], **channels: Channel) -> None:
        """Each channel becomes the character device of its name."""
        self._monitor = Monitor()
        self._channels = {"monitor": self._monitor, **channels}
        command = ["setpriv", "--pdeathsig", "KILL", *options, "-mon", "chardev=monitor,mode=control"]
        for name, channel in self._channels.items():
            command += ["-chardev", f"socket,id={name},fd={channel.far.fileno()}"]
        ends = [channel.far.fileno() for channel in self._channels.values()]
        self._qemu = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, pass_fds=ends)
        for channel in self._channels.values():
            channel.far.close()
        self._monitor.call("qmp_capabilities")

    def wait_for_power_off(self) -> None:
        assert self._qemu and self._qemu.wait(PATIENCE) == 0
        self.pull_plug()

    def pull_plug(self) -> None:
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._qemu = None
            for channel in self._channels.values():
                channel.close()

    @property
    def is_on(self) -> bool:
        return self._qemu is not None and self._qemu.poll() is None

    def processor_seconds(self) -> float:
        """What QEMU has used. Other work on this machine changes that less than it does the time."""
        assert self._qemu
        fields = Path(f"/proc/{self._qemu.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / 100

    def display(self, screen: Screen) -> Picture:
        file = self.folder / "screendump.ppm"
        self._monitor.call("screendump", filename=str(file))
        return Picture.from_ppm(screen, file.read_bytes())

    def recording(self, audiodev: str) -> bytes:
        """The samples that a sound card has played so far."""
        return (self.folder / f"{audiodev}.wav").read_bytes()[WAV_HEADER_BYTES:]

    def press_keys(self, *keys: str) -> None:
        """Presses a chord on the keyboard, by QEMU's key names."""
        for down, order in [(True, keys), (False, keys[::-1])]:
            self._input(*(("key", {"down": down, "key": {"type": "qcode", "data": key}}) for key in order))
        self._let_guest_run()

    def touch(self, screen: Screen, *path: tuple[int, int]) -> None:
        """Puts a finger down on the first pixel, drags it through the others and lifts it."""
        for x, y in path:
            self._input(
                ("abs", {"axis": "x", "value": x * TABLET_MAX // screen.width}),
                ("abs", {"axis": "y", "value": y * TABLET_MAX // screen.height}),
                ("btn", {"button": "left", "down": True}),
            )
        self._input(("btn", {"button": "left", "down": False}))
        self._let_guest_run()

    def _input(self, *events: tuple[str, dict[str, Any]]) -> None:
        self._monitor.call("input-send-event", events=[{"type": kind, "data": data} for kind, data in events])

    def _let_guest_run(self) -> None:
        """Returns when the guest has taken what we sent."""
        raise NotImplementedError
