//! Paints what changed between one scene and the next.

use std::ops::Range;

use super::area::Area;
use super::cache::Cache;
use super::damage::{Differ, Region};
use super::item::Item;
use super::layers::Layers;
use super::surface::Surface;
use super::sweep::Sweep;
use super::{Panel, Rgb888, Rotation, Scene};

/// Sending this many unchanged rows to a panel costs about as much as starting another transfer.
const ROWS_WORTH_A_FLUSH: u32 = 8;

/// What one frame wrote.
#[derive(Debug, Default)]
pub struct Damage {
    pub bytes: usize,
    /// The written panel rows, in order, as bands that are worth flushing apart.
    /// Empty when the frame changed nothing.
    pub bands: Vec<Range<u32>>,
}

impl Damage {
    /// Areas must come in the order of their tops.
    fn add(&mut self, area: Area, bytes_per_pixel: usize) {
        self.bytes += (area.w() * area.h()) as usize * bytes_per_pixel;
        let rows = area.top as u32..area.bottom as u32;
        match self.bands.last_mut() {
            Some(band) if rows.start < band.end + ROWS_WORTH_A_FLUSH => {
                band.end = band.end.max(rows.end);
            }
            _ => self.bands.push(rows),
        }
    }
}

pub struct Renderer {
    panel: Panel,
    rotation: Rotation,
    /// The background that the panel shows, if we know what it shows.
    background: Option<Rgb888>,
    /// The items of this frame and the one before, turned to lie on the panel.
    items: Vec<Item>,
    previous: Vec<Item>,
    differ: Differ,
    region: Region,
    cache: Cache,
    layers: Layers,
    sweep: Sweep,
    damage: Damage,
}

impl Renderer {
    pub fn new(panel: Panel, rotation: Rotation) -> Self {
        Self {
            panel,
            rotation,
            background: None,
            items: Vec::new(),
            previous: Vec::new(),
            differ: Differ::default(),
            region: Region::default(),
            cache: Cache::new(&panel, rotation),
            layers: Layers::default(),
            sweep: Sweep::default(),
            damage: Damage::default(),
        }
    }

    /// Makes the next frame write every pixel.
    pub fn invalidate(&mut self) {
        self.background = None;
    }

    /// Brings `pixels`, which starts at the panel's first visible pixel, up to `scene`.
    /// A new renderer's first frame writes every pixel. `pixels` is never read.
    pub fn draw(&mut self, scene: &Scene, pixels: &mut [u8]) -> &Damage {
        self.find_damage(scene);
        self.cache.trim();
        match self.panel.format.bytes_per_pixel() {
            2 => self.paint::<2>(scene, pixels),
            3 => self.paint::<3>(scene, pixels),
            _ => self.paint::<4>(scene, pixels),
        }
        &self.damage
    }

    fn find_damage(&mut self, scene: &Scene) {
        let screen = Area::of(self.panel.size);
        let seen = self.rotation.picture_size(self.panel.size);
        std::mem::swap(&mut self.items, &mut self.previous);
        self.items.clear();
        self.items.extend(scene.items.iter().map(|item| Item {
            area: item.area.turned(self.rotation, seen),
            ..*item
        }));
        if self.background.replace(scene.background) == Some(scene.background) {
            let changed = |item: &Item| self.region.add(item.area.clipped(screen));
            self.differ.compare(&self.previous, &self.items, changed);
        } else {
            self.region.add(screen);
        }
    }

    fn paint<const N: usize>(&mut self, scene: &Scene, pixels: &mut [u8]) {
        let mut surface = Surface::<N>::new(pixels, &self.panel);
        self.damage.bytes = 0;
        self.damage.bands.clear();
        for &clip in self.region.take() {
            self.layers
                .gather::<N>(clip, &self.items, scene, &mut self.cache);
            self.sweep
                .draw(clip, &self.layers, &self.cache, &mut surface);
            self.damage.add(clip, N);
        }
    }
}
