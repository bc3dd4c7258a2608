"""A card that was written from one of scripts/image's images, as a laptop sees it."""

import lzma
import struct
import subprocess
from pathlib import Path

from .host import TARGET, run
from .twin import Saves

SECTOR = 512


class Card:
    def __init__(self, file: Path, board: str) -> None:
        self.file = file
        self.board = board
        self.release = TARGET / f"dist/fbarcade-{board}.update"
        with lzma.open(TARGET / f"dist/fbarcade-{board}.img.xz") as image, open(file, "wb") as card:
            while chunk := image.read(1 << 20):
                card.write(chunk)
        (boot_start, _), (self._saves_start, self._saves_size) = (self._partition(n) for n in range(2))
        self.fat = f"{file}@@{boot_start}"

    def _partition(self, index: int) -> tuple[int, int]:
        start, sectors = struct.unpack("<II", self._bytes(454 + 16 * index, 8))
        return start * SECTOR, sectors * SECTOR

    def _bytes(self, start: int, size: int) -> bytes:
        with open(self.file, "rb") as card:
            card.seek(start)
            return card.read(size)

    def names(self) -> set[str]:
        listing = run("mdir", "-i", self.fat, "-b", "-/", "::")
        return {line.removeprefix("::/") for line in listing.decode().splitlines()}

    def read(self, name: str) -> bytes:
        return run("mcopy", "-i", self.fat, f"::{name}", "-")

    def write(self, name: str, content: bytes) -> None:
        run("mcopy", "-i", self.fat, "-o", "-", f"::{name}", stdin=content)

    def take_out(self, name: str) -> Path:
        """Copies a file to beside the card."""
        file = self.file.with_name(Path(name).name)
        file.write_bytes(self.read(name))
        return file

    def fat_is_clean(self) -> bool:
        """Linux marks a FAT partition for as long as it is mounted for writing."""
        return not self._bytes(self._partition(0)[0] + 65, 1)[0] & 1

    def saves(self) -> Saves:
        """The games that a start would find if the power were cut now."""
        copy = self.file.with_name("saves.ext4")
        copy.write_bytes(self._bytes(self._saves_start, self._saves_size))
        # The newest are still in the journal. Its exit status tells only what it repaired.
        subprocess.run(["e2fsck", "-y", copy], capture_output=True, check=False)
        games = run("debugfs", "-R", "cat games.json", copy) or run("debugfs", "-R", "cat games.json.bak", copy)
        copy.unlink()
        return {"games.json": games} if games else {}

    def ruin_saves(self) -> None:
        with open(self.file, "r+b") as card:
            card.seek(self._saves_start)
            card.write(b"\x5a" * self._saves_size)
