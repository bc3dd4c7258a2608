//! A small immediate-mode toolkit. A screen draws its widgets, and each leaves a target behind:
//! what is seen and what can be pressed are one description, for fingers and buttons alike.

mod dialog;
mod focus;
mod sheet;

use std::borrow::Cow;

pub use dialog::Dialog;
pub use sheet::Row;

use super::command::Command;
use crate::gfx::{Icon, Layout, Point, Rectangle, Rgb888, Scene, Size, Style};
use crate::lang::{Lang, Phrase};
use crate::theme::{self, Theme};

/// Every length in the shell follows from the screen's size.
#[derive(Clone, Copy, Default)]
pub struct Metrics {
    pub screen: Rectangle,
    /// The side of the smallest target: 40 px on the smallest screens.
    pub unit: i32,
    pub gap: i32,
    pub radius: i32,
    /// Sizes of type.
    pub small: i32,
    pub body: i32,
    pub title: i32,
}

impl Metrics {
    pub fn of(size: Size) -> Self {
        let screen = Rectangle::new(Point::zero(), size);
        let side = screen.shorter_side();
        let unit = (16 + side / 10).min(side / 6).max(1);
        Metrics {
            screen,
            unit,
            gap: (unit + 2) / 10 + unit / 60 * unit / 32,
            radius: unit / 5,
            small: unit * 28 / 100,
            body: unit * 36 / 100,
            title: unit / 2,
        }
    }
}

pub type Name = Cow<'static, str>;

#[derive(Clone)]
pub struct Target {
    pub name: Name,
    /// Off the screen for a row on another page of a list.
    pub area: Rectangle,
    pub command: Command,
    /// Its number among those that buttons can move to.
    pub focus: Option<usize>,
}

/// A labelled button.
pub struct Item {
    pub name: &'static str,
    pub label: Phrase,
    pub command: Command,
}

pub fn item(name: &'static str, label: Phrase, command: Command) -> Item {
    Item {
        name,
        label,
        command,
    }
}

/// How the player is getting at the widgets.
#[derive(Clone, Copy, Default)]
pub struct Attention {
    pub focus: usize,
    pub show_focus: bool,
    pub finger: Option<Point>,
    pub touchscreen: bool,
}

pub struct Ui {
    pub scene: Scene,
    pub metrics: Metrics,
    pub theme: &'static Theme,
    pub lang: Lang,
    pub attention: Attention,
    targets: Vec<Target>,
}

impl Default for Ui {
    fn default() -> Self {
        Ui {
            scene: Scene::default(),
            metrics: Metrics::default(),
            theme: &theme::LIGHT,
            lang: Lang::ENGLISH,
            attention: Attention::default(),
            targets: Vec::new(),
        }
    }
}

impl Ui {
    /// Starts again from a plain screen.
    pub fn clear(&mut self, background: Rgb888) {
        self.scene.clear(background);
        self.targets.clear();
    }

    pub fn translate(&self, phrase: Phrase) -> &'static str {
        self.lang.translate(phrase)
    }

    pub fn shown_targets(&self) -> impl Iterator<Item = &Target> {
        self.targets
            .iter()
            .filter(|target| self.metrics.screen.contains(target.area.top_left))
    }

    pub fn target_at(&self, point: Point) -> Option<&Target> {
        // A finger in the gap between two targets meant one of them.
        let slop = -(self.metrics.gap + 1) / 2;
        let within = |slop| {
            self.shown_targets()
                .find(|it| it.area.inset(slop, slop).contains(point))
        };
        within(0).or_else(|| within(slop))
    }

    /// Adds a target for fingers alone, and tells whether one is on it.
    pub fn touch_target(
        &mut self,
        name: impl Into<Name>,
        area: Rectangle,
        command: Command,
    ) -> bool {
        self.targets.push(Target {
            name: name.into(),
            area,
            command,
            focus: None,
        });
        self.attention
            .finger
            .is_some_and(|finger| area.contains(finger))
    }

    /// Adds a target for fingers and buttons, and tells whether to light it up.
    pub fn target(&mut self, name: impl Into<Name>, area: Rectangle, command: Command) -> bool {
        let number = self
            .targets
            .iter()
            .filter(|target| target.focus.is_some())
            .count();
        self.targets.push(Target {
            name: name.into(),
            area,
            command,
            focus: Some(number),
        });
        match self.attention.finger {
            Some(finger) => area.contains(finger),
            None => self.attention.show_focus && self.attention.focus == number,
        }
    }

    /// A button's fill, and the ink to use on it.
    pub fn colors(&self, lit: bool) -> (Rgb888, Rgb888) {
        let theme = self.theme;
        if lit {
            (theme.accent, theme.on_accent)
        } else {
            (theme.card, theme.text)
        }
    }

    pub fn label_face(&mut self, area: Rectangle, label: &str, lit: bool) {
        let (fill, ink) = self.colors(lit);
        self.scene.rounded(area, self.metrics.radius, fill);
        let style = Style::new(self.metrics.body, ink).bold();
        self.scene
            .text(area.inset(self.metrics.gap, 0), label, style);
    }

    pub fn icon_face(&mut self, area: Rectangle, icon: Icon, lit: bool) {
        let (fill, ink) = self.colors(lit);
        let side = area.shorter_side();
        self.scene.rounded(area, side / 5, fill);
        self.scene
            .icon(area.centered(side * 11 / 20, side * 11 / 20), icon, ink);
    }

    /// An icon that gets a face only while it is lit.
    pub fn bare_icon(&mut self, area: Rectangle, icon: Icon, lit: bool) {
        if lit {
            return self.icon_face(area, icon, true);
        }
        let side = area.shorter_side() * 11 / 20;
        self.scene
            .icon(area.centered(side, side), icon, self.theme.muted);
    }
}
