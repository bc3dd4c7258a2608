//! The `[kiosk]` section: what visitors are offered, and what happens when nobody plays.

use unicode_normalization::UnicodeNormalization;

use super::lock::Lock;
use super::reader::Reader;
use super::values::{choose, color, flag, idle_time, quoted, text, title};
use crate::Millis;
use crate::games::{GAMES, GameDef, Mode};
use crate::gfx::{Image, Rgb888, has_glyph};

const DEFAULT_BLANK: Millis = 630_000;
/// Unless `blank_seconds` is set, the screen stays dimmed for at least this long.
const SHORTEST_DIM: Millis = 30_000;
/// In an event, a player signs with a name of up to this many letters.
pub const LONGEST_NAME: usize = 12;

/// What the operator offers to visitors, and what the kiosk does when it is idle.
#[derive(Clone, Debug)]
pub struct Kiosk {
    pub title: Option<String>,
    pub logo: Option<Image>,
    pub accent: Option<Rgb888>,
    /// The games on offer, each with its modes on offer. Neither list is empty.
    pub offered: Vec<(&'static GameDef, Vec<&'static Mode>)>,
    /// One of those on offer.
    pub boot_game: Option<&'static GameDef>,
    /// If false, exactly one game is on offer, and it is `boot_game`.
    pub launcher: bool,
    pub lock: Lock,
    /// Each visitor starts a fresh game.
    pub fresh_games: bool,
    pub refused_initials: Vec<String>,
    /// Idle times; `None` is never.
    pub attract_after: Option<Millis>,
    pub leave_game_after: Option<Millis>,
    pub dim_after: Option<Millis>,
    pub blank_after: Option<Millis>,
}

impl Kiosk {
    pub(super) fn read(file: &mut Reader) -> Kiosk {
        let title = file.get("kiosk", "title", title);
        let mut letters = title.iter().flat_map(|it| it.chars());
        if let Some(missing) = letters.find(|&it| !has_glyph(it)) {
            log::warn!("no font has the title's {missing:?}: name one in [kiosk] font");
        }
        let logo = file.load("kiosk", "logo", Image::load);
        let accent = file.get("kiosk", "accent", color);

        let mut games = some_of(file, "games", &GAMES, |game| game.name).unwrap_or(GAMES.to_vec());
        let modes = games.iter().flat_map(|game| game.modes);
        let modes: Vec<_> = modes.map(|mode| mode.name).collect();
        let modes = some_of(file, "modes", &modes, |name| name).unwrap_or_default();
        let mut boot_game = file.get("kiosk", "boot_game", |value| {
            choose(&value.word, games.iter().map(|&game| (game.name, game)))
        });
        let mut launcher = true;
        if file.get("kiosk", "launcher", flag) == Some(false) {
            if let (Some(game), _) | (None, &[game]) = (boot_game, &games[..]) {
                (launcher, games, boot_game) = (false, vec![game], Some(game));
            } else {
                file.refuse_latest("with no launcher, name the game in boot_game".into());
            }
        }

        let lock = Lock::read(file);
        let fresh_games = file.get("kiosk", "fresh_games", flag).unwrap_or(false);
        let refused_initials = refused_initials(file);
        let mut idle = |key, default| file.get("kiosk", key, idle_time).unwrap_or(Some(default));
        let dim_after = idle("dim_seconds", 600_000);
        let default_blank = DEFAULT_BLANK.max(dim_after.unwrap_or(0) + SHORTEST_DIM);
        let with_modes = |game: &'static GameDef| {
            // A game with none of its modes listed offers them all.
            let is_listed = |mode: &Mode| modes.contains(&mode.name);
            let offers_all = !game.modes.iter().any(is_listed);
            let offered = game.modes.iter().filter(|it| offers_all || is_listed(it));
            (game, offered.collect())
        };
        Kiosk {
            title,
            logo,
            accent,
            offered: games.into_iter().map(with_modes).collect(),
            boot_game,
            launcher,
            lock,
            fresh_games,
            refused_initials,
            dim_after,
            blank_after: idle("blank_seconds", default_blank),
            attract_after: idle("attract_seconds", 120_000),
            leave_game_after: idle("leave_game_seconds", 300_000),
        }
    }
}

/// The choices that a list names. It must name one, and a repeated name counts once.
fn some_of<T: Copy>(
    file: &mut Reader,
    key: &'static str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Option<Vec<T>> {
    let named = || choices.iter().map(|&choice| (name(choice), choice));
    let mut found = file.list("kiosk", key, |item| choose(&item.word, named()))?;
    if found.is_empty() {
        file.refuse_latest(format!("{key} is empty: name one, or leave the key out"));
        return None;
    }
    let mut seen = std::collections::BTreeSet::new();
    found.retain(|&choice| seen.insert(name(choice)));
    Some(found)
}

/// One string may hold several initials. Those that no player could enter are reported.
fn refused_initials(file: &mut Reader) -> Vec<String> {
    let items = file.list("kiosk", "refused_initials", |it| Ok((it.at, text(it)?)));
    let mut found = Vec::new();
    for (at, item) in items.unwrap_or_default() {
        let item: String = item.nfkc().collect();
        let parts = item.split([',', ';', '、']).map(str::trim);
        for initials in parts.filter(|it| !it.is_empty()) {
            let letters = initials.replace(['.', '-', ' '], "");
            let is_latin = letters.chars().all(|it| it.is_ascii_alphabetic());
            if is_latin && letters.len() <= LONGEST_NAME {
                found.push(initials.to_owned());
            } else {
                let (shown, advice) = (quoted(initials), "a name is up to twelve of A to Z");
                file.report(at, format!("nobody can sign as {shown}: {advice}"));
            }
        }
    }
    found
}
