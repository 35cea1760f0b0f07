//! The examples' colours.

use egui::{Color32, CornerRadius, Stroke, Theme, vec2};

/// Behind everything.
pub const BACKDROP: Color32 = Color32::from_rgb(13, 17, 26);
/// Panels and windows.
pub const PANEL: Color32 = Color32::from_rgb(20, 25, 37);
/// Cards and buttons on a panel.
pub const RAISED: Color32 = Color32::from_rgb(36, 44, 62);
/// Text.
pub const TEXT: Color32 = Color32::from_rgb(214, 222, 235);
/// What is on, chosen or the player's.
pub const TEAL: Color32 = Color32::from_rgb(72, 222, 196);
/// What waits or charges.
pub const AMBER: Color32 = Color32::from_rgb(255, 192, 92);
/// What is wrong or hostile.
pub const CORAL: Color32 = Color32::from_rgb(255, 107, 122);

pub(crate) fn apply(egui: &egui::Context) {
    egui.set_theme(Theme::Dark);
    // A second pass would run the game twice in one frame.
    egui.options_mut(|options| options.max_passes = std::num::NonZeroUsize::MIN);
    egui.style_mut_of(Theme::Dark, |style| {
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.item_spacing = vec2(8.0, 5.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        visuals.window_stroke = Stroke::new(1.0, RAISED);
        visuals.window_corner_radius = CornerRadius::same(12);
        visuals.extreme_bg_color = BACKDROP;
        visuals.faint_bg_color = Color32::from_rgb(26, 32, 47);
        (visuals.warn_fg_color, visuals.error_fg_color) = (AMBER, CORAL);
        visuals.selection.bg_fill = Color32::from_rgb(24, 84, 84);
        visuals.selection.stroke = Stroke::new(1.0, TEAL);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = RAISED;
        let lit = Color32::from_rgb(52, 63, 88);
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, RAISED, TEXT),
            (&mut widgets.hovered, lit, Color32::WHITE),
            (&mut widgets.active, lit, Color32::WHITE),
            (&mut widgets.open, lit, Color32::WHITE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            widget.fg_stroke.color = text;
            widget.corner_radius = CornerRadius::same(6);
        }
    });
}
