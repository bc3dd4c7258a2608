//! The configuration file. `docs/configuration.md` describes every key.
//!
//! `statements` splits the text, and `Config::read_keys` asks the `reader` for each key. A
//! mistake costs only its own key.
//!
//! To add a key, ask for it there, and name a new section in `SECTIONS`. Then show it in the
//! shipped `config.toml` and in `docs/configuration.md`.

mod audio;
mod controllers;
mod event;
mod input;
mod kiosk;
mod lock;
mod reader;
mod statements;
#[cfg(test)]
mod tests;
mod values;

use std::path::Path;

use anyhow::ensure;

pub use audio::Audio;
pub use event::EventConfig;
pub use kiosk::{Kiosk, LONGEST_NAME};
pub use lock::Lock;
use reader::Reader;
use values::{Value, choose, flag, percent, resolution, rotation, text};

use crate::files::{may_exist, read_text_lossy};
use crate::gfx::{Rotation, Size, add_font};
use crate::input::InputConfig;
use crate::lang::Lang;

const DEFAULT_FILE: &str = "/etc/fbarcade/config.toml";
const SYSTEM_POINTERCAL: &str = "/etc/pointercal";
const CONFIG_LIMIT: u64 = 64 << 10;
const SECTIONS: &[&str] = &[
    "display",
    "audio",
    "touch",
    "buttons",
    "controllers",
    "kiosk",
    "event",
    "doctor",
];

/// The builder's defaults. What a player chooses on the device comes before them.
#[derive(Clone, Debug)]
pub struct Config {
    pub language: Lang,
    /// The built-in languages, then those of the catalogues beside the file.
    pub languages: Vec<Lang>,
    pub dark_theme: bool,
    pub color_blind: bool,
    pub sound: bool,
    pub audio: Audio,
    /// A framebuffer's path, or its driver's name.
    pub device: Option<String>,
    /// The display mode to ask DRM for.
    pub mode: Option<Size>,
    /// `None` follows the system.
    pub rotation: Option<Rotation>,
    /// In percent; `None` leaves the backlight at its brightest.
    pub brightness: Option<u8>,
    /// Only the circle inside the panel's rectangle is visible.
    pub round: bool,
    /// Whether the on-screen pad shows, given a touchscreen.
    pub pad: bool,
    pub input: InputConfig,
    pub kiosk: Kiosk,
    pub event: Option<EventConfig>,
    /// The SD card image is to save `doctor`'s report at each start.
    pub save_report: bool,
    /// One line for each mistake, with its file and line number. Its key has its default.
    pub mistakes: Vec<String>,
}

impl Default for Config {
    fn default() -> Self {
        let mut empty = Reader::new("", Path::new(""));
        Config::read_keys(&mut empty, Lang::built_in().to_vec())
    }
}

impl Config {
    /// Reads that file, or else the default one, which may be absent. Adds the system's own
    /// touch calibration and controller mappings.
    pub fn load(path: Option<&Path>) -> Config {
        let default_file = Path::new(DEFAULT_FILE);
        let mut config = match path {
            None if !may_exist(default_file) => Config::parse("", default_file),
            _ => Config::read(path.unwrap_or(default_file)),
        };
        input::add_system_pointercal(&mut config.input, Path::new(SYSTEM_POINTERCAL));
        config.add_sdl_mappings(Some(Path::new(controllers::DEFAULT_DATABASE)));
        config
    }

    /// Adds the mappings that SDL's environment variables give, and then those of a default file.
    pub fn add_sdl_mappings(&mut self, default_file: Option<&Path>) {
        let mappings = controllers::system_mappings(std::env::var_os, default_file);
        self.input.mappings.extend(mappings);
    }

    /// Reads that file and nothing from the system, for runs that must repeat anywhere.
    pub fn read(path: &Path) -> Config {
        match read_text_lossy(path, CONFIG_LIMIT) {
            Ok(text) => Config::parse(&text, path),
            Err(error) => {
                let mut config = Config::parse("", path);
                config.kiosk.lock = Lock::Unreadable;
                config.mistakes.insert(0, format!("{error:#}"));
                config
            }
        }
    }

    /// `path` is where the text came from. Relative paths and catalogues are in its folder.
    pub fn parse(text: &str, path: &Path) -> Config {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut file = Reader::new(&text, path);
        // The font comes first, because the catalogues and the title may need it.
        file.load("kiosk", "font", add_font);
        let (languages, refused_catalogues) = Lang::all_in(file.folder());
        let mut config = Config::read_keys(&mut file, languages);
        config.mistakes = [refused_catalogues, file.finish()].concat();
        if config.kiosk.lock == Lock::Off && lock::was_refused(&file) {
            config.kiosk.lock = Lock::Unreadable;
        }
        config
    }

    /// Fails if the file has any mistake.
    pub fn strict(self) -> anyhow::Result<Config> {
        ensure!(self.mistakes.is_empty(), "{}", self.mistakes.join("\n"));
        Ok(self)
    }

    /// Logs the mistakes, for a kiosk that plays on in spite of them.
    pub fn tolerant(self) -> Config {
        self.mistakes.iter().for_each(|line| log::error!("{line}"));
        self
    }

    /// The language with this code, in any letter case. The error lists the codes.
    pub fn find_language(&self, code: &str) -> Result<Lang, String> {
        choose(code, self.languages.iter().map(|&lang| (lang.code(), lang)))
    }

    fn read_keys(file: &mut Reader, languages: Vec<Lang>) -> Config {
        let codes = || languages.iter().map(|&lang| (lang.code(), lang));
        let language = file.get("", "language", |it| choose(&it.word, codes()));
        let is_dark = |it: &Value| choose(&it.word, [("light", false), ("dark", true)]);
        let is_round = |it: &Value| choose(&it.word, [("rectangle", false), ("round", true)]);
        Config {
            language: language.unwrap_or(languages[0]),
            languages,
            dark_theme: file.get("", "theme", is_dark).unwrap_or(true),
            color_blind: file.get("", "color_blind", flag).unwrap_or(false),
            sound: file.get("", "sound", flag).unwrap_or(true),
            audio: Audio::read(file),
            device: file.get("display", "device", text),
            rotation: file.get("display", "rotate", rotation),
            brightness: file.get("display", "brightness", percent(1)),
            mode: file.get("display", "mode", resolution),
            round: file.get("display", "shape", is_round).unwrap_or(false),
            input: input::read(file),
            pad: file.get("touch", "pad", flag).unwrap_or(true),
            kiosk: Kiosk::read(file),
            event: EventConfig::read(file),
            save_report: file.get("doctor", "save", flag).unwrap_or(false),
            mistakes: Vec::new(),
        }
    }
}
