//! The inspector: what the devices do, and what the mapper makes of it.

use crate::paint::{self, Colors};
use egui::{
    Align2, Color32, FontId, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use keyloom::explain::Verdict;
use keyloom::map::{Handle, Kind};
use keyloom::{
    ActionEvent, ActionId, Button, Change, Control, Device, Mapper, Plane, Time, Vector,
};
use std::collections::VecDeque;

/// How many lines the log keeps.
const LOG_LINES: usize = 200;
const TILE_HEIGHT: f32 = 25.0;
const LINE_HEIGHT: f32 = 15.0;

/// A developer's live view of a [`Mapper`]: devices, contexts, actions, and a log that says why each
/// press did or did not fire. What the player types as text, with keys or on an on-screen keyboard,
/// stays out of it.
///
/// ```
/// # fn frame(ui: &mut egui::Ui, input: &mut keyloom::Mapper, inspector: &mut keyloom_egui::Inspector) {
/// let now = keyloom::Time::now();
/// while let Some(event) = input.next_event(now) {
///     inspector.log(input, event);
/// }
/// input.update(now);
/// inspector.show(ui, input);
/// # }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Inspector {
    log: VecDeque<Line>,
    /// Controls that went down as text, and may still be down now that typing has ended.
    typed: Vec<Control>,
}

#[derive(Clone, Debug)]
struct Line {
    time: Time,
    /// A control, or what happened to an action.
    subject: String,
    text: String,
    tone: Tone,
}

#[derive(Clone, Copy, Debug)]
enum Tone {
    Started,
    Fired,
    Held,
    Quiet,
}

impl Inspector {
    /// An inspector with an empty log.
    pub fn new() -> Inspector {
        Inspector::default()
    }

    /// Adds one of the mapper's events to the log. Without this, the log has presses alone.
    pub fn log(&mut self, input: &mut Mapper, event: ActionEvent) {
        self.log_presses(input);
        let tone = match event.change {
            Change::Start => Tone::Started,
            Change::Cancel => Tone::Held,
            Change::End | Change::Repeat => Tone::Quiet,
            // The actions' tiles show these, which would flood the log.
            Change::Value(_) | Change::Motion(_) => return,
        };
        let text = input.map().name(event.action).into();
        self.push(Line { time: event.time, subject: event.change.to_string(), text, tone });
    }

    /// Draws it, filling `ui`. It turns [`Mapper::set_explaining`] on, and takes the explanations.
    pub fn show(&mut self, ui: &mut Ui, input: &mut Mapper) {
        self.log_presses(input);
        self.typed.retain(|&key| input.held_controls().any(|(_, held)| held == key));
        heading(ui, "DEVICES");
        self.device(ui, input, Device::KEYBOARD, "Keyboard and mouse");
        for (pad, info) in input.pads() {
            self.device(ui, input, *pad, &format!("Pad {} · {:?}", pad.number(), info.family));
        }
        if input.pads().is_empty() {
            ui.weak("No pad is plugged in.");
        }
        heading(ui, "CONTEXTS");
        contexts(ui, input);
        heading(ui, "ACTIONS");
        actions(ui, input);
        heading(ui, "EVENTS");
        self.events(ui);
    }

    fn log_presses(&mut self, input: &mut Mapper) {
        input.set_explaining(true);
        for press in input.take_explanations() {
            if press.typed {
                self.typed.push(press.control);
                continue;
            }
            let line = |text, tone| Line {
                time: press.time,
                subject: press.control.to_string(),
                text,
                tone,
            };
            if press.reasons.is_empty() {
                self.push(line("is not bound".into(), Tone::Quiet));
            }
            // Where a binding was in the running, those of inactive contexts are beside the point.
            let contested = press.reasons.iter().any(|it| it.verdict != Verdict::Inactive);
            // With input off, every binding has the same story.
            let off = press.reasons.first().is_some_and(|it| it.verdict == Verdict::Unfocused);
            for reason in press.reasons.iter().take(if off { 1 } else { usize::MAX }) {
                let tone = match reason.verdict {
                    Verdict::Inactive if contested => continue,
                    Verdict::Fires => Tone::Fired,
                    _ => Tone::Held,
                };
                self.push(line(reason.display(input.map()).to_string(), tone));
            }
        }
    }

    fn push(&mut self, line: Line) {
        self.log.truncate(LOG_LINES - 1);
        self.log.push_front(line);
    }

    fn device(&self, ui: &mut Ui, input: &Mapper, device: Device, name: &str) {
        let colors = Colors::of(ui);
        let hidden = |control: Control| {
            input.is_suspended()
                || control.is_key() && input.is_typing()
                || self.typed.contains(&control)
        };
        let held = input.held_controls().filter(|&(on, control)| on == device && !hidden(control));
        let mut held: Vec<Control> = held.map(|(_, control)| control).collect();
        held.sort_unstable();
        let held: Vec<String> = held.iter().map(Control::to_string).collect();

        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 36.0), Sense::hover());
        response.widget_info(|| label(format!("{name}: {}", held.join(" "))));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 8.0, colors.card);
        let in_use = input.last_device() == Some(device);
        let lamp = if in_use { colors.accent } else { colors.button };
        painter.circle_filled(rect.left_center() + vec2(14.0, 0.0), 4.0, lamp);
        let mut free = rect.shrink2(vec2(6.0, 7.0)).with_min_x(rect.left() + 26.0);
        let font = FontId::proportional(13.0);
        free.min.x =
            paint::line(&painter, free, Align2::LEFT_CENTER, name, font, colors.text).max.x;
        if device != Device::KEYBOARD {
            for stick in [Plane::RightStick, Plane::LeftStick] {
                let centre = free.right_center() - vec2(14.0, 0.0);
                // A stick can work the on-screen keyboard.
                let at =
                    if input.is_suspended() { keyloom::Vec2::ZERO } else { input.position(stick) };
                paint::dial(&painter, centre, 14.0, at, colors);
                free.max.x -= 33.0;
            }
        }
        for control in &held {
            let galley =
                painter.layout_no_wrap(control.clone(), FontId::monospace(11.0), colors.accent);
            let chip = free.with_min_x(free.right() - galley.size().x - 14.0);
            if chip.left() > free.left() {
                painter.rect_filled(chip, 5.0, colors.chosen);
                painter.galley(chip.center() - galley.size() / 2.0, galley, colors.accent);
                free.max.x = chip.left() - 4.0;
            }
        }
    }

    fn events(&self, ui: &mut Ui) {
        let colors = Colors::of(ui);
        let log = egui::Frame::new().fill(colors.well).corner_radius(8.0).inner_margin(8.0);
        log.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ScrollArea::vertical().id_salt("events").auto_shrink(false).show(ui, |ui| {
                self.log.iter().for_each(|line| line.show(ui, colors));
            });
        });
    }
}

impl Line {
    fn show(&self, ui: &mut Ui, colors: Colors) {
        let row =
            Rect::from_min_size(ui.next_widget_position(), vec2(ui.available_width(), LINE_HEIGHT));
        if row.top() > ui.clip_rect().bottom() {
            // One line is a good enough guess for the scroll bar.
            return ui.add_space(LINE_HEIGHT + ui.spacing().item_spacing.y);
        }
        let (subject, text) = match self.tone {
            Tone::Started => (colors.accent, colors.accent),
            Tone::Fired => (colors.strong, colors.text),
            Tone::Held => (colors.warning, colors.warning),
            Tone::Quiet => (colors.weak, colors.weak),
        };
        let painter = ui.painter().clone();
        let write = |from: f32, text: &str, font, color| {
            paint::line(&painter, row.with_min_x(from), Align2::LEFT_CENTER, text, font, color)
                .right()
                + 8.0
        };
        let time = format!("{:6.2}", self.time.as_secs_f64());
        let x = write(row.left(), &time, FontId::monospace(10.0), colors.weak);
        let x = write(x, &self.subject, FontId::monospace(11.0), subject).max(x + 76.0);
        let galley =
            painter.layout(self.text.clone(), FontId::proportional(12.0), text, row.right() - x);
        let size = vec2(row.width(), galley.size().y.max(LINE_HEIGHT));
        painter.galley(egui::pos2(x, row.top()), galley, text);
        let response = ui.allocate_response(size, Sense::hover());
        response.widget_info(|| label(format!("{}: {}", self.subject, self.text)));
    }
}

fn label(text: impl ToString) -> WidgetInfo {
    WidgetInfo::labeled(Role::Label, true, text)
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).size(11.0).extra_letter_spacing(1.5).weak());
}

fn contexts(ui: &mut Ui, input: &Mapper) {
    let colors = Colors::of(ui);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for (id, context) in input.map().contexts() {
            let (state, fill, color) = match (input.is_visible(id), input.is_active(id)) {
                (true, _) => ("visible", colors.chosen, colors.accent),
                (false, true) => ("active, but hidden", colors.card, colors.warning),
                (false, false) => ("not active", colors.card, colors.weak),
            };
            let font = FontId::proportional(12.5);
            let galley = ui.painter().layout_no_wrap(context.name.clone(), font, color);
            let (rect, response) =
                ui.allocate_exact_size(vec2(galley.size().x + 18.0, 22.0), Sense::hover());
            ui.painter().rect_filled(rect, 11.0, fill);
            ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
            response.widget_info(|| label(format!("{}: {state}", context.name)));
            response.on_hover_text(format!("{state}; priority {}", context.priority));
        }
    });
}

/// The actions of the visible contexts, two abreast.
fn actions(ui: &mut Ui, input: &Mapper) {
    let map = input.map();
    let ids = map.actions().map(|(id, _)| id);
    let ids: Vec<ActionId> = ids.filter(|&id| input.is_visible(map.context_of(id))).collect();
    // A fixed height, or the log would jump whenever a context changes.
    let height =
        (ui.available_height() * 0.52).min(9.0 * (TILE_HEIGHT + ui.spacing().item_spacing.y));
    let area = ScrollArea::vertical().id_salt("actions").auto_shrink(false).max_height(height);
    area.show_rows(ui, TILE_HEIGHT, ids.len().div_ceil(2), |ui, rows| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        for pair in ids.chunks(2).take(rows.end).skip(rows.start) {
            ui.horizontal(|ui| pair.iter().for_each(|&id| tile(ui, input, id, width)));
        }
    });
}

fn tile(ui: &mut Ui, input: &Mapper, id: ActionId, width: f32) {
    let colors = Colors::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, TILE_HEIGHT), Sense::hover());
    let action = &input.map()[id];
    let (mut progress, mut at) = (0.0, keyloom::Vec2::ZERO);
    let (glow, state) = if action.kind == Kind::Button {
        let button = input.button(Button::from_id(id));
        progress = if button.down { 0.0 } else { input.hold_progress(Button::from_id(id)) };
        // It fades, so that a press shorter than a frame is seen.
        // One that was never pressed has been idle since about the start.
        let was_pressed = button.idle + Time::from_millis(100) < input.now();
        let afterglow = if was_pressed { 1.0 - button.idle.as_secs_f32() * 2.0 } else { 0.0 };
        match button.down {
            true => (1.0, format!("{:.1} s", button.held.as_secs_f64())),
            false if progress > 0.0 => (0.0, format!("{:.0}%", progress * 100.0)),
            false => (afterglow.max(0.0), String::new()),
        }
    } else {
        at = input.value(Vector::from_id(id));
        let y = if action.kind == Kind::Axis { String::new() } else { format!(" {:+.2}", at.y) };
        (f32::from(at != keyloom::Vec2::ZERO), format!("{:+.2}{y}", at.x))
    };
    response.widget_info(|| label(format!("{} {state}", input.map().name(id))));

    let painter = ui.painter();
    let edge = Stroke::new(1.0, colors.accent.gamma_multiply(glow * 0.7));
    let fill = colors.card.lerp_to_gamma(colors.chosen, glow);
    painter.rect(rect, 6.0, fill, edge, StrokeKind::Inside);
    let mut state_color = if glow > 0.0 { colors.accent } else { colors.weak };
    if progress > 0.0 {
        let done = rect.with_max_x(rect.left() + rect.width() * progress);
        painter.rect_filled(done, 6.0, colors.warning.gamma_multiply(0.25));
        state_color = colors.warning;
    }
    let mut free: Rect = rect.shrink2(vec2(9.0, 0.0));
    if action.kind != Kind::Button {
        paint::dial(painter, rect.right_center() - vec2(15.0, 0.0), 10.0, at, colors);
        free.max.x -= 22.0;
    }
    let font = FontId::monospace(10.5);
    free.max.x = paint::line(painter, free, Align2::RIGHT_CENTER, &state, font, state_color).min.x;
    let color: Color32 = colors.text.lerp_to_gamma(colors.strong, glow);
    paint::line(
        painter,
        free,
        Align2::LEFT_CENTER,
        &action.name,
        FontId::proportional(13.0),
        color,
    );
}
