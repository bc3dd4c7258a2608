//! All devices together, and who gets their presses and touches.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::calibration::Calibration;
use super::finger::{Fingers, Owner};
use super::glass::Glass;
use super::keymap::Keymap;
use super::keys::Keys;
use super::reports::{Report, Reports};
use super::switches::{Edge, Source};
use super::touch::{Step, Touch};
use super::tuning::Binding;
use super::wizard::Wizard;
use super::{
    Calibrating, Controls, DeviceId, DeviceInfo, DeviceState, InputEvent, Mapping, Phase, RawEvent,
    Role, Tuning, transform,
};
use crate::Millis;
use crate::config::Config;
use crate::gfx::{Point, Rotation, Size};

const POINTER: Owner = (None, 0);

struct Device {
    info: DeviceInfo,
    role: Role,
    reports: Reports,
    keys: Keys,
    touch: Option<Touch>,
}

/// Every device's decoder. Methods queue `InputEvent`s, which `pop` hands out.
pub struct Input {
    config: Config,
    tuning: Tuning,
    glass: Glass,
    devices: BTreeMap<DeviceId, Device>,
    controls: Controls,
    fingers: Fingers,
    calibration: Option<Calibration>,
    /// The contacts that landed during the calibration.
    aiming: BTreeSet<Owner>,
    wizard: Option<Wizard>,
    queue: VecDeque<InputEvent>,
}

impl Input {
    pub fn new(config: &Config, tuning: Tuning) -> Self {
        Self {
            config: config.clone(),
            tuning,
            glass: Glass::new(Size::zero(), None, config.rotation),
            devices: BTreeMap::new(),
            controls: Controls::default(),
            fingers: Fingers::default(),
            calibration: None,
            aiming: BTreeSet::new(),
            wizard: None,
            queue: VecDeque::new(),
        }
    }

    /// `millimetres` is the panel's physical size, where its driver knows it. Fingers that are
    /// down are cancelled if the picture changes under them.
    pub fn set_screen(&mut self, panel: Size, millimetres: Option<Size>, rotation: Rotation) {
        let old = std::mem::replace(&mut self.glass, Glass::new(panel, millimetres, rotation));
        if (old.panel, old.rotation) != (self.glass.panel, rotation) {
            self.cancel_fingers(|_| true);
        }
        self.take_stock();
    }

    /// From the panel or the touchscreen where either knows its size, else a guess.
    pub fn px_per_mm(&self) -> f32 {
        self.glass.px_per_mm
    }

    pub fn plug(&mut self, id: DeviceId, device: DeviceInfo) -> Role {
        self.unplug(id);
        let role = Role::of(&device, &self.config, &self.tuning);
        let (placement, _) = transform::choose(&device, &self.config, &self.tuning);
        let device = Device {
            role: role.clone(),
            reports: Reports::default(),
            keys: Keys::new(&device, Keymap::of(&device, &self.config, &self.tuning)),
            touch: role.touchscreen.then(|| Touch::new(&device, placement)),
            info: device,
        };
        self.devices.insert(id, device);
        self.take_stock();
        role
    }

    /// Releases all that the device held.
    pub fn unplug(&mut self, id: DeviceId) {
        let Some(mut device) = self.devices.remove(&id) else {
            return;
        };
        device.keys.release_all(&mut self.queue);
        self.cancel_fingers(|(device, _)| device == Some(id));
        self.calibration.iter_mut().for_each(|it| it.unplug(id));
        self.wizard.iter_mut().for_each(|it| it.unplug(id));
        self.take_stock();
    }

    pub fn feed(&mut self, id: DeviceId, event: RawEvent) {
        let Some(device) = self.devices.get_mut(&id).filter(|it| it.role.is_read()) else {
            return;
        };
        match device.reports.push(event) {
            None => {}
            Some(Report::Broken) => self.queue.push_back(InputEvent::Resync(id)),
            Some(Report::Whole(events)) => {
                let now = event.time;
                let edges = device.keys.switches.report(&events, now);
                let steps = (device.touch.as_mut()).map(|it| it.report(&events, &self.glass, now));
                self.deliver(id, edges, steps, now);
            }
        }
    }

    pub fn resync(&mut self, id: DeviceId, state: &DeviceState, now: Millis) {
        if let Some(device) = self.devices.get_mut(&id).filter(|it| it.role.is_read()) {
            let edges = device.keys.switches.resync(state, now);
            let steps = (device.touch.as_mut()).map(|it| it.resync(state, &self.glass, now));
            self.deliver(id, edges, steps, now);
        }
    }

    /// A finger that needs no decoding or calibration: a script's, or a window's mouse.
    pub fn point(&mut self, phase: Phase, at: Point, now: Millis) {
        if phase == Phase::Down {
            self.cancel_fingers(|owner| owner == POINTER);
        }
        let at = self.glass.nearest_seen(at);
        let step = Step {
            key: POINTER.1,
            phase,
            at,
            aim: (phase == Phase::Up).then_some([at.x.into(), at.y.into()]),
        };
        self.touch(POINTER.0, step, now);
    }

    /// When `tick` has work: a bounce or a doubtful sample to settle, or a set-up to give up.
    pub fn deadline(&self) -> Option<Millis> {
        let devices = self.devices.values().flat_map(|device| {
            let touch = device.touch.as_ref().and_then(Touch::deadline);
            [device.keys.switches.deadline(), touch]
        });
        let calibration = self.calibration.as_ref().and_then(Calibration::deadline);
        let wizard = self.wizard.as_ref().and_then(Wizard::deadline);
        devices.chain([calibration, wizard]).flatten().min()
    }

    pub fn tick(&mut self, now: Millis) {
        if self.deadline().is_none_or(|due| due > now) {
            return;
        }
        let due = self.devices.iter_mut().map(|(&id, device)| {
            let steps = device.touch.as_mut().map(|it| it.tick(&self.glass, now));
            (id, device.keys.switches.settle(now), steps)
        });
        for (id, edges, steps) in due.collect::<Vec<_>>() {
            self.deliver(id, edges, steps, now);
        }
        self.calibration.iter_mut().for_each(|it| it.tick(now));
        let learned = self.wizard.as_mut().and_then(|wizard| wizard.tick(now));
        self.learn(learned);
    }

    pub fn pop(&mut self) -> Option<InputEvent> {
        self.queue.pop_front()
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// Until it ends, touches go to the calibration and make no `Finger` events. A finger that
    /// is down now is cancelled, and ignored until it lifts.
    pub fn calibrate(&mut self, now: Millis) {
        self.end_setup();
        self.cancel_fingers(|_| true);
        self.calibration = Some(Calibration::new(now));
    }

    pub fn calibrating(&self) -> Option<Calibrating> {
        self.calibration.as_ref().map(|it| it.state(&self.glass))
    }

    /// Starts the wizard for that device, or for whichever first has a key pressed. Until it
    /// ends, that device's keys go to the wizard and make no `Button` events.
    pub fn map_buttons(&mut self, device: Option<DeviceId>, now: Millis) {
        self.end_setup();
        let wizard = self.wizard.insert(Wizard::new(device, now));
        if let Some(id) = device.filter(|id| !self.devices.contains_key(id)) {
            wizard.unplug(id);
        }
    }

    pub fn mapping(&self) -> Option<Mapping> {
        self.wizard.as_ref().map(Wizard::state)
    }

    /// Closes the calibration or wizard, reverting one that is not done.
    pub fn end_setup(&mut self) {
        (self.calibration, self.wizard) = (None, None);
        self.aiming.clear();
    }

    fn deliver(&mut self, id: DeviceId, edges: Vec<Edge>, steps: Option<Vec<Step>>, now: Millis) {
        for (source, down) in edges {
            if down {
                self.press(id, source, now);
            } else if let Some(device) = self.devices.get_mut(&id) {
                self.queue.extend(device.keys.release(source));
            }
        }
        for step in steps.into_iter().flatten() {
            self.touch(Some(id), step, now);
        }
        // The other console gets the releases of the keys that led to it.
        if let Some(InputEvent::SwitchConsole(_)) = self.queue.back() {
            for device in self.devices.values_mut() {
                device.keys.release_all(&mut self.queue);
            }
        }
    }

    fn press(&mut self, id: DeviceId, source: Source, now: Millis) {
        let Some(Device { keys, role, .. }) = self.devices.get_mut(&id) else {
            return;
        };
        let shortcut = keys.shortcut(source);
        if let Some(wizard) = self.wizard.as_mut().filter(|it| it.listens_to(id)) {
            // A stick pushed askew, or a D-pad that is both hat and keys, answers only once.
            let last = wizard.last_source().filter(|&last| last != source);
            if keys.map.sources.contains(&source)
                && !last.is_some_and(|last| keys.switches.is_closed(last))
            {
                let learned = wizard.press(id, source, keys.map.sources.len(), now);
                self.learn(learned);
            }
        } else if let Some(event) = keys.press(source) {
            self.queue.push_back(event);
        } else if role.needs_wizard && keys.map.spare_keys().any(|spare| spare == source) {
            self.queue.push_back(InputEvent::OfferWizard(id));
        }
        // Ctrl+C is also a and x, for where it may not end the program. It comes last, so that
        // its x is no part of the answer if the lock asks for its sequence.
        self.queue.extend(shortcut);
    }

    fn touch(&mut self, device: Option<DeviceId>, step: Step, now: Millis) {
        let owner = (device, step.key);
        let Some(calibration) = self.calibration.as_mut().filter(|it| it.is_running()) else {
            let density = self.glass.px_per_mm;
            let finger = self.fingers.step(owner, step.phase, step.at, now, density);
            return self.queue.extend(finger.map(InputEvent::Finger));
        };
        if step.phase == Phase::Down && self.aiming.is_empty() {
            self.aiming.insert(owner);
        } else if matches!(step.phase, Phase::Up | Phase::Cancel)
            && self.aiming.remove(&owner)
            && let Some(aim) = step.aim
            && let Some(solved) = calibration.tap(device, aim, &self.glass, now)
            && let Some(device) = device.and_then(|id| self.devices.get(&id))
        {
            self.tuning.set_calibration(&device.info, solved);
            self.retune();
        }
    }

    fn cancel_fingers(&mut self, chosen: impl Fn(Owner) -> bool) {
        self.aiming.retain(|&owner| !chosen(owner));
        for mut finger in self.fingers.cancel(chosen) {
            finger.at = self.glass.nearest_seen(finger.at);
            self.queue.push_back(InputEvent::Finger(finger));
        }
    }

    fn learn(&mut self, learned: Option<(DeviceId, Vec<Binding>)>) {
        if let Some((id, bindings)) = learned
            && let Some(device) = self.devices.get(&id)
        {
            self.tuning.set_bindings(&device.info, bindings);
            self.retune();
        }
    }

    fn retune(&mut self) {
        let (config, tuning) = (&self.config, &self.tuning);
        for device in self.devices.values_mut() {
            device.role = Role::of(&device.info, config, tuning);
            device.keys.map = Keymap::of(&device.info, config, tuning);
            if let Some(touch) = &mut device.touch {
                (touch.placement, _) = transform::choose(&device.info, config, tuning);
            }
        }
        self.take_stock();
    }

    fn take_stock(&mut self) {
        self.controls = Controls::of(self.devices.values().map(|device| &device.role));
        let touchscreens = self.devices.values().filter_map(|it| it.touch.as_ref());
        self.glass.measure(touchscreens.map(|touch| touch.axes));
    }
}
