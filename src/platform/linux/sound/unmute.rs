//! Makes a silent card audible. Many drivers start muted, and expect a program to change that.
//!
//! ALSA does not say how a card's controls are wired, so they are judged by their names.

use std::ffi::c_long;
use std::path::Path;

use super::cards;
use super::control::{Control, ControlDevice};
use crate::platform::fs::read_text;
use crate::platform::linux::sysfs::Node;

/// In hundredths of a decibel. It is clearly heard even where two or three volumes are in series.
const AUDIBLE_GAIN: i64 = -1200;

/// Words in the names of the controls that our sound passes through.
const SHARED_WORDS: &str = "master pcm dac digital analog analogue hifi power amplifier mute";
const SOCKET_WORDS: &str = "speaker headphone hp lineout front output";
const NEUTRAL_WORDS: &str = "playback left right mixer 1 2";
/// These lead an input to the speakers, which could make them howl.
const INPUT_WORDS: &str =
    "mic line aux cd capture input adc bypass boost sidetone loopback monitor";

/// `alsactl` turns these on for a new card. If one is stored as off, a person has turned it off.
const SET_BY_ALSACTL: [&str; 6] = ["Master", "PCM", "DAC", "Headphone", "Speaker", "Front"];

/// Where a control sits on the way from our samples to the listener.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// All sound passes through it, as through "Master".
    Shared,
    /// It connects the converter to one of a codec's internal mixers. One of these is enough.
    Route,
    /// It belongs to a speaker or a socket. One of these is enough.
    Socket,
    /// It is for playback, under a name of the maker's own, as on many USB cards.
    Unknown,
}

/// Unmutes each card once after it appears, so that whoever mutes it afterwards has the last word.
#[derive(Default)]
pub struct Unmuter {
    done: Vec<Node>,
}

impl Unmuter {
    /// `device` is an ALSA name. A failure is only logged, since the card may be audible anyway.
    pub fn prepare(&mut self, root: &Path, device: &str) {
        let Some((id, node)) = cards::control_device(root, device) else {
            return;
        };
        if !self.done.contains(&node) {
            match unmute(&node.path, &id, has_stored_state(root, &id)) {
                Ok(()) => self.done.push(node),
                Err(error) => log::warn!("cannot check whether the card {id} is muted: {error}"),
            }
        }
    }
}

fn has_stored_state(root: &Path, id: &str) -> bool {
    let heading = format!("state.{id} {{");
    let files = ["var/lib/alsa/asound.state", "etc/asound.state"];
    let has_heading = |file| read_text(&root.join(file)).contains(&heading);
    files.into_iter().any(has_heading)
}

fn unmute(path: &Path, id: &str, is_stored: bool) -> std::io::Result<()> {
    let device = ControlDevice::open(path)?;
    for control in to_turn_up(&device.controls()?, is_stored) {
        let name = &control.name;
        match device.set(control, audible_level(control)) {
            Ok(()) => log::info!("the card {id} was silent, so {name:?} has been turned up"),
            Err(error) => log::warn!("cannot turn up {name:?} on the card {id}: {error}"),
        }
    }
    Ok(())
}

/// The controls that keep the card silent. There are none if any of its sockets can be heard.
fn to_turn_up(controls: &[Control], is_stored: bool) -> Vec<&Control> {
    let at = |stage| Vec::from_iter(controls.iter().filter(|it| stage_of(it) == Some(stage)));
    let (shared, routes, mut sockets) = (at(Stage::Shared), at(Stage::Route), at(Stage::Socket));
    if shared.is_empty() && sockets.is_empty() {
        sockets = at(Stage::Unknown);
    }
    let mut blocking = Vec::from_iter(shared.into_iter().filter(|it| is_off(it)));
    for choices in [routes, sockets] {
        let off = Vec::from_iter(choices.iter().copied().filter(|it| is_off(it)));
        // A socket is silent if either its switch or its volume is off.
        let is_silent = |it: &&Control| off.iter().any(|off| subject(off) == subject(it));
        if choices.iter().all(is_silent) {
            blocking.extend(off);
        }
    }
    let is_deliberate = |it: &&Control| {
        SET_BY_ALSACTL.contains(&subject(it)) || stage_of(it) == Some(Stage::Unknown)
    };
    if is_stored && blocking.iter().any(is_deliberate) {
        blocking.clear();
    }
    blocking
}

/// "Speaker" for both "Speaker Playback Volume" and "Speaker Switch".
fn subject(control: &Control) -> &str {
    let (subject, _) = control.name.rsplit_once(' ').unwrap_or_default();
    subject.trim_end_matches(" Playback")
}

fn stage_of(control: &Control) -> Option<Stage> {
    let name = control.name.to_lowercase().replace("line out", "lineout");
    let name = name
        .strip_suffix(" switch")
        .or(name.strip_suffix(" volume"))?;
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let has = |list: &str| name.split(' ').any(|word| is_in(list, word));
    let known = [SHARED_WORDS, SOCKET_WORDS, NEUTRAL_WORDS].join(" ");
    if !name.split(' ').all(|word| is_in(&known, word)) {
        (name.ends_with("playback") && !has(INPUT_WORDS)).then_some(Stage::Unknown)
    } else if has("left") && has("right") {
        // It would cross the two channels.
        None
    } else if has("mixer") {
        has("pcm dac hifi").then_some(Stage::Route)
    } else if has(SOCKET_WORDS) {
        Some(Stage::Socket)
    } else if has("mute") && !has("amplifier") {
        // Allwinner's "Power Amplifier Mute Switch" is on for sound. Others are on for silence.
        None
    } else {
        Some(Stage::Shared)
    }
}

/// A volume whose lowest setting is loud enough, such as an amplifier's extra gain, is never off.
fn is_off(control: &Control) -> bool {
    control.values.iter().all(|&value| value <= control.min) && audible_level(control) > control.min
}

/// The first level that reaches `AUDIBLE_GAIN`, or else three quarters of the way up.
fn audible_level(control: &Control) -> c_long {
    let (min, max) = (control.min as i32, control.max as i32);
    let level =
        |percent: i64| i64::from(min) + ((i64::from(max) - i64::from(min)) * percent + 99) / 100;
    let gain_at = |level| gain(&control.tlv, min, max, level);
    let mut levels = (0..=100).map(level);
    let audible = levels.find(|&it| gain_at(it).is_some_and(|gain| gain >= AUDIBLE_GAIN));
    audible.unwrap_or(level(75)) as c_long
}

/// The gain at `level` in hundredths of a decibel. `None` if it is muted, or the scale is unknown.
fn gain(tlv: &[i32], min: i32, max: i32, level: i64) -> Option<i64> {
    const SNDRV_CTL_TLVT_DB_SCALE: i32 = 1;
    const SNDRV_CTL_TLVT_DB_RANGE: i32 = 3;
    const SNDRV_CTL_TLVT_DB_MINMAX: i32 = 4;
    const SNDRV_CTL_TLVT_DB_MINMAX_MUTE: i32 = 5;
    const SNDRV_CTL_TLVD_DB_SCALE_MUTE: i32 = 0x10000;
    let (steps, all_steps) = (level - i64::from(min), i64::from(max) - i64::from(min));
    // The second word is the length of the data.
    let ([kind, _], data) = tlv.split_first_chunk()?;
    match (*kind, data) {
        (SNDRV_CTL_TLVT_DB_SCALE, &[lowest, step, ..]) => {
            let is_muted = steps == 0 && step & SNDRV_CTL_TLVD_DB_SCALE_MUTE != 0;
            (!is_muted).then(|| i64::from(lowest) + steps * i64::from(step & 0xffff))
        }
        (SNDRV_CTL_TLVT_DB_MINMAX_MUTE, _) if steps == 0 => None,
        (SNDRV_CTL_TLVT_DB_MINMAX | SNDRV_CTL_TLVT_DB_MINMAX_MUTE, &[lowest, highest, ..]) => {
            let span = i64::from(highest) - i64::from(lowest);
            Some(i64::from(lowest) + span.checked_mul(steps)?.checked_div(all_steps)?)
        }
        // Each part is a first level, a last level and one of the scales above.
        (SNDRV_CTL_TLVT_DB_RANGE, parts) => {
            let covers = |part: &&[i32]| (part[0].into()..=part[1].into()).contains(&level);
            let part = parts.chunks_exact(6).find(covers)?;
            gain(&part[2..], part[0], part[1], level)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests;
