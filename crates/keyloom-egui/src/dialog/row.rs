//! A row of the dialog as plain data, and how it is drawn. Pages make rows; the mouse, the keys
//! and screen readers all end in a cell's [`Command`].

use super::commands::Command;
use crate::paint::{self, Colors};
use egui::accesskit::Action;
use egui::{
    Align2, Color32, FontId, Id, PointerButton, Rangef, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

pub const HEIGHT: f32 = 40.0;
const GAP: f32 = 5.0;

#[derive(Default)]
pub struct Row {
    pub label: String,
    /// A second, smaller line.
    pub note: String,
    pub warns: bool,
    /// The player has changed it.
    pub changed: bool,
    /// A row with none is a heading.
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub column: Column,
    pub look: Look,
    pub text: String,
    /// For screen readers, which cannot see the row and the column.
    pub name: String,
    /// With none, the cell is greyed out.
    pub command: Option<Command>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    #[default]
    Start,
    Keyboard,
    Pad,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Button,
    Primary,
    Quiet,
    Tab(bool),
    Binding {
        round: bool,
        clashes: bool,
    },
    Switch(bool),
    Slider(Slider),
    /// Room for the search field, which the sheet draws.
    Search,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Slider {
    pub value: f32,
    pub range: Rangef,
    pub step: f32,
}

/// What the mouse or a screen reader did to a cell.
#[derive(Clone, Copy)]
pub enum Touch {
    Focus,
    Click,
    Remove,
    Slide(f32),
}

impl Slider {
    /// The stop that is `steps` on from the one nearest `value`.
    pub fn stop(self, value: f32, steps: isize) -> f32 {
        // In thousandths, so that a profile says 0.15 and not 0.15000001.
        let stop = ((value / self.step).round() + steps as f32) * self.step;
        self.range.clamp((stop * 1000.0).round() / 1000.0)
    }
}

impl Column {
    /// Where its cells may lie in a row.
    pub fn span(self, row: Rect) -> Rangef {
        let row = row.shrink2(vec2(8.0, 0.0));
        let at = |part: f32| row.left() + (row.width() - 40.0) * part;
        match self {
            Column::Keyboard => Rangef::new(at(0.27), at(0.635) - 8.0),
            Column::Pad => Rangef::new(at(0.635), at(1.0)),
            Column::Start | Column::End => row.x_range(),
        }
    }
}

impl Row {
    pub fn new(label: String, cells: Vec<Cell>) -> Row {
        Row { label, cells, ..Row::default() }
    }

    /// Cells with no label.
    pub fn of(cells: Vec<Cell>) -> Row {
        Row::new(String::new(), cells)
    }

    pub fn noted(self, note: String) -> Row {
        Row { note, ..self }
    }

    /// Each cell's place. Cells that are too wide for their column share it.
    pub fn places(&self, ui: &Ui, rect: Rect) -> Vec<Rect> {
        let mut places = Vec::new();
        let mut start = rect.left();
        for cells in self.cells.chunk_by(|a, b| a.column == b.column) {
            let mut span = cells[0].column.span(rect);
            span.min = span.min.max(start);
            let mut widths: Vec<f32> = cells.iter().map(|cell| cell.width(ui, rect)).collect();
            let room = span.span() - GAP * (cells.len() - 1) as f32;
            shorten(&mut widths, room);
            let spare = room - widths.iter().sum::<f32>();
            start = span.min + if cells[0].column == Column::End { spare } else { 0.0 };
            for width in widths {
                places.push(Rect::from_min_size(
                    pos2(start, rect.center().y - 14.0),
                    vec2(width, 28.0),
                ));
                start += width + GAP;
            }
        }
        places
    }

    /// Draws it with the cell at `cursor` marked, and says which cell was touched and how.
    pub fn show(
        &self,
        ui: &Ui,
        id: Id,
        rect: Rect,
        cursor: Option<usize>,
    ) -> Option<(usize, Touch)> {
        let places = self.places(ui, rect);
        if !self.label.is_empty() {
            let end = places.first().map_or(rect.right(), |place| place.left() - 8.0);
            self.show_label(ui, id, rect, end, cursor.is_some());
        }
        let cells = self.cells.iter().zip(places).enumerate();
        let cells = cells.filter(|(_, (cell, _))| cell.look != Look::Search);
        let touch = |(n, (cell, place)): (usize, (&Cell, Rect))| {
            Some((n, cell.show(ui, id.with(n), place, cursor == Some(n))?))
        };
        // Every cell is drawn, also those after the one that was touched.
        cells.filter_map(touch).reduce(|first, _| first)
    }

    fn show_label(&self, ui: &Ui, id: Id, rect: Rect, end: f32, current: bool) {
        let (colors, painter) = (Colors::of(ui), ui.painter());
        let place = rect.with_min_x(rect.left() + 16.0).with_max_x(end);
        let response = ui.interact(place, id, Sense::hover());
        let whole =
            [&self.label[..], &self.note].join(if self.note.is_empty() { "" } else { ". " });
        let role = if self.cells.is_empty() { Role::Heading } else { Role::Label };
        response.widget_info(|| WidgetInfo::labeled(role, true, &whole));
        let write = |place, align, text, size, color| {
            paint::line(painter, place, align, text, FontId::proportional(size), color);
        };
        if self.cells.is_empty() {
            return write(
                place.shrink2(vec2(0.0, 6.0)),
                Align2::LEFT_BOTTOM,
                &self.label,
                14.0,
                colors.accent,
            );
        }
        let fill =
            if current { colors.card.lerp_to_gamma(colors.chosen, 0.3) } else { colors.card };
        painter.rect_filled(rect.shrink2(vec2(0.0, 1.5)), 7.0, fill);
        if self.changed {
            painter.circle_filled(rect.left_center() + vec2(8.0, 0.0), 2.5, colors.accent);
        }
        if self.note.is_empty() {
            return write(place, Align2::LEFT_CENTER, &self.label, 14.0, colors.text);
        }
        let place = place.shrink2(vec2(0.0, 4.5));
        write(place, Align2::LEFT_TOP, &self.label, 14.0, colors.text);
        write(
            place,
            Align2::LEFT_BOTTOM,
            &self.note,
            11.5,
            if self.warns { colors.warning } else { colors.weak },
        );
        response.on_hover_text(whole);
    }
}

/// Cuts the widest down until all fit in `room`.
fn shorten(widths: &mut [f32], mut room: f32) {
    let mut sorted = widths.to_vec();
    sorted.sort_by(f32::total_cmp);
    for (n, width) in sorted.iter().enumerate() {
        let share = room.max(0.0) / (sorted.len() - n) as f32;
        if *width > share {
            return widths.iter_mut().for_each(|width| *width = width.min(share));
        }
        room -= width;
    }
}

impl Cell {
    pub fn new(column: Column, look: Look, text: String, command: Command) -> Cell {
        Cell { column, look, name: text.clone(), text, command: Some(command) }
    }

    pub fn named(self, name: String) -> Cell {
        Cell { name, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Cell {
        Cell { command: self.command.filter(|_| enabled), ..self }
    }

    fn width(&self, ui: &Ui, row: Rect) -> f32 {
        let text =
            ui.painter().layout_no_wrap(self.text.clone(), font(), Color32::PLACEHOLDER).size().x;
        match self.look {
            Look::Switch(_) => 52.0,
            Look::Slider(_) => (row.width() * 0.42).min(320.0),
            Look::Search => (row.width() * 0.3).min(240.0),
            Look::Quiet | Look::Binding { .. } => (text + 20.0).max(30.0),
            Look::Button | Look::Primary | Look::Tab(_) => text + 28.0,
        }
    }

    fn show(&self, ui: &Ui, id: Id, rect: Rect, current: bool) -> Option<Touch> {
        let sense = if matches!(self.look, Look::Slider(_)) {
            Sense::click_and_drag()
        } else {
            Sense::click()
        };
        let response = ui.interact(rect, id, sense);
        let enabled = self.command.is_some() && ui.is_enabled();
        response.widget_info(|| match self.look {
            Look::Tab(on) => WidgetInfo::selected(Role::Tab, enabled, on, &self.name),
            Look::Switch(on) => WidgetInfo::selected(Role::CheckBox, enabled, on, &self.name),
            Look::Slider(slider) => WidgetInfo::slider(enabled, slider.value.into(), &self.name),
            _ => WidgetInfo::labeled(Role::Button, enabled, &self.name),
        });
        self.paint(ui, &response, current);
        // egui's focus only follows the cursor, for screen readers to announce.
        if current && !response.has_focus() {
            response.request_focus();
        }

        let asked = |action| ui.input(|input| input.has_accesskit_action_request(id, action));
        if !ui.is_enabled() {
            None
        } else if let Look::Slider(slider) = self.look {
            let pointer = response.interact_pointer_pos();
            let dragged = pointer.map(|at| egui::remap(at.x, rail(rect), slider.range));
            let steps =
                isize::from(asked(Action::Increment)) - isize::from(asked(Action::Decrement));
            let value = dragged.or((steps != 0).then_some(slider.value));
            (value.map(|value| Touch::Slide(slider.stop(value, steps))))
                .or(asked(Action::Focus).then_some(Touch::Focus))
        } else if response.clicked_by(PointerButton::Primary) || asked(Action::Click) {
            Some(Touch::Click)
        } else if response.secondary_clicked() {
            Some(Touch::Remove)
        } else {
            asked(Action::Focus).then_some(Touch::Focus)
        }
    }

    fn paint(&self, ui: &Ui, response: &Response, current: bool) {
        let (colors, painter, rect) = (Colors::of(ui), ui.painter(), response.rect);
        let clear = Color32::TRANSPARENT;
        let (fill, ink) = match self.look {
            _ if self.command.is_none() => (colors.card, colors.weak),
            Look::Primary => (colors.accent, colors.well),
            Look::Tab(true) => (colors.chosen, colors.accent),
            Look::Binding { clashes: true, .. } => {
                (colors.warning.gamma_multiply(0.18), colors.warning)
            }
            Look::Binding { .. } => (colors.button, colors.strong),
            Look::Button => (colors.button, colors.text),
            Look::Quiet => (clear, colors.weak),
            _ => (clear, colors.text),
        };
        let round = if matches!(self.look, Look::Binding { round: true, .. } | Look::Switch(_)) {
            14.0
        } else {
            6.0
        };
        painter.rect_filled(rect, round, fill);
        if response.hovered() && self.command.is_some() {
            painter.rect_filled(rect, round, colors.strong.gamma_multiply(0.08));
        }
        if current {
            let color = if self.look == Look::Primary { colors.strong } else { colors.accent };
            painter.rect_stroke(rect, round, Stroke::new(2.0, color), StrokeKind::Outside);
        }
        let text = rect.shrink2(vec2(5.0, 0.0));
        match self.look {
            Look::Switch(on) => {
                let track = rect.shrink(4.0);
                painter.rect_filled(track, 10.0, if on { colors.accent } else { colors.button });
                let knob = track.center() + vec2(if on { 12.0 } else { -12.0 }, 0.0);
                painter.circle_filled(knob, 7.0, if on { colors.well } else { colors.weak });
            }
            Look::Slider(slider) => {
                let (rail, y) = (rail(rect), rect.center().y);
                let x = egui::remap_clamp(slider.value, slider.range, rail);
                painter.hline(rail, y, Stroke::new(4.0, colors.button));
                painter.hline(rail.min..=x, y, Stroke::new(4.0, colors.accent));
                painter.circle_filled(pos2(x, y), 7.0, colors.strong);
                paint::line(painter, text, Align2::RIGHT_CENTER, &self.text, font(), ink);
            }
            _ => drop(paint::line(painter, text, Align2::CENTER_CENTER, &self.text, font(), ink)),
        }
    }
}

fn font() -> FontId {
    FontId::proportional(13.5)
}

/// Where a slider's knob can be, which leaves room for its value.
fn rail(slider: Rect) -> Rangef {
    Rangef::new(slider.left() + 14.0, (slider.right() - 66.0).max(slider.left() + 15.0))
}
