//! The two-player game in a real window. `KEYLOOM_DUEL` names another build of it to try.

use keyloom_rigs::{Display, Program};
use std::{path::Path, process::Command};

fn open(display: &Display, settings: &Path) -> Program {
    let program = std::env::var("KEYLOOM_DUEL").unwrap_or(env!("CARGO_BIN_EXE_duel").into());
    let mut game = display.spawn(Command::new(program).env("XDG_CONFIG_HOME", settings));
    display.focus(&display.window("Keyloom duel"));
    game.wait_for("focused");
    game
}

#[test]
#[ignore = "needs Xvfb"]
fn window_the_second_player_rebinds_and_the_first_is_untouched() {
    let (display, settings) = (Display::start(), tempfile::tempdir().unwrap());
    let mut game = open(&display, settings.path());
    display.key("F2");
    game.wait_for("player 2 opens");
    // The other's Controls key does nothing. Down to Tag, capture J, fail to take the other's
    // Space in its place, and apply.
    display.xdotool(&["key", "F1", "Down", "Return", "j", "Return", "space", "ctrl+s"]);
    let lines = game.wait_for("player 2 saved").join("\n");
    assert!(!lines.contains("misses"), "{lines}");
    drop(game);

    let mut game = open(&display, settings.path());
    display.xdotool(&["key", "Return", "space"]);
    assert_eq!(game.line(), "player 1 misses");
    display.key("j");
    assert_eq!(game.line(), "player 2 misses");
}
