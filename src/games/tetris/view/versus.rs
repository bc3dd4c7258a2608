//! A match: a colour for each side, the rounds that it has won, and the garbage that it faces.

use super::block::{GOLD, RED, Well};
use super::layout::{Grid, ROWS, radius};
use super::versus_layout::{Half, halves};
use super::{attack, panel, well};
use crate::games::View;
use crate::games::tetris::engine::{Engine, Phase, ROUNDS_TO_WIN};
use crate::gfx::{BLACK, Blend, Layout, MIN_TEXT_SIZE, Rectangle, Scene, Style, WHITE};
use crate::lang::Phrase;
use crate::theme::DARK;

/// What is drawn of one side of a match.
#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub engine: &'a Engine,
    /// The computer's strength, or `None` for a person.
    pub strength: Option<u8>,
    pub rounds: u8,
}

pub fn draw_versus(scene: &mut Scene, view: &View, sides: [Contestant; 2]) {
    let halves = halves(view.area, sides[1].strength.is_none());
    let wells = [0, 1].map(|seat| {
        let (grid, rim) = (halves[seat].areas.grid, Some(DARK.players[seat]));
        Well::new(view, sides[seat].engine, grid, rim)
    });
    for (seat, (half, well)) in halves.iter().zip(&wells).enumerate() {
        if half.areas.hold.is_some() {
            panel::draw_pieces(scene, well, &half.areas, false);
            well::draw(scene, well, None, None);
            draw_round_result(scene, well, sides[seat].rounds, sides[1 - seat].rounds);
        } else {
            well::draw_miniature(scene, well);
        }
        draw_garbage_bar(scene, half, well.engine);
        draw_heading(scene, view, half, sides[seat], seat);
    }
    for (seat, well) in wells.iter().enumerate() {
        let target = sides[1 - seat].engine;
        let landing = filled(&halves[1 - seat], target.garbage.rows());
        attack::draw(scene, well, target, landing.center(), DARK.players[seat]);
    }
}

/// `own` and `others` are the rounds that this side and the other have won.
fn draw_round_result(scene: &mut Scene, well: &Well, own: u8, others: u8) {
    let (result, color) = match well.engine.phase {
        Phase::Completed => (Phrase("tetris-versus-round-won"), GOLD),
        Phase::Lost => (Phrase("tetris-versus-round-lost"), WHITE),
        _ => return,
    };
    let Grid { area, cell } = well.grid;
    let size = (cell * 2).max(MIN_TEXT_SIZE);
    let middle = area.centered(area.w() - cell / 3 * 2, size * 3);
    let plate = middle.moved(0, -3 * cell);
    scene.rounded(plate, radius(cell), BLACK.with_alpha(225));
    let (rest, style) = (plate.inset(0, size / 6), Style::new(size, color).bold());
    scene.text(rest.row(0, 2, 0), well.view.lang.translate(result), style);
    scene.text(rest.row(1, 2, 0), format_args!("{own}–{others}"), style);
}

/// The part of the bar that this many rows fill.
fn filled(half: &Half, rows: u32) -> Rectangle {
    { half.bar }.cut_bottom(rows.min(ROWS as u32) as i32 * half.areas.grid.cell)
}

/// One cell high for each row: red for rows that can rise, and paler for those on their way.
fn draw_garbage_bar(scene: &mut Scene, half: &Half, engine: &Engine) {
    let (garbage, radius) = (&engine.garbage, half.bar.w() / 2);
    scene.rounded(filled(half, garbage.rows()), radius, RED.mix(WHITE, 140));
    scene.rounded(filled(half, garbage.ready_rows()), radius, RED);
}

/// The name, ½ for a handicap, and a dot for each round that the match needs, lit once it is won.
/// A tiny screen has only the dots, inside the well.
fn draw_heading(scene: &mut Scene, view: &View, half: &Half, side: Contestant, seat: usize) {
    let (grid, color) = (half.areas.grid, view.theme.players[seat]);
    let mut line = half.heading;
    if line.is_zero_sized() {
        line = { grid.area }.cut_top(grid.cell.max(4));
    } else if line.y() > view.area.y() + view.area.h() / 4 {
        // The lower sky is too bright for coloured text.
        scene.rounded(line, radius(grid.cell), view.theme.plate());
        line = line.inset(radius(grid.cell), 0);
    }
    let pitch = grid.cell.max(4).min(line.h());
    let across = pitch - (pitch / 4).max(1);
    let unlit = view.theme.cell.mix(color, 40);
    for round in (0..ROUNDS_TO_WIN).rev() {
        let dot = line.cut_right(pitch).centered(across, across);
        let fill = if round < side.rounds { color } else { unlit };
        scene.rounded(dot, across, fill);
    }
    if !half.heading.is_zero_sized() && line.w() >= 44 {
        let (name, number) = match side.strength {
            Some(strength) => (Phrase("tetris-panel-computer"), usize::from(strength)),
            None => (Phrase("tetris-panel-player"), seat + 1),
        };
        let name = view.lang.translate(name);
        let has_mark = side.engine.handicap && line.w() >= 64;
        let mark = if has_mark { " (½)" } else { "" };
        let style = Style::new(line.h() * 2 / 3, color).bold().left();
        scene.text(line, format_args!("{name} {number}{mark}"), style);
    }
}
