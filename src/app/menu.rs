//! What buttons and taps do on a screen that does not handle them itself.

use super::stack::Layer;
use crate::audio::SoundEffect;
use crate::input::Button;
use crate::screens::{Context, Next};
use crate::ui::{OnPress, Target, Ui, next_focus};

/// `ui` holds the targets of `layer`.
pub fn press(button: Button, layer: &mut Layer, ui: &Ui, cx: &mut Context) -> Next {
    let step = match button {
        Button::Left | Button::Up => -1,
        _ => 1,
    };
    match (button, ui.focused()) {
        (Button::A | Button::Start, Some(target)) => return activate(target, step, layer, cx),
        (Button::A | Button::Start | Button::B | Button::Select, _) => {
            return layer.screen.back(cx);
        }
        (Button::X | Button::Y, _) => {}
        (_, Some(target)) if adjusts(button, ui) => return activate(target, step, layer, cx),
        (_, Some(target)) => {
            if let Some(next) = next_focus(&ui.targets, target, button) {
                layer.focus = next;
                cx.play_sound(SoundEffect::MenuMove);
            }
        }
        (_, None) => {
            layer.focus = 0;
            layer.screen.scroll(step, cx);
        }
    }
    Next::Stay
}

/// Whether the button repeats while it is held. It must not spin through a setting.
pub fn repeats(button: Button, ui: &Ui) -> bool {
    button.is_direction() && !adjusts(button, ui)
}

fn adjusts(button: Button, ui: &Ui) -> bool {
    let on_press = ui.focused().map(|target| target.on_press);
    matches!(button, Button::Left | Button::Right)
        && matches!(on_press, Some(OnPress::Adjust { .. }))
}

pub fn activate(target: &Target, step: i32, layer: &mut Layer, cx: &mut Context) -> Next {
    layer.focus = target.focus.unwrap_or(layer.focus);
    cx.play_sound(SoundEffect::MenuChoice);
    match target.on_press {
        OnPress::Choose => return layer.screen.choose(&target.name, cx),
        OnPress::Back => return layer.screen.back(cx),
        OnPress::Adjust { .. } => layer.screen.adjust(&target.name, step, cx),
        OnPress::Focus(number) => layer.focus = number,
        OnPress::Hold(_) => {}
    }
    Next::Stay
}
