//! Writes evemu files for devices of our own making.

pub type Event = (u16, u16, i32);
/// An axis's code, minimum and maximum.
pub type Axis = (u16, i32, i32);

pub const X: u16 = 0x00;
pub const Y: u16 = 0x01;
pub const HAT_X: u16 = 0x10;
pub const HAT_Y: u16 = 0x11;
const PRESSURE: u16 = 0x18;
const SLOT: u16 = 0x2f;
const SLOT_X: u16 = 0x35;
const SLOT_Y: u16 = 0x36;
const TRACKING_ID: u16 = 0x39;
const BTN_TOUCH: u16 = 330;
pub const DROPPED: Event = (0, 3, 0);

pub fn key(code: u16, value: i32) -> Event {
    (1, code, value)
}

pub fn abs(code: u16, value: i32) -> Event {
    (3, code, value)
}

pub fn describe(name: &str, keys: &[u16], axes: &[Axis]) -> String {
    let mut lines = vec![format!("N: {name}"), "I: 0019 0001 0001 0100".into()];
    let axis_codes: Vec<_> = axes.iter().map(|axis| axis.0).collect();
    for (kind, codes, bytes) in [(1, keys, 96), (3, &axis_codes[..], 8)] {
        let mut mask = vec![0u8; bytes];
        for &code in codes {
            mask[usize::from(code / 8)] |= 1 << (code % 8);
        }
        for row in mask.chunks(8) {
            let row: Vec<_> = row.iter().map(|byte| format!("{byte:02x}")).collect();
            lines.push(format!("B: {kind:02x} {}", row.join(" ")));
        }
    }
    let ranges = (axes.iter()).map(|(code, min, max)| format!("A: {code:02x} {min} {max} 0 0 0"));
    lines.extend(ranges);
    lines.join("\n")
}

/// Reports, 20 ms apart.
pub fn record(reports: &[Vec<Event>]) -> String {
    let mut lines = Vec::new();
    for (index, report) in reports.iter().enumerate() {
        let time = format!("{}.{:06}", index / 50, index % 50 * 20_000);
        for (kind, code, value) in report.iter().chain(&[(0, 0, 0)]) {
            lines.push(format!("E: {time} {kind:04x} {code:04x} {value:04}"));
        }
    }
    lines.join("\n")
}

pub fn pitft() -> String {
    let axes = [(X, 0, 4095), (Y, 0, 4095), (PRESSURE, 0, 255)];
    describe("stmpe-ts", &[BTN_TOUCH], &axes)
}

pub fn pen_down([x, y]: [i32; 2]) -> Vec<Event> {
    vec![abs(X, x), abs(Y, y), abs(PRESSURE, 180), key(BTN_TOUCH, 1)]
}

/// As a resistive panel lifts: with a wild sample first.
pub fn pen_up() -> [Vec<Event>; 2] {
    [
        vec![abs(X, 4000), abs(Y, 77), abs(PRESSURE, 9)],
        vec![abs(X, 0), abs(Y, 0), abs(PRESSURE, 0), key(BTN_TOUCH, 0)],
    ]
}

/// The Raspberry Pi's 7-inch display.
pub fn seven_inch() -> String {
    let axes = [
        (SLOT, 0, 9),
        (SLOT_X, 0, 799),
        (SLOT_Y, 0, 479),
        (TRACKING_ID, 0, 65535),
    ];
    describe("raspberrypi-ts", &[BTN_TOUCH], &axes)
}

pub fn finger_down(slot: i32, [x, y]: [i32; 2]) -> Vec<Event> {
    vec![
        abs(SLOT, slot),
        abs(TRACKING_ID, slot),
        abs(SLOT_X, x),
        abs(SLOT_Y, y),
    ]
}

pub fn finger_up(slot: i32) -> Vec<Event> {
    vec![abs(SLOT, slot), abs(TRACKING_ID, -1)]
}
