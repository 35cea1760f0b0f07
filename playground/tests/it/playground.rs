//! The playground in a real window, worked by real key presses.

use keyloom_rigs::{Display, Program, Window};
use std::{path::Path, process::Command};

fn command(settings: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyloom-playground"));
    command.arg("--log").arg("--settings").arg(settings);
    command
}

pub fn open(display: &Display, settings: &Path, options: &[&str]) -> (Program, Window) {
    let mut game = display.spawn(command(settings).args(options));
    let window = display.window("Keyloom playground");
    display.focus(&window);
    // A key that is down when the focus arrives fires nothing.
    game.wait_for("focused");
    (game, window)
}

/// Reads on until the player's coordinate `name` is as wanted. They start at x=440, y=400.
fn wait_for_player(game: &mut Program, name: &str, wanted: impl Fn(f32) -> bool) {
    game.lines_until("the player to move", |line| {
        let words = line.strip_prefix("player ").unwrap_or_default().split(' ');
        words.filter_map(|word| word.strip_prefix(name)?.parse().ok()).any(&wanted)
    });
}

/// The world as the line that opens with `word` gives it.
pub fn world(game: &mut Program, word: &str) -> String {
    game.wait_for(word).pop().unwrap().replace(word, "")
}

#[test]
#[ignore = "needs Xvfb"]
fn window_keys_move_the_player_who_drives_pauses_and_chats() {
    let (display, settings) = (Display::start(), tempfile::tempdir().unwrap());
    let (mut game, _) = open(&display, settings.path(), &[]);

    display.key_down("e");
    game.wait_for("on_foot.drive start");
    display.key_up("e");
    display.key_down("w");
    game.wait_for("driving.throttle value x=1.000");
    wait_for_player(&mut game, "y=", |y| y < 480.0);
    display.key_up("w");
    display.key("e");
    game.wait_for("driving.get_out start");

    // The letters are text, the space is no dash, and Esc closes the line without pausing.
    for key in ["t", "w", "a", "space", "Escape"] {
        display.key(key);
    }
    let chat = game.wait_for("chat.cancel start").join("\n");
    assert!(!chat.contains("on_foot") && !chat.contains("pause"), "{chat}");

    display.key_down("s");
    wait_for_player(&mut game, "y=", |y| y > 600.0);
    display.key("Escape");
    game.wait_for("general.pause start");
    game.wait_for("on_foot.walk value x=0.000 y=0.000");
    display.key_up("s");

    // The menu wraps round to Quit.
    display.key("Up");
    display.key("Return");
    assert!(game.wait().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn window_a_recording_replays_to_the_same_world_here_and_after_a_restart() {
    let (display, settings) = (Display::start(), tempfile::tempdir().unwrap());
    let file = settings.path().join("run.txt");
    let file = file.to_str().unwrap();
    let (mut game, window) = open(&display, settings.path(), &["--record", file]);

    display.point_at(&window, 600, 200);
    display.key_down("q");
    game.wait_for("on_foot.shock_wave start");
    display.key_up("q");
    display.xdotool(&["key", "--delay", "0", "space", "space", "f"]);
    display.key_down("a");
    wait_for_player(&mut game, "x=", |x| x < 380.0);
    // Resume, in the pause menu, is a command from outside the tick, and A is still down.
    display.key("Escape");
    game.wait_for("general.pause start");
    display.key("Return");
    game.wait_for("on_foot.walk value x=-1.000");
    display.key_up("a");
    display.xdotool(&["key", "t", "z", "Return", "F5"]);
    let recorded = world(&mut game, "recorded");
    assert!(!recorded.contains("score=0"), "the shock wave hits drones: {recorded}");

    display.key("F6");
    assert_eq!(world(&mut game, "replayed"), recorded);
    drop(game);

    let mut game = display.spawn(command(settings.path()).args(["--replay", file]));
    assert_eq!(world(&mut game, "replayed"), recorded);
    assert!(!std::fs::read_to_string(file).unwrap().contains("down Z"), "chat is not recorded");
}

#[test]
fn a_missing_recording_is_an_error_that_names_it() {
    let settings = tempfile::tempdir().unwrap();
    let output = command(settings.path()).args(["--replay", "no-such.txt"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no-such.txt"));
}

#[test]
#[ignore = "needs Xvfb"]
fn window_a_key_bound_in_the_dialog_works_after_a_restart() {
    let (display, settings) = (Display::start(), tempfile::tempdir().unwrap());
    let (mut game, _) = open(&display, settings.path(), &[]);
    display.key("F1");
    game.wait_for("dialog open");
    // Down to Dash, capture J, leave, and apply.
    display.xdotool(&["key", "Down", "Down", "Down", "Return", "j", "Escape", "Return"]);
    let lines = game.wait_for("applied").join("\n");
    assert!(!lines.contains("on_foot"), "the captured press fires nothing: {lines}");
    drop(game);

    let (mut game, _) = open(&display, settings.path(), &[]);
    display.xdotool(&["key", "space", "r"]);
    let lines = game.wait_for("on_foot.swap_gun start").join("\n");
    assert!(!lines.contains("dash"), "the old key is gone: {lines}");
    display.key("j");
    game.wait_for("on_foot.dash start");
}

#[test]
#[ignore = "needs Xvfb"]
fn window_it_can_be_played_on_four_buttons_with_the_pop_up_menu() {
    let (display, settings) = (Display::start(), tempfile::tempdir().unwrap());
    let (mut game, _) = open(&display, settings.path(), &["--device", "four-button"]);
    display.key_down("Right");
    wait_for_player(&mut game, "x=", |x| x > 480.0);
    display.key_up("Right");
    display.key("x");
    game.wait_for("on_foot.fire start");

    // Holding Select opens the menu, whose last entry is above its first. South chooses.
    display.key_down("BackSpace");
    game.wait_for("pop-up open");
    display.key_up("BackSpace");
    display.xdotool(&["key", "Up", "z"]);
    let lines = game.wait_for("tools.replay start").join("\n");
    assert!(!lines.contains("dash") && !lines.contains("y=1.000"), "the menu has the pad: {lines}");
    display.key("z");
    game.wait_for("on_foot.dash start");
}

#[test]
#[ignore = "needs Xvfb"]
fn window_chat_is_sent_from_the_on_screen_keyboard() {
    let (display, settings) = (Display::start(), tempfile::tempdir().unwrap());
    let (mut game, _) = open(&display, settings.path(), &["--device", "four-button"]);
    // Select must be a tap, however slow the machine.
    display.xdotool(&["key", "--delay", "0", "BackSpace"]);
    game.wait_for("keyboard open");
    // Q and W, then round to Enter in the last row.
    display.xdotool(&["key", "z", "Right", "z", "Up", "Up", "Right", "Right", "Right", "z"]);
    let lines = game.wait_for("said 2 characters").join("\n");
    assert!(!lines.contains("on_foot"), "the keyboard has the pad: {lines}");
    display.key("z");
    game.wait_for("on_foot.dash start");
}

#[test]
#[cfg(target_os = "linux")]
fn a_pad_back_end_that_cannot_start_is_only_a_warning() {
    // One spare file descriptor is enough to read the settings, and too few for gilrs.
    let settings = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"exec 3>&-; ulimit -n 4; exec "$0" --settings "$1""#]);
    shell.arg(env!("CARGO_BIN_EXE_keyloom-playground")).arg(settings.path()).env_clear();
    let errors = String::from_utf8(shell.output().unwrap().stderr).unwrap();
    let (_, after) = errors.split_once("warning: pads are off").expect(&errors);
    assert!(after.contains("DISPLAY"), "it goes on to look for a display: {errors}");
}
