//! The adventure room, played with a real keyboard and mouse.

use keyloom_rigs::{Display, Program, Window};
use std::process::Command;

struct Room {
    game: Program,
    window: Window,
    display: Display,
}

impl Room {
    fn open() -> Self {
        let display = Display::start();
        let mut game = display.spawn(&mut Command::new(env!("CARGO_BIN_EXE_room")));
        let window = display.window("Keyloom room");
        display.focus(&window);
        game.wait_for("menu closed");
        Self { game, window, display }
    }

    /// Presses a key and waits for its effect. Returns the lines printed, with that one last.
    #[track_caller]
    fn key(&mut self, key: &str, effect: &str) -> Vec<String> {
        self.display.key(key);
        self.game.wait_for(effect)
    }

    /// Moves the mouse to one of the room's pixels, which are three of the window's.
    #[track_caller]
    fn point_at(&mut self, x: u32, y: u32) {
        self.display.point_at(&self.window, x * 3, y * 3);
        self.game.wait_for(&format!("cursor {x} {y}"));
    }

    #[track_caller]
    fn click(&mut self, button: u8, effect: &str) {
        self.display.click(button);
        self.game.wait_for(effect);
    }

    /// Waits for the hero to stop, and says where.
    #[track_caller]
    fn stop(&mut self) -> (u32, u32) {
        let line = self.game.wait_for("hero stands at ").pop().unwrap();
        let (x, y) = line["hero stands at ".len()..].split_once(' ').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    }
}

#[test]
#[ignore = "needs Xvfb: scripts/test window"]
fn window_keys_walk_stop_change_verb_move_the_cursor_and_choose_from_the_menu() {
    let mut room = Room::open();
    // The front of the lawn gives a long clear walk.
    room.point_at(12, 192);
    room.click(1, "hero stands at 12 192");
    room.key("Right", "hero walks Right");
    room.display.key("Right");
    let (x, y) = room.stop();
    assert!(y == 192 && x > 12 && x < 310, "the key, not the edge, must stop him: {x} {y}");

    room.point_at(160, 160);
    room.key("84", "verb Look"); // keypad 5
    let lines =
        [room.key("Up", "cursor 160 140"), room.key("shift+Left", "cursor 158 140")].concat();
    assert!(lines.iter().all(|line| !line.starts_with("hero")), "{lines:?}");
    room.key("Return", "message An old well");
    room.key("Escape", "message closed");
    room.key("Insert", "verb Walk");

    room.key("Escape", "menu Game: Help");
    room.key("Right", "menu Behaviour: SCI0");
    room.key("Down", "menu Behaviour: SCI1");
    room.key("Down", "menu Behaviour: King's Quest 6");
    room.key("Return", "behaviour King's Quest 6");
    room.key("Prior", "cursor 178 120");

    room.display.key("alt+z");
    assert!(room.game.wait().success());
}

#[test]
#[ignore = "needs Xvfb: scripts/test window"]
fn window_the_mouse_walks_picks_icons_and_chooses_from_the_menu() {
    let mut room = Room::open();
    room.point_at(200, 145);
    room.click(1, "hero stands at 200 145");

    room.point_at(97, 215);
    room.click(1, "verb Talk");
    room.point_at(118, 84);
    room.click(1, "real mice");
    room.click(1, "message closed");
    room.click(3, "verb Walk");

    room.point_at(66, 5);
    room.click(1, "menu Behaviour: SCI0");
    room.point_at(66, 15);
    room.click(1, "behaviour SCI0");
    room.point_at(90, 145);
    room.display.click(1);
    assert_eq!(room.stop(), (186, 145), "SCI0 walks straight, into the well");
}

#[test]
#[ignore = "needs Xvfb: scripts/test window"]
fn window_a_german_keyboard_fires_what_it_types() {
    let mut room = Room::open();
    room.display.layout("de");
    // Where a US keyboard types a question mark, this one types `_`. AltGr with Z must not quit.
    room.display.key("shift+61");
    room.display.key("108+29");
    let lines = room.key("F7", "behaviour King's Quest 6");
    assert!(lines.iter().all(|line| !line.starts_with("message")), "{lines:?}");
    room.key("shift+20", "message Walk with the arrows");
}
