//! A temporary file replaces the device, and the test decides when each transfer ends.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::MutexGuard;
use std::sync::mpsc::{Receiver, Sender, channel};

use nix::errno::Errno;

use super::super::geometry::Mode;
use super::*;
use crate::platform::linux::crash;

const STRIDE: usize = 6;
const ROWS: usize = 8;

/// `Mapping` supports one instance at a time, so these tests cannot run in parallel.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

struct Rig {
    /// Dropped before the presenter, which lets a transfer that is under way end.
    finish: Sender<nix::Result<()>>,
    presenter: Presenter,
    device: File,
    /// What the device held as each transfer began.
    transfers: Receiver<[u8; STRIDE * ROWS]>,
    wakeups: Receiver<()>,
    _guard: MutexGuard<'static, ()>,
}

impl Rig {
    fn new(is_spi: bool) -> Rig {
        Rig::with_bus(is_spi.then_some(32_000_000))
    }

    fn with_bus(spi_hertz: Option<u32>) -> Rig {
        let guard = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut panel = Mode::plain(2, ROWS as u32, 16).geometry().unwrap().panel;
        panel.stride = STRIDE;
        let device = tempfile::tempfile().unwrap();
        device.write_all_at(&[9; STRIDE * ROWS], 0).unwrap();
        let mapping = Mapping::new(&device, 0..STRIDE * ROWS).unwrap();
        let ((begin, transfers), (finish, finished)) = (channel(), channel());
        let (wake, wakeups) = channel();
        let file = device.try_clone().unwrap();
        let present = move || {
            let mut bytes = [0; STRIDE * ROWS];
            _ = file.read_at(&mut bytes, 0);
            begin.send(bytes).unwrap();
            finished.recv().unwrap_or(Ok(()))
        };
        let waker = Arc::new(move || wake.send(()).unwrap());
        Rig {
            finish,
            presenter: Presenter::new(mapping, panel, spi_hertz, present, waker).unwrap(),
            device,
            transfers,
            wakeups,
            _guard: guard,
        }
    }

    fn frame(&mut self, value: u8, rows: &[u32]) {
        for &row in rows {
            self.presenter.pixels()[row as usize * STRIDE..][..4].fill(value);
        }
        let bands: Vec<_> = rows.iter().map(|&row| row..row + 1).collect();
        self.presenter.flush(&bands);
    }

    /// Lets all transfers run, and gives each one's rows.
    fn remaining_transfers(self) -> Vec<[u8; ROWS]> {
        drop((self.finish, self.presenter));
        self.transfers.iter().map(rows).collect()
    }
}

fn rows(bytes: [u8; STRIDE * ROWS]) -> [u8; ROWS] {
    std::array::from_fn(|row| {
        let line = &bytes[row * STRIDE..][..STRIDE];
        assert_eq!(line, [line[0], line[0], line[0], line[0], 9, 9]);
        line[0]
    })
}

#[test]
fn frames_that_pile_up_behind_a_transfer_are_sent_as_one() {
    for is_spi in [false, true] {
        let mut rig = Rig::new(is_spi);
        rig.frame(1, &[0]);
        assert_eq!(rig.transfers.recv().map(rows), Ok([1, 9, 9, 9, 9, 9, 9, 9]));
        for value in 2..6 {
            rig.frame(value, &[value.into()]);
        }
        assert_eq!(rig.remaining_transfers(), [[1, 9, 2, 3, 4, 5, 9, 9]]);
    }
}

#[test]
fn only_an_spi_panel_gets_distant_bands_apart() {
    let transfers = |is_spi| {
        let mut rig = Rig::new(is_spi);
        rig.frame(1, &[0, 7]);
        rig.remaining_transfers()
    };
    let (top, both) = ([1, 9, 9, 9, 9, 9, 9, 9], [1, 9, 9, 9, 9, 9, 9, 1]);
    assert_eq!(transfers(true), [top, both]);
    assert_eq!(transfers(false), [both]);
}

#[test]
fn an_spi_panel_never_gets_a_frame_that_is_still_being_painted() {
    let mut rig = Rig::new(true);
    rig.frame(1, &[0]);
    rig.transfers.recv().unwrap();
    rig.frame(2, &[0]);
    rig.presenter.pixels()[0] = 3;
    assert_eq!(rig.remaining_transfers(), [[2, 9, 9, 9, 9, 9, 9, 9]]);
}

#[test]
fn a_driver_that_only_queues_a_band_is_given_the_time_to_send_it() {
    // A row is 32 bits, which take 20 ms on this bus.
    let mut rig = Rig::with_bus(Some(1600));
    let started = Instant::now();
    rig.finish.send(Ok(())).unwrap();
    rig.frame(1, &[0, 7]);
    assert_eq!(rig.transfers.iter().take(2).count(), 2);
    assert!(started.elapsed() >= Duration::from_millis(20));
}

#[test]
fn only_an_spi_panel_is_painted_during_a_transfer() {
    for is_spi in [false, true] {
        let mut rig = Rig::new(is_spi);
        rig.frame(1, &[0]);
        assert_eq!(rig.presenter.may_paint(), is_spi);
        if !is_spi {
            rig.finish.send(Ok(())).unwrap();
            rig.wakeups.recv().unwrap();
            assert!(rig.presenter.may_paint());
        }
    }
}

#[test]
fn a_busy_band_does_not_keep_another_waiting() {
    let mut queue = Queue::default();
    for band in [50..60, 0..10, 20..30, 70..80, 5..20, 55..65] {
        queue.add(&band);
    }
    assert_eq!(queue.bands, [50..65, 0..30, 70..80]);
}

#[test]
fn a_device_that_answers_enodev_wakes_the_loop() {
    let mut rig = Rig::new(false);
    rig.frame(1, &[0]);
    assert!(!rig.presenter.is_gone());
    rig.finish.send(Err(Errno::ENODEV)).unwrap();
    rig.wakeups.recv().unwrap();
    assert!(rig.presenter.is_gone());
}

#[test]
fn memory_that_is_removed_while_painting_closes_the_screen_without_a_crash() {
    crash::install_handlers().unwrap();
    for is_spi in [false, true] {
        let mut rig = Rig::new(is_spi);
        rig.device.set_len(0).unwrap();
        rig.frame(1, &[0]);
        rig.finish.send(Ok(())).unwrap();
        rig.wakeups.recv().unwrap();
        assert!(rig.presenter.is_gone());
    }
}
