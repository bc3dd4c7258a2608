//! From a description of the screen to the bytes of a framebuffer.

mod color;
mod geometry;
mod icon;
mod panel;
mod renderer;
mod scene;

pub use color::Color;
pub use embedded_graphics::geometry::{Point, Size};
pub use embedded_graphics::primitives::Rectangle as Rect;
pub use geometry::{Layout, rect};
pub use icon::{Icon, Mark};
pub use panel::{Channel, Panel, PixelFormat, Rotation};
pub use renderer::{Damage, Picture, Renderer};
pub use scene::{Align, PlacedText, Scene, Style, paragraph_height, text_width};
