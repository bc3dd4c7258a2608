//! Paints what changed between one scene and the next.

use std::ops::Range;

use super::{Panel, Rotation, Scene, Size};

/// What one frame wrote.
#[derive(Debug, Default)]
pub struct Damage {
    pub bytes: usize,
    /// The written panel rows, in order, as bands that are worth flushing apart.
    /// Empty when the frame changed nothing.
    pub bands: Vec<Range<u32>>,
}

pub struct Renderer {
    damage: Damage,
}

impl Renderer {
    pub fn new(_panel: Panel, _rotation: Rotation) -> Self {
        todo!()
    }

    /// Brings `pixels`, which starts at the panel's first visible pixel, up to `scene`.
    /// A new renderer's first frame writes every pixel. `pixels` is never read.
    pub fn draw(&mut self, _scene: &Scene, _pixels: &mut [u8]) -> &Damage {
        todo!()
    }
}

/// A screen as the player sees it, three bytes a pixel.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub size: Size,
    pub rgb: Vec<u8>,
}

impl Picture {
    /// Reads a framebuffer in ordinary memory back.
    pub fn read(_pixels: &[u8], _panel: &Panel, _rotation: Rotation) -> Self {
        todo!()
    }

    /// The scene, painted afresh.
    #[cfg(test)]
    pub fn of(_scene: &Scene, _size: Size) -> Self {
        todo!()
    }

    pub fn write_png(&self, _path: &std::path::Path) -> anyhow::Result<()> {
        todo!()
    }
}
