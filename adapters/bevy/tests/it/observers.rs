use crate::rig::*;
use bevy::prelude::*;
use keyloom_bevy::prelude::*;

pub fn pause_all(
    event: On<ActionChanged>,
    (game, menu): (Res<Actions<Game>>, Res<Actions<Menu>>),
    players: Query<&mut Controls>,
) {
    if event.starts(game.pause) {
        players.into_iter().for_each(|mut player| player.activate(menu.context()));
    }
}

const JUMP_PAUSE_ACCEPT: [&str; 6] = [
    "game.jump start",
    "game.jump end",
    "game.pause start",
    "game.pause cancel",
    "menu.accept start",
    "menu.accept end",
];

#[test]
fn a_context_switch_changes_the_very_next_press() {
    let mut rig = Rig::new();
    rig.add_observer(pause_all);
    rig.tap(KeyCode::Space).tap(KeyCode::Escape).tap(KeyCode::Space);
    assert_eq!(rig.frame(16), JUMP_PAUSE_ACCEPT);
}

#[test]
fn so_does_one_made_by_an_entity_observers_command() {
    let mut rig = Rig::new();
    let (player, pause) = (rig.player, rig.game.pause);
    let menu = rig.world().resource::<Actions<Menu>>().context();
    let observer = move |event: On<ActionChanged>, mut commands: Commands| {
        if event.starts(pause) {
            commands
                .entity(event.entity)
                .entry::<Controls>()
                .and_modify(move |mut c| c.activate(menu));
        }
    };
    rig.world_mut().entity_mut(player).observe(observer);
    rig.tap(KeyCode::Space).tap(KeyCode::Escape).tap(KeyCode::Space);
    assert_eq!(rig.frame(16), JUMP_PAUSE_ACCEPT);
}

#[test]
fn a_switch_in_update_is_observed_in_the_next_frame() {
    let mut rig = Rig::new();
    rig.key(KeyCode::Space, true).frame(16);
    let menu = rig.world().resource::<Actions<Menu>>().context();
    rig.controls().activate(menu);
    assert_eq!(rig.frame(16), ["game.jump cancel"]);
}

#[test]
fn an_observer_may_despawn_its_player() {
    let mut rig = Rig::new();
    let other = rig.world_mut().spawn(Controls::default()).id();
    let player = rig.player;
    let despawn = |event: On<ActionChanged>, mut commands: Commands| {
        commands.entity(event.entity).despawn();
    };
    rig.world_mut().entity_mut(player).observe(despawn);
    let events = rig.tap(KeyCode::Space).frame_of_all(16);
    assert_eq!(Vec::from_iter(events.iter().map(|event| event.0)), [player, other, other]);
}

#[test]
fn an_observer_gets_values_as_bevy_has_them() {
    #[derive(Resource, Default)]
    struct Walks(Vec<Vec2>);

    let mut rig = Rig::new();
    let walk = rig.game.walk;
    rig.init_resource::<Walks>();
    rig.add_observer(move |event: On<ActionChanged>, mut walks: ResMut<Walks>| {
        walks.0.extend(event.value(walk));
    });
    rig.tap(KeyCode::KeyW).tap(KeyCode::Space).frame(16);
    assert_eq!(rig.world().resource::<Walks>().0, [Vec2::Y, Vec2::ZERO]);
}

#[test]
fn the_first_observer_may_come_while_the_game_runs() {
    let mut rig = Rig::unobserved(App::new());
    rig.frame(16);
    rig.add_observer(pause_all);
    rig.tap(KeyCode::Escape).key(KeyCode::Space, true).frame(16);
    let (jump, accept) = (rig.game.jump, rig.world().resource::<Actions<Menu>>().accept);
    assert_eq!([jump, accept].map(|button| rig.controls().pressed(button)), [false, true]);
}
