//! The stack of open screens.

use crate::screens::{Role, Screen};

/// An open screen, and which of its targets has the focus.
pub struct Layer {
    pub screen: Box<dyn Screen>,
    /// The number of the target that has the focus.
    pub focus: usize,
}

/// The open screens. The first is never popped, and the player sees the last.
pub struct Stack(Vec<Layer>);

impl Stack {
    pub fn new(screen: Box<dyn Screen>) -> Self {
        Stack(vec![Layer { screen, focus: 0 }])
    }

    pub fn top(&self) -> &Layer {
        &self.0[self.0.len() - 1]
    }

    pub fn top_mut(&mut self) -> &mut Layer {
        let last = self.0.len() - 1;
        &mut self.0[last]
    }

    pub fn role(&self) -> Role {
        self.top().screen.role()
    }

    /// The screen that fills the display: the one in front, or the one that shows around it.
    pub fn page(&self) -> &Layer {
        let page = self.0.iter().rfind(|it| !it.screen.role().is_overlay());
        page.unwrap_or(&self.0[0])
    }

    pub fn push(&mut self, screen: Box<dyn Screen>) {
        self.0.push(Layer { screen, focus: 0 });
    }

    pub fn pop(&mut self) {
        self.0.truncate((self.0.len() - 1).max(1));
    }

    /// Pops screens until the one in front has a role that `stays`.
    pub fn pop_until(&mut self, stays: impl Fn(Role) -> bool) {
        while self.0.len() > 1 && !stays(self.role()) {
            self.0.pop();
        }
    }

    pub fn replace_bottom(&mut self, screen: Box<dyn Screen>) {
        self.0[0].screen = screen;
    }
}
