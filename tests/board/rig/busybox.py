"""Files that make a board boot with BusyBox's init, set up as docs/install.md says."""

from .kiosk import STATE_FOLDER

WITHOUT_SYSTEMD = {
    "/usr/sbin/init": b"""#!/bin/busybox sh
mount -t devtmpfs dev /dev && mount -t proc proc /proc && mount -t sysfs sys /sys
/sbin/modprobe --all evdev virtio_input gpio_keys
exec /bin/busybox init
""",
    "/etc/inittab": b"""
::once:/bin/sh -c 'set -- /dev/vport*; exec <>$1 >&0 2>&0; echo rig-shell-ready; exec sh'
tty1::respawn:/usr/bin/fbarcade-kiosk
""",
    "/usr/bin/fbarcade-kiosk": f"""#!/bin/sh
FBARCADE_SERVICE=1 fbarcade run --state-dir {STATE_FOLDER} 2>>/run/fbarcade.log
case $? in
10) busybox poweroff ;;
11) busybox reboot ;;
esac
""".encode(),
}
