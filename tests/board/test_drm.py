"""Boards whose display driver gives no /dev/fb0."""

from collections.abc import Callable
from pathlib import Path

from rig import figures
from rig.board import Board
from rig.hardware import GPU, Screen
from rig.host import AARCH64, ARMV7, wait_for
from rig.kiosk import CONFIG, NEVER_IDLE, Kiosk

CONNECTOR = "/sys/class/drm/card0-Virtual-1"
GPU_DRIVER = "/sys/bus/virtio/drivers/virtio_gpu"


def start_a_game(board: Board, screen: Screen) -> Kiosk:
    kiosk = Kiosk(board, screen)
    kiosk.expect("launcher")
    assert "/dev/dri/card0 (Virtual-1)" in kiosk.unit("StatusText")
    assert not board.succeeds("test -e /dev/fb0")
    kiosk.wait_for_inputs(3)
    kiosk.open_2048()
    # Each picture must be whole, whichever of the two buffers it ends in.
    for direction in ["left", "down", "right", "up"]:
        kiosk.press(direction)
        kiosk.expect("game", "2048")
    return kiosk


def restart_with(kiosk: Kiosk, config: str) -> None:
    kiosk.board.run(f"echo '{config}' >{CONFIG} && systemctl restart fbarcade")
    kiosk.wait_for_inputs(3)


def test_aarch64_plays_switches_consoles_blanks_and_sets_a_mode(
    tmp_path: Path, record_property: Callable[[str, str], None]
) -> None:
    with Board(tmp_path, AARCH64, [GPU], files={CONFIG: NEVER_IDLE.encode()}) as board:
        board.power_on(kernel_arguments="fbdev_emulation=0")
        kiosk = start_a_game(board, GPU)
        record_property("frames while tiles slide, aarch64 with DRM", figures.frames_a_second(kiosk))
        kiosk.expect("game", "2048")
        assert "Virtual-1" in board.run("fbarcade doctor")

        def has_the_card() -> bool:
            return "/dev/dri/card0" in board.run("cat /proc/$(busybox pidof fbarcade)/maps")

        assert has_the_card()
        board.run("busybox chvt 2")
        assert not has_the_card()
        board.run("busybox chvt 1")
        kiosk.note("press start")
        kiosk.expect("paused", "2048")

        restart_with(kiosk, "[kiosk]\nblank_seconds = 3")
        wait_for("the screen to go off", lambda: board.run(f"cat {CONNECTOR}/dpms") == "Off")
        wait_for(
            "the screen to come on",
            lambda: board.run(f"cat {CONNECTOR}/dpms") == "On",
            doing=lambda: board.touch(GPU, (1, 1)),
        )
        assert "cannot show" not in kiosk.journal()

        restart_with(kiosk, f'[display]\ndevice = "Virtual-1"\nmode = "640x480"\n{NEVER_IDLE}')
        Kiosk(board, Screen(640, 480, "xrgb8888", 2560)).catch_up("launcher")


def test_armv7_waits_for_a_monitor_plays_and_survives_its_driver(tmp_path: Path) -> None:
    with Board(tmp_path, ARMV7, [GPU], files={CONFIG: NEVER_IDLE.encode()}) as board:
        board.power_on(kernel_arguments="fbdev_emulation=0 video=Virtual-1:d")
        unit = Kiosk(board, GPU).unit
        wait_for("it to wait", lambda: "nothing is plugged into" in unit("StatusText"))
        board.run(f"udevadm settle; sleep 2; echo on >{CONNECTOR}/status && echo change >{CONNECTOR}/uevent")
        kiosk = start_a_game(board, GPU)

        device = board.run(f"cd {GPU_DRIVER} && echo virtio* && cd /")
        board.run(f"echo {device} >{GPU_DRIVER}/unbind")
        wait_for("it to miss the screen", lambda: "waiting for a screen" in unit("StatusText"))
        board.run(f"echo {device} >{GPU_DRIVER}/bind && echo on | tee /sys/class/drm/card*-Virtual-*/status")
        kiosk.note("press start")
        kiosk.expect("paused", "2048")
        assert unit("NRestarts") == "0", kiosk.journal()
