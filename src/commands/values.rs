//! Values that more than one subcommand takes.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::gfx::{PixelFormat, Rotation, Size};

const SHORTEST_SIDE: u32 = 16;
const LONGEST_SIDE: u32 = 4096;

pub fn size(text: &str) -> Result<Size, String> {
    let sides = SHORTEST_SIDE..=LONGEST_SIDE;
    let side = |text: &str| text.parse().ok().filter(|side| sides.contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)))
        .ok_or_else(|| {
            format!("write it as 320x240, each side from {SHORTEST_SIDE} to {LONGEST_SIDE}")
        })
}

pub fn rotation(text: &str) -> Result<Rotation, String> {
    text.parse::<i64>()
        .map_err(|_| "choose 0, 90, 180 or 270".to_owned())?
        .try_into()
}

pub fn format() -> impl TypedValueParser<Value = PixelFormat> {
    PossibleValuesParser::new(PixelFormat::NAMES)
        .try_map(|name| PixelFormat::named(&name.to_ascii_lowercase()).ok_or("unknown format"))
}
