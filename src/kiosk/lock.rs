//! The button sequence that guards the settings and the ways out.

use crate::config::Kiosk;
use crate::input::Button;

pub fn is_locked(kiosk: &Kiosk) -> bool {
    !kiosk.lock.is_empty()
}

#[derive(Default)]
pub struct UnlockAttempt {
    entered: Vec<Button>,
}

impl UnlockAttempt {
    pub fn length(&self) -> usize {
        self.entered.len()
    }

    /// Tells whether the sequence was right, once it is long enough. A wrong one also ends the
    /// attempt, so that a player with only buttons can leave.
    pub fn press(&mut self, button: Button, kiosk: &Kiosk) -> Option<bool> {
        self.entered.push(button);
        (self.entered.len() >= kiosk.lock.len()).then(|| self.entered == kiosk.lock)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_comes_only_after_the_whole_sequence() {
        let mut kiosk = crate::config::Config::default().kiosk;
        kiosk.lock = vec![Button::Up, Button::A];
        for (first, opens) in [(Button::Up, true), (Button::B, false)] {
            let mut attempt = UnlockAttempt::default();
            assert_eq!(attempt.press(first, &kiosk), None);
            assert_eq!(attempt.press(Button::A, &kiosk), Some(opens));
        }
    }
}
