//! bevy_enhanced_input, with an entity for each action and each binding.

use super::{Native, Seen, key_code};
use bevy::input::gamepad::GamepadAxis::{LeftStickX, LeftStickY, RightStickX, RightStickY};
use bevy::prelude::*;
use bevy_enhanced_input::prelude::*;
use keyloom_bench::{AXES, Answer, CTRL, VECTORS, Workload};
use std::iter::zip;

#[derive(Component)]
struct Player;

#[derive(InputAction)]
#[action_output(bool)]
struct Push<const N: usize>;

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

macro_rules! buttons {
    ($($n:literal)*) => { [$(action::<Push<$n>>),*] };
}
/// A type for each button, as the library asks. `large` goes round them again.
const BUTTONS: [fn(&mut World, Entity, ()) -> Entity; 28] =
    buttons!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27);

/// Binds a negative and a positive key, with the entities that the library's presets make.
fn pair(world: &mut World, action: Entity, keys: [keyloom::Key; 2], axis: impl Bundle + Copy) {
    let [negative, positive] = keys.map(|key| Binding::from(key_code(key)));
    world.spawn((BindingOf(action), positive, axis));
    world.spawn((BindingOf(action), negative, Negate::all(), axis));
}

/// Spawns a player, and gives them with their buttons.
fn player(world: &mut World, workload: &Workload, pad: Entity) -> (Entity, Vec<Entity>) {
    let player = world.spawn((Player, GamepadDevice::Single(pad))).id();
    // A pad's modifier is an action, in a context that is evaluated first.
    let modifiers = workload.buttons.iter().flatten().filter_map(|chord| chord.0);
    let shift = { modifiers }.find(|&modifier| modifier != CTRL).map(|modifier| {
        let first = (Player, GamepadDevice::Single(pad), ContextPriority::<Player>::new(1));
        let first = world.spawn(first).id();
        action::<Push<28>>(world, first, Bindings::spawn_one(binding(modifier)))
    });
    let buttons = workload.buttons.iter().zip(BUTTONS.iter().cycle()).map(|(chords, spawn)| {
        let button = spawn(world, player, ());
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
        let [a, b] = AXES.map(|keys| {
            let axis = action::<Slide>(world, player, ());
            pair(world, axis, keys, ());
            axis
        });
        let walk = action::<Steer>(world, player, DeadZone::default());
        let look = action::<Steer>(world, player, Bindings::spawn_one(Binding::mouse_motion()));
        let sticks = [[LeftStickX, LeftStickY], [RightStickX, RightStickY]];
        for ((vector, [up, left, down, right]), [x, y]) in zip(zip([walk, look], VECTORS), sticks) {
            pair(world, vector, [left, right], ());
            pair(world, vector, [down, up], SwizzleAxis::YXZ);
            world.spawn((BindingOf(vector), Binding::from(x)));
            world.spawn((BindingOf(vector), Binding::from(y), SwizzleAxis::YXZ));
        }
        [a, b, walk, look]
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
