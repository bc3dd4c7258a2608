//! Checks the mode that a framebuffer's driver reports, and computes its memory layout.

use std::ops::Range;

use anyhow::{Context, bail, ensure};

use crate::gfx::{Channel, Panel, PixelFormat, Size};
use crate::platform::linux::display::output::plausible_millimetres;

const LONGEST_SIDE: u32 = 8192;

/// A framebuffer's mode as its driver reports it, not yet checked.
#[derive(Clone, Debug)]
pub struct Mode {
    pub size: Size,
    pub virtual_width: u32,
    /// The top left visible pixel within the virtual display, as x and y.
    pub offset: (u32, u32),
    pub bits: u32,
    /// Red, green, blue and alpha.
    pub channels: [Channel; 4],
    /// `FB_TYPE_*` and `FB_VISUAL_*`.
    pub fb_type: u32,
    pub visual: u32,
    pub line_length: u32,
    pub memory_length: u32,
    /// How far into a page the memory starts; a mapping starts with that page.
    pub page_offset: u32,
    pub millimetres: Size,
}

/// Where the pixels of a checked mode are in the framebuffer's memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    pub panel: Panel,
    /// The bytes of a mapping from the first pixel that is shown.
    pub visible: Range<usize>,
    pub millimetres: Option<Size>,
}

impl Mode {
    pub fn geometry(&self) -> anyhow::Result<Geometry> {
        let format = self.format()?;
        let Size { width, height } = self.size;
        ensure!(
            width.min(height) > 0 && width.max(height) <= LONGEST_SIDE,
            "it is {width}×{height}, and a side must be from 1 to {LONGEST_SIDE} pixels"
        );
        // With 128 bits, no values from the driver can overflow.
        let [width, height, x, y] = [width, height, self.offset.0, self.offset.1].map(u128::from);
        let bytes = format.bytes_per_pixel() as u128;
        let stride = match self.line_length {
            0 => u128::from(self.virtual_width).max(width) * bytes,
            length => length.into(),
        };
        ensure!(
            (x + width) * bytes <= stride,
            "its lines of {stride} bytes cannot hold {width} pixels from column {x}"
        );
        let first = y * stride + x * bytes;
        let needed = first + (height - 1) * stride + width * bytes;
        let memory = match self.memory_length {
            0 => needed,
            length => length.into(),
        };
        ensure!(
            needed <= memory,
            "its picture needs {needed} bytes, and its driver has only {memory}"
        );
        let mapped = |at: u128| {
            let at = i32::try_from(at + u128::from(self.page_offset));
            at.map(|at| at as usize).context("it is too large to map")
        };
        Ok(Geometry {
            visible: mapped(first)?..mapped(memory.min(first + height * stride))?,
            panel: Panel {
                size: self.size,
                stride: stride as usize,
                format,
            },
            millimetres: plausible_millimetres(self.size, self.millimetres),
        })
    }

    fn format(&self) -> anyhow::Result<PixelFormat> {
        const FB_TYPE_PACKED_PIXELS: u32 = 0;
        const FB_VISUAL_TRUECOLOR: u32 = 2;
        const FB_VISUAL_DIRECTCOLOR: u32 = 4;
        let name = match (self.fb_type, self.visual) {
            (FB_TYPE_PACKED_PIXELS, FB_VISUAL_TRUECOLOR | FB_VISUAL_DIRECTCOLOR) => {
                return if self.is_contradictory() {
                    self.usual_format()
                } else {
                    PixelFormat::new(self.bits, self.channels)
                };
            }
            (_, 0 | 1) => "monochrome",
            (_, 3 | 5) => "palette",
            (_, 6) => "FOURCC",
            _ => "planar",
        };
        bail!(
            "{}-bit {name} pixels are not supported, only RGB of 16, 24 or 32 bits",
            self.bits
        )
    }

    /// Whether its colour fields are missing, or belong to another depth. `mxsfb` takes its depth
    /// from what U-Boot left in the hardware, and its fields from the device tree.
    pub fn is_contradictory(&self) -> bool {
        let end_of = |it: &Channel| it.offset.saturating_add(it.length);
        let end = self.channels[..3].iter().map(end_of).max().unwrap_or(0);
        match self.bits {
            16 => end == 0 || end >= 24,
            24 | 32 => end <= 16,
            _ => false,
        }
    }

    /// The depth counts, unless the lines are too short for it. The order of the colours is kept.
    fn usual_format(&self) -> anyhow::Result<PixelFormat> {
        let needed = u64::from(self.size.width) * u64::from(self.bits / 8);
        let is_short = (1..needed).contains(&self.line_length.into());
        let [red, _, blue, _] = self.channels;
        let is_bgr = red.offset < blue.offset;
        let order = if is_bgr { "bgr" } else { "rgb" };
        let name = match self.bits {
            24 if !is_short => format!("{order}888"),
            32 if !is_short => format!("x{order}8888"),
            _ => format!("{order}565"),
        };
        PixelFormat::named(&name).context("unknown pixel format")
    }
}

#[cfg(test)]
mod tests;
