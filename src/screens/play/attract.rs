//! Attract mode: a game that plays itself, a score table or the title, with an invitation to play.

use super::game::sky_of;
use crate::Millis;
use crate::audio::Music;
use crate::games::{GameDef, Mode};
use crate::gfx::{Layout, Rectangle, text_width};
use crate::kiosk::Attract;
use crate::lang::Phrase;
use crate::profile::TABLE_LENGTH;
use crate::screens::scores::Scores;
use crate::screens::{Context, Event, Next, Role, Screen};
use crate::theme::{Sky, draw_emblem};
use crate::ui::{Metrics, Ui};

/// The arcade's own logo: a T, an O and an L piece.
const EMBLEM: &str = ".T..OO..L/TTT.OOLLL";

/// What the kiosk shows while nobody plays.
pub struct AttractScreen(pub Attract);

/// The strip for the invitation, and the room above it.
fn layout(m: Metrics) -> (Rectangle, Rectangle) {
    let mut room = m.screen;
    let overscan = m.stage().y() - room.y();
    let mut foot = room.cut_bottom(m.unit * 3 / 4 + m.gap + overscan);
    (foot.cut_top(m.unit * 3 / 4), room)
}

/// While an event is on, its standings take the place of every other table.
fn table(def: &'static GameDef, mode: &'static Mode, cx: &Context) -> Scores {
    Scores::main_contest(cx).unwrap_or(Scores::all_time(def, mode))
}

/// The operator's logo and title, or else the arcade's own, as large as the sky allows.
fn draw_title(ui: &mut Ui, room: Rectangle, cx: &Context) {
    let kiosk = &cx.config.kiosk;
    let mut room = room.inset(room.w() / 16, room.h() / 10);
    let logo = room.cut_top(room.h() * 2 / 5);
    match &kiosk.logo {
        Some(image) => ui.scene.image(logo, image),
        None => draw_emblem(&mut ui.scene, logo.inset(0, logo.h() / 8), EMBLEM),
    }
    let title = kiosk.title.as_deref().unwrap_or("fbarcade");
    let line = room.cut_top(room.h() * 2 / 3);
    ui.scene.title(line, title, ui.bold_style(line.h() * 2 / 3));
}

impl Screen for AttractScreen {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("attract", Role::Attract)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (m, (def, mode)) = (ui.metrics, self.0.showing());
        let (banner, room) = layout(m);
        if let Some(demo) = self.0.demo() {
            ui.draw_scenery(&sky_of(demo));
            demo.draw(&mut ui.scene, &cx.view(room, cx.profile.best(def, mode)));
        } else if self.0.shows_title {
            draw_title(ui, room, cx);
        } else {
            ui.draw_scenery(Sky::NIGHT);
            let margin = m.optional_margin();
            let mut room = m.stage().intersection(&room).inset(m.margin(), margin);
            let heading = room.cut_top(if m.is_tiny() {
                m.small + 2
            } else {
                room.h() / 6
            });
            room.cut_top(margin);
            table(def, mode, cx).draw_places(ui, heading, room, TABLE_LENGTH, cx);
        }
        let invitation = ui.translate(if ui.pointing.touchscreen {
            Phrase("attract-invitation")
        } else {
            Phrase("attract-press")
        });
        let width = text_width(invitation, ui.bold_style(m.body)) + m.unit;
        let button = banner.centered(width.min(banner.w()), banner.h());
        ui.text_button(button, invitation, true);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let (Event::Enter | Event::Tick) = event else {
            return Next::Usual;
        };
        let ((def, mode), (_, room)) = (self.0.showing(), layout(cx.metrics()));
        let has_scores = table(def, mode, cx).has_entries(cx);
        let game_cx = &mut cx.for_game(room, 0);
        self.0.advance(cx.now, has_scores, game_cx, &cx.bots);
        let sound = game_cx.sound.filter(|_| cx.config.audio.attract);
        sound.map_or(Next::Stay, Next::Sound)
    }

    fn music(&self, cx: &Context) -> Option<Music> {
        let demo = self.0.demo().filter(|_| cx.config.audio.attract)?;
        self.0.showing().0.music_for(demo)
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        Some(self.0.deadline())
    }
}
