//! The pop-up menu and the on-screen keyboard. `keyloom-fit` has their logic.

use crate::Keycaps;
use crate::words::{self, Words};
use egui::{
    Align2, Area, Button, Context, Frame, Id, Modal, Order, RichText, ScrollArea, Sense, Ui, vec2,
};
use keyloom::{Binding, Mapper};
use keyloom_fit::Popup;
use keyloom_fit::screen::{Cap, Nav, ScreenKeyboard, Stroke};

/// Draws a fit's pop-up menu, if it is open. The mouse can work it too.
///
/// ```
/// # fn frame(egui: &egui::Context, input: &mut keyloom::Mapper, popup: &mut keyloom_fit::Popup) {
/// input.update(keyloom::Time::now());
/// popup.update(input);
/// keyloom_egui::show_popup(egui, popup, input);
/// # }
/// ```
pub fn show_popup(egui: &Context, popup: &mut Popup, input: &mut Mapper) {
    if !popup.is_open() {
        return;
    }
    let (words, mut clicked) = (Words::of(egui), None);
    Modal::new(Id::unique("keyloom popup")).frame(frame(egui)).show(egui, |ui| {
        ui.set_width(240.0_f32.min(egui.content_rect().width() - 40.0));
        ui.label(RichText::new(words.get(words::MORE_ACTIONS)).size(17.0));
        ScrollArea::vertical().max_height(egui.content_rect().height() - 110.0).show(ui, |ui| {
            for (n, &action) in popup.entries().iter().enumerate() {
                let title = words.get(&input.map()[action].title());
                if key(ui, &title, n == popup.selected(), ui.available_width()) {
                    clicked = Some(n);
                }
            }
        });
        let back = popup.binding(Nav::Back).or(popup.binding(Nav::Toggle));
        hints(ui, input, &[(popup.binding(Nav::Choose), words::CHOOSE), (back, words::CLOSE)]);
    });
    // On a device that is a mouse, the click has reached the menu through the mapper.
    if let Some(n) = clicked.filter(|_| !is_mouse(popup.binding(Nav::Choose))) {
        popup.select(n);
        popup.choose(input);
    }
}

/// Draws the on-screen keyboard, if it is open, and gives the key that the mouse pressed.
///
/// It lies along the bottom of the screen, and shows the text so far.
pub fn show_keyboard(
    egui: &Context,
    keyboard: &mut ScreenKeyboard,
    input: &mut Mapper,
) -> Option<Stroke> {
    if !keyboard.is_open() {
        return None;
    }
    let (words, mut clicked) = (Words::of(egui), None);
    let area = Area::new(Id::unique("keyloom keyboard")).order(Order::Tooltip);
    area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -12.0)).show(egui, |ui| {
        frame(egui).show(ui, |ui| {
            let (width, gap) = (480.0_f32.min(egui.content_rect().width() - 40.0), 4.0);
            ui.set_width(width);
            ui.spacing_mut().item_spacing = vec2(gap, gap);
            ui.spacing_mut().button_padding.x = 0.0;
            ui.label(RichText::new(format!("{}|", keyboard.text())).size(17.0).strong());
            ui.separator();
            for (row, caps) in keyboard.rows().into_iter().enumerate() {
                let each = (width + gap) / caps.len() as f32 - gap;
                ui.horizontal(|ui| {
                    for (n, cap) in caps.into_iter().enumerate() {
                        let text = match cap {
                            Cap::Character(letter) if letter != ' ' => letter.into(),
                            named => words.get(&named.to_string()),
                        };
                        if key(ui, &text, keyboard.selected() == (row, n), each) {
                            clicked = Some((row, n));
                        }
                    }
                });
            }
            let navs = [
                (Nav::Choose, words::CHOOSE),
                (Nav::Erase, words::BACKSPACE),
                (Nav::Back, words::CLOSE),
            ];
            hints(ui, input, &navs.map(|(nav, text)| (keyboard.binding(nav), text)));
        })
    });
    let (row, n) = clicked.filter(|_| !is_mouse(keyboard.binding(Nav::Choose)))?;
    keyboard.select(row, n);
    keyboard.choose(input)
}

fn is_mouse(choose: Option<&Binding>) -> bool {
    choose.is_some_and(|it| it.controls().any(|it| it == keyloom::MouseButton::Left.into()))
}

pub(crate) fn frame(egui: &Context) -> Frame {
    Frame::window(&egui.global_style()).inner_margin(16.0)
}

/// A button that egui's keyboard focus passes by, since the device has a cursor of its own.
fn key(ui: &mut Ui, text: &str, selected: bool, width: f32) -> bool {
    let button = Button::new(RichText::new(text).size(15.0)).selected(selected).sense(Sense::CLICK);
    let response = ui.add_sized([width, 32.0], button.truncate());
    // Only as the selection arrives, or the wheel could not scroll away from it.
    let was_selected =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(response.id, false), selected));
    if selected && !was_selected {
        response.scroll_to_me(None);
    }
    response.clicked()
}

/// A line that says what the device's controls do.
pub(crate) fn hints(ui: &mut Ui, input: &Mapper, hints: &[(Option<&Binding>, &str)]) {
    let (words, layout) = (Words::of(ui.ctx()), input.layout());
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        for (binding, text) in hints {
            let Some(binding) = binding else { continue };
            ui.add(Keycaps(&layout.prompt(binding)));
            ui.weak(words.get(text));
            ui.add_space(6.0);
        }
    });
}
