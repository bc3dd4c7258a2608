//! Follows one contact from its first sample to its lift.

use std::collections::VecDeque;

use super::contacts::Contact;
use super::finger::{TAP_MM, TouchEvent};
use super::geometry::PanelGeometry;
use super::outliers::{OutlierFilter, Sample};
use super::transform::{Xy, distance};
use crate::Millis;
use crate::gfx::Point;
use crate::input::Phase;
use crate::input::buttons::switches::STUCK_AFTER;

/// On a resistive panel, a smaller move is jitter.
const JITTER_MM: f64 = 0.8;
/// How many of a contact's latest samples make up its raw position.
const RECENT_SAMPLES: usize = 32;

/// The history of one contact, which decides when it has really moved.
pub struct Track {
    pub key: u32,
    pub filter: OutlierFilter,
    pub recent: VecDeque<Contact>,
    /// The position of its last event, in the panel's pixels.
    reported: Option<Xy>,
    jitter: f64,
    /// Where it has rested, and since when.
    resting: Option<(Xy, Millis)>,
    /// It rested so long that it must be dirt or damage. It is ignored until it lifts.
    pub stuck: bool,
}

impl Track {
    pub fn new(key: u32, resistive: bool, geometry: &PanelGeometry) -> Self {
        Self {
            key,
            filter: OutlierFilter::new(resistive, geometry.mm(1.0)),
            recent: VecDeque::new(),
            reported: None,
            jitter: geometry.mm(if resistive { JITTER_MM } else { 0.0 }),
            resting: None,
            stuck: false,
        }
    }

    pub fn push(&mut self, contact: Contact, sample: Sample) {
        if self.recent.len() == RECENT_SAMPLES {
            self.recent.pop_front();
        }
        self.recent.push_back(contact);
        self.filter.push(sample);
    }

    /// The finger has left. Its last move counts, however small it is.
    pub fn lift(&mut self) {
        self.filter.lift();
        self.jitter = 0.0;
    }

    pub fn deadline(&self) -> Option<Millis> {
        let deadlines = self.filter.deadline().into_iter().chain(self.stuck_at());
        deadlines.min().filter(|_| !self.stuck)
    }

    /// The events that bring the finger to the filter's latest position.
    pub fn catch_up(&mut self, geometry: &PanelGeometry, now: Millis) -> Vec<TouchEvent> {
        let mut events = Vec::new();
        let (Some(start), Some(at), false) = (self.filter.start, self.filter.at(), self.stuck)
        else {
            return events;
        };
        let mut reported = self.reported.unwrap_or(start);
        if self.reported.is_none() {
            self.reported = Some(start);
            events.extend(self.event(Phase::Down, geometry, now));
        }
        // A start far outside the screen means a wrong calibration, which may magnify every
        // tremor. Keep the finger still, so that a long press can start a new calibration.
        let moved = geometry.picture_pixel(reported) != geometry.picture_pixel(at)
            && distance(reported, at) >= self.jitter;
        if moved && !geometry.is_far_outside(start) {
            (self.reported, reported) = (Some(at), at);
            events.extend(self.event(Phase::Move, geometry, now));
        }
        self.resting
            .take_if(|(place, _)| distance(*place, reported) > geometry.mm(TAP_MM.into()));
        self.resting.get_or_insert((reported, now));
        if self.stuck_at().is_some_and(|due| due <= now) {
            events.extend(self.event(Phase::Cancel, geometry, now));
            self.stuck = true;
        }
        events
    }

    pub fn at(&self, geometry: &PanelGeometry) -> Option<Point> {
        Some(geometry.picture_pixel(self.reported?))
    }

    /// An event at its last reported position. A contact that is stuck, or has not landed, has none.
    pub fn event(&self, phase: Phase, geometry: &PanelGeometry, now: Millis) -> Option<TouchEvent> {
        Some(TouchEvent {
            key: self.key,
            phase,
            at: self.at(geometry).filter(|_| !self.stuck)?,
            time: now,
            raw: None,
        })
    }

    fn stuck_at(&self) -> Option<Millis> {
        Some(self.resting?.1.saturating_add(STUCK_AFTER))
    }
}
