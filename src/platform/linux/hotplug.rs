//! Watches `/dev`, to know when to scan for screens, input devices and sound cards again.

use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};

use crate::Millis;

/// After it sets a node's permissions, udev still has to write its database and set the backlight's
/// permissions. We get no event for those, so each change causes a second scan after this delay.
const RESCAN_DELAY: Millis = 500;

/// A node appears first, and gets its permissions a moment later.
const CHANGES: AddWatchFlags = AddWatchFlags::IN_CREATE
    .union(AddWatchFlags::IN_DELETE)
    .union(AddWatchFlags::IN_MOVE)
    .union(AddWatchFlags::IN_ATTRIB);

pub struct Hotplug {
    inotify: Inotify,
    subfolders: [PathBuf; 3],
    next_scan: Option<Millis>,
}

impl Hotplug {
    pub fn new(root: &Path) -> nix::Result<Self> {
        let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC)?;
        inotify.add_watch(&root.join("dev"), CHANGES)?;
        let hotplug = Hotplug {
            inotify,
            subfolders: ["dev/input", "dev/dri", "dev/snd"].map(|it| root.join(it)),
            next_scan: None,
        };
        hotplug.watch_subfolders();
        Ok(hotplug)
    }

    /// Each exists only while it holds a device. The watch on `/dev` sees it appear.
    fn watch_subfolders(&self) {
        for folder in &self.subfolders {
            _ = self.inotify.add_watch(folder, CHANGES);
        }
    }

    pub fn has_changes(&mut self, now: Millis) -> bool {
        let has_changes = std::iter::from_fn(|| self.inotify.read_events().ok()).count() > 0;
        if has_changes {
            self.watch_subfolders();
            self.scan_later(now);
        }
        has_changes
    }

    pub fn scan_later(&mut self, now: Millis) {
        self.next_scan = Some(now + RESCAN_DELAY);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.next_scan
    }

    pub fn is_due(&mut self, now: Millis) -> bool {
        self.next_scan.take_if(|due| *due <= now).is_some()
    }
}

impl AsFd for Hotplug {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.inotify.as_fd()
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
        let mut hotplug = Hotplug::new(tree.root()).unwrap();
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
    fn a_change_causes_exactly_one_later_scan() {
        let tree = FakeRoot::new();
        tree.file("dev/null", "");
        let mut hotplug = Hotplug::new(tree.root()).unwrap();
        assert_eq!(hotplug.deadline(), None);
        tree.file("dev/fb1", "");
        assert!(hotplug.has_changes(1000));
        assert!(!hotplug.is_due(1499));
        assert!(hotplug.is_due(1500));
        assert_eq!(hotplug.deadline(), None);
    }
}
