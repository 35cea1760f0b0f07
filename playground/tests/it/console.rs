//! The playground's drop-down console, worked by real key presses.

use crate::playground::{open, world};
use keyloom_rigs::Display;

#[test]
#[ignore = "needs Xvfb"]
fn window_keybind_binds_the_next_key_which_then_runs_its_command() {
    let (display, settings) = (Display::start(), tempfile::tempdir().unwrap());
    let (mut game, _) = open(&display, settings.path(), &[]);
    let enter = |line| {
        display.xdotool(&["type", line]);
        display.key("Return");
    };

    display.key("grave");
    game.wait_for("console Try `help`");
    // A line that held the opening key would be refused. Its letters and space are not the game's.
    display.xdotool(&["type", "keybind shoc"]);
    display.xdotool(&["key", "Tab", "Return"]);
    let typing = game.wait_for("console Press a key").join("\n");
    assert!(!typing.contains("on_foot"), "{typing}");
    display.key("n");
    game.wait_for("console N = shockWave");

    // The key that was bound is not on the line, and Up brings the last one back.
    enter("say hi");
    game.wait_for("console hi");
    display.xdotool(&["key", "Up", "Up", "Return"]);
    game.wait_for("console Press a key");
    display.key("Escape");
    game.wait_for("console nothing was bound");
    enter("help");
    game.wait_for("console quit");
    display.key("grave");
    game.wait_for("console closed");
    display.key("n");
    game.wait_for("on_foot.shock_wave start");

    // The binding outlives the program, and what commands do is replayed exactly.
    drop(game);
    let (mut game, _) = open(&display, settings.path(), &[]);
    display.key("F5");
    game.wait_for("tools.record start");
    display.key("n");
    game.wait_for("on_foot.shock_wave start");
    display.key("grave");
    game.wait_for("console Try `help`");
    enter("dash | nova");
    game.wait_for("on_foot.nova start");
    display.key("Escape");
    assert!(!game.wait_for("console closed").join("\n").contains("pause"));
    display.key("F5");
    let recorded = world(&mut game, "recorded");
    display.key("F6");
    assert_eq!(world(&mut game, "replayed"), recorded);
}
