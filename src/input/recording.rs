//! Reads and writes recordings of input devices in evemu's format.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::SplitWhitespace;

use anyhow::{Context, Result, bail, ensure};

use super::codes::{ABS_MAX, EV_ABS, EV_KEY, EV_REL, EV_SND, EV_SYN, KEY_MAX};
use super::{Axis, DeviceInfo, RawEvent};
use crate::files::numbered_lines;

/// An evemu file. Its events' times count from its first event.
pub struct Recording {
    pub device: Option<DeviceInfo>,
    pub events: Vec<RawEvent>,
}

impl Recording {
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader::default();
        for (number, line) in numbered_lines(text) {
            let place = || format!("line {number}");
            reader.line(line.trim_start()).with_context(place)?;
        }
        ensure!(
            reader.device.is_some() || !reader.events.is_empty(),
            "it holds no device and no events: record one with `fbarcade doctor --record`"
        );
        if let Some(device) = &mut reader.device {
            for (code, axis) in &mut device.axes {
                axis.value = reader.values.get(code).copied().unwrap_or(0);
            }
            // A name may end in a space, but not in one that an editor put on every line.
            if let Some(name) = device.name.strip_suffix(&reader.padding) {
                device.name = name.into();
            }
        }
        Ok(Self {
            device: reader.device,
            events: reader.events,
        })
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "# EVEMU 1.3")?;
        if let Some(device) = &self.device {
            write_description(out, device)?;
        }
        for event in &self.events {
            let time = format!("{}.{:03}000", event.time / 1000, event.time % 1000);
            let (kind, code, value) = (event.kind, event.code, event.value);
            writeln!(out, "E: {time} {kind:04x} {code:04x} {value:04}")?;
        }
        Ok(())
    }
}

fn write_description(out: &mut fmt::Formatter, device: &DeviceInfo) -> fmt::Result {
    // A USB device chooses its own name, which must stay on one line.
    writeln!(out, "N: {}", device.name.replace(char::is_control, " "))?;
    let ids = [device.bus, device.vendor, device.product, device.version];
    writeln!(out, "I: {}", ids.map(|id| format!("{id:04x}")).join(" "))?;
    write_mask(out, "P:", &device.properties, 0)?;
    let axes = device.axes.keys().copied().collect();
    let masks = [
        (EV_KEY, &device.keys, KEY_MAX),
        (EV_REL, &device.relative_axes, 0),
        (EV_ABS, &axes, ABS_MAX),
        (EV_SND, &device.sounds, 0),
    ];
    let kinds = masks.iter().filter(|it| !it.1.is_empty()).map(|it| it.0);
    write_mask(out, "B: 00", &kinds.chain([EV_SYN]).collect(), 0)?;
    for (kind, codes, last) in masks {
        write_mask(out, &format!("B: {kind:02x}"), codes, last)?;
    }
    for (code, it) in &device.axes {
        let numbers = [it.min, it.max, it.fuzz, it.flat, it.resolution].map(|it| it.to_string());
        writeln!(out, "A: {code:02x} {}", numbers.join(" "))?;
    }
    // evemu's tools skip comments, and write the values of axes in this form themselves.
    for (code, axis) in device.axes.iter().filter(|it| it.1.value != 0) {
        writeln!(out, "# Event code {code}\n# Value {}", axis.value)?;
    }
    for code in &device.keys_down {
        writeln!(out, "# Held key {code}")?;
    }
    if let Some(matrix) = device.udev_matrix {
        let numbers = matrix.map(|it| it.to_string());
        writeln!(out, "# udev matrix {}", numbers.join(" "))?;
    }
    Ok(())
}

/// Writes 64 bits to a line, at least up to bit `last`.
fn write_mask(out: &mut fmt::Formatter, tag: &str, bits: &BTreeSet<u16>, last: u16) -> fmt::Result {
    for first in (0..=last.max(bits.last().copied().unwrap_or(0))).step_by(64) {
        let in_word = bits.range(first..=first + 63);
        let word: u64 = in_word.map(|bit| 1 << (bit - first)).sum();
        let bytes = word.to_le_bytes().map(|byte| format!("{byte:02x}"));
        writeln!(out, "{tag} {}", bytes.join(" "))?;
    }
    Ok(())
}

/// What the lines of a recording have said so far.
#[derive(Default)]
struct Reader {
    device: Option<DeviceInfo>,
    events: Vec<RawEvent>,
    /// A bit mask continues over several lines. This is the next bit of each event type's mask,
    /// and under `None` of the properties' mask.
    next_bit: BTreeMap<Option<u16>, u16>,
    /// The first event's time, in microseconds.
    start: Option<u64>,
    /// The code that the comments named last, and each axis's value when recording began.
    commented_code: u16,
    values: BTreeMap<u16, i32>,
    /// The spaces at the end of the `I:` line.
    padding: String,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<()> {
        if let Some(comment) = line.strip_prefix('#') {
            self.comment(comment);
            return Ok(());
        }
        if line.is_empty() {
            return Ok(());
        }
        let (tag, rest) = line.split_once(':').unwrap_or_default();
        let mut fields = Fields(rest.split('#').next().unwrap_or(rest).split_whitespace());
        match tag.to_ascii_uppercase().as_str() {
            "N" => self.device().name = rest.strip_prefix(' ').unwrap_or(rest).into(),
            "I" => {
                self.padding = rest[rest.trim_end().len()..].into();
                self.device().bus = fields.hex("the bus")?;
                self.device().vendor = fields.hex("the vendor")?;
                self.device().product = fields.hex("the product")?;
                self.device().version = fields.hex("the version").unwrap_or(0);
            }
            "P" => {
                let properties = self.mask(None, fields)?;
                self.device().properties.extend(properties);
            }
            "B" => {
                let kind = fields.hex("the event type")?;
                let codes = self.mask(Some(kind), fields)?;
                match kind {
                    EV_KEY => self.device().keys.extend(codes),
                    EV_REL => self.device().relative_axes.extend(codes),
                    EV_SND => self.device().sounds.extend(codes),
                    _ => {}
                }
            }
            "A" => self.axis(fields)?,
            "E" => self.event(fields)?,
            // The states of LEDs and switches.
            "L" | "S" => {}
            _ => bail!("an evemu line starts with N:, I:, P:, B:, A:, L:, S:, E: or #"),
        }
        Ok(())
    }

    /// Takes what a comment tells of the device's state. `None` if it tells nothing.
    fn comment(&mut self, text: &str) -> Option<()> {
        match Vec::from_iter(text.split_whitespace())[..] {
            ["Event", "code", code, ..] => self.commented_code = code.parse().ok()?,
            ["Value", value] => _ = self.values.insert(self.commented_code, value.parse().ok()?),
            ["Held", "key", code] => _ = self.device.as_mut()?.keys_down.insert(code.parse().ok()?),
            ["udev", "matrix", a, b, c, d, e, f] => {
                let finite = |word: &&str| word.parse().ok().filter(|it: &f32| it.is_finite());
                let numbers = Vec::from_iter([a, b, c, d, e, f].iter().filter_map(finite));
                self.device.as_mut()?.udev_matrix = numbers.try_into().ok();
            }
            _ => return None,
        }
        Some(())
    }

    fn device(&mut self) -> &mut DeviceInfo {
        self.device.get_or_insert_default()
    }

    fn mask(&mut self, kind: Option<u16>, mut fields: Fields) -> Result<BTreeSet<u16>> {
        let next = self.next_bit.entry(kind).or_default();
        let mut set = BTreeSet::new();
        while !fields.is_empty() {
            let byte = fields.hex("a byte of the mask")?;
            ensure!(byte <= 0xff, "{byte:x} is more than a byte");
            let first = *next;
            *next = next.checked_add(8).context("the mask is too long")?;
            let ones = (0..8).filter(|bit| byte >> bit & 1 == 1);
            set.extend(ones.map(|bit| first + bit));
        }
        Ok(set)
    }

    fn axis(&mut self, mut fields: Fields) -> Result<()> {
        let code = fields.hex("the axis")?;
        let mut axis = Axis {
            min: fields.decimal("the minimum")?,
            max: fields.decimal("the maximum")?,
            fuzz: fields.decimal("the fuzz")?,
            flat: fields.decimal("the flat")?,
            ..Axis::default()
        };
        if !fields.is_empty() {
            axis.resolution = fields.decimal("the resolution")?;
        }
        self.device().axes.insert(code, axis);
        Ok(())
    }

    fn event(&mut self, mut fields: Fields) -> Result<()> {
        let micros = fields.next("the time", "seconds, such as 1.250000", microseconds)?;
        let since_start = micros.saturating_sub(*self.start.get_or_insert(micros));
        let event = RawEvent {
            // The clock may have been set back during the recording. Our times never decrease.
            time: (since_start / 1000).max(self.events.last().map_or(0, |last| last.time)),
            kind: fields.hex("the event type")?,
            code: fields.hex("the event code")?,
            value: fields.decimal("the value")?,
        };
        ensure!(
            fields.is_empty(),
            "an event is a time, type, code and value, and no more"
        );
        self.events.push(event);
        Ok(())
    }
}

fn microseconds(word: &str) -> Option<u64> {
    let (seconds, fraction) = word.split_once('.').unwrap_or((word, ""));
    let fraction: u64 = format!("{fraction:0<6.6}").parse().ok()?;
    let seconds: u64 = seconds.parse().ok()?;
    seconds.checked_mul(1_000_000)?.checked_add(fraction)
}

/// The words of a line after its tag. An error names the word that is missing or wrong.
struct Fields<'a>(SplitWhitespace<'a>);

impl Fields<'_> {
    fn is_empty(&self) -> bool {
        self.0.clone().next().is_none()
    }

    fn next<T>(&mut self, what: &str, form: &str, parse: fn(&str) -> Option<T>) -> Result<T> {
        let Some(word) = self.0.next() else {
            bail!("{what} is missing");
        };
        parse(word).with_context(|| {
            let word: String = word.chars().take(20).collect();
            format!("{what} is {word:?}, and should be {form}")
        })
    }

    fn hex(&mut self, what: &str) -> Result<u16> {
        let parse = |word: &str| u16::from_str_radix(word, 16).ok();
        self.next(what, "up to four hex digits", parse)
    }

    fn decimal(&mut self, what: &str) -> Result<i32> {
        self.next(what, "a decimal number of 32 bits", |it| it.parse().ok())
    }
}
