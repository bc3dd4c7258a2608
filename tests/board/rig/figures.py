"""Measurements that depend on the machine beneath the emulator, and so are reported and not judged."""

import itertools
import time

from .kiosk import Kiosk

# The bands of one frame reach the display closer together than this.
SAME_FRAME_SECONDS = 0.004


def seconds_to_first_frame(kiosk: Kiosk) -> str:
    """Holds where the screen was there from the start: the service is then ready at its first frame."""
    started, ready = (int(kiosk.unit(f"{event}TimestampMonotonic")) / 1e6 for event in ["ExecMainStart", "ActiveEnter"])
    return f"{ready:.1f} s from kernel start, {ready - started:.1f} s after systemd began to start it"


def frames_a_second(kiosk: Kiosk) -> str:
    """Keeps the tiles of a 2048 game sliding, and leaves them where they end up."""
    before = _processor_time(kiosk)
    with kiosk.board.flush_times() as flushes:
        for direction in ["left", "down", "right", "up"] * 6:
            kiosk.board.press_keys(direction)
            kiosk.note(f"press {direction}")
            time.sleep(0.08)
    gaps = [later - earlier for earlier, later in itertools.pairwise(flushes)]
    frames = sum(gap > SAME_FRAME_SECONDS for gap in gaps)
    assert frames, "no frame reached the display"
    own, kernel, faults = ((now - then) / frames for now, then in zip(_processor_time(kiosk), before))
    return (
        f"{frames / sum(gaps):.0f} a second. A frame takes {own:.1f} ms in the program, {kernel:.1f} ms in the kernel "
        f"on its behalf and {faults:.0f} page faults"
    )


def _processor_time(kiosk: Kiosk) -> list[int]:
    """Milliseconds in the program and in the kernel for it, and its page faults."""
    fields = kiosk.board.run("cat /proc/$(busybox pidof fbarcade)/stat").split()
    return [10 * int(fields[13]), 10 * int(fields[14]), int(fields[9])]


def wakeups(kiosk: Kiosk, pid: str) -> int:
    """How often any of its threads has gone to sleep."""
    counts = kiosk.board.run(f"grep --no-filename ^voluntary_ctxt_switches /proc/{pid}/task/*/status")
    return sum(int(line.split()[1]) for line in counts.splitlines())
