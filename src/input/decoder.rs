//! Decodes the events of all devices.

use std::collections::{BTreeMap, VecDeque};

use super::finger::{ContactId, Fingers};
use super::keymap::Keymap;
use super::keys::Keys;
use super::learned::Binding;
use super::reports::{Report, Reports};
use super::screen::ScreenGeometry;
use super::switches::{Edge, Source};
use super::touchscreen::{TouchEvent, Touchscreen};
use super::{
    Controls, DeviceId, DeviceInfo, DeviceState, InputConfig, InputEvent, InputMode, Learned,
    Phase, RawEvent, RawInput, Role, Transform, touchscreen,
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
    mode: InputMode,
    /// The contact that will give the next raw tap.
    tapping: Option<ContactId>,
    last_raw_press: Option<Source>,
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
            mode: InputMode::default(),
            tapping: None,
            last_raw_press: None,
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
        devices.flatten().min()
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

    pub fn screen(&self) -> &ScreenGeometry {
        &self.screen
    }

    pub fn is_plugged(&self, id: DeviceId) -> bool {
        self.devices.contains_key(&id)
    }

    /// How many keys and axis ends the wizard could bind on a device.
    pub fn source_count(&self, id: DeviceId) -> usize {
        (self.devices.get(&id)).map_or(0, |it| it.keys.map.sources.len())
    }

    /// A finger that is down when raw taps begin is cancelled, and ignored until it lifts.
    pub fn set_mode(&mut self, mode: InputMode) {
        (self.mode, self.last_raw_press) = (mode, None);
        if mode == InputMode::RawTaps {
            self.cancel_fingers(|_| true);
        }
    }

    pub fn learn_calibration(&mut self, id: Option<DeviceId>, transform: Transform) {
        if let Some(device) = id.and_then(|id| self.devices.get(&id)) {
            self.learned.set_calibration(&device.info, transform);
        }
        self.reload_maps();
    }

    pub fn learn_buttons(&mut self, id: DeviceId, answers: &[Binding]) {
        if let Some(device) = self.devices.get(&id) {
            self.learned.set_bindings(&device.info, answers.into());
        }
        self.reload_maps();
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
                self.press(id, source);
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

    fn press(&mut self, id: DeviceId, source: Source) {
        let Some(Device { keys, role, .. }) = self.devices.get_mut(&id) else {
            return;
        };
        let shortcut = keys.shortcut(source);
        if matches!(self.mode, InputMode::RawPresses(it) if it.is_none_or(|it| it == id)) {
            // A stick that is pushed at an angle, or a D-pad that is both hat and keys, counts once.
            let last = self.last_raw_press.filter(|&last| last != source);
            if keys.map.sources.contains(&source)
                && !last.is_some_and(|last| keys.switches.is_closed(last))
            {
                (self.mode, self.last_raw_press) = (InputMode::RawPresses(Some(id)), Some(source));
                (self.queue).push_back(InputEvent::Raw(RawInput::Press(id, source)));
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
        if self.mode != InputMode::RawTaps {
            let density = self.screen.px_per_mm;
            let finger = (self.fingers).update(contact, event.phase, event.at, now, density);
            self.queue.extend(finger.map(InputEvent::Finger));
        } else if event.phase == Phase::Down {
            self.tapping.get_or_insert(contact);
        } else if event.phase != Phase::Move && self.tapping == Some(contact) {
            self.tapping = None;
            let tap = event.raw.map(|raw| RawInput::Tap(device, raw));
            self.queue.extend(tap.map(InputEvent::Raw));
        }
    }

    fn cancel_fingers(&mut self, chosen: impl Fn(ContactId) -> bool) {
        self.tapping.take_if(|contact| chosen(*contact));
        for mut finger in self.fingers.cancel(chosen) {
            finger.at = self.screen.clamp(finger.at);
            self.queue.push_back(InputEvent::Finger(finger));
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
