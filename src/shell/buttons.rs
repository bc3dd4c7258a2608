//! Where a button goes: to the game, or to the menu in front of it.

use super::Shell;
use super::command::Command;
use super::page::Page;
use crate::Millis;
use crate::games::Action;
use crate::input::Button;

const REPEAT_DELAY: Millis = 400;
const REPEAT_INTERVAL: Millis = 130;
const COUNT: usize = Button::ALL.len();

#[derive(Default)]
pub struct Buttons {
    /// How many keys and fingers hold each.
    holders: [u32; COUNT],
    /// Which went down during the play that is going on now.
    in_play: [bool; COUNT],
    /// A direction held in a menu, and when it acts again.
    repeat: Option<(Button, Millis)>,
    /// A button, and not a finger, was the last thing used: menus show their focus.
    pub in_use: bool,
}

impl Buttons {
    pub fn is_down(&self, button: Button) -> bool {
        self.holders[button as usize] > 0
    }

    pub fn is_in_play(&self, button: Button) -> bool {
        self.in_play[button as usize]
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.repeat.map(|(_, due)| due)
    }

    /// What is down now does nothing more.
    pub fn disown(&mut self) {
        self.in_play = [false; COUNT];
        self.repeat = None;
    }
}

impl Shell {
    /// A key's edge.
    pub fn button(&mut self, button: Button, down: bool) {
        if down {
            self.buttons.in_use = true;
            self.press(button, self.has_chord());
        } else {
            self.release(button);
        }
    }

    /// Whether `a` and `b` together stand in for a missing `start`.
    pub(super) fn has_chord(&self) -> bool {
        !self.hardware.controls.buttons.contains(&Button::Start)
    }

    pub(super) fn press(&mut self, button: Button, chord: bool) {
        self.buttons.holders[button as usize] += 1;
        self.note_button(button);
        if self.wake() {
            return;
        }
        match self.page_mut() {
            Page::Game => self.press_in_game(button, chord),
            Page::Unlock { .. } => self.try_lock(button),
            Page::TestCard { last, .. } => {
                if last.replace(button) == Some(Button::B) && button == Button::B {
                    self.perform(Command::Back);
                }
            }
            _ => self.press_in_menu(button),
        }
    }

    pub(super) fn release(&mut self, button: Button) {
        let holders = &mut self.buttons.holders[button as usize];
        *holders = holders.saturating_sub(1);
        if *holders > 0 {
            return;
        }
        self.buttons.repeat = self.buttons.repeat.filter(|&(held, _)| held != button);
        if std::mem::take(&mut self.buttons.in_play[button as usize]) {
            self.act(Action::Release(button));
        }
    }

    fn press_in_game(&mut self, button: Button, chord: bool) {
        let partner = match button {
            Button::A => Some(Button::B),
            Button::B => Some(Button::A),
            _ => None,
        };
        let partner = partner.filter(|&partner| chord && self.buttons.is_down(partner));
        match (button, partner) {
            (Button::Select, _) => self.go_home(),
            (Button::Start, _) => self.pause(),
            _ if self.pause_button() == Some(button) => self.pause(),
            (Button::B, _) if self.is_leaving_by_keyboard() => {}
            (_, Some(partner)) if self.buttons.is_in_play(partner) => {
                self.note_button(Button::Start);
                self.act(Action::UndoPress);
                self.pause();
            }
            // The other half of a chord whose first half closed the pause menu.
            (_, Some(_)) => {}
            _ => {
                self.buttons.in_play[button as usize] = true;
                self.act(Action::Press(button));
            }
        }
    }

    /// Ctrl and Alt are `a` and `b`, and the way to another console must not cost an undo.
    /// In a game that moves by itself they are opposite turns, which a quick player overlaps.
    fn is_leaving_by_keyboard(&self) -> bool {
        self.hardware.controls.keyboard && self.buttons.is_down(Button::A) && !self.is_real_time()
    }

    fn press_in_menu(&mut self, button: Button) {
        let is_pause_button = self.pause_button() == Some(button);
        let is_undo = self
            .menu_keys()
            .any(|(key, _)| key == button && key == Button::B);
        match (self.page(), button) {
            (Page::Paused, _) if is_pause_button => self.pop(),
            (Page::Over, _) if is_pause_button => self.restart(),
            (Page::Over, _) if is_undo => self.perform(Command::InGame(button)),
            (Page::Won, Button::Select) => self.go_home(),
            (_, Button::B | Button::Select) => self.perform(Command::Back),
            (_, Button::A | Button::Start) => {
                self.compose();
                let focused = self.ui.focused().map(|target| target.command.clone());
                self.perform(focused.unwrap_or(Command::Back));
            }
            (_, Button::X | Button::Y) => {}
            _ => {
                self.buttons.repeat = Some((button, self.now + REPEAT_DELAY));
                self.steer(button);
            }
        }
    }

    pub(super) fn repeat_button(&mut self) {
        if let Some((button, _)) = self.buttons.repeat.filter(|&(_, due)| due <= self.now) {
            self.buttons.repeat = Some((button, self.now + REPEAT_INTERVAL));
            self.steer(button);
        }
    }

    /// Moves the focus, or changes the value that it is on.
    fn steer(&mut self, direction: Button) {
        self.compose();
        let step = match direction {
            Button::Left => -1,
            Button::Right => 1,
            _ => 0,
        };
        match (self.page(), self.ui.focused().map(|target| &target.command)) {
            (&Page::Scores(_, mode), _) => {
                let back = matches!(direction, Button::Left | Button::Up);
                *self.page_mut() = self.scores_beside(mode, if back { -1 } else { 1 });
            }
            (_, Some(&Command::Adjust(what))) if step != 0 => {
                // A held button must not spin through a setting.
                self.buttons.repeat = None;
                self.adjust(what, step);
            }
            _ => self.layer_mut().focus = self.ui.focus_towards(direction),
        }
    }
}
