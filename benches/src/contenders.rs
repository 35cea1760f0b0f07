//! Keyloom and the floor, each doing a workload's frames.

use crate::workload::{analog_values, shaped};
use crate::{AXES, Answer, CTRL, Chord, FRAME_MICROS, FRAMES, Step, VECTORS, Workload};
use keyloom::{
    Axis, Button, Control, Device, Event, Key, Map, Mapper, Motion, Plane, Time, Vector,
};
use std::hint::black_box;

/// An input library, set up for a workload.
pub trait Contender {
    /// Takes the events of frame `n`, updates, and reads.
    fn frame(&mut self, n: usize) -> Answer;

    /// Does every frame once.
    fn play(&mut self) {
        for n in 0..FRAMES {
            black_box(self.frame(black_box(n)));
        }
    }
}

impl Workload {
    /// The map as Keyloom has it. Buttons are `game.b0` and on, then `a0`, `a1`, `walk` and `look`.
    pub fn map(&self) -> Map {
        let mut map = Map::new();
        for (n, chords) in self.buttons.iter().enumerate() {
            let text = |(modifier, key): &Chord| {
                modifier.map_or(format!("{key}"), |m| format!("{m}+{key}"))
            };
            map.add::<Button>(&format!("game.b{n}"), chords.iter().map(text)).unwrap();
        }
        if self.analog {
            let keys = |keys: &[Key]| keys.iter().map(Key::to_string).collect::<Vec<_>>().join("/");
            map.add::<Axis>("game.a0", [keys(&AXES[0])]).unwrap();
            map.add::<Axis>("game.a1", [keys(&AXES[1])]).unwrap();
            map.add::<Vector>("game.walk", [&keys(&VECTORS[0]), "Pad.LeftStick"]).unwrap();
            map.add::<Motion>("game.look", [&keys(&VECTORS[1]), "Pad.RightStick", "Mouse.Move"])
                .unwrap();
        }
        map
    }

    /// Each frame's events as Keyloom has them. Player `n` has pad `n + 1`.
    pub fn events(&self) -> Vec<Vec<Event>> {
        let event = |&step: &Step| match step {
            Step::Button(player, control, down) => {
                let event = if down { Event::down(control) } else { Event::up(control) };
                player.map_or(event, |player| event.on(Device::pad(player as u16 + 1)))
            }
            Step::Stick(x, y) => Event::set(Plane::LeftStick, x, y),
            Step::Mouse(x, y) => Event::moved(Plane::Mouse, x, y),
        };
        self.frames.iter().map(|steps| steps.iter().map(event).collect()).collect()
    }
}

/// Keyloom through its Rust API.
pub struct Keyloom {
    players: Vec<Mapper>,
    frames: Vec<Vec<Event>>,
    reads: Vec<(u16, Button)>,
    /// The same without the players, for when there is one.
    buttons: Vec<Button>,
    analog: Option<([Axis; 2], Vector, Motion)>,
    now: Time,
}

impl Keyloom {
    /// With the workload's own map.
    pub fn new(workload: &Workload) -> Keyloom {
        Keyloom::with_map(workload, &workload.map())
    }

    /// With a map that has the workload's actions and others.
    pub fn with_map(workload: &Workload, map: &Map) -> Keyloom {
        let read = |&(player, n): &(usize, usize)| {
            (player as u16, map.handle(&format!("game.b{n}")).unwrap())
        };
        let axes = || ["game.a0", "game.a1"].map(|name| map.handle(name).unwrap());
        Keyloom {
            players: (0..workload.players).map(|_| Mapper::new(map.clone())).collect(),
            frames: workload.events(),
            reads: workload.reads.iter().map(read).collect(),
            buttons: workload.reads.iter().map(|one| read(one).1).collect(),
            analog: (workload.analog).then(|| {
                (axes(), map.handle("game.walk").unwrap(), map.handle("game.look").unwrap())
            }),
            now: Time::ZERO,
        }
    }
}

impl Contender for Keyloom {
    fn frame(&mut self, n: usize) -> Answer {
        let start = self.now;
        self.now = start + Time::from_micros(FRAME_MICROS);
        if let [input] = &mut self.players[..] {
            self.frames[n].iter().for_each(|&event| input.push(start, event));
            input.update(self.now);
            let mut answer =
                Answer::read(&self.buttons, |b| (input.pressed(b), input.just_pressed(b)));
            if let Some(([a, b], walk, look)) = self.analog {
                let (walk, look) = (input.value(walk), input.value(look));
                answer.values = [input.value(a), input.value(b), walk.x, walk.y, look.x, look.y];
            }
            return answer;
        }
        for &event in &self.frames[n] {
            match usize::from(event.device.number()) {
                0 => self.players.iter_mut().for_each(|input| input.push(start, event)),
                pad => self.players[pad - 1].push(start, event),
            }
        }
        self.players.iter_mut().for_each(|input| input.update(self.now));
        Answer::read(&self.reads, |(player, button)| {
            let input = &self.players[usize::from(player)];
            (input.pressed(button), input.just_pressed(button))
        })
    }
}

#[derive(Clone, Copy)]
enum Raw {
    Button(u64, bool),
    Stick([f32; 2]),
    Mouse([f32; 2]),
}

/// The same job for one player, hard-coded on a bitset: no rebinding, contexts or timing.
pub struct Floor {
    frames: Vec<Vec<Raw>>,
    /// The controls of each button that is read.
    reads: Vec<u64>,
    /// Ctrl, and the keys that need it.
    chords: (u64, u64),
    down: u64,
    stick: [f32; 2],
}

/// The bit of one of the analog actions' keys, known when compiling.
#[inline]
fn analog_bit(key: Key) -> Option<u64> {
    let mut keys = AXES.as_flattened().iter().chain(VECTORS.as_flattened());
    keys.position(|&other| other == key).map(|at| 1 << at)
}

impl Floor {
    /// For a workload with one player and at most 64 controls.
    pub fn new(workload: &Workload) -> Floor {
        let controls = workload.controls();
        let bit =
            |control: Control| match (control, controls.iter().position(|&other| other == control))
            {
                (_, Some(at)) => 1 << (12 + at),
                (Control::Key(key), None) => analog_bit(key).unwrap(),
                _ => unreachable!(),
            };
        let raw = |&step: &Step| match step {
            Step::Button(_, control, down) => Raw::Button(bit(control), down),
            Step::Stick(x, y) => Raw::Stick([x, y]),
            Step::Mouse(x, y) => Raw::Mouse([x, y]),
        };
        let mask = |chords: &Vec<Chord>| chords.iter().map(|&(_, key)| bit(key)).sum();
        let chords = workload.buttons.iter().filter(|chords| chords[0].0.is_some());
        Floor {
            frames: workload.frames.iter().map(|steps| steps.iter().map(raw).collect()).collect(),
            reads: workload
                .reads
                .iter()
                .map(|&(_, button)| mask(&workload.buttons[button]))
                .collect(),
            chords: (bit(CTRL), chords.map(mask).sum()),
            down: 0,
            stick: [0.0; 2],
        }
    }
}

impl Contender for Floor {
    fn frame(&mut self, n: usize) -> Answer {
        let (before, mut mouse) = (self.down, [0.0; 2]);
        for &raw in &self.frames[n] {
            match raw {
                Raw::Button(bit, true) => self.down |= bit,
                Raw::Button(bit, false) => self.down &= !bit,
                Raw::Stick(position) => self.stick = shaped(position, 0.15, 0.925),
                Raw::Mouse([x, y]) => mouse = [mouse[0] + x, mouse[1] + y],
            }
        }
        let (ctrl, chords) = self.chords;
        let [now, before] =
            [self.down, before].map(|down| if down & ctrl == 0 { down & !chords } else { down });
        let mut answer = Answer::read(&self.reads, |mask| {
            (now & mask != 0, (now & mask != 0) & (before & mask == 0))
        });
        answer.values = analog_values(
            |key| analog_bit(key).is_some_and(|bit| self.down & bit != 0),
            self.stick,
            mouse,
        );
        answer
    }
}
