//! A prompt, drawn as keys and buttons.

use crate::{paint::Colors, words::Words};
use egui::{
    Color32, FontId, Response, Role, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo, vec2,
};
use keyloom::prompt::Prompt;

/// A [`Prompt`] as a widget: square caps for keys and round ones for a pad's controls.
///
/// ```
/// # fn hint(ui: &mut egui::Ui, input: &keyloom::Mapper, jump: keyloom::Button) {
/// if let Some(prompt) = input.prompt(jump) {
///     ui.add(keyloom_egui::Keycaps(&prompt));
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Keycaps<'a>(pub &'a Prompt);

const HEIGHT: f32 = 22.0;
const GAP: f32 = 3.0;

impl Widget for Keycaps<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (colors, words) = (Colors::of(ui), Words::of(ui.ctx()));
        let verb = self.0.verb.map(|verb| (verb, None));
        // Caps side by side need no stroke between them.
        let pieces =
            self.0.pieces.iter().filter(|piece| piece.glyph.is_some() || piece.text != "/");
        let parts = verb.into_iter().chain(pieces.map(|it| (&it.text[..], it.glyph.as_deref())));
        let parts: Vec<_> = parts
            .map(|(text, glyph)| {
                let color = glyph.map_or(colors.warning, |it| ink(it).unwrap_or(colors.strong));
                let galley =
                    ui.painter().layout_no_wrap(words.get(text), FontId::proportional(12.5), color);
                let padding = if glyph.is_some() { 12.0 } else { 2.0 };
                ((galley.size().x + padding).max(glyph.map_or(0.0, |_| HEIGHT)), galley, glyph)
            })
            .collect();
        let width = parts.iter().map(|(width, ..)| width + GAP).sum::<f32>() - GAP;
        let (mut cap, response) =
            ui.allocate_exact_size(vec2(width.max(0.0), HEIGHT), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words.prompt(self.0)));
        for (width, galley, glyph) in parts {
            cap.set_width(width);
            if let Some(glyph) = glyph {
                let round = if glyph.starts_with("key/") { 5.0 } else { HEIGHT / 2.0 };
                let edge = colors.button.lerp_to_gamma(colors.text, 0.22);
                ui.painter().rect_filled(cap.translate(vec2(0.0, 1.5)), round, edge);
                ui.painter().rect(
                    cap,
                    round,
                    colors.button,
                    Stroke::new(1.0, edge),
                    StrokeKind::Inside,
                );
            }
            ui.painter().galley(cap.center() - galley.size() / 2.0, galley, colors.strong);
            cap = cap.translate(vec2(width + GAP, 0.0));
        }
        response
    }
}

/// The colour in which a pad prints a face button.
fn ink(glyph: &str) -> Option<Color32> {
    Some(match glyph {
        "xbox/south" | "playstation/north" => Color32::from_rgb(84, 196, 98),
        "xbox/east" | "playstation/east" => Color32::from_rgb(240, 92, 92),
        "xbox/west" | "playstation/south" => Color32::from_rgb(84, 156, 250),
        "xbox/north" => Color32::from_rgb(232, 184, 48),
        "playstation/west" => Color32::from_rgb(228, 124, 200),
        _ => return None,
    })
}
