//! What `replay` tells of the shell.

use serde_json::{Map, Value, json};

use super::Shell;
use super::idle::Light;
use super::page::Page;
use crate::gfx::Layout;
use crate::input::{Button, Finger, Mapping, Phase};

/// What has happened since the last report.
#[derive(Default)]
pub struct Journal {
    buttons: Vec<Button>,
    strokes: Vec<Value>,
    writes_before: u64,
}

impl Shell {
    /// On a board nobody reads the journal, so none is kept until this is called.
    pub fn keep_journal(&mut self) {
        self.journal = Some(Journal::default());
    }

    pub(super) fn note_button(&mut self, button: Button) {
        if let Some(journal) = &mut self.journal {
            journal.buttons.push(button);
        }
    }

    pub(super) fn note_stroke(
        &mut self,
        Finger {
            start,
            at,
            phase,
            followed,
            ..
        }: Finger,
    ) {
        if let Some(journal) = self
            .journal
            .as_mut()
            .filter(|_| followed && phase == Phase::Up)
        {
            journal
                .strokes
                .push(json!({"down": [start.x, start.y], "up": [at.x, at.y]}));
        }
    }

    pub fn report(&mut self) -> Value {
        self.compose();
        let targets: Map<String, Value> = (self.ui.shown_targets())
            .filter(|_| self.hardware.has_touch())
            .map(|target| {
                let area = target.area;
                (
                    target.name.to_string(),
                    json!([area.x(), area.y(), area.w(), area.h()]),
                )
            })
            .collect();
        let writes = self.saves.writes();
        let fresh = Journal {
            writes_before: writes,
            ..Journal::default()
        };
        let journal = self.journal.replace(fresh).unwrap_or_default();
        let session = self.session.as_ref();
        let position = session.map(|session| {
            session
                .game()
                .position(self.saves.best(session.entry, session.game().mode()))
        });
        json!({
            "screen": if self.idle.light == Light::Off { "blank" } else { self.page().name() },
            "game": session.map(|session| session.entry.name),
            "position": position,
            "targets": targets,
            "buttons": journal.buttons,
            "strokes": journal.strokes,
            "saves": writes - journal.writes_before,
            "focus": self.ui.focused().map(|target| &target.name),
            "countdown": session.and_then(|session| session.countdown(self.now)),
            "asking": match self.page() {
                Page::Wizard(Some(Mapping::Ask { button, .. })) => Some(button),
                _ => None,
            },
            "dimmed": self.idle.light == Light::Dim,
            "unsaved": self.saves.is_failing(),
        })
    }
}
