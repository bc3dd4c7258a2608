//! Every place where a piece can be locked, found by trying the buttons on the engine's own
//! `Falling` with gravity acting between one press and the next.

use crate::Millis;
use crate::games::tetris::engine::{Falling, HEIGHT, Piece, RENEWALS, Rules, Stack, Turn, WIDTH};
use crate::input::Button::{self, A, B, Down, Left, Right};

/// With no more presses than this, each one renews the lock delay.
const MOST_PRESSES: u8 = RENEWALS - 1;
/// A piece's square can hang this far over the left wall and the floor.
const OVERHANG: i32 = 2;
const _: () = assert!(HEIGHT + OVERHANG <= u64::BITS as i32);

/// The rules and speeds that limit how a piece can move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physics {
    pub rules: &'static Rules,
    pub level: u32,
    /// The time between presses.
    pub pace: Millis,
}

/// The piece after some presses.
#[derive(Clone, Copy)]
struct Node {
    falling: Falling,
    /// The node that it came from, and by which button.
    from: Option<(usize, Button)>,
    presses: u8,
}

/// A set of pieces of one kind: a bit for each row, in each column and facing.
#[derive(Default)]
struct Seen([[u64; (WIDTH + OVERHANG) as usize]; 4]);

impl Seen {
    fn is_new(&mut self, piece: Piece) -> bool {
        let rows = &mut self.0[piece.facing as usize][(piece.x + OVERHANG) as usize];
        let before = *rows;
        *rows |= 1 << (piece.y + OVERHANG);
        *rows != before
    }
}

/// Finds the places that a piece can be moved to. A breadth-first search, so each place is reached
/// by the fewest presses.
#[derive(Clone)]
pub struct Reach {
    nodes: Vec<Node>,
    /// Each place, and the node from which a hard drop ends there.
    pub places: Vec<(Piece, usize)>,
}

impl Reach {
    /// The first press comes after `wait`.
    pub fn of(mut start: Falling, wait: Millis, stack: &Stack, physics: Physics) -> Reach {
        let Physics { rules, level, pace } = physics;
        let speed = rules.fall_speed(level, None);
        start.advance(wait, stack, rules, speed);
        let (mut nodes, mut places) = (Vec::with_capacity(64), Vec::with_capacity(40));
        nodes.push(Node {
            falling: start,
            from: None,
            presses: 0,
        });
        let (mut visited, mut landed) = (Seen::default(), Seen::default());
        visited.is_new(start.piece);
        let mut index = 0;
        while let Some(&node) = nodes.get(index) {
            let room = stack.room_below(node.falling.piece);
            let place = node.falling.piece.moved(0, -room);
            if landed.is_new(place.canonical()) {
                places.push((place, index));
            }
            for button in [B, A, Left, Right, Down] {
                let mut falling = node.falling;
                let moved = node.presses < MOST_PRESSES
                    && match button {
                        A => falling.turn(Turn::Left, stack, rules),
                        B => falling.turn(Turn::Right, stack, rules),
                        Left => falling.shift(-1, stack),
                        Right => falling.shift(1, stack),
                        // Down is held until the piece lands. Classic would lock it there.
                        _ => rules.modern && room > 0 && falling.descend(room, stack) > 0,
                    };
                if moved
                    && !falling.advance(pace, stack, rules, speed).1
                    && visited.is_new(falling.piece)
                {
                    nodes.push(Node {
                        falling,
                        from: Some((index, button)),
                        presses: node.presses + 1,
                    });
                }
            }
            index += 1;
        }
        Reach { nodes, places }
    }

    /// The presses that lead to a node, the last one first.
    pub fn presses_reversed(&self, node: usize) -> impl Iterator<Item = Button> {
        std::iter::successors(self.nodes[node].from, |&(from, _)| self.nodes[from].from)
            .map(|(_, button)| button)
    }
}
