use super::Display;
use crate::gfx::{BLACK, Blend, Mark, Scene, Size, Style, WHITE, rect, rgb};

const SIZE: Size = Size::new(160, 120);

/// A tile that slides, swells and fades, among a score and some blocks.
fn animate(scene: &mut Scene, frame: i32) {
    scene.clear(WHITE);
    for column in 0..4 {
        scene.block(
            rect(column * 12 + frame % 5, 100, 12, 12),
            rgb(0x3080E0),
            Some(Mark::Dot),
        );
    }
    let fill = rgb(0xF0A020).mix(BLACK, frame as u8);
    let side = 40 + frame % 37;
    scene.tile(
        rect(frame % 50, 20, side, side),
        side / 8,
        fill,
        128,
        Style::new(side / 3, WHITE),
    );
    scene.text(
        rect(0, 0, 160, 18),
        frame * 4,
        Style::new(14, BLACK).right(),
    );
    scene.paragraph(
        rect(100, 20, 60, 100),
        "滑动方块 and join them",
        Style::new(12, BLACK),
    );
}

#[test]
fn a_frame_of_things_already_seen_allocates_nothing() {
    let (mut display, mut scene) = (Display::plain(SIZE), Scene::default());
    let mut play = || {
        for frame in 0..8 {
            animate(&mut scene, frame);
            assert!(display.draw(&scene).bytes > 0);
        }
    };
    assert!(allocation_counter::measure(&mut play).count_total > 0);
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn memory_stays_flat_and_the_picture_right_while_ever_new_things_are_drawn() {
    let (mut display, mut scene) = (Display::plain(SIZE), Scene::default());
    let mut play = |frames: std::ops::Range<i32>| {
        allocation_counter::measure(|| {
            for frame in frames {
                animate(&mut scene, frame);
                display.draw(&scene);
            }
        })
    };
    assert!(play(0..300).bytes_max < 1 << 20);
    assert_eq!(play(300..600).bytes_current, 0);

    let mut fresh = Display::plain(SIZE);
    fresh.draw(&scene);
    assert!(display.bytes == fresh.bytes);
}
