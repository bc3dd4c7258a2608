//! A panel's backlight, through sysfs.

use std::path::{Path, PathBuf};

use nix::unistd::{AccessFlags, access};

use crate::platform::fs::{entries, read_text};

/// A backlight in `/sys/class/backlight`.
#[derive(Clone, Debug, PartialEq)]
pub struct Backlight {
    /// The file that sets the brightness.
    pub path: PathBuf,
    /// The brightest level: 1 where it is only on or off.
    pub levels: u32,
}

impl Backlight {
    /// The backlight of this sysfs device. If it has none, the best one by type: the kernel
    /// recommends firmware, then platform, then raw.
    pub fn find(root: &Path, display: &Path) -> Option<Backlight> {
        let display = display.canonicalize().ok();
        let all = entries(&root.join("sys/class/backlight")).filter_map(|folder| {
            let levels = read_text(&folder.join("max_brightness")).parse().ok();
            Some((folder, levels.filter(|&levels| levels > 0)?))
        });
        let (folder, levels) = all.min_by_key(|(folder, _)| {
            let owner = folder.join("device").canonicalize().unwrap_or_default();
            let is_own = display.as_ref().is_some_and(|it| owner.starts_with(it));
            let kind = read_text(&folder.join("type"));
            let rank = (!is_own, kind != "firmware", kind != "platform");
            (rank, folder.clone())
        })?;
        let path = folder.join("brightness");
        Some(Backlight { path, levels })
    }

    pub fn is_writable(&self) -> bool {
        access(&self.path, AccessFlags::W_OK).is_ok()
    }

    pub fn level(&self) -> u32 {
        read_text(&self.path).parse().unwrap_or(0)
    }

    /// At least 1, so that a low percentage never turns the light off.
    pub fn level_for(&self, percent: u8) -> u32 {
        let level = (u64::from(self.levels) * u64::from(percent) + 50) / 100;
        level.clamp(1, self.levels.into()) as u32
    }

    pub fn set(&self, level: u32) {
        if let Err(error) = std::fs::write(&self.path, level.to_string()) {
            log::warn!("cannot set {}: {error}", self.path.display());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::linux::fake_root::FakeRoot;

    #[test]
    fn a_percentage_never_turns_the_light_off() {
        let levels_for = |levels| {
            let path = PathBuf::new();
            [0, 1, 50, 100, 255].map(|percent| {
                let path = path.clone();
                Backlight { path, levels }.level_for(percent)
            })
        };
        assert_eq!(levels_for(1), [1; 5]);
        assert_eq!(levels_for(7), [1, 1, 4, 7, 7]);
        assert_eq!(levels_for(255), [1, 3, 128, 255, 255]);
        assert_eq!(levels_for(u32::MAX)[3], u32::MAX);
    }

    #[test]
    fn the_screens_own_backlight_comes_before_any_other() {
        let tree = FakeRoot::new();
        let display = tree.root().join("sys/class/graphics/fb1/device");
        let found = || Backlight::find(tree.root(), &display).map(|light| light.path);
        tree.screen(1, "fb_ili9340", "spi", "fb_ili9340");
        tree.backlight("0-broken", 0, 0);
        assert_eq!(found(), None);
        let raw = tree.backlight("a", 5, 255);
        assert_eq!(found(), Some(raw));
        let firmware = tree.backlight("b", 5, 255);
        tree.file("sys/class/backlight/b/type", "firmware");
        assert_eq!(found(), Some(firmware));
        let own = tree.backlight("c", 1, 1);
        tree.link("sys/class/backlight/c/device", "sys/devices/display1");
        assert_eq!(found(), Some(own));
    }
}
