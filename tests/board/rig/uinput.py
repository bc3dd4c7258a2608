"""Input devices that are plugged in while the board runs, through its uinput driver."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from .board import Board
from .host import wait_for

EV_SYN, EV_KEY, EV_ABS, EV_SND = 0x00, 0x01, 0x03, 0x12
Event = tuple[int, int, int]


class Device:
    def __init__(self, board: Board, node: str) -> None:
        self._board = board
        self.node = node

    def send(self, *reports: Iterable[Event]) -> None:
        events = [event for report in reports for event in [*report, (EV_SYN, 0, 0)]]
        lines = "".join(f"E: 0.000001 {kind:04x} {code:04x} {value}\n" for kind, code, value in events)
        self._board.run(f"echo '{lines}' | evemu-play {self.node}")


@contextmanager
def plugged(
    board: Board, codes: Mapping[int, list[int]], ranges: Mapping[int, tuple[int, int]] | None = None
) -> Iterator[Device]:
    """`codes` lists what the device can send, by type of event."""
    lines = ["# EVEMU 1.3", "N: rig device", "I: 0003 0001 0001 0001", "P: " + " ".join(["00"] * 8)]
    for kind, numbers in {EV_SYN: [EV_SYN, *codes], **codes}.items():
        mask = sum(1 << number for number in numbers).to_bytes(8 * (max(numbers) // 64 + 1), "little")
        lines += [f"B: {kind:02x} {mask[start : start + 8].hex(' ')}" for start in range(0, len(mask), 8)]
    lines += [f"A: {axis:02x} {least} {most} 0 0 0" for axis, (least, most) in (ranges or {}).items()]
    description = "\n".join(lines)
    board.run(f"modprobe uinput && echo '{description}' >/run/device && : >/run/device.node")
    pid = board.run("evemu-device /run/device >/run/device.node 2>&1 & echo $!")
    try:
        announcement = wait_for("the device's node", lambda: board.run("cat /run/device.node"))
        assert announcement.startswith("rig device: /dev/input/"), announcement
        yield Device(board, announcement.split()[-1])
    finally:
        board.attempt(f"kill {pid}; wait {pid}")
