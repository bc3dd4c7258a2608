use crate::gfx::{
    Layout, Picture, Rectangle, Scene, Size, Style, WHITE, paragraph_height, rect, text_width,
};

fn style(size: i32) -> Style {
    Style::new(size, WHITE)
}

fn wrapped(text: &str, width: i32) -> Vec<&str> {
    crate::gfx::text::lines(text, width, style(10)).collect()
}

fn holds(room: Rectangle, ink: Rectangle) -> bool {
    room.intersection(&ink) == ink
}

#[test]
fn a_line_shrinks_until_it_fits_and_no_further() {
    for words in ["Jiggy", "方块 2048", "Éj", "(f)"] {
        for (w, h) in [(200, 60), (40, 60), (200, 9), (17, 11)] {
            let (mut scene, room) = (Scene::default(), rect(5, 5, w, h));
            for style in [style(30).left(), style(30), style(30).bold().right()] {
                scene.text(room, words, style);
            }
            for placed in scene.texts() {
                assert!(holds(room, placed.ink), "{placed:?}");
                let tight = placed.ink.w() > w * 2 / 3 || placed.ink.h() >= h - 2;
                assert!(placed.size == 30 || tight, "{placed:?}");
            }
        }
    }
}

#[test]
fn capitals_are_centred_and_drawn_where_they_are_said_to_be() {
    let mut scene = Scene::default();
    scene.text(rect(0, 0, 100, 60), "HH", style(30));
    let ink = scene.texts()[0].ink;
    assert!(
        (ink.x() - (100 - ink.right())).abs() <= 1 && (ink.y() - (60 - ink.bottom())).abs() <= 1
    );

    let picture = Picture::of(&scene, Size::new(100, 60));
    let lit = (0..)
        .zip(picture.rgb.chunks(3))
        .filter(|(_, pixel)| pixel[0] > 0);
    let lit: Vec<_> = lit.map(|(at, _)| (at % 100, at / 100)).collect();
    let ((left, top), (right, bottom)) = (lit[0], lit[lit.len() - 1]);
    let drawn = rect(left, top, right + 1 - left, bottom + 1 - top);
    assert!(holds(ink, drawn) && holds(drawn, ink.inset(1, 1)));
}

#[test]
fn a_chinese_character_is_one_em_wide() {
    assert_eq!(text_width("方块", style(17)), 34);
}

#[test]
fn lines_break_at_spaces_and_between_chinese_characters() {
    assert_eq!(wrapped("one two  three", 42), ["one two", "three"]);
    assert_eq!(wrapped("one\r\n\r\ntwo", 99), ["one", "", "two"]);
    assert_eq!(wrapped("滑动方块合并", 40), ["滑动方块", "合并"]);
    assert_eq!(wrapped("合并2048方块", 35), ["合并", "2048方", "块"]);
    assert_eq!(wrapped("0123456789", 30), ["01234", "56789"]);
}

#[test]
fn punctuation_stays_with_its_word() {
    assert_eq!(
        wrapped("滑动方块，合并。", 40),
        ["滑动方", "块，合", "并。"]
    );
    assert_eq!(wrapped("滑动方（块）", 40), ["滑动方", "（块）"]);
}

#[test]
fn a_paragraph_keeps_its_size_in_the_height_it_asks_for_and_shrinks_in_less() {
    let words = "Slide the tiles, and join those with equal numbers.";
    let height = paragraph_height(words, 120, style(16));
    for (room, shrinks) in [
        (rect(0, 0, 120, height), false),
        (rect(0, 0, 120, height - 1), true),
    ] {
        let mut scene = Scene::default();
        scene.paragraph(room, words, style(16));
        let lines = scene.texts();
        assert!(
            lines
                .iter()
                .all(|line| holds(room, line.ink) && (line.size < 16) == shrinks)
        );
        assert_eq!(
            lines
                .into_iter()
                .map(|line| line.text)
                .collect::<Vec<_>>()
                .join(" "),
            words
        );
    }
}
