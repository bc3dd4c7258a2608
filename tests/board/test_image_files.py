"""What a Raspberry Pi's firmware would find on the card. No emulator runs that firmware."""

import fnmatch
from collections.abc import Iterator
from pathlib import Path

import pytest

from rig.card import Card
from rig.host import IMAGES, TARGET, run

PI_3_FIRMWARE = {"bootcode.bin", "start.elf", "fixup.dat"}
PI_4_FIRMWARE = {"start4.elf", "fixup4.dat"}
# The device trees' names are those that the firmware looks for with upstream_kernel=1.
FILES = {
    "pi64": PI_3_FIRMWARE
    | PI_4_FIRMWARE
    | {f"bcm2837-rpi-{model}.dtb" for model in ["3-b", "3-b-plus", "3-a-plus", "zero-2-w", "cm3-io3"]}
    | {f"bcm2711-rpi-{model}.dtb" for model in ["4-b", "400", "cm4-io"]},
    "pi2": PI_3_FIRMWARE | {"bcm2836-rpi-2-b.dtb"},
}
FAT32_WITH_LBA = 0x0C


@pytest.fixture(scope="module", params=[name for name in IMAGES if name in FILES])
def card(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Card]:
    card = Card(tmp_path_factory.mktemp("files"), request.param)
    yield card
    card.file.unlink()


def root_of(card: Card) -> Path:
    return TARGET / f"image/{card.board}/root"


def test_the_first_partition_is_fat32_with_each_models_firmware(card: Card) -> None:
    table = card.raw(0, 512)
    assert (table[450], table[510:]) == (FAT32_WITH_LBA, b"\x55\xaa")
    assert card.raw(card.partition(0)[0] + 82, 5) == b"FAT32"
    assert FILES[card.board] <= card.names()


def test_config_txt_starts_u_boot_in_the_right_mode(card: Card) -> None:
    lines = card.read("config.txt").decode("ascii").splitlines()
    # The firmware cuts longer lines, and a line that is added at the end must count for every model.
    assert max(map(len, lines)) <= 98
    assert [line for line in lines if line.startswith("[")][-1] == "[all]"
    settings = dict(line.split("=", 1) for line in lines if line[:1].isalpha())
    assert settings["kernel"] in card.names()
    assert settings["upstream_kernel"] == "1"
    assert settings["arm_64bit"] == str(int(card.board == "pi64"))


def test_each_overlay_applies_to_each_model_and_has_its_drivers(card: Card) -> None:
    offered = [line.split("=")[1] for line in card.read("config.txt").decode().splitlines() if "dtoverlay=" in line]
    assert offered == ["fbarcade-buttons", "fbarcade-ili9341", "fbarcade-ili9486"]
    (modules,) = root_of(card).glob("lib/modules/*")
    tables = [modules / "modules.alias", root_of(card) / "etc/modprobe.d/panels.conf"]
    aliases = [line.split()[1] for table in tables for line in table.read_text().splitlines()]
    if b"/gpio_keys.ko" in (modules / "modules.builtin").read_bytes():
        aliases.append("of:N*T*Cgpio-keys")
    spi = "/soc/spi@7e204000"
    merged = card.file.with_name("merged.dtb")
    for tree in fnmatch.filter(card.names(), "*.dtb"):
        for name in offered:
            run("fdtoverlay", "-i", card.take_out(tree), "-o", merged, card.take_out(f"overlays/{name}.dtbo"))
            for node in ["/fbarcade-buttons"] if "buttons" in name else [spi, f"{spi}/panel", f"{spi}/touchscreen"]:
                assert run("fdtget", "-d", "okay", merged, node, "status") == b"okay\n"
                compatible = run("fdtget", merged, node, "compatible").decode().strip()
                on_spi = node.startswith(f"{spi}/")
                assert (f"spi:{compatible.split(',')[1]}" if on_spi else f"of:N*T*C{compatible}") in aliases


def test_the_root_has_no_way_to_log_in_and_no_network_drivers(card: Card) -> None:
    root = root_of(card)
    units = {unit.name for unit in root.glob("usr/lib/systemd/system/*.service")}
    system = {f"systemd-{name}.service" for name in ["journald", "udevd", "poweroff", "reboot"]}
    assert units == system | {"fbarcade.service", "fbarcade-report.service"}
    assert not (root / "etc/shadow").exists()
    assert not list(root.glob("lib/modules/*/kernel/drivers/net"))
