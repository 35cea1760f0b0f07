use crate::Game;
use crate::pad::{HAT, Model};
use evdev::{AbsoluteAxisCode as Abs, KeyCode};
use keyloom::PadFamily;

const PAD: &str = r#"
    jump = "Pad.South"
    reload = "Pad.West"
    block = "Pad.LeftShoulder"
    fire = "Pad.RightTrigger"
    up = "Pad.Dpad.Up"
    right = "Pad.Dpad.Right"
    throw = "Pad.East release"
    brake = { kind = "axis", bind = "Pad.LeftTrigger" }
    walk = { kind = "vector", bind = "Pad.LeftStick deadzone=0 outer=1" }
    aim = { kind = "vector", bind = "Pad.RightStick" }
"#;

fn check_named_controls(model: &Model) {
    let mut game = Game::new(PAD);
    let pad = game.plug(model, c"usb-1");
    let info = game.adapter.pads().next().unwrap().info;
    assert_eq!((info.family, info.model), (PadFamily::Xbox, 0x045e_028e));

    for (key, action) in [(0x130, "jump"), (0x133, "reload"), (0x136, "block")] {
        pad.key(KeyCode(key), true);
        pad.key(KeyCode(key), false);
        game.expect(&[&format!("{action} start"), &format!("{action} end")]);
    }
    // The trigger's very first report is a full pull.
    pad.axis(Abs::ABS_RZ, 255);
    pad.axis(Abs::ABS_RZ, 0);
    game.expect(&["fire start", "fire end"]);
    pad.axis(Abs::ABS_Z, 255);
    game.expect(&["brake value x=1.000 y=0.000"]);
    // Well within the dead zone that gilrs would apply.
    pad.axis(Abs::ABS_X, 1638);
    pad.axis(Abs::ABS_Y, -16384);
    game.expect(&["walk value x=0.050 y=0.000", "walk value x=0.050 y=0.500"]);
    pad.axis(Abs::ABS_RY, 32767);
    game.expect(&["aim value x=0.000 y=-1.000"]);
    pad.axis(Abs::ABS_HAT0Y, -1);
    pad.axis(Abs::ABS_HAT0X, 1);
    pad.axis(Abs::ABS_HAT0Y, 1);
    game.expect(&["up start", "right start", "up end"]);
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn a_pad_in_the_database_has_buttons_sticks_and_triggers() {
    check_named_controls(&Model::xbox_360());
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn so_has_one_that_only_its_driver_knows() {
    check_named_controls(&Model { id: [0x045e, 0x028e, 0x9999], ..Model::xbox_360() });
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn unplugging_cancels_what_was_held_even_for_two_pads_at_once() {
    let mut game = Game::new(PAD);
    let pads = [c"usb-1", c"usb-2"].map(|port| game.plug(&Model::xbox_360(), port));
    pads[0].key(KeyCode::BTN_EAST, true);
    pads[0].key(KeyCode::BTN_SOUTH, true);
    game.expect(&["jump start"]);
    pads[1].axis(Abs::ABS_RZ, 255);
    game.expect(&["fire start"]);
    drop(pads);
    game.wait_for_pads(0);
    game.lines.make_contiguous().sort();
    assert_eq!(game.lines, ["fire cancel", "jump cancel"]);
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn a_dpad_that_is_both_a_hat_and_buttons_gives_one_press() {
    let mut model = Model { id: [0x1234, 1, 1], ..Model::xbox_360() };
    model.keys.extend(0x220..=0x223);
    let mut game = Game::new(PAD);
    let pad = game.plug(&model, c"usb-1");
    pad.key(KeyCode::BTN_DPAD_UP, true);
    pad.axis(Abs::ABS_HAT0Y, -1);
    pad.key(KeyCode::BTN_DPAD_UP, false);
    pad.key(KeyCode::BTN_SOUTH, true);
    pad.axis(Abs::ABS_HAT0Y, 0);
    game.expect(&["up start", "jump start", "up end"]);
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn a_dpad_mapped_to_two_axes_rests_at_their_centre() {
    let axes = [Abs::ABS_X, Abs::ABS_Y].map(|axis| (axis, 0, 255, 127)).into();
    let retro = Model { id: [0x0079, 0x0011, 0x0110], keys: (0x120..0x12a).collect(), axes };
    let mut game = Game::new(PAD);
    let pad = game.plug(&retro, c"usb-1");
    for (axis, value) in [(Abs::ABS_Y, 0), (Abs::ABS_Y, 128), (Abs::ABS_Y, 255), (Abs::ABS_X, 255)]
    {
        pad.axis(axis, value);
    }
    game.expect(&["up start", "up end", "right start"]);
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn a_raw_joystick_has_numbered_buttons_hats_axes_and_pedals() {
    let axes =
        [(Abs::ABS_X, -100, 100, 0), (Abs::ABS_Y, -100, 100, 0), (Abs::ABS_RZ, -100, 100, -100)];
    let keys = vec![0x120, 0x121, 0x124, 0x2c0];
    let stick = Model { id: [0x1234, 2, 1], keys, axes: [&axes[..], &HAT].concat() };
    let mut game = Game::new(
        r#"
        third = "Joy.Button2"
        fourth = "Joy.Button3"
        view = "Joy.Hat0.Up"
        push = "Joy.Axis1.Neg"
        rest = "Joy.Axis2.Neg"
        gas = "Joy.Axis2.Pos"
        walk = { kind = "vector", bind = "Pad.LeftStick" }
        "#,
    );
    let pad = game.plug(&stick, c"usb-1");
    assert_eq!(game.adapter.pads().next().unwrap().info.family, PadFamily::Joystick);
    for value in [-98, 20, -100] {
        pad.axis(Abs::ABS_RZ, value);
    }
    pad.key(KeyCode(0x124), true);
    pad.key(KeyCode(0x2c0), true);
    pad.axis(Abs::ABS_HAT0Y, -1);
    pad.axis(Abs::ABS_Y, -100);
    game.expect(&[
        "gas start",
        "gas end",
        "third start",
        "fourth start",
        "view start",
        "push start",
    ]);
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn an_ignored_pad_is_as_good_as_unplugged() {
    let mut game = Game::new(PAD);
    let twin = game.plug(&Model { id: [0x28de, 0x11ff, 1], ..Model::xbox_360() }, c"usb-1");
    twin.key(KeyCode::BTN_SOUTH, true);
    game.expect(&["jump start"]);
    game.adapter.ignore(|pad| pad.info.model == 0x28de_11ff);
    game.expect(&["jump cancel"]);
    twin.key(KeyCode::BTN_TL, true);
    let pad = game.plug(&Model::xbox_360(), c"usb-2");
    pad.key(KeyCode::BTN_SOUTH, true);
    game.expect(&["jump start"]);
}
