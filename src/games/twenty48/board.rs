//! The grid, and what a move does to it.

use std::ops::RangeInclusive;

/// A tile's value is two to the power of its rank. An empty cell has rank 0.
pub type Rank = u8;

/// The largest tile that a `u64` holds, far beyond play. Two of them do not merge.
pub const MAX_RANK: Rank = 63;

pub fn value(rank: Rank) -> u64 {
    if rank == 0 { 0 } else { 1 << rank }
}

/// The inverse of `value`.
pub fn rank(value: u64) -> Option<Rank> {
    match value {
        0 => Some(0),
        1 => None,
        _ => value.is_power_of_two().then(|| value.ilog2() as Rank),
    }
}

/// The way in which a move slides the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];
}

/// Where one tile went in a move. `from` and `to` may be equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub from: usize,
    pub to: usize,
    /// Its rank before the move.
    pub rank: Rank,
    /// It merged into an equal tile.
    pub merges: bool,
}

/// The square grid of tiles. Cells are numbered along the rows, top first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: u8,
    cells: [Rank; Board::MAX_SIZE * Board::MAX_SIZE],
}

impl Board {
    pub const STANDARD_SIZE: usize = 4;
    pub const MAX_SIZE: usize = 6;
    pub const SIZES: RangeInclusive<usize> = 3..=Self::MAX_SIZE;

    pub fn empty(size: usize) -> Board {
        Board {
            size: size as u8,
            cells: [0; Board::MAX_SIZE * Board::MAX_SIZE],
        }
    }

    pub fn size(&self) -> usize {
        usize::from(self.size)
    }

    pub fn cells(&self) -> &[Rank] {
        &self.cells[..self.size() * self.size()]
    }

    pub fn with(mut self, cell: usize, rank: Rank) -> Board {
        self.cells[cell] = rank;
        self
    }

    pub fn free_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells().len()).filter(|&cell| self.cells[cell] == 0)
    }

    pub fn top_rank(&self) -> Rank {
        self.cells().iter().copied().max().unwrap_or(0)
    }

    pub fn top_tile(&self) -> u64 {
        value(self.top_rank())
    }

    /// The tiles' values, as people write a board.
    pub fn rows(&self) -> Vec<Vec<u64>> {
        self.cells()
            .chunks(self.size())
            .map(|row| row.iter().copied().map(value).collect())
            .collect()
    }

    /// The board after a move, before a new tile appears; `None` if nothing would change.
    pub fn slide(&self, direction: Direction) -> Option<Board> {
        self.trace(direction, |_| {})
    }

    /// As `slide`, reporting each tile's path.
    pub fn trace(&self, direction: Direction, mut report: impl FnMut(Path)) -> Option<Board> {
        let size = self.size();
        let mut after = Board::empty(size);
        for lane in 0..size {
            // Place 0 is at the edge that the tiles move towards.
            let cell = |place: usize| match direction {
                Direction::Left => lane * size + place,
                Direction::Right => lane * size + (size - 1 - place),
                Direction::Up => place * size + lane,
                Direction::Down => (size - 1 - place) * size + lane,
            };
            let (mut filled, mut unmerged) = (0, None);
            for from in (0..size).map(cell).filter(|&from| self.cells[from] != 0) {
                let rank = self.cells[from];
                let merges = unmerged == Some(rank) && rank < MAX_RANK;
                unmerged = (!merges).then_some(rank);
                filled += usize::from(!merges);
                let to = cell(filled - 1);
                after.cells[to] = rank + Rank::from(merges);
                report(Path {
                    from,
                    to,
                    rank,
                    merges,
                });
            }
        }
        (after != *self).then_some(after)
    }

    pub fn is_stuck(&self) -> bool {
        Direction::ALL
            .into_iter()
            .all(|direction| self.slide(direction).is_none())
    }
}
