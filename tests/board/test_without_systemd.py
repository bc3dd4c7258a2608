"""FBARCADE_SERVICE, under BusyBox's init."""

from pathlib import Path

from rig.board import Board
from rig.busybox import WITHOUT_SYSTEMD
from rig.hardware import GPU
from rig.host import AARCH64, wait_for
from rig.kiosk import Kiosk


def test_the_variable_makes_it_wait_for_a_screen_ignore_ctrl_c_and_power_off(tmp_path: Path) -> None:
    with Board(tmp_path, AARCH64, [GPU], files=WITHOUT_SYSTEMD) as board:
        kiosk = Kiosk(board, GPU)
        board.power_on(late_display=True)
        wait_for("it to wait", lambda: board.succeeds("grep 'waiting for a screen' /run/fbarcade.log"))
        pid = board.run("busybox pidof fbarcade")
        status, refusal = board.attempt("fbarcade run --state-dir /run/by-hand")
        assert status == 1 and b"there is no" in refusal, "without the variable, it must not wait"

        board.run("modprobe virtio_gpu")
        kiosk.expect("launcher")
        kiosk.wait_for_inputs(3)
        board.press_keys("ctrl", "c")
        kiosk.open_2048()
        assert board.run("busybox pidof fbarcade") == pid

        board.press_power_key()
        board.wait_for_power_off()
