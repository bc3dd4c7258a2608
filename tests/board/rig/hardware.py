"""What is wired to the board: its screens, buttons and backlight."""

from dataclasses import dataclass
from pathlib import Path

from .host import Architecture, run


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    format: str
    stride: int

    @property
    def row_bytes(self) -> int:
        return self.width * (2 if self.format == "rgb565" else 4)


# virtio-gpu, whose framebuffer is emulated over DRM as on most boards.
GPU = Screen(800, 480, "xrgb8888", 3200)
# simple-framebuffer, in the last 16 MiB of memory.
PADDED_PANEL = Screen(240, 400, "rgb565", 512)
PANEL_ADDRESS = 0x5F00_0000

GPIO_DATA_REGISTER = 0x0903_03FC
# Each button's pin and evdev code. Pin 3 is the machine's own power key.
GPIO_BUTTONS = {"up": (0, 544), "down": (1, 545), "left": (2, 546), "right": (4, 547), "a": (5, 304), "b": (6, 305)}
BACKLIGHT_PIN = 7


def machine_options(kernel: Architecture) -> list[str]:
    """The options that decide what is in the device tree."""
    return [
        *(kernel.emulator, "-machine", kernel.machine, "-cpu", kernel.cpu, "-m", "512"),
        *("-accel", "tcg", "-nodefaults", "-display", "none"),
    ]


def write_device_tree(dtb: Path, kernel: Architecture, *, with_panel: bool) -> None:
    run(*machine_options(kernel), "-machine", f"dumpdtb={dtb}")
    source = run("dtc", "--quiet", "-I", "dtb", dtb).decode() + _gpio_nodes()
    if with_panel:
        source += _panel_nodes()
    run("dtc", "--quiet", "-O", "dtb", "-o", dtb, stdin=source.encode())


def _gpio_nodes() -> str:
    # The buttons join the power key's device, as on a Picade, so grabbing them takes that key too.
    keys = "".join(
        f"{name} {{ gpios = <&gpio {pin} 0>; linux,code = <{code}>; }};" for name, (pin, code) in GPIO_BUTTONS.items()
    )
    return f"""/ {{
        gpio: pl061@9030000 {{ }};
        gpio-keys {{ {keys} }};
        backlight {{ compatible = "gpio-backlight"; gpios = <&gpio {BACKLIGHT_PIN} 0>; default-on; }};
    }};"""


def _panel_nodes() -> str:
    panel = PADDED_PANEL
    return f"""/ {{
        reserved-memory {{
            #address-cells = <2>;
            #size-cells = <2>;
            ranges;
            panel@{PANEL_ADDRESS:x} {{ reg = <0 {PANEL_ADDRESS} 0 0x100000>; no-map; }};
        }};
        framebuffer@{PANEL_ADDRESS:x} {{
            compatible = "simple-framebuffer";
            reg = <0 {PANEL_ADDRESS} 0 {panel.stride * panel.height}>;
            width = <{panel.width}>;
            height = <{panel.height}>;
            stride = <{panel.stride}>;
            format = "r5g6b5";
        }};
    }};"""
