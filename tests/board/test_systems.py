"""One boot of a 32-bit board with a sideways panel and a missing save partition, beside other services."""

from collections.abc import Iterator

import pytest

from rig.board import Board
from rig.hardware import PADDED_PANEL
from rig.host import ARMV7, wait_for
from rig.kiosk import CONFIG, NEVER_IDLE, STATE_FOLDER, Kiosk
from rig.uinput import EV_KEY, plugged

FSTAB = f"LABEL=fbarcade {STATE_FOLDER} ext4 noatime,nofail,x-systemd.device-timeout=5s 0 2\n"


@pytest.fixture(scope="module")
def kiosk(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Kiosk]:
    files = {CONFIG: NEVER_IDLE.encode(), "/etc/fstab": FSTAB.encode()}
    with Board(tmp_path_factory.mktemp("systems"), ARMV7, [PADDED_PANEL], files=files) as board:
        board.power_on(kernel_arguments="fbcon=rotate:1")
        kiosk = Kiosk(board, PADDED_PANEL)
        kiosk.twin_flags = ["--rotate", "90"]
        kiosk.wait_for_inputs(3)
        yield kiosk


def restart(kiosk: Kiosk) -> None:
    kiosk.board.run("systemctl daemon-reload && systemctl restart fbarcade")
    kiosk.wait_for_inputs(3)


def test_without_its_save_partition_it_plays_unsaved_until_it_is_restarted_with_one(kiosk: Kiosk) -> None:
    board = kiosk.board
    board.press_keys("ret")
    wait_for("a save to fail", lambda: "Permission denied" in kiosk.journal())
    assert kiosk.unit("NRestarts") == "0"
    assert board.run(f"ls -A {STATE_FOLDER}") == ""
    assert "partition is not mounted" in board.run("fbarcade doctor")

    board.run(f"mount -t tmpfs -o mode=755 saves {STATE_FOLDER}")
    assert "saves" not in board.run(f"cat /proc/{kiosk.unit('MainPID')}/mounts"), "it must not write over unread saves"
    board.run(f"echo 'saves {STATE_FOLDER} tmpfs defaults' >/etc/fstab")
    restart(kiosk)
    kiosk.expect("launcher")
    board.press_keys("ret")
    wait_for("a save", kiosk.saves)


def test_the_consoles_rotation_is_the_default_and_a_configured_one_wins(kiosk: Kiosk) -> None:
    restart(kiosk)
    kiosk.catch_up("launcher")
    kiosk.board.run(f"printf '[display]\\nrotate = 0\\n' >>{CONFIG}")
    restart(kiosk)
    kiosk.twin_flags = []
    kiosk.catch_up("launcher")


def test_starting_the_login_prompt_leaves_the_kiosk_on_the_screen(kiosk: Kiosk) -> None:
    board, pid = kiosk.board, kiosk.unit("MainPID")
    # Raspberry Pi OS does this at its first boot.
    board.run("systemctl enable --now getty@tty1")
    assert not board.succeeds("systemctl is-active getty@tty1")
    assert kiosk.unit("MainPID") == pid

    board.run("systemctl stop fbarcade && systemctl start getty@tty1 && systemctl is-active getty@tty1")
    board.run("systemctl start fbarcade")
    assert not board.succeeds("systemctl is-active getty@tty1")
    kiosk.catch_up("launcher")


def test_it_runs_under_a_filter_that_does_not_know_the_64_bit_time_calls(kiosk: Kiosk) -> None:
    unknown = "clock_gettime64 clock_getres_time64 clock_nanosleep_time64 ppoll_time64 futex_time64 clone3 rseq statx"
    folder = "/etc/systemd/system/fbarcade.service.d"
    kiosk.board.run(f"mkdir -p {folder} && printf '[Service]\\nSystemCallFilter=~{unknown}\\n' >{folder}/old.conf")
    restart(kiosk)
    kiosk.catch_up("launcher")
    kiosk.open_2048()
    kiosk.press("left")
    kiosk.press("right")
    kiosk.expect("game", "2048")
    kiosk.expect_saved("2048")
    assert kiosk.unit("NRestarts") == "0"


def test_on_another_console_only_the_boards_own_power_button_stops_the_board(kiosk: Kiosk) -> None:
    board, key_power, key_restart = kiosk.board, 116, 408
    board.run("(cd /etc/systemd/system && rm dbus.service dbus.socket systemd-logind.service) && systemctl daemon-reload")
    board.run("systemctl start dbus systemd-logind && busybox chvt 2")
    kiosk.wait_for_inputs(0)
    boot = board.run("cat /proc/sys/kernel/random/boot_id")

    with plugged(board, {EV_KEY: [key_power, key_restart]}) as usb_keyboard:
        board.run("udevadm settle")
        usb_keyboard.send(*([(EV_KEY, key, value)] for key in [key_power, key_restart] for value in [1, 0]))
    # systemd takes more than seven in two seconds as an order to reboot at once.
    for _ in range(9):
        board.press_keys("ctrl", "alt", "delete")
    for command in "bo":
        board.press_keys("alt", "print", command)
    watched = board.run("journalctl --unit=systemd-logind --no-pager")
    assert "gpio-keys" in watched and "rig device" not in watched
    assert board.run("systemctl list-jobs") == "No jobs running."
    assert board.run("cat /proc/sys/kernel/random/boot_id") == boot

    board.press_power_key()
    board.wait_for_power_off()
