//! The list of games.

use super::definition::GameDef;
use super::{tetris, twenty48};

pub static GAMES: [&GameDef; 2] = [&twenty48::DEF, &tetris::DEF];

/// The game of that name, in any letter case.
pub fn find(name: &str) -> Result<&'static GameDef, String> {
    let is_named = |game: &&GameDef| game.name.eq_ignore_ascii_case(name);
    GAMES.into_iter().find(is_named).ok_or_else(|| {
        let choices = GAMES.map(|game| game.name).join(", ");
        format!("there is no game {name:?}: choose from {choices}")
    })
}

/// Every mode of every game.
pub fn all_modes() -> impl Iterator<Item = (&'static GameDef, &'static super::Mode)> {
    GAMES
        .into_iter()
        .flat_map(|game| game.modes.iter().map(move |mode| (game, mode)))
}
