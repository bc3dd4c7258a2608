//! The scenes, played by the real games.

use std::fmt;

use clap::ValueEnum;
use serde_json::{Value, json};

use crate::Millis;
use crate::games::{Action, Context, Game, Options, View, tetris, twenty48};
use crate::gfx::{Panel, Point, Rectangle, Renderer, Rotation, Scene};
use crate::input::Button;
use crate::lang::Lang;
use crate::theme::{DARK, Sky};

/// How many positions the full frames go through, no two neighbours alike.
const POSITIONS: usize = 8;
/// Two successive frames of a slide, between which a tile of 100 px moves 16 px.
const SLIDE_TIMES: [Millis; 2] = [34, 50];

/// A scene that `bench` times.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Case {
    /// The whole screen, with sixteen tiles
    #[value(name = "2048-full")]
    Twenty48Full,
    /// One frame in which four tiles move
    #[value(name = "2048-slide")]
    Twenty48Slide,
    /// The whole screen, with the field half filled
    TetrisFull,
    /// The piece and its ghost move one column
    TetrisShift,
    /// The whole screen of a match, with both fields half filled
    TetrisVersus,
    /// As 2048-full, in the city of the dark theme
    #[value(name = "2048-city")]
    Twenty48City,
    /// As tetris-full, in the city
    TetrisCity,
    /// The slowest wakeup of the whole program in a match, a celebration and a change of level
    SlowestWakeup,
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// A game and a renderer, set up to draw one scene again and again.
pub struct Stage {
    pub pixels: Vec<u8>,
    case: Case,
    /// They are shown in turn.
    games: Vec<Box<dyn Game>>,
    frame: usize,
    area: Rectangle,
    lang: Lang,
    options: Options,
    scene: Scene,
    renderer: Renderer,
}

impl Stage {
    /// It comes warmed up, showing its first position.
    pub fn new(case: Case, panel: Panel, rotation: Rotation, lang: Lang) -> anyhow::Result<Self> {
        let games = match case {
            Case::Twenty48Full | Case::Twenty48City => {
                (0..POSITIONS).map(|turn| board(turn, None)).collect()
            }
            Case::Twenty48Slide => SLIDE_TIMES.iter().map(|_| board(0, Some(1))).collect(),
            Case::TetrisFull | Case::TetrisCity => (0..POSITIONS).map(field).collect(),
            Case::TetrisShift => field(0).map(|game| vec![game]),
            Case::TetrisVersus => (0..POSITIONS).map(versus).collect(),
            Case::SlowestWakeup => anyhow::bail!("{case} is not one frame"),
        }?;
        let mut stage = Self {
            pixels: vec![0; panel.stride * panel.size.height as usize],
            case,
            games,
            frame: 0,
            area: Rectangle::new(Point::zero(), rotation.picture_size(panel.size)),
            lang,
            options: Options::default(),
            scene: Scene::default(),
            renderer: Renderer::new(panel, rotation),
        };
        if case == Case::Twenty48Slide {
            let mut cx = context(stage.area, lang, &stage.options);
            for (game, time) in stage.games.iter_mut().zip(SLIDE_TIMES) {
                game.act(Action::Press(Button::Right, 0), &mut cx);
                game.advance(time, &mut cx);
            }
        }
        for _ in 0..POSITIONS {
            stage.next_frame();
        }
        Ok(stage)
    }

    /// Changes the state and draws it. Gives the bytes written.
    pub fn next_frame(&mut self) -> usize {
        self.frame += 1;
        let turn = self.frame % self.games.len();
        let game = &mut self.games[turn];
        let mut cx = context(self.area, self.lang, &self.options);
        if matches!(self.case, Case::Twenty48City | Case::TetrisCity) {
            cx.view.theme = &DARK;
        }
        match self.case {
            Case::Twenty48Slide => {}
            Case::TetrisShift => {
                let button = [Button::Left, Button::Right][self.frame % 2];
                game.act(Action::Press(button, 0), &mut cx);
                game.act(Action::Release(button, 0), &mut cx);
            }
            _ => self.renderer.invalidate(),
        }
        cx.view
            .theme
            .draw_scenery(&mut self.scene, self.area, Sky::DUSK);
        game.draw(&mut self.scene, &cx.view);
        self.renderer.draw(&self.scene, &mut self.pixels).bytes
    }
}

fn context(area: Rectangle, lang: Lang, options: &Options) -> Context<'_> {
    Context::plain(View {
        lang,
        best: 56_780,
        options,
        ..View::plain(area)
    })
}

/// Tiles from 2 to 2048 in all but the `empty` column.
fn board(turn: usize, empty: Option<usize>) -> anyhow::Result<Box<dyn Game>> {
    let mut rows = [[0; 4]; 4];
    for cell in (0..16).filter(|cell| Some(cell % 4) != empty) {
        rows[cell / 4][cell % 4] = 2 << ((cell + turn) % 11);
    }
    twenty48::DEF.at_position(&json!({"board": rows, "score": 12_340 + 108 * turn}), 1)
}

/// Ten rows of nine blocks each, under a T.
fn half_filled(turn: usize) -> Value {
    let cell = |row: usize, column: usize| {
        if column == (row * 3 + turn) % 10 {
            '.'
        } else {
            char::from(b"IOTSZJL"[(row / 2 * 3 + column / 2 + turn) % 7])
        }
    };
    let rows: [String; 10] =
        std::array::from_fn(|row| (0..10).map(|column| cell(row, column)).collect());
    json!({
        "rows": rows,
        "piece": {"kind": "T", "facing": "0", "cells": [[3, 16], [4, 16], [4, 17], [5, 16]]},
        "hold": "L",
    })
}

fn field(turn: usize) -> anyhow::Result<Box<dyn Game>> {
    let mut position = half_filled(turn);
    position["score"] = json!(12_340 + 108 * turn);
    position["level"] = json!(5);
    position["lines"] = json!(40 + turn);
    tetris::DEF.at_position(&position, turn as u64)
}

fn versus(turn: usize) -> anyhow::Result<Box<dyn Game>> {
    let mut position = half_filled(turn);
    position["mode"] = json!("versus");
    position["opponent"] = half_filled(turn + 1);
    position["opponent"]["player"] = json!("human");
    position["opponent"]["incoming"] = json!(4);
    tetris::DEF.at_position(&position, turn as u64)
}
