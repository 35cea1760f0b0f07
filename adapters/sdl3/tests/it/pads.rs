use crate::rig::{Game, PLAYSTATION, SWITCH, WHEEL, XBOX};
use keyloom::{PadFamily, Time};
use sdl3::joystick::HatState;

const PAD: &str = r#"
    jump = "Pad.South"
    throw = "Pad.East release"
    up = "Pad.Dpad.Up"
    fire = "Pad.RightTrigger"
    raw = "Joy.Button0"
    walk = { kind = "vector", bind = "Pad.LeftStick" }
    look = { kind = "motion", bind = "Pad.Gyro" }
"#;

#[test]
fn buttons_sticks_and_triggers_fire_once() {
    let mut game = Game::new(PAD);
    let pad = game.plug(XBOX);
    for (button, action) in [(0, "jump"), (11, "up")] {
        pad.button(button, true);
        assert_eq!(game.frame(), [format!("{action} start")]);
        pad.button(button, false);
        assert_eq!(game.frame(), [format!("{action} end")]);
    }
    pad.axis(5, i16::MAX);
    assert_eq!(game.frame(), ["fire start"]);
    pad.axis(1, i16::MIN);
    assert_eq!(game.frame(), ["walk value x=0.000 y=1.000"]);
}

#[test]
fn removal_cancels_and_fires_no_release() {
    let mut game = Game::new(PAD);
    let pad = game.plug(XBOX);
    pad.button(0, true);
    pad.button(1, true);
    pad.axis(5, i16::MAX);
    assert_eq!(game.frame(), ["fire start", "jump start"]);
    drop(pad);
    let mut lines = game.frame();
    lines.sort();
    assert_eq!(lines, ["fire cancel", "jump cancel"]);
    assert_eq!(game.input.pads(), []);
}

#[test]
fn labels_and_confirm_follow_the_pads_family() {
    for (ids, family, label, confirm) in [
        (XBOX, PadFamily::Xbox, "A", 0),
        (PLAYSTATION, PadFamily::PlayStation, "Cross", 0),
        (SWITCH, PadFamily::Switch, "B", 1),
    ] {
        let mut game = Game::new("yes = \"Pad.Confirm\"\njump = \"Pad.South hold=60s\"");
        let pad = game.plug(ids);
        let info = game.input.pads()[0].1;
        assert_eq!((info.family, info.model >> 16), (family, ids[0].into()));
        pad.button(confirm, true);
        assert_eq!(game.frame(), ["yes start"], "{family:?}");
        let prompt = game.input.prompt(game.input.map().find("game.jump").unwrap()).unwrap();
        assert_eq!(prompt.text, format!("Hold {label}"));
    }
}

#[test]
fn a_raw_joystick_has_numbers_and_its_pedal_rests() {
    let mut game = Game::new(
        r#"
        horn = "Joy.Button3"
        view = "Joy.Hat0.Up"
        rest = "Joy.Axis2.Neg"
        gas = { kind = "axis", bind = "Joy.Axis2.Pos deadzone=0 outer=1" }
        "#,
    );
    let wheel = game.plug_with(WHEEL, [0, 0, i16::MIN, 0, 0, 0]);
    assert_eq!(game.input.pads()[0].1.family, PadFamily::Joystick);
    wheel.axis(2, 0);
    assert_eq!(game.frame(), ["gas value x=0.500 y=0.000"]);
    wheel.axis(2, i16::MIN);
    assert_eq!(game.frame(), ["gas value x=0.000 y=0.000"]);
    wheel.button(3, true);
    wheel.joystick.set_virtual_hat(0, HatState::RightUp).unwrap();
    assert_eq!(game.frame(), ["horn start", "view start"]);
}

#[test]
fn the_gyro_turns_right_and_up_in_degrees_without_its_drift() {
    let mut game = Game::new(PAD);
    let pad = game.plug(PLAYSTATION);
    let look: keyloom::Motion = game.input.map().handle("game.look").unwrap();
    for millis in (0..1500).step_by(50) {
        game.read_gyro(&pad, millis, [8.0, -6.0, 0.0]);
    }
    game.input.update(Time::now());

    game.read_gyro(&pad, 1500, [8.0, -6.0, 0.0]);
    game.read_gyro(&pad, 1550, [8.0 + 200.0, -6.0 - 400.0, 0.0]);
    game.input.update(Time::now());
    let turned = game.input.value(look) * 10.0;
    assert_eq!([turned.x.round(), turned.y.round()], [200.0, 100.0]);
}

#[test]
fn events_keep_their_own_times_through_a_long_frame() {
    let mut game = Game::new(r#"wheel = "Pad.South hold=50ms""#);
    let pad = game.plug(XBOX);
    for down in [true, false] {
        pad.button(0, down);
        game.pump();
        sdl3::timer::delay(60);
    }
    assert_eq!(game.frame(), ["wheel start", "wheel end"]);
}

#[test]
fn an_ignored_pad_is_as_good_as_unplugged() {
    let mut game = Game::new(PAD);
    let pad = game.plug(XBOX);
    pad.button(0, true);
    assert_eq!(game.frame(), ["jump start"]);
    game.adapter.ignore(|_| true);
    pad.button(11, true);
    assert_eq!(game.frame(), ["jump cancel"]);
}
