#!/bin/sh
# Runs on the board, where scripts/deploy has put it in a temporary folder beside a package.
set -eu
[ "$(id -u)" = 0 ] || exec sudo sh "$0"
upload=$(dirname "$0")
trap 'rm -rf "$upload"' EXIT

install_tarball() {
    config=etc/fbarcade/config.toml
    [ ! -e "/$config" ] || cp -p "/$config" "$upload/config.toml"
    gzip -dc "$upload/fbarcade-overlay.tar.gz" | tar -x -C /
    [ ! -e "$upload/config.toml" ] || cp -p "$upload/config.toml" "/$config"
    systemd-sysusers fbarcade.conf
    udevadm control --reload
    udevadm trigger --action=add --settle -s backlight -s drm -s graphics -s input
    /lib/systemd/systemd-sysctl 90-fbarcade.conf
    systemctl daemon-reload
    systemctl restart fbarcade.service
}

if [ -e "$upload/fbarcade.deb" ]; then
    dpkg --force-confold --install "$upload/fbarcade.deb"
    # The package has started it, unless it had been disabled.
    systemctl enable --quiet --now fbarcade.service
else
    install_tarball
fi
sync
fbarcade doctor
