//! The built-in button tables.

use evdev::KeyCode as K;

use super::source::Source;
use crate::input::Button::{self, *};
use crate::input::DeviceInfo;
use crate::input::class::DeviceClass;
use crate::input::codes::{ABS_HAT0X, ABS_HAT0Y, ABS_RX, ABS_RY, ABS_X, ABS_Y};

/// Each button, with the keys that press it.
pub type Table = &'static [(Button, &'static [K])];

/// Keyboards and the Picade, then gamepads, joysticks and remote controls.
#[rustfmt::skip]
const STANDARD: Table = &[
    (Left,   &[K::KEY_LEFT, K::KEY_A, K::BTN_DPAD_LEFT]),
    (Right,  &[K::KEY_RIGHT, K::KEY_D, K::BTN_DPAD_RIGHT]),
    (Up,     &[K::KEY_UP, K::KEY_W, K::BTN_DPAD_UP]),
    (Down,   &[K::KEY_DOWN, K::KEY_S, K::BTN_DPAD_DOWN]),
    (A,      &[K::KEY_Z, K::KEY_LEFTCTRL, K::BTN_SOUTH, K::BTN_TRIGGER, K::KEY_OK, K::KEY_SELECT]),
    (B,      &[K::KEY_X, K::KEY_LEFTALT, K::BTN_EAST, K::BTN_THUMB, K::KEY_BACK, K::KEY_EXIT]),
    (X,      &[K::KEY_C, K::KEY_LEFTSHIFT, K::BTN_NORTH, K::BTN_THUMB2, K::BTN_TL, K::BTN_TR]),
    (Y,      &[K::KEY_SPACE, K::BTN_WEST, K::BTN_TOP]),
    (Start,  &[K::KEY_ENTER, K::KEY_KPENTER, K::KEY_P, K::KEY_O, K::BTN_START, K::BTN_BASE4]),
    (Select, &[K::KEY_ESC, K::BTN_SELECT, K::BTN_BASE3]),
];

/// For the player at the arrows, when two share a keyboard.
#[rustfmt::skip]
const KEYBOARD: Table = &[(A, &[K::KEY_COMMA]), (B, &[K::KEY_DOT]), (X, &[K::KEY_SLASH])];

#[rustfmt::skip]
const KEYBOARD_SECOND_HALF: Table = &[
    (Left, &[K::KEY_A]), (Right, &[K::KEY_D]), (Up, &[K::KEY_W]), (Down, &[K::KEY_S]),
    (A, &[K::KEY_V]), (B, &[K::KEY_B]), (X, &[K::KEY_N]),
];

const ENCODER: Table = &[(Start, &[K::KEY_1])];

/// The same panel buttons do the same as on the first player's side.
#[rustfmt::skip]
const ENCODER_SECOND_HALF: Table = &[
    (Left, &[K::KEY_D]), (Right, &[K::KEY_G]), (Up, &[K::KEY_R]), (Down, &[K::KEY_F]),
    (A, &[K::KEY_A, K::KEY_I]), (B, &[K::KEY_S, K::KEY_K]), (X, &[K::KEY_W, K::KEY_J]),
    (Y, &[K::KEY_Q]), (Start, &[K::KEY_2]),
];

/// A remote sends one key at a time, so it cannot pause with a and b.
const REMOTE: Table = &[(
    Start,
    &[K::KEY_PLAYPAUSE, K::KEY_PLAY, K::KEY_PAUSE, K::KEY_MENU],
)];

/// HATs whose keys send the letters that are printed on them.
#[rustfmt::skip]
const LETTERED: Table = &[(A, &[K::KEY_A]), (B, &[K::KEY_B]), (X, &[K::KEY_X]), (Y, &[K::KEY_Y])];

/// Pads that were made for Android, such as the Xbox One's over Bluetooth.
const ANDROID_PAD: Table = &[(Select, &[K::KEY_BACK]), (Start, &[K::KEY_MENU])];

/// The ODROID-GO Advance has no select or start, but a row of six keys under its screen.
#[rustfmt::skip]
const FUNCTION_ROW: Table = &[
    (Select, &[K::BTN_TRIGGER_HAPPY1, K::BTN_TRIGGER_HAPPY2, K::BTN_TRIGGER_HAPPY3]),
    (Start,  &[K::BTN_TRIGGER_HAPPY4, K::BTN_TRIGGER_HAPPY5, K::BTN_TRIGGER_HAPPY6]),
];

/// The xpad driver's D-pad on arcade sticks and wireless pads.
#[rustfmt::skip]
const XPAD_DIRECTIONS: Table = &[
    (Left, &[K::BTN_TRIGGER_HAPPY1]), (Right, &[K::BTN_TRIGGER_HAPPY2]),
    (Up, &[K::BTN_TRIGGER_HAPPY3]), (Down, &[K::BTN_TRIGGER_HAPPY4]),
];

/// Adapters for the PlayStation's pads and dance mats, where the D-pad is the last four buttons.
#[rustfmt::skip]
const NUMBERED_DIRECTIONS: Table = &[
    (Up, &[K(300)]), (Right, &[K(301)]), (Down, &[K(302)]), (Left, &[K::BTN_DEAD]),
];

/// Number pads and matrix keypads, on which 2, 4, 6 and 8 lie around 5. A telephone's has 2 at
/// the top, and a calculator's has 8.
#[rustfmt::skip]
const KEYPAD: Table = &[
    (Left, &[K::KEY_KP4, K::KEY_NUMERIC_4]), (Right, &[K::KEY_KP6, K::KEY_NUMERIC_6]),
    (Up, &[K::KEY_KP8, K::KEY_NUMERIC_2]), (Down, &[K::KEY_KP2, K::KEY_NUMERIC_8]),
    (A, &[K::KEY_KP5, K::KEY_NUMERIC_5]), (B, &[K::KEY_KP0, K::KEY_NUMERIC_0]),
];

/// Its buttons are numbered from `BTN_SOUTH` on, so the kernel's names for them mean nothing.
#[rustfmt::skip]
const RG351P: Table = &[
    (A, &[K::BTN_SOUTH]), (B, &[K::BTN_EAST]), (X, &[K::BTN_C, K::BTN_WEST, K::BTN_Z]),
    (Y, &[K::BTN_NORTH]), (Start, &[K::BTN_TL]), (Select, &[K::BTN_TR]),
];

#[rustfmt::skip]
const GO_SUPER: Table = &[
    (A, &[K::BTN_EAST]), (B, &[K::BTN_SOUTH]),
    (Select, &[K::BTN_TRIGGER_HAPPY1]), (Start, &[K::BTN_TRIGGER_HAPPY2]),
];

const A_ON_THE_RIGHT: Table = &[(A, &[K::BTN_EAST]), (B, &[K::BTN_SOUTH])];

/// One Joy-Con, held sideways. The left one's four buttons are the D-pad of a pair.
#[rustfmt::skip]
const LEFT_JOY_CON: Table = &[
    (A, &[K::BTN_DPAD_DOWN]), (B, &[K::BTN_DPAD_LEFT]), (X, &[K::BTN_DPAD_RIGHT]),
    (Y, &[K::BTN_DPAD_UP]), (Start, &[K::BTN_SELECT]), (Select, &[K::BTN_Z]),
];

#[rustfmt::skip]
const RIGHT_JOY_CON: Table = &[
    (A, &[K::BTN_NORTH]), (B, &[K::BTN_EAST]), (X, &[K::BTN_WEST]), (Y, &[K::BTN_SOUTH]),
    (Select, &[K::BTN_MODE]),
];

/// Joy-Cons, and handhelds on their vendors' kernels: the vendor id, the product id, a name and the table.
const MODELS: &[(u16, u16, &str, Table)] = &[
    (0x057e, 0x2006, "left Joy-Con", LEFT_JOY_CON),
    (0x057e, 0x2007, "right Joy-Con", RIGHT_JOY_CON),
    (0x1209, 0x3100, "RG351P", RG351P),
    (0x484b, 0x1000, "ODROID-GO Advance", A_ON_THE_RIGHT),
    (
        0x484b,
        0x1100,
        "R36S, RG351MP and ODROID-GO Super",
        GO_SUPER,
    ),
    (0x484b, 0x1101, "RG353 and RG503", A_ON_THE_RIGHT),
];

/// The tables that suit a device's kind and keys. Later ones override earlier ones.
pub fn by_keys(device: &DeviceInfo, class: DeviceClass) -> impl Iterator<Item = Table> {
    let has = |key| device.has_keys(&[key]);
    let (pad, dpad, start) = (has(K::BTN_SOUTH), has(K::BTN_DPAD_UP), has(K::BTN_START));
    let keypad = !has(K::KEY_LEFT) && (has(K::KEY_KP5) || has(K::KEY_NUMERIC_5));
    let numbered = has(K::BTN_DEAD) && !dpad && !device.has_axes(&[ABS_HAT0X]);
    let xpad = pad && !dpad && start && !has(K::BTN_TRIGGER_HAPPY5);
    let tables = [
        (STANDARD, true),
        (KEYBOARD, class == DeviceClass::Keyboard),
        (ENCODER, class == DeviceClass::Encoder),
        (REMOTE, class == DeviceClass::Remote),
        (LETTERED, has(K::KEY_A) && has(K::KEY_B) && !has(K::KEY_W)),
        (ANDROID_PAD, pad),
        (KEYPAD, keypad && class == DeviceClass::Buttons),
        (NUMBERED_DIRECTIONS, numbered && !is_twin(device)),
        (FUNCTION_ROW, pad && dpad && !start),
        (XPAD_DIRECTIONS, xpad),
    ];
    tables.into_iter().filter(|it| it.1).map(|it| it.0)
}

/// The directions of the first hat, and of the stick that steers. A Joy-Con's lies on its side.
pub fn hat_and_stick(device: &DeviceInfo) -> impl Iterator<Item = (Source, Button)> {
    use Source::{AxisHigh as High, AxisLow as Low};
    let upright = |x, y| [Low(x), High(x), Low(y), High(y)];
    let [x, y] = if device.has_axes(&[ABS_X]) {
        [ABS_X, ABS_Y]
    } else {
        [ABS_RX, ABS_RY]
    };
    let stick = match (device.vendor, device.product) {
        (0x057e, 0x2006) => [Low(y), High(y), High(x), Low(x)],
        (0x057e, 0x2007) => [High(y), Low(y), Low(x), High(x)],
        _ => upright(x, y),
    };
    let directions = |ends: [Source; 4]| ends.into_iter().zip([Left, Right, Up, Down]);
    directions(upright(ABS_HAT0X, ABS_HAT0Y)).chain(directions(stick))
}

/// Whether a joystick is two players' in one: two sticks of switches, and keys for both.
pub fn is_twin(device: &DeviceInfo) -> bool {
    device.axes.keys().copied().eq(ABS_X..=ABS_RX)
        && device.axes.values().all(|it| (it.min, it.max) == (-1, 1))
        && device.has_keys(&[K::BTN_TRIGGER, K::BTN_DEAD])
}

/// The name and table of a model that is known by its ids.
pub fn by_model(device: &DeviceInfo) -> Option<(&'static str, Table)> {
    let mut models = MODELS.iter().filter(|_| device.has_pad_keys());
    let model = models.find(|it| (it.0, it.1) == (device.vendor, device.product))?;
    Some((model.2, model.3))
}

/// The keys that form a second controller.
pub fn second_half(class: DeviceClass) -> Table {
    match class {
        DeviceClass::Keyboard => KEYBOARD_SECOND_HALF,
        DeviceClass::Encoder => ENCODER_SECOND_HALF,
        DeviceClass::Remote | DeviceClass::Buttons => &[],
    }
}
