//! A picture that shows what is wrong with a panel: edges, named colours, touches and buttons.
//! It sounds the left speaker and then the right, at first and at each press of `a`.

use embedded_graphics::primitives::{Circle, Line, Primitive, PrimitiveStyle};

use crate::audio::SoundEffect;
use crate::gfx::{BLACK, Blend, Icon, Layout, Point, Rectangle, Rgb888, Style, WHITE, rect, rgb};
use crate::input::{Button, Stuck};
use crate::lang::Phrase;
use crate::screens::{Context, Event, Exit, Next, Role, Screen};
use crate::ui::{KeyCap, OnPress, Ui, keypad};

const BARS: [(Phrase, u32); 4] = [
    (Phrase("test-card-red"), 0xFF0000),
    (Phrase("test-card-green"), 0x00FF00),
    (Phrase("test-card-blue"), 0x0000FF),
    (Phrase("test-card-white"), 0xFFFFFF),
];
const YELLOW: Rgb888 = rgb(0xFFD400);
const GREYS: i32 = 16;

/// The screen on which a builder checks the panel, the touchscreen and the buttons.
#[derive(Default)]
pub struct TestCard {
    /// `doctor` opened it, so leaving it ends the program.
    standalone: bool,
    last_pressed: Option<Button>,
}

impl TestCard {
    pub fn standalone() -> Self {
        TestCard {
            standalone: true,
            last_pressed: None,
        }
    }
}

impl Screen for TestCard {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("test-card", Role::Modal)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let m = ui.metrics;
        let screen = Rectangle::new(Point::zero(), cx.hardware.screen);
        ui.theme = &crate::theme::DARK;
        ui.clear(BLACK);
        let thin = |color| PrimitiveStyle::with_stroke(color, 1);
        let diameter = screen.shorter_side();
        if m.is_round() {
            let corner = screen.centered(diameter, diameter).top_left;
            let rim = Circle::new(corner, diameter as u32);
            ui.scene.add(&rim.into_styled(thin(WHITE)))
        } else {
            ui.scene.add(&screen.into_styled(thin(WHITE)))
        }
        let mut room = m.screen.inset(2 * m.gap, m.gap);
        let white = Style::new(m.body, WHITE);

        let mut bar = room.cut_top(m.unit);
        let back = bar.cut_left(m.unit);
        let lit = ui.touch_target(back, OnPress::Back);
        ui.flat_icon_button(back, Icon::Back, lit);
        bar.cut_right(if m.is_tiny() { 0 } else { m.unit });
        let top = ui.translate(Phrase("test-card-top"));
        let size = format!("↑ {top}  {}×{}", screen.w(), screen.h());
        ui.scene.text(bar, size, white.bold());

        let foot = room.cut_bottom(m.small * 2);
        ui.label(foot, Phrase("test-card-leave"), ui.note_style());
        let keys = room.cut_bottom((m.unit + 3 * m.gap).max(28));
        for (button, area) in keypad(keys, m.gap) {
            KeyCap::of_button(button).draw(ui, area, ui.pointing.buttons.contains(&button));
        }
        room.cut_bottom(2 * m.gap);

        // At least half of the room stays for the colours.
        let line = m.small * 3 / 2;
        let most = (room.h() / 2 / line).max(1) as usize;
        for stuck in cx.hardware.stuck.iter().take(most) {
            let name = match stuck {
                Stuck::Key(name) => name.clone(),
                Stuck::Touch(at) => format!("{} {at}", ui.translate(Phrase("test-card-touch"))),
            };
            let text = format!("{} {name}", ui.translate(Phrase("test-card-stuck")));
            ui.scene
                .text(room.cut_bottom(line), text, Style::new(m.small, YELLOW));
        }

        let ramp = room.cut_bottom(m.unit / 3);
        for step in 0..GREYS {
            let grey = BLACK.mix(WHITE, (step * 255 / (GREYS - 1)) as u8);
            ui.scene.fill(ramp.column(step, GREYS, 0), grey);
        }
        for (at, (name, color)) in (0..).zip(BARS) {
            let mut column = room.column(at, BARS.len() as i32, 0);
            ui.label(column.cut_top(m.body * 3 / 2), name, white);
            ui.scene.fill(column, rgb(color));
        }

        for finger in &ui.pointing.fingers {
            let across = Line::new(Point::new(0, finger.y), Point::new(screen.w(), finger.y));
            let down = Line::new(Point::new(finger.x, 0), Point::new(finger.x, screen.h()));
            ui.scene.add(&across.into_styled(thin(YELLOW)));
            ui.scene.add(&down.into_styled(thin(YELLOW)));
            let ring = rect(finger.x, finger.y, 1, 1).centered(m.unit, m.unit);
            ui.scene.outline(ring, m.unit / 2, m.gap / 2 + 1, YELLOW);
        }
    }

    fn handle(&mut self, event: Event, _: &Context) -> Next {
        let sound = Next::Sound(SoundEffect::LeftAndRight);
        let leave = if self.standalone {
            Next::Exit(Exit::Quit)
        } else {
            Next::Back
        };
        match event {
            Event::Enter => sound,
            Event::Back => leave,
            // Every button can be tried here, so only b twice in a row leaves.
            Event::Press(press) => match (self.last_pressed.replace(press.button), press.button) {
                (Some(Button::B), Button::B) => leave,
                (_, Button::A) => sound,
                _ => Next::Stay,
            },
            _ => Next::Usual,
        }
    }
}
