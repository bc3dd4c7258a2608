//! The two embedded weights of Noto Sans CJK SC, and the measures of their glyphs.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use ab_glyph::{Font as _, FontRef, GlyphId, OutlinedGlyph, point};

use super::area::Area;

/// Font units.
pub const EM: i32 = 1000;
pub const CAP_HEIGHT: i32 = 733;

static REGULAR: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_bytes!("../../assets/NotoSansSC-Regular-subset.otf")));
static BOLD: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_bytes!("../../assets/NotoSansSC-Bold-subset.otf")));

/// Whether the embedded font can show this character.
pub fn has_glyph(char: char) -> bool {
    REGULAR.face.glyph_id(char).0 != 0
}

pub struct Font {
    face: FontRef<'static>,
    ascii: [u16; 128],
    /// By glyph. Finding one takes a walk along the outline, so each waits until it is needed.
    extents: Vec<OnceLock<Extent>>,
}

impl Font {
    pub fn get(bold: bool) -> &'static Font {
        if bold { &BOLD } else { &REGULAR }
    }

    fn new(file: &'static [u8]) -> Self {
        let face = FontRef::try_from_slice(file).expect("the embedded font is valid");
        Self {
            // Control characters show as spaces.
            ascii: std::array::from_fn(|code| face.glyph_id(char::from(code as u8).max(' ')).0),
            extents: vec![OnceLock::new(); face.glyph_count()],
            face,
        }
    }

    #[inline]
    pub fn glyph(&self, char: char) -> (u16, &Extent) {
        let known = self.ascii.get(char as usize).copied();
        let id = known.unwrap_or_else(|| self.face.glyph_id(char).0);
        (
            id,
            self.extents[usize::from(id)].get_or_init(|| self.measure_glyph(GlyphId(id))),
        )
    }

    fn measure_glyph(&self, id: GlyphId) -> Extent {
        let ink = self.face.outline(id).map(|outline| {
            let ab_glyph::Rect { min, max } = outline.bounds;
            Area::new(min.x as i32, -min.y as i32, max.x as i32, -max.y as i32)
        });
        Extent {
            advance: self.face.h_advance_unscaled(id) as i32,
            ink,
        }
    }

    pub fn measure(&self, text: &str) -> Extent {
        let (mut advance, mut all) = (0, Area::new(i32::MAX, i32::MAX, i32::MIN, i32::MIN));
        for char in text.chars() {
            let glyph = self.glyph(char).1;
            if let Some(ink) = glyph.ink {
                all.left = all.left.min(advance + ink.left);
                all.top = all.top.min(ink.top);
                all.right = all.right.max(advance + ink.right);
                all.bottom = all.bottom.max(ink.bottom);
            }
            advance += glyph.advance;
        }
        Extent {
            advance,
            ink: Some(all).filter(|all| !all.is_empty()),
        }
    }

    /// The glyph at that em size, with its pen at (`x`, `y`).
    pub fn outline(&self, id: u16, size: i32, x: f32, y: f32) -> Option<OutlinedGlyph> {
        let scale = size as f32 * self.face.height_unscaled() / EM as f32;
        (self.face).outline_glyph(GlyphId(id).with_scale_and_position(scale, point(x, y)))
    }
}

/// The measures of a glyph or a line, in font units from the pen's start, with y downward.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub advance: i32,
    ink: Option<Area>,
}

impl Extent {
    /// The pixels that it marks at that em size.
    pub fn ink(&self, size: i32) -> Area {
        self.ink.map_or(Area::default(), |ink| Area {
            left: -pixels_up(-ink.left, size),
            top: -pixels_up(-ink.top, size),
            right: pixels_up(ink.right, size),
            bottom: pixels_up(ink.bottom, size),
        })
    }

    /// The columns that it takes up: its advance, and any ink that hangs over.
    pub fn span(&self, size: i32) -> Range<i32> {
        let ink = self.ink(size);
        ink.left.min(0)..ink.right.max(pixels_up(self.advance, size))
    }
}

/// Font units as pixels at that em size, rounded up.
pub fn pixels_up(units: i32, size: i32) -> i32 {
    units
        .saturating_mul(size)
        .saturating_add(EM - 1)
        .div_euclid(EM)
}
