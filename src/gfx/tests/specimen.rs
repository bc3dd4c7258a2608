//! One picture of everything that a scene can hold.

use crate::gfx::{BLACK, Blend, Icon, Layout, Mark, Picture, Scene, Size, Style, WHITE, rect, rgb};
use crate::theme::LIGHT;

pub const SIZE: Size = Size::new(800, 480);

#[rustfmt::skip]
pub const ICONS: [Icon; 18] = {
    use Icon::*;
    [
        Left, Right, Up, Down, Drop, TurnLeft, TurnRight, Hold, Undo, Hint, Pause, Back,
        Forward, Settings, Trophy, Power, Lock, NotSaved,
    ]
};

pub const MARKS: [Mark; 7] = {
    use Mark::*;
    [Dot, Square, Bar, Post, Slash, Backslash, Plus]
};

pub fn specimen() -> Scene {
    let mut scene = Scene::default();
    scene.clear(LIGHT.background);
    for (index, icon) in (0..).zip(ICONS) {
        scene.icon(rect(2 + index * 42, 4, 40, 40), icon, LIGHT.text);
        scene.icon(rect(14 + index * 42, 48, 16, 16), icon, LIGHT.text);
    }

    scene.rounded(rect(8, 72, 430, 120), 10, LIGHT.well);
    let colors = [
        0x2EC4E6, 0xF5D031, 0xA55EEA, 0x4CC960, 0xEB4D4B, 0x3867D6, 0xF7922E,
    ];
    for (index, (mark, color)) in (0..).zip(MARKS.into_iter().zip(colors.map(rgb))) {
        for (left, top, side) in [(16, 80, 9), (90, 80, 11), (180, 80, 14), (16, 100, 23)] {
            scene.block(
                rect(left + index * side, top, side, side),
                color,
                Some(mark),
            );
        }
        scene.block(rect(190 + index * 23, 100, 23, 23), color, None);
        scene.block(rect(16 + index * 50, 132, 50, 50), color, Some(mark));
    }
    scene.block(rect(376, 132, 50, 50), LIGHT.accent.with_alpha(90), None);
    for (top, height) in [(72, 12), (90, 24), (122, 64)] {
        scene.segments(
            rect(450, top, 340, height),
            1_234_567_890 / (height as u64 / 60 * 999 + 1),
            8,
            LIGHT.text,
            LIGHT.card,
        );
    }

    scene.rounded(rect(8, 200, 460, 124), 12, LIGHT.panel);
    for (index, label) in (0..).zip([2, 64, 2048, 131_072]) {
        let area = rect(20 + index * 112, 212, 100, 100);
        scene.rounded(area, 6, LIGHT.cell);
        let fill = LIGHT.card.mix(LIGHT.accent, 60 * index as u8 + 70);
        scene.tile(
            area.moved(if index == 1 { 16 } else { 0 }, 0),
            6,
            fill,
            label,
            Style::new(48, WHITE).bold(),
        );
    }
    for (index, (radius, width)) in (0..).zip([(0, 2), (8, 1), (14, 3), (40, 6), (3, 8)]) {
        scene.outline(
            rect(480 + index * 62, 204, 56, 56),
            radius,
            width,
            LIGHT.accent,
        );
        scene.rounded(rect(480 + index * 62, 268, 56, 56), radius, LIGHT.panel);
    }

    let mut room = rect(8, 330, 400, 150);
    for size in [9, 11, 13, 16, 22] {
        let mut line = room.cut_top(size + 8);
        let style = Style::new(size, LIGHT.text).left();
        scene.text(line.cut_left(200), "Play again 2048 游戏 →", style);
        scene.text(line, "Play again 2048 游戏 é", style.bold());
    }
    let words = "Slide the tiles, and join equal numbers.\n滑动方块，合并相同的数字。滑动方块，合并相同的数字。";
    scene.paragraph(
        rect(420, 334, 220, 140),
        words,
        Style::new(16, LIGHT.text).left(),
    );

    scene.fill(rect(600, 240, 200, 240), BLACK.with_alpha(150));
    let card = rect(660, 350, 120, 100);
    scene.tile(
        card,
        14,
        LIGHT.card,
        "Paused",
        Style::new(24, LIGHT.text).bold(),
    );
    scene.outline(card, 14, 3, LIGHT.accent);
    scene
}

/// Set `FBARCADE_SPECIMEN` to the name of a PNG file to look at it.
#[test]
fn the_specimen_is_drawn() {
    let picture = Picture::of(&specimen(), SIZE);
    if let Some(path) = std::env::var_os("FBARCADE_SPECIMEN") {
        picture.write_png(path.as_ref()).unwrap();
    }
    assert_eq!(picture.rgb[..3], [0xFA, 0xF8, 0xEF]);
}
