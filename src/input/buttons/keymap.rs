//! Decides which button each key, hat and stick of a device presses.

use std::collections::{BTreeMap, BTreeSet};

use super::sdl;
use super::source::Source;
use super::tables::{self, Table};
use crate::input::Button::{self, *};
use crate::input::class::DeviceClass;
use crate::input::codes::{ABS_RX, ABS_X, ABS_Y, ABS_Z, POWER_KEYS, VOLUME_KEYS, is_system_key};
use crate::input::{Binding, DeviceInfo, InputConfig, Learned};

/// The button that each key, hat and stick of one device presses.
#[derive(Default)]
pub struct Keymap {
    pub bound: BTreeMap<Source, Button>,
    /// The bound sources that form a second controller.
    pub second_half: BTreeSet<Source>,
    /// Every source that the device has and the wizard may bind.
    pub sources: BTreeSet<Source>,
    /// Where the bindings came from, the strongest first.
    pub origins: Vec<String>,
    /// The sources that the wizard has bound.
    pub learned: BTreeSet<Source>,
}

impl Keymap {
    /// Each step overrides those before it: the built-in tables, a mapping file, `[buttons]`
    /// and the wizard.
    pub fn of(device: &DeviceInfo, config: &InputConfig, learned: &Learned) -> Self {
        let mut map = Self {
            sources: Source::all(device),
            ..Self::default()
        };
        map.apply_built_in(device);
        if let Some(found) = config.mappings.iter().find_map(|it| it.find(device)) {
            map.apply_sdl(found);
        }
        if tables::is_twin(device) {
            map.mirror_first_half(device);
        }
        let configured = config.buttons.iter().flat_map(|(&button, codes)| {
            let present = codes.iter().filter(|code| device.keys.contains(code));
            present.map(move |&code| (Source::Key(code), button))
        });
        map.bind(configured.collect(), "[buttons] in the configuration");
        for second in [false, true] {
            let answers = learned.bindings(device, second).iter();
            let answers = map.present(answers.map(|it| (it.source, it.button)));
            let half = Vec::from_iter(answers.keys().copied().filter(|_| second));
            map.learned.extend(answers.keys());
            map.bind(answers, "the wizard");
            map.second_half.extend(half);
        }
        map.origins.dedup();
        map.guess_a_and_b();
        map
    }

    pub fn buttons(&self) -> BTreeSet<Button> {
        self.bound.values().copied().collect()
    }

    /// The buttons that some of its sources press.
    pub fn buttons_of(&self, chosen: impl Fn(&Source) -> bool) -> BTreeSet<Button> {
        let bound = self.bound.iter().filter(|(source, _)| chosen(source));
        bound.map(|(_, &button)| button).collect()
    }

    /// Whether a press of this source can mean anything: a button, a shortcut or a wizard's answer.
    pub fn follows(&self, source: Source) -> bool {
        let is_shortcut = |code| POWER_KEYS.contains(&code) || VOLUME_KEYS.contains(&code);
        self.sources.contains(&source)
            || self.bound.contains_key(&source)
            || matches!(source, Source::Key(code) if is_shortcut(code))
    }

    pub fn is_learned(&self) -> bool {
        !self.learned.is_empty()
    }

    /// Such as "left (KEY_LEFT)".
    pub fn name(&self, source: Source) -> String {
        match self.bound.get(&source) {
            Some(button) => format!("{button} ({source})"),
            None => source.to_string(),
        }
    }

    /// The keys that are neither mapped nor system keys.
    pub fn spare_keys(&self) -> impl Iterator<Item = Source> {
        self.sources.iter().copied().filter(|source| {
            matches!(source, Source::Key(code) if !is_system_key(*code))
                && !self.bound.contains_key(source)
        })
    }

    /// Whether the wizard's answers are a second player's: they leave the first player a whole
    /// set of buttons. A device may declare keys that it lacks, so directions that are keys count
    /// only if something else suggests that the first set is real.
    pub fn is_second_half(&self, answers: &[Binding], class: DeviceClass) -> bool {
        let is_first = |it: &Source| self.bound.contains_key(it) && !self.second_half.contains(it);
        let is_answer = |source: &Source| answers.iter().any(|it| it.source == *source);
        let left = self.buttons_of(|it| is_first(it) && !is_answer(it));
        let is_twin =
            self.is_learned() || class != DeviceClass::Keyboard && !self.second_half.is_empty();
        let mut directions = answers.iter().filter(|it| it.button.is_direction());
        left.is_superset(&Button::ESSENTIAL.into())
            && directions.clone().count() == 4
            && directions
                .all(|it| !is_first(&it.source) && (is_twin || it.source.opposite().is_some()))
    }

    /// Gives the second stick and the second half of the keys the buttons of the first.
    fn mirror_first_half(&mut self, device: &DeviceInfo) {
        let keys = Vec::from_iter(device.keys.iter().map(|&code| Source::Key(code)));
        let (first, second) = keys.split_at(keys.len() / 2);
        let mut pairs = Vec::from_iter(first.iter().copied().zip(second.iter().copied()));
        for end in [Source::AxisLow, Source::AxisHigh] {
            pairs.extend([(end(ABS_X), end(ABS_Z)), (end(ABS_Y), end(ABS_RX))]);
        }
        for (from, to) in pairs {
            self.bound.remove(&to);
            if let Some(&button) = self.bound.get(&from) {
                self.bound.insert(to, button);
                self.second_half.insert(to);
            }
        }
    }

    fn apply_built_in(&mut self, device: &DeviceInfo) {
        let class = DeviceClass::of(device);
        let keys = tables::by_keys(device, class).flat_map(bindings);
        let mut standard = self.present(keys.chain(tables::hat_and_stick(device)));
        standard.extend(self.sources.iter().filter_map(|&source| match source {
            Source::TurnBack(_) => Some((source, Left)),
            Source::TurnForward(_) => Some((source, Right)),
            _ => None,
        }));
        let second_half = self.present(bindings(tables::second_half(class)));
        standard.extend(&second_half);
        let origin = match class {
            DeviceClass::Encoder => "the built-in table for arcade encoders",
            _ => "the built-in table of standard keys",
        };
        self.bind(standard, origin);
        self.second_half = second_half.into_keys().collect();

        if let Some((name, table)) = tables::by_model(device) {
            let origin = format!("the built-in table for the {name}");
            self.replace(self.present(bindings(table)), &origin);
        } else if let Some(found) = sdl::find_built_in(device) {
            self.apply_sdl(found);
        }
    }

    fn apply_sdl(&mut self, found: sdl::Found) {
        self.bound
            .retain(|source, _| !found.unused.contains(source));
        self.sources.extend(found.bindings.keys());
        self.replace(found.bindings, &found.origin);
    }

    /// Adds bindings. Other sources of the same buttons are unbound, because they were only
    /// guesses.
    fn replace(&mut self, bindings: BTreeMap<Source, Button>, origin: &str) {
        self.bound
            .retain(|_, old| !bindings.values().any(|new| new == old));
        if self.bound.keys().all(|it| bindings.contains_key(it)) {
            self.origins.clear();
        }
        self.bind(bindings, origin);
    }

    fn bind(&mut self, bindings: BTreeMap<Source, Button>, origin: &str) {
        if !bindings.is_empty() {
            self.origins.insert(0, origin.into());
        }
        self.second_half.retain(|it| !bindings.contains_key(it));
        self.bound.extend(bindings);
    }

    /// Those of the bindings whose source the device has. Of two for one source, the last wins.
    fn present(&self, all: impl Iterator<Item = (Source, Button)>) -> BTreeMap<Source, Button> {
        let mut present = BTreeMap::new();
        present.extend(all.filter(|(source, _)| self.sources.contains(source)));
        present
    }

    /// If all directions are mapped but a or b is not, takes unmapped keys for them.
    fn guess_a_and_b(&mut self) {
        let buttons = self.buttons();
        if buttons.is_superset(&[Left, Right, Up, Down].into()) {
            let missing = [A, B].into_iter().filter(|it| !buttons.contains(it));
            let guesses: Vec<_> = self.spare_keys().zip(missing).collect();
            self.bound.extend(guesses);
        }
    }
}

fn bindings(table: Table) -> impl Iterator<Item = (Source, Button)> {
    let row = |&(button, keys): &(Button, &'static [evdev::KeyCode])| {
        keys.iter().map(move |key| (Source::Key(key.0), button))
    };
    table.iter().flat_map(row)
}
