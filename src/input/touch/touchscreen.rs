//! One touchscreen: turns its contacts into events at pixels of the picture.

use std::iter::zip;

use super::contacts::{Contact, Contacts, Protocol, position_axes};
use super::finger::{TAP_MM, TouchEvent};
use super::geometry::PanelGeometry;
use super::outliers::Sample;
use super::pulses::Pulses;
use super::track::Track;
use super::transform::{TouchMap, Transform, Xy, distance};
use crate::Millis;
use crate::gfx::Point;
use crate::input::codes::{ABS_MT_SLOT, ABS_PRESSURE};
use crate::input::{Axis, DeviceInfo, DeviceState, InputConfig, Learned, Phase, RawEvent};

/// The calibration of one touch device, and the contacts that are on it.
pub struct Touchscreen {
    /// The decoder keeps these two up to date.
    pub map: TouchMap,
    pub geometry: PanelGeometry,
    pub multitouch: bool,
    pub contacts: Contacts,
    /// The output, which the owner takes.
    pub events: Vec<TouchEvent>,
    /// The pressure's range, on a resistive panel that reports it.
    pressure: Option<Axis>,
    /// The highest pressure so far. The declared range is often far too wide to use.
    peak_pressure: Option<i32>,
    pulses: Pulses,
    tracks: Vec<Track>,
}

impl Touchscreen {
    pub fn new(device: &DeviceInfo, map: TouchMap) -> Self {
        let single = Protocol::of(device) == Protocol::Single;
        Self {
            map,
            geometry: PanelGeometry::default(),
            multitouch: !single && device.axes.get(&ABS_MT_SLOT).is_none_or(|it| it.max > 0),
            contacts: Contacts::new(device),
            events: Vec::new(),
            pressure: device.axes.get(&ABS_PRESSURE).copied().filter(|_| single),
            peak_pressure: None,
            pulses: Pulses::default(),
            tracks: Vec::new(),
        }
    }

    pub fn report(&mut self, report: &[RawEvent], now: Millis) {
        self.tick(now);
        let report = self.pulses.filter(report);
        self.apply(&report, now);
    }

    /// Fingers that lifted while events were lost are cancelled, so they make no gesture.
    pub fn resync(&mut self, state: &DeviceState, now: Millis) {
        let (contacts, geometry) = (self.contacts.resync(state), self.geometry);
        let mut same = contacts.clone();
        if self.is_resistive() {
            // Without a tracking id, a contact that has moved may be a different finger.
            let at = self.tracks.first().and_then(|track| track.filter.at());
            same.retain(|contact| {
                let now_at = geometry.locate(contact.raw, self.map);
                at.is_some_and(|at| distance(at, now_at) <= geometry.mm(TAP_MM.into()))
            });
        }
        for track in self.remove_lifted(&same) {
            let cancel = track.event(Phase::Cancel, &geometry, now);
            self.events.extend(cancel);
        }
        contacts.into_iter().for_each(|it| self.advance(it, now));
    }

    pub fn deadline(&self) -> Option<Millis> {
        let tracks = self.tracks.iter().filter_map(Track::deadline);
        tracks.chain(self.pulses.deadline()).min()
    }

    pub fn tick(&mut self, now: Millis) {
        if let Some((release, sent)) = self.pulses.take_release(now) {
            self.apply(&release, sent);
        }
        for track in &mut self.tracks {
            track.filter.tick(now);
            self.events.extend(track.catch_up(&self.geometry, now));
        }
    }

    pub fn stuck(&self) -> impl Iterator<Item = Point> {
        let stuck = self.tracks.iter().filter(|track| track.stuck);
        stuck.filter_map(|track| track.at(&self.geometry))
    }

    fn apply(&mut self, report: &[RawEvent], now: Millis) {
        let contacts = self.contacts.report(report);
        for mut track in self.remove_lifted(&contacts) {
            track.lift();
            let peak = track.recent.iter().map(|it| it.pressure).max();
            self.peak_pressure = self.peak_pressure.max(peak);
            self.events.extend(track.catch_up(&self.geometry, now));
            let raw = peak.map(|peak| self.raw_position(&track, peak));
            let up = track.event(Phase::Up, &self.geometry, now);
            self.events.extend(up.map(|up| TouchEvent { raw, ..up }));
        }
        contacts.into_iter().for_each(|it| self.advance(it, now));
    }

    fn is_resistive(&self) -> bool {
        self.contacts.protocol == Protocol::Single
    }

    /// Whether both axes are at an end of their range, as in a failed reading. A value outside
    /// the declared range is not enough, because the range may be wrong.
    fn is_saturated(&self, raw: Xy) -> bool {
        zip(raw, self.contacts.axes).all(|(value, axis)| {
            let value = value as i32;
            let no_bits = value == 0 && value < axis.min;
            let all_bits = value & value.wrapping_add(1) == 0 && value > axis.max;
            value == axis.min || value == axis.max || no_bits || all_bits
        })
    }

    fn remove_lifted(&mut self, contacts: &[Contact]) -> Vec<Track> {
        let lifted = |track: &mut Track| contacts.iter().all(|it| it.key != track.key);
        self.tracks.extract_if(.., lifted).collect()
    }

    fn sample(&self, Contact { raw, pressure, .. }: Contact, time: Millis) -> Sample {
        Sample {
            at: self.geometry.locate(raw, self.map),
            pressure: self.pressure.map_or(0, |_| pressure.max(0)),
            light: self.pressure.is_some_and(|axis| pressure < axis.max / 8)
                && self.peak_pressure.is_none_or(|peak| pressure < peak / 2),
            saturated: self.is_saturated(raw),
            time,
        }
    }

    /// Adds a contact's new position to its track, which starts again if its start was false.
    fn advance(&mut self, contact: Contact, now: Millis) {
        let sample = self.sample(contact, now);
        let new = Track::new(contact.key, self.is_resistive(), &self.geometry);
        let index = self.tracks.iter().position(|it| it.key == contact.key);
        let index = index.unwrap_or(self.tracks.len());
        match self.tracks.get_mut(index) {
            None => self.tracks.push(new),
            Some(track) if track.filter.contradicts_start(&sample) => {
                let cancel = track.event(Phase::Cancel, &self.geometry, now);
                self.events.extend(cancel);
                *track = new;
            }
            Some(_) => {}
        }
        let track = &mut self.tracks[index];
        track.push(contact, sample);
        self.events.extend(track.catch_up(&self.geometry, now));
    }

    /// The median of the firm samples. It does not depend on the calibration, which may be wrong.
    fn raw_position(&self, track: &Track, peak_pressure: i32) -> Xy {
        let is_firm = |it: &&Contact| it.pressure >= peak_pressure.min(peak_pressure / 2);
        let mut samples = Vec::from_iter(track.recent.iter().filter(is_firm).map(|it| it.raw));
        if !samples.iter().all(|&raw| self.is_saturated(raw)) {
            samples.retain(|&raw| !self.is_saturated(raw));
        }
        [0, 1].map(|axis| {
            samples.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
            samples[samples.len() / 2][axis]
        })
    }
}

/// The calibration to use for a device, and a description of where it comes from.
pub fn choose_calibration(
    device: &DeviceInfo,
    config: &InputConfig,
    learned: &Learned,
) -> (TouchMap, &'static str) {
    let by = |matrix| TouchMap::Fractions(Transform::from_matrix(matrix, position_axes(device)));
    if let Some(transform) = learned.calibration(device) {
        (TouchMap::Fractions(transform), "calibrated on the device")
    } else if let Some(matrix) = config.matrix {
        (by(matrix), "calibrated by the configuration's matrix")
    } else if let Some(pointercal) = config.pointercal {
        (pointercal.0, "calibrated by the pointercal")
    } else if let Some(matrix) = device.udev_matrix {
        (by(matrix), "calibrated by udev's matrix")
    } else {
        (by([1.0, 0.0, 0.0, 0.0, 1.0, 0.0]), "not calibrated")
    }
}
