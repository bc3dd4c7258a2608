"""One seed and script give the same pixels, positions and saves on every processor."""

import random
import shutil
from pathlib import Path

import pytest

from rig.host import AARCH64, ARMV6, ARMV7, WITH_ARMV6, run
from rig.twin import HOST_BINARY

PROCESSORS: dict[str, list[str | Path]] = {
    "aarch64": ["qemu-aarch64", "-cpu", "cortex-a53", AARCH64.binary],
    "armv7": ["qemu-arm", "-cpu", "cortex-a7", ARMV7.binary],
    # This one has VFPv3-D16: no NEON, and only 16 floating-point registers.
    "armv7 with VFPv3-D16": ["qemu-arm", "-cpu", "cortex-r5f", ARMV7.binary],
}
if WITH_ARMV6:
    PROCESSORS["armv6"] = ["qemu-arm", "-cpu", "arm1176", ARMV6.binary]


def script() -> bytes:
    dice = random.Random(1)
    lines = ["dump launcher.raw"]
    for game, buttons in [("2048", "left right up down b y"), ("tetris", "left right left right down a b x y")]:
        lines.append(f"open {game}")
        for step in range(40):
            lines += [f"press {dice.choice(buttons.split())}", f"wait {dice.randrange(20, 200)}", "state"]
            if step % 8 == 0:
                lines.append(f"dump {game}-{step}.raw")
        lines += ["swipe 60 120 180 125 80", "press start", "wait 500", "state", f"dump {game}-paused.raw"]
    return "\n".join(lines).encode()


def results(folder: Path, program: list[str | Path], flags: str) -> dict[str, bytes]:
    folder.mkdir()
    # The standard library parses these numbers, with floating-point code of its own.
    (folder / "config.toml").write_text("[touch]\nmatrix = [0.98, 0.0, 0.01, 0.0, 0.98, 0.01]\n")
    options = f"--seed 7 --state-dir . --config config.toml {flags}"
    printed = run(*program, "replay", "-", *options.split(), stdin=script(), cwd=folder)
    files = {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix in (".raw", ".json")}
    shutil.rmtree(folder)
    return files | {"standard output": printed}


@pytest.mark.parametrize(
    "flags",
    [
        "--size 240x400 --format rgb565 --stride 512",
        "--size 480x320 --format xrgb8888 --rotate 90 --lang zh",
        "--size 320x240 --format bgr888 --rotate 180 --no-touch",
    ],
)
def test_arm_gives_the_same_bytes_as_this_machine(tmp_path: Path, flags: str) -> None:
    expected = results(tmp_path / "run", [HOST_BINARY], flags)
    assert "games.json" in expected and len(set(expected.values())) > 10
    for processor, program in PROCESSORS.items():
        actual = results(tmp_path / "run", program, flags)
        assert [name for name in expected if actual.get(name) != expected[name]] == [], processor
