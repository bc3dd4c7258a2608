//! The virtual buttons that every key, pad and on-screen button becomes.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    A,
    B,
    X,
    Y,
    Start,
    Select,
}

impl Button {
    pub const ALL: [Button; 10] = {
        use Button::*;
        [Left, Right, Up, Down, A, B, X, Y, Start, Select]
    };

    /// These six are enough to use every screen. `ALL` starts with them.
    pub const ESSENTIAL: [Button; 6] = {
        use Button::*;
        [Left, Right, Up, Down, A, B]
    };

    pub fn name(self) -> &'static str {
        [
            "left", "right", "up", "down", "a", "b", "x", "y", "start", "select",
        ][self as usize]
    }
}

impl std::str::FromStr for Button {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        (Self::ALL.into_iter())
            .find(|button| button.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let choices = Self::ALL.map(Self::name).join(", ");
                format!("there is no button {name:?}: choose from {choices}")
            })
    }
}
