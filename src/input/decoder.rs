//! Decodes the events of all devices.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::calibration::Calibration;
use super::finger::{ContactId, Fingers};
use super::keymap::Keymap;
use super::keys::Keys;
use super::learned::Binding;
use super::reports::{Report, Reports};
use super::screen::ScreenGeometry;
use super::switches::{Edge, Source};
use super::touchscreen::{TouchEvent, Touchscreen};
use super::wizard::Wizard;
use super::{
    Calibrating, Controls, DeviceId, DeviceInfo, DeviceState, InputConfig, InputEvent, Learned,
    Mapping, Phase, RawEvent, Role, touchscreen,
};
use crate::Millis;
use crate::gfx::{Point, Rotation, Size};

const POINTER: ContactId = (None, 0);

struct Device {
    info: DeviceInfo,
    role: Role,
    reports: Reports,
    keys: Keys,
    touch: Option<Touchscreen>,
}

/// Every device's decoder. Methods queue `InputEvent`s, which `pop` hands out.
pub struct Input {
    config: InputConfig,
    learned: Learned,
    screen: ScreenGeometry,
    devices: BTreeMap<DeviceId, Device>,
    controls: Controls,
    fingers: Fingers,
    calibration: Option<Calibration>,
    /// The contacts that landed during the calibration.
    calibration_contacts: BTreeSet<ContactId>,
    wizard: Option<Wizard>,
    queue: VecDeque<InputEvent>,
}

impl Input {
    pub fn new(config: &InputConfig, learned: Learned) -> Self {
        Self {
            config: config.clone(),
            learned,
            screen: ScreenGeometry::new(Size::zero(), None, Rotation::Deg0),
            devices: BTreeMap::new(),
            controls: Controls::default(),
            fingers: Fingers::default(),
            calibration: None,
            calibration_contacts: BTreeSet::new(),
            wizard: None,
            queue: VecDeque::new(),
        }
    }

    /// `millimetres` is the panel's physical size, where its driver knows it. Fingers that are
    /// down are cancelled if the picture changes under them.
    pub fn set_screen(&mut self, panel: Size, millimetres: Option<Size>, rotation: Rotation) {
        let old = std::mem::replace(
            &mut self.screen,
            ScreenGeometry::new(panel, millimetres, rotation),
        );
        if (old.panel, old.rotation) != (self.screen.panel, rotation) {
            self.cancel_fingers(|_| true);
        }
        self.update_summary();
    }

    /// From the panel or the touchscreen where either knows its size, else a guess.
    pub fn px_per_mm(&self) -> f32 {
        self.screen.px_per_mm
    }

    pub fn plug(&mut self, id: DeviceId, device: DeviceInfo) -> Role {
        self.unplug(id);
        let role = Role::of(&device, &self.config, &self.learned);
        let (map, _) = touchscreen::choose_calibration(&device, &self.config, &self.learned);
        let device = Device {
            role: role.clone(),
            reports: Reports::default(),
            keys: Keys::new(&device, Keymap::of(&device, &self.config, &self.learned)),
            touch: role.touchscreen.then(|| Touchscreen::new(&device, map)),
            info: device,
        };
        self.devices.insert(id, device);
        self.update_summary();
        role
    }

    /// Releases the device's buttons and cancels its fingers.
    pub fn unplug(&mut self, id: DeviceId) {
        let Some(mut device) = self.devices.remove(&id) else {
            return;
        };
        device.keys.release_all(&mut self.queue);
        self.cancel_fingers(|(device, _)| device == Some(id));
        self.calibration.iter_mut().for_each(|it| it.unplug(id));
        self.wizard.iter_mut().for_each(|it| it.unplug(id));
        self.update_summary();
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
                let touches =
                    (device.touch.as_mut()).map(|it| it.report(&events, &self.screen, now));
                self.deliver(id, edges, touches, now);
            }
        }
    }

    pub fn resync(&mut self, id: DeviceId, state: &DeviceState, now: Millis) {
        if let Some(device) = self.devices.get_mut(&id).filter(|it| it.role.is_read()) {
            let edges = device.keys.switches.resync(state, now);
            let touches = (device.touch.as_mut()).map(|it| it.resync(state, &self.screen, now));
            self.deliver(id, edges, touches, now);
        }
    }

    /// A finger that needs no decoding or calibration: a script's, or a window's mouse.
    pub fn point(&mut self, phase: Phase, at: Point, now: Millis) {
        if phase == Phase::Down {
            self.cancel_fingers(|contact| contact == POINTER);
        }
        let at = self.screen.clamp(at);
        let event = TouchEvent {
            key: POINTER.1,
            phase,
            at,
            raw: (phase == Phase::Up).then_some([at.x.into(), at.y.into()]),
        };
        self.touch(POINTER.0, event, now);
    }

    /// When `tick` must next be called.
    pub fn deadline(&self) -> Option<Millis> {
        let devices = self.devices.values().flat_map(|device| {
            let touch = device.touch.as_ref().and_then(Touchscreen::deadline);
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
            let touches = device.touch.as_mut().map(|it| it.tick(&self.screen, now));
            (id, device.keys.switches.settle(now), touches)
        });
        for (id, edges, touches) in due.collect::<Vec<_>>() {
            self.deliver(id, edges, touches, now);
        }
        self.calibration.iter_mut().for_each(|it| it.tick(now));
        let answers = self.wizard.as_mut().and_then(|wizard| wizard.tick(now));
        self.learn(answers);
    }

    pub fn pop(&mut self) -> Option<InputEvent> {
        self.queue.pop_front()
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    pub fn learned(&self) -> &Learned {
        &self.learned
    }

    /// Until it ends, touches go to the calibration and make no `Finger` events. A finger that
    /// is down now is cancelled, and ignored until it lifts.
    pub fn calibrate(&mut self, now: Millis) {
        self.end_setup();
        self.cancel_fingers(|_| true);
        self.calibration = Some(Calibration::new(now));
    }

    pub fn calibrating(&self) -> Option<Calibrating> {
        self.calibration.as_ref().map(|it| it.state(&self.screen))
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
        self.calibration_contacts.clear();
    }

    fn deliver(
        &mut self,
        id: DeviceId,
        edges: Vec<Edge>,
        touches: Option<Vec<TouchEvent>>,
        now: Millis,
    ) {
        for (source, down) in edges {
            if down {
                self.press(id, source, now);
            } else if let Some(device) = self.devices.get_mut(&id) {
                self.queue.extend(device.keys.release(source));
            }
        }
        for event in touches.into_iter().flatten() {
            self.touch(Some(id), event, now);
        }
        // The releases of Ctrl and Alt will go to the other console, so release them now.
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
                let answers = wizard.press(id, source, keys.map.sources.len(), now);
                self.learn(answers);
            }
        } else if let Some(event) = keys.press(source) {
            self.queue.push_back(event);
        } else if role.needs_wizard && keys.map.spare_keys().any(|spare| spare == source) {
            self.queue.push_back(InputEvent::OfferWizard(id));
        }
        // Ctrl+C also presses a and x. The shortcut comes last: it may open the lock's screen,
        // and the x must not count as the start of the unlock sequence.
        self.queue.extend(shortcut);
    }

    fn touch(&mut self, device: Option<DeviceId>, event: TouchEvent, now: Millis) {
        let contact = (device, event.key);
        let Some(calibration) = self.calibration.as_mut().filter(|it| it.is_running()) else {
            let density = self.screen.px_per_mm;
            let finger = self
                .fingers
                .update(contact, event.phase, event.at, now, density);
            return self.queue.extend(finger.map(InputEvent::Finger));
        };
        if event.phase == Phase::Down && self.calibration_contacts.is_empty() {
            self.calibration_contacts.insert(contact);
        } else if matches!(event.phase, Phase::Up | Phase::Cancel)
            && self.calibration_contacts.remove(&contact)
            && let Some(raw) = event.raw
            && let Some(solved) = calibration.tap(device, raw, &self.screen, now)
            && let Some(device) = device.and_then(|id| self.devices.get(&id))
        {
            self.learned.set_calibration(&device.info, solved);
            self.reload_maps();
        }
    }

    fn cancel_fingers(&mut self, chosen: impl Fn(ContactId) -> bool) {
        self.calibration_contacts
            .retain(|&contact| !chosen(contact));
        for mut finger in self.fingers.cancel(chosen) {
            finger.at = self.screen.clamp(finger.at);
            self.queue.push_back(InputEvent::Finger(finger));
        }
    }

    fn learn(&mut self, answers: Option<(DeviceId, Vec<Binding>)>) {
        if let Some((id, bindings)) = answers
            && let Some(device) = self.devices.get(&id)
        {
            self.learned.set_bindings(&device.info, bindings);
            self.reload_maps();
        }
    }

    fn reload_maps(&mut self) {
        let (config, learned) = (&self.config, &self.learned);
        for device in self.devices.values_mut() {
            device.role = Role::of(&device.info, config, learned);
            device.keys.map = Keymap::of(&device.info, config, learned);
            if let Some(touch) = &mut device.touch {
                (touch.map, _) = touchscreen::choose_calibration(&device.info, config, learned);
            }
        }
        self.update_summary();
    }

    fn update_summary(&mut self) {
        self.controls = Controls::of(self.devices.values().map(|device| &device.role));
        let touchscreens = self.devices.values().filter_map(|it| it.touch.as_ref());
        self.screen
            .estimate_density(touchscreens.map(|touch| touch.axes));
    }
}
