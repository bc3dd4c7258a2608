//! The values that each key takes, and what they set.

use std::collections::BTreeMap;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::given::Given;
use super::item::{Checked, Item, Mistake};
use super::{Config, Kiosk, may_exist, read_pointercal};
use crate::Millis;
use crate::games::GAMES;
use crate::gfx::{Rotation, has_glyph};
use crate::input::{Button, key_code};
use crate::lang::Lang;

const LONGEST_TITLE: usize = 40;
const LONGEST_LOCK: usize = 16;
const LONGEST_IDLE_SECONDS: u32 = 7 * 24 * 3600;
/// How long a dimmed screen stays on, at the least, unless the builder says when it blanks.
const DIMMED: Millis = 30_000;
/// The kernel's `KEY_MAX`.
const LAST_KEY_CODE: u32 = 0x2ff;

/// Relative paths start from `folder`.
pub fn parse(text: &str, folder: &Path) -> Checked<Config> {
    let table = DeTable::parse(text).map_err(|error| bad_syntax(text, &error))?;
    let given = Given::of(table.get_ref())?;

    let mut config = Config::default();
    given.set("language", &mut config.language, |item| {
        item.choice(Lang::BUILT_IN.map(|lang| (lang.code(), lang)))
    })?;
    given.set("theme", &mut config.dark_theme, |item| {
        item.choice([("light", false), ("dark", true)])
    })?;
    given.set("color_blind", &mut config.color_blind, Item::flag)?;
    given.set("sound", &mut config.sound, Item::flag)?;
    config.device = given.get("device", Item::text)?;
    given.set("rotate", &mut config.rotation, |item| {
        item.choice(["0", "90", "180", "270"].into_iter().zip(Rotation::ALL))
    })?;
    config.brightness = given.get("brightness", |item| {
        let percent = item.whole(1..=100).map(|percent| percent as u8);
        percent.ok_or_else(|| item.refuse("choose from 1 to 100"))
    })?;
    touch(&given, &mut config, folder)?;
    config.buttons = buttons(&given)?;
    offer(&given, &mut config.kiosk)?;
    kiosk(&given, &mut config.kiosk)?;
    Ok(config)
}

fn bad_syntax(text: &str, error: &toml::de::Error) -> Mistake {
    let at = error.span().map_or(0, |span| span.start);
    // Pasting from a web page brings curly quotes and no-break spaces, which look right.
    let culprit = text.get(at..).and_then(|rest| rest.chars().next());
    let pasted = culprit.filter(|it| !it.is_ascii() && !it.is_alphanumeric());
    let message = match pasted.map(u32::from) {
        Some(code) => format!("{} (U+{code:04X} is here: retype it)", error.message()),
        None => error.message().to_owned(),
    };
    Mistake { at, message }
}

fn touch(given: &Given, config: &mut Config, folder: &Path) -> Checked<()> {
    given.set("pad", &mut config.pad, Item::flag)?;
    config.matrix = given.get("matrix", matrix)?;
    if let Some(item) = given.item("pointercal") {
        let path = folder.join(item.text()?);
        if config.matrix.is_some() && !may_exist(&path) {
            log::warn!("{} does not exist: the matrix is used", path.display());
            return Ok(());
        }
        let pointercal = read_pointercal(&path).map_err(|error| item.mistake(format!("{error:#}")));
        (config.pointercal, config.matrix) = (Some(pointercal?), None);
    }
    Ok(())
}

fn matrix(item: Item) -> Checked<[f32; 6]> {
    let advice = "write six numbers, such as [1, 0, 0, 0, 1, 0]";
    let number = |item: Item| {
        let number = item.number().filter(|number| number.abs() <= 1e6);
        number
            .map(|it| it as f32)
            .ok_or_else(|| item.refuse(advice))
    };
    let numbers = (item.list().into_iter().map(number)).collect::<Checked<Vec<_>>>()?;
    let matrix @ [a, b, _, d, e, _] = <[f32; 6]>::try_from(numbers).map_err(|numbers| {
        item.mistake(format!("matrix has {} numbers: write six", numbers.len()))
    })?;
    // Relative, since a panel that uses a sliver of its range has a sound matrix of any scale.
    if (a * e - b * d).abs() <= 1e-5 * (a * e).abs() {
        let message = "this matrix puts all touches on one line: start from [1, 0, 0, 0, 1, 0]";
        return Err(item.mistake(message.into()));
    }
    Ok(matrix)
}

fn buttons(given: &Given) -> Checked<BTreeMap<Button, Vec<u16>>> {
    let mut buttons = BTreeMap::new();
    let mut owners = BTreeMap::new();
    for button in Button::ALL {
        for item in given.list(button.name()) {
            let code = key(item)?;
            match owners.insert(code, button) {
                None => buttons.entry(button).or_insert_with(Vec::new).push(code),
                Some(owner) if owner == button => {}
                Some(owner) => return Err(item.refuse(&format!("{} has that key", owner.name()))),
            }
        }
    }
    Ok(buttons)
}

fn key(item: Item) -> Checked<u16> {
    // In quotes, "1" is more likely KEY_1 than code 1, which is Esc.
    let code = match item.value.get_ref() {
        DeValue::String(name) => key_code(name.trim()),
        _ => item.whole(1..=LAST_KEY_CODE).map(|code| code as u16),
    };
    code.ok_or_else(|| {
        item.refuse("use an evdev name such as \"KEY_Z\" or \"BTN_SOUTH\", or a code, 1 to 767")
    })
}

fn offer(given: &Given, kiosk: &mut Kiosk) -> Checked<()> {
    let mut games = Vec::new();
    for item in given.list("games") {
        let game = item.choice(GAMES.map(|game| (game.name, game)))?;
        if !games.iter().any(|&(name, _)| name == game.name) {
            games.push((game.name, game));
        }
    }
    for key in ["games", "modes"] {
        if let Some(item) = given.item(key).filter(|item| item.list().is_empty()) {
            return Err(item.mistake(format!("{key} is empty: name one, or leave the key out")));
        }
    }
    if games.is_empty() {
        games.extend(GAMES.map(|game| (game.name, game)));
    }
    kiosk.boot_game = given.get("boot_game", |item| item.choice(games.iter().copied()))?;

    let modes = || games.iter().flat_map(|(_, game)| game.modes);
    let chosen = (given.list("modes").into_iter())
        .map(|item| item.choice(modes().map(|mode| (mode.name, mode))))
        .collect::<Checked<Vec<_>>>()?;
    kiosk.offered = (games.iter())
        .map(|&(_, game)| {
            let narrowed = game.modes.iter().any(|mode| chosen.contains(&mode));
            let modes = (game.modes.iter()).filter(|mode| !narrowed || chosen.contains(mode));
            (game, modes.collect())
        })
        .collect();
    Ok(())
}

fn kiosk(given: &Given, kiosk: &mut Kiosk) -> Checked<()> {
    kiosk.title = given.get("title", title)?;
    for item in given.list("lock") {
        if kiosk.lock.len() == LONGEST_LOCK {
            return Err(item.mistake(format!("lock is too long: {LONGEST_LOCK} buttons at most")));
        }
        (kiosk.lock).push(item.choice(Button::ALL.map(|button| (button.name(), button)))?);
    }
    given.set("fresh_games", &mut kiosk.fresh_games, Item::flag)?;
    given.set("attract_seconds", &mut kiosk.attract_after, idle_time)?;
    given.set("leave_game_seconds", &mut kiosk.leave_game_after, idle_time)?;
    given.set("dim_seconds", &mut kiosk.dim_after, idle_time)?;
    kiosk.blank_after = (kiosk.blank_after).max(kiosk.dim_after.map(|dim| dim + DIMMED));
    given.set("blank_seconds", &mut kiosk.blank_after, idle_time)
}

fn title(item: Item) -> Checked<String> {
    let title = item.text()?;
    if title.chars().count() > LONGEST_TITLE {
        return Err(item.refuse(&format!("keep to {LONGEST_TITLE} characters")));
    }
    // By number, since the panel that shows this message has the same font.
    match title.chars().zip(1..).find(|&(it, _)| !has_glyph(it)) {
        Some(('\u{300}'..='\u{36f}', place)) => Err(item.mistake(format!(
            "character {place} of the title is a loose accent: type letter and accent as one"
        ))),
        Some((lacking, place)) => Err(item.mistake(format!(
            "the font lacks character {place} of the title (U+{:04X}): choose another",
            u32::from(lacking)
        ))),
        None => Ok(title),
    }
}

fn idle_time(item: Item) -> Checked<Option<Millis>> {
    match item.whole(0..=LONGEST_IDLE_SECONDS) {
        Some(seconds) => Ok((seconds > 0).then_some(Millis::from(seconds) * 1000)),
        None if item.is_one_of(&["never", "off", "false"]) => Ok(None),
        None => Err(item.refuse(&format!(
            "choose from 1 to {LONGEST_IDLE_SECONDS}, or \"never\""
        ))),
    }
}
