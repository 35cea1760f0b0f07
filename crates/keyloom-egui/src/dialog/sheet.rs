//! Lays the dialog out, and draws it.

use super::Session;
use super::cards::Card;
use super::commands::Command;
use super::cursor::{Cursor, Line};
use super::nav::Step;
use super::pages::{CLASSES, Page};
use super::row::{Column, HEIGHT, Look, Row};
use super::stick::Stick;
use crate::paint::{self, Colors};
use crate::{screens, words as say};
use egui::accesskit::Action;
use egui::{
    Align, Align2, Context, FocusDirection, FontId, Id, Label, Layout, Modal, Rect, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, Vec2, vec2,
};
use keyloom::Mapper;
use keyloom::profile::Layer;

const LARGEST: Vec2 = vec2(900.0, 660.0);
/// Below this height, the title and the hints make way for rows.
const SHORT: f32 = 380.0;

impl Session {
    pub(super) fn show(&mut self, egui: &Context, input: &Mapper) {
        // The arrows and Tab have moved the cursor already.
        egui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let size =
            (egui.content_rect().size() - Vec2::splat(44.0)).clamp(Vec2::splat(160.0), LARGEST);
        Modal::new(Id::unique("keyloom controls")).frame(screens::frame(egui)).show(egui, |ui| {
            let (_, rect) = ui.allocate_space(size);
            let card = self.card();
            let mut page = ui.new_child(UiBuilder::new().max_rect(rect));
            if card.is_some() || self.keyboard.is_open() {
                page.disable();
            }
            self.show_page(&mut page, rect, input);
            self.pointer_on_cancel = false;
            if let Some(card) = card {
                self.show_card(ui, rect, card);
            }
        });
        if screens::show_keyboard(egui, &mut self.keyboard, &mut self.nav.input).is_some() {
            self.search = self.keyboard.text().into();
            self.search_again();
        }
    }

    fn show_page(&mut self, ui: &mut Ui, mut rect: Rect, input: &Mapper) {
        let (colors, tall) = (Colors::of(ui), rect.height() >= SHORT);
        if tall {
            let title = match self.seat.map(|seat| (seat + 1).to_string()) {
                Some(number) => self.words.fill(say::CONTROLS_OF, &[("number", &number)]),
                None => self.words.get(say::CONTROLS),
            };
            text(ui, cut_top(&mut rect, 38.0), RichText::new(title).size(24.0).strong());
        }
        let header = cut_top(&mut rect, HEIGHT);
        self.show_header(ui, header);
        let status = cut_bottom(&mut rect, if tall || self.error.is_some() { 32.0 } else { 0.0 });
        let footer = cut_bottom(&mut rect, HEIGHT + 8.0);
        ui.painter().hline(rect.x_range(), footer.top() + 3.0, Stroke::new(1.0, colors.button));

        if self.page == Page::List {
            let captions = cut_top(&mut rect, 22.0);
            for (_, column, name) in CLASSES {
                let place =
                    Rect::from_x_y_ranges(column.span(list_row(captions)), captions.y_range());
                let font = FontId::proportional(12.0);
                paint::line(
                    ui.painter(),
                    place,
                    Align2::LEFT_CENTER,
                    &self.words.get(name),
                    font,
                    colors.weak,
                );
            }
        }
        if let Page::Action(action) = self.page
            && let Some(stick) = Stick::of(&self.rebinder.map()[action])
        {
            let picture = rect.with_min_x(rect.right() - rect.width() * 0.28);
            stick.show(ui, picture, input);
            rect.max.x = picture.left();
        }
        self.show_list(ui, rect);
        self.show_row(ui, Line::Footer, &self.footer(), footer.with_min_y(footer.top() + 8.0));
        if status.height() > 0.0 {
            self.show_status(ui, status);
        }
    }

    fn show_row(&mut self, ui: &Ui, line: Line, row: &Row, rect: Rect) {
        let id = Id::unique(("keyloom controls", line));
        if let Some((cell, touch)) = row.show(ui, id, rect, self.cursor_in(line, row)) {
            self.touch(line, row, cell, touch);
        }
    }

    fn show_header(&mut self, ui: &mut Ui, rect: Rect) {
        let row = self.header();
        let places = row.places(ui, rect);
        let last = row.cells.len() - 1;
        let title = match self.page {
            Page::Action(action) => Some(self.title(action)),
            Page::Fit => Some(self.words.get(say::FIT)),
            _ => None,
        };
        if let Some(title) = title {
            text(ui, rect.with_min_x(places[last].right() + 6.0), RichText::new(title).size(17.0));
        } else if row.cells[last].look == Look::Search {
            self.show_search(ui, places[last], self.cursor_in(Line::Header, &row) == Some(last));
        }
        self.show_row(ui, Line::Header, &row, rect);
    }

    fn show_search(&mut self, ui: &mut Ui, rect: Rect, current: bool) {
        let name = self.words.get(say::SEARCH);
        let field = TextEdit::singleline(&mut self.search).hint_text(&name).char_limit(100);
        let field = field.id(Id::unique("keyloom search")).return_key(None).margin(vec2(8.0, 5.0));
        let response = ui.place(rect, field).accessible_name(name);
        if response.changed() {
            self.search_again();
        }
        let asked =
            |action| ui.input(|input| input.has_accesskit_action_request(response.id, action));
        if response.is_pointer_button_down_on()
            || response.clicked_by(egui::PointerButton::Primary)
            || asked(Action::Focus)
            || asked(Action::Click)
        {
            self.cursor = Cursor::first_in(Column::End);
            self.nav.set_typing(true);
        }
        // Focus changes only now, so the field misses the key that chose it, and gets every
        // letter before the key that leaves it.
        match (self.nav.input.is_typing(), response.has_focus()) {
            (true, false) => response.request_focus(),
            (false, true) => response.surrender_focus(),
            _ => {}
        }
        if current {
            ui.painter().rect_stroke(
                rect,
                6.0,
                Stroke::new(2.0, Colors::of(ui).accent),
                StrokeKind::Outside,
            );
        }
    }

    fn show_list(&mut self, ui: &mut Ui, rect: Rect) {
        let count = self.row_count();
        if count == 0 {
            return text(
                ui,
                rect.with_max_y(rect.top() + HEIGHT),
                RichText::new(self.words.get(say::NOTHING)).weak(),
            );
        }
        let mut area = ScrollArea::vertical().id_salt("list").auto_shrink(false).animated(false);
        if std::mem::take(&mut self.scroll_to_cursor) {
            if let Line::Body(n) = self.cursor.line {
                // The row above stays in view, since it may be the heading.
                let top = n as f32 * HEIGHT;
                self.scroll =
                    self.scroll.min(top - HEIGHT).max(top + HEIGHT - rect.height()).max(0.0);
            }
            area = area.vertical_scroll_offset(self.scroll);
        }
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
        ui.spacing_mut().item_spacing.y = 0.0;
        let shown = area.show_rows(&mut ui, HEIGHT, count, |ui, range| {
            for (n, row) in range.clone().zip(self.rows(range)) {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
                self.show_row(ui, Line::Body(n), &row, list_row(rect));
            }
        });
        // A click may just have turned the page, and asked for its top.
        if !self.scroll_to_cursor {
            self.scroll = shown.state.clamped_offset().y;
        }
    }

    fn show_status(&self, ui: &mut Ui, rect: Rect) {
        if let Some(error) = &self.error {
            return text(ui, rect, RichText::new(error).color(Colors::of(ui).error));
        }
        if (self.page, self.rebinder.layer()) == (Page::List, Layer::Global) {
            return text(ui, rect, RichText::new(self.words.get(say::GLOBAL_HELP)).weak());
        }
        let steps = [
            (Step::Accept, say::CHOOSE),
            (Step::Back, say::BACK),
            (Step::Undo, say::UNDO),
            (Step::Remove, say::REMOVE),
            (Step::Search, say::SEARCH),
        ];
        let hints = steps.map(|(step, text)| (self.nav.binding(step), text));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 0.0))));
        ui.shrink_clip_rect(rect);
        screens::hints(
            &mut ui,
            &self.nav.input,
            &hints[..if self.page == Page::List { 5 } else { 3 }],
        );
    }

    fn show_card(&mut self, ui: &mut Ui, page: Rect, card: Card) {
        let colors = Colors::of(ui);
        ui.painter().rect_filled(page.expand(16.0), 12.0, colors.well.gamma_multiply(0.6));
        let width = page.width().min(460.0);
        let place = Rect::from_center_size(page.center(), vec2(width, page.height().min(220.0)));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(place.with_max_y(page.bottom())));
        screens::frame(ui.ctx()).stroke(Stroke::new(1.0, colors.accent)).show(&mut ui, |ui| {
            ui.label(RichText::new(&card.title).size(20.0).strong());
            for line in &card.lines {
                ui.label(RichText::new(line).size(14.0));
            }
            if let Some(part) = card.time_left {
                let (bar, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
                ui.painter().rect_filled(bar, 2.0, colors.button);
                ui.painter().rect_filled(
                    bar.with_max_x(bar.left() + bar.width() * part),
                    2.0,
                    colors.accent,
                );
            }
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
            let rect = rect.expand2(vec2(8.0, 0.0)).translate(vec2(0.0, 6.0));
            let cancel = card.buttons.cells.iter().zip(card.buttons.places(ui, rect));
            let mut cancel = cancel.filter(|(cell, _)| cell.command == Some(Command::Back));
            self.pointer_on_cancel =
                card.time_left.is_some() && cancel.any(|(_, it)| ui.rect_contains_pointer(it));
            self.show_row(ui, Line::Card, &card.buttons, rect);
        });
    }
}

/// A row of the list leaves room for the scroll bar.
fn list_row(rect: Rect) -> Rect {
    rect.with_min_x(rect.left() + 8.0).with_max_x(rect.right() - 8.0)
}

fn text(ui: &mut Ui, rect: Rect, text: RichText) {
    let place = UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 0.0)));
    ui.new_child(place.layout(Layout::left_to_right(Align::Center)))
        .add(Label::new(text).truncate());
}

fn cut_top(rect: &mut Rect, height: f32) -> Rect {
    let (top, rest) = rect.split_top_bottom_at_y(rect.top() + height);
    *rect = rest;
    top
}

fn cut_bottom(rect: &mut Rect, height: f32) -> Rect {
    let (rest, bottom) = rect.split_top_bottom_at_y(rect.bottom() - height);
    *rect = rest;
    bottom
}
