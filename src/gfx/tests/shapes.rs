use super::specimen::{ICONS, MARKS};
use crate::gfx::{Blend, Picture, Scene, Size, Style, WHITE, rect, rgb};

/// White on black, as a character a pixel: `#` full, `+` over half, `-` some, `.` none.
fn sketch(w: u32, h: u32, draw: impl FnOnce(&mut Scene)) -> Vec<String> {
    let mut scene = Scene::default();
    draw(&mut scene);
    let shade = |pixel: &[u8]| match pixel[0] {
        0..16 => '.',
        16..128 => '-',
        128..240 => '+',
        240.. => '#',
    };
    let picture = Picture::of(&scene, Size::new(w, h));
    let rows = picture.rgb.chunks(3 * w as usize);
    rows.map(|row| row.chunks(3).map(shade).collect()).collect()
}

#[test]
fn corners_are_soft_and_an_outline_is_hollow() {
    let picture = sketch(17, 7, |scene| {
        scene.rounded(rect(0, 0, 8, 7), 3, WHITE);
        scene.outline(rect(9, 0, 8, 7), 3, 1, WHITE);
    });
    #[rustfmt::skip]
    assert_eq!(picture, [
        ".+####+...+####+.",
        "+######+.++-..-++",
        "########.#-....-#",
        "########.#......#",
        "########.#-....-#",
        "+######+.++-..-++",
        ".+####+...+####+.",
    ]);
}

#[test]
fn half_opaque_white_on_black_is_grey() {
    let mut scene = Scene::default();
    scene.fill(rect(0, 0, 1, 1), WHITE.with_alpha(127));
    assert_eq!(Picture::of(&scene, Size::new(1, 1)).rgb, [127; 3]);
}

#[test]
fn digits_stand_to_the_right_and_leading_ones_stay_unlit() {
    let grey = rgb(0x404040);
    let picture = sketch(18, 9, |scene| {
        scene.segments(rect(0, 0, 18, 9), 47, 3, WHITE, grey)
    });
    let lit = |x: usize, y: usize| picture[y].as_bytes()[x] == b'#';
    let segments = |left: usize| {
        [(2, 0), (4, 2), (4, 6), (2, 8), (0, 6), (0, 2), (2, 4)]
            .map(|(x, y)| u8::from(lit(left + x, y)))
    };
    assert_eq!(
        [1, 7, 13].map(segments),
        [[0; 7], [0, 1, 1, 0, 0, 1, 1], [1, 1, 1, 0, 0, 0, 0]]
    );
}

#[test]
fn marks_differ_plainly_on_small_blocks() {
    for side in 9..16 {
        let marks = MARKS.map(Some).into_iter().chain([None]);
        let blocks: Vec<_> = marks
            .map(|mark| {
                sketch(side, side, |scene| {
                    scene.block(rect(0, 0, side as i32, side as i32), WHITE, mark)
                })
                .concat()
            })
            .collect();
        for (index, a) in blocks.iter().enumerate() {
            for b in &blocks[..index] {
                let unlike = a.chars().zip(b.chars()).filter(|(a, b)| a != b).count();
                assert!(unlike >= 4, "at {side} px, mark {index} is like another");
            }
        }
    }
}

#[test]
fn icons_differ_and_stay_inside_their_square() {
    let icons =
        ICONS.map(|icon| sketch(24, 24, |scene| scene.icon(rect(0, 0, 24, 24), icon, WHITE)));
    for (index, rows) in icons.iter().enumerate() {
        assert!(!icons[..index].contains(rows), "{:?}", ICONS[index]);
        assert!(
            rows.iter()
                .all(|row| row.starts_with('.') && row.ends_with('.'))
        );
        assert!(
            [&rows[0], &rows[23]]
                .iter()
                .all(|row| row.chars().all(|shade| shade == '.'))
        );
    }
}

#[test]
fn absurd_measures_draw_what_they_can() {
    let picture = sketch(2, 1, |scene| {
        scene.rounded(rect(i32::MAX, i32::MIN, 9, 9), i32::MAX, WHITE);
        scene.outline(rect(0, 0, -4, 9), i32::MIN, i32::MAX, WHITE);
        scene.text(
            rect(99, 99, 5, 5),
            "long ".repeat(99),
            Style::new(i32::MAX, WHITE),
        );
        scene.paragraph(rect(0, 0, 0, 0), "two\nlines", Style::new(-3, WHITE));
        scene.segments(rect(0, 0, 3, 3), u64::MAX, 0, WHITE, WHITE);
        scene.fill(rect(1, -9, i32::MAX, i32::MAX), WHITE);
    });
    assert_eq!(picture, [".#"]);
}
