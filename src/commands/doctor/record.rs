//! `doctor --record`: saves a device's description and events as an evemu file.

use std::io;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use evdev::EventType;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::unistd::{AccessFlags, access};

use crate::commands::say;
use crate::input::{RawEvent, Recording};
use crate::platform::linux::input::device::{InputDevice, nodes};

/// This keeps the file under the size that `replay` reads.
const MAX_EVENTS: usize = 400_000;

/// With no `device`, it listens to all and keeps the one that was used most.
pub fn run(file: &Path, device: Option<&Path>, seconds: u64) -> anyhow::Result<()> {
    let name = file.display();
    // Find out now, before somebody has acted out a fault for nothing.
    let folder = std::path::absolute(file)?.with_file_name("");
    let target = if file.exists() { file } else { &folder };
    access(target, AccessFlags::W_OK).with_context(|| format!("cannot write {name}"))?;
    let paths = match device {
        Some(path) => vec![path.into()],
        None => Vec::from_iter(nodes(Path::new("/")).into_iter().map(|it| it.path)),
    };
    if paths.is_empty() {
        bail!("there is no input device to record: plug one in");
    }
    let opened = paths.iter().map(|path| {
        open(path).with_context(|| format!("cannot read the input device {}", path.display()))
    });
    let mut devices = opened.collect::<anyhow::Result<Vec<_>>>()?;
    eprintln!("Recording for {seconds} seconds. Use the device now. Do not type a password.");
    let mut recordings = Vec::new();
    let end = Instant::now() + Duration::from_secs(seconds);
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        let fds = devices
            .iter()
            .map(|it| PollFd::new(it.0.as_fd(), PollFlags::POLLIN));
        poll(&mut Vec::from_iter(fds), PollTimeout::try_from(left)?)?;
        // A device that is unplugged keeps what it has sent.
        let gone = devices.extract_if(.., |(device, recording)| {
            let read = device.read(|event| recording.events.push(event));
            read.is_err() || recording.events.len() >= MAX_EVENTS
        });
        recordings.extend(gone.map(|it| it.1));
    }
    recordings.extend(devices.into_iter().map(|it| it.1));
    let recording = choose(recordings)?;
    std::fs::write(file, recording.to_string()).with_context(|| format!("cannot write {name}"))?;
    let count = recording.events.len();
    let device = recording.device.unwrap_or_default().name;
    say(format!("Wrote {count} events of {device:?} to {name}."))
}

fn open(path: &Path) -> io::Result<(InputDevice, Recording)> {
    let input = InputDevice::open(path)?;
    let (device, events) = (Some(input.describe(None)?), Vec::new());
    Ok((input, Recording { device, events }))
}

/// Presses count first, because a sensor sends events all the time. Times then start at 0.
fn choose(recordings: Vec<Recording>) -> anyhow::Result<Recording> {
    let is_press = |event: &&RawEvent| (event.kind, event.value) == (EventType::KEY.0, 1);
    let activity = |it: &Recording| (it.events.iter().filter(is_press).count(), it.events.len());
    let was_named = recordings.len() == 1;
    let used = recordings
        .into_iter()
        .filter(|it| was_named || !it.events.is_empty());
    let Some(mut recording) = used.max_by_key(activity) else {
        bail!("no device sent anything: use it while this runs, or name it with --device");
    };
    let start = recording.events.first().map_or(0, |event| event.time);
    for event in &mut recording.events {
        event.time = event.time.saturating_sub(start);
    }
    Ok(recording)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_device_that_was_pressed_is_kept() {
        let parse = |text: &str| Recording::parse(text).unwrap();
        let sensor = format!("N: sensor\n{}", "E: 0.1 3 0 5\n".repeat(50));
        let all = [
            "N: idle",
            "N: pad\nE: 0.1 1 130 1",
            &sensor,
            "N: keyboard\nE: 0.1 1 1c 0",
        ];
        let mut recordings = all.map(parse);
        recordings[1].events[0].time = 90_000;
        let chosen = choose(recordings.into()).unwrap();
        assert_eq!(
            (&*chosen.device.unwrap().name, chosen.events[0].time),
            ("pad", 0)
        );
        assert!(choose(vec![parse("N: idle"), parse("N: idle")]).is_err());
        assert!(choose(vec![parse("N: idle")]).is_ok());
    }
}
