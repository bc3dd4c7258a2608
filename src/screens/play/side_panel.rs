//! What shows beside a game: a challenge's goal, or an event's standings.

use super::help::Control;
use crate::games::Progress;
use crate::gfx::{Layout, Rectangle, Style, text_width};
use crate::lang::Phrase;
use crate::screens::Context;
use crate::screens::scores::Scores;
use crate::session::{Attempt, Session};
use crate::ui::Ui;

pub fn draw(ui: &mut Ui, cx: &Context) {
    let (Some(session), (_, Some(area))) = (&cx.session, cx.pad_and_side_panel()) else {
        return;
    };
    match &session.attempt {
        Some(attempt) => draw_goal(ui, area, attempt, session, cx),
        None => {
            let m = ui.metrics;
            let area = m.stage().intersection(&area).inset(m.gap, m.margin());
            let area = area.centered(area.w(), area.h().min(4 * m.unit));
            Scores::of_event(session.def, session.mode()).draw_leaders(ui, area, cx);
        }
    }
}

/// The goal and what is left to reach it with, and the control that the challenge teaches.
fn draw_goal(ui: &mut Ui, area: Rectangle, attempt: &Attempt, session: &Session, cx: &Context) {
    let (m, challenge) = (ui.metrics, attempt.challenge);
    let area = area.centered(area.w().min(7 * m.unit), area.h());
    ui.panel(area, false);
    let mut room = area.inset(m.gap + m.gap / 2, 0);
    let mut line = room.cut_top(m.body * 3 / 2);
    if let Some(button) = challenge.teaches
        && (room.h() > 0 || !session.game().summary().begun)
        && let Some(control) = Control::of_button(button, session, cx)
    {
        if room.h() > 0 {
            control.draw(ui, room);
        } else {
            // There is only one line, so the control has it until the player has tried something.
            return control.draw(ui, line);
        }
    }
    if let Progress::Left(count) = attempt.progress {
        let left = if line.w() < 140 {
            count.to_string()
        } else {
            ui.lang.translate_with(Phrase("challenge-left"), count)
        };
        let place = line.cut_right(text_width(&left, ui.note_style()) + m.gap);
        ui.scene.text(place, left, ui.note_style().right());
    }
    let style = Style::new(m.body, ui.theme.accent_text).bold().left();
    ui.scene.text(line, challenge.title(ui.lang), style);
}
