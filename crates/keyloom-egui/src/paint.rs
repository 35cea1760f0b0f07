//! What the views share: colours taken from the game's egui style, and small drawings.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Ui, vec2};

/// The style's colours, by what they mean here.
#[derive(Clone, Copy)]
pub struct Colors {
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Behind what is on or chosen.
    pub chosen: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub card: Color32,
    pub button: Color32,
    pub well: Color32,
}

impl Colors {
    pub fn of(ui: &Ui) -> Colors {
        let visuals = ui.visuals();
        Colors {
            text: visuals.widgets.inactive.text_color(),
            strong: visuals.strong_text_color(),
            weak: visuals.weak_text_color(),
            accent: visuals.selection.stroke.color,
            chosen: visuals.selection.bg_fill,
            warning: visuals.warn_fg_color,
            error: visuals.error_fg_color,
            card: visuals.faint_bg_color,
            button: visuals.widgets.inactive.weak_bg_fill,
            well: visuals.extreme_bg_color,
        }
    }
}

/// One line of text in `rect`, cut short if it is too long. Gives the place that it took.
pub fn line(
    painter: &Painter,
    rect: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    color: Color32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = painter.layout_job(job);
    let place = align.align_size_within_rect(galley.size(), rect);
    painter.galley(place.min, galley, color);
    place
}

/// A round well with a dot where a stick or vector is.
pub fn dial(painter: &Painter, centre: Pos2, radius: f32, at: keyloom::Vec2, colors: Colors) {
    painter.circle(centre, radius, colors.well, Stroke::new(1.0, colors.button));
    let dot = (radius * 0.25).min(5.0);
    let tip = centre + vec2(at.x, -at.y) / at.length().max(1.0) * (radius - dot);
    let color = if at == keyloom::Vec2::ZERO { colors.weak } else { colors.accent };
    painter.line_segment([centre, tip], Stroke::new(1.5, color.gamma_multiply(0.6)));
    painter.circle_filled(tip, dot, color);
}
