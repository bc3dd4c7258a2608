//! The lines of a replay script.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use crate::Millis;
use crate::games::{self, Challenge, GameDef};
use crate::gfx::Point;
use crate::input::{Button, Controller};

/// Some thirty years, so that the clock cannot overflow.
const LONGEST_WAIT: Millis = 1_000_000_000_000;
const LONGEST_SWIPE: Millis = 3_600_000;

const USAGES: [&str; 14] = [
    "open launcher|challenge N|GAME [POSITION]",
    "press BUTTON [1|2]",
    "hold BUTTON [1|2]",
    "release BUTTON [1|2]",
    "tap X Y",
    "swipe X1 Y1 X2 Y2 MS",
    "evemu FILE",
    "use N",
    "unplug",
    "wait MS",
    "shot FILE",
    "dump FILE",
    "sound FILE",
    "state",
];

/// One line of a script.
#[derive(Debug)]
pub enum Command {
    /// With no game, it opens the launcher.
    Open(Option<&'static GameDef>, Option<Value>),
    Challenge(&'static Challenge),
    Press(Controller, Button),
    Hold(Controller, Button),
    Release(Controller, Button),
    Swipe(Point, Point, Millis),
    Evemu(PathBuf),
    /// The Nth device that was plugged in, from 1.
    Use(u32),
    Unplug,
    Wait(Millis),
    Shot(PathBuf),
    Dump(PathBuf),
    Sound(PathBuf),
    State,
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn point(x: &str, y: &str) -> Result<Point> {
    let pixel = |text: &str| match text.parse::<i16>() {
        Ok(number) => Ok(i32::from(number)),
        Err(_) => bail!("{text:?} is not a pixel's coordinate: give a whole number"),
    };
    Ok(Point::new(pixel(x)?, pixel(y)?))
}

fn player(words: &[&str]) -> Result<Controller> {
    match words {
        [] | ["1"] => Ok(Controller::First),
        ["2"] => Ok(Controller::Second),
        _ => bail!("wrong arguments: after the button comes the player, 1 or 2, or nothing"),
    }
}

fn duration(text: &str, longest: Millis) -> Result<Millis> {
    match text.parse() {
        Ok(time) if time <= longest => Ok(time),
        _ => bail!("{text:?} is not a time: give whole milliseconds, {longest} at most"),
    }
}

fn open(arguments: &str) -> Result<Command> {
    let (name, position) = first_word(arguments);
    if name.eq_ignore_ascii_case("launcher") {
        ensure!(position.is_empty(), "the launcher takes no position");
        return Ok(Command::Open(None, None));
    }
    if name.eq_ignore_ascii_case("challenge") {
        let (all, count) = (Challenge::all(), Challenge::all().len());
        let found = all.iter().find(|it| position.parse() == Ok(it.number));
        let refusal = || format!("there is no challenge {position:?}: choose from 1 to {count}");
        return found.map(Command::Challenge).with_context(refusal);
    }
    let game = games::find(name).map_err(|choices| anyhow!("{choices}, or launcher"))?;
    if position.is_empty() {
        return Ok(Command::Open(Some(game), None));
    }
    let position = serde_json::from_str(position).context("the position is not JSON")?;
    Ok(Command::Open(Some(game), Some(position)))
}

impl Command {
    /// `None` for a blank line or a comment.
    pub fn parse(text: &str) -> Result<Option<Command>> {
        let text = text.trim();
        if text.contains('\r') {
            bail!("lines end in a bare CR: save the script with LF or CRLF");
        }
        if text.is_empty() || text.starts_with('#') {
            return Ok(None);
        }
        let (command, rest) = first_word(text);
        let command = command.to_ascii_lowercase();
        let words: Vec<&str> = rest.split_whitespace().collect();
        let button = |name: &str| name.parse::<Button>().map_err(anyhow::Error::msg);
        Ok(Some(match (command.as_str(), &words[..]) {
            ("open", [_, ..]) => open(rest)?,
            ("press", [name, who @ ..]) => Command::Press(player(who)?, button(name)?),
            ("hold", [name, who @ ..]) => Command::Hold(player(who)?, button(name)?),
            ("release", [name, who @ ..]) => Command::Release(player(who)?, button(name)?),
            ("tap", [x, y]) => Command::Swipe(point(x, y)?, point(x, y)?, 0),
            ("swipe", [x1, y1, x2, y2, time]) => {
                let (from, to) = (point(x1, y1)?, point(x2, y2)?);
                Command::Swipe(from, to, duration(time, LONGEST_SWIPE)?)
            }
            ("evemu", [_, ..]) => Command::Evemu(rest.into()),
            ("use", [number]) => match number.parse() {
                Ok(number) => Command::Use(number),
                Err(_) => bail!("{number:?} is not a device's number: they count from 1"),
            },
            ("unplug", []) => Command::Unplug,
            ("wait", [time]) => Command::Wait(duration(time, LONGEST_WAIT)?),
            ("shot", [_, ..]) => Command::Shot(rest.into()),
            ("dump", [_, ..]) => Command::Dump(rest.into()),
            ("sound", [_, ..]) => Command::Sound(rest.into()),
            ("state", []) => Command::State,
            _ => match USAGES.iter().find(|usage| first_word(usage).0 == command) {
                Some(usage) => bail!("wrong arguments: write `{usage}`"),
                None => {
                    let command: String = command.chars().take(40).collect();
                    let choices = USAGES.map(|usage| first_word(usage).0).join(", ");
                    bail!("there is no command {command:?}: choose from {choices}")
                }
            },
        }))
    }
}
