//! Mixes and plays on a thread of its own, so that a slow device never holds up a frame.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::aplay::{self, Aplay};
use super::unmute::Unmuter;
use crate::audio::{Cue, FRAMES_PER_MS, Mixer, Volumes};
use crate::platform::Event;

/// How much is mixed at a time.
const CHUNK_MS: u32 = 5;
/// The device stays open through this much silence. A television is slow to wake its speakers.
const KEEP_OPEN_MS: u32 = 10_000;
/// The pause after every device has failed.
const RETRY_DELAY: Duration = Duration::from_secs(3);
/// The longest that the program's exit waits for the sound to fade.
const EXIT_PATIENCE: Duration = Duration::from_millis(200);

enum Message {
    Cue(Cue),
    /// ALSA's names for the devices to play on, with the likeliest first.
    Devices(Vec<String>),
}

/// The loop's handle of the sound thread.
pub struct Speaker {
    configured: Option<String>,
    buffer_ms: u32,
    devices: Vec<String>,
    /// The thread starts when the first device appears.
    thread: Option<(Sender<Message>, JoinHandle<()>)>,
}

impl Speaker {
    /// A `configured` device is used instead of any card.
    pub fn new(configured: Option<String>, buffer_ms: u32) -> Speaker {
        Speaker {
            configured,
            buffer_ms,
            devices: Vec::new(),
            thread: None,
        }
    }

    /// Each is tried in turn until one plays. Returns an event if they have changed.
    pub fn set_cards(&mut self, cards: Vec<String>) -> Option<Event> {
        let mut devices = self.configured.clone().map_or(cards, |it| vec![it]);
        devices.retain(|_| aplay::find_program().is_some());
        if devices == self.devices {
            return None;
        }
        self.devices = devices;
        self.thread.get_or_insert_with(|| {
            let (sender, messages) = channel();
            let player = Player {
                buffer_ms: self.buffer_ms,
                ..Player::default()
            };
            (sender, thread::spawn(move || player.run(&messages)))
        });
        self.start_again();
        Some(Event::HasSoundCard(!self.devices.is_empty()))
    }

    /// Goes back to the likeliest device, which may work now.
    pub fn start_again(&self) {
        self.send(Message::Devices(self.devices.clone()));
    }

    pub fn cue(&self, cue: Cue) {
        self.send(Message::Cue(cue));
    }

    fn send(&self, message: Message) {
        if let Some((sender, _)) = &self.thread {
            _ = sender.send(message);
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let start = Instant::now();
            while !thread.is_finished() && start.elapsed() < EXIT_PATIENCE {
                thread::sleep(Duration::from_millis(CHUNK_MS.into()));
            }
        }
    }
}

/// The state of the sound thread.
#[derive(Default)]
struct Player {
    buffer_ms: u32,
    mixer: Mixer,
    unmuter: Unmuter,
    /// A device that fails goes to the back.
    devices: VecDeque<String>,
    /// The failures since a device last played to the end, or the devices changed.
    failures: usize,
}

impl Player {
    /// Sleeps while there is nothing to play. Ends when the `Speaker` is gone.
    fn run(mut self, messages: &Receiver<Message>) {
        let mut closed_until = Instant::now();
        loop {
            let pause = closed_until.saturating_duration_since(Instant::now());
            let device = self.devices.front().cloned();
            if device.is_none() || !pause.is_zero() {
                // An effect that cannot be played now must not be played late.
                self.mixer.drop_notes();
            }
            let device = device.filter(|_| !self.mixer.is_silent());
            let timeout = device.as_ref().map_or(Duration::MAX, |_| pause);
            match (messages.recv_timeout(timeout), device) {
                (Ok(message), _) => self.receive(message),
                (Err(RecvTimeoutError::Timeout), Some(name)) => match self.play(&name, messages) {
                    Ok(()) => self.failures = 0,
                    Err(cause) => closed_until = Instant::now() + self.fail(&name, &cause),
                },
                (Err(_), _) => return,
            }
        }
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Cue(cue) => self.mixer.cue(cue),
            Message::Devices(devices) => (self.devices, self.failures) = (devices.into(), 0),
        }
    }

    /// Plays until there has been a long silence, or another device is wanted.
    fn play(&mut self, device: &str, messages: &Receiver<Message>) -> anyhow::Result<()> {
        self.unmuter.prepare(Path::new("/"), device);
        let mut aplay = Aplay::open(device, self.buffer_ms)?;
        let (mut silent_ms, mut keep_open_ms) = (0, KEEP_OPEN_MS);
        // Silence goes first, so that no note is lost if the device does not open.
        let mut chunk = [[0; 2]; (CHUNK_MS * FRAMES_PER_MS) as usize];
        aplay.write(&chunk)?;
        aplay.wait_for_room()?;
        aplay.write(&chunk[..1])?;
        while silent_ms < keep_open_ms && self.devices.front().is_some_and(|it| it == device) {
            // Some devices, such as ALSA's `null`, would take samples as fast as they come.
            thread::sleep(Duration::from_millis(1));
            aplay.wait_for_room()?;
            loop {
                match messages.try_recv() {
                    Ok(message) => self.receive(message),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => {
                        self.mixer.cue(Cue::Volumes(Volumes::default()));
                        keep_open_ms = 2 * self.buffer_ms;
                        break;
                    }
                }
            }
            silent_ms = (silent_ms + CHUNK_MS) * u32::from(self.mixer.is_silent());
            self.mixer.mix(&mut chunk);
            aplay.write(&chunk)?;
        }
        Ok(())
    }

    /// Moves on to the next device, and returns how long to wait before it is tried.
    fn fail(&mut self, device: &str, cause: &anyhow::Error) -> Duration {
        self.failures += 1;
        if self.failures <= self.devices.len() {
            log::warn!("cannot play on {device}: {cause:#}");
        }
        if self.devices.front().is_some_and(|it| it == device) {
            self.devices.rotate_left(1);
        }
        if self.failures < self.devices.len() {
            Duration::ZERO
        } else {
            RETRY_DELAY
        }
    }
}
