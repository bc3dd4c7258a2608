"""The same program on this machine, run by `replay`, says what the board ought to show and save."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .hardware import Screen
from .host import TARGET, run
from .picture import Picture

HOST_BINARY = TARGET / "debug/fbarcade"

# The JSON files of a state folder, by name.
Saves = dict[str, bytes]


def read_saves(folder: Path) -> Saves:
    return {file.name: file.read_bytes() for file in folder.glob("*.json")}


@dataclass(frozen=True)
class Outcome:
    states: list[dict[str, Any]]
    picture: Picture
    saves: Saves

    @property
    def state(self) -> dict[str, Any]:
        return self.states[-1]


def rehearse(screen: Screen, saves: Saves, script: list[str], *flags: str) -> Outcome:
    """Runs the script on a copy of the saves, and looks at how it ends."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, content in saves.items():
            (folder / name).write_bytes(content)
        output = run(
            *(HOST_BINARY, "replay", "-", "--state-dir", ".", "--size", f"{screen.width}x{screen.height}"),
            *("--format", screen.format, "--stride", str(screen.stride), *flags),
            stdin="\n".join([*script, "state", "dump frame"]).encode(),
            cwd=folder,
        )
        return Outcome(
            states=[json.loads(line) for line in output.splitlines()],
            picture=Picture.from_framebuffer(screen, (folder / "frame").read_bytes()),
            saves=read_saves(folder),
        )
