//! Tells when to look for screens and input devices again.

use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};

use crate::Millis;

/// udev writes its database and opens up the backlight after it has set a node's permissions,
/// and tells inotify of neither. So each change gets one more look, this much later.
const SETTLING: Millis = 500;

/// A node appears first, and gets its permissions a moment later.
const CHANGES: AddWatchFlags = AddWatchFlags::IN_CREATE
    .union(AddWatchFlags::IN_DELETE)
    .union(AddWatchFlags::IN_MOVE)
    .union(AddWatchFlags::IN_ATTRIB);

pub struct Hotplug {
    inotify: Inotify,
    input_folder: PathBuf,
    second_look: Option<Millis>,
}

impl Hotplug {
    pub fn new(root: &Path) -> nix::Result<Self> {
        let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC)?;
        inotify.add_watch(&root.join("dev"), CHANGES)?;
        let hotplug = Hotplug {
            inotify,
            input_folder: root.join("dev/input"),
            second_look: None,
        };
        hotplug.watch_inputs();
        Ok(hotplug)
    }

    /// The folder exists only while there is an input device; `/dev` tells when it comes.
    fn watch_inputs(&self) {
        _ = self.inotify.add_watch(&self.input_folder, CHANGES);
    }

    pub fn has_news(&mut self, now: Millis) -> bool {
        let has_news = std::iter::from_fn(|| self.inotify.read_events().ok()).count() > 0;
        if has_news {
            self.watch_inputs();
            self.look_soon(now);
        }
        has_news
    }

    pub fn look_soon(&mut self, now: Millis) {
        self.second_look = Some(now + SETTLING);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.second_look
    }

    pub fn is_due(&mut self, now: Millis) -> bool {
        self.second_look.take_if(|due| *due <= now).is_some()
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

    use super::super::tree::FakeTree;
    use super::*;

    #[test]
    fn nodes_and_their_permissions_are_news_even_in_a_folder_that_came_late() {
        let tree = FakeTree::new();
        tree.file("dev/null", "");
        let mut hotplug = Hotplug::new(tree.root()).unwrap();
        assert!(!hotplug.has_news(0));
        for _ in 0..2 {
            let node = tree.file("dev/input/event0", "");
            assert!(hotplug.has_news(0));
            fs::set_permissions(&node, fs::Permissions::from_mode(0o660)).unwrap();
            assert!(hotplug.has_news(0));
            fs::write(&node, "use is no news").unwrap();
            assert!(!hotplug.has_news(0));
            fs::remove_dir_all(node.parent().unwrap()).unwrap();
            assert!(hotplug.has_news(0));
        }
    }

    #[test]
    fn news_gets_one_second_look_and_then_all_is_quiet() {
        let tree = FakeTree::new();
        tree.file("dev/null", "");
        let mut hotplug = Hotplug::new(tree.root()).unwrap();
        assert_eq!(hotplug.deadline(), None);
        tree.file("dev/fb1", "");
        assert!(hotplug.has_news(1000));
        assert!(!hotplug.is_due(1499));
        assert!(hotplug.is_due(1500));
        assert_eq!(hotplug.deadline(), None);
    }
}
