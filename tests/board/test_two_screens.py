"""A board with a panel on fb0, and a second screen whose driver comes and goes."""

from collections.abc import Callable
from pathlib import Path

from rig import figures
from rig.board import Board
from rig.hardware import GPU, PADDED_PANEL
from rig.host import ARMV7, wait_for
from rig.kiosk import CONFIG, Kiosk

GPU_DRIVER = "/sys/bus/virtio/drivers/virtio_gpu"


def test_the_named_screen_is_awaited_and_taken_up_again(
    tmp_path: Path, record_property: Callable[[str, str], None]
) -> None:
    config = b'[display]\ndevice = "virtio_gpudrmfb"\n'
    with Board(tmp_path, ARMV7, [PADDED_PANEL, GPU], files={CONFIG: config}) as board:
        on_panel, on_gpu = Kiosk(board, PADDED_PANEL), Kiosk(board, GPU)
        board.power_on(late_display=True)
        wait_for("it to wait", lambda: "waiting for a screen" in on_gpu.unit("StatusText"))

        # No console is on fb1, so it stays dark until the program itself wakes it.
        board.run("modprobe virtio_gpu")
        on_gpu.expect("launcher")
        assert not on_panel.shows(on_panel.twin())
        on_gpu.wait_for_inputs(3)
        on_gpu.open_2048()
        record_property("frames while tiles slide, armv7", figures.frames_a_second(on_gpu))
        on_gpu.expect("game", "2048")

        device = board.run(f"cd {GPU_DRIVER} && echo virtio* && cd /")
        board.run(f"echo {device} >{GPU_DRIVER}/unbind")
        wait_for("it to miss the screen", lambda: "waiting for a screen" in on_gpu.unit("StatusText"))
        board.run(f"echo {device} >{GPU_DRIVER}/bind")
        on_gpu.note("press start")
        on_gpu.expect("paused", "2048")
        assert on_gpu.unit("NRestarts") == "0", on_gpu.journal()

        board.run(f"rm {CONFIG} && systemctl restart fbarcade")
        on_panel.catch_up("launcher")
