//! SDL's GUID, which says what devices a mapping is for.

use crate::input::DeviceInfo;

/// Eight little-endian words: the bus, a checksum of the name, and then either the vendor, 0, the
/// product, 0, the version and a driver's mark, or the start of the name.
#[derive(Clone, Copy, Debug)]
pub struct Guid {
    bytes: [u8; 16],
    /// 0 if the mapping is for any name.
    pub checksum: u16,
}

/// How well a GUID matches a device. The fields are compared in order: as in SDL, the version
/// matters more than a checksum that is left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The mapping is for this name, or for any.
    pub allows_name: bool,
    same_version: bool,
    same_name: bool,
}

impl Guid {
    pub fn parse(text: &str) -> Option<Self> {
        let is_hex = text.len() >= 32 && text.bytes().all(|it| it.is_ascii_hexdigit());
        let bytes = match text.to_ascii_lowercase().as_str() {
            // SDL's names for whole drivers of its own. They match no evdev device.
            "xinput" | "hidapi" | "default" => [0xff; 16],
            // SDL ignores extra digits, and one of its own lines has some.
            hex if is_hex => u128::from_str_radix(&hex[..32], 16).ok()?.to_be_bytes(),
            _ => return None,
        };
        let checksum = u16::from_le_bytes([bytes[2], bytes[3]]);
        Some(Self { bytes, checksum })
    }

    pub fn rank(&self, device: &DeviceInfo) -> Option<Rank> {
        let word = |at: usize| u16::from_le_bytes([self.bytes[2 * at], self.bytes[2 * at + 1]]);
        let by_ids = [2, 3, 4, 5].map(word) == [device.vendor, 0, device.product, 0];
        let name = device.name.bytes().take(11).chain([0; 12]).take(12);
        let by_name =
            (device.vendor == 0 || device.product == 0) && self.bytes[4..].iter().copied().eq(name);
        if word(0) != device.bus || !(by_name || (by_ids && device.vendor != 0)) {
            return None;
        }
        let same_name = self.checksum == crc16(&device.name);
        Some(Rank {
            allows_name: same_name || self.checksum == 0,
            same_version: by_name || [6, 7].map(word) == [device.version, 0],
            same_name,
        })
    }
}

/// CRC-16/ARC.
fn crc16(name: &str) -> u16 {
    let shift = |crc: u16, _| (crc >> 1) ^ (0xa001 * (crc & 1));
    name.bytes()
        .fold(0, |crc, byte| (0..8).fold(crc ^ u16::from(byte), shift))
}
