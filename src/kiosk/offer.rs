//! The games and modes that the operator offers.

use crate::config::Kiosk;
use crate::games::{GameDef, Mode};

pub fn is_offered(kiosk: &Kiosk, def: &GameDef) -> bool {
    kiosk.offered.iter().any(|(it, _)| it.name == def.name)
}

/// A game that is not offered can still be opened by name, and then has all its modes.
pub fn offered_modes(kiosk: &Kiosk, def: &'static GameDef) -> Vec<&'static Mode> {
    match kiosk.offered.iter().find(|(it, _)| it.name == def.name) {
        Some((_, modes)) => modes.clone(),
        None => def.modes.iter().collect(),
    }
}

/// The `wanted` mode if it is offered, else the game's default, else the first on offer.
pub fn choose_mode(kiosk: &Kiosk, def: &'static GameDef, wanted: Option<&str>) -> &'static Mode {
    let modes = offered_modes(kiosk, def);
    let offered = |name| def.mode(name).filter(|mode| modes.contains(mode));
    let usual = offered(def.default_mode).unwrap_or(modes[0]);
    wanted.and_then(offered).unwrap_or(usual)
}
