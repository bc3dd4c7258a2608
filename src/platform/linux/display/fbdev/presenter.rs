//! The buffer that the main loop paints, and the thread that sends it to the display.
//!
//! An SPI panel's driver sends all rows from the first written one to the last, and blocks writes
//! to the mapping meanwhile. So for these panels the loop paints a copy, and the thread sends one
//! band of rows at a time. For other displays the loop paints the mapping directly.
//!
//! fbtft's drivers return when a band has been sent. DRM's return at once, and merge all waiting
//! bands into one that spans them. So the thread itself waits for as long as the bus needs.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::mapping::{self, Mapping};
use crate::gfx::Panel;
use crate::platform::Waker;
use crate::platform::linux::display::frame_thread::FrameThread;

/// What the loop paints.
enum Target {
    Mapping(Mapping),
    Copy(Vec<u8>, Arc<Mutex<Queue>>),
}

/// What waits to be sent to an SPI panel.
#[derive(Default)]
struct Queue {
    /// Rows that are not sent yet, oldest first. No two bands touch.
    bands: VecDeque<Range<u32>>,
    /// The last finished frame.
    frame: Vec<u8>,
}

impl Queue {
    fn add(&mut self, new: &Range<u32>) {
        let touches = |old: &Range<u32>| old.start <= new.end && new.start <= old.end;
        let place = self.bands.iter().position(touches);
        let mut merged = new.clone();
        for old in self.bands.iter().filter(|old| touches(old)) {
            merged = merged.start.min(old.start)..merged.end.max(old.end);
        }
        self.bands.retain(|old| !touches(old));
        self.bands.insert(place.unwrap_or(self.bands.len()), merged);
    }
}

/// Takes the oldest band from the queue, and copies its rows to the mapping.
fn take_band(queue: &Mutex<Queue>, panel: &Panel, mapping: &mut Mapping) -> Option<Range<u32>> {
    let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
    let band = queue.bands.pop_front()?;
    copy_rows(panel, &band, &queue.frame, mapping.pixels());
    Some(band)
}

fn copy_rows(panel: &Panel, band: &Range<u32>, from: &[u8], to: &mut [u8]) {
    let length = panel.size.width as usize * panel.format.bytes_per_pixel();
    for start in band.clone().map(|row| row as usize * panel.stride) {
        to[start..start + length].copy_from_slice(&from[start..start + length]);
    }
}

/// SPI panels take 16 bits a pixel, whatever the framebuffer holds.
fn transfer_time(panel: &Panel, band: &Range<u32>, hertz: u32) -> Duration {
    Duration::from_secs(16) * panel.size.width * band.len() as u32 / hertz
}

/// Gives the loop a buffer to paint, and has a thread send each frame to the display.
pub struct Presenter {
    /// It comes first, so that it has ended before the mapping is dropped.
    thread: FrameThread<()>,
    target: Target,
    panel: Panel,
}

impl Presenter {
    /// `present` must send the mapping to the display and wait for that. If it fails, the
    /// device counts as removed and `waker` is called.
    pub fn new(
        mut mapping: Mapping,
        panel: Panel,
        spi_hertz: Option<u32>,
        mut present: impl FnMut() -> nix::Result<()> + Send + 'static,
        waker: Waker,
    ) -> std::io::Result<Presenter> {
        let mut send = move |()| present().is_ok() && !mapping::has_faulted();
        let Some(hertz) = spi_hertz else {
            return Ok(Presenter {
                thread: FrameThread::start("flush", waker, send)?,
                target: Target::Mapping(mapping),
                panel,
            });
        };
        let blank = vec![0; mapping.pixels().len()];
        let queue = Arc::new(Mutex::new(Queue {
            bands: VecDeque::new(),
            frame: blank.clone(),
        }));
        let target = Target::Copy(blank, Arc::clone(&queue));
        let send_bands = move |()| {
            while let Some(band) = take_band(&queue, &panel, &mut mapping) {
                let started = Instant::now();
                if !send(()) {
                    return false;
                }
                let needed = transfer_time(&panel, &band, hertz);
                std::thread::sleep(needed.saturating_sub(started.elapsed()));
            }
            true
        };
        Ok(Presenter {
            thread: FrameThread::start("flush", waker, send_bands)?,
            target,
            panel,
        })
    }

    /// A mapping is painted only after the display has taken the last frame. Where the driver
    /// can wait for vertical sync, an animation is then painted between two refreshes.
    pub fn may_paint(&self) -> bool {
        matches!(self.target, Target::Copy(..)) || self.thread.may_paint()
    }

    pub fn pixels(&mut self) -> &mut [u8] {
        match &mut self.target {
            Target::Mapping(mapping) => mapping.pixels(),
            Target::Copy(pixels, _) => pixels,
        }
    }

    /// Frames that pile up behind a slow transfer are sent as one.
    pub fn flush(&self, bands: &[Range<u32>]) {
        if let Target::Copy(pixels, queue) = &self.target {
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            for band in bands {
                copy_rows(&self.panel, band, pixels, &mut queue.frame);
                queue.add(band);
            }
        }
        self.thread.send(());
    }

    pub fn is_gone(&self) -> bool {
        self.thread.has_failed()
    }
}

#[cfg(test)]
mod tests;
