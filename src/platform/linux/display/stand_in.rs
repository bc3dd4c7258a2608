//! Which display to play on while the one that the configuration names is absent.

use std::io::{BufRead, BufReader};
use std::path::Path;

use super::choice::{self, Candidate, DisplayRank};
use super::{fbdev, kms};
use crate::Millis;
use crate::platform::linux::sysfs::Node;
use crate::platform::service::processes::Process;

/// How long the named display's driver is given to load, and how long other displays are watched.
const PATIENCE: Millis = 5000;

/// The wait for a named display. Meanwhile it watches whether anybody draws on the others.
pub struct Wait {
    pub until: Millis,
    /// A checksum of each framebuffer's pixels at the start of the wait.
    pictures: Vec<(Node, Option<u32>)>,
}

impl Wait {
    pub fn start(root: &Path, now: Millis) -> Wait {
        let framebuffers = candidates(root).into_iter().filter(|it| !it.is_connector);
        Wait {
            until: now + PATIENCE,
            pictures: framebuffers.map(|it| picture(&it)).collect(),
        }
    }

    /// The displays that no other program has, with the best first.
    ///
    /// The service's sandbox hides other users' processes. There, only a picture that has changed
    /// during the wait reveals a program that draws on a framebuffer.
    pub fn free_displays(&self, root: &Path) -> Vec<Candidate> {
        let others = Process::others(root);
        let is_free = |display: &Candidate| {
            let card = display.card(root);
            if card.is_some_and(|card| kms::has_other_master(&card.path)) {
                return false;
            }
            let paths = std::slice::from_ref(&display.node.path);
            let is_held = || others.iter().any(|it| it.holds(paths));
            display.is_connector || (!is_held() && self.pictures.contains(&picture(display)))
        };
        candidates(root).into_iter().filter(is_free).collect()
    }
}

/// The displays that may stand in. A status display is too small, and has a job of its own.
pub fn candidates(root: &Path) -> Vec<Candidate> {
    let mut all = choice::choose(root, None).unwrap_or_default();
    all.retain(|it| it.kind != DisplayRank::Tiny);
    all
}

fn picture(framebuffer: &Candidate) -> (Node, Option<u32>) {
    (framebuffer.node.clone(), checksum(&framebuffer.node.path))
}

/// Covers the memory as far as the end of the visible picture. A driver may have far more.
fn checksum(path: &Path) -> Option<u32> {
    let (framebuffer, geometry) = fbdev::probe(path).ok()?;
    let pixels = std::io::Read::take(&framebuffer.file, geometry.visible.end as u64);
    let (mut pixels, mut sum) = (BufReader::new(pixels), crc32fast::Hasher::new());
    while let chunk @ [_, ..] = pixels.fill_buf().ok()? {
        sum.update(chunk);
        let length = chunk.len();
        pixels.consume(length);
    }
    Some(sum.finalize())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::linux::fake_root::FakeRoot;

    #[test]
    fn a_status_display_and_one_that_another_program_has_never_stand_in() {
        let tree = FakeRoot::new();
        let nodes = [0, 1, 2, 3].map(|number| tree.screen(number, "lcd", "platform", "lcd"));
        tree.file("sys/class/graphics/fb0/virtual_size", "128,64");
        tree.link("proc/70000001/fd/3", "dev/fb1");
        let mapping = format!("b6f00000-b6f80000 rw-s 0 00:06 97   {}", nodes[2].display());
        tree.file("proc/70000002/maps", &mapping);
        tree.link(&format!("proc/{}/fd/3", std::process::id()), "dev/fb3");
        let wait = Wait::start(tree.root(), 0);
        // This one comes too late to have been watched.
        tree.screen(4, "lcd", "platform", "lcd");
        let free = wait.free_displays(tree.root());
        assert_eq!(
            Vec::from_iter(free.iter().map(|it| &it.node.path)),
            [&nodes[3]]
        );
    }
}
