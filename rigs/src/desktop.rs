//! What every adapter for a keyboard and mouse must get right.
//!
//! The program under test is an example that takes a map's path, opens a window named `Keyloom`,
//! and prints `focus true`, `focus false`, and a line such as `game.jump start` for each action
//! event. While the pointer is in the window's top 40 pixels, its UI takes all that it is offered.

use crate::{Display, Program, Window, example};

// Positions, as evdev codes plus 8.
const W: &str = "25";
const Z: &str = "52";
const ALT_GR: &str = "108";
const NUMPAD_1: &str = "87";

/// The program, in focus, with the pointer in the middle of its window.
pub struct Desktop {
    game: Program,
    window: Window,
    display: Display,
}

impl Desktop {
    /// Starts the example of this name.
    pub fn start(name: &str) -> Desktop {
        Desktop::with_layout(name, "us")
    }

    /// Starts it with this keyboard layout.
    pub fn with_layout(name: &str, layout: &str) -> Desktop {
        let display = Display::start();
        display.layout(layout);
        let game =
            display.spawn(example(name).arg(concat!(env!("CARGO_MANIFEST_DIR"), "/desktop.toml")));
        let mut desktop = Desktop { game, window: display.window("^Keyloom$"), display };
        desktop.display.point_at(&desktop.window, 200, 200);
        desktop.focus();
        desktop
    }

    fn focus(&mut self) {
        self.display.focus(&self.window);
        self.game.wait_for("focus true");
        // A key that comes with the focus counts as held, so keep the next one well apart from it.
        assert_eq!(self.seen().iter().find(|line| !line.starts_with("look")), None);
        self.send("sleep 0.2");
    }

    /// The actions' lines so far. A click marks where they end, so that none is awaited by time; a
    /// key would stop the repeating of one that is held.
    fn seen(&mut self) -> Vec<String> {
        self.display.click(2);
        let mut lines = self.game.wait_for("game.mark end");
        lines.retain(|line| line.starts_with("game.") && !line.starts_with("game.mark"));
        lines.into_iter().map(|line| line["game.".len()..].to_owned()).collect()
    }

    fn send(&self, xdotool: &str) {
        self.display.xdotool(&xdotool.split(' ').collect::<Vec<_>>());
    }

    #[track_caller]
    fn expect(&mut self, xdotool: &str, lines: &[&str]) {
        self.send(xdotool);
        assert_eq!(self.seen(), lines, "after `{xdotool}`");
    }

    /// Keys, chords, and the keypad apart from the main row.
    pub fn check_keys(mut self) {
        self.expect("key space", &["jump start", "jump end"]);
        self.expect("key ctrl+s", &["save start", "save end"]);
        self.expect("key s", &["back start", "back end"]);
        self.expect(&format!("key {NUMPAD_1}"), &["keypad start", "keypad end"]);
        self.expect(&format!("key shift+{Z}"), &["undo start", "undo end"]);
        self.expect("keydown space sleep 1 keyup space", &["jump start", "jump end"]);
    }

    /// Buttons, motion and the wheel, of which the back end sees `notches` for each click.
    pub fn check_mouse(mut self, notches: usize) {
        self.expect("click 1", &["fire start", "fire end"]);
        self.expect("click 3", &["aim start", "aim end"]);
        self.expect("click 8", &["side start", "side end"]);
        self.expect("click 4", &["next start", "next end"].repeat(notches));
        self.expect("click 5", &["previous start", "previous end"].repeat(notches));
        self.expect("click 7", &["sideways start", "sideways end"].repeat(notches));
        self.expect("mousemove_relative 7 3", &["look motion x=7.000 y=-3.000"]);
    }

    /// A lost focus cancels, and a key that is held when it returns fires nothing.
    pub fn check_focus(mut self) {
        self.expect("keydown g keydown space", &["jump start"]);
        self.display.blur();
        let lines = self.game.wait_for("game.jump");
        assert_eq!(lines.last().map(String::as_str), Some("game.jump cancel"), "{lines:?}");
        // Long enough for the key to be repeating when the focus returns, and to repeat after it.
        self.send("sleep 1");
        self.focus();
        self.expect("sleep 1 keyup space keyup g", &[]);
        self.expect("key space", &["jump start", "jump end"]);
    }

    /// The UI takes presses and the wheel, but a release always gets through.
    pub fn check_ui(mut self) {
        self.expect("keydown space mousedown 1", &["jump start", "fire start"]);
        self.display.point_at(&self.window, 200, 10);
        self.send("keyup space mouseup 1 key s click 3 click 4 keydown g");
        self.display.point_at(&self.window, 200, 200);
        let mut lines = self.seen();
        lines.retain(|line| !line.starts_with("look"));
        assert_eq!(lines, ["jump end", "fire end"]);
        self.expect("sleep 1 keyup g", &[]);
    }

    /// On a French keyboard a position keeps its action, and a letter's action moves with it.
    pub fn check_french(name: &str) {
        let mut desktop = Desktop::with_layout(name, "fr");
        desktop.display.key(W);
        let mut lines = desktop.seen();
        lines.sort();
        assert_eq!(lines, ["forward end", "forward start", "undo end", "undo start"]);
        desktop.expect(&format!("key {Z}"), &[]);
        desktop.expect("key 10", &["one start", "one end"]);
        desktop.expect(&format!("keydown {ALT_GR} sleep 0.3"), &["lean start"]);
        desktop.expect(&format!("keyup {ALT_GR}"), &["lean end"]);
    }
}

/// Declares a test for each of [`Desktop`]'s checks, on the example of this name.
#[macro_export]
macro_rules! desktop_tests {
    ($example:literal, notches: $notches:literal) => {
        $crate::desktop_tests! {
            window_keys: $crate::Desktop::start($example).check_keys(),
            window_mouse: $crate::Desktop::start($example).check_mouse($notches),
            window_focus: $crate::Desktop::start($example).check_focus(),
            window_ui: $crate::Desktop::start($example).check_ui(),
            window_french: $crate::Desktop::check_french($example),
        }
    };
    ($($name:ident: $check:expr,)*) => {$(
        #[test]
        #[ignore = "needs Xvfb and xdotool: run scripts/test window"]
        fn $name() {
            $check
        }
    )*};
}
