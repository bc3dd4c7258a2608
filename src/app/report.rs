//! The app's part of `replay`'s state.

use serde_json::{Map, Value, json};

use super::App;
use crate::games::Status;
use crate::gfx::{Layout, PlacedText, Rectangle};
use crate::input::{Button, Finger};
use crate::kiosk::Light;
use crate::screens::Role;
use crate::session::{Attempt, Session};
use crate::ui::Target;

/// The input since the last report.
#[derive(Default)]
pub struct InputLog {
    pub buttons: Vec<Button>,
    /// The last step of each stroke.
    pub strokes: Vec<Finger>,
    /// How many saves had been written at the last report.
    saves: u64,
}

impl App {
    /// The state for `replay`. It empties the log.
    pub fn report(&mut self) -> Value {
        self.draw();
        let (screen, light) = (&self.stack.top().screen, self.idle.light);
        let (ui, cx, (name, role)) = (&self.ui, &self.cx, screen.name_and_role());
        let log = self.log.take().unwrap_or_default();
        let saves = cx.profile.store().writes();
        self.log = Some(InputLog {
            saves,
            ..InputLog::default()
        });
        let bounds = |it: Rectangle| json!([it.x(), it.y(), it.w(), it.h()]);
        let target = |it: &Target| (it.name(), bounds(it.area));
        let text = |it: &PlacedText| json!({"text": it.text, "box": bounds(it.ink), "px": it.size});
        let stroke =
            |it: &Finger| json!({"down": [it.start.x, it.start.y], "up": [it.at.x, it.at.y]});
        let touchable = ui.shown_targets().filter(|_| cx.hardware.has_touch());
        let session = cx.session.as_ref();
        let is_ranked = |it: &&Session| it.attempt.is_none() && it.game().status() == Status::Over;
        let ranked = session.filter(|it| role == Role::Results && is_ranked(it));
        let challenge =
            |it: &Attempt| json!({"number": it.challenge.number, "solved": it.is_solved()});
        json!({
            "screen": if light == Light::Off { "blank" } else { name },
            "game": session.map(|it| it.def.name),
            "position": session.map(|it| it.game().position(cx.profile.best(it.def, it.mode()))),
            "targets": touchable.map(target).collect::<Map<_, _>>(),
            "texts": ui.scene.texts().iter().map(text).collect::<Vec<_>>(),
            "stats": session.map(|it| it.game().counters()),
            "buttons": log.buttons,
            "strokes": log.strokes.iter().map(stroke).collect::<Vec<_>>(),
            "focus": ui.focused().map(Target::name),
            "countdown": session.and_then(|it| it.countdown(cx.now)),
            "rank": ranked.and_then(|it| cx.profile.rank(it.def, it.mode())),
            "challenge": cx.attempt().map(challenge),
            "asking": screen.asking(),
            "dimmed": light == Light::Dim,
            "unsaved": cx.profile.is_unsaved(),
            "saves": saves - log.saves,
        })
    }
}
