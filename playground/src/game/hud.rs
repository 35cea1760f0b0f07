//! What lies over the arena: prompts, rings for holds, the pause menu and the chat line.

use super::{art, controls::Actions, tape::Tape, world, world::World};
use egui::emath::TSTransform;
use egui::{
    Align, Align2, Button, Color32, FontId, Frame, Layout, Pos2, Rect, RichText, Stroke, TextEdit,
    Ui, UiBuilder, vec2,
};
use keyloom::{ActionEvent, ActionId, Binding, Change, Mapper, Time};
use keyloom_egui::Keycaps;
use keyloom_playground::theme::{AMBER, BACKDROP, CORAL, PANEL, RAISED, TEAL, TEXT};

/// What the player can ask of the program.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Resume,
    Controls,
    Record,
    Replay,
    Quit,
}

const MENU: [Choice; 5] =
    [Choice::Resume, Choice::Controls, Choice::Record, Choice::Replay, Choice::Quit];
const SMOKE: Color32 = Color32::from_rgba_premultiplied(11, 14, 22, 220);

#[derive(Default)]
pub struct Hud {
    /// For the game to take and carry out.
    pub choice: Option<Choice>,
    item: usize,
    /// The chat line's text.
    pub draft: String,
    /// What opens a fitted device's pop-up menu.
    pub more: Option<Binding>,
    /// The chat line was open when the last frame ended.
    chatting: bool,
    sent: bool,
    /// Of a line that was just sent, for the log, which must not have the text.
    pub sent_length: Option<usize>,
    said: Passing,
    notice: Passing,
}

/// Text that shows for a few seconds.
#[derive(Default)]
struct Passing {
    text: String,
    until: Time,
}

impl Passing {
    fn new(text: &str) -> Passing {
        Passing { text: text.into(), until: Time::now() + Time::from_millis(4000) }
    }

    fn text(&self) -> Option<&str> {
        (Time::now() < self.until && !self.text.is_empty()).then_some(&self.text)
    }
}

impl Hud {
    pub fn announce(&mut self, text: &str) {
        self.notice = Passing::new(text);
    }

    /// `live` is false for a replay's events, which must not choose for the player.
    pub fn on_event(&mut self, event: ActionEvent, actions: &Actions, live: bool) {
        let Actions { foot, general, menu, chat, .. } = *actions;
        if !matches!(event.change, Change::Start | Change::Repeat) {
            return;
        }
        match event.action {
            it if it == general.pause => self.item = 0,
            it if it == menu.up => self.item = (self.item + MENU.len() - 1) % MENU.len(),
            it if it == menu.down => self.item = (self.item + 1) % MENU.len(),
            it if it == menu.accept && live => self.choice = Some(MENU[self.item]),
            it if it == chat.send => self.sent = true,
            it if it == general.greet => self.said = Passing::new("Hello there!"),
            it if it == general.cheer => self.said = Passing::new("Not one press lost!"),
            it if it == general.taunt => self.said = Passing::new("Is that all you have?"),
            it if it == foot.nova => self.announce("Combo: Nova!"),
            _ => {}
        }
    }

    /// `view` takes the arena to the screen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: TSTransform,
        tape: &mut Tape,
        live: &mut Mapper,
        actions: &Actions,
        world: &World,
    ) {
        let arena = view * Rect::from_min_size(Pos2::ZERO, world::SIZE);
        let Actions { foot, car, general, tools, .. } = *actions;
        let status = match &tape.replay {
            Some((_, at)) => Some((
                TEAL,
                format!("Replay  {:.1} of {:.1} s", at.as_secs_f64(), tape.length.as_secs_f64()),
            )),
            None => live.is_recording().then(|| (CORAL, format!("Recording  {:.1} s", world.time))),
        };
        let recording = live.is_recording();
        let input = &*tape.shown(live);

        title(ui, arena, world);
        if let Some((color, text)) = status {
            bubble(ui, "status", arena.right_top() + vec2(-14.0, 54.0), Align2::RIGHT_TOP, |ui| {
                ui.colored_label(color, text);
            });
        }
        let tools: [ActionId; 3] =
            [tools.record.into(), tools.replay.into(), tools.controls.into()];
        if tools.iter().any(|&action| input.prompt(action).is_some()) {
            bubble(ui, "tools", arena.right_top() + vec2(-14.0, 14.0), Align2::RIGHT_TOP, |ui| {
                prompts(ui, input, &tools);
            });
        }
        bubble(
            ui,
            "prompts",
            arena.center_bottom() - vec2(0.0, 12.0),
            Align2::CENTER_BOTTOM,
            |ui| {
                let list: Vec<ActionId> = match world.driving {
                    true => vec![
                        car.steer.into(),
                        car.throttle.into(),
                        car.boost.into(),
                        car.get_out.into(),
                    ],
                    false => vec![
                        foot.walk.into(),
                        foot.fire.into(),
                        foot.dash.into(),
                        foot.shock_wave.into(),
                    ],
                };
                prompts(ui, input, &list);
                prompts(ui, input, &[general.chat.into(), general.pause.into()]);
                if let Some(more) = &self.more {
                    ui.add(Keycaps(&input.layout().prompt(more)));
                    ui.label("More");
                }
            },
        );

        let hero = view * world.hero.at;
        ring(ui, hero, 34.0 * view.scaling, input.hold_progress(foot.shock_wave));
        // Bubbles lie over the menu, and these two go wherever the player does.
        let paused = input.is_active(actions.menu);
        if !paused && !world.driving && world.is_near_car() {
            let at = view * world.car.at;
            ring(ui, at, 54.0 * view.scaling, input.hold_progress(foot.drive));
            bubble(ui, "car", at + vec2(0.0, 62.0 * view.scaling), Align2::CENTER_TOP, |ui| {
                prompts(ui, input, &[foot.drive.into()]);
            });
        }
        if let Some(text) = self.said.text().filter(|_| !paused) {
            bubble(ui, "said", hero - vec2(0.0, 44.0), Align2::CENTER_BOTTOM, |ui| {
                ui.label(text);
            });
        }
        if let Some(text) = self.notice.text() {
            bubble(ui, "notice", arena.center_top() + vec2(0.0, 76.0), Align2::CENTER_TOP, |ui| {
                ui.label(RichText::new(text).size(16.0).color(AMBER));
            });
        }
        self.chat(ui, arena, input, actions);
        if paused && !input.is_suspended() {
            self.menu(ui, arena, recording);
        }
    }

    /// The line opens a frame late and closes a frame late. So it misses the key that opened it,
    /// and gets every letter that came before the key that closed it.
    fn chat(&mut self, ui: &mut Ui, arena: Rect, input: &Mapper, actions: &Actions) {
        // While the mapper is suspended, the on-screen keyboard has the text.
        if self.chatting && !input.is_suspended() {
            let at = arena.center_bottom() - vec2(0.0, 60.0);
            bubble(ui, "chat", at, Align2::CENTER_BOTTOM, |ui| {
                let line = TextEdit::singleline(&mut self.draft).hint_text("Say something");
                ui.add(line.char_limit(80).desired_width(360.0)).request_focus();
                prompts(ui, input, &[actions.chat.send.into(), actions.chat.cancel.into()]);
            });
        }
        if std::mem::take(&mut self.sent) {
            self.said = Passing::new(&self.draft);
            self.sent_length = Some(self.draft.chars().count());
        }
        self.chatting = input.is_active(actions.chat);
        if !self.chatting {
            self.draft.clear();
        }
    }

    fn menu(&mut self, ui: &mut Ui, arena: Rect, recording: bool) {
        ui.painter().rect_filled(arena, 0.0, BACKDROP.gamma_multiply(0.7));
        let card =
            Rect::from_center_size(arena.center(), vec2(300.0, 92.0 + 45.0 * MENU.len() as f32));
        ui.painter().rect(card, 14.0, PANEL, Stroke::new(1.0, RAISED), egui::StrokeKind::Inside);
        let layout = Layout::top_down_justified(Align::Center);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card.shrink(24.0)).layout(layout));
        ui.label(RichText::new("Paused").size(26.0));
        ui.add_space(12.0);
        for (n, choice) in MENU.into_iter().enumerate() {
            let text = match choice {
                Choice::Resume => "Resume",
                Choice::Controls => "Controls",
                Choice::Record if recording => "Stop recording",
                Choice::Record => "Restart and record",
                Choice::Replay => "Replay",
                Choice::Quit => "Quit",
            };
            // Keyloom works this menu, so egui's own keyboard focus stays out of it.
            let button = Button::new(RichText::new(text).size(16.0)).sense(egui::Sense::CLICK);
            if ui.add(button.selected(n == self.item).min_size(vec2(0.0, 40.0))).clicked() {
                (self.item, self.choice) = (n, Some(choice));
            }
        }
    }
}

fn title(ui: &Ui, arena: Rect, world: &World) {
    let (painter, at) = (ui.painter(), arena.left_top() + vec2(20.0, 12.0));
    let name =
        painter.text(at, Align2::LEFT_TOP, "Keyloom", FontId::proportional(28.0), Color32::WHITE);
    let gun = if world.spread { "spread gun" } else { "rapid gun" };
    let text = format!("{} drones down · {gun}", world.score);
    painter.text(name.left_bottom(), Align2::LEFT_TOP, text, FontId::proportional(13.0), TEAL);
}

/// A row of widgets on a dark pill, with its `pivot` at `at`.
fn bubble(ui: &Ui, id: &str, at: Pos2, pivot: Align2, row: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(ui.scope_id().with(id)).order(egui::Order::Background);
    area.fixed_pos(at).pivot(pivot).interactable(id == "chat").show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let pill = Frame::new().fill(SMOKE).corner_radius(10.0).inner_margin(vec2(10.0, 6.0));
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().item_spacing.x = 6.0;
        pill.show(ui, |ui| ui.horizontal(row));
    });
}

/// How to work each action on the device that the player last used.
fn prompts(ui: &mut Ui, input: &Mapper, actions: &[ActionId]) {
    for &action in actions {
        let Some(prompt) = input.prompt(action) else { continue };
        ui.add(Keycaps(&prompt));
        ui.colored_label(TEXT, input.map()[action].title());
        ui.add_space(4.0);
    }
}

/// A ring that fills as a hold nears its end.
fn ring(ui: &Ui, centre: Pos2, radius: f32, progress: f32) {
    if progress > 0.0 && progress < 1.0 {
        ui.painter().circle_stroke(centre, radius - 3.5, Stroke::new(7.0, SMOKE));
        ui.painter().line(art::arc(centre, radius, progress), Stroke::new(4.0, AMBER));
    }
}
