//! What happens while nobody is there: back to the launcher, attract mode, dim, blank.

use crate::Millis;
use crate::config::Kiosk;

/// After this long without input the visitor has gone, whatever the other idle times are.
const END_VISIT_AFTER: Millis = 180_000;

/// How bright the display is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Light {
    #[default]
    On,
    Dim,
    Off,
}

/// Which screen is in front, as far as idling cares.
#[derive(Clone, Copy)]
pub enum Place {
    Launcher,
    Attract,
    Elsewhere,
}

/// Something that happens after a time without input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IdleStep {
    /// Forget what the visitor chose, and close the menus, which locks the settings again.
    EndVisit,
    GoHome,
    StartAttract,
    Darken(Light),
}

/// The time since the last input, and what has been done about it.
#[derive(Default)]
pub struct Idle {
    last_input: Millis,
    screen_since: Millis,
    pub light: Light,
    /// The steps taken since the last input.
    taken: Vec<IdleStep>,
}

impl Idle {
    /// Somebody is here. Tells whether the screen was dim or off.
    pub fn wake(&mut self, now: Millis) -> bool {
        self.last_input = now;
        self.taken.clear();
        std::mem::replace(&mut self.light, Light::On) != Light::On
    }

    pub fn take(&mut self, step: IdleStep) {
        self.taken.push(step);
        if let IdleStep::Darken(light) = step {
            self.light = light;
        }
    }

    pub fn has_gone_home(&self) -> bool {
        self.taken.contains(&IdleStep::GoHome)
    }

    pub fn screen_changed(&mut self, now: Millis) {
        self.screen_since = now;
    }

    /// What happens next if there is no input, and when. `in_visit` tells that there is
    /// something for `EndVisit` to do.
    pub fn next_step(
        &self,
        kiosk: &Kiosk,
        place: Place,
        in_visit: bool,
    ) -> Option<(Millis, IdleStep)> {
        let step = |since: Millis, wait: Option<Millis>, step| {
            wait.map(|wait| (since.saturating_add(wait), step))
        };
        let darken = |light, wait| {
            step(self.last_input, wait, IdleStep::Darken(light)).filter(|_| light > self.light)
        };
        let move_on = match place {
            Place::Launcher if self.light != Light::Off => {
                let since = self.last_input.max(self.screen_since);
                step(since, kiosk.attract_after, IdleStep::StartAttract)
            }
            Place::Launcher | Place::Attract => None,
            Place::Elsewhere => step(self.last_input, kiosk.leave_game_after, IdleStep::GoHome),
        };
        let dim = darken(Light::Dim, kiosk.dim_after);
        let blank = darken(Light::Off, kiosk.blank_after);
        let visit_ends = (in_visit && self.taken.is_empty()).then_some(END_VISIT_AFTER);
        let end_visit = step(self.last_input, visit_ends, IdleStep::EndVisit);
        let steps = [end_visit, dim, blank, move_on];
        steps.into_iter().flatten().min_by_key(|&(due, _)| due)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_game_leads_to_the_launcher_attract_mode_and_darkness() {
        let (kiosk, mut idle) = (crate::config::Config::default().kiosk, Idle::default());
        let next = |idle: &Idle, place| idle.next_step(&kiosk, place, false);
        assert_eq!(
            next(&idle, Place::Elsewhere),
            Some((300_000, IdleStep::GoHome))
        );
        idle.screen_changed(300_000);
        assert_eq!(
            next(&idle, Place::Launcher),
            Some((420_000, IdleStep::StartAttract))
        );
        assert_eq!(
            next(&idle, Place::Attract),
            Some((600_000, IdleStep::Darken(Light::Dim)))
        );
        idle.take(IdleStep::Darken(Light::Off));
        assert_eq!(next(&idle, Place::Launcher), None);
        assert!(idle.wake(700_000) && !idle.wake(700_001));
    }
}
