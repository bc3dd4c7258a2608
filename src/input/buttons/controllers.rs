//! Groups devices into controllers, and turns their presses into button events.

use std::collections::{BTreeMap, BTreeSet};

use evdev::KeyCode as K;

use super::directions::DirectionFilter;
use super::keymap::Keymap;
use super::keys::Keys;
use super::source::Source;
use super::switches::Edge;
use crate::Millis;
use crate::input::class::DeviceClass;
use crate::input::codes::is_typed_key;
use crate::input::{
    Button, Controller, ControllerInfo, DeviceId, DeviceInfo, InputEvent, InputMode, RawInput,
};

/// No finger presses one key twice in less time than this.
const QUICKEST_REPEAT: Millis = 100;

/// All the devices that have keys, grouped by the player who holds them.
#[derive(Default)]
pub struct Controllers {
    pub devices: BTreeMap<DeviceId, Keys>,
    pub mode: InputMode,
    /// The controller that was pressed last. The halves of a device count as one here.
    pub in_hand: Option<Controller>,
    /// The output, which the owner takes.
    pub events: Vec<InputEvent>,
    filters: BTreeMap<Controller, DirectionFilter>,
    last_raw_press: Option<(DeviceId, Source)>,
    /// When each controller last pressed a button that drops a piece.
    last_drops: BTreeMap<Controller, Millis>,
}

impl Controllers {
    /// A device with too few keys to play on is a part of the board's controller. So is the
    /// first whole set of buttons that is wired to the board; a second set is another player's.
    pub fn plug(&mut self, id: DeviceId, device: &DeviceInfo, map: Keymap) {
        let is_first_set =
            device.is_wired() && self.members(Controller::Board).all(|it| is_part(&it.map));
        let controller = match DeviceClass::of(device) {
            DeviceClass::Buttons if is_part(&map) || is_first_set => Controller::Board,
            _ => Controller::Device(id),
        };
        self.devices.insert(id, Keys::new(device, map, controller));
    }

    /// Returns the device's controller, if it could press any button.
    pub fn unplug(&mut self, id: DeviceId, now: Millis) -> Option<Controller> {
        self.release_all(id, now);
        let keys = self.devices.remove(&id)?;
        self.last_drops.clear();
        if self.members(keys.controller).next().is_none() {
            self.in_hand.take_if(|it| *it == keys.controller);
        }
        (!keys.map.bound.is_empty()).then_some(keys.controller)
    }

    fn members(&self, controller: Controller) -> impl Iterator<Item = &Keys> {
        let is_member = move |it: &&Keys| it.controller == controller;
        self.devices.values().filter(is_member)
    }

    /// The devices that we believe the player has: the controller in hand, or else all. A
    /// remote control is left out until it is used, since a receiver may have no remote at all.
    pub fn believed(&self) -> impl Iterator<Item = &Keys> {
        self.devices.values().filter(|it| match self.in_hand {
            Some(controller) => it.controller == controller,
            None => it.class != DeviceClass::Remote,
        })
    }

    pub fn describe(&self, controller: Controller) -> ControllerInfo {
        let mut info = ControllerInfo::default();
        for keys in self.members(controller) {
            let buttons = keys.real_buttons();
            if buttons.contains(&Button::Left) {
                let mut lefts = keys.map.bound.iter().filter(|it| *it.1 == Button::Left);
                info.one_at_a_time |=
                    keys.one_at_a_time || lefts.all(|it| !matches!(it.0, Source::Key(_)));
                info.longest_tap = info.longest_tap.max(keys.switches.lag.longest_tap());
            }
            info.buttons.extend(buttons);
            info.sources += keys.map.sources.len();
        }
        info
    }

    /// Fills in the buttons that a board with few keys lacks. A `Keymap` cannot do that by
    /// itself, because the board's keys may be spread over several devices.
    pub fn complete_the_board(&mut self, has_touch: bool) {
        use Button::{A, Down, Left, Right, Up};
        let has = self.describe(Controller::Board).buttons;
        let steers = |it: &Keys| {
            it.class != DeviceClass::Remote && it.map.bound.values().any(|it| it.is_direction())
        };
        let nothing_plays = !has_touch && !self.devices.values().any(steers);
        let mut board = Vec::from_iter(self.devices.values_mut());
        board.retain(|it| it.controller == Controller::Board && it.learnable);
        board.retain(|it| !it.map.is_learned());
        let spare: usize = board.iter().map(|it| it.map.spare_keys().count()).sum();
        for Keys { map, wired, .. } in &mut board {
            if has.contains(&Left) && has.contains(&Right) {
                // The one other key beside a knob or a stick is its push button.
                if spare == 1 && has.iter().all(|it| it.is_direction()) {
                    let key = map.spare_keys().next();
                    map.bound.extend(key.zip(Some(A)));
                }
            } else if !has_touch && has.contains(&Up) && has.contains(&Down) {
                for button in map.bound.values_mut() {
                    *button = match *button {
                        Up => Left,
                        Down => Right,
                        other => other,
                    };
                }
            } else if nothing_plays && *wired {
                for (key, button) in [(K::KEY_VOLUMEDOWN, Left), (K::KEY_VOLUMEUP, Right)] {
                    if map.sources.contains(&Source::Key(key.0)) {
                        map.bound.entry(Source::Key(key.0)).or_insert(button);
                    }
                }
            }
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        let switches = self.devices.values().map(|it| it.switches.deadline());
        let filters = self.filters.values().map(DirectionFilter::deadline);
        switches.chain(filters).flatten().min()
    }

    /// Lets `change` move a device's switches, and handles the presses and releases that result.
    pub fn update(&mut self, id: DeviceId, now: Millis, change: impl FnOnce(&mut Keys)) {
        let Some(keys) = self.devices.get_mut(&id) else {
            return;
        };
        change(keys);
        for edge in std::mem::take(&mut keys.switches.edges) {
            match edge {
                Edge::Down(source) => self.press(id, source, now),
                Edge::Up(source) => self.release(id, source, now),
                Edge::Stuck(source) => {
                    self.release(id, source, now);
                    self.events.push(InputEvent::Stuck(id));
                }
            }
        }
        // The releases of Ctrl and Alt will go to the other console, so release them now.
        if let Some(InputEvent::SwitchConsole(_)) = self.events.last() {
            self.release_all(id, now);
        }
    }

    pub fn tick(&mut self, now: Millis) {
        for id in Vec::from_iter(self.devices.keys().copied()) {
            self.update(id, now, |keys| keys.switches.tick(now));
        }
        for controller in Vec::from_iter(self.filters.keys().copied()) {
            self.filter(controller, |filter| filter.tick(now));
        }
    }

    fn press(&mut self, id: DeviceId, source: Source, now: Millis) {
        let Some(keys) = self.devices.get_mut(&id) else {
            return;
        };
        let (shortcut, class, whole) = (keys.shortcut(source), keys.class, keys.controller);
        if matches!(self.mode, InputMode::RawPresses(it) if it.is_none_or(|it| it == whole)) {
            self.raw_press(id, source);
        } else if let Some((controller, button)) = keys.button(id, source) {
            let real_time = self.mode == InputMode::RealTime;
            // A drop cannot be taken back, so one that arrives twice counts once.
            if real_time && matches!(button, Button::Up | Button::Y) {
                let last = self.last_drops.get(&controller);
                if last.is_some_and(|it| now.saturating_sub(*it) < QUICKEST_REPEAT) {
                    return;
                }
                self.last_drops.insert(controller, now);
            }
            keys.held.insert(source, (controller, button));
            keys.used = true;
            keys.has_more_keys |= keys.map.is_learned() && !keys.map.learned.contains(&source);
            self.in_hand = Some(whole);
            self.filter(controller, |it| it.press(button, class, real_time, now));
        } else if keys.map.spare_keys().any(|it| it == source) && self.needs_wizard(id, source) {
            self.events.push(InputEvent::OfferWizard(whole));
        }
        // Ctrl+C also presses a and x. The shortcut comes last: it may open the lock's screen,
        // and the x must not count as the start of the unlock sequence.
        self.events.extend(shortcut);
    }

    fn release(&mut self, id: DeviceId, source: Source, now: Millis) {
        let keys = self.devices.get_mut(&id);
        if let Some((controller, button)) = keys.and_then(|it| it.held.remove(&source)) {
            self.filter(controller, |filter| filter.release(button, now));
        }
    }

    fn release_all(&mut self, id: DeviceId, now: Millis) {
        let Some(keys) = self.devices.get_mut(&id) else {
            return;
        };
        keys.switches.forget_presses();
        for (controller, button) in std::mem::take(&mut keys.held).into_values() {
            self.filter(controller, |filter| filter.release(button, now));
        }
    }

    fn raw_press(&mut self, id: DeviceId, source: Source) {
        // A stick that is pushed at an angle, or a D-pad that is both hat and keys, counts once.
        let last = self.last_raw_press.filter(|&it| it != (id, source));
        let is_down = |(id, source)| Some(self.devices.get(&id)?.switches.is_down(source));
        let last_is_down = last.and_then(is_down).unwrap_or(false);
        let keys = &self.devices[&id];
        if keys.map.sources.contains(&source) && !last_is_down {
            self.mode = InputMode::RawPresses(Some(keys.controller));
            self.last_raw_press = Some((id, source));
            self.events
                .push(InputEvent::Raw(RawInput::Press(id, source)));
        }
    }

    /// Whether a key that means nothing may be somebody's attempt to play.
    fn needs_wizard(&self, id: DeviceId, source: Source) -> bool {
        let (keys, Source::Key(code)) = (&self.devices[&id], source) else {
            return false;
        };
        // A device may declare a whole set of buttons that it lacks.
        let members = self.members(keys.controller);
        let real = members.filter(|it| std::ptr::eq(*it, keys) || it.used || is_part(&it.map));
        let buttons = BTreeSet::from_iter(real.flat_map(|it| it.map.buttons()));
        match keys.class {
            _ if !keys.learnable => false,
            // Some pads pose as keyboards.
            DeviceClass::Keyboard => is_typed_key(code) && !keys.map.is_learned(),
            _ if !buttons.is_superset(&Button::ESSENTIAL.into()) => true,
            // The keys that the wizard left over are enough for a second player.
            DeviceClass::Buttons if keys.map.is_learned() => {
                keys.map.second_half.is_empty() && keys.map.spare_keys().count() >= 2
            }
            _ => false,
        }
    }

    fn filter(&mut self, controller: Controller, call: impl FnOnce(&mut DirectionFilter)) {
        let filter = self.filters.entry(controller).or_default();
        call(filter);
        for (button, down) in filter.edges.drain(..) {
            self.events.push(InputEvent::Button {
                controller,
                button,
                down,
            });
        }
        self.filters.retain(|_, filter| !filter.is_idle());
    }
}

/// Whether a device has too few keys to be a controller by itself.
fn is_part(map: &Keymap) -> bool {
    map.sources.len() < Button::ESSENTIAL.len()
}
