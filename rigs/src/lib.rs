//! Drives a real window on an X server of its own, with Xvfb and xdotool.
//!
//! A test that uses this is `#[ignore]`d and has `window` in its name; `scripts/test window`
//! installs the tools and runs it. Everything here panics on failure, and waits for a condition,
//! never for a fixed time, so that a busy machine only makes a test slower.
//!
//! ```no_run
//! use keyloom_rigs::{Display, example};
//!
//! let display = Display::start();
//! let mut game = display.spawn(&mut example("window"));
//! display.focus(&display.window("Keyloom"));
//! display.key("space");
//! game.wait_for("game.jump start");
//! ```

mod desktop;
mod display;
mod program;

pub use desktop::Desktop;
pub use display::{Display, Window};
pub use program::{Program, example};

use std::time::{Duration, Instant};

/// How long anything may take before the test fails.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// Calls `attempt` until it gives a value. `what` names the thing awaited, for the failure message.
#[track_caller]
pub fn wait_until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
