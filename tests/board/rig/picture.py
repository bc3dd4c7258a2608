"""Framebuffer bytes, compared and written out for a person to look at."""

from dataclasses import dataclass, field
from pathlib import Path

from .hardware import Screen


@dataclass(frozen=True)
class Picture:
    """The pixels in the screen's own format, without padding or unused bytes."""

    screen: Screen
    pixels: bytes = field(repr=False)

    @staticmethod
    def from_framebuffer(screen: Screen, memory: bytes) -> "Picture":
        rows = b"".join(memory[y * screen.stride :][: screen.row_bytes] for y in range(screen.height))
        if screen.format == "rgb565":
            return Picture(screen, rows)
        rgb = bytearray(screen.width * screen.height * 3)
        rgb[0::3], rgb[1::3], rgb[2::3] = rows[2::4], rows[1::4], rows[0::4]
        return Picture(screen, bytes(rgb))

    @staticmethod
    def from_ppm(screen: Screen, ppm: bytes) -> "Picture":
        return Picture(screen, ppm.split(b"\n", 3)[3])

    def save_ppm(self, file: Path) -> None:
        rgb = self.pixels
        if self.screen.format == "rgb565":
            words = memoryview(rgb).cast("H")
            rgb = bytes(channel for w in words for channel in (w >> 8 & 0xF8, w >> 3 & 0xFC, w << 3 & 0xF8))
        file.write_bytes(f"P6\n{self.screen.width} {self.screen.height}\n255\n".encode() + rgb)
