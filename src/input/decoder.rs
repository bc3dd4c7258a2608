//! Decodes the events of all devices.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::buttons::controllers::Controllers;
use super::buttons::keymap::Keymap;
use super::buttons::keys::Keys;
use super::class::DeviceClass;
use super::controls::Member;
use super::mouse::Mouse;
use super::reports::Report;
use super::touch::finger::{ContactId, Fingers, TouchEvent};
use super::touch::geometry::PanelGeometry;
use super::touch::touchscreen::{Touchscreen, choose_calibration};
use super::{
    Button, Controls, DeviceId, DeviceInfo, DeviceState, InputConfig, InputEvent, InputMode,
    Learned, Phase, RawEvent, RawInput, Role, Setup,
};
use crate::Millis;
use crate::gfx::{Point, Rotation, Size};

/// The one finger that mice, a window's pointer and a script all move.
const POINTER: ContactId = (None, 0);

/// An input that is ignored because it seems to be faulty.
#[derive(Clone, Debug, PartialEq)]
pub enum Stuck {
    /// With its name, such as "left (KEY_LEFT)".
    Key(String),
    Touch(Point),
}

/// A device that is plugged in. Its keys are kept by `Controllers`.
struct Device {
    info: DeviceInfo,
    /// Its model and unit, with a number for those that the kernel does not tell apart.
    name: String,
    role: Role,
    /// The events since its last `SYN_REPORT`.
    report: Report,
    touch: Option<Touchscreen>,
}

/// Decodes the raw events of every device. The methods queue `InputEvent`s, which `pop` hands out.
#[derive(Default)]
pub struct Input {
    config: InputConfig,
    learned: Learned,
    geometry: PanelGeometry,
    devices: BTreeMap<DeviceId, Device>,
    controllers: Controllers,
    controls: Controls,
    fingers: Fingers,
    mouse: Mouse,
    /// A window's mouse or a script stands in for a touchscreen.
    has_pointer: bool,
    /// The contact that will give the next raw tap.
    tapping: Option<ContactId>,
    /// The player used a finger last, not a button.
    touched_last: bool,
    queue: VecDeque<InputEvent>,
}

impl Input {
    pub fn new(config: &InputConfig, learned: Learned) -> Self {
        Self {
            config: config.clone(),
            learned,
            ..Self::default()
        }
    }

    /// `millimetres` is the panel's physical size, where its driver knows it. Fingers that are
    /// down are cancelled if the picture changes under them.
    pub fn set_screen(&mut self, panel: Size, millimetres: Option<Size>, rotation: Rotation) {
        let new = PanelGeometry::new(panel, millimetres, rotation);
        let old = std::mem::replace(&mut self.geometry, new);
        if (old.panel, old.rotation) != (new.panel, rotation) {
            self.cancel_fingers(|_| true);
        }
        self.update_controls();
    }

    /// A finger that is down when raw taps begin is cancelled, and ignored until it lifts.
    pub fn set_mode(&mut self, mode: InputMode) {
        self.controllers.mode = mode;
        if mode == InputMode::RawTaps {
            self.cancel_fingers(|_| true);
        }
    }

    pub fn set_pointer(&mut self, present: bool) {
        self.has_pointer = present;
        self.reload_maps();
    }

    pub fn plug(&mut self, id: DeviceId, info: DeviceInfo) -> Role {
        self.unplug(id, 0);
        let (config, learned) = (&self.config, &self.learned);
        let role = Role::of(&info, config, learned);
        let (map, _) = choose_calibration(&info, config, learned);
        if role.is_read() {
            let keymap = Keymap::of(&info, config, learned);
            self.controllers.plug(id, &info, keymap);
        }
        let mut names = (1..).map(|number| format!("{} {}#{number}", info.model(), info.unit));
        let name = names.find(|name| self.devices.values().all(|it| it.name != *name));
        let device = Device {
            name: name.unwrap_or_default(),
            role: role.clone(),
            report: Report::default(),
            touch: role.touchscreen.then(|| Touchscreen::new(&info, map)),
            info,
        };
        self.devices.insert(id, device);
        self.reload_maps();
        role
    }

    /// Releases the device's buttons and cancels its fingers.
    pub fn unplug(&mut self, id: DeviceId, now: Millis) {
        let in_hand = self.controllers.in_hand;
        let lost = self.controllers.unplug(id, now);
        self.devices.remove(&id);
        self.cancel_fingers(|(device, _)| device == Some(id));
        self.drop_click(id);
        self.reload_maps();
        if let Some(controller) = lost {
            let was_only = self.controls.buttons.is_empty() && !self.touched_last;
            let in_use = in_hand == Some(controller) || was_only;
            self.queue
                .push_back(InputEvent::Unplugged { controller, in_use });
        }
    }

    pub fn feed(&mut self, id: DeviceId, event: RawEvent) {
        let Some(device) = self.devices.get_mut(&id).filter(|it| it.role.is_read()) else {
            return;
        };
        let Some(Report { events, is_broken }) = device.report.push(event) else {
            return;
        };
        if is_broken {
            return self.queue.push_back(InputEvent::Resync(id));
        }
        let now = event.time;
        if device.role.mouse
            && let Some((at, phases)) = self.mouse.report(id, &events, &self.geometry)
        {
            self.queue.push_back(InputEvent::Pointer(at));
            phases.into_iter().for_each(|it| self.point(it, at, now));
            if !self.controls.mouse {
                self.update_controls();
            }
        }
        let press = |keys: &mut Keys| keys.switches.report(&events, &keys.map, now);
        self.controllers.update(id, now, press);
        self.deliver(id, |touch| touch.report(&events, now));
    }

    pub fn resync(&mut self, id: DeviceId, state: &DeviceState, now: Millis) {
        self.drop_click(id);
        let press = |keys: &mut Keys| keys.switches.resync(state, &keys.map, now);
        self.controllers.update(id, now, press);
        self.deliver(id, |touch| touch.resync(state, now));
    }

    /// A finger that needs no decoding or calibration: a script's, or a window's mouse.
    pub fn point(&mut self, phase: Phase, at: Point, time: Millis) {
        if phase == Phase::Down {
            self.cancel_fingers(|contact| contact == POINTER);
        }
        let at = self.geometry.clamp(at);
        let event = TouchEvent {
            key: POINTER.1,
            phase,
            at,
            time,
            raw: (phase == Phase::Up).then_some([at.x.into(), at.y.into()]),
        };
        self.touch(POINTER.0, event);
    }

    /// When `tick` must next be called.
    pub fn deadline(&self) -> Option<Millis> {
        let touches = self.touchscreens().filter_map(Touchscreen::deadline);
        touches.chain(self.controllers.deadline()).min()
    }

    pub fn tick(&mut self, now: Millis) {
        if self.deadline().is_some_and(|due| due <= now) {
            self.controllers.tick(now);
            for id in Vec::from_iter(self.devices.keys().copied()) {
                self.deliver(id, |touch| touch.tick(now));
            }
        }
    }

    pub fn pop(&mut self) -> Option<InputEvent> {
        self.queue.pop_front()
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    pub fn stuck(&self) -> impl Iterator<Item = Stuck> {
        let keys = self.controllers.devices.values().flat_map(|it| it.stuck());
        let touches = self.touchscreens().flat_map(|it| it.stuck());
        keys.map(Stuck::Key).chain(touches.map(Stuck::Touch))
    }

    pub fn learned(&self) -> &Learned {
        &self.learned
    }

    pub fn learn(&mut self, setup: Setup) {
        for (&id, device) in &self.devices {
            match &setup {
                Setup::Calibration(taught, transform) if *taught == Some(id) => {
                    self.learned.set_calibration(&device.info, *transform);
                }
                Setup::Buttons(controller, answers)
                    if self.controls.controller_of(id) == Some(*controller) =>
                {
                    let own = Vec::from_iter(answers.iter().filter(|it| it.0 == id).map(|it| it.1));
                    let keys = &self.controllers.devices[&id];
                    let second = keys.map.is_second_half(&own, keys.class);
                    self.learned.set_bindings(&device.info, second, &own);
                }
                Setup::Calibration(..) | Setup::Buttons(..) => {}
            }
        }
        self.reload_maps();
    }

    /// Forgets that a mouse's button is down, when its release may never come.
    fn drop_click(&mut self, id: DeviceId) {
        if self.mouse.pressed_by.take_if(|it| *it == id).is_some() {
            self.cancel_fingers(|contact| contact == POINTER);
        }
    }

    fn touchscreens(&self) -> impl Iterator<Item = &Touchscreen> {
        self.devices.values().filter_map(|it| it.touch.as_ref())
    }

    /// Queues the waiting button events. If the device is a touchscreen, lets `change` move its
    /// contacts, and queues those events too.
    fn deliver(&mut self, id: DeviceId, change: impl FnOnce(&mut Touchscreen)) {
        if !self.controllers.events.is_empty() {
            self.touched_last = false;
            self.update_controls();
        }
        if let Some(touch) = self.devices.get_mut(&id).and_then(|it| it.touch.as_mut()) {
            change(touch);
            for event in std::mem::take(&mut touch.events) {
                self.touch(Some(id), event);
            }
        }
    }

    fn touch(&mut self, device: Option<DeviceId>, event: TouchEvent) {
        let contact = (device, event.key);
        self.touched_last = true;
        if self.controllers.mode != InputMode::RawTaps {
            let finger = self.fingers.update(contact, event, self.geometry.px_per_mm);
            self.queue.extend(finger.map(InputEvent::Finger));
        } else if event.phase == Phase::Down {
            self.tapping.get_or_insert(contact);
        } else if event.phase != Phase::Move && self.tapping.take_if(|it| *it == contact).is_some()
        {
            let tap = event.raw.map(|raw| RawInput::Tap(device, raw));
            self.queue.extend(tap.map(InputEvent::Raw));
        }
    }

    fn cancel_fingers(&mut self, chosen: impl Fn(ContactId) -> bool) {
        self.tapping.take_if(|contact| chosen(*contact));
        for mut finger in self.fingers.cancel(chosen) {
            finger.at = self.geometry.clamp(finger.at);
            self.queue.push_back(InputEvent::Finger(finger));
        }
    }

    /// Works out each device's role, keymap and calibration again.
    fn reload_maps(&mut self) {
        let (config, learned) = (&self.config, &self.learned);
        for (id, device) in &mut self.devices {
            device.role = Role::of(&device.info, config, learned);
            if let Some(keys) = self.controllers.devices.get_mut(id) {
                keys.map = Keymap::of(&device.info, config, learned);
            }
            if let Some(touch) = &mut device.touch {
                (touch.map, _) = choose_calibration(&device.info, config, learned);
            }
        }
        let has_touch = self.has_pointer || self.touchscreens().next().is_some();
        self.controllers.complete_the_board(has_touch);
        self.update_controls();
    }

    /// Also queues the waiting button events, since `controls` must be right for them.
    fn update_controls(&mut self) {
        self.queue.extend(self.controllers.events.drain(..));
        let axes = Vec::from_iter(self.touchscreens().map(|touch| touch.contacts.axes));
        self.geometry.estimate_density(axes.into_iter());
        for touch in self.devices.values_mut().flat_map(|it| &mut it.touch) {
            touch.geometry = self.geometry;
        }
        let roles = || self.devices.values().map(|device| &device.role);
        let members = self.controllers.devices.iter().map(|(&id, keys)| {
            let controller = keys.controller;
            let name = self.devices[&id].name.clone();
            (id, Member { controller, name })
        });
        let config = &self.config;
        let mut controls = Controls {
            devices: members.collect(),
            geometry: self.geometry,
            is_calibrated: self.learned.has_calibration()
                || config.matrix.is_some()
                || config.pointercal.is_some(),
            touchscreen: roles().any(|it| it.touchscreen),
            beeper: roles().any(|it| it.beeper),
            multitouch: self.touchscreens().any(|it| it.multitouch),
            keys: Role::have_keys(roles().filter(|it| !it.mouse || !it.buttons.is_empty())),
            in_hand: self.controllers.in_hand,
            ..Controls::default()
        };
        for &Member { controller, .. } in controls.devices.values() {
            let entry = controls.controllers.entry(controller);
            entry.or_insert_with(|| self.controllers.describe(controller));
        }
        let playable = self.controllers.believed().map(|it| it.controller);
        let playable = BTreeSet::from_iter(playable.filter(|&it| controls.can_play(it)));
        if playable.len() == 1 && !controls.touchscreen && !self.has_pointer {
            controls.in_hand = controls.in_hand.or(playable.first().copied());
        }
        // The receivers of many keyboards declare a mouse that does not exist.
        controls.mouse =
            roles().any(|it| it.mouse) && (self.mouse.at.is_some() || playable.is_empty());
        controls.is_calibrated |= controls.mouse && !controls.touchscreen;
        for keys in self.controllers.believed() {
            let buttons = keys.map.buttons();
            let proven = keys.used || self.controllers.in_hand.is_none();
            controls.keyboard |= keys.class == DeviceClass::Keyboard;
            controls.start |= proven && buttons.contains(&Button::Start);
            controls.buttons.extend(buttons);
        }
        self.controls = controls;
    }
}
