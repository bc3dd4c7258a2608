//! Calibrates the touchscreen: the player taps four crosses, and a fifth to confirm.

use embedded_graphics::primitives::{Line, Primitive, PrimitiveStyle};

use crate::Millis;
use crate::gfx::{Layout, Point, rect};
use crate::input::{DeviceId, InputMode, RawInput, Setup, Transform, Xy, distance};
use crate::lang::Phrase;
use crate::screens::{Context, Event, Next, Role, Screen};
use crate::ui::{Choice, Item, OnPress, Ui};

/// Fractions of the unrotated panel. The last target checks the result. It is on no axis of
/// symmetry, so a mirrored or swapped result misses it.
const TARGETS: [Xy; 5] = [
    [0.15, 0.15],
    [0.85, 0.15],
    [0.85, 0.85],
    [0.15, 0.85],
    [0.62, 0.44],
];
const CROSSES: usize = 4;
/// By how much the check may be missed.
const TOLERANCE_MM: f64 = 4.0;
const TIMEOUT: Millis = 20_000;
const ATTEMPTS: u32 = 3;

/// The cross is a target only so that scripts can find it.
#[derive(strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum CalibrationItem {
    Cross,
}

impl Item for CalibrationItem {}

/// The calibration in progress.
#[derive(Default)]
pub struct Calibration {
    /// The taps of this attempt, in the device's units.
    pub taps: Vec<Xy>,
    /// The touchscreen that made them. A script's finger has none.
    device: Option<DeviceId>,
    pub failures: u32,
    result: Option<Transform>,
    give_up_at: Millis,
}

/// A round panel has no corners, so its targets lie nearer to the centre.
fn targets(cx: &Context) -> [Xy; 5] {
    if cx.config.round {
        TARGETS.map(|target| target.map(|it| 0.5 + (it - 0.5) * 0.7))
    } else {
        TARGETS
    }
}

impl Calibration {
    pub fn target(&self, cx: &Context) -> Point {
        let screen = &cx.hardware.controls.geometry;
        screen.picture_pixel(screen.pixels(targets(cx)[self.taps.len().min(CROSSES)]))
    }

    /// Fits a transform to the crosses. `None` if any tap is too far from its target.
    fn solve(&self, cx: &Context) -> Option<Transform> {
        let screen = &cx.hardware.controls.geometry;
        let tolerance = screen.mm(TOLERANCE_MM).max(screen.shorter_side() / 20.0);
        let fit = Transform::fit(&self.taps[..CROSSES], &targets(cx)[..CROSSES])?;
        let mut taps = self.taps.iter().zip(targets(cx)).enumerate();
        let accurate = taps.all(|(index, (&raw, target))| {
            // A fit spreads one bad tap's error over all crosses, so each must be closer.
            let share = if index < CROSSES { 0.5 } else { 1.0 };
            distance(screen.pixels(fit.apply(raw)), screen.pixels(target)) <= tolerance * share
        });
        accurate.then_some(fit)
    }

    fn tap(&mut self, device: Option<DeviceId>, raw: Xy, cx: &Context) {
        let ignored = |&last: &Xy| device != self.device || is_same_press(last, raw);
        if self.taps.last().is_some_and(ignored) {
            return;
        }
        (self.device, self.give_up_at) = (device, cx.now + TIMEOUT);
        self.taps.push(raw);
        if self.taps.len() < CROSSES {
            return;
        }
        match self.solve(cx) {
            Some(fit) => self.result = (self.taps.len() > CROSSES).then_some(fit),
            None => (self.taps, self.failures) = (Vec::new(), self.failures + 1),
        }
    }

    fn outcome(&self, cx: &Context) -> Next {
        let controls = &cx.hardware.controls;
        let unplugged = self.device.is_some_and(|id| !controls.is_plugged(id));
        if let Some(result) = self.result {
            let learn = Next::Learn(Setup::Calibration(self.device, result));
            learn.then(Next::close_with(Phrase("calibration-done")))
        } else if unplugged || self.failures == ATTEMPTS || self.give_up_at <= cx.now {
            Next::close_with(Phrase("nothing-changed"))
        } else {
            Next::Usual
        }
    }
}

impl Screen for Calibration {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("calibration", Role::Modal)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (at, step) = (self.target(cx), self.taps.len());
        let progress = format!("{} / {CROSSES}", step + 1);
        let (prompt, progress) = match step {
            0 if self.failures > 0 => (Phrase("calibration-missed"), progress),
            ..CROSSES => (Phrase("calibration-tap"), progress),
            _ => (Phrase("calibration-confirm"), String::new()),
        };
        // The crosses must stand out wherever they are.
        ui.clear(ui.theme.background);
        let (m, note) = (ui.metrics, ui.note_style());
        let (middle, height) = (m.screen.center().y, (m.unit * 3 / 2).max(42));
        // The text stays in the half of the screen that the cross is not in.
        let top = if at.y <= middle {
            (at.y + m.unit * 3 / 4).max(middle - height / 2)
        } else {
            (at.y - m.unit * 3 / 4 - height).min(middle - height / 2)
        };
        let mut room = rect(m.screen.x(), top, m.screen.w(), height).inset(m.unit / 4, 0);
        let style = ui.bold_style(m.body * 5 / 4);
        ui.label(room.cut_top(height * 4 / 9), prompt, style);
        ui.scene.text(room.cut_top(height * 4 / 15), progress, note);
        ui.label(room, Phrase("wait-to-cancel"), note);
        draw_cross(ui, at);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        match event {
            Event::Enter => self.give_up_at = cx.now + TIMEOUT,
            Event::Raw(RawInput::Tap(device, raw)) => self.tap(device, raw, cx),
            Event::Tick => return self.outcome(cx),
            _ => {}
        }
        Next::Usual
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        Some(self.give_up_at)
    }

    fn input_mode(&self, _: &Context) -> InputMode {
        InputMode::RawTaps
    }
}

/// A press that breaks up, or a double tap, must not answer the next cross too. The declared
/// range may be wrong, so the distance is compared with the values themselves.
fn is_same_press(last: Xy, raw: Xy) -> bool {
    distance(last, raw) < (distance(last, [0.0; 2]) / 32.0).max(20.0)
}

fn draw_cross(ui: &mut Ui, at: Point) {
    let unit = ui.metrics.unit;
    let around = |w: i32, h: i32| rect(at.x - w / 2, at.y - h / 2, w, h);
    let (arm, line, ring) = (unit | 1, (unit / 30) | 1, (unit * 3 / 5) | 1);
    ui.scene
        .outline(around(ring, ring), ring / 2, line + 1, ui.theme.accent);
    let stroke = PrimitiveStyle::with_stroke(ui.theme.text, line as u32);
    for reach in [Point::new(arm / 2, 0), Point::new(0, arm / 2)] {
        ui.scene
            .add(&Line::new(at - reach, at + reach).into_styled(stroke));
    }
    let cross = Choice::of(CalibrationItem::Cross);
    ui.touch_target(around(unit, unit), OnPress::Choose(cross));
}
