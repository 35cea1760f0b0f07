//! An adventure game's room, to try `keyloom-adventure` in. It prints what changes as you play.

mod bars;
mod canvas;
mod game;
mod garden;
mod scenery;

use std::error::Error;

use keyloom::adapter::Sink;
use keyloom::{Map, Mapper, Time};
use keyloom_adventure::{Direction, Handlers, Keymap};
use keyloom_playground::{App, Pads};

use canvas::{Canvas, View};
use game::Game;

const CYCLE: Time = Time::from_micros(16_667);
/// After a longer stall the game carries on from where it was, instead of catching up.
const STALL: Time = Time::from_millis(500);

keyloom::actions! {
    /// A modern game's cursor, beside the kit's own actions.
    struct Pointer {
        aim: Vector = ["Pad.RightStick curve=2"],
        slow: Button = ["Pad.LeftShoulder"] (resume = true),
    }
}

struct Room {
    mapper: Mapper,
    keymap: Keymap,
    pointer: Pointer,
    game: Game,
    handlers: Handlers<'static, Game>,
    started: Time,
    /// When the last cycle ended.
    clock: Time,
    printed: [String; 6],
}

fn main() -> Result<(), Box<dyn Error>> {
    keyloom_playground::run("Keyloom room", [960.0, 690.0], Room::new()?)
}

impl App for Room {
    fn sink(&mut self) -> &mut dyn Sink {
        &mut self.mapper
    }

    fn frame(&mut self, ui: &mut egui::Ui, _: &mut Pads) {
        let view = View::fit(ui.max_rect(), ui.ctx().pixels_per_point());
        let now = Time::now();
        self.clock = self.clock.max(now - STALL);
        while self.clock + CYCLE <= now {
            self.clock += CYCLE;
            self.cycle(view);
        }
        self.print_changes();

        let canvas = Canvas::new(ui.painter(), view);
        let time = (now - self.started).as_secs_f32();
        scenery::draw(&canvas, &self.game.stage, self.game.show_polygons, time);
        bars::draw(&canvas, &self.game);
        ui.ctx().set_cursor_icon(egui::CursorIcon::None);
        if self.game.quit {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

impl Room {
    fn new() -> Result<Self, Box<dyn Error>> {
        let mut map = Map::new();
        Ok(Self {
            keymap: Keymap::declare(&mut map)?,
            pointer: map.declare()?,
            mapper: Mapper::new(map),
            game: Game::new()?,
            handlers: game::handlers(),
            started: Time::now(),
            clock: Time::now(),
            printed: Default::default(),
        })
    }

    fn cycle(&mut self, view: View) {
        while let Some(action) = self.keymap.next_event(&mut self.mapper, self.clock) {
            // The cursor moves first, so that a click lands where the mouse was at that moment.
            self.follow_mouse(view);
            if let Some(event) = self.keymap.translate(&action) {
                self.game.handle(&mut self.handlers, event);
            }
        }
        self.mapper.update(self.clock);
        let (aim, slow) =
            (self.mapper.value(self.pointer.aim), self.mapper.pressed(self.pointer.slow));
        self.game.stage.cursor.steer(aim, slow, CYCLE.into());
        self.follow_mouse(view);
        self.game.cycle();
    }

    fn follow_mouse(&mut self, view: View) {
        let cursor = &mut self.game.stage.cursor;
        cursor.follow_mouse(self.mapper.pointer().map(|pixel| view.to_room(pixel)));
        let bar = self.game.controllers.menu_bar_mut();
        bar.point_at(cursor.position(), bars::menu_spot(bar, cursor.position()));
    }

    fn print_changes(&mut self) {
        let Game { stage, controllers, behaviour, message, .. } = &self.game;
        let (hero, cursor, bar) =
            (stage.hero.position(), stage.cursor.position(), controllers.menu_bar());
        let lines = [
            match stage.hero.heading() {
                Direction::Stop => format!("hero stands at {:.0} {:.0}", hero.x, hero.y),
                heading => format!("hero walks {heading:?}"),
            },
            format!("cursor {:.0} {:.0}", cursor.x, cursor.y),
            format!("verb {}", stage.verb().map_or("none", bars::verb_name)),
            format!("behaviour {}", behaviour.name),
            format!("message {}", message.unwrap_or("closed")),
            match bar.open_menu().map(|menu| &bar.menus()[menu]) {
                Some(menu) => format!("menu {}: {}", menu.title, menu.items[menu.highlighted].text),
                None => "menu closed".to_owned(),
            },
        ];
        for (line, _) in lines.iter().zip(&self.printed).filter(|(new, old)| new != old) {
            println!("{line}");
        }
        self.printed = lines;
    }
}

#[cfg(test)]
mod tests {
    use keyloom::{Event, PadButton, Plane};

    use super::*;

    #[test]
    fn the_right_stick_moves_the_cursor_and_the_shoulder_slows_it() {
        let mut room = Room::new().unwrap();
        let view =
            View::fit(egui::Rect::from_min_size(egui::Pos2::ZERO, [960.0, 690.0].into()), 1.0);
        let mut moved = |event| {
            let from = room.game.stage.cursor.position();
            room.mapper.push(room.clock, event);
            for _ in 0..10 {
                room.clock += CYCLE;
                room.cycle(view);
            }
            assert_eq!(room.game.stage.hero.heading(), Direction::Stop);
            let by = room.game.stage.cursor.position() - from;
            (by.x.round(), by.y.round())
        };
        assert_eq!(moved(Event::set(Plane::RightStick, 0.0, 1.0)), (0.0, -40.0));
        assert_eq!(moved(Event::set(Plane::RightStick, 1.0, 0.0)), (40.0, 0.0));
        assert_eq!(moved(Event::down(PadButton::LeftShoulder)), (10.0, 0.0));
        assert_eq!(moved(Event::set(Plane::RightStick, 0.1, 0.0)), (0.0, 0.0));
    }
}
