use crate::rig::*;
use bevy::{input::gamepad::GamepadRumbleRequest, prelude::*};
use keyloom_bevy::{keyloom::Time, prelude::*};

/// A pad, with strong, weak and milliseconds unless it is to stop.
type Request = (Entity, Option<(f32, f32, u128)>);

fn requests(rig: &mut Rig, millis: u64) -> Vec<Request> {
    rig.frame(millis);
    let mut messages = rig.world_mut().resource_mut::<Messages<GamepadRumbleRequest>>();
    let plain = |request| match request {
        GamepadRumbleRequest::Add { gamepad, intensity, duration } => {
            (gamepad, Some((intensity.strong_motor, intensity.weak_motor, duration.as_millis())))
        }
        GamepadRumbleRequest::Stop { gamepad } => (gamepad, None),
    };
    messages.drain().map(plain).collect()
}

#[test]
fn a_long_effect_is_renewed_in_short_requests_on_its_players_pad() {
    let (mut rig, [_, two], [_, pad]) = crate::players::two_players();
    rig.of(two).rumble(Rumble::new(1.0, 0.25, Time::from_millis(600)));
    assert_eq!(requests(&mut rig, 10), [(pad, Some((1.0, 0.25, 400)))]);
    assert_eq!(requests(&mut rig, 290), []);
    assert_eq!(requests(&mut rig, 10), [(pad, None), (pad, Some((1.0, 0.25, 300)))]);
    assert_eq!(requests(&mut rig, 290), []);
    assert_eq!(requests(&mut rig, 10), [(pad, None)]);
    assert_eq!(requests(&mut rig, 10), []);
}

#[test]
fn effects_add_up_and_stop_with_the_focus() {
    let mut rig = Rig::new();
    let pad = rig.new_pad(XBOX);
    rig.frame(10);
    let effect = Rumble::new(0.25, 0.0, Time::from_millis(5000));
    rig.controls().rumble(effect);
    assert_eq!(requests(&mut rig, 10), [(pad, Some((0.25, 0.0, 400)))]);
    rig.controls().rumble(effect);
    assert_eq!(requests(&mut rig, 10), [(pad, None), (pad, Some((0.5, 0.0, 400)))]);
    rig.focus(WINDOW, false).frame(10);
    assert_eq!(requests(&mut rig, 10), [(pad, None)]);
}

#[test]
fn an_effect_shorter_than_a_frame_is_played() {
    let mut rig = Rig::unobserved(App::new());
    let pad = rig.new_pad(XBOX);
    rig.frame(10);
    rig.controls().rumble(Rumble::new(1.0, 0.0, Time::from_millis(20)));
    assert_eq!(requests(&mut rig, 33), [(pad, Some((1.0, 0.0, 20)))]);
}
