//! Decodes the kernel's three touch protocols into a list of contacts.

use std::collections::BTreeSet;

use super::transform::{Xy, distance};
use crate::input::codes::*;
use crate::input::{Axis, DeviceInfo, DeviceState, RawEvent};

/// Contacts beyond these are ignored.
const MAX_CONTACTS: usize = 32;

/// The way in which a touchscreen reports its contacts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Single,
    /// Multitouch in which each report lists every contact.
    A,
    /// Multitouch in which each contact has a slot, and a report lists only changes.
    B,
}

impl Protocol {
    pub fn of(device: &DeviceInfo) -> Self {
        if !device.has_axes(&[ABS_MT_POSITION_X, ABS_MT_POSITION_Y]) {
            Self::Single
        } else if device.has_axes(&[ABS_MT_SLOT]) {
            Self::B
        } else {
            Self::A
        }
    }

    pub fn name(self) -> &'static str {
        ["single touch", "multitouch A", "multitouch B"][self as usize]
    }

    /// The codes of x, y and pressure.
    fn codes(self) -> [u16; 3] {
        match self {
            Self::Single => [ABS_X, ABS_Y, ABS_PRESSURE],
            Self::A | Self::B => [ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_PRESSURE],
        }
    }
}

pub fn position_axes(device: &DeviceInfo) -> [Axis; 2] {
    let [x, y, _] = Protocol::of(device).codes();
    [x, y].map(|code| device.axes.get(&code).copied().unwrap_or_default())
}

/// One point of touch, in the device's own units.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// Identifies the contact until it lifts.
    pub key: u32,
    pub raw: Xy,
    /// In the device's units; 0 if it reports none.
    pub pressure: i32,
}

/// What the device has said about one contact.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The device's tracking id.
    id: Option<i32>,
    /// Set once the contact has been reported.
    key: Option<u32>,
    x: Option<i32>,
    y: Option<i32>,
    pressure: Option<i32>,
    size: Option<i32>,
    hovering: bool,
}

impl Slot {
    /// The kernel does not send an axis that is still at 0, so one axis is enough.
    fn raw(&self) -> Option<Xy> {
        let raw = [self.x, self.y].map(|it| f64::from(it.unwrap_or(0)));
        self.x.or(self.y).map(|_| raw)
    }

    fn set(&mut self, protocol: Protocol, code: u16, value: i32) {
        let [x, y, pressure] = protocol.codes();
        match code {
            ABS_MT_TRACKING_ID if protocol != Protocol::Single && self.id != Some(value) => {
                (self.id, self.key) = (Some(value), None);
            }
            ABS_MT_DISTANCE => self.hovering = value > 0,
            ABS_MT_TOUCH_MAJOR => self.size = Some(value),
            _ if code == x => self.x = Some(value),
            _ if code == y => self.y = Some(value),
            _ if code == pressure => self.pressure = Some(value),
            _ => {}
        }
    }
}

/// Follows one touchscreen's reports, to know which contacts are down.
pub struct Contacts {
    pub protocol: Protocol,
    /// In protocol A, the contacts of the last report.
    slots: Vec<Slot>,
    current: usize,
    /// Which of `BTN_TOUCH` and `BTN_LEFT` are down, if the device has either.
    touch_keys: Option<BTreeSet<u16>>,
    /// In protocol A, a pressure or a size of 0 means a lift, but only once that axis has been
    /// above 0. Some devices declare axes that they never use.
    used_axes: BTreeSet<u16>,
    /// Some eGalax controllers send x and y on `ABS_Z` and `ABS_RX`. Those are used until the
    /// device sends `ABS_X` or `ABS_Y`.
    fallback_axes: Option<[Axis; 2]>,
    pub axes: [Axis; 2],
    last_key: u32,
}

impl Contacts {
    pub fn new(device: &DeviceInfo) -> Self {
        let protocol = Protocol::of(device);
        let axis = |code| device.axes.get(&code).copied();
        // Unchanged axes are not sent, even for the first touch since we opened the device.
        let mut slot = Slot::default();
        [slot.x, slot.y] = [ABS_X, ABS_Y].map(|code| Some(axis(code)?.value).filter(|&it| it != 0));
        let slots = match protocol {
            Protocol::Single => 1,
            Protocol::A => 0,
            Protocol::B => MAX_CONTACTS,
        };
        let has_key = device.keys.contains(&BTN_TOUCH) || device.keys.contains(&BTN_LEFT);
        let current = axis(ABS_MT_SLOT).filter(|_| protocol == Protocol::B);
        Self {
            protocol,
            slots: vec![slot; slots],
            current: current.map_or(0, |slot| slot_index(slot.value)),
            touch_keys: has_key.then(BTreeSet::new),
            used_axes: BTreeSet::new(),
            fallback_axes: axis(ABS_Z)
                .zip(axis(ABS_RX))
                .map(<[Axis; 2]>::from)
                .filter(|_| protocol == Protocol::Single && slot.raw().is_none()),
            axes: position_axes(device),
            last_key: 0,
        }
    }

    /// The contacts after this report, in the device's order.
    pub fn report(&mut self, events: &[RawEvent]) -> Vec<Contact> {
        let mut listed = Vec::new();
        let mut next = Slot::default();
        let mut lifted = false;
        for event in events {
            match (event.kind, event.code, &mut self.touch_keys) {
                (EV_KEY, BTN_TOUCH | BTN_LEFT, Some(keys)) if event.value == RELEASED => {
                    keys.remove(&event.code);
                    lifted = keys.is_empty();
                }
                (EV_KEY, BTN_TOUCH | BTN_LEFT, Some(keys)) => {
                    keys.insert(event.code);
                    lifted = false;
                }
                (EV_SYN, SYN_MT_REPORT, _) => listed.push(std::mem::take(&mut next)),
                (EV_ABS, code, _) if self.protocol == Protocol::A => {
                    next.set(Protocol::A, code, event.value);
                    if matches!(code, ABS_MT_PRESSURE | ABS_MT_TOUCH_MAJOR) && event.value > 0 {
                        self.used_axes.insert(code);
                    }
                }
                (EV_ABS, code, _) => self.set(code, event.value),
                _ => {}
            }
        }
        if self.protocol == Protocol::A {
            listed.push(next);
            listed.retain(|slot| !lifted && slot.raw().is_some() && self.is_touching(slot));
            listed.truncate(MAX_CONTACTS);
            inherit_keys(&mut listed, &self.slots);
            self.slots = listed;
        }
        self.touching()
    }

    /// The contacts in a state that was read from the device.
    pub fn resync(&mut self, state: &DeviceState) -> Vec<Contact> {
        if let Some(keys) = &mut self.touch_keys {
            *keys = &state.keys_down & &BTreeSet::from([BTN_TOUCH, BTN_LEFT]);
        }
        match self.protocol {
            Protocol::Single => {
                self.slots[0].pressure = None;
                for code in self.protocol.codes() {
                    // A device that has never sent a position answers with 0, 0.
                    let unsent = code != ABS_PRESSURE && self.slots[0].raw().is_none();
                    match state.axes.get(&code) {
                        Some(&value) if value != 0 || !unsent => self.set(code, value),
                        _ => {}
                    }
                }
            }
            // The kernel stores no contacts for protocol A. The next report lists them.
            Protocol::A if self.is_key_down() => {}
            Protocol::A => self.slots.clear(),
            Protocol::B => {
                if let Some(&current) = state.axes.get(&ABS_MT_SLOT) {
                    self.current = slot_index(current);
                }
                for (index, slot) in self.slots.iter_mut().enumerate() {
                    let value = |code| state.slots.get(&code)?.get(index).copied();
                    let id = value(ABS_MT_TRACKING_ID).unwrap_or(-1);
                    slot.set(Protocol::B, ABS_MT_TRACKING_ID, id);
                    for code in [ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_DISTANCE] {
                        if let Some(value) = value(code) {
                            slot.set(Protocol::B, code, value);
                        }
                    }
                }
            }
        }
        self.touching()
    }

    fn set(&mut self, code: u16, value: i32) {
        let (code, value) = match (code, self.fallback_axes) {
            (ABS_MT_SLOT, _) if self.protocol == Protocol::B => {
                self.current = slot_index(value);
                return;
            }
            (ABS_X | ABS_Y, _) => {
                self.fallback_axes = None;
                (code, value)
            }
            (ABS_Z, Some([from, _])) => (ABS_X, rescale(value, from, self.axes[0])),
            (ABS_RX, Some([_, from])) => (ABS_Y, rescale(value, from, self.axes[1])),
            _ => (code, value),
        };
        if let Some(slot) = self.slots.get_mut(self.current) {
            slot.set(self.protocol, code, value);
        }
    }

    fn is_key_down(&self) -> bool {
        self.touch_keys.as_ref().is_some_and(|it| !it.is_empty())
    }

    fn is_touching(&self, slot: &Slot) -> bool {
        let gone = |code, value: Option<i32>| value == Some(0) && self.used_axes.contains(&code);
        match self.protocol {
            Protocol::Single if self.touch_keys.is_some() => self.is_key_down(),
            Protocol::Single => slot.pressure > Some(0),
            Protocol::A => {
                slot.id.is_none_or(|id| id >= 0)
                    && !gone(ABS_MT_PRESSURE, slot.pressure)
                    && !gone(ABS_MT_TOUCH_MAJOR, slot.size)
            }
            Protocol::B => slot.id >= Some(0) && !slot.hovering,
        }
    }

    fn touching(&mut self) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for index in 0..self.slots.len() {
            let slot = self.slots[index];
            let Some(raw) = slot.raw().filter(|_| self.is_touching(&slot)) else {
                self.slots[index].key = None;
                continue;
            };
            let key = *self.slots[index].key.get_or_insert_with(|| {
                self.last_key = self.last_key.wrapping_add(1);
                self.last_key
            });
            let pressure = slot.pressure.unwrap_or(0);
            contacts.push(Contact { key, raw, pressure });
        }
        contacts
    }
}

fn slot_index(value: i32) -> usize {
    usize::try_from(value).unwrap_or(MAX_CONTACTS)
}

fn rescale(value: i32, from: Axis, to: Axis) -> i32 {
    let fraction = (f64::from(value) - f64::from(from.min)) / from.span();
    (f64::from(to.min) + fraction * to.span()) as i32
}

/// Protocol A lists contacts in any order. Matches each with a contact of the previous report:
/// by tracking id if there is one, else by distance, the closest pairs first.
fn inherit_keys(listed: &mut [Slot], before: &[Slot]) {
    let mut pairs = Vec::new();
    for (index, new) in listed.iter().enumerate() {
        for old in before.iter().filter(|old| old.id == new.id) {
            let apart = old.raw().zip(new.raw()).map(|(a, b)| distance(a, b) as u64);
            pairs.push((apart, index, old.key));
        }
    }
    pairs.sort_unstable();
    for (_, index, key) in pairs {
        if listed[index].key.is_none() && listed.iter().all(|slot| slot.key != key) {
            listed[index].key = key;
        }
    }
}
