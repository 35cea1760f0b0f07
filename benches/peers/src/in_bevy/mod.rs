//! The contenders that run in a headless Bevy app, and the app alone.
//!
//! Each app gets the messages that Bevy's window and pad back ends would send, and runs a fixed
//! tick in nearly every frame. An ordinary system in `Update` reads the actions.

mod enhanced;
mod leafwing;
mod plugin;

use crate::Entrant;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{self, KeyboardInput, NativeKey};
use bevy::input::mouse::{MouseButtonInput, MouseMotion};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_window::WindowEvent;
use keyloom::{Control, Key, PadButton};
use keyloom_bench::{Answer, Contender, FRAME_MICROS, FRAMES, Step, Workload, show};
use std::{hint::black_box, time::Duration};

/// What the game's system read in the last frame.
#[derive(Resource, Default)]
struct Seen(Answer);

/// Adds a library to an app, with a player for each of the pads, and a system that fills [`Seen`].
type Setup = fn(&mut App, &Workload, &[Entity]);

fn empty(app: &mut App, _: &Workload, _: &[Entity]) {
    app.add_systems(Update, |mut seen: ResMut<Seen>| seen.0 = Answer::default());
}

pub fn entrants(workload: &Workload) -> [Entrant; 4] {
    let entrant = |name, values, checked, (apps, frames), setup| Entrant {
        name,
        values,
        checked,
        timed: apps * frames,
        contender: Box::new(Apps(
            (0..apps).map(|_| InBevy::new(workload, frames, setup)).collect(),
        )),
    };
    let large = workload.players > 1;
    let usual = if large { (2, 64) } else { (8, 128) };
    // leafwing compares all pairs of actions, and takes half a second for a frame of `large`.
    let (checked, few) = if large { (16, (1, 1)) } else { (FRAMES, (1, 16)) };
    [
        entrant("an empty Bevy app", 0, 0, usual, empty),
        entrant("Keyloom's Bevy plugin", 6, FRAMES, usual, plugin::setup),
        entrant("bevy_enhanced_input", 2, FRAMES, usual, enhanced::setup),
        entrant("leafwing-input-manager", 2, checked, few, leafwing::setup),
    ]
}

/// Takes the empty app's time off the others of [`entrants`], and prints them.
pub fn report(entrants: &[Entrant], times: &mut [f64]) {
    let empty = times[0];
    times[1..].iter_mut().for_each(|time| *time -= empty);
    show(entrants[0].name, empty, "taken off the next three");
    show(entrants[1].name, times[1], "");
    for (entrant, time) in entrants.iter().zip(&*times).skip(2) {
        show(entrant.name, *time, &format!("{:.2} times the plugin", time / times[1]));
    }
}

#[derive(Clone)]
enum Raw {
    Window(WindowEvent),
    Pad(RawGamepadEvent),
}

/// Copies of one app. Where an app happens to lie in memory changes its time by a few percent,
/// which is much of what is left once the empty one is taken off.
struct Apps(Vec<InBevy>);

impl Contender for Apps {
    fn frame(&mut self, n: usize) -> Answer {
        self.0[0].frame(n)
    }

    fn play(&mut self) {
        self.0.iter_mut().for_each(InBevy::play);
    }
}

struct InBevy {
    app: App,
    frames: Vec<Vec<Raw>>,
    /// How many frames one `play` does, and the frame that comes next.
    timed: usize,
    next: usize,
}

impl InBevy {
    fn new(workload: &Workload, timed: usize, setup: Setup) -> InBevy {
        let mut app = App::new();
        app.add_plugins((TimePlugin, InputPlugin)).add_message::<WindowEvent>().insert_resource(
            TimeUpdateStrategy::ManualDuration(Duration::from_micros(FRAME_MICROS)),
        );
        // Every real app has systems here, so running these schedules is no library's cost.
        app.add_systems(FixedFirst, || {}).add_systems(PostUpdate, || {});
        let pads: Vec<_> = (0..workload.players).map(|_| connect(app.world_mut())).collect();
        setup(app.init_resource::<Seen>(), workload, &pads);
        // The first frame has no length.
        app.update();
        let frame = |steps: &Vec<Step>| steps.iter().flat_map(|&step| raw(step, &pads)).collect();
        InBevy { app, frames: workload.frames.iter().map(frame).collect(), timed, next: 0 }
    }
}

impl Contender for InBevy {
    fn frame(&mut self, n: usize) -> Answer {
        let world = self.app.world_mut();
        for raw in self.frames[n].iter().cloned() {
            match raw {
                Raw::Pad(event) => _ = world.write_message(event),
                Raw::Window(event) => {
                    match event.clone() {
                        WindowEvent::KeyboardInput(own) => _ = world.write_message(own),
                        WindowEvent::MouseButtonInput(own) => _ = world.write_message(own),
                        WindowEvent::MouseMotion(own) => _ = world.write_message(own),
                        _ => unreachable!(),
                    }
                    world.write_message(event);
                }
            }
        }
        self.app.update();
        self.next = (n + 1) % FRAMES;
        self.app.world().resource::<Seen>().0
    }

    fn play(&mut self) {
        for _ in 0..self.timed {
            black_box(self.frame(self.next));
        }
    }
}

fn connect(world: &mut World) -> Entity {
    let pad = world.spawn_empty().id();
    let connection =
        GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
    world.write_message(GamepadConnectionEvent::new(pad, connection));
    pad
}

fn raw(step: Step, pads: &[Entity]) -> Vec<Raw> {
    let window = Entity::PLACEHOLDER;
    let axis = |axis, value| Raw::Pad(RawGamepadAxisChangedEvent::new(pads[0], axis, value).into());
    match step {
        Step::Stick(x, y) => {
            vec![axis(GamepadAxis::LeftStickX, x), axis(GamepadAxis::LeftStickY, y)]
        }
        Step::Mouse(x, y) => vec![Raw::Window(MouseMotion { delta: Vec2::new(x, -y) }.into())],
        Step::Button(player, control, down) => {
            let state = if down { ButtonState::Pressed } else { ButtonState::Released };
            vec![match Native::of(control) {
                Native::Key(key_code) => {
                    let Control::Key(key) = control else { unreachable!() };
                    let text = key.us_letter().map(|letter| letter.to_string().into());
                    let unknown = keyboard::Key::Unidentified(NativeKey::Unidentified);
                    let logical_key = text.clone().map_or(unknown, keyboard::Key::Character);
                    let (text, repeat) = (text.filter(|_| down), false);
                    let key = KeyboardInput { key_code, logical_key, state, text, repeat, window };
                    Raw::Window(key.into())
                }
                Native::Mouse(button) => {
                    Raw::Window(MouseButtonInput { button, state, window }.into())
                }
                Native::Pad(button) => {
                    let pad = pads[player.unwrap()];
                    Raw::Pad(RawGamepadButtonChangedEvent::new(pad, button, down.into()).into())
                }
            }]
        }
    }
}

/// A control as Bevy has it.
#[derive(Clone, Copy)]
enum Native {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

impl Native {
    fn of(control: Control) -> Native {
        match control {
            Control::Key(key) => Native::Key(key_code(key)),
            Control::Mouse(button) => Native::Mouse(variant(format!("{button:?}")).unwrap()),
            Control::Half(_, dir) => Native::Pad(variant(format!("DPad{dir:?}")).unwrap()),
            Control::Pad(PadButton::Guide) => Native::Pad(GamepadButton::Mode),
            Control::Pad(PadButton::LeftShoulder) => Native::Pad(GamepadButton::LeftTrigger),
            Control::Pad(PadButton::RightShoulder) => Native::Pad(GamepadButton::RightTrigger),
            Control::Pad(PadButton::Misc) => Native::Pad(GamepadButton::C),
            Control::Pad(PadButton::Paddle1) => Native::Pad(GamepadButton::Z),
            Control::Pad(button) => Native::Pad(variant(format!("{button:?}")).unwrap()),
            _ => unreachable!(),
        }
    }
}

fn key_code(key: Key) -> KeyCode {
    variant(format!("{key:?}")).or_else(|| variant(format!("Key{key:?}"))).unwrap()
}

fn variant<T: FromReflect>(name: String) -> Option<T> {
    T::from_reflect(&DynamicEnum::new(name, DynamicVariant::Unit))
}
