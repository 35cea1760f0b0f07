//! The drop-down console: the game's commands, and a view of `keyloom_console` in egui.

use super::{controls::Actions, hud::Choice, hud::Hud};
use egui::{Align2, Color32, Event, FontId, Frame, Key, Rect, RichText, ScrollArea, Stroke, Ui};
use keyloom::map::Context;
use keyloom::{ActionEvent, Button, Mapper, Result, Time};
use keyloom_console::{Call, Command, Console, Keybindings, Mode};
use keyloom_playground::theme::{AMBER, BACKDROP, TEAL, TEXT};
use std::path::PathBuf;

const HEADER: &str = "# Keys bound to commands. `help` in the console lists the commands.\n";
/// Where the closed console names its key: under the game's title.
const HINT: egui::Vec2 = egui::vec2(20.0, 64.0);

enum Order {
    Press(Button),
    Say(String),
    Quit,
}

fn commands(Actions { foot, .. }: Actions) -> [Command<Order>; 7] {
    let press = |name, button, help| Command::new(name, move || Order::Press(button)).help(help);
    [
        press("dash", foot.dash, "Dash ahead"),
        press("fire", foot.fire, "Fire the gun").mode(Mode::OnHold),
        press("nova", foot.nova, "Fire in every direction, with no combo"),
        press("shockWave", foot.shock_wave, "Send out a shock wave, with no wait"),
        press("swapGun", foot.swap_gun, "Take the other gun"),
        Command::new("say <text>", Order::Say).help("Show a message"),
        Command::new("quit", || Order::Quit).help("End the game"),
    ]
}

fn obey(hud: &mut Hud, presses: &mut Vec<Button>) -> impl FnMut(Call<Order>) {
    |mut call| match call.command {
        Order::Press(button) => presses.push(*button),
        Order::Say(text) => {
            hud.announce(text);
            call.print(text);
        }
        Order::Quit => hud.choice = Some(Choice::Quit),
    }
}

pub struct DropDown {
    console: Console<Order>,
    /// The game's buttons that commands have asked for since the last tick.
    presses: Vec<Button>,
    ticked: Time,
    /// Esc closes it only once the mapper has had that key, which would else pause the game.
    closing: bool,
    /// Where the bindings are kept, and what was last saved there.
    file: Option<(PathBuf, Keybindings)>,
    /// The line took keys when the last frame ended.
    listening: bool,
    log: bool,
    /// The last line of the console's that `log` printed.
    logged: String,
}

impl DropDown {
    pub fn new(
        input: &mut Mapper,
        actions: Actions,
        path: Option<PathBuf>,
        log: bool,
    ) -> Result<DropDown> {
        // A key that the player binds here is taken from the game.
        let (mut map, mut context) = (input.map().clone(), Context::new(Console::<Order>::CONTEXT));
        context.priority = 1;
        map.add_context(context)?;
        input.set_map(map)?;

        let mut console = Console::new(commands(actions))?;
        console.print("Try `help`, or `keybind nova` and then a key. Tab completes.");
        let bindings = match path.as_ref().filter(|path| path.exists()) {
            Some(path) => Keybindings::load(path)?,
            None => Keybindings::parse(HEADER)?,
        };
        for warning in console.load(input, bindings.clone())? {
            eprintln!("warning: {warning}");
            console.print(warning);
        }
        if !bindings.entries().iter().any(|it| it.text.to_lowercase().contains("openconsole")) {
            console.bind(input, "Backquote", "openConsole")?;
        }
        let file = path.map(|path| (path, console.keybindings().clone()));
        Ok(DropDown {
            console,
            presses: Vec::new(),
            ticked: Time::ZERO,
            closing: false,
            file,
            listening: false,
            log,
            logged: String::new(),
        })
    }

    /// The mapper's next event, which the console has seen. The last ones of a tick are its own.
    pub fn next_event(
        &mut self,
        input: &mut Mapper,
        now: Time,
        hud: &mut Hud,
    ) -> Option<ActionEvent> {
        let mut event = input.next_event(now);
        if event.is_none() && self.ticked != now {
            self.ticked = now;
            if std::mem::take(&mut self.closing) {
                self.console.set_open(input, false);
            }
            self.console.tick(input, obey(hud, &mut self.presses));
            // Injected presses are recorded, and here they fall in the same tick as in a replay.
            self.presses.drain(..).for_each(|button| _ = input.inject(button));
            event = input.next_event(now);
        }
        self.console.handle(input, event?, obey(hud, &mut self.presses));
        event
    }

    pub fn show(&mut self, ui: &Ui, arena: Rect, input: &mut Mapper, hud: &mut Hud) {
        // Keys from before it opened, and the one that `keybind` took, are not for the line.
        if self.listening {
            for event in ui.input(|it| it.events.clone()) {
                self.edit(event, input, hud);
            }
        }
        self.listening = self.console.is_open() && !self.console.is_waiting();
        self.save();
        let last = self.console.log().last().filter(|_| self.console.is_open()).unwrap_or("closed");
        if self.log && last != self.logged {
            println!("console {last}");
            self.logged = last.into();
        }
        let shown =
            ui.animate_bool_with_time(ui.scope_id().with("drop"), self.console.is_open(), 0.1);
        if shown > 0.0 {
            // Tab and Enter are the line's, and must not work the panel beside it.
            ui.memory_mut(egui::Memory::stop_text_input);
            self.draw(ui, arena, shown);
        } else if let Some(key) = self.console.openers().find_map(|opener| input.prompt(opener)) {
            let (at, font) = (arena.left_top() + HINT, FontId::proportional(13.0));
            let hint = format!("Press [ {} ] for the console", key.text);
            ui.painter().text(at, Align2::LEFT_TOP, hint, font, TEXT.gamma_multiply(0.7));
        }
    }

    fn edit(&mut self, event: Event, input: &mut Mapper, hud: &mut Hud) {
        let console = &mut self.console;
        match event {
            _ if console.is_waiting() => {}
            Event::Text(text) | Event::Paste(text) => console.type_text(input, &text),
            Event::Key { key, pressed: true, .. } if console.is_open() => match key {
                Key::Enter => console.submit(input, obey(hud, &mut self.presses)),
                Key::Tab => console.complete(),
                Key::ArrowUp => console.recall_older(),
                Key::ArrowDown => console.recall_newer(),
                Key::Backspace => _ = console.line_mut().pop(),
                Key::Escape => self.closing = true,
                _ => {}
            },
            _ => {}
        }
    }

    fn save(&mut self) {
        if let Some((path, saved)) = &mut self.file
            && saved != self.console.keybindings()
        {
            saved.clone_from(self.console.keybindings());
            saved.save(path).unwrap_or_else(|error| self.console.print(error));
        }
    }

    /// `shown` is how far it has dropped, from 0 to 1.
    fn draw(&self, ui: &Ui, arena: Rect, shown: f32) {
        let (height, margin) = (arena.height() * 0.36, 12.0);
        let top = arena.left_top() - egui::vec2(0.0, (height + 60.0) * (1.0 - shown));
        let text =
            |text: &str, color: Color32| RichText::new(text).monospace().size(14.0).color(color);
        let area = egui::Area::new(ui.scope_id().with("console")).constrain(false).fixed_pos(top);
        area.show(ui.ctx(), |ui| {
            let frame = Frame::new().fill(BACKDROP.gamma_multiply(0.96)).inner_margin(margin);
            let drawn = frame.show(ui, |ui| {
                ui.set_width(arena.width() - 2.0 * margin);
                ui.spacing_mut().item_spacing.y = 2.0;
                let log = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
                log.min_scrolled_height(height).max_height(height).show(ui, |ui| {
                    for line in self.console.log() {
                        ui.label(text(line, if line.starts_with('>') { TEAL } else { TEXT }));
                    }
                });
                ui.add_space(6.0);
                ui.label(match self.console.is_waiting() {
                    true => text("…", AMBER),
                    false => text(&format!("> {}_", self.console.line()), Color32::WHITE),
                });
            });
            let edge = drawn.response.rect;
            ui.painter().hline(edge.x_range(), edge.bottom(), Stroke::new(2.0, TEAL));
        });
    }
}
