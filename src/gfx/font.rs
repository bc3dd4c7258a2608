//! The two embedded weights of Noto Sans CJK SC, and the metrics of their glyphs.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use ab_glyph::{Font as _, FontRef, GlyphId, OutlinedGlyph, point};
use embedded_graphics::primitives::Rectangle;

use super::geometry::{Layout, envelope, from_edges};

/// The em size and the height of capitals, in font units.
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
    /// For each glyph. Measuring reads the whole outline, so it is done on first use.
    metrics: Vec<OnceLock<Metrics>>,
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
            metrics: vec![OnceLock::new(); face.glyph_count()],
            face,
        }
    }

    #[inline]
    pub fn glyph(&self, char: char) -> (u16, &Metrics) {
        let known = self.ascii.get(char as usize).copied();
        let id = known.unwrap_or_else(|| self.face.glyph_id(char).0);
        (
            id,
            self.metrics[usize::from(id)].get_or_init(|| self.measure_glyph(GlyphId(id))),
        )
    }

    fn measure_glyph(&self, id: GlyphId) -> Metrics {
        let bounds = self.face.outline(id).map(|outline| {
            let ab_glyph::Rect { min, max } = outline.bounds;
            from_edges(min.x as i32, -min.y as i32, max.x as i32, -max.y as i32)
        });
        Metrics {
            advance: self.face.h_advance_unscaled(id) as i32,
            bounds,
        }
    }

    pub fn measure(&self, text: &str) -> Metrics {
        let mut line = Metrics::default();
        for char in text.chars() {
            let glyph = self.glyph(char).1;
            if let Some(bounds) = glyph.bounds.map(|it| it.moved(line.advance, 0)) {
                line.bounds = Some(line.bounds.map_or(bounds, |all| envelope(all, bounds)));
            }
            line.advance += glyph.advance;
        }
        line
    }

    /// The glyph at that em size, with its pen at (`x`, `y`).
    pub fn outline(&self, id: u16, size: i32, x: f32, y: f32) -> Option<OutlinedGlyph> {
        let scale = size as f32 * self.face.height_unscaled() / EM as f32;
        (self.face).outline_glyph(GlyphId(id).with_scale_and_position(scale, point(x, y)))
    }
}

/// The metrics of a glyph or a line, in font units from the pen's start, with y downward.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metrics {
    pub advance: i32,
    /// The bounding box of the outlines. A space has none.
    bounds: Option<Rectangle>,
}

impl Metrics {
    /// The bounding box in pixels, at that em size.
    pub fn bounds(&self, size: i32) -> Rectangle {
        self.bounds.map_or(Rectangle::zero(), |it| {
            let (left, top) = (-pixels_up(-it.x(), size), -pixels_up(-it.y(), size));
            from_edges(
                left,
                top,
                pixels_up(it.right(), size),
                pixels_up(it.bottom(), size),
            )
        })
    }

    /// The columns that it needs: its advance, and any outline that reaches beyond that.
    pub fn span(&self, size: i32) -> Range<i32> {
        let bounds = self.bounds(size);
        bounds.x().min(0)..bounds.right().max(pixels_up(self.advance, size))
    }
}

/// Font units as pixels at that em size, rounded up.
pub fn pixels_up(units: i32, size: i32) -> i32 {
    units
        .saturating_mul(size)
        .saturating_add(EM - 1)
        .div_euclid(EM)
}
