//! A duel as a scene: the two scores at the top, a board in each player's colour, and the clock.

use crate::Millis;
use crate::games::numbers::{Abbreviated, Clock};
use crate::games::twenty48::game::Twenty48;
use crate::games::twenty48::view::{clock_color, draw_board};
use crate::games::{Halves, Seat, View};
use crate::gfx::{Blend, Icon, Layout, MIN_TEXT_SIZE, Rectangle, Scene, Style, WHITE};
use crate::lang::Phrase;

/// Where the parts of a duel go.
struct Areas {
    halves: Halves,
    /// With their rims.
    boards: [Rectangle; 2],
    scores: [Rectangle; 2],
    clock: Rectangle,
}

impl Areas {
    fn new(area: Rectangle) -> Areas {
        let side = area.shorter_side();
        let (gap, line) = (side / 80, (side / 12).max(MIN_TEXT_SIZE + 4));
        // A television may hide the edges of its picture.
        let overscan = if side >= 700 { side / 40 } else { 0 };
        let mut room = area.inset(gap + 2 * overscan, 0);
        room.cut_bottom(gap + overscan);
        // The app's pause button stands in the middle of this strip.
        let mut strip = room.cut_top(side / 6 + 2);
        strip.cut_top(gap + overscan);
        strip.cut_bottom(gap);

        let (halves, places, clock) = if room.h() - line > room.w() {
            let places = [0, 1].map(|seat| room.row(seat, 2, line + 2 * gap));
            (Halves::stacked(room), places, room)
        } else {
            let clock = room.cut_bottom(line);
            room.cut_bottom(gap);
            let places = [0, 1].map(|seat| room.column(seat, 2, 2 * gap));
            (Halves::side_by_side(area), places, clock)
        };
        let board = places[0].shorter_side();
        let scores = [0, 1].map(|seat| {
            let half = strip.column(seat, 2, side / 6 + 2 * gap + 2);
            half.centered(half.w().min(board), half.h())
        });
        Areas {
            halves,
            boards: places.map(|it| it.centered(board, board)),
            scores,
            clock: clock.centered(3 * line, line),
        }
    }
}

/// The boards are side by side, or one above the other where that makes them larger.
pub fn halves(area: Rectangle) -> Halves {
    Areas::new(area).halves
}

pub fn draw(scene: &mut Scene, view: &View, sides: &[Twenty48; 2], time_left: Millis) {
    let (areas, theme) = (Areas::new(view.area), view.theme);
    for (seat, side) in sides.iter().enumerate() {
        let rim = (areas.boards[seat].w() / 80).max(1);
        let room = areas.boards[seat].inset(rim, rim);
        let frame = draw_board(scene, view, room, side.rules.board(), &side.animation);
        let (outer, radius) = (frame.inset(-rim, -rim), 3 * rim);
        if side.rules.board().is_stuck() {
            // It keeps its score and may still win, so no word says that it has lost.
            scene.cover_texts(frame);
            scene.rounded(outer, radius, theme.well.with_alpha(170));
            let lock = frame.centered(frame.w() / 3, frame.h() / 3);
            scene.icon(lock, Icon::Lock, WHITE);
        }
        scene.outline(outer, radius, rim, theme.players[seat]);
        draw_score(scene, view, areas.scores[seat], seat, side.rules.score());
    }
    let clock = areas.clock;
    scene.rounded(clock, clock.h() / 2, theme.plate());
    let style = Style::new(clock.h() * 3 / 4, clock_color(theme, time_left));
    scene.text(clock, Clock::remaining(time_left), style.bold());
}

/// The player's name is left out where the score needs the room.
fn draw_score(scene: &mut Scene, view: &View, area: Rectangle, seat: Seat, number: u64) {
    let color = view.theme.players[seat];
    scene.rounded(area, area.h() / 6, view.theme.plate());
    let mut room = area.inset(area.w() / 20, area.h() / 12);
    let player = view.lang.translate(Phrase("tetris-panel-player"));
    let mut name = |line, style| scene.text(line, format_args!("{player} {}", seat + 1), style);
    if room.w() >= 5 * room.h() && room.h() >= 24 {
        let style = Style::new(room.h() * 2 / 5, color).bold();
        name(room.cut_left(room.w() * 2 / 5), style.left());
    } else if room.h() >= 28 {
        let line = room.cut_top(room.h() * 2 / 5);
        name(line, Style::new(line.h() * 5 / 6, color).bold());
    }
    let (width, style) = (room.w(), Style::new(room.h() * 9 / 10, color));
    scene.text(room, Abbreviated { number, width }, style.bold());
}
