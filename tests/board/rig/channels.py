"""The three conversations with a running QEMU: its monitor, its GPIO pins and a shell in the guest."""

import json
import socket
from typing import Any

from .host import PATIENCE


class Channel:
    """A socket pair, whose far end QEMU inherits."""

    def __init__(self) -> None:
        self._near, self.far = socket.socketpair()
        self._near.settimeout(PATIENCE)
        self._unread = b""

    def send(self, line: str) -> None:
        self._near.sendall(line.encode() + b"\n")

    def read_until(self, mark: bytes) -> bytes:
        while mark not in self._unread:
            more = self._near.recv(1 << 16)
            if not more:
                raise EOFError("QEMU has exited")
            self._unread += more
        before, _, self._unread = self._unread.partition(mark)
        return before

    def close(self) -> None:
        self._near.close()


class Monitor(Channel):
    """QMP."""

    def call(self, command: str, **arguments: Any) -> Any:
        self.send(json.dumps({"execute": command, "arguments": arguments}))
        while True:
            reply = json.loads(self.read_until(b"\n"))
            assert "error" not in reply, f"{command}: {reply}"
            if "return" in reply:
                return reply["return"]


class Pins(Channel):
    """The qtest protocol, which reaches interrupt lines and registers."""

    def call(self, command: str) -> str:
        self.send(command)
        reply = self.read_until(b"\n").decode()
        assert reply.startswith("OK"), f"{command}: {reply}"
        return reply.removeprefix("OK").strip()


class Shell(Channel):
    def wait_until_up(self) -> None:
        self.read_until(b"rig-shell-ready\n")

    def call(self, command: str) -> tuple[int, bytes]:
        """The exit status, and standard output and error together."""
        self.send(f"{{ {command}\n}} </dev/null; echo rig-shell-status=$?")
        output = self.read_until(b"rig-shell-status=")
        return int(self.read_until(b"\n")), output
