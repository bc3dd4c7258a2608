//! Chooses one of the modes that a display offers.

use std::cmp::Reverse;

use drm::control::{Mode, ModeFlags, ModeTypeFlags};

use crate::gfx::Size;

/// A larger picture costs a slow board its frame rate, and a television scales it up anyway.
pub const MAX_PIXELS: u32 = 1920 * 1200;

pub fn size_of(mode: &Mode) -> Size {
    Size::new(mode.size().0.into(), mode.size().1.into())
}

/// The mode of the `wanted` size, if there is one. Otherwise the display's preferred mode, or
/// where that is too large, the largest allowed mode of the same shape.
pub fn choose(modes: &[Mode], wanted: Option<Size>) -> Option<Mode> {
    let is_preferred = |mode: &&Mode| mode.mode_type().contains(ModeTypeFlags::PREFERRED);
    let native = size_of(modes.iter().find(is_preferred).or(modes.first())?);
    let aspect = |size: Size| size.width as f32 / size.height as f32;
    modes.iter().copied().min_by_key(|mode| {
        let size = size_of(mode);
        let pixels = size.width * size.height;
        // The first difference decides, and false is better than true.
        (
            Some(size) != wanted,
            pixels > MAX_PIXELS,
            mode.flags().contains(ModeFlags::INTERLACE),
            size != native,
            (aspect(size) / aspect(native) - 1.0).abs() > 0.02,
            Reverse(pixels),
            mode.vrefresh().abs_diff(60),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `struct drm_mode_modeinfo`. The drm crate has no other way to make a `Mode`.
    #[repr(C)]
    #[derive(Default)]
    struct DrmModeModeinfo {
        clock: u32,
        hdisplay: u16,
        horizontal_timings: [u16; 4],
        vdisplay: u16,
        vertical_timings: [u16; 4],
        vrefresh: u32,
        flags: u32,
        r#type: u32,
        name: [u8; 32],
    }

    /// A mode is written as `1920x1080@60`, with `*` if preferred or `i` if interlaced.
    fn mode(name: &str) -> Mode {
        let mut numbers = name.split(['x', '@', '*', 'i']).flat_map(str::parse);
        let [width, height, hertz]: [u16; 3] = [(); 3].map(|()| numbers.next().unwrap());
        let info = DrmModeModeinfo {
            hdisplay: width,
            vdisplay: height,
            vrefresh: hertz.into(),
            flags: ModeFlags::INTERLACE.bits() * u32::from(name.ends_with('i')),
            r#type: ModeTypeFlags::PREFERRED.bits() * u32::from(name.ends_with('*')),
            ..Default::default()
        };
        // SAFETY: `Mode` is a transparent wrapper of this structure, which holds only numbers.
        unsafe { std::mem::transmute::<DrmModeModeinfo, Mode>(info) }
    }

    fn chosen(names: &'static str, wanted: Option<(u32, u32)>) -> Option<&'static str> {
        let modes: Vec<_> = names.split_whitespace().map(mode).collect();
        let best = choose(&modes, wanted.map(Size::from))?;
        names.split_whitespace().find(|name| mode(name) == best)
    }

    const TELEVISION: &str = "3840x2160@30* 4096x2160@24 1920x1200@60 1920x1080@120 \
        1920x1080@60i 1920x1080@50 1920x1080@60 1280x720@50 1280x720@60 720x480@60";

    #[test]
    fn a_4k_television_gets_1080p_and_a_small_screen_its_own_size() {
        for (modes, expected) in [
            (TELEVISION, "1920x1080@60"),
            ("1920x1080@60 1024x600@59* 800x600@60", "1024x600@59*"),
            ("1920x1080@60i 1280x720@60 1280x1024@60", "1280x720@60"),
            ("2560x1600@60*", "2560x1600@60*"),
            ("720x480@60i", "720x480@60i"),
        ] {
            assert_eq!(chosen(modes, None), Some(expected), "{modes}");
        }
        assert_eq!(chosen("", None), None);
    }

    #[test]
    fn a_configured_size_wins_if_the_screen_has_it() {
        assert_eq!(chosen(TELEVISION, Some((1280, 720))), Some("1280x720@60"));
        assert_eq!(
            chosen(TELEVISION, Some((3840, 2160))),
            Some("3840x2160@30*")
        );
        assert_eq!(chosen(TELEVISION, Some((123, 456))), Some("1920x1080@60"));
    }
}
