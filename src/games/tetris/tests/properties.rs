//! What holds for any play at all.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::Status;
use crate::games::tetris::settings::{REPEAT_INTERVAL, SOFT_DROP};
use Button::*;

struct Monkey(Xoshiro256PlusPlus);

impl Monkey {
    fn new(seed: u64) -> Monkey {
        Monkey(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len() as u32) as usize]
    }

    fn action(&mut self) -> Action {
        let button = self.pick(&[Left, Right, Left, Right, Down, A, B, X, Y]);
        self.pick(&[Action::Press(button, 0), Action::Release(button, 0)])
    }

    /// Any mode, at any speed, with rows that are easy to clear.
    fn player(&mut self) -> Player {
        let mode = self.pick(&DEF.modes.iter().collect::<Vec<_>>()).name;
        let rows = vec![self.pick(&["###....###", "####..####", "##########"]); 6];
        Player::at(json!({"mode": mode, "level": self.pick(&[1, 7, 13, 20]), "rows": rows}))
            .with(&REPEAT_INTERVAL, self.pick(&[0, 33]))
            .with(&SOFT_DROP, self.pick(&[5, 20, 1000]))
    }
}

#[test]
fn the_size_of_the_steps_makes_no_difference() {
    for seed in 0..40 {
        let mut monkey = Monkey::new(seed);
        let (mut long, mut short) = (Monkey::new(seed).player(), monkey.player());
        for _ in 0..60 {
            let (action, mut time) = (monkey.action(), monkey.pick(&[0, 30, 170, 700]));
            long.act(action).wait(time);
            short.act(action);
            while time > 0 {
                let step = monkey.pick(&[1, 2, 16, 50]).min(time);
                short.wait(step);
                time -= step;
            }
            assert_eq!(long.game.save(), short.game.save(), "seed {seed}");
        }
    }
}

#[test]
fn a_restored_game_has_the_same_future() {
    for seed in 0..30 {
        let mut monkey = Monkey::new(seed);
        let mut player = monkey.player();
        for _ in 0..12 {
            let mut restored = player.act(Action::Suspend).restored();
            for _ in 0..6 {
                let (action, time) = (monkey.action(), monkey.pick(&[0, 30, 170, 450]));
                player.act(action).wait(time);
                restored.act(action).wait(time);
            }
            assert_eq!(restored.game.save(), player.game.save(), "seed {seed}");
        }
    }
}

#[test]
fn no_cell_is_made_or_lost_and_every_position_reopens() {
    let cells = |player: &Player| {
        player.position()["rows"]
            .to_string()
            .matches(|c: char| c == '#' || c.is_alphabetic())
            .count() as u64
    };
    for seed in 0..30 {
        let mut monkey = Monkey::new(seed);
        let mut player = monkey.player();
        let at_first = cells(&player);
        for _ in 0..50 {
            let position = player
                .act(monkey.action())
                .wait(monkey.pick(&[0, 90, 400]))
                .position();
            if player.game.summary().rounds > Some([0, 0]) {
                break;
            }
            if !["zen", "survival"].contains(&position["mode"].as_str().unwrap()) {
                assert_eq!(
                    cells(&player) + 10 * player.figure("lines"),
                    at_first + 4 * player.locked()
                );
            }
            let opponent = position.get("opponent").unwrap_or(&position);
            if !position["piece"].is_null() && !opponent["piece"].is_null() {
                assert_eq!(Player::at(position.clone()).position(), position);
            }
        }
    }
}

#[test]
fn every_piece_locks_whatever_is_pressed() {
    for seed in 0..60 {
        let mut monkey = Monkey::new(seed);
        let row = |_| {
            (0..10)
                .map(|_| monkey.pick(&['#', '.', '.', '.']))
                .collect::<String>()
        };
        let rows: Vec<String> = (0..12).map(row).collect();
        let (mode, kind) = (
            monkey.pick(&["marathon", "classic"]),
            monkey.pick(&["I", "T", "S", "L"]),
        );
        let mut player = Player::at(json!({"mode": mode, "rows": rows, "next": kind}));
        let trick = [(); 3]
            .map(|()| monkey.pick(&["a", "b", "b", "left", "right"]))
            .join(" ");
        // A second to fall each row, and sixteen lock delays on it.
        while !player.game.summary().begun {
            assert_eq!(player.game.status(), Status::Playing);
            assert!(
                player.game.summary().time < 21 * 9000,
                "seed {seed} stalls by {trick:?}"
            );
            player.press(&trick).wait(monkey.pick(&[10, 100, 450]));
        }
    }
}
