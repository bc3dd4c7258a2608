use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

impl Mode {
    /// An unpadded RGB display of 16 bits, or else of 8 bits a channel.
    pub fn plain(width: u32, height: u32, bits: u32) -> Mode {
        let channels = match bits {
            16 => [(11, 5), (5, 6), (0, 5), (0, 0)],
            _ => [(16, 8), (8, 8), (0, 8), (0, 0)],
        };
        Mode {
            size: Size::new(width, height),
            virtual_width: width,
            offset: (0, 0),
            bits,
            channels: channels.map(|(offset, length)| Channel { offset, length }),
            fb_type: 0,
            visual: 2,
            line_length: width * bits / 8,
            memory_length: width * height * bits / 8,
            page_offset: 0,
            millimetres: Size::zero(),
        }
    }
}

fn refusal(mode: &Mode) -> String {
    format!("{:#}", mode.geometry().unwrap_err())
}

#[test]
fn padded_lines_keep_their_stride_and_their_depth() {
    for (width, height, bits, stride) in [
        (480, 800, 16, 1024),
        (1366, 768, 16, 2752),
        (1100, 790, 32, 4416),
        (240, 400, 16, 960),
        (320, 240, 24, 1280),
    ] {
        let mut mode = Mode::plain(width, height, bits);
        (mode.line_length, mode.memory_length) = (stride, stride * height);
        let geometry = mode.geometry().unwrap();
        assert_eq!(geometry.panel.stride, stride as usize);
        assert_eq!(geometry.panel.format.bytes_per_pixel(), bits as usize / 8);
        assert_eq!(geometry.visible, 0..(stride * height) as usize);
    }
}

#[test]
fn the_picture_starts_at_the_visible_offset() {
    let mut third_page = Mode::plain(1920, 1080, 32);
    (third_page.offset, third_page.memory_length) = ((0, 2160), 7680 * 3240);
    let visible = third_page.geometry().unwrap().visible;
    assert_eq!(visible, 7680 * 2160..7680 * 3240);

    let mut corner = Mode::plain(1176, 885, 16);
    (corner.size, corner.offset) = (Size::new(1024, 768), (152, 117));
    let visible = corner.geometry().unwrap().visible;
    assert_eq!(visible, 2352 * 117 + 304..2352 * 885);
}

#[test]
fn memory_that_starts_inside_a_page_is_found() {
    let mut mode = Mode::plain(320, 240, 16);
    mode.page_offset = 32;
    assert_eq!(mode.geometry().unwrap().visible, 32..153_632);
}

#[test]
fn a_driver_that_gives_no_lengths_has_unpadded_virtual_lines() {
    let mut mode = Mode::plain(320, 240, 16);
    (mode.line_length, mode.memory_length, mode.virtual_width) = (0, 0, 400);
    let geometry = mode.geometry().unwrap();
    assert_eq!(geometry.panel.stride, 800);
    assert_eq!(geometry.visible, 0..239 * 800 + 640);
}

#[test]
fn colour_fields_that_contradict_the_depth_give_way_to_it() {
    let fields_of = |bits| Mode::plain(1, 1, bits).channels;
    let [red, green, blue, alpha] = fields_of(16);
    for (bits, line_length, channels, expected) in [
        (32, 1920, fields_of(16), "xrgb8888"),
        (32, 1920, [blue, green, red, alpha], "xbgr8888"),
        (32, 960, fields_of(16), "rgb565"),
        (24, 1440, fields_of(16), "rgb888"),
        (16, 960, fields_of(32), "rgb565"),
        (32, 0, [alpha; 4], "xrgb8888"),
        (16, 960, [alpha; 4], "rgb565"),
    ] {
        let mode = Mode {
            channels,
            line_length,
            ..Mode::plain(480, 272, bits)
        };
        assert_eq!(mode.geometry().unwrap().panel.format.name(), expected);
    }
    let mut rgb666 = Mode::plain(480, 272, 32);
    rgb666.channels[..3].copy_from_slice(&[12, 6, 0].map(|offset| Channel { offset, length: 6 }));
    assert!(!rgb666.is_contradictory());
}

#[test]
fn what_cannot_be_drawn_on_is_refused_by_name() {
    let changed = |change: fn(&mut Mode)| {
        let mut mode = Mode::plain(320, 240, 16);
        change(&mut mode);
        refusal(&mode)
    };
    assert!(changed(|mode| (mode.bits, mode.visual) = (8, 3)).contains("8-bit palette"));
    assert!(changed(|mode| (mode.bits, mode.visual) = (1, 1)).contains("1-bit monochrome"));
    assert!(changed(|mode| (mode.fb_type, mode.visual) = (5, 6)).contains("FOURCC"));
    assert!(changed(|mode| mode.fb_type = 1).contains("planar"));
    assert!(changed(|mode| mode.size.width = 0).contains("0×240"));
    assert!(changed(|mode| mode.line_length = 600).contains("600 bytes"));
    assert!(changed(|mode| mode.offset.1 = 1).contains("only 153600"));
}

#[test]
fn a_physical_size_counts_only_when_it_could_be_true() {
    for (width, height, is_believed) in [
        (154, 86, true),
        (0, 0, false),
        (154, 0, false),
        (u32::MAX, u32::MAX, false),
        (16, 9, false),
        (86, 154, false),
    ] {
        let mut mode = Mode::plain(800, 480, 32);
        mode.millimetres = Size::new(width, height);
        let believed = mode.geometry().unwrap().millimetres;
        assert_eq!(believed, is_believed.then_some(mode.millimetres));
    }
}

fn any_length() -> impl Strategy<Value = u32> {
    prop_oneof![2 => Just(0), 2 => 0..64u32, 2 => 0..100_000u32, 1 => any::<u32>()]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_a_driver_says_every_pixel_is_inside_its_memory(
        (width, height) in (1..64u32, 1..64u32),
        lengths in proptest::array::uniform5(any_length()),
    ) {
        let mut mode = Mode::plain(width, height, 16);
        let [x, y, line_length, memory_length, virtual_width] = lengths;
        mode = Mode { offset: (x, y), line_length, memory_length, virtual_width, ..mode };
        if let Ok(Geometry { panel, visible, .. }) = mode.geometry() {
            let last_row = panel.stride * (height as usize - 1);
            prop_assert_eq!(visible.start, y as usize * panel.stride + x as usize * 2);
            prop_assert!(last_row + width as usize * 2 <= visible.len());
            prop_assert!(memory_length == 0 || visible.end <= memory_length as usize);
        }
    }
}
