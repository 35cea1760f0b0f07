use crate::rig::*;
use bevy::{ecs::entity_disabling::Disabled, input::gamepad::GamepadConnection, prelude::*};
use keyloom_bevy::DefaultMap;
use keyloom_bevy::keyloom::profile::{Layer, Profile};
use keyloom_bevy::keyloom::script::{Replay, Script};
use keyloom_bevy::keyloom::{Device, Map, PadFamily, Profiles};
use keyloom_bevy::prelude::*;

#[derive(Resource, Default)]
struct Heard(Vec<SeatEvent>);

fn spawn_on_join(event: On<SeatChanged>, mut heard: ResMut<Heard>, mut commands: Commands) {
    heard.0.push(event.0);
    if let SeatEvent::Joined(seat, _) = event.0 {
        commands.spawn(Controls::at_seat(seat));
    }
}

fn heard(rig: &mut Rig) -> Vec<SeatEvent> {
    std::mem::take(&mut rig.world_mut().resource_mut::<Heard>().0)
}

fn at_seat(rig: &mut Rig, seat: usize) -> Entity {
    let mut players = rig.world_mut().query::<(Entity, &Controls)>();
    players.iter(rig.world()).find(|(_, player)| player.seat() == Some(seat)).unwrap().0
}

fn without_a_player() -> Rig {
    let mut rig = Rig::new();
    let player = rig.player;
    rig.world_mut().despawn(player);
    rig
}

/// Two players who have joined, and their pads, which were there before the lobby.
pub fn two_players() -> (Rig, [Entity; 2], [Entity; 2]) {
    let mut rig = without_a_player();
    let pads = [rig.new_pad(XBOX), rig.new_pad(XBOX)];
    rig.frame(16);
    rig.insert_resource(Lobby::new(2)).init_resource::<Heard>().add_observer(spawn_on_join);
    for pad in pads {
        assert_eq!(rig.button(pad, GamepadButton::South, 1.0).frame(16), [""; 0]);
        assert_eq!(rig.button(pad, GamepadButton::South, 0.0).frame(16), [""; 0]);
    }
    let joined = [SeatEvent::Joined(0, Device::pad(1)), SeatEvent::Joined(1, Device::pad(2))];
    assert_eq!(heard(&mut rig), joined);
    let players = [0, 1].map(|seat| at_seat(&mut rig, seat));
    (rig, players, pads)
}

#[test]
fn each_player_hears_only_their_own_pad() {
    let (mut rig, [one, two], pads) = two_players();
    rig.button(pads[1], GamepadButton::South, 1.0).axis(pads[0], GamepadAxis::LeftStickX, 1.0);
    assert_eq!(rig.tap(KeyCode::Space).frame_of_all(16), [(two, "game.jump start".into())]);
    assert_eq!(heard(&mut rig), [SeatEvent::Asked(Device::KEYBOARD)]);
    let walk = rig.game.walk;
    assert_eq!([one, two].map(|player| rig.of(player).value(walk)), [Vec2::X, Vec2::ZERO]);
    assert_eq!([one, two].map(|player| rig.of(player).pads().len()), [1, 1]);
}

#[test]
fn one_players_pause_falls_between_the_others_presses() {
    for (pauser, other) in [(0, 1), (1, 0)] {
        let (mut rig, players, pads) = two_players();
        rig.add_observer(crate::observers::pause_all);
        rig.button(pads[other], GamepadButton::South, 1.0);
        rig.button(pads[other], GamepadButton::South, 0.0);
        rig.button(pads[pauser], GamepadButton::Start, 1.0);
        let events = rig.button(pads[other], GamepadButton::South, 1.0).frame_of_all(16);
        let others = events.iter().filter(|event| event.0 == players[other]).map(|event| &event.1);
        assert_eq!(
            Vec::from_iter(others),
            ["game.jump start", "game.jump end", "menu.accept start"]
        );
    }
}

#[test]
fn a_pad_that_leaves_cancels_and_comes_back_to_its_player() {
    let (mut rig, [_, two], [_, pad]) = two_players();
    rig.button(pad, GamepadButton::South, 1.0).frame(16);
    rig.connect(pad, GamepadConnection::Disconnected);
    assert_eq!(rig.frame_of_all(16), [(two, "game.jump cancel".into())]);
    assert!(rig.world().resource::<Lobby>().is_waiting(1));

    rig.connect(pad, connected(XBOX)).button(pad, GamepadButton::South, 1.0);
    assert_eq!(rig.frame_of_all(16), [(two, "game.jump start".into())]);
    let device = Device::pad(2);
    assert_eq!(heard(&mut rig), [SeatEvent::Lost(1, device), SeatEvent::Returned(1, device)]);
}

#[test]
fn leaving_or_closing_the_lobby_leaves_nothing_held() {
    let (mut rig, [one, two], pads) = two_players();
    rig.button(pads[0], GamepadButton::South, 1.0).button(pads[1], GamepadButton::South, 1.0);
    rig.frame(16);
    rig.world_mut().resource_mut::<Lobby>().leave(0);
    assert_eq!(rig.frame_of_all(16), [(one, "game.jump cancel".into())]);
    rig.world_mut().remove_resource::<Lobby>();
    assert_eq!(rig.frame_of_all(16), [(two, "game.jump cancel".into())]);
}

#[test]
fn a_respawned_player_keeps_their_pad() {
    let (mut rig, [one, _], [pad, _]) = two_players();
    rig.world_mut().despawn(one);
    rig.button(pad, GamepadButton::South, 1.0).frame(16);
    let again = rig.world_mut().spawn(Controls::at_seat(0)).id();
    rig.button(pad, GamepadButton::South, 0.0).button(pad, GamepadButton::South, 1.0);
    assert_eq!(rig.frame_of_all(16), [(again, "game.jump start".into())]);
}

#[test]
fn two_players_share_a_keyboard_by_their_profiles() {
    let mut rig = without_a_player();
    let mut profiles = Profiles::new(Map::new());
    profiles[Layer::Player] = Profile::from_toml("[keyboard.game]\njump = 'Enter'");
    let one = rig.world_mut().spawn(Controls::at_seat(0)).id();
    let two = rig.world_mut().spawn(Controls::at_seat(1).with_profiles(profiles)).id();
    let mut lobby = Lobby::new(2);
    (0..2).for_each(|seat| lobby.assign(seat, Device::KEYBOARD));
    rig.insert_resource(lobby);
    let events = rig.key(KeyCode::Enter, true).key(KeyCode::Space, true).frame_of_all(16);
    assert_eq!(events, [(two, "game.jump start".into()), (one, "game.jump start".into())]);
}

#[test]
fn a_replay_does_what_was_recorded_in_the_same_frames_and_hears_no_device() {
    let mut rig = Rig::new();
    rig.frame(1000);
    rig.controls().start_recording();
    rig.key(KeyCode::Space, true).key(KeyCode::KeyE, true);
    let mut live = vec![rig.frame(16), rig.frame(450)];
    live.push(rig.frame(100));
    live.push(rig.key(KeyCode::KeyE, false).key(KeyCode::Space, false).frame(100));
    let text = rig.controls().stop_recording();
    assert_eq!(live[1], ["game.open start"]);

    let map = Map::clone(rig.world().resource::<DefaultMap>());
    let script = Script::parse(&text, &map).unwrap();
    let ghost = rig.world_mut().spawn(Controls::replaying(Replay::new(map, script))).id();
    for (millis, expected) in [16, 450, 100, 100].into_iter().zip(live) {
        assert!(rig.of(ghost).is_replaying());
        let events = rig.click().frame_of_all(millis).into_iter().filter(|event| event.0 == ghost);
        assert_eq!(Vec::from_iter(events.map(|event| event.1)), expected);
    }
    let jump = rig.game.jump;
    assert!(rig.of(ghost).just_released(jump) && !rig.of(ghost).is_replaying());
}

#[test]
fn other_profiles_may_replace_a_players_own() {
    let mut rig = Rig::new();
    let mut other = Profiles::new(Map::new());
    other[Layer::Player] = Profile::from_toml("[keyboard.game]\njump = 'J'");
    rig.controls().edit_profiles(|profiles| *profiles = other);
    rig.key(KeyCode::KeyJ, true).key(KeyCode::Escape, true);
    assert_eq!(rig.frame(16), ["game.jump start", "game.pause start"]);
}

#[test]
fn a_disabled_player_is_not_observed_and_comes_back_with_nothing_stuck() {
    let mut rig = Rig::new();
    let (player, jump) = (rig.player, rig.game.jump);
    rig.key(KeyCode::Space, true).frame(16);
    rig.world_mut().entity_mut(player).insert(Disabled);
    assert_eq!(rig.key(KeyCode::Space, false).frame(16), [""; 0]);
    rig.world_mut().entity_mut(player).remove::<Disabled>();
    assert_eq!(rig.frame(16), [""; 0]);
    assert!(!rig.controls().pressed(jump));
}

#[test]
fn a_lobby_that_overwrites_another_knows_the_pads_too() {
    let (mut rig, [one, _], [_, pad]) = two_players();
    *rig.world_mut().resource_mut::<Lobby>() = Lobby::new(1);
    rig.world_mut().resource_mut::<Lobby>().assign(0, Device::pad(2));
    rig.frame(16);
    rig.button(pad, GamepadButton::South, 1.0);
    assert_eq!(rig.frame_of_all(16), [(one, "game.jump start".into())]);
    let pads = Vec::from_iter(rig.of(one).pads().iter().map(|&(pad, info)| (pad, info.family)));
    assert_eq!(pads, [(Device::pad(2), PadFamily::Xbox)]);
}
