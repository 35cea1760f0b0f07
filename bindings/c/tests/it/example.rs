//! Plays the SDL example on a display of its own.

use keyloom_rigs::Display;
use std::{env, fs, process::Command};

#[test]
#[ignore = "needs Xvfb, and the example that `scripts/test c_library` builds"]
fn the_c_library_example_plays_and_keeps_a_rebind() {
    let example = env::var("KEYLOOM_C_EXAMPLE").expect("KEYLOOM_C_EXAMPLE names the built example");
    let (display, settings) = (Display::start(), tempfile::tempdir().unwrap());
    let start = || {
        // SDL logs to standard error.
        let mut command = Command::new("sh");
        command.args(["-c", "exec \"$0\" 2>&1", &example]);
        command.env("XDG_CONFIG_HOME", settings.path()).env("SDL_RENDER_DRIVER", "software");
        let game = display.spawn(&mut command);
        display.focus(&display.window("Coins"));
        // The first key, if it comes with the focus, counts as held and fires nothing.
        display.key("x");
        game
    };

    let mut game = start();
    display.key_down("d");
    game.wait_for("score 1");
    display.key_up("d");
    for key in ["Escape", "Down", "Return"] {
        display.key(key);
    }
    game.wait_for("listening");
    display.key("j");
    game.wait_for("chosen");
    display.key("Escape");
    game.wait_for("playing");
    drop(game);
    let saved = fs::read_to_string(settings.path().join("Keyloom Coins/controls.toml")).unwrap();
    assert!(saved.contains("dash = [\"J\"]"), "{saved}");

    let mut game = start();
    for key in ["space", "Escape"] {
        display.key(key);
    }
    assert!(!game.wait_for("paused").concat().contains("dash"));
    display.key("Escape");
    display.key("j");
    game.wait_for("dash");
}
