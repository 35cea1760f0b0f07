//! bevy_enhanced_input, with an entity for each action and each binding.

use super::{Native, Seen, key_code};
use bevy::prelude::*;
use bevy_enhanced_input::prelude::*;
use keyloom_bench::{AXES, Answer, CTRL, VECTORS, Workload};

#[derive(Component)]
struct Player;

#[derive(InputAction)]
#[action_output(bool)]
struct Push;

#[derive(InputAction)]
#[action_output(f32)]
struct Slide;

#[derive(InputAction)]
#[action_output(Vec2)]
struct Steer;

fn binding(control: keyloom::Control) -> Binding {
    match Native::of(control) {
        Native::Key(key) => key.into(),
        Native::Mouse(button) => button.into(),
        Native::Pad(button) => button.into(),
    }
}

fn action<A: InputAction>(world: &mut World, player: Entity, bindings: impl Bundle) -> Entity {
    world.spawn((Action::<A>::new(), ActionOf::<Player>::new(player), bindings)).id()
}

/// Spawns a player, and gives them with their buttons.
fn player(world: &mut World, workload: &Workload, pad: Entity) -> (Entity, Vec<Entity>) {
    let player = world.spawn((Player, GamepadDevice::Single(pad))).id();
    // A pad's modifier is an action, in a context that is evaluated first.
    let modifiers = workload.buttons.iter().flatten().filter_map(|chord| chord.0);
    let shift = { modifiers }.find(|&modifier| modifier != CTRL).map(|modifier| {
        let first = (Player, GamepadDevice::Single(pad), ContextPriority::<Player>::new(1));
        let first = world.spawn(first).id();
        action::<Push>(world, first, bindings![binding(modifier)])
    });
    let buttons = workload.buttons.iter().map(|chords| {
        let button = action::<Push>(world, player, ());
        for &(modifier, control) in chords {
            let (binding, of) = (binding(control), BindingOf(button));
            match modifier {
                None => world.spawn((binding, of)),
                Some(CTRL) => world.spawn((binding.with_mod_keys(ModKeys::CONTROL), of)),
                Some(_) => {
                    world.spawn((binding, of, Down::default(), Chord::single(shift.unwrap())))
                }
            };
        }
        button
    });
    (player, buttons.collect())
}

pub fn setup(app: &mut App, workload: &Workload, pads: &[Entity]) {
    app.add_plugins(EnhancedInputPlugin).add_input_context::<Player>().finish();
    let world = app.world_mut();
    let players: Vec<_> = pads.iter().map(|&pad| player(world, workload, pad)).collect();
    let reads: Vec<_> = workload.reads.iter().map(|&(player, n)| players[player].1[n]).collect();
    let analog = workload.analog.then(|| {
        let player = players[0].0;
        let [a, b] = AXES.map(|keys| keys.map(key_code)).map(|[negative, positive]| {
            action::<Slide>(world, player, Bindings::spawn(Bidirectional::new(positive, negative)))
        });
        let [wasd, arrows] = (VECTORS.map(|keys| keys.map(key_code)))
            .map(|[up, left, down, right]| Cardinal::new(up, left, down, right));
        let walk = (DeadZone::default(), Bindings::spawn((wasd, Axial::left_stick())));
        let look = Bindings::spawn((arrows, Axial::right_stick(), Spawn(Binding::mouse_motion())));
        [a, b, action::<Steer>(world, player, walk), action::<Steer>(world, player, look)]
    });

    let read =
        move |states: Query<&TriggerState>, values: Query<&ActionValue>, mut seen: ResMut<Seen>| {
            let mut answer = Answer::read(&reads, |button| {
                (*states.get(button).unwrap() == TriggerState::Fired, false)
            });
            // Its own start event comes when half of a pad's chord is down.
            answer.just_pressed = answer.held & !seen.0.held;
            if let Some(actions) = analog {
                let [a, b, walk, look] = actions.map(|a| values.get(a).unwrap().as_axis2d());
                answer.values = [a.x, b.x, walk.x, walk.y, look.x, look.y];
            }
            seen.0 = answer;
        };
    app.add_systems(Update, read);
}
