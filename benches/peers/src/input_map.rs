//! winit-input-map doing a workload's frames.
//!
//! Only winit can make a key event, and only gilrs a pad's, so numbered mouse buttons stand in for
//! keys and pad buttons, and the wheel for the stick. They take the same path through the library.

use keyloom::Control;
use keyloom_bench::{AXES, Answer, Chord, Contender, Step, VECTORS, Workload};
use winit::event::{
    DeviceEvent, DeviceId, ElementState, MouseButton, MouseScrollDelta, WindowEvent,
};
use winit_input_map::{Binds, DeviceInput, InputCode, InputMap};

enum Raw {
    Window(Option<usize>, WindowEvent),
    Device(DeviceEvent),
}

pub struct WinitInputMap {
    players: Vec<InputMap<usize>>,
    frames: Vec<Vec<Raw>>,
    reads: Vec<(usize, usize)>,
    /// The first of the twelve actions that are the analog ones' directions.
    analog: Option<usize>,
}

fn stand_in(control: Control) -> MouseButton {
    MouseButton::Other(Control::all().position(|other| other == control).unwrap() as u16)
}

impl WinitInputMap {
    pub fn new(workload: &Workload) -> WinitInputMap {
        use DeviceInput::*;
        let code = |control| InputCode::from(Button(stand_in(control)));
        let chord =
            |&(modifier, key): &Chord| modifier.into_iter().chain([key]).map(code).collect();
        let mut actions: Vec<Vec<_>> =
            workload.buttons.iter().map(|b| b.iter().map(chord).collect()).collect();
        let analog = workload.analog.then_some(actions.len());
        if workload.analog {
            let key = |key: keyloom::Key| vec![code(key.into())];
            actions.extend(AXES.into_iter().flatten().map(|k| vec![key(k)]));
            let wheel = [MouseScrollUp, MouseScrollLeft, MouseScrollDown, MouseScrollRight];
            let mouse = [MouseMoveUp, MouseMoveLeft, MouseMoveDown, MouseMoveRight];
            let halves = VECTORS.into_iter().flatten().zip(wheel.into_iter().chain(mouse));
            actions.extend(halves.map(|(k, half)| vec![key(k), vec![half.into()]]));
        }
        let binds: Binds<usize> = actions.into_iter().enumerate().collect();
        let raw = |&step: &Step| match step {
            Step::Button(player, control, down) => {
                let state = if down { ElementState::Pressed } else { ElementState::Released };
                let (device_id, button) = (DeviceId::dummy(), stand_in(control));
                Raw::Window(player, WindowEvent::MouseInput { device_id, state, button })
            }
            Step::Stick(x, y) => {
                Raw::Device(DeviceEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y) })
            }
            Step::Mouse(x, y) => {
                Raw::Device(DeviceEvent::MouseMotion { delta: (x.into(), y.into()) })
            }
        };
        WinitInputMap {
            players: (0..workload.players).map(|_| InputMap::new(&binds)).collect(),
            frames: workload.frames.iter().map(|steps| steps.iter().map(raw).collect()).collect(),
            reads: workload.reads.clone(),
            analog,
        }
    }
}

impl Contender for WinitInputMap {
    fn frame(&mut self, n: usize) -> Answer {
        self.players.iter_mut().for_each(InputMap::init);
        for raw in &self.frames[n] {
            match raw {
                Raw::Window(Some(player), event) => {
                    self.players[*player].update_with_window_event(event)
                }
                Raw::Window(None, event) => {
                    self.players.iter_mut().for_each(|p| p.update_with_window_event(event))
                }
                Raw::Device(event) => {
                    self.players[0].update_with_device_event(DeviceId::dummy(), event)
                }
            }
        }
        let mut answer = Answer::read(&self.reads, |(player, action)| {
            (self.players[player].pressing(action), self.players[player].pressed(action))
        });
        if let Some(first) = self.analog {
            let input = &self.players[0];
            let walk = input.dir_max_len_1(first + 7, first + 5, first + 4, first + 6);
            let look = input.dir(first + 11, first + 9, first + 8, first + 10);
            let axis = |at| input.axis(first + at + 1, first + at);
            answer.values = [axis(0), axis(2), walk.0, walk.1, look.0, look.1];
        }
        answer
    }
}
