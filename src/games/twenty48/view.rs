//! The game as a scene.

use std::fmt::Display;

use super::animation::{Animation, Step, WHOLE};
use super::board::{Board, Direction, Rank};
use super::layout::{Areas, Grid};
use super::rules::Rules;
use super::tile::{self, Label};
use crate::Millis;
use crate::games::numbers::{Abbreviated, Clock, DIGIT_WIDTH, Grouped};
use crate::games::{Sparks, View};
use crate::gfx::{Blend, Icon, Layout, MIN_TEXT_SIZE, Rectangle, Rgb888, Scene, Style, WHITE};
use crate::lang::Phrase;
use crate::theme::Theme;

pub const TITLE: Phrase = Phrase("twenty48-title");
const SCORE: Phrase = Phrase("twenty48-panel-score");
const BEST: Phrase = Phrase("twenty48-panel-best");
const TIME: Phrase = Phrase("twenty48-panel-time");
/// A clock turns red for these.
const LAST_SECONDS: Millis = 10_000;
/// 512 is the longest number that has no short form.
const LONGEST_WHOLE_RANK: Rank = 9;

pub fn draw(
    scene: &mut Scene,
    view: &View,

    rules: &Rules,
    animation: &Animation,
    hint: Option<Direction>,
) {
    let time_left = rules.time_left();
    let boxes = 2 + i32::from(time_left.is_some());
    let areas = Areas::with_corner(view.area, view.corner, rules.board().size(), boxes);
    let (View { theme, lang, .. }, grid) = (*view, areas.grid);
    let mut painter = Painter { scene, theme, grid };
    let step = shown_step(view, animation);
    painter.board(rules.board(), animation, step);
    if let Some(direction) = hint {
        painter.hint(direction);
    }
    if let Some(room) = areas.title {
        let style = Style::new(room.h().min(room.w() * 2 / 5), theme.text);
        scene.text(room, lang.translate(TITLE), style.bold().left());
    }

    let [score_box, best_box, clock_box] = areas.boxes.map(|area| ScoreBox::new(area, theme));
    let score = rules.score();
    if score > 0 && score >= view.best {
        // The score is the best, so a trophy says that and no number is repeated.
        best_box.draw(scene, lang.translate(BEST), "", theme.text);
        scene.icon(best_box.value, Icon::Trophy, theme.accent_text);
    } else {
        best_box.draw_count(scene, lang.translate(BEST), view.best);
    }
    match step {
        Step::Settling { fade, .. } if animation.gained > 0 => {
            // The points take the caption's place, so that neither is drawn through the other.
            score_box.draw_count(scene, "", score);
            score_box.draw_points(scene, view.area, animation.gained, fade);
        }
        _ => score_box.draw_count(scene, lang.translate(SCORE), score),
    }
    if let Some(left) = time_left {
        let color = clock_color(theme, left);
        clock_box.draw(scene, lang.translate(TIME), Clock::remaining(left), color);
    }
}

fn shown_step(view: &View, animation: &Animation) -> Step {
    if view.reduce_motion {
        Step::Still
    } else {
        animation.step()
    }
}

pub fn clock_color(theme: &Theme, time_left: Millis) -> Rgb888 {
    if time_left <= LAST_SECONDS {
        theme.warning
    } else {
        theme.text
    }
}

/// Draws a board alone in the middle of `room`, and returns its frame.
pub fn draw_board(
    scene: &mut Scene,
    view: &View,
    room: Rectangle,
    board: &Board,
    animation: &Animation,
) -> Rectangle {
    let (theme, grid) = (view.theme, Grid::new(room, board.size()));
    let step = shown_step(view, animation);
    let paint = |scene: &mut Scene| Painter { scene, theme, grid }.board(board, animation, step);
    if Label::new(LONGEST_WHOLE_RANK, grid.tile).size < MIN_TEXT_SIZE {
        // A number that shrinks is of more use than one that is cut short.
        scene.miniature(paint);
    } else {
        paint(scene);
    }
    grid.frame
}

/// What the card shows until there is a game to show: tiles that grow towards one corner.
pub fn sample(size: usize) -> Board {
    (0..size * size).fold(Board::empty(size), |board, cell| {
        let steps_from_corner = 2 * (size - 1 - cell / size) + cell % size;
        board.with(cell, 7usize.saturating_sub(steps_from_corner) as u8)
    })
}

pub fn draw_card(scene: &mut Scene, view: &View, board: &Board, animation: &Animation) {
    let (theme, grid) = (view.theme, Grid::new(view.area, board.size()));
    // If any number would be too small to read, show only the colours.
    let is_illegible = |&rank| rank > 0 && Label::new(rank, grid.tile).size < MIN_TEXT_SIZE;
    if !board.cells().iter().any(is_illegible) {
        draw_board(scene, view, view.area, board, animation);
        return;
    }
    let mut painter = Painter { scene, theme, grid };
    painter.frame();
    for (cell, &rank) in board.cells().iter().enumerate() {
        let color = if rank > 0 {
            tile::fill(rank)
        } else {
            theme.cell
        };
        painter.scene.rounded(grid.cell(cell), grid.radius(), color);
    }
}

/// Draws a board and what lies on it.
struct Painter<'a> {
    scene: &'a mut Scene,
    theme: &'a Theme,
    grid: Grid,
}

impl Painter<'_> {
    fn board(&mut self, board: &Board, animation: &Animation, step: Step) {
        self.frame();
        let (grid, ranks) = (self.grid, board.cells());
        let record = ranks.iter().position(|&it| Some(it) == animation.record);
        for (cell, &rank) in ranks.iter().enumerate() {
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
                Step::Settling { .. } if record == Some(cell) => {}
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
        if let (Step::Settling { pop, fade }, Some(cell)) = (step, record) {
            let (area, origin) = (grid.frame, grid.cell(cell).center());
            let age = Sparks::DURATION * fade as Millis / WHOLE as Millis;
            // With the tile's own, these make four bursts: one more than a perfect clear has.
            Sparks { area, origin, age }.draw(self.scene);
            let origin = area.center();
            Sparks { area, origin, age }.draw_many(self.scene, 3);
            // The tile comes last, so that the sparks never hide its number.
            let swell = grid.gap * pop / WHOLE;
            self.tile(grid.cell(cell).inset(-swell, -swell), ranks[cell], WHOLE);
        }
    }

    fn radius(&self) -> i32 {
        self.grid.radius() + self.theme.depth(self.grid.tile) / 2
    }

    fn frame(&mut self) {
        let (frame, radius) = (self.grid.frame, self.grid.radius() + self.grid.gap / 2);
        self.scene.rounded(frame, radius, self.theme.panel);
    }

    fn cell(&mut self, cell: usize, rank: Rank) {
        let area = self.grid.cell(cell);
        match rank {
            0 => self.scene.rounded(area, self.radius(), self.theme.cell),
            _ => self.tile(area, rank, WHOLE),
        }
    }

    fn tile(&mut self, area: Rectangle, rank: Rank, opacity: i32) {
        let faded = |color| self.theme.cell.mix(color, opacity as u8);
        // Sized for the cell, so that an enlarged tile keeps its text and its glyphs.
        let label = Label::new(rank, self.grid.tile);
        let (radius, depth) = (self.radius(), self.theme.depth(self.grid.tile));
        let fill = faded(tile::fill(rank));
        let face = self.scene.raised(area, radius, depth, fill);
        // The soft ink of large numbers belongs to the plain look.
        let size = if self.theme.dark { 0 } else { label.size };
        label.draw(self.scene, face, faded(tile::ink(rank, size)));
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
        let middle = self.grid.frame.centered(across, across);
        let rim = (across / 16).max(1);
        for side in sides {
            let disc = middle.moved((dx + side * dy) * off_centre, (dy + side * dx) * off_centre);
            let face = disc.inset(rim, rim);
            self.scene.rounded(disc, across, WHITE);
            self.scene.rounded(face, across, self.theme.well);
            // An arrow needs its shaft: a triangle alone looks like a "play" button.
            let (long, thin) = (across * 3 / 10, across * 3 / 7);
            let shaft = match dx {
                0 => disc.inset(thin, long),
                _ => disc.inset(long, thin),
            };
            let head = disc.inset(across / 5, across / 5);
            let along = |part: Rectangle, way: i32| part.moved(dx * way, dy * way);
            self.scene.rounded(along(shaft, -across / 10), rim, WHITE);
            self.scene.icon(along(head, across / 8), icon, WHITE);
        }
    }
}

/// A box beside the board, with a line for a caption above a line for a value.
struct ScoreBox {
    area: Rectangle,
    caption: Rectangle,
    value: Rectangle,
    theme: &'static Theme,
}

impl ScoreBox {
    fn new(area: Rectangle, theme: &'static Theme) -> ScoreBox {
        let margin = (area.h() / 10).min((area.h() - 21) / 2).max(0);
        let mut value = area.inset(area.w() / 16, margin);
        ScoreBox {
            area,
            caption: value.cut_top((value.h() * 2 / 5).max(11)),
            value,
            theme,
        }
    }

    fn draw_count(&self, scene: &mut Scene, caption: &str, number: u64) {
        let (width, color) = (self.value.w(), self.theme.text);
        if self.theme.dark && Grouped(number).suits(width) {
            self.draw(scene, caption, Grouped(number), color);
        } else {
            self.draw(scene, caption, Abbreviated { number, width }, color);
        }
    }

    fn draw(&self, scene: &mut Scene, caption: &str, value: impl Display, color: Rgb888) {
        let height = self.area.h();
        scene.rounded(self.area, (height / 12).max(3), self.theme.plate());
        let least = match height {
            ..30 => MIN_TEXT_SIZE,
            30..48 => MIN_TEXT_SIZE + 1,
            // Such a box is on a screen of fine pixels, where smaller type is hard to read.
            _ => 13,
        };
        let size = (height / 5).max(least);
        let style = Style::new(size, self.theme.muted);
        scene.text(self.caption, caption, style.bold());
        let size = (height * 2 / 5).max(self.value.h().min(15));
        scene.text(self.value, value, Style::new(size, color).bold());
    }

    /// "+N" rises from the box, as far as `limit` allows, and fades.
    fn draw_points(&self, scene: &mut Scene, limit: Rectangle, number: u64, progress: i32) {
        let (start, height) = (self.caption, self.area.h());
        let rise = (start.y() - limit.y()).min(height * 2 / 3) * progress / WHOLE;
        let opacity = WHOLE - progress * progress / WHOLE;
        let color = self.theme.accent_text.with_alpha(opacity as u8);
        let style = Style::new((height / 3).max(12), color).bold();
        let width = start.w() - MIN_TEXT_SIZE * DIGIT_WIDTH / 100;
        let points = Abbreviated { number, width };
        scene.text(start.moved(0, -rise), format_args!("+{points}"), style);
    }
}
