"""The ready image, as it ships: started from its own partitions, and changed only as a laptop could."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pytest

from rig.appliance import Appliance, Visitor
from rig.board import Board
from rig.card import Card
from rig.hardware import GPU
from rig.host import AARCH64, CHECKOUT, IMAGES, run, wait_for
from rig.kiosk import NEVER_IDLE
from rig.machine import Machine
from rig.picture import Picture
from rig.twin import rehearse

SETTINGS = f'theme = "dark"\n{NEVER_IDLE}title = "Café"\nlogo = "logo.png"\n[doctor]\nsave = true\n'
AS_NOTEPAD_SAVES = SETTINGS.replace("\n", "\r\n").encode("utf-8-sig")
SCRIPT_HEADER_BYTES = 72
LOGO = (CHECKOUT / "docs/images/screens.png").read_bytes()

needs_virt = pytest.mark.skipif("virt" not in IMAGES, reason="needs FBARCADE_IMAGES=virt")


@pytest.mark.parametrize("name", IMAGES)
def test_a_card_is_played_set_up_updated_and_repaired(tmp_path: Path, name: str) -> None:
    card = Card(tmp_path, name)
    update = card.release.name
    card.write("fbarcade.toml", card.read("fbarcade.toml") + NEVER_IDLE.encode())
    with Appliance(card) as board:
        visitor = Visitor(board, board.screen)
        board.power_on()
        watch_the_dark_screen(board)
        board.wait_for_boot()
        visitor.expect("launcher")
        play_both_games(visitor)
        if name == "virt":
            wait_for("a sound", lambda: board.recording("heard").strip(b"\0"))
        board.pull_plug()
        played = card.saves()
        assert card.fat_is_clean() and "doctor.txt" not in card.names()

        second = another_release(card.release, "echo the second release", tmp_path)
        card.write(update, second)
        set_up_from_a_laptop(visitor, card)
        board.power_on()
        visitor.restart_twin(played)
        board.wait_for_boot()
        visitor.expect("game", "2048")
        assert "the second release" in board.console()
        report = card.read("doctor.txt").decode()
        assert re.match(r"fbarcade \d", report) and "Keyboard" in report
        leave_2048(visitor)
        visitor.tap("tetris")
        visitor.expect("paused", "tetris")
        board.pull_plug()
        assert card.fat_is_clean() and update not in card.names()

        # The copy of a third release is cut short, and the saves are beyond repair.
        card.write(update, another_release(card.release, "echo the third release", tmp_path)[: 1 << 20])
        card.ruin_saves()
        board.power_on()
        visitor.restart_twin({})
        board.wait_for_boot()
        visitor.expect("launcher")
        assert re.findall(r"the \w+ release", board.console()) == ["the second release"]
        assert card.read("doctor.txt").decode().startswith(f"{update} was not used")
        visitor.open_2048()
        leave_2048(visitor)
        visitor.tap("power")
        visitor.expect("power")
        visitor.tap("off")
        board.wait_for_power_off()
        assert card.read("system/current") == second


def watch_the_dark_screen(board: Appliance) -> None:
    """Nothing but black comes before the launcher."""
    # QEMU writes on virtio-gpu's screen itself, until the driver is there.
    board.wait_for_line("e2fsck" if board.screen == GPU else "Executing script")

    def anything() -> Picture | None:
        picture = board.display(board.screen)
        return picture if picture.pixels.strip(b"\0") else None

    assert is_the_kiosks(wait_for("a picture", anything)), f"see screendump.ppm in {board.folder}"


def is_the_kiosks(picture: Picture) -> bool:
    """By its corner. The rest may be half drawn, and depends on which input devices have come by then."""
    return picture.pixels.startswith(launcher_background() * 100)


@functools.cache
def launcher_background() -> bytes:
    return rehearse(GPU, {}, []).picture.pixels[:3]


def play_both_games(visitor: Visitor) -> None:
    """Tetris by keyboard, then 2048 by touch and keyboard."""
    visitor.tap("tetris")
    wait_for("Tetris to begin", lambda: visitor.saved_screen()[1] == "tetris")
    # Pieces land by themselves in time, but only a player holds one.
    hold = functools.partial(visitor.board.press_keys, "c")
    wait_for("a piece to be held", lambda: visitor.saved_position("tetris")["hold"], doing=hold)
    visitor.board.press_keys("spc")
    wait_for("a piece to land", lambda: visitor.saved_position("tetris")["rows"])
    visitor.board.press_keys("ret")
    visitor.catch_up("paused", "tetris")
    visitor.tap("launcher")
    visitor.expect("launcher")

    before = visitor.open_2048().state["position"]
    for direction in ["left", "down", "right"]:
        visitor.board.press_keys(direction)
    wait_for("a move to be saved", lambda: visitor.saved_position("2048") != before)
    visitor.catch_up("game", "2048")


def leave_2048(visitor: Visitor) -> None:
    visitor.tap("start")
    visitor.expect("paused", "2048")
    visitor.tap("launcher")
    visitor.expect("launcher")


def set_up_from_a_laptop(visitor: Visitor, card: Card) -> None:
    for name, content in {"fbarcade.toml.txt": AS_NOTEPAD_SAVES, "logo.png": LOGO}.items():
        card.write(name, content)
        card.take_out(name)
    visitor.twin_flags = ["--config", str(card.file.with_name("fbarcade.toml.txt"))]


def another_release(release: Path, command: str, folder: Path) -> bytes:
    """The same system, but for one more command to U-Boot."""
    parts = [folder / f"part{n}" for n in range(3)]
    for n, part in enumerate(parts):
        run("dumpimage", "-T", "multi", "-p", str(n), "-o", part, release)
    script, result = folder / "script", folder / "release"
    script.write_bytes(f"{command}\n".encode() + parts[0].read_bytes()[SCRIPT_HEADER_BYTES:])
    run("mkimage", "-T", "script", "-C", "none", "-d", script, parts[0])
    arch = "arm64" if b"AArch64" in run("mkimage", "-l", release) else "arm"
    run("mkimage", "-A", arch, "-T", "multi", "-C", "none", "-d", ":".join(map(str, parts)), result)
    return result.read_bytes()


@needs_virt
def test_the_hardware_watchdog_runs(tmp_path: Path) -> None:
    card = Card(tmp_path, "virt")
    card.write(card.release.name, another_release(card.release, "setenv extra_arguments ignore_loglevel", tmp_path))
    with Appliance(card) as board:
        board.power_on()
        board.wait_for_line("Watchdog running with a hardware timeout of 15s")


@needs_virt
def test_the_time_to_the_first_frame(tmp_path: Path, record_property: Callable[[str, str], None]) -> None:
    def seconds_at_first_frame(machine: Machine) -> float:
        wait_for("the launcher", lambda: is_the_kiosks(machine.display(GPU)))
        return machine.processor_seconds()

    images, stocks = [], []
    # In turns and several times, because one start may take a fifth longer than the next.
    for _ in range(5):
        with Appliance(Card(tmp_path, "virt")) as board:
            board.power_on()
            board.wait_for_line("Starting kernel")
            in_u_boot = board.processor_seconds()
            images.append(seconds_at_first_frame(board) - in_u_boot)
        with Board(tmp_path, AARCH64, [GPU]) as debian:
            debian.switch_on()
            stocks.append(seconds_at_first_frame(debian))
    image, stock = median(images), median(stocks)
    record_property(
        "QEMU's processor time from kernel start to first frame",
        f"{image:.1f} s with the image, {stock:.1f} s with Debian's root: {image / stock:.0%}",
    )
