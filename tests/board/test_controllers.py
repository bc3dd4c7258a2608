"""What only a real kernel can show about input devices: recording, held keys and key repeat."""

import json
from collections.abc import Iterator

import pytest

from rig.board import Board
from rig.hardware import GPU
from rig.host import AARCH64, wait_for
from rig.kiosk import CONFIG, NEVER_IDLE, Kiosk
from rig.uinput import EV_ABS, EV_KEY, Device, plugged

BUILT_IN_INPUTS = 3
HAT_X, HAT_Y, KEY_LEFT, BTN_SOUTH, BTN_EAST = 0x10, 0x11, 105, 304, 305


@pytest.fixture(scope="module")
def kiosk(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Kiosk]:
    folder = tmp_path_factory.mktemp("controllers")
    with Board(folder, AARCH64, [GPU], files={CONFIG: NEVER_IDLE.encode()}) as board:
        board.power_on()
        kiosk = Kiosk(board, GPU)
        kiosk.wait_for_inputs(BUILT_IN_INPUTS)
        yield kiosk


def test_a_jammed_keyboard_key_is_named_and_stops_waking_the_loop(kiosk: Kiosk) -> None:
    board = kiosk.board
    name = board.run("grep -l Keyboard /sys/class/input/event*/device/name")
    keyboard = Device(board, f"/dev/input/{name.split('/')[4]}")
    status = f"/proc/{kiosk.unit('MainPID')}/status"

    def sleeps() -> bool:
        """The kernel's repeats would wake it 30 times a second. The watchdog may do so once."""
        count = f"grep ^voluntary {status}"
        words = board.run(f"{count}; sleep 1; {count}").split()
        return int(words[3]) - int(words[1]) <= 1

    keyboard.send([(EV_KEY, KEY_LEFT, 1)])
    assert not sleeps()
    assert "stuck, and so ignored: left (KEY_LEFT)" in board.run("fbarcade doctor")
    wait_for("the loop to sleep", sleeps)
    keyboard.send([(EV_KEY, KEY_LEFT, 0)])


def test_a_recording_replays_to_the_same_buttons(kiosk: Kiosk) -> None:
    board = kiosk.board
    record = "fbarcade doctor --record /run/pad.evemu --seconds 20"
    assert b"systemctl stop fbarcade" in board.attempt(record)[1]
    board.run("systemctl stop fbarcade")
    with plugged(
        board, {EV_KEY: [BTN_SOUTH, BTN_EAST], EV_ABS: [HAT_X, HAT_Y]}, {HAT_X: (-1, 1), HAT_Y: (-1, 1)}
    ) as pad:
        recorder = board.run(f"{record} >/run/recorder 2>&1 & echo $!")
        wait_for("the recording to start", lambda: b"Recording" in board.attempt("cat /run/recorder")[1])
        pad.send([(EV_ABS, HAT_X, -1)], [(EV_ABS, HAT_X, 0)], [(EV_KEY, BTN_EAST, 1)], [(EV_KEY, BTN_EAST, 0)])
        board.run(f"wait {recorder}")
    state = board.run("printf 'evemu /run/pad.evemu\\nstate\\n' | fbarcade replay -")
    assert json.loads(state)["buttons"] == ["left", "b"]
    # evemu's own tools accept the file too.
    copy = board.run(": >/run/copy; evemu-device /run/pad.evemu >/run/copy 2>&1 & echo $!")
    assert wait_for("evemu's device", lambda: board.run("cat /run/copy")).startswith("rig device: /dev/input/")
    board.attempt(f"kill {copy}; wait {copy}")
