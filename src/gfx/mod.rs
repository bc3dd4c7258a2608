//! From a description of the screen to the bytes of a framebuffer.
//!
//! A `Scene` lists items. `damage` compares it with the last one, `layers` turns the items in
//! each damaged rectangle into fills and cached pictures, and `sweep` builds the rectangle in
//! a buffer of one row, which it copies to the `surface` row by row.

mod area;
mod cache;
mod coat;
mod color;
mod damage;
mod font;
mod format;
mod geometry;
mod icon;
mod item;
mod layers;
mod panel;
mod picture;
mod renderer;
mod row;
mod scene;
mod shapes;
mod surface;
mod sweep;
#[cfg(test)]
mod tests;
mod text;

pub use color::{BLACK, Blend, Rgba, WHITE, rgb};
pub use embedded_graphics::geometry::{Point, Size};
pub use embedded_graphics::pixelcolor::Rgb888;
pub use embedded_graphics::primitives::Rectangle;
pub use font::has_glyph;
pub use format::{Channel, PixelFormat};
pub use geometry::{Layout, rect};
pub use icon::{Icon, Mark};
pub use panel::{Panel, Rotation};
pub use picture::Picture;
pub use renderer::Renderer;
pub use scene::Scene;
pub use text::{Style, paragraph_height, text_width};
