//! A board in memory, on a virtual clock: the platform of `replay`.

use anyhow::{Context, ensure};
use evdev::{AbsoluteAxisCode, EventType, SynchronizationCode};

use super::recorder::Recorder;
use super::{Buffer, DisplayInfo, Event, Platform, Request, Waker};
use crate::Millis;
use crate::gfx::{Damage, Panel};
use crate::input::{DeviceId, DeviceInfo, DeviceState, RawEvent};

const MOST_SLOTS: usize = 64;
/// Each axis with a higher code has a value for each slot.
const SLOT_AXIS: u16 = AbsoluteAxisCode::ABS_MT_SLOT.0;

/// Keeps a device's state as the kernel does, to answer after `SYN_DROPPED`.
struct Device {
    id: DeviceId,
    is_listening: bool,
    repeats: bool,
    /// Some event of its current report has been sent.
    in_report: bool,
    state: DeviceState,
}

impl Device {
    fn track(&mut self, event: RawEvent) {
        let (state, code) = (&mut self.state, event.code);
        match EventType(event.kind) {
            EventType::KEY if event.value == 0 => _ = state.keys_down.remove(&code),
            EventType::KEY => _ = state.keys_down.insert(code),
            EventType::ABSOLUTE if code > SLOT_AXIS => {
                if let Some(&slot @ 0..) = state.axes.get(&SLOT_AXIS)
                    && let Some(values) = state.slots.get_mut(&code)
                    && let Some(value) = values.get_mut(slot as usize)
                {
                    *value = event.value;
                }
            }
            EventType::ABSOLUTE => _ = state.axes.insert(code, event.value),
            _ => {}
        }
    }
}

/// The state of a device that has just been plugged in, and that no finger touches.
fn first_state(info: &DeviceInfo) -> DeviceState {
    let mut state = DeviceState::default();
    state.keys_down.clone_from(&info.keys_down);
    for (&code, axis) in &info.axes {
        if code <= SLOT_AXIS {
            state.axes.insert(code, axis.value);
        } else if let Some(slot_axis) = info.axes.get(&SLOT_AXIS) {
            let slots = (slot_axis.max.max(0) as usize + 1).min(MOST_SLOTS);
            let is_tracking_id = code == AbsoluteAxisCode::ABS_MT_TRACKING_ID.0;
            let resting = if is_tracking_id { -1 } else { 0 };
            state.slots.insert(code, vec![resting; slots]);
        }
    }
    state
}

/// A board in memory, with a virtual clock.
pub struct Simulated {
    pub now: Millis,
    pub panel: Panel,
    pub pixels: Vec<u8>,
    /// What was asked of the backlight, the beeper and the console.
    pub requests: Vec<Request>,
    pub recorder: Recorder,
    pending: Vec<Event>,
    devices: Vec<Device>,
    plugged_ever: u32,
    /// The index of the device that `emit` and `unplug` act on.
    current: usize,
}

impl Simulated {
    pub fn new(panel: Panel, touchscreen: bool) -> Self {
        Simulated {
            now: 0,
            panel,
            pixels: vec![0; panel.stride * panel.size.height as usize],
            requests: Vec::new(),
            recorder: Recorder::default(),
            pending: vec![
                Event::HasSoundCard(true),
                Event::HasPointer(touchscreen),
                Event::Display(DisplayInfo::plain(panel)),
            ],
            devices: Vec::new(),
            plugged_ever: 0,
            current: 0,
        }
    }

    pub fn has_events(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn has_device(&self) -> bool {
        !self.devices.is_empty()
    }

    pub fn send(&mut self, event: Event) {
        self.pending.push(event);
    }

    pub fn plug(&mut self, info: DeviceInfo) {
        let id = DeviceId(self.plugged_ever);
        self.plugged_ever += 1;
        self.current = self.devices.len();
        self.devices.push(Device {
            id,
            is_listening: false,
            repeats: true,
            in_report: false,
            state: first_state(&info),
        });
        self.send(Event::Plugged(id, Box::new(info)));
    }

    /// Makes the Nth device that was ever plugged in, from 1, the current one.
    pub fn select(&mut self, number: u32) -> anyhow::Result<()> {
        let count = self.plugged_ever;
        ensure!(
            (1..=count).contains(&number),
            "there is no device {number}: they count from 1, and `evemu` has plugged in {count}"
        );
        let index = self.devices.iter().position(|it| it.id.0 == number - 1);
        self.current = index.with_context(|| format!("device {number} was unplugged"))?;
        Ok(())
    }

    /// Pulls out the current device. The newest of the others becomes the current one.
    pub fn unplug(&mut self) {
        if self.has_device() {
            let device = self.devices.remove(self.current);
            self.current = self.devices.len().saturating_sub(1);
            self.send(Event::Unplugged(device.id));
        }
    }

    /// An event of the current device, happening now.
    pub fn emit(&mut self, mut event: RawEvent) {
        let Some(device) = self.devices.get_mut(self.current) else {
            return;
        };
        device.track(event);
        // With key repeat off, the kernel sends neither a repeat nor an empty report.
        let is_repeat = (event.kind, event.value) == (EventType::KEY.0, 2);
        let is_sync = event.kind == EventType::SYNCHRONIZATION.0;
        let is_empty_report = is_sync && !device.in_report;
        if device.is_listening && (device.repeats || !(is_repeat || is_empty_report)) {
            device.in_report = !is_sync || event.code != SynchronizationCode::SYN_REPORT.0;
            event.time = self.now;
            self.pending.push(Event::Raw(device.id, event));
        }
    }
}

impl Platform for Simulated {
    fn now(&self) -> Millis {
        self.now
    }

    fn wait(&mut self, deadline: Option<Millis>, events: &mut Vec<Event>) -> anyhow::Result<()> {
        if self.pending.is_empty() {
            self.now = self.now.max(deadline.unwrap_or(0));
        }
        events.append(&mut self.pending);
        Ok(())
    }

    fn buffer(&mut self) -> Option<Buffer<'_>> {
        Some(Buffer::single(&mut self.pixels))
    }

    fn present(&mut self, _: &Damage) {}

    fn request(&mut self, request: Request) {
        if let Request::Sound(cue) = request {
            return self.recorder.cue(cue, self.now);
        }
        let (Request::Listen(id) | Request::Resync(id) | Request::StopRepeats(id)) = request else {
            return self.requests.push(request);
        };
        match self.devices.iter_mut().find(|device| device.id == id) {
            Some(device) if request == Request::Listen(id) => device.is_listening = true,
            Some(device) if request == Request::StopRepeats(id) => device.repeats = false,
            Some(device) => self.pending.push(Event::State(id, device.state.clone())),
            None => {}
        }
    }

    fn waker(&self) -> Option<Waker> {
        None
    }
}
