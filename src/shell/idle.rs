//! What happens while nobody is there: back to the launcher, attract mode, dim, blank.

use super::page::Page;
use super::{Order, Shell};
use crate::Millis;
use crate::platform::Request;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Light {
    On,
    Dim,
    Off,
}

pub struct Idle {
    last_input: Millis,
    page_since: Millis,
    pub light: Light,
}

impl Idle {
    pub fn new(now: Millis) -> Self {
        Idle {
            last_input: now,
            page_since: now,
            light: Light::On,
        }
    }

    pub fn page_changed(&mut self, now: Millis) {
        self.page_since = now;
    }
}

#[derive(Clone, Copy)]
enum Step {
    GoHome,
    Attract,
    Light(Light),
}

impl Shell {
    /// Somebody is here. True if that ended a sleep or a demonstration, in which case their
    /// touch or press must do nothing else.
    pub(super) fn wake(&mut self) -> bool {
        self.idle.last_input = self.now;
        let (dark, attracting) = (self.idle.light != Light::On, self.attract.is_some());
        if dark {
            self.set_light(Light::On);
        }
        if attracting {
            self.pop();
        }
        dark || attracting
    }

    fn next_idle_step(&self) -> Option<(Millis, Step)> {
        let (
            kiosk,
            Idle {
                last_input,
                page_since,
                light,
            },
        ) = (&self.config.kiosk, &self.idle);
        let after =
            |since: Millis, wait: Option<Millis>| wait.map(|wait| since.saturating_add(wait));
        let page_step = match self.page() {
            Page::TestCard { alone: true, .. } => return None,
            Page::Attract => None,
            Page::Launcher if *light == Light::Off => None,
            Page::Launcher => {
                after(*last_input.max(page_since), kiosk.attract_after).zip(Some(Step::Attract))
            }
            _ => after(*last_input, kiosk.leave_game_after).zip(Some(Step::GoHome)),
        };
        let light_steps = [
            (Light::Dim, kiosk.dim_after),
            (Light::Off, kiosk.blank_after),
        ];
        (light_steps.into_iter())
            .filter(|(darker, _)| darker > light)
            .filter_map(|(darker, wait)| after(*last_input, wait).zip(Some(Step::Light(darker))))
            .chain(page_step)
            .min_by_key(|&(due, _)| due)
    }

    pub(super) fn idle_deadline(&self) -> Option<Millis> {
        self.next_idle_step().map(|(due, _)| due)
    }

    pub(super) fn advance_idle(&mut self) {
        while let Some((_, step)) = self.next_idle_step().filter(|&(due, _)| due <= self.now) {
            match step {
                Step::GoHome => {
                    self.go_home();
                    // Nobody is there to read a notice.
                    self.drop_layers(1);
                }
                Step::Attract => self.start_attract(),
                Step::Light(light) => {
                    self.pause();
                    if light == Light::Off && self.attract.is_some() {
                        self.pop();
                    }
                    self.set_light(light);
                }
            }
        }
    }

    fn set_light(&mut self, light: Light) {
        let was = std::mem::replace(&mut self.idle.light, light);
        if (was == Light::Off) != (light == Light::Off) {
            self.orders
                .push_back(Order::Platform(Request::Blank(light == Light::Off)));
        }
        self.apply_light();
    }

    pub(super) fn apply_light(&mut self) {
        let percent = match self.idle.light {
            Light::On => self.prefs.brightness,
            Light::Dim => self.prefs.brightness.div_ceil(5),
            Light::Off => return,
        };
        if self.hardware.brightness_levels > 0 {
            self.orders
                .push_back(Order::Platform(Request::Brightness(percent)));
        }
    }
}
