//! One touchscreen: from its contacts to steps on the player's screen.

use std::collections::VecDeque;

use super::codes::ABS_PRESSURE;
use super::contacts::{Contact, Contacts, Protocol, position_axes};
use super::finger::TAP_MM;
use super::glass::Glass;
use super::steady::{Sample, Steady};
use super::transform::{Placement, Xy, distance};
use super::{Axis, DeviceInfo, DeviceState, Phase, RawEvent};
use crate::Millis;
use crate::gfx::Point;

/// On a resistive panel, a smaller move is jitter.
const JITTER_MM: f64 = 0.8;
/// How many of a contact's latest samples tell where it was aimed.
const AIM_SAMPLES: usize = 32;

pub struct Step {
    pub key: u32,
    pub phase: Phase,
    pub at: Point,
    /// With `Up`: where the contact was aimed, in raw values, whatever the calibration.
    pub aim: Option<Xy>,
}

struct Track {
    key: u32,
    steady: Steady,
    /// Where its last step was, in the panel's pixels.
    shown: Option<Xy>,
    recent: VecDeque<Contact>,
}

impl Track {
    /// The steps that bring the finger to where it is now believed to be.
    fn follow(&mut self, glass: &Glass, jitter: f64) -> Vec<Step> {
        let mut steps = Vec::new();
        let (Some(start), Some(at)) = (self.steady.start(), self.steady.at()) else {
            return steps;
        };
        let shown = self.shown.unwrap_or(start);
        if self.shown.replace(shown).is_none() {
            steps.extend(self.step(Phase::Down, glass));
        }
        // A landing far off the screen shows a calibration so wrong that it magnifies every
        // tremor. The finger then stays put, so that a long press can ask for a new one.
        let moved = glass.seen(shown) != glass.seen(at) && distance(shown, at) >= jitter;
        if moved && !glass.is_far_outside(start) {
            self.shown = Some(at);
            steps.extend(self.step(Phase::Move, glass));
        }
        steps
    }

    fn step(&self, phase: Phase, glass: &Glass) -> Option<Step> {
        Some(Step {
            key: self.key,
            phase,
            at: glass.seen(self.shown?),
            aim: None,
        })
    }
}

pub struct Touch {
    pub placement: Placement,
    pub axes: [Axis; 2],
    pressure: Option<Axis>,
    /// The greatest pressure of any finger so far: the declared range is often far too wide.
    firmest: Option<i32>,
    contacts: Contacts,
    tracks: Vec<Track>,
}

impl Touch {
    pub fn new(device: &DeviceInfo, placement: Placement) -> Self {
        Self {
            placement,
            axes: position_axes(device),
            pressure: device.axes.get(&ABS_PRESSURE).copied(),
            firmest: None,
            contacts: Contacts::new(device),
            tracks: Vec::new(),
        }
    }

    pub fn report(&mut self, events: &[RawEvent], glass: &Glass, now: Millis) -> Vec<Step> {
        let mut steps = self.tick(glass, now);
        let contacts = self.contacts.report(events);
        for mut track in self.take_gone(&contacts) {
            track.steady.lift();
            self.firmest = (self.firmest).max(track.recent.iter().map(|it| it.pressure).max());
            steps.extend(track.follow(glass, 0.0));
            let aim = self.aim(&track);
            steps.extend(track.step(Phase::Up, glass).map(|up| Step { aim, ..up }));
        }
        for contact in contacts {
            self.advance(contact, glass, now, &mut steps);
        }
        steps
    }

    /// Nobody saw how the missing fingers left, so they make no gesture.
    pub fn resync(&mut self, state: &DeviceState, glass: &Glass, now: Millis) -> Vec<Step> {
        let contacts = self.contacts.resync(state);
        let mut same = contacts.clone();
        if self.contacts.protocol == Protocol::Single {
            // With no tracking id, a finger that is elsewhere now may be another one.
            let at = self.tracks.first().and_then(|track| track.steady.at());
            same.retain(|contact| {
                let now_at = self.placement.locate(contact.raw, glass.panel);
                at.is_some_and(|at| distance(at, now_at) <= glass.mm(TAP_MM.into()))
            });
        }
        let gone = self.take_gone(&same).into_iter();
        let mut steps = (gone.filter_map(|track| track.step(Phase::Cancel, glass))).collect();
        for contact in contacts {
            self.advance(contact, glass, now, &mut steps);
        }
        steps
    }

    pub fn deadline(&self) -> Option<Millis> {
        (self.tracks.iter().filter_map(|it| it.steady.deadline())).min()
    }

    pub fn tick(&mut self, glass: &Glass, now: Millis) -> Vec<Step> {
        let jitter = self.jitter(glass);
        let steps = self.tracks.iter_mut().flat_map(|track| {
            track.steady.tick(now);
            track.follow(glass, jitter)
        });
        steps.collect()
    }

    fn is_resistive(&self) -> bool {
        self.contacts.protocol == Protocol::Single
    }

    fn jitter(&self, glass: &Glass) -> f64 {
        glass.mm(if self.is_resistive() { JITTER_MM } else { 0.0 })
    }

    /// Merely outside the declared range is not railed: the range may be wrong.
    fn is_railed(&self, raw: Xy) -> bool {
        raw.into_iter().zip(self.axes).all(|(value, axis)| {
            let value = value as i32;
            let no_bits = value == 0 && value < axis.min;
            let all_bits = value & value.wrapping_add(1) == 0 && value > axis.max;
            value == axis.min || value == axis.max || no_bits || all_bits
        })
    }

    fn take_gone(&mut self, contacts: &[Contact]) -> Vec<Track> {
        let gone = |track: &mut Track| contacts.iter().all(|it| it.key != track.key);
        self.tracks.extract_if(.., gone).collect()
    }

    fn sample(&self, contact: Contact, glass: &Glass, time: Millis) -> Sample {
        let range = self.pressure.filter(|_| self.is_resistive());
        Sample {
            at: self.placement.locate(contact.raw, glass.panel),
            pressure: range.map_or(0, |_| contact.pressure.max(0)),
            light: range.is_some_and(|axis| contact.pressure < axis.max / 8)
                && self.firmest.is_none_or(|it| contact.pressure < it / 2),
            railed: self.is_railed(contact.raw),
            time,
        }
    }

    fn advance(&mut self, contact: Contact, glass: &Glass, now: Millis, steps: &mut Vec<Step>) {
        let (sample, jitter) = (self.sample(contact, glass, now), self.jitter(glass));
        let fresh = Track {
            key: contact.key,
            steady: Steady::new(self.is_resistive(), glass.mm(1.0)),
            shown: None,
            recent: VecDeque::new(),
        };
        let index = self.tracks.iter().position(|it| it.key == contact.key);
        let index = index.unwrap_or(self.tracks.len());
        match self.tracks.get_mut(index) {
            None => self.tracks.push(fresh),
            Some(track) if track.steady.disproves_landing(&sample) => {
                steps.extend(track.step(Phase::Cancel, glass));
                *track = fresh;
            }
            Some(_) => {}
        }
        let track = &mut self.tracks[index];
        if track.recent.len() == AIM_SAMPLES {
            track.recent.pop_front();
        }
        track.recent.push_back(contact);
        track.steady.push(sample);
        steps.extend(track.follow(glass, jitter));
    }

    /// The median of the firm samples. It needs no pixels, since the calibration may be absurd.
    fn aim(&self, track: &Track) -> Option<Xy> {
        let peak = track.recent.iter().map(|it| it.pressure).max()?;
        let firm = track
            .recent
            .iter()
            .filter(|it| it.pressure >= peak.min(peak / 2));
        let mut samples: Vec<_> = firm.map(|it| it.raw).collect();
        if !samples.iter().all(|&raw| self.is_railed(raw)) {
            samples.retain(|&raw| !self.is_railed(raw));
        }
        Some([0, 1].map(|axis| {
            samples.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
            samples[samples.len() / 2][axis]
        }))
    }
}
