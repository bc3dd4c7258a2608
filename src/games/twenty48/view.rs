//! The game as a scene.

use super::animation::{Animation, Step, WHOLE};
use super::board::{Board, Direction, Rank};
use super::layout::{Areas, Grid};
use super::rules::Rules;
use super::tile::{self, Label};
use crate::games::View;
use crate::gfx::{Blend, Icon, Layout, Rectangle, Scene, Style, WHITE, rect};
use crate::lang::Phrase;
use crate::theme::Theme;

pub const TITLE: Phrase = Phrase("twenty48-title");
const SCORE: Phrase = Phrase("twenty48-panel-score");
const BEST: Phrase = Phrase("twenty48-panel-best");
/// A card is a picture to glance at, so its numbers may be smaller than those in play.
const SMALLEST_ON_CARD: i32 = 7;

pub fn draw(
    scene: &mut Scene,
    view: &View,
    rules: &Rules,
    animation: &Animation,
    hint: Option<Direction>,
) {
    let areas = Areas::new(view.area, rules.board().size());
    let (theme, grid) = (view.theme, areas.grid);
    let mut painter = Painter { scene, theme, grid };
    painter.board(rules.board(), animation);
    if let Some(direction) = hint {
        painter.hint(direction);
    }
    if let Some(room) = areas.title {
        let style = Style::new(room.h().min(room.w() * 2 / 5), view.theme.text);
        (painter.scene).text(room, view.lang.translate(TITLE), style.bold().left());
    }
    let best = view.best.max(rules.score());
    painter.score_box(areas.best, view.lang.translate(BEST), best);
    match animation.step() {
        Step::Settling { fade, .. } if animation.gained > 0 => {
            // The points take the caption's place, so that neither is drawn through the other.
            painter.score_box(areas.score, "", rules.score());
            painter.points(areas.score, view.area, animation.gained, fade);
        }
        _ => painter.score_box(areas.score, view.lang.translate(SCORE), rules.score()),
    }
}

/// What the card shows until there is a game to show: tiles that grow towards one corner.
pub fn sample(size: usize) -> Board {
    (0..size * size).fold(Board::empty(size), |board, cell| {
        let steps_from_corner = 2 * (size - 1 - cell / size) + cell % size;
        board.with(cell, 7usize.saturating_sub(steps_from_corner) as u8)
    })
}

pub fn draw_card(scene: &mut Scene, view: &View, board: &Board) {
    let (theme, grid) = (view.theme, Grid::new(view.area, board.size()));
    let mut painter = Painter { scene, theme, grid };
    painter.frame();
    // If any number would be too small to read, show only the colours.
    let is_illegible = |&rank| rank > 0 && Label::new(rank, grid.tile).size < SMALLEST_ON_CARD;
    let numberless = board.cells().iter().any(is_illegible);
    for (cell, &rank) in board.cells().iter().enumerate() {
        if numberless && rank > 0 {
            (painter.scene).rounded(grid.cell(cell), grid.radius(), tile::fill(rank));
        } else {
            painter.cell(cell, rank);
        }
    }
}

struct Painter<'a> {
    scene: &'a mut Scene,
    theme: &'a Theme,
    grid: Grid,
}

impl Painter<'_> {
    fn board(&mut self, board: &Board, animation: &Animation) {
        self.frame();
        let (grid, step) = (self.grid, animation.step());
        for (cell, &rank) in board.cells().iter().enumerate() {
            match step {
                Step::Sliding(_) => {
                    let mut paths = animation.paths.iter();
                    let resting = paths.find(|path| path.from == cell && path.to == cell);
                    self.cell(cell, resting.map_or(0, |path| path.rank));
                }
                Step::Settling { fade, .. } if animation.spawned == Some(cell) => {
                    // It starts at a quarter of its opacity, so that a quick player can already read it.
                    self.tile(grid.cell(cell), rank, WHOLE - (WHOLE - fade) * 3 / 4);
                }
                Step::Settling { pop, .. } if animation.merged_at(cell) => {
                    let swell = (grid.gap * 3 / 4).max(1) * pop / WHOLE;
                    self.tile(grid.cell(cell).inset(-swell, -swell), rank, WHOLE);
                }
                _ => self.cell(cell, rank),
            }
        }
        if let Step::Sliding(progress) = step {
            for path in animation.paths.iter().filter(|path| path.from != path.to) {
                let from = grid.cell(path.from);
                let way = (grid.cell(path.to).top_left - from.top_left) * progress / WHOLE;
                self.tile(from.moved(way.x, way.y), path.rank, WHOLE);
            }
        }
    }

    fn frame(&mut self) {
        let radius = self.grid.radius() + self.grid.gap / 2;
        (self.scene).rounded(self.grid.frame, radius, self.theme.panel);
    }

    fn cell(&mut self, cell: usize, rank: Rank) {
        let area = self.grid.cell(cell);
        match rank {
            0 => (self.scene).rounded(area, self.grid.radius(), self.theme.cell),
            _ => self.tile(area, rank, WHOLE),
        }
    }

    fn tile(&mut self, area: Rectangle, rank: Rank, opacity: i32) {
        let faded = |color| self.theme.cell.mix(color, opacity as u8);
        // Sized for the cell, so that an enlarged tile keeps its text and its glyphs.
        let label = Label::new(rank, self.grid.tile);
        let style = Style::new(label.size, faded(tile::ink(rank))).bold();
        let fill = faded(tile::fill(rank));
        (self.scene).tile(area, self.grid.radius(), fill, label, style);
    }

    /// Arrows stand where four cells meet, so they hide no number: one in the middle of the
    /// board, or two side by side where a tile is in the middle.
    fn hint(&mut self, direction: Direction) {
        let (icon, dx, dy) = match direction {
            Direction::Left => (Icon::Left, -1, 0),
            Direction::Right => (Icon::Right, 1, 0),
            Direction::Up => (Icon::Up, 0, -1),
            Direction::Down => (Icon::Down, 0, 1),
        };
        let across = (self.grid.pitch() * 3 / 4).max(20);
        let (off_centre, sides): (_, &[i32]) = match self.grid.size % 2 {
            0 => (0, &[0]),
            _ => (self.grid.pitch() / 2, &[-1, 1]),
        };
        for side in sides {
            let disc = (self.grid.frame.centered(across, across))
                .moved((dx + side * dy) * off_centre, (dy + side * dx) * off_centre);
            let rim = (across / 16).max(1);
            self.scene.rounded(disc, across, WHITE);
            (self.scene).rounded(disc.inset(rim, rim), across, self.theme.well);
            // The head alone would read as "play".
            let (long, thin) = (across * 3 / 10, across * 3 / 7);
            let shaft = match dx {
                0 => disc.inset(thin, long),
                _ => disc.inset(long, thin),
            };
            let head = disc.inset(across / 5, across / 5);
            let along = |part: Rectangle, way: i32| part.moved(dx * way, dy * way);
            (self.scene).rounded(along(shaft, -across / 10), rim, WHITE);
            (self.scene).icon(along(head, across / 8), icon, WHITE);
        }
    }

    fn score_box(&mut self, area: Rectangle, caption: &str, value: u64) {
        let (caption_room, value_room) = lines_of(area);
        let radius = (area.h() / 12).max(3);
        self.scene.rounded(area, radius, self.theme.panel);
        let style = Style::new((area.h() / 5).max(10), self.theme.on_panel_muted);
        self.scene.text(caption_room, caption, style.bold());
        let style = Style::new((area.h() * 2 / 5).max(15), self.theme.on_panel);
        self.scene.text(value_room, value, style.bold());
    }

    /// "+N" rises from the score box, as far as `area` allows, and fades.
    fn points(&mut self, score_box: Rectangle, area: Rectangle, gained: u64, progress: i32) {
        let (start, _) = lines_of(score_box);
        let rise = (start.y() - area.y()).min(score_box.h() * 2 / 3) * progress / WHOLE;
        let opacity = WHOLE - progress * progress / WHOLE;
        let color = self.theme.text.with_alpha(opacity as u8);
        let style = Style::new((score_box.h() / 3).max(12), color).bold();
        (self.scene).text(start.moved(0, -rise), format_args!("+{gained}"), style);
    }
}

/// The rooms of a score box's caption and value.
fn lines_of(score_box: Rectangle) -> (Rectangle, Rectangle) {
    let inside = score_box.inset(score_box.w() / 16, score_box.h() / 10);
    let (x, y, w, h) = (inside.x(), inside.y(), inside.w(), inside.h());
    let split = (h * 2 / 5).max(11);
    (rect(x, y, w, split), rect(x, y + split, w, h - split))
}
