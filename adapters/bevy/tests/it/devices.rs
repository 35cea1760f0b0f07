use crate::rig::*;
use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent};
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::input::mouse::{MouseMotion, MouseScrollUnit, MouseWheel};
use bevy::{input::touch::TouchPhase, prelude::*};
use bevy_window::{Ime, WindowEvent};
use keyloom_bevy::keyloom::{self, Device, Input, PadFamily};
use keyloom_bevy::prelude::*;

const NOTHING: [&str; 0] = [];

fn typing(code: KeyCode, text: &str) -> KeyboardInput {
    KeyboardInput {
        logical_key: Key::Character(text.into()),
        text: Some(text.into()),
        ..key(code, true)
    }
}

#[test]
fn keys_and_clicks_keep_their_order_within_a_frame() {
    let mut rig = Rig::new();
    rig.click().key(KeyCode::AltLeft, true).click().key(KeyCode::AltLeft, false).click();
    let starts = rig.frame(16).into_iter().filter(|line| line.ends_with("start"));
    assert_eq!(Vec::from_iter(starts), ["game.fire start", "game.ping start", "game.fire start"]);
}

#[test]
fn a_key_on_its_own_queue_alone_counts_once_too() {
    let mut rig = Rig::new();
    rig.world_mut().write_message(key(KeyCode::Space, true));
    rig.key(KeyCode::Space, false).send(MouseMotion { delta: Vec2::new(1.0, 2.0) });
    rig.world_mut().write_message(WindowEvent::from(MouseMotion { delta: Vec2::new(4.0, 8.0) }));
    assert_eq!(rig.frame(16), ["game.jump start", "game.jump end"]);
    let look = rig.game.look;
    assert_eq!(rig.controls().value(look), Vec2::new(5.0, -10.0));
}

#[test]
fn losing_focus_cancels_and_bevys_made_up_releases_end_nothing() {
    let mut rig = Rig::new();
    rig.focus(WINDOW, true).key(KeyCode::Space, true).frame(16);
    assert_eq!(rig.focus(WINDOW, false).frame(16), ["game.jump cancel"]);
    // Bevy writes these in `Last`, so they come a frame later, and focus may be back by then.
    rig.send(KeyboardFocusLost).key(KeyCode::Space, false).focus(WINDOW, true);
    rig.send(KeyboardInput { repeat: true, ..key(KeyCode::Space, true) });
    assert_eq!(rig.frame(16), NOTHING);
    rig.key(KeyCode::Space, false);
    assert_eq!(rig.key(KeyCode::Space, true).frame(16), ["game.jump start"]);
}

#[test]
fn focus_may_reach_a_second_window_before_it_leaves_the_first() {
    let mut rig = Rig::new();
    let second = rig.world_mut().spawn_empty().id();
    rig.focus(WINDOW, true).key(KeyCode::Space, true).frame(16);
    assert_eq!(rig.focus(second, true).frame(16), ["game.jump cancel"]);
    assert_eq!(rig.focus(WINDOW, false).key(KeyCode::Space, true).frame(16), ["game.jump start"]);
    rig.send(KeyboardFocusLost).key(KeyCode::Space, false);
    assert_eq!(rig.frame(16), ["game.jump cancel"]);
    assert!(rig.controls().is_focused());
}

#[test]
fn a_letter_follows_the_layout_whatever_modifiers_made_of_it() {
    let mut rig = Rig::new();
    rig.key(KeyCode::ControlLeft, true).key(KeyCode::ShiftLeft, true);
    assert_eq!(rig.send(typing(KeyCode::KeyW, "Z")).frame(16), ["game.undo start"]);
    rig.send(typing(KeyCode::Digit1, "!")).key(KeyCode::ShiftLeft, false);
    rig.key(KeyCode::KeyW, false).key(KeyCode::AltRight, true).frame(16);
    assert_eq!(rig.send(typing(KeyCode::KeyW, "«")).frame(16), ["game.undo start"]);
    assert_eq!(rig.controls().letter_of(keyloom::Key::W), Some('z'));
    assert_eq!(rig.controls().letter_of(keyloom::Key::Digit1), None);
}

#[test]
fn keys_that_compose_text_fire_nothing() {
    let mut rig = Rig::new();
    rig.key(KeyCode::Space, true).frame(16);
    rig.send(Ime::Preedit { window: WINDOW, value: "に".into(), cursor: None });
    assert_eq!(rig.tap(KeyCode::Escape).frame(16), ["game.jump end"]);
    rig.send(Ime::Commit { window: WINDOW, value: "に".into() });
    assert_eq!(rig.key(KeyCode::Space, true).frame(16), ["game.jump start"]);
}

#[test]
fn a_touchpad_scrolls_in_whole_notches() {
    let mut rig = Rig::new();
    let wheel = |unit, y| MouseWheel { unit, x: 0.0, y, window: WINDOW, phase: TouchPhase::Moved };
    let notch = ["game.next start", "game.next end"];
    assert_eq!(rig.send(wheel(MouseScrollUnit::Line, 1.0)).frame(16), notch);
    assert_eq!(rig.send(wheel(MouseScrollUnit::Pixel, 60.0)).frame(16), NOTHING);
    assert_eq!(rig.send(wheel(MouseScrollUnit::Pixel, 60.0)).frame(16), notch);
}

#[test]
fn a_pad_gives_triggers_the_dpad_and_sticks() {
    let mut rig = Rig::new();
    let (pad, game) = (rig.new_pad(XBOX), rig.game);
    rig.button(pad, GamepadButton::RightTrigger, 1.0).button(pad, GamepadButton::DPadRight, 1.0);
    rig.button(pad, GamepadButton::RightTrigger2, 0.75).axis(pad, GamepadAxis::LeftStickY, 1.0);
    rig.axis(pad, GamepadAxis::RightStickX, -1.0);
    assert_eq!(rig.frame(20), ["game.next start", "game.fire start"]);
    let player = rig.controls();
    assert!((player.button(game.fire).pressure - 0.75).abs() < 1e-3);
    assert_eq!(player.value(game.walk), Vec2::Y);
    assert!(player.value(game.look).abs_diff_eq(Vec2::new(-2.0, 0.0), 1e-2), "in that same frame");
}

#[test]
fn a_pad_that_was_there_at_the_start_is_known() {
    let mut rig = Rig::new();
    let pad = rig.world_mut().spawn_empty().id();
    rig.world_mut().write_message(GamepadConnectionEvent::new(pad, connected(0x057e)));
    rig.frame(16);
    assert_eq!(rig.controls().pads()[0].1.family, PadFamily::Switch);
    assert_eq!(rig.world().resource::<Devices>().entity(Device::pad(1)), Some(pad));
}

#[test]
fn unplugging_cancels_whether_or_not_the_system_lets_go_first() {
    for lets_go in [false, true] {
        let mut rig = Rig::new();
        let (pad, walk) = (rig.new_pad(XBOX), rig.game.walk);
        rig.button(pad, GamepadButton::South, 1.0)
            .axis(pad, GamepadAxis::LeftStickX, 1.0)
            .frame(16);
        if lets_go {
            rig.button(pad, GamepadButton::South, 0.0);
        }
        rig.connect(pad, GamepadConnection::Disconnected);
        assert_eq!(rig.frame(16), ["game.jump cancel"]);
        assert_eq!(rig.controls().value(walk), Vec2::ZERO);
        assert_eq!(rig.world().resource::<Devices>().device(pad), None);

        rig.connect(pad, connected(XBOX)).axis(pad, GamepadAxis::LeftStickY, 1.0).frame(16);
        assert_eq!(rig.controls().value(walk), Vec2::Y);
    }
}

#[test]
fn a_player_spawned_later_finds_the_devices_as_they_are() {
    let mut rig = Rig::new();
    let game = rig.game;
    rig.new_pad(XBOX);
    rig.key(KeyCode::KeyW, true).key(KeyCode::Space, true).frame(16);
    let late = rig.world_mut().spawn(Controls::default()).id();
    assert_eq!(rig.frame(16), NOTHING);
    let late = rig.of(late);
    assert_eq!((late.value(game.walk), late.pressed(game.jump)), (Vec2::Y, false));
    assert_eq!(late.pads()[0].1.family, PadFamily::Xbox);
}

#[test]
fn a_player_spawned_later_knows_the_layout_and_the_device_in_use_but_has_had_no_input() {
    let mut rig = Rig::new();
    let [_, pad] = [rig.new_pad(XBOX), rig.new_pad(XBOX)];
    let newcomer = |rig: &mut Rig| {
        rig.frame(16);
        rig.frame(16);
        let late = rig.world_mut().spawn(Controls::default()).id();
        let late = rig.of(late);
        assert_eq!((late.device_events(), late.held_controls().count()), (&[][..], 0));
        (late.last_device(), late.letter_of(keyloom::Key::W))
    };
    assert_eq!(newcomer(&mut rig), (None, None));
    rig.send(typing(KeyCode::KeyW, "z")).key(KeyCode::KeyW, false);
    assert_eq!(newcomer(&mut rig), (Some(Device::KEYBOARD), Some('z')));
    rig.button(pad, GamepadButton::North, 1.0).button(pad, GamepadButton::North, 0.0);
    assert_eq!(newcomer(&mut rig), (Some(Device::pad(2)), Some('z')));
}

#[test]
fn a_press_is_followed_by_what_it_typed() {
    let mut rig = Rig::new();
    rig.send(typing(KeyCode::KeyQ, "É")).send(typing(KeyCode::Enter, "\r"));
    rig.send(KeyboardInput { repeat: true, ..typing(KeyCode::KeyQ, "É") }).frame(16);
    let player = rig.controls();
    let inputs = player.device_events().iter().map(|resolved| resolved.event.input);
    let inputs = Vec::from_iter(inputs.filter(|input| !matches!(input, Input::Layout(..))));
    assert!(
        matches!(inputs[..], [Input::Down(..), Input::Text('É'), Input::Down(..)]),
        "{inputs:?}"
    );
}

#[test]
fn the_ui_takes_presses_text_and_the_wheel_but_never_a_release() {
    let mut rig = Rig::new();
    let ui = |rig: &mut Rig, mouse, keyboard| {
        let mut devices = rig.world_mut().resource_mut::<Devices>();
        (devices.ui_has_mouse, devices.ui_has_keyboard) = (mouse, keyboard);
    };
    rig.key(KeyCode::Space, true).frame(16);
    ui(&mut rig, false, true);
    rig.key(KeyCode::Space, false).send(typing(KeyCode::Space, " ")).click();
    assert_eq!(rig.frame(16), ["game.jump end", "game.fire start", "game.fire end"]);
    assert!(
        !rig.controls()
            .device_events()
            .iter()
            .any(|seen| matches!(seen.event.input, Input::Text(_)))
    );

    ui(&mut rig, true, false);
    let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
    rig.click().send(MouseWheel { unit, x: 0.0, y: 1.0, window: WINDOW, phase });
    assert_eq!(rig.key(KeyCode::Escape, true).frame(16), ["game.pause start"]);
}

#[test]
fn a_release_gets_through_when_a_ui_empties_the_keyboards_queue() {
    let mut rig = Rig::new();
    rig.world_mut().write_message(WindowEvent::from(key(KeyCode::Space, true)));
    assert_eq!(rig.frame(16), ["game.jump start"]);
    rig.key(KeyCode::Space, false).world_mut().resource_mut::<Messages<KeyboardInput>>().clear();
    assert_eq!(rig.frame(16), ["game.jump end"]);
}

#[test]
fn keys_that_are_in_only_one_of_the_two_queues_count_once_and_in_order() {
    let mut rig = Rig::new();
    rig.key(KeyCode::Space, true).frame(16);
    rig.world_mut().write_message(WindowEvent::from(key(KeyCode::Space, false)));
    rig.world_mut().write_message(key(KeyCode::Escape, true));
    let expected = ["game.jump end", "game.pause start", "game.pause end"];
    assert_eq!(rig.key(KeyCode::Escape, false).frame(16), expected);
}

#[cfg(feature = "winit")]
#[test]
fn a_modifier_press_that_bevy_makes_up_fires_nothing() {
    use winit::{event::WindowEvent::ModifiersChanged, window::WindowId};
    let mut rig = Rig::new();
    let jump = rig.game.jump;
    rig.controls().bind(jump, vec!["Shift".parse().unwrap()]).unwrap();
    let (window_id, event) = (WindowId::dummy(), ModifiersChanged(Default::default()));
    rig.world_mut().write_message(bevy_winit::RawWinitWindowEvent { window_id, event });
    assert_eq!(rig.key(KeyCode::ShiftLeft, true).frame(16), NOTHING);
    rig.key(KeyCode::ShiftLeft, false).key(KeyCode::ShiftLeft, true);
    assert_eq!(rig.frame(16), ["game.jump start"]);
}
