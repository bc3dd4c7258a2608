"""A card that was written from one of scripts/image's images, as a laptop sees it."""

import lzma
import shutil
import struct
import subprocess
from pathlib import Path

from .host import AARCH64, ARMV7, CHECKOUT, TARGET, locked, run
from .twin import Saves

SECTOR = 512


def make_image(board: str) -> Path:
    """Runs scripts/image, unless the image is newer than all that it is made from."""
    image = TARGET / f"dist/fbarcade-{board}.img.xz"
    overlay = (ARMV7 if board == "pi2" else AARCH64).tarball
    sources = [overlay, *CHECKOUT.glob("image/**/*"), *CHECKOUT.glob("scripts/**/image*")]
    with locked(f"image-{board}"):
        if not image.exists() or any(source.stat().st_mtime > image.stat().st_mtime for source in sources):
            run("env", f"FBARCADE_OVERLAY={overlay}", "scripts/image", board)
    return image


class Card:
    def __init__(self, folder: Path, board: str) -> None:
        self.file = folder / "card.img"
        self.board = board
        self.release = TARGET / f"dist/fbarcade-{board}.update"
        with lzma.open(make_image(board)) as image, open(self.file, "wb") as card:
            shutil.copyfileobj(image, card)
        (boot_start, _), (self._saves_start, self._saves_size) = (self.partition(n) for n in range(2))
        self.fat = f"{self.file}@@{boot_start}"

    def partition(self, index: int) -> tuple[int, int]:
        start, sectors = struct.unpack("<II", self.raw(454 + 16 * index, 8))
        return start * SECTOR, sectors * SECTOR

    def raw(self, start: int, size: int) -> bytes:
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
        return not self.raw(self.partition(0)[0] + 65, 1)[0] & 1

    def saves(self) -> Saves:
        """The games that a start would find if the power were cut now."""
        copy = self.file.with_name("saves.ext4")
        copy.write_bytes(self.raw(self._saves_start, self._saves_size))
        # The newest are still in the journal. Its exit status tells only what it repaired.
        subprocess.run(["e2fsck", "-y", copy], capture_output=True, check=False)
        games = run("debugfs", "-R", "cat games.json", copy) or run("debugfs", "-R", "cat games.json.bak", copy)
        copy.unlink()
        return {"games.json": games} if games else {}

    def ruin_saves(self) -> None:
        with open(self.file, "r+b") as card:
            card.seek(self._saves_start)
            card.write(b"\x5a" * self._saves_size)
