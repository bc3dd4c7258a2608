//! Turns a description of the screen into the bytes of a framebuffer.
//!
//! 1. A `scene` lists the items on the screen.
//! 2. `diff` finds the items that changed, and `region` joins their areas into rectangles.
//! 3. `layers` turns the items in each rectangle into fills, cached `sprites` and `masks`.
//! 4. The `compositor` builds the rectangle one row at a time and sends it to a `DrawTarget`.
//!
//! The `renderer` runs steps 2 to 4.

mod bitmap;
mod cache;
mod color;
mod compositor;
mod diff;
mod drawings;
mod face;
mod font;
mod font_files;
mod format;
mod framebuffer;
mod geometry;
mod icon;
mod image;
mod item;
mod layers;
mod masks;
mod panel;
mod pass;
mod picture;
mod region;
mod renderer;
mod row;
mod scene;
mod shapes;
mod sprites;
#[cfg(test)]
mod tests;
mod text;

pub use color::{BLACK, Blend, WHITE, rgb};
pub use embedded_graphics::geometry::{Point, Size};
pub use embedded_graphics::pixelcolor::Rgb888;
pub use embedded_graphics::primitives::Rectangle;
#[cfg(test)]
pub use font::has_built_in_glyph;
pub use font::has_glyph;
pub use font_files::add_font;
pub use format::{Channel, PixelFormat};
pub use geometry::{Layout, rect};
pub use icon::{Icon, Mark};
pub use image::Image;
pub use panel::{Panel, Rotation};
pub use picture::Picture;
pub use renderer::{Damage, Renderer};
pub use scene::{PlacedText, Scene};
pub use text::{MIN_TEXT_SIZE, Style, lines as wrap, paragraph_height, text_width};
