//! leafwing-input-manager, with its default way of settling clashes.

use super::{Native, Seen, key_code};
use bevy::prelude::*;
use keyloom_bench::{AXES, Answer, VECTORS, Workload};
use leafwing_input_manager::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
enum Act {
    Button(usize),
    Axis(usize),
    Walk,
    Look,
}

// The derive cannot give a kind to a variant that has a field.
impl Actionlike for Act {
    fn input_control_kind(&self) -> InputControlKind {
        match self {
            Act::Button(_) => InputControlKind::Button,
            Act::Axis(_) => InputControlKind::Axis,
            Act::Walk | Act::Look => InputControlKind::DualAxis,
        }
    }
}

fn map(workload: &Workload) -> InputMap<Act> {
    let mut map = InputMap::default();
    for (n, chords) in workload.buttons.iter().enumerate() {
        for &(modifier, control) in chords {
            let action = Act::Button(n);
            match (modifier.map(Native::of), Native::of(control)) {
                (None, Native::Key(key)) => map.insert(action, key),
                (None, Native::Mouse(button)) => map.insert(action, button),
                (None, Native::Pad(button)) => map.insert(action, button),
                (Some(Native::Key(a)), Native::Key(b)) => {
                    map.insert(action, ButtonlikeChord::new([a, b]))
                }
                (Some(Native::Pad(a)), Native::Pad(b)) => {
                    map.insert(action, ButtonlikeChord::new([a, b]))
                }
                _ => unreachable!(),
            };
        }
    }
    if workload.analog {
        for (n, [negative, positive]) in AXES.into_iter().enumerate() {
            map.insert_axis(Act::Axis(n), VirtualAxis::new(key_code(negative), key_code(positive)));
        }
        let [wasd, arrows] = (VECTORS.map(|keys| keys.map(key_code)))
            .map(|[up, left, down, right]| VirtualDPad::new(up, down, left, right));
        map.insert_dual_axis(Act::Walk, wasd)
            .insert_dual_axis(Act::Walk, GamepadStick::LEFT.with_circle_deadzone(0.15))
            .insert_dual_axis(Act::Look, arrows)
            .insert_dual_axis(Act::Look, GamepadStick::RIGHT)
            .insert_dual_axis(Act::Look, MouseMove::default());
    }
    map
}

pub fn setup(app: &mut App, workload: &Workload, pads: &[Entity]) {
    app.add_plugins(InputManagerPlugin::<Act>::default()).finish();
    let spawn = |&pad| app.world_mut().spawn(map(workload).with_gamepad(pad)).id();
    let players: Vec<_> = pads.iter().map(spawn).collect();
    let (reads, analog) = (workload.reads.clone(), workload.analog);
    app.add_systems(Update, move |all: Query<&ActionState<Act>>, mut seen: ResMut<Seen>| {
        let states: [Option<&ActionState<Act>>; 4] =
            std::array::from_fn(|player| all.get(*players.get(player)?).ok());
        let mut answer = Answer::read(&reads, |(player, n)| {
            let (state, button) = (states[player].unwrap(), &Act::Button(n));
            (state.pressed(button), state.just_pressed(button))
        });
        if let Some(state) = states[0].filter(|_| analog) {
            let [a, b] = [0, 1].map(|n| state.value(&Act::Axis(n)));
            let (walk, look) = (state.axis_pair(&Act::Walk), state.axis_pair(&Act::Look));
            answer.values = [a, b, walk.x, walk.y, look.x, look.y];
        }
        seen.0 = answer;
    });
}
