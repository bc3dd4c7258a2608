//! The app's part of `replay`'s state.

use serde_json::{Map, Value, json};

use crate::gfx::{Layout, PlacedText, Rectangle};
use crate::input::{Button, Finger};
use crate::kiosk::Light;
use crate::screens::{Context, Screen};
use crate::ui::{Target, Ui};

/// The input since the last report.
#[derive(Default)]
pub struct InputLog {
    pub buttons: Vec<Button>,
    /// The last step of each stroke.
    pub strokes: Vec<Finger>,
}

pub fn state(screen: &dyn Screen, light: Light, log: &InputLog, ui: &Ui, cx: &Context) -> Value {
    let bounds = |it: Rectangle| json!([it.x(), it.y(), it.w(), it.h()]);
    let target = |it: &Target| (it.name.to_string(), bounds(it.area));
    let text = |it: &PlacedText| json!({"text": it.text, "box": bounds(it.ink), "px": it.size});
    let stroke = |it: &Finger| json!({"down": [it.start.x, it.start.y], "up": [it.at.x, it.at.y]});
    let touchable = ui.shown_targets().filter(|_| cx.hardware.has_touch());
    let session = cx.session.as_ref();
    let mut state = json!({
        "screen": if light == Light::Off { "blank" } else { screen.name() },
        "game": session.map(|it| it.def.name),
        "position": session.map(|it| it.game().position(cx.profile.best(it.def, it.game().mode()))),
        "targets": touchable.map(target).collect::<Map<_, _>>(),
        "texts": ui.scene.texts().iter().map(text).collect::<Vec<_>>(),
        "stats": session.map(|it| it.game().counters()),
        "buttons": log.buttons,
        "strokes": log.strokes.iter().map(stroke).collect::<Vec<_>>(),
        "focus": ui.focused().map(|target| &target.name),
        "countdown": session.and_then(|it| it.countdown(cx.now)),
        "asking": null,
        "dimmed": light == Light::Dim,
        "unsaved": cx.profile.is_unsaved(),
    });
    screen.report(&mut state, cx);
    state
}
