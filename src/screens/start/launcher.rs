//! The first screen: a title bar, and a card for each game.

use super::card::{Card, LauncherItem};
use super::challenges::Challenges;
use super::modes::Modes;
use crate::gfx::{Icon, Layout, Rectangle, Size, Style, paragraph_height, text_width};
use crate::input::Phase;
use crate::lang::Phrase;
use crate::screens::scores::Scores;
use crate::screens::settings::menu::SettingsMenu;
use crate::screens::settings::power::PowerMenu;
use crate::screens::settings::preferences::VisitorPreferences;
use crate::screens::{Context, Event, GameRequest, Next, Role, Screen};
use crate::theme::draw_emblem;
use crate::ui::{OnPress, Ui};

/// The screen at the bottom of the stack.
#[derive(Default)]
pub struct Launcher {
    pub cards: Vec<Card>,
}

impl Launcher {
    /// How many cards a page holds. They lie in a line along the screen's longer side.
    fn per_page(&self, ui: &Ui) -> usize {
        let screen = ui.metrics.screen;
        let length = screen.w().max(screen.h() - ui.metrics.unit);
        ((length / (3 * ui.metrics.unit)).max(2) as usize).min(self.cards.len().max(1))
    }

    /// Draws the page that the focus is on. Returns the focus that the next page starts with.
    fn draw_cards(&self, ui: &mut Ui, room: Rectangle, gap: i32, cx: &Context) -> usize {
        let (panel, per_page) = (ui.metrics.panel, self.per_page(ui));
        let side_by_side = room.h() < room.w().max(7 * ui.metrics.unit);
        let first_focus = |page: usize| {
            let before = self.cards.iter().take(page * per_page);
            before.map(Card::target_count).sum()
        };
        let pages = self.cards.len().div_ceil(per_page).max(1);
        // The icons come after the last card, and show with the first page.
        let shown = (0..pages).find(|&page| ui.pointing.focus < first_focus(page + 1));
        let shown = shown.unwrap_or(0);
        let suggested = self.cards.iter().position(|it| it.in_progress).unwrap_or(0);
        for (index, card) in self.cards.iter().enumerate() {
            let (place, count) = ((index % per_page) as i32, per_page as i32);
            let pages_away = (index / per_page) as i32 - shown as i32;
            let area = if side_by_side {
                room.column(place, count, gap)
                    .moved(pages_away * panel.w(), 0)
            } else {
                room.row(place, count, gap).moved(0, pages_away * panel.h())
            };
            card.draw(ui, area, index == suggested, cx);
        }
        first_focus((shown + 1) % pages)
    }
}

impl Screen for Launcher {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("launcher", Role::Launcher)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (m, margin) = (ui.metrics, ui.metrics.margin());
        let mut room = m.stage().inset(margin, 0);
        room.cut_top((margin - m.gap) / 2);

        let has_pages = self.cards.len() > self.per_page(ui) && ui.pointing.touchscreen;
        let locked = cx.is_locked();
        // The next challenge is offered beneath the cards if there is room, and else by an icon.
        let contest = Scores::main_contest(cx);
        let has_offer = room.h() >= m.unit * 13 / 2 && contest.is_none();
        let count = 3 + i32::from(has_pages) + i32::from(locked) + i32::from(!has_offer);
        let mut icons = draw_title(ui, &mut room, count * m.unit, cx);
        room.cut_top((margin - m.gap) / 2);
        let mut foot = room.cut_bottom(match contest {
            _ if has_offer => m.unit + margin / 2,
            Some(_) => (m.unit * 3 / 4).min(room.h() / 6).max(m.small + 4),
            None => margin,
        });
        let next_page = self.draw_cards(ui, room, margin, cx);
        if let Some(contest) = contest {
            let strip = foot.inset(0, foot.h() / 10);
            ui.panel(strip, false);
            contest.draw_line(ui, strip.inset(m.gap, 0), cx);
        } else if has_offer {
            draw_offer(ui, foot.cut_bottom(m.unit + margin / 4).cut_top(m.unit), cx);
        }

        if has_pages {
            let area = icons.cut_left(m.unit);
            let lit = ui.touch_target(area, OnPress::Focus(next_page));
            ui.flat_icon_button(area, Icon::Forward, lit);
        }
        let all = [
            (!has_offer).then_some((LauncherItem::Challenge, Icon::Hint)),
            locked.then_some((LauncherItem::Language, Icon::Language)),
            Some((LauncherItem::Scores, Icon::Trophy)),
            Some((LauncherItem::Settings, Icon::Settings)),
            Some((LauncherItem::Power, Icon::Power)),
        ];
        for (item, icon) in all.into_iter().flatten() {
            let area = icons.cut_left(m.unit);
            let lit = ui.target(item, area);
            ui.flat_icon_button(area, icon, lit);
        }
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let kiosk = &cx.config.kiosk;
        match event {
            Event::Choose(choice) => choose(choice.item(), cx),
            // A one-game kiosk goes straight on to its game.
            Event::Enter if !kiosk.launcher => choose(LauncherItem::Play(kiosk.offered[0].0), cx),
            Event::Back => Next::Stay,
            // A first tap that hits nothing may mean that the touchscreen is out of true.
            Event::Touch(finger) if finger.phase == Phase::Up && may_need_calibration(cx) => {
                Next::Toast(Phrase("launcher-calibration-hint"))
            }
            _ => Next::Usual,
        }
    }
}

fn draw_offer(ui: &mut Ui, area: Rectangle, cx: &Context) {
    let m = ui.metrics;
    let text = match cx.next_challenge(0) {
        Some(next) => {
            let label = ui.translate(Phrase("challenge-next"));
            format!("{label}: {}", next.title(ui.lang))
        }
        None => ui.translate(Phrase("challenges")).into(),
    };
    let style = Style::new(m.body, ui.theme.accent_text).bold();
    let area = area.centered((text_width(&text, style) + m.unit).min(area.w()), area.h());
    let lit = ui.target(LauncherItem::Challenge, area);
    let face = area.inset(0, m.unit / 8);
    ui.panel(face, lit);
    ui.scene.text(face.inset(m.gap, 0), text, style);
}

fn may_need_calibration(cx: &Context) -> bool {
    let is_calibrated = cx.hardware.touch_has_worked || cx.hardware.controls.is_calibrated;
    !is_calibrated && !cx.is_locked()
}

fn choose(item: LauncherItem, cx: &Context) -> Next {
    match item {
        LauncherItem::Play(def) => Next::Game(GameRequest::Play(def, cx.current_mode(def))),
        LauncherItem::Modes(def) => Next::open(Modes(def)),
        LauncherItem::Challenge => match cx.next_challenge(0) {
            Some(next) => Next::Game(GameRequest::Challenge(next)),
            None => Next::open(Challenges),
        },
        LauncherItem::Language => Next::open(VisitorPreferences),
        LauncherItem::Scores => Next::open(Scores::first_to_show(cx)),
        LauncherItem::Settings => Next::open(SettingsMenu).after_unlocking(),
        LauncherItem::Power => Next::open(PowerMenu).after_unlocking(),
    }
}

/// Draws the logo and the title at the top of `room`, and returns the place for the icons. A
/// title that is too long to stand beside the icons gets lines of its own above them.
fn draw_title(ui: &mut Ui, room: &mut Rectangle, icons_width: i32, cx: &Context) -> Rectangle {
    let (m, kiosk, color) = (ui.metrics, &cx.config.kiosk, ui.theme.text);
    let event_name = cx.config.event.as_ref().map(|it| &*it.name);
    let own_title = kiosk.title.as_deref().or(event_name);
    let title = own_title.unwrap_or("fbarcade");
    let style = |size| Style::new(size, color).bold().left();
    let logo_room = Size::new(room.w() as u32 / 3, m.unit as u32);
    let logo_size = kiosk.logo.as_ref().map(|it| it.size_in(logo_room));
    let logo_width = logo_size.map_or(0, |it| it.width as i32);
    let beside = room.w() - icons_width - logo_width - 2 * m.gap;
    let fits = text_width(title, style(m.body)) <= beside;
    if own_title.is_some() && !fits {
        let style = style((m.body + m.title) / 2);
        let height = paragraph_height(title, room.w() - 2 * m.gap, style);
        let area = room.cut_top(height.min(room.h() * 3 / 10));
        ui.scene.title(area.inset(m.gap, 0), title, style);
    }
    let mut bar = room.cut_top(m.unit);
    let icons = bar.cut_right(icons_width);
    if let Some(logo) = &kiosk.logo {
        let area = bar.cut_left(logo_width.min(bar.w()));
        ui.scene.image(area.inset(0, m.gap / 2), logo);
    }
    let size = m.title * 5 / 4;
    if kiosk.logo.is_none() && text_width(title, style(size)) + m.unit <= beside {
        draw_emblem(&mut ui.scene, bar.cut_left(m.unit * 3 / 4), ".T./TTT");
        bar.cut_left(m.gap);
    }
    if fits {
        ui.scene.text(bar.inset(m.gap, 0), title, style(size));
    }
    icons
}
