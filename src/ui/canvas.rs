//! What a screen draws on: the scene, its targets, and the simplest widgets.

use super::{Choice, Item, Metrics, OnPress, Target};
use crate::gfx::{Icon, Layout, Point, Rectangle, Rgb888, Scene, Style};
use crate::input::Button;
use crate::lang::{Lang, Phrase};
use crate::theme::{self, Sky, Theme};

/// What the player is pointing at and holding, so that widgets can light up.
#[derive(Default)]
pub struct Pointing {
    pub touchscreen: bool,
    pub focus: usize,
    pub show_focus: bool,
    /// The screen is ignoring input for now, so nothing lights up.
    pub ignored: bool,
    /// Where a finger is pressing a target.
    pub pressed_at: Option<Point>,
    pub fingers: Vec<Point>,
    /// The buttons that are down, and those of them that a finger holds.
    pub buttons: Vec<Button>,
    pub on_screen_buttons: Vec<Button>,
}

/// The scene that a screen describes, with the targets in it and the style to draw it in.
pub struct Ui {
    pub scene: Scene,
    pub targets: Vec<Target>,
    /// On a list of several pages, the focus that the previous page and the next one start with.
    pub other_pages: Option<[usize; 2]>,
    /// More areas that a finger can press, each with the index of its target.
    extensions: Vec<(Rectangle, usize)>,
    pub metrics: Metrics,
    pub theme: &'static Theme,
    pub lang: Lang,
    pub pointing: Pointing,
}

impl Default for Ui {
    fn default() -> Self {
        Ui {
            scene: Scene::default(),
            targets: Vec::new(),
            other_pages: None,
            extensions: Vec::new(),
            metrics: Metrics::default(),
            theme: &theme::LIGHT,
            lang: Lang::english(),
            pointing: Pointing::default(),
        }
    }
}

impl Ui {
    /// Starts again from a plain screen.
    pub fn clear(&mut self, background: Rgb888) {
        self.scene.clear(background);
        self.clear_targets();
    }

    pub fn clear_targets(&mut self) {
        self.other_pages = None;
        self.targets.clear();
        self.extensions.clear();
    }

    /// Starts the picture again from the scenery. The targets stay.
    pub fn draw_scenery(&mut self, sky: &Sky) {
        self.theme
            .draw_scenery(&mut self.scene, self.metrics.panel, sky);
    }

    pub fn translate(&self, phrase: Phrase) -> &'static str {
        self.lang.translate(phrase)
    }

    pub fn shown_targets(&self) -> impl Iterator<Item = &Target> {
        let is_shown = |it: &&Target| self.metrics.panel.contains(it.area.top_left);
        self.targets.iter().filter(is_shown)
    }

    pub fn focused(&self) -> Option<&Target> {
        let focus = Some(self.pointing.focus);
        self.targets.iter().find(|target| target.focus == focus)
    }

    pub fn focusable_count(&self) -> usize {
        self.targets.iter().filter_map(|it| it.focus).count()
    }

    pub fn target_at(&self, point: Point) -> Option<&Target> {
        let within = |reach: i32| {
            self.shown_targets()
                .find(|it| it.area.inset(-reach, -reach).contains(point))
        };
        // A finger in the gap between two targets meant one of them.
        let extension = self.extensions.iter().find(|it| it.0.contains(point));
        within(0)
            .or_else(|| self.targets.get(extension?.1))
            .or_else(|| within((self.metrics.gap + 1) / 2))
    }

    /// Lets a finger press the last target in this area as well.
    pub fn extend_target(&mut self, area: Rectangle) {
        self.extensions.push((area, self.targets.len() - 1));
    }

    /// Draws a panel on the scenery, with a line around it if it is lit.
    pub fn panel(&mut self, area: Rectangle, lit: bool) {
        let (scene, theme, gap) = (&mut self.scene, self.theme, self.metrics.gap);
        let radius = self.metrics.radius * 3 / 2;
        scene.rounded(area, radius, theme.surface);
        if lit {
            scene.outline(area, radius, gap / 2 + 1, theme.accent);
        } else if !theme.dark {
            scene.outline(area, radius, gap / 4 + 1, theme.card);
        }
    }

    /// Adds a target that chooses this item, and tells whether to light it up.
    pub fn target(&mut self, item: impl Item, area: Rectangle) -> bool {
        self.add_target(area, OnPress::Choose(Choice::of(item)), true)
    }

    /// Adds a target that the direction buttons cannot reach.
    pub fn touch_target(&mut self, area: Rectangle, on_press: OnPress) -> bool {
        self.add_target(area, on_press, false)
    }

    pub fn add_target(&mut self, area: Rectangle, on_press: OnPress, focusable: bool) -> bool {
        let focus = focusable.then(|| self.focusable_count());
        self.targets.push(Target {
            area,
            on_press,
            focus,
        });
        match self.pointing.pressed_at {
            Some(finger) => area.contains(finger),
            None if self.pointing.ignored => false,
            None => self.pointing.show_focus && focus == Some(self.pointing.focus),
        }
    }

    /// A button's fill, and the colour of what is drawn on it.
    pub fn colors(&self, lit: bool) -> (Rgb888, Rgb888) {
        if lit {
            (self.theme.accent, self.theme.on_accent)
        } else {
            (self.theme.card, self.theme.text)
        }
    }

    /// For hints and captions.
    pub fn note_style(&self) -> Style {
        Style::new(self.metrics.small, self.theme.muted)
    }

    /// For titles, and whatever else must be read first.
    pub fn bold_style(&self, size: i32) -> Style {
        Style::new(size, self.theme.text).bold()
    }

    /// Draws a phrase on one line, in the player's language.
    pub fn label(&mut self, area: Rectangle, phrase: Phrase, style: Style) {
        self.scene.text(area, self.translate(phrase), style);
    }

    /// Draws the body of a button. Returns its face, and the colour for what is drawn there.
    pub fn button(&mut self, area: Rectangle, radius: i32, lit: bool) -> (Rectangle, Rgb888) {
        let ((fill, ink), depth) = (self.colors(lit), self.theme.depth(area.h()));
        (self.scene.raised(area, radius, depth, fill), ink)
    }

    pub fn text_button(&mut self, area: Rectangle, label: &str, lit: bool) {
        let m = self.metrics;
        let (face, ink) = self.button(area, m.radius, lit);
        let face = face.inset(if m.is_tiny() { 0 } else { m.gap }, 0);
        self.scene.text(face, label, Style::new(m.body, ink).bold());
    }

    pub fn icon_button(&mut self, area: Rectangle, icon: Icon, lit: bool) {
        let (face, ink) = self.button(area, area.shorter_side() / 5, lit);
        self.scene.icon(icon_area(face), icon, ink);
    }

    /// An icon button that has a fill only while it is lit.
    pub fn flat_icon_button(&mut self, area: Rectangle, icon: Icon, lit: bool) {
        if lit {
            self.icon_button(area, icon, true)
        } else {
            self.scene.icon(icon_area(area), icon, self.theme.muted)
        }
    }
}

fn icon_area(button: Rectangle) -> Rectangle {
    let side = button.shorter_side() * 11 / 20;
    button.centered(side, side)
}
