//! What screens can read. Only the app changes it.

use crate::Millis;
use crate::config::{Config, Lock};
use crate::games::{self, Challenge, GameDef, Key, Mode, Options, View};
use crate::gfx::{Layout, MIN_TEXT_SIZE, Rectangle, Size, rect};
use crate::input::{Button, Controller, Controls, Learned, Purpose, Scheme, Stuck};
use crate::kiosk::{self, Visit};
use crate::lang::Phrase;
use crate::profile::{Achievements, Keep, Preferences, Profile};
use crate::session::{Attempt, BotWorker, Session};
use crate::ui::{Metrics, Pad};

/// Examines the board, and gives `doctor`'s report.
pub type Doctor = Box<dyn Fn(&Config, &Learned) -> String>;

/// The display and the devices that the board has now.
pub struct Hardware {
    pub controls: Controls,
    pub stuck: Vec<Stuck>,
    /// The size of the picture as the player sees it.
    pub screen: Size,
    pub brightness_levels: u32,
    pub sound_card: bool,
    /// The controller that was pressed last.
    pub controller: Controller,
    /// A window's mouse or a script stands in for a touchscreen.
    pub pointer: bool,
    /// An init system runs the program, so it can power the board off but cannot quit.
    pub service: bool,
    /// A tap has hit a target since the start, so touch is probably calibrated well enough.
    pub touch_has_worked: bool,
}

impl Hardware {
    pub fn has_touch(&self) -> bool {
        self.pointer || self.controls.touchscreen || self.controls.mouse
    }

    /// Whether `a` and `b` together pause, because the controller in use has no `start`.
    pub fn has_chord(&self) -> bool {
        !self.controls.start
    }
}

/// The state of the appliance.
pub struct Context {
    pub now: Millis,
    pub config: Config,
    pub hardware: Hardware,
    pub profile: Profile,
    /// The open game, also while menus cover it.
    pub session: Option<Session>,
    pub bots: BotWorker,
    pub doctor: Option<Doctor>,
    pub visit: Visit,
}

impl Context {
    pub fn is_locked(&self) -> bool {
        self.config.kiosk.lock != Lock::Off
    }

    /// Whether strangers use the kiosk, whose choices must not outlast their visit.
    pub fn is_public(&self) -> bool {
        self.is_locked() || self.config.kiosk.fresh_games
    }

    /// The legend's strip is not part of the screen, except on a round one, where it lies in the rim.
    pub fn metrics(&self) -> Metrics {
        let (mut size, round) = (self.hardware.screen, self.config.round);
        if let Some(strip) = self.legend_area().filter(|_| !round) {
            size.height = size.height.saturating_sub(strip.size.height);
        }
        Metrics::of(size, round)
    }

    /// Where the few-key scheme is shown, if the controller in hand needs one anywhere.
    pub fn legend_area(&self) -> Option<Rectangle> {
        let mut purposes = [Purpose::Menu, Purpose::Moves].into_iter();
        purposes.find(|&it| !self.scheme_in_hand(it).0.is_empty())?;
        let mut m = Metrics::of(self.hardware.screen, self.config.round);
        let height = (m.unit / 2).max(MIN_TEXT_SIZE + 4);
        Some(if self.config.round {
            let (screen, height) = (m.screen, height.min(m.screen.h() / 10));
            rect(screen.x(), screen.bottom(), screen.w(), height).inset(screen.w() / 8, 0)
        } else {
            m.panel.cut_bottom(height)
        })
    }

    /// The timed keys of the controller that the player holds.
    pub fn scheme_in_hand(&self, purpose: Purpose) -> Scheme {
        let controls = &self.hardware.controls;
        let info = controls.in_hand.and_then(|it| controls.info(it));
        info.map(|it| Scheme::of(it, purpose)).unwrap_or_default()
    }

    /// What the open game uses buttons for.
    pub fn purpose_in_game(&self) -> Purpose {
        match &self.session {
            Some(session) if session.def.real_time => Purpose::RealTime,
            _ => Purpose::Moves,
        }
    }

    /// The challenge that the open game is played for.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.session.as_ref()?.attempt.as_ref()
    }

    pub fn preferences(&self) -> Preferences {
        self.profile.settings.in_force(self.visit.settings())
    }

    /// The values of the games' own settings.
    pub fn options(&self) -> &Options {
        let stored = self.profile.settings.stored();
        &self.visit.settings().unwrap_or(stored).options
    }

    pub fn translate(&self, phrase: Phrase) -> &'static str {
        self.preferences().lang.translate(phrase)
    }

    /// How the player wants a game to be shown in `area`.
    pub fn view(&self, area: Rectangle, best: u64) -> View<'_> {
        let preferences = self.preferences();
        View {
            area,
            corner: Rectangle::zero(),
            theme: preferences.theme,
            lang: preferences.lang,
            color_blind: preferences.color_blind,
            reduce_motion: preferences.reduce_motion,
            best,
            options: self.options(),
        }
    }

    /// What a game in `area` needs in order to take a step.
    pub fn for_game(&self, area: Rectangle, best: u64) -> games::Context<'_> {
        let controls = &self.hardware.controls;
        games::Context {
            view: self.view(area, best),
            px_per_mm: controls.geometry.px_per_mm,
            chord: self.hardware.has_chord() || controls.keyboard,
            sound: None,
        }
    }

    /// How long to keep a choice that needs no unlocking, such as the starting level.
    pub fn keep_visitor_choice(&self) -> Keep {
        if self.is_public() {
            Keep::ForVisit
        } else {
            Keep::Stored
        }
    }

    /// How long to keep a choice in the settings. If they are locked, only the operator gets
    /// there, so it is stored.
    pub fn keep_personal_setting(&self) -> Keep {
        if self.is_locked() {
            Keep::Stored
        } else {
            self.keep_visitor_choice()
        }
    }

    /// The mode that the game's card opens: the one played last, unless an earlier visitor chose it.
    pub fn current_mode(&self, def: &'static GameDef) -> &'static Mode {
        let remembered = !self.is_public() || self.visit.has_played(def);
        let last = self.profile.last_mode(def).filter(|_| remembered);
        kiosk::choose_mode(&self.config.kiosk, def, last)
    }

    /// The open game's own on-screen buttons.
    pub fn game_keys(&self) -> Vec<Key> {
        let session = self.session.as_ref();
        session.map_or_else(Vec::new, |it| it.keys(self.options()))
    }

    /// The player's medals and solved challenges. On a public kiosk they last for one visit.
    pub fn achievements(&self) -> &Achievements {
        if self.is_public() {
            &self.visit.achievements
        } else {
            self.profile.achievements()
        }
    }

    /// The result that the player's medals in this mode follow from. 0 is none.
    pub fn best_for_medals(&self, def: &GameDef, mode: &Mode) -> u64 {
        if self.is_public() || def.gives_medals_for_wins(mode) {
            let bests = &self.achievements().bests;
            bests.get(mode.name).copied().unwrap_or(0)
        } else {
            self.profile.best(def, mode)
        }
    }

    /// The challenges of the games on offer.
    pub fn challenges(&self) -> impl Iterator<Item = &'static Challenge> + Clone {
        let is_offered = |it: &&Challenge| kiosk::is_offered(&self.config.kiosk, it.def());
        Challenge::all().iter().filter(is_offered)
    }

    /// The first unsolved challenge after this number, or else before it. One that needs a soft
    /// drop or teaches hold is passed over if the player has too few keys for that.
    pub fn next_challenge(&self, after: usize) -> Option<&'static Challenge> {
        let buttons = &self.hardware.controls.buttons;
        let has =
            |button| self.hardware.has_touch() || buttons.is_empty() || buttons.contains(&button);
        let mut unsolved = self.challenges().filter(|it| {
            !self.achievements().solved.contains(&it.number)
                && (has(Button::Down) || !it.solution.contains("lower"))
                && (has(Button::X) || it.teaches != Some(Button::X))
        });
        let later = unsolved.clone().find(|it| it.number > after);
        later.or(unsolved.next())
    }

    pub fn pad(&self) -> Pad {
        self.pad_and_side_panel().0
    }

    /// The side panel is for a challenge's goal, or for an event's standings if there is room.
    pub fn pad_and_side_panel(&self) -> (Pad, Option<Rectangle>) {
        let (m, session) = (self.metrics(), self.session.as_ref());
        let mut pad = if !self.hardware.has_touch() {
            Pad::hidden(m)
        } else if session.is_some_and(|it| it.game().players() == 2) {
            Pad::between_players(m)
        } else if self.preferences().pad {
            Pad::largest(m, &self.game_keys())
        } else {
            Pad::minimal(m, &self.game_keys())
        };
        let (area, width) = (&mut pad.game_area, m.unit * 3);
        let side_panel = if let Some(attempt) = self.attempt() {
            let has_lesson = attempt.challenge.teaches.is_some() && m.screen.shorter_side() >= 160;
            let lines = if has_lesson { 2 } else { 1 };
            Some(area.cut_top(lines * (m.body * 3 / 2)))
        } else if area.w() - width >= area.h() * 5 / 4
            && !m.is_tiny()
            && session.is_some_and(|it| self.profile.is_in_event(it.def, it.mode()))
        {
            let column = area.cut_right(width);
            // A little less height leaves the game room for its own figures.
            *area = area.inset(0, m.unit / 4);
            Some(column)
        } else {
            None
        };
        (pad, side_panel)
    }
}
