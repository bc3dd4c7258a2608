//! Finds where two scenes differ.

use rustc_hash::FxHashMap;

use super::area::Area;
use super::item::Item;

/// Its buffers are kept from frame to frame, so that comparing allocates nothing.
#[derive(Default)]
pub struct Differ {
    old_index: FxHashMap<Item, usize>,
    links: Vec<Link>,
    /// For each length, the chain of links of that length that ends earliest in the old scene.
    chains: Vec<usize>,
}

/// An item that both scenes have, and the link before it in a chain that keeps their order.
#[derive(Clone, Copy)]
struct Link {
    old: usize,
    new: usize,
    before: Option<usize>,
}

impl Differ {
    /// Reports every item outside the longest sequence that the two lists share. A pixel that
    /// none of those touches has the same items over it, in the same order, as before.
    pub fn compare(&mut self, old: &[Item], new: &[Item], mut changed: impl FnMut(&Item)) {
        let same = |(old, new): &(&Item, &Item)| old == new;
        let head = old.iter().zip(new).take_while(same).count();
        let (old, new) = (&old[head..], &new[head..]);
        let tail = old
            .iter()
            .rev()
            .zip(new.iter().rev())
            .take_while(same)
            .count();
        let (mut old, mut new) = (&old[..old.len() - tail], &new[..new.len() - tail]);

        let mut last = self.longest_chain(old, new);
        while let Some(link) = last.map(|index| self.links[index]) {
            (old[link.old + 1..].iter().chain(&new[link.new + 1..])).for_each(&mut changed);
            (old, new, last) = (&old[..link.old], &new[..link.new], link.before);
        }
        old.iter().chain(new).for_each(changed);
    }

    /// Patience sorting. Gives the chain's last link.
    fn longest_chain(&mut self, old: &[Item], new: &[Item]) -> Option<usize> {
        self.old_index.clear();
        self.old_index.extend(old.iter().copied().zip(0..));
        self.links.clear();
        self.chains.clear();
        for (new, item) in new.iter().enumerate() {
            let Some(&old) = self.old_index.get(item) else {
                continue;
            };
            let length = self
                .chains
                .partition_point(|&end| self.links[end].old < old);
            let before = self.chains[..length].last().copied();
            match self.chains.get_mut(length) {
                Some(end) => *end = self.links.len(),
                None => self.chains.push(self.links.len()),
            }
            self.links.push(Link { old, new, before });
        }
        self.chains.last().copied()
    }
}

/// The union of rectangles, exactly: no pixel is added, and none counts twice.
#[derive(Default)]
pub struct Region {
    added: Vec<Area>,
    pieces: Vec<Area>,
}

impl Region {
    pub fn add(&mut self, area: Area) {
        if !area.is_empty() {
            self.added.push(area);
        }
    }

    /// Empties the region into rectangles that do not overlap, in the order of their tops.
    pub fn take(&mut self) -> &[Area] {
        self.pieces.clear();
        self.added.sort_unstable_by_key(|area| area.left);
        let mut top = self.added.iter().map(|area| area.top).min().unwrap_or(0);
        while !self.added.is_empty() {
            let next_edge = |area: &Area| {
                if area.top > top {
                    area.top
                } else {
                    area.bottom
                }
            };
            let bottom = self.added.iter().map(next_edge).min().unwrap_or(top);
            let mut crossing = self.added.iter().filter(|area| area.top <= top).peekable();
            while let Some(&Area {
                left, mut right, ..
            }) = crossing.next()
            {
                while let Some(joined) = crossing.next_if(|area| area.left <= right) {
                    right = right.max(joined.right);
                }
                let continued =
                    |it: &&mut Area| (it.bottom, it.left, it.right) == (top, left, right);
                match self.pieces.iter_mut().rfind(continued) {
                    Some(above) => above.bottom = bottom,
                    None => self.pieces.push(Area::new(left, top, right, bottom)),
                }
            }
            self.added.retain(|area| area.bottom > bottom);
            top = bottom;
        }
        &self.pieces
    }
}
