"""What is shipped beside the program, judged by the tools that will read it."""

import re
import tarfile
from pathlib import Path

import pytest

from rig.host import ARCHITECTURES, ARMV6, CHECKOUT, WITH_ARMV6, Architecture, run

UNIT = CHECKOUT / "systemd/fbarcade.service"
each_architecture = pytest.mark.parametrize("arch", ARCHITECTURES + [ARMV6] * WITH_ARMV6, ids=lambda arch: arch.name)


def test_the_unit_rates_1_0_or_better() -> None:
    report = run("systemd-analyze", "security", "--offline=true", "--no-pager", UNIT).decode()
    (exposure,) = re.findall(r"Overall exposure level for fbarcade.service: ([\d.]+)", report)
    assert float(exposure) <= 1.0, report


@each_architecture
def test_the_binary_is_static(arch: Architecture) -> None:
    assert b"INTERP" not in run("readelf", "--program-headers", arch.binary)
    assert b"NEEDED" not in run("readelf", "--dynamic", arch.binary)


@each_architecture
def test_the_binary_loads_on_a_kernel_with_16_kib_pages(arch: Architecture) -> None:
    headers = run("readelf", "--program-headers", "--wide", arch.binary).decode().splitlines()
    alignments = {int(line.split()[-1], 16) for line in headers if line.split()[:1] == ["LOAD"]}
    assert min(alignments) >= 16 << 10


@each_architecture
def test_lintian_finds_no_errors(arch: Architecture) -> None:
    run("lintian", "--fail-on", "error", arch.deb)
    assert run("dpkg-deb", "--field", arch.deb, "Architecture").decode().strip() == arch.debian
    assert run("dpkg-deb", "--info", arch.deb, "conffiles").split() == [b"/etc/fbarcade/config.toml"]


@each_architecture
def test_the_tarball_has_the_whole_overlay_and_is_safe_to_unpack_over_a_root(arch: Architecture) -> None:
    overlay = CHECKOUT / "rootfs-overlay"
    expected = {str(path.relative_to(overlay)) for path in overlay.rglob("*")} | {
        "usr/bin/fbarcade",
        "usr/lib/systemd/system/fbarcade.service",
        "usr/share/fbarcade/NotoSansSC-Bold-extra.otf",
        "usr/share/man/man6/fbarcade.6.gz",
        *(f"usr/share/fbarcade/licences/{name}" for name in ["LICENSE-MIT", "LICENSE-APACHE", "OFL.txt"]),
    }
    with tarfile.open(arch.tarball) as tarball:
        assert expected <= set(tarball.getnames())
        for member in tarball:
            assert member.name.split("/")[0] in ("etc", "usr")
            assert (member.uid, member.gid) == (0, 0), member.name
            assert member.mode == 0o755 or not member.isdir(), member.name


def test_the_raspberry_pi_overlay_applies_and_its_parameters_agree(tmp_path: Path) -> None:
    run("tar", "--extract", "--file", ARCHITECTURES[0].tarball, "--directory", tmp_path, "usr/share/fbarcade")
    overlay = tmp_path / "usr/share/fbarcade/fbarcade-buttons.dtbo"
    base, merged = tmp_path / "base.dtb", tmp_path / "merged.dtb"
    run("dtc", "-@", "-o", base, stdin=b"/dts-v1/; / { gpio: gpio { gpio-controller; #gpio-cells = <2>; }; };")
    run("fdtoverlay", "--input", base, "--output", merged, overlay)

    def cells(node: str, name: str) -> list[int]:
        return [int(cell) for cell in run("fdtget", merged, node, name).split()]

    codes = {"up": 544, "down": 545, "left": 546, "right": 547, "start": 315, "select": 314}
    codes |= {"a": 304, "b": 305, "x": 307, "y": 308}
    active_low_and_pulled_up = 1 | 16
    pins = {}
    for button, code in codes.items():
        node = f"/fbarcade-buttons/{button}"
        controller, pins[button], flags = cells(node, "gpios")
        assert ([controller], flags) == (cells("/gpio", "phandle"), active_low_and_pulled_up)
        assert cells(node, "linux,code") == [code]
        parameter = bytes(int(byte) for byte in run("fdtget", "-tbu", overlay, "/__overrides__", button).split())
        assert parameter[4:] == b"gpios:4\0"
    assert len(set(pins.values())) == len(codes)

    # A pin group would claim its pins whether or not their buttons are enabled.
    assert b"pinctrl" not in run("dtc", "--quiet", "-I", "dtb", merged)
    enabled = [it for it in codes if run("fdtget", "-d", "okay", merged, f"/fbarcade-buttons/{it}", "status") == b"okay\n"]
    assert enabled == ["up", "down", "left", "right", "a", "b"]
    used_by_panels = {7, 8, 9, 10, 11, 17, 18, 22, 24, 25}
    assert not used_by_panels & {pins[button] for button in enabled}
