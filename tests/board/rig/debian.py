"""Debian for the board: a kernel, an initramfs and a root, made without running any ARM code."""

import hashlib
import shutil
from pathlib import Path

from .host import CACHE, Architecture, locked, run

GUEST_FILES = Path(__file__).parent / "guest"

PACKAGES = [
    "base-files",
    "base-passwd",
    "busybox-static",
    "coreutils",
    "dash",
    "dbus",
    "kmod",
    "mount",
    "systemd",
    "systemd-sysv",
    "udev",
    "util-linux",
    "diffutils",
    "dpkg",
    "dropbear-bin",
    "grep",
    "gzip",
    "init-system-helpers",
    "libc-bin",
    "perl-base",
    "sed",
    "sudo",
    "tar",
    "evemu-tools",
    "alsa-utils",
]
# The initramfs loads the first lot, and udev or a test the second.
EARLY_MODULES = ["virtio_mmio", "virtio_blk", "virtio_console", "crc32c_generic", "ext4", "virtio_gpu"]
LATE_MODULES = ["evdev", "virtio_input", "gpio_keys", "gpio_backlight", "uinput", "virtio_net", "xhci_pci", "snd_usb_audio"]

# Every process costs a tenth of a second under emulation, so what no kiosk needs is left out.
UDEV_RULES_KEPT = ["50-udev-default.rules", "60-input-id.rules", "70-power-switch.rules", "80-drivers.rules"]
UNITS_MASKED = [
    "dev-hugepages.mount",
    "dev-mqueue.mount",
    "sys-fs-fuse-connections.mount",
    "sys-kernel-config.mount",
    "sys-kernel-debug.mount",
    "sys-kernel-tracing.mount",
    "proc-sys-fs-binfmt_misc.automount",
    "dbus.service",
    "dbus.socket",
    "getty-static.service",
    "kmod-static-nodes.service",
    "ldconfig.service",
    "modprobe@.service",
    "systemd-binfmt.service",
    "systemd-firstboot.service",
    "systemd-journal-catalog-update.service",
    "systemd-journal-flush.service",
    "systemd-logind.service",
    "systemd-modules-load.service",
    "systemd-random-seed.service",
    "systemd-remount-fs.service",
    "systemd-tmpfiles-setup-dev.service",
    "systemd-tmpfiles-setup.service",
    "systemd-update-utmp.service",
    "systemd-update-utmp-runlevel.service",
    "systemd-sysusers.service",
    "systemd-user-sessions.service",
    "timers.target",
]


def system(arch: Architecture) -> Path:
    """A folder with `vmlinuz`, `initramfs`, `modules/` and `root/`, remade when its recipe changes."""
    recipe = [Path(__file__), *sorted(path for path in GUEST_FILES.rglob("*") if path.is_file())]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in recipe)).hexdigest()
    folder = CACHE / arch.debian
    stamp = folder / digest
    with locked(arch.debian):
        if not stamp.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            _extract(arch, folder / "root")
            _take_out_kernel(folder)
            _configure(arch, folder / "root")
            stamp.touch()
    return folder


def _extract(arch: Architecture, root: Path) -> None:
    merge_usr = 'for d in bin sbin lib; do mkdir -p "$1/usr/$d"; ln -s "usr/$d" "$1/$d"; done'
    run(
        "mmdebstrap",
        "--mode=chrootless",
        "--variant=extract",
        "--skip=check/qemu",
        f"--arch={arch.debian}",
        f"--include={','.join([arch.kernel_package, *PACKAGES])}",
        f"--setup-hook={merge_usr}",
        "bookworm",
        root,
    )
    for unread in ["doc", "locale", "man"]:
        shutil.rmtree(root / "usr/share" / unread)


def _take_out_kernel(folder: Path) -> None:
    """Keeps the kernel apart from the root, so that a 32-bit root can boot on the 64-bit one."""
    root = folder / "root"
    (image,) = (root / "boot").glob("vmlinuz-*")
    image.rename(folder / "vmlinuz")
    version = image.name.removeprefix("vmlinuz-")
    run("depmod", "--basedir", root, version)

    def with_dependencies(names: list[str]) -> list[Path]:
        plan = run("modprobe", "--dirname", root, "--set-version", version, "--show-depends", "--all", *names)
        steps = [line.split() for line in plan.decode().splitlines()]
        return list(dict.fromkeys(Path(step[1]) for step in steps if step[0] == "insmod"))

    early = with_dependencies(EARLY_MODULES)
    _pack_initramfs(folder, early)

    kept = folder / "modules/lib/modules" / version
    kept.mkdir(parents=True)
    for file in [*early, *with_dependencies(LATE_MODULES), *root.glob("lib/modules/*/modules.[bo]*")]:
        shutil.copy(file, kept)
    run("depmod", "--basedir", folder / "modules", version)
    shutil.rmtree(root / "usr/lib/modules")


def _pack_initramfs(folder: Path, modules: list[Path]) -> None:
    tree = folder / "initramfs.d"
    (tree / "modules").mkdir(parents=True)
    shutil.copy(folder / "root/bin/busybox", tree)
    shutil.copy(GUEST_FILES / "init", tree)
    for order, module in enumerate(modules):
        shutil.copy(module, tree / f"modules/{order:02}-{module.name}")
    archive = run("cpio", "--create", "--format=newc", "--owner=0:0", stdin=run("find", cwd=tree), cwd=tree)
    (folder / "initramfs").write_bytes(archive)
    shutil.rmtree(tree)


def _configure(arch: Architecture, root: Path) -> None:
    """Does what the packages' own scripts would have done, and adds the rig's shell."""
    for table in ["passwd", "group"]:
        shutil.copy(root / f"usr/share/base-passwd/{table}.master", root / "etc" / table)
    shutil.copytree(GUEST_FILES / "etc", root / "etc", dirs_exist_ok=True)
    (root / "etc/machine-id").write_text("fba7cadefba7cadefba7cadefba7cade\n")
    (root / "etc/hostname").write_text("board\n")
    (root / "usr/bin/sudo").chmod(0o4755)
    for name in ["dev", "proc", "run", "sys"]:
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()

    units = root / "etc/systemd/system"
    for target, unit, file in [
        ("getty", "getty@tty1", "/usr/lib/systemd/system/getty@.service"),
        ("multi-user", "rig-shell", "../rig-shell.service"),
    ]:
        (units / f"{target}.target.wants").mkdir(exist_ok=True)
        (units / f"{target}.target.wants/{unit}.service").symlink_to(file)
    for unit in UNITS_MASKED:
        (units / unit).symlink_to("/dev/null")
    for generator in (root / "usr/lib/systemd/system-generators").iterdir():
        if generator.name != "systemd-fstab-generator":
            generator.unlink()
    for rules in (root / "usr/lib/udev/rules.d").iterdir():
        if rules.name not in UDEV_RULES_KEPT:
            rules.unlink()

    # dpkg must know that what our package depends on is there.
    database = root / "var/lib/dpkg"
    (database / "info").mkdir(parents=True, exist_ok=True)
    with open(database / "status", "w") as status:
        for package in ["systemd", "udev"]:
            (database / f"info/{package}.list").touch()
            status.write(
                f"Package: {package}\nStatus: install ok installed\nVersion: 252\n"
                f"Architecture: {arch.debian}\nMaintainer: Debian\nDescription: {package}\n\n"
            )
