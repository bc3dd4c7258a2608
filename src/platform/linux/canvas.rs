//! The pixels that the loop paints, and the thread that sends them on to the display.
//!
//! An SPI panel's driver sends one band, from the first written row to the last, and stalls
//! whoever writes to the mapping meanwhile. There the loop paints a copy, which the thread
//! passes on a band at a time. On any other screen the loop paints the mapping itself.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use super::mapping::{self, Mapping};
use crate::gfx::Panel;
use crate::platform::Waker;

enum Painted {
    Mapping(Mapping),
    Copy(Vec<u8>),
}

#[derive(Default)]
struct Backlog {
    /// Rows that the display has yet to get: apart from each other, and the oldest first.
    bands: VecDeque<Range<u32>>,
    /// The last whole frame, where the loop paints a copy.
    frame: Vec<u8>,
    is_closing: bool,
    is_gone: bool,
}

impl Backlog {
    fn add(&mut self, new: &Range<u32>) {
        let touches = |old: &Range<u32>| old.start <= new.end && new.start <= old.end;
        let place = self.bands.iter().position(touches);
        let merged = (self.bands.iter().filter(|old| touches(old)))
            .fold(new.clone(), |all, old| {
                all.start.min(old.start)..all.end.max(old.end)
            });
        self.bands.retain(|old| !touches(old));
        self.bands.insert(place.unwrap_or(self.bands.len()), merged);
    }
}

#[derive(Default)]
struct Shared {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for rows to send, and writes them to `staged`. False once there will be no more.
    fn take_next(&self, panel: &Panel, staged: Option<&mut Mapping>) -> bool {
        let is_idle = |backlog: &mut Backlog| backlog.bands.is_empty() && !backlog.is_closing;
        let backlog = self.changed.wait_while(self.lock(), is_idle);
        let mut backlog = backlog.unwrap_or_else(PoisonError::into_inner);
        let Some(band) = backlog.bands.pop_front() else {
            return false;
        };
        match staged {
            Some(mapping) => copy_rows(panel, &band, &backlog.frame, mapping.pixels()),
            None => backlog.bands.clear(),
        }
        true
    }
}

fn copy_rows(panel: &Panel, band: &Range<u32>, from: &[u8], to: &mut [u8]) {
    let length = panel.size.width as usize * panel.format.bytes_per_pixel();
    for start in band.clone().map(|row| row as usize * panel.stride) {
        to[start..start + length].copy_from_slice(&from[start..start + length]);
    }
}

pub struct Canvas {
    panel: Panel,
    painted: Painted,
    shared: Arc<Shared>,
    sender: Option<JoinHandle<()>>,
}

impl Canvas {
    /// `present` returns once the display has what the mapping holds, and fails when the
    /// device is gone; `waker` is called then.
    pub fn new(
        mut mapping: Mapping,
        panel: Panel,
        is_spi: bool,
        mut present: impl FnMut() -> nix::Result<()> + Send + 'static,
        waker: Waker,
    ) -> std::io::Result<Canvas> {
        let shared = Arc::new(Shared::default());
        let (painted, mut staged) = if is_spi {
            let blank = vec![0; mapping.pixels().len()];
            shared.lock().frame.clone_from(&blank);
            (Painted::Copy(blank), Some(mapping))
        } else {
            (Painted::Mapping(mapping), None)
        };
        let theirs = Arc::clone(&shared);
        let send = move || {
            while theirs.take_next(&panel, staged.as_mut()) {
                if present().is_err() || mapping::has_faulted() {
                    theirs.lock().is_gone = true;
                    return waker();
                }
            }
        };
        let sender = std::thread::Builder::new().name("flush".into());
        Ok(Canvas {
            panel,
            painted,
            shared,
            sender: Some(sender.spawn(send)?),
        })
    }

    pub fn pixels(&mut self) -> &mut [u8] {
        match &mut self.painted {
            Painted::Mapping(mapping) => mapping.pixels(),
            Painted::Copy(pixels) => pixels,
        }
    }

    pub fn flush(&self, bands: &[Range<u32>]) {
        let mut backlog = self.shared.lock();
        for band in bands {
            if let Painted::Copy(pixels) = &self.painted {
                copy_rows(&self.panel, band, pixels, &mut backlog.frame);
            }
            backlog.add(band);
        }
        drop(backlog);
        self.shared.changed.notify_one();
    }

    pub fn is_gone(&self) -> bool {
        self.shared.lock().is_gone
    }
}

impl Drop for Canvas {
    /// Nothing of ours may reach the display after it has passed to somebody else.
    fn drop(&mut self) {
        self.shared.lock().is_closing = true;
        self.shared.changed.notify_one();
        _ = self.sender.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests;
