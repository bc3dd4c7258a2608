//! Colours with opacity.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    pub rgb: Rgb888,
    pub alpha: u8,
}

impl Color {
    pub const WHITE: Color = Color::hex(0xFFFFFF);
    pub const BLACK: Color = Color::hex(0x000000);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Color {
        Color {
            rgb: Rgb888::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8),
            alpha: 255,
        }
    }

    pub const fn with_alpha(self, alpha: u8) -> Color {
        Color {
            rgb: self.rgb,
            alpha,
        }
    }

    /// `amount` 255ths of the way to `other`. Over a known background this draws faster
    /// than opacity does.
    pub fn mix(self, other: Color, amount: u8) -> Color {
        let between = |from: u8, to: u8| {
            let amount = u32::from(amount);
            ((u32::from(from) * (255 - amount) + u32::from(to) * amount + 127) / 255) as u8
        };
        Color {
            rgb: Rgb888::new(
                between(self.rgb.r(), other.rgb.r()),
                between(self.rgb.g(), other.rgb.g()),
                between(self.rgb.b(), other.rgb.b()),
            ),
            alpha: between(self.alpha, other.alpha),
        }
    }
}
