//! One line of a mapping file, such as `GUID,name,a:b0,leftx:a0,dpup:h0.1,platform:Linux,`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, bail, ensure};

use super::guid::Guid;
use crate::input::Button::{self, *};
use crate::input::buttons::source::Source;
use crate::input::codes::{BTN_JOYSTICK, HATS, is_pad_key};
use crate::input::{Axis, DeviceInfo};

/// SDL's controls that are our buttons. A whole stick axis is read as its two halves.
#[rustfmt::skip]
const CONTROLS: [(&str, Button); 16] = [
    ("a", A), ("b", B), ("x", X), ("y", Y), ("start", Start), ("back", Select),
    ("leftshoulder", X), ("rightshoulder", X),
    ("dpleft", Left), ("dpright", Right), ("dpup", Up), ("dpdown", Down),
    ("-leftx", Left), ("+leftx", Right), ("-lefty", Up), ("+lefty", Down),
];

/// A key or an end of an axis, by its position in one of the lists of a `Numbering`.
#[derive(Clone, Copy, Debug)]
enum Element {
    Key(usize),
    Axis { index: usize, high: bool },
    Hat { index: usize, high: bool },
}

/// SDL's description of the buttons of one model of controller.
#[derive(Debug)]
pub struct Mapping {
    pub guid: Guid,
    pub name: String,
    /// With no button, the element is a control that we do not use.
    elements: Vec<(Element, Option<Button>)>,
}

impl Mapping {
    /// `None` for a blank line, a comment or a mapping for another platform.
    pub fn parse(line: &str) -> anyhow::Result<Option<Self>> {
        let line = line.trim();
        let lower_case = line.to_ascii_lowercase().replace([' ', '\t'], "");
        let fields = Vec::from_iter(lower_case.split(','));
        let platform = fields.iter().find_map(|it| it.strip_prefix("platform:"));
        if line.is_empty() || line.starts_with('#') || platform.is_some_and(|it| it != "linux") {
            return Ok(None);
        }
        let mut as_typed = line.split(',').map(str::trim);
        let guid = as_typed.next().and_then(Guid::parse);
        let mut mapping = Self {
            guid: guid.context("a mapping starts with a GUID of 32 hex digits and a comma")?,
            name: as_typed.next().unwrap_or_default().into(),
            elements: Vec::new(),
        };
        for field in fields.iter().skip(2).filter(|it| !it.is_empty()) {
            if mapping.add(field).is_none() {
                let field: String = field.chars().take(30).collect();
                bail!("{field:?} should look like a:b0, leftx:a0 or dpup:h0.1");
            }
        }
        ensure!(!mapping.elements.is_empty(), "the mapping names no button");
        Ok(Some(mapping))
    }

    fn add(&mut self, field: &str) -> Option<()> {
        let (control, value) = field.split_once(':')?;
        let mut push = |control: &str, element| {
            let button = CONTROLS.iter().find(|it| it.0 == control).map(|it| it.1);
            self.elements.push((element, button));
        };
        match (control, parse_element(value)) {
            ("crc", _) => self.guid.checksum = u16::from_str_radix(value, 16).ok()?,
            ("leftx" | "lefty" | "rightx" | "righty", Some(Element::Axis { index, high })) => {
                for (sign, high) in [('+', high), ('-', !high)] {
                    push(&format!("{sign}{control}"), Element::Axis { index, high });
                }
            }
            (_, Some(element)) => push(control, element),
            // Other fields, such as `hint` and `platform`, are not controls.
            _ if value.is_empty() || CONTROLS.iter().all(|it| it.0 != control) => {}
            _ => return None,
        }
        Some(())
    }
}

/// `b3`, `h0.4` or `a1`. An axis means its high end, which a `-` before or a `~` after reverses.
fn parse_element(text: &str) -> Option<Element> {
    let bare = text.trim_start_matches(['+', '-']).trim_end_matches('~');
    let parse = |number: &str| number.parse::<u16>().ok().map(usize::from);
    Some(match bare.split_at_checked(1)? {
        ("b", number) => Element::Key(parse(number)?),
        ("a", number) => Element::Axis {
            index: parse(number)?,
            high: text.starts_with('-') == text.ends_with('~'),
        },
        ("h", rest) => {
            let (number, direction) = rest.split_once('.')?;
            let (vertical, high) = match direction {
                "1" => (true, false),
                "2" => (false, true),
                "4" => (true, true),
                "8" => (false, false),
                _ => return None,
            };
            let index = 2 * parse(number)? + usize::from(vertical);
            Element::Hat { index, high }
        }
        _ => return None,
    })
}

/// The codes of a device's keys, axes and hats, in the order in which SDL numbers them.
#[derive(Clone, PartialEq)]
pub struct Numbering {
    keys: Vec<u16>,
    axes: Vec<u16>,
    /// The horizontal and then the vertical axis of each hat.
    hats: Vec<u16>,
}

impl Numbering {
    pub fn of(device: &DeviceInfo) -> Self {
        let is_hat = |&x: &u16| {
            let pair: Vec<&Axis> = device.axes.range(x..=x + 1).map(|it| it.1).collect();
            let has_three_values = |it: &&Axis| (it.min, it.max) == (-1, 1);
            let is_noiseless = |it: &&Axis| [it.fuzz, it.flat, it.resolution] == [0; 3];
            !pair.is_empty() && (pair.iter().all(has_three_values) || pair.iter().all(is_noiseless))
        };
        let hats = Vec::from_iter(HATS.step_by(2).filter(is_hat).flat_map(|x| [x, x + 1]));
        let (keys, axes) = (&device.keys, device.axes.keys().copied());
        let keys = keys.range(BTN_JOYSTICK..).chain(keys.range(..BTN_JOYSTICK));
        Self {
            keys: keys.copied().collect(),
            axes: axes.filter(|code| !hats.contains(code)).collect(),
            hats,
        }
    }

    /// The SDL of Batocera and Knulli numbers keys from code 0, not from the joystick's first.
    pub fn counted_from_zero(&self) -> Self {
        let mut numbering = self.clone();
        numbering.keys.sort_unstable();
        numbering
    }

    /// How unlikely it is that the mapping was written for this numbering. Its keys should be a
    /// pad's, a and b above all, and a whole mapping does not leave out the pad's first key.
    pub fn misfit(&self, mapping: &Mapping) -> usize {
        let first = self.keys.iter().copied().find(|&it| is_pad_key(it));
        let (mut misfit, mut codes) = (0, Vec::new());
        for &(element, button) in &mapping.elements {
            if let Element::Key(index) = element {
                let code = self.keys.get(index).copied();
                codes.push(code);
                if !code.is_some_and(is_pad_key) {
                    misfit += if matches!(button, Some(A | B)) { 2 } else { 1 };
                }
            }
        }
        misfit + usize::from(codes.len() >= Button::ESSENTIAL.len() && !codes.contains(&first))
    }

    /// Whether the device has every element that the mapping gives to one of our buttons.
    pub fn has_all(&self, mapping: &Mapping) -> bool {
        let mut used = mapping.elements.iter().filter(|it| it.1.is_some());
        used.all(|&(element, _)| self.source(element).is_some())
    }

    /// The mapping's bindings, and the sources that it gives to controls that we do not use.
    pub fn resolve(&self, mapping: &Mapping) -> (BTreeMap<Source, Button>, BTreeSet<Source>) {
        let (mut bindings, mut unused) = (BTreeMap::new(), BTreeSet::new());
        for &(element, button) in &mapping.elements {
            match (self.source(element), button) {
                (Some(source), Some(button)) => _ = bindings.entry(source).or_insert(button),
                (source, None) => unused.extend(source),
                (None, _) => {}
            }
        }
        (bindings, unused)
    }

    fn source(&self, element: Element) -> Option<Source> {
        let (code, high) = match element {
            Element::Key(index) => return self.keys.get(index).copied().map(Source::Key),
            Element::Axis { index, high } => (*self.axes.get(index)?, high),
            Element::Hat { index, high } => (*self.hats.get(index)?, high),
        };
        Some(if high {
            Source::AxisHigh(code)
        } else {
            Source::AxisLow(code)
        })
    }
}
