//! The button sequence that guards the settings and the ways out.

use crate::config::{Kiosk, Lock};
use crate::input::Button;

/// Whether these presses are the right sequence, once there are enough of them. A wrong sequence
/// also gets an answer, so that a player with only buttons can leave.
pub fn opens_lock(kiosk: &Kiosk, entered: &[Button]) -> Option<bool> {
    match &kiosk.lock {
        Lock::Sequence(buttons) => (entered.len() >= buttons.len()).then(|| entered == buttons),
        Lock::Off => Some(true),
        Lock::Unreadable => Some(false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_comes_only_after_the_whole_sequence() {
        let mut kiosk = crate::config::Config::default().kiosk;
        kiosk.lock = Lock::Sequence(vec![Button::Up, Button::A]);
        for (first, opens) in [(Button::Up, true), (Button::B, false)] {
            assert_eq!(opens_lock(&kiosk, &[first]), None);
            assert_eq!(opens_lock(&kiosk, &[first, Button::A]), Some(opens));
        }
    }
}
