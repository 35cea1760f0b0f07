//! The frame: ticks of the game, then its picture and the panels.

mod art;
mod console;
mod controls;
mod device;
mod hud;
mod tape;
mod world;

use crate::Options;
use console::DropDown;
use controls::Actions;
use device::Fitted;
use egui::emath::TSTransform;
use egui::{CentralPanel, Frame, Panel, Pos2, Rect, Ui, ViewportCommand};
use hud::{Choice, Hud};
use keyloom::adapter::Sink;
use keyloom::script::Script;
use keyloom::{ActionEvent, Change, Class, Event, Input, Key, Map, Mapper, Profiles, Time};
use keyloom_egui::{ControlsDialog, Inspector, show_keyboard, show_popup};
use keyloom_fit::Hardware;
use keyloom_fit::screen::{ScreenKeyboard, Stroke};
use keyloom_playground::{App, Pads};
use std::error::Error;
use tape::Tape;
use world::World;

/// The game runs in fixed ticks on the mapper's clock, so a replay is exact at any frame rate.
const TICK: Time = Time::from_micros((world::STEP * 1e6) as u64);
const INSTANT: Time = Time::from_micros(1);
/// After a longer wait, such as a laptop's sleep, the game does not catch up.
const LONGEST_LAG: Time = Time::from_millis(5000);

/// The room that the prompts and the inspector need. A smaller window shows everything smaller.
const LEAST_SIZE: egui::Vec2 = egui::vec2(1120.0, 520.0);

pub struct Playground {
    input: Mapper,
    actions: Actions,
    profiles: Profiles,
    dialog: ControlsDialog,
    /// For chatting with a pad.
    keyboard: ScreenKeyboard,
    fitted: Option<Fitted>,
    world: World,
    /// The time of the last tick.
    clock: Time,
    tape: Tape,
    hud: Hud,
    console: DropDown,
    inspector: Inspector,
    /// From the window's pixels to the arena.
    from_pixels: TSTransform,
    mouse_in_arena: bool,
    log: bool,
}

impl Playground {
    pub fn new(options: Options) -> Result<Playground, Box<dyn Error>> {
        let mut map = Map::new();
        let actions = Actions::declare(&mut map)?;
        let mut input = Mapper::new(map.clone());
        let mut profiles = match &options.settings {
            Some(folder) => Profiles::open_in(map, folder),
            None => Profiles::open(map, "keyloom-playground")?,
        };
        let mut dialog = ControlsDialog::new();
        let hardware = Hardware::builtin(options.device.as_deref().unwrap_or("pad"))?;
        let fitted = options.device.map(|_| {
            dialog.set_hardware(hardware.clone());
            Fitted::new(&hardware, &mut profiles, &mut input)
        });
        let fitted = fitted.transpose()?;
        let mut hud = Hud::default();
        for warning in profiles.apply(&mut input)? {
            eprintln!("warning: {warning}");
            hud.announce("Some of your saved controls could not be used: see the terminal.");
        }
        let keybindings = profiles
            .path(keyloom::profile::Layer::Player)
            .map(|it| it.with_file_name("keybindings.ini"));
        let console = DropDown::new(&mut input, actions, keybindings, options.log)?;
        let recording = options
            .replay
            .map(|path| keyloom::files::read_text(path, Script::MAX_BYTES))
            .transpose()?;
        let mut playground = Playground {
            input,
            actions,
            profiles,
            dialog,
            keyboard: ScreenKeyboard::new(&hardware),
            fitted,
            world: World::new(),
            clock: Time::ZERO,
            tape: Tape::new(recording.unwrap_or_default(), options.record.clone()),
            hud,
            console,
            inspector: Inspector::new(),
            from_pixels: TSTransform::IDENTITY,
            mouse_in_arena: true,
            log: options.log,
        };
        if options.record.is_some() {
            playground.toggle_recording()?;
        } else if !playground.tape.is_blank() {
            playground.toggle_replay()?;
        }
        Ok(playground)
    }

    /// The world steps an instant before the tick ends. So what menus and screens then tell the
    /// mapper has a later time than the step, and comes after it in a replay too.
    fn tick(&mut self) {
        self.advance(TICK - INSTANT);
        self.input.update(self.clock);
        if let Some((replay, elapsed)) = &mut self.tape.replay {
            replay.update(*elapsed);
        }
        let input = self.tape.shown(&mut self.input);
        if !input.is_active(self.actions.menu) && !input.is_suspended() {
            self.actions.on_tick(input, &mut self.world);
        }

        self.advance(INSTANT);
        self.update_screens();
        if self.tape.replay.as_ref().is_some_and(|(replay, _)| replay.is_finished()) {
            self.end_replay();
        }
    }

    /// Moves the clock on, and handles the actions' events on the way.
    fn advance(&mut self, by: Time) {
        self.clock += by;
        while let Some(event) = self.console.next_event(&mut self.input, self.clock, &mut self.hud)
        {
            let tools = self.actions.tools;
            if event.starts(tools.record) {
                self.hud.choice = Some(Choice::Record);
            } else if event.starts(tools.replay) {
                self.hud.choice = Some(Choice::Replay);
            } else if event.starts(tools.controls) {
                self.hud.choice = Some(Choice::Controls);
            }
            if self.tape.replay.is_none() {
                self.on_event(event);
            }
        }
        // A replay has a mapper of its own, which the game reads just as it reads the player's.
        if let Some((_, elapsed)) = &mut self.tape.replay {
            *elapsed += by;
        }
        while let Some(event) = self.tape.replay.as_mut().and_then(|(it, at)| it.next_event(*at)) {
            self.on_event(event);
        }
    }

    /// The screens that read the devices themselves, while the mapper is suspended.
    fn update_screens(&mut self) {
        self.dialog.update(&mut self.input, &mut self.profiles);
        if let Some(fitted) = &mut self.fitted {
            let was_open = fitted.popup.is_open();
            fitted.popup.update(&mut self.input);
            if fitted.popup.is_open() && !was_open {
                self.report("pop-up open");
            }
        }
        let was_open = self.keyboard.is_open();
        let stroke = self.keyboard.update(&mut self.input).pop();
        self.chat_from_keyboard(was_open, stroke);
        let on_pad = self.input.last_device().is_some_and(|device| device.class() == Class::Pad);
        if on_pad && self.input.just_pressed(self.actions.general.chat) && self.input.is_typing() {
            self.keyboard.open(&mut self.input, "");
            self.report("keyboard open");
        }
    }

    fn chat_from_keyboard(&mut self, was_open: bool, stroke: Option<Stroke>) {
        if was_open && !self.keyboard.is_open() {
            let (chat, sent) = (self.actions.chat, stroke.is_some_and(|it| it.key == Key::Enter));
            self.hud.draft = self.keyboard.text().into();
            self.input.inject(if sent { chat.send } else { chat.cancel });
        }
    }

    fn show_screens(&mut self, egui: &egui::Context) {
        let applied = self.dialog.show(egui, &mut self.input, &mut self.profiles);
        if let Some(fitted) = &mut self.fitted {
            if applied {
                fitted.refit(&mut self.profiles, &mut self.input);
            }
            show_popup(egui, &mut fitted.popup, &mut self.input);
            self.hud.more = fitted.fit.menu().cloned();
        }
        let was_open = self.keyboard.is_open();
        let stroke = show_keyboard(egui, &mut self.keyboard, &mut self.input);
        self.chat_from_keyboard(was_open, stroke);
        if applied {
            self.report("applied");
        }
    }

    fn on_event(&mut self, event: ActionEvent) {
        let live = self.tape.replay.is_none();
        let input = self.tape.shown(&mut self.input);
        self.inspector.log(input, event);
        self.actions.on_event(event, input, &mut self.world);
        self.hud.on_event(event, &self.actions, live);
        if self.log && !matches!(event.change, Change::Motion(_)) {
            println!("{} {}", input.map().name(event.action), event.change);
        }
    }

    fn carry_out_choice(&mut self, ui: &Ui) {
        if let Some(Err(error)) = self.hud.choice.take().map(|choice| self.choose(choice, ui)) {
            self.hud.announce(&error.to_string());
        }
    }

    fn choose(&mut self, choice: Choice, ui: &Ui) -> Result<(), Box<dyn Error>> {
        match choice {
            Choice::Resume => self.input.deactivate(self.actions.menu),
            Choice::Controls => {
                self.dialog.open(&mut self.input, &self.profiles);
                self.report("dialog open");
            }
            Choice::Record => self.toggle_recording()?,
            Choice::Replay => self.toggle_replay()?,
            Choice::Quit => ui.send_viewport_cmd(ViewportCommand::Close),
        }
        Ok(())
    }

    fn toggle_recording(&mut self) -> Result<(), Box<dyn Error>> {
        if self.input.is_recording() {
            self.report("recorded");
            return self.tape.append(&self.input.stop_recording());
        }
        self.tape.replay = None;
        self.restart();
        self.tape.record(&mut self.input)
    }

    fn toggle_replay(&mut self) -> Result<(), Box<dyn Error>> {
        if self.input.is_recording() {
            self.toggle_recording()?;
        }
        if self.tape.replay.is_some() {
            self.end_replay();
        } else if self.tape.is_blank() {
            return Err("There is nothing to replay: record something first.".into());
        } else {
            self.tape.play(&self.input)?;
            self.restart();
        }
        Ok(())
    }

    /// The player takes over where the replay stops.
    fn end_replay(&mut self) {
        self.report("replayed");
        self.tape.replay = None;
        self.set_contexts();
    }

    /// Recordings start from a new world, so that they need hold nothing but input.
    fn restart(&mut self) {
        self.world = World::new();
        self.set_contexts();
    }

    fn set_contexts(&mut self) {
        let Actions { foot, car, chat, menu, .. } = self.actions;
        self.input.set_active(foot, !self.world.driving);
        self.input.set_active(car, self.world.driving);
        self.input.deactivate(menu);
        self.input.deactivate(chat);
        self.input.set_typing(false);
    }

    fn report(&self, what: &str) {
        if self.log {
            println!("{what} {}", self.world);
        }
    }

    fn show_arena(&mut self, ui: &mut Ui) {
        let room = ui.max_rect();
        let scale = (room.size() / world::SIZE).min_elem().max(0.01);
        let arena = Rect::from_center_size(room.center(), world::SIZE * scale);
        let view = TSTransform::new(arena.min.to_vec2(), scale);
        self.from_pixels = (TSTransform::from_scaling(ui.pixels_per_point()) * view).inverse();
        self.mouse_in_arena = ui.rect_contains_pointer(room);
        art::draw(&ui.painter_at(arena), view, &self.world);
        self.hud.show(ui, view, &mut self.tape, &mut self.input, &self.actions, &self.world);
        if let Some(length) = self.hud.sent_length.take() {
            self.report(&format!("said {length} characters"));
        }
        self.console.show(ui, arena, &mut self.input, &mut self.hud);
    }
}

impl App for Playground {
    fn sink(&mut self) -> &mut dyn Sink {
        self
    }

    fn frame(&mut self, ui: &mut Ui, pads: &mut Pads) {
        let (now, was_at) = (Time::now(), self.world.hero.at.round());
        if ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.report("focused");
        }
        if now - self.clock > LONGEST_LAG && !self.input.is_recording() {
            self.clock = now - TICK;
        }
        while self.clock + TICK <= now {
            self.tick();
            self.carry_out_choice(ui);
        }
        if let Some(pads) = pads {
            pads.feedback(&self.input);
        }
        if self.world.hero.at.round() != was_at {
            self.report("player");
        }

        let window = ui.ctx().content_rect().size() * ui.ctx().zoom_factor();
        // In steps, since each new size redraws the fonts.
        let zoom = ((window / LEAST_SIZE).min_elem() * 20.0).round() / 20.0;
        ui.ctx().set_zoom_factor(zoom.clamp(0.5, 1.0));

        let panel = Frame::side_top_panel(ui.style()).inner_margin(14.0);
        Panel::right("inspector").exact_size(400.0).resizable(false).frame(panel).show(ui, |ui| {
            ui.heading("Inspector");
            if let Some(fitted) = &self.fitted {
                ui.weak(fitted.to_string());
            }
            self.inspector.show(ui, self.tape.shown(&mut self.input));
        });
        CentralPanel::no_frame().show(ui, |ui| self.show_arena(ui));
        self.show_screens(ui.ctx());

        self.carry_out_choice(ui);
        if let Err(error) = self.tape.append(&self.input.take_recording()) {
            self.hud.announce(&error.to_string());
        }
    }

    fn panel_has_mouse(&self) -> bool {
        !self.mouse_in_arena
    }
}

impl Sink for Playground {
    /// The mapper gets the pointer in the arena's units, so a recording suits any size of window.
    fn push(&mut self, time: Time, mut event: Event) {
        if let Input::Pointer(at) = event.input {
            let at = self.from_pixels * Pos2::new(at.x, at.y);
            event = Event::pointer(at.x, at.y);
        }
        match &self.fitted {
            Some(fitted) => fitted.push(&mut self.input, time, event),
            None => self.input.push(time, event),
        }
    }
}
