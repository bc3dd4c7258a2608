//! Watches `/dev`, to know when to scan for displays, input devices and sound cards again.

use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};

use crate::Millis;

/// After it sets a node's permissions, udev still has to write its database and set the backlight's
/// permissions. We get no event for those, so each change causes a second scan after this delay.
const RESCAN_DELAY: Millis = 500;

/// How often the devices are scanned on a kernel without inotify.
const POLL_INTERVAL: Millis = 2000;

/// A node appears first, and gets its permissions a moment later.
const CHANGES: AddWatchFlags = AddWatchFlags::IN_CREATE
    .union(AddWatchFlags::IN_DELETE)
    .union(AddWatchFlags::IN_MOVE)
    .union(AddWatchFlags::IN_ATTRIB);

/// Says when to scan for devices: after a change in `/dev`, or regularly if that cannot be watched.
pub struct Hotplug {
    inotify: Option<Inotify>,
    dev: PathBuf,
    next_scan: Option<Millis>,
}

impl Hotplug {
    pub fn new(root: &Path, now: Millis) -> Self {
        let dev = root.join("dev");
        let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC)
            .and_then(|it| it.add_watch(&dev, CHANGES).and(Ok(it)));
        if let Err(error) = inotify {
            log::warn!(
                "cannot watch /dev with inotify ({error}), so new devices are found by polling"
            );
        }
        let hotplug = Hotplug {
            next_scan: inotify.is_err().then_some(now + POLL_INTERVAL),
            inotify: inotify.ok(),
            dev,
        };
        hotplug.watch_subfolders();
        hotplug
    }

    /// Each exists only while it holds a device. The watch on `/dev` sees it appear.
    fn watch_subfolders(&self) {
        let Some(inotify) = &self.inotify else { return };
        for folder in ["input", "dri", "graphics", "snd"] {
            _ = inotify.add_watch(&self.dev.join(folder), CHANGES);
        }
    }

    /// The descriptor that becomes readable after a change.
    pub fn source(&self) -> Option<BorrowedFd<'_>> {
        self.inotify.as_ref().map(Inotify::as_fd)
    }

    pub fn has_changes(&mut self, now: Millis) -> bool {
        let batches = std::iter::from_fn(|| self.inotify.as_ref()?.read_events().ok());
        let has_changes = batches.count() > 0;
        if has_changes {
            self.watch_subfolders();
            self.scan_later(now);
        }
        has_changes
    }

    pub fn scan_later(&mut self, now: Millis) {
        self.next_scan = Some(now + RESCAN_DELAY);
    }

    /// Makes sure that there is a scan at this time or before it.
    pub fn scan_by(&mut self, time: Millis) {
        self.next_scan = Some(self.next_scan.map_or(time, |next| next.min(time)));
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.next_scan
    }

    pub fn is_due(&mut self, now: Millis) -> bool {
        let is_due = self.next_scan.take_if(|due| *due <= now).is_some();
        if self.inotify.is_none() {
            self.scan_by(now + POLL_INTERVAL);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::super::fake_root::FakeRoot;
    use super::*;

    #[test]
    fn new_nodes_and_permissions_are_seen_even_in_a_folder_that_was_created_later() {
        let tree = FakeRoot::new();
        tree.file("dev/null", "");
        let mut hotplug = Hotplug::new(tree.root(), 0);
        assert!(!hotplug.has_changes(0));
        for _ in 0..2 {
            let node = tree.file("dev/input/event0", "");
            assert!(hotplug.has_changes(0));
            fs::set_permissions(&node, fs::Permissions::from_mode(0o660)).unwrap();
            assert!(hotplug.has_changes(0));
            fs::write(&node, "writing is not a change").unwrap();
            assert!(!hotplug.has_changes(0));
            fs::remove_dir_all(node.parent().unwrap()).unwrap();
            assert!(hotplug.has_changes(0));
        }
    }

    #[test]
    fn where_dev_cannot_be_watched_it_is_scanned_every_two_seconds() {
        let mut hotplug = Hotplug::new(FakeRoot::new().root(), 0);
        assert!(hotplug.source().is_none());
        let scans = (0..7000).filter(|&now| hotplug.is_due(now));
        assert_eq!(Vec::from_iter(scans), [2000, 4000, 6000]);
    }

    #[test]
    fn a_change_causes_exactly_one_later_scan() {
        let tree = FakeRoot::new();
        tree.file("dev/null", "");
        let mut hotplug = Hotplug::new(tree.root(), 0);
        assert_eq!(hotplug.deadline(), None);
        tree.file("dev/fb1", "");
        assert!(hotplug.has_changes(1000));
        assert!(!hotplug.is_due(1499));
        assert!(hotplug.is_due(1500));
        assert_eq!(hotplug.deadline(), None);
    }
}
