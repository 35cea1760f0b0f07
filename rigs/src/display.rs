use std::cell::OnceCell;
use std::path::Path;
use std::process::Command;

use crate::{Program, wait_until};

/// A 1280 by 800 X server with no window manager. Dropping it stops the server.
///
/// Keys are named as xdotool names them: by what they type (`"space"`, `"ctrl+s"`), or by
/// position as the evdev code plus 8 (`"25"` is where W is on a US keyboard).
pub struct Display {
    name: String,
    /// Owns the window that takes the focus in [`Display::blur`].
    bystander: OnceCell<Program>,
    server: Program,
}

/// A window on a [`Display`].
#[derive(Clone, Debug)]
pub struct Window(String);

impl Window {
    /// The window's id, as xdotool takes it.
    pub fn id(&self) -> &str {
        &self.0
    }
}

impl Display {
    /// Starts a server on a free display number.
    pub fn start() -> Self {
        let options = "-displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24";
        let mut server = Program::spawn(Command::new("Xvfb").args(options.split(' ')));
        Self { name: format!(":{}", server.line()), bystander: OnceCell::new(), server }
    }

    /// Starts a program on this display, at one pixel to the point.
    pub fn spawn(&self, command: &mut Command) -> Program {
        command.env("DISPLAY", &self.name).env("WINIT_X11_SCALE_FACTOR", "1");
        Program::spawn(command.env_remove("WAYLAND_DISPLAY"))
    }

    /// Waits for a window to be shown whose title matches this regular expression.
    pub fn window(&self, title: &str) -> Window {
        wait_until(&format!("a window named {title}"), || {
            let found = self.run("xdotool", &["search", "--onlyvisible", "--name", title]).ok()?;
            found.lines().next().map(|id| Window(id.to_owned()))
        })
    }

    /// Gives a window the keyboard.
    pub fn focus(&self, window: &Window) {
        self.xdotool(&["windowfocus", "--sync", window.id()]);
    }

    /// Takes the keyboard away, by giving it to a small window in the bottom right corner.
    pub fn blur(&self) {
        let options = ["-title", "bystander", "-geometry", "20x20-0-0", "."];
        self.bystander.get_or_init(|| self.spawn(Command::new("xmessage").args(options)));
        self.focus(&self.window("^bystander$"));
    }

    /// Presses and releases a key.
    pub fn key(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    /// Presses a key and holds it.
    pub fn key_down(&self, key: &str) {
        self.xdotool(&["keydown", key]);
    }

    /// Lets go of a key.
    pub fn key_up(&self, key: &str) {
        self.xdotool(&["keyup", key]);
    }

    /// Puts the pointer at a pixel of a window. Programs get no raw motion from this, only from
    /// xdotool's `mousemove_relative`.
    pub fn point_at(&self, window: &Window, x: u32, y: u32) {
        self.xdotool(&["mousemove", "--window", window.id(), &x.to_string(), &y.to_string()]);
    }

    /// Clicks a mouse button: 1 is left, 2 middle and 3 right. 4 and 5 turn the wheel up and down,
    /// which winit reports as two notches.
    pub fn click(&self, button: u8) {
        self.xdotool(&["click", &button.to_string()]);
    }

    /// Switches the keyboard layout, such as to `"fr"`.
    pub fn layout(&self, name: &str) {
        // xdotool's keyboard brings a US layout with it when first used, so use it first.
        self.key("Shift_R");
        self.run("setxkbmap", &[name]).unwrap_or_else(|error| panic!("{error}"));
    }

    /// Saves a picture of the whole screen as PNG.
    pub fn screenshot(&self, path: impl AsRef<Path>) {
        let target = format!("png:{}", path.as_ref().display());
        self.run("import", &["-window", "root", &target]).unwrap_or_else(|error| panic!("{error}"));
    }

    /// Runs any xdotool command and returns its output.
    pub fn xdotool(&self, args: &[&str]) -> String {
        self.run("xdotool", args).unwrap_or_else(|error| panic!("{error}"))
    }

    fn run(&self, tool: &str, args: &[&str]) -> Result<String, String> {
        let output = Command::new(tool).args(args).env("DISPLAY", &self.name).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
        if output.status.success() {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        } else {
            Err(format!("{tool} {args:?} failed: {}", String::from_utf8_lossy(&output.stderr)))
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked to stop, the server removes its socket; killed outright, it would leave it behind.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        self.server.wait();
    }
}
