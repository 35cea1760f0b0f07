//! The four frame workloads, in terms that any input library can be given.

use fastrand::Rng;
use keyloom::{Control, Dir, Key, MouseButton, PadButton, Plane};
use std::collections::HashSet;

/// How many frames a script has. It ends with everything released, so it can loop.
pub const FRAMES: usize = 1024;
/// The modifier of the chords on the keyboard.
pub const CTRL: Control = Control::Key(Key::ControlLeft);
/// The two key axes: negative, positive.
pub const AXES: [[Key; 2]; 2] = [[Key::Q, Key::E], [Key::Z, Key::C]];
/// The keys of the two vectors: up, left, down, right. The first also has the left stick. The
/// second is a motion, with the right stick and the mouse.
pub const VECTORS: [[Key; 4]; 2] = [
    [Key::W, Key::A, Key::S, Key::D],
    [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight],
];
/// The length of a frame in microseconds.
pub const FRAME_MICROS: u64 = 16_000;

/// A control, and the modifier that it needs, if any.
pub type Chord = (Option<Control>, Control);

/// One event of a script.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A key or button goes down or up, on this player's pad or else for every player.
    Button(Option<usize>, Control, bool),
    /// The left stick is here.
    Stick(f32, f32),
    /// The mouse moved this far.
    Mouse(f32, f32),
}

/// A map, and the events of each frame.
#[derive(Clone)]
pub struct Workload {
    /// Its name in results.
    pub name: &'static str,
    /// How many players have the map.
    pub players: usize,
    /// Each button action's bindings.
    pub buttons: Vec<Vec<Chord>>,
    /// Whether the map also has [`AXES`] and [`VECTORS`], which are then read.
    pub analog: bool,
    /// The player and button of each that a frame reads.
    pub reads: Vec<(usize, usize)>,
    /// The script.
    pub frames: Vec<Vec<Step>>,
}

/// What a frame reads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Answer {
    /// A bit for each of [`Workload::reads`].
    pub held: u32,
    /// Likewise.
    pub just_pressed: u32,
    /// The two axes, then x and y of each vector.
    pub values: [f32; 6],
}

impl Answer {
    /// Reads each button on its own, as a game's code does.
    #[inline]
    pub fn read<T: Copy>(buttons: &[T], mut read: impl FnMut(T) -> (bool, bool)) -> Answer {
        let mut answer = Answer::default();
        for (bit, &button) in buttons.iter().enumerate() {
            let (held, just_pressed) = read(std::hint::black_box(button));
            answer.held |= u32::from(held) << bit;
            answer.just_pressed |= u32::from(just_pressed) << bit;
        }
        answer
    }
}

fn pad_buttons() -> Vec<Control> {
    use PadButton::*;
    let buttons = [
        South,
        East,
        West,
        North,
        Start,
        Select,
        Guide,
        LeftShoulder,
        RightShoulder,
        LeftThumb,
        RightThumb,
        Misc,
    ];
    (Dir::ALL.map(|dir| Control::Half(Plane::Dpad, dir)).into_iter())
        .chain(buttons.map(Control::Pad))
        .collect()
}

impl Workload {
    /// `typical`, `idle`, `flood` and `large`.
    pub fn all(seed: u64) -> [Workload; 4] {
        let idle =
            Workload { name: "idle", frames: vec![Vec::new(); FRAMES], ..Workload::typical(seed) };
        let (mut flood, mut rng) =
            (Workload { name: "flood", ..Workload::typical(seed) }, Rng::with_seed(seed));
        for frame in &mut flood.frames {
            frame.extend(
                (0..133).map(|_| Step::Mouse(rng.i8(-4..=4).into(), rng.i8(-4..=4).into())),
            );
        }
        [Workload::typical(seed), idle, flood, Workload::large(seed)]
    }

    /// 24 buttons with two bindings, 4 chords, 2 axes and 2 vectors; 3 button events and a stick's.
    pub fn typical(seed: u64) -> Workload {
        use MouseButton::*;
        let analog: Vec<Key> =
            AXES.into_iter().flatten().chain(VECTORS.into_iter().flatten()).collect();
        let mut keys =
            Key::ALL.iter().filter(|key| !analog.contains(key)).map(|&key| Control::Key(key));
        let mut seconds = pad_buttons();
        seconds.extend([Left, Right, Middle, Back, Forward].map(Control::Mouse));
        // The last three share pad buttons with others, which keeps the floor within 64 bits.
        seconds.extend_from_within(4..7);
        let mut buttons: Vec<_> =
            seconds.into_iter().zip(&mut keys).map(|(b, a)| vec![(None, a), (None, b)]).collect();
        buttons.extend(keys.take(4).map(|key| vec![(Some(CTRL), key)]));

        let reads = (0..buttons.len()).map(|button| (0, button)).collect();
        let mut workload = Workload {
            name: "typical",
            players: 1,
            buttons,
            analog: true,
            reads,
            frames: Vec::new(),
        };
        let mut rng = Rng::with_seed(seed);
        workload.script(&mut rng, 3, 5, analog.into_iter().map(Control::Key));
        for frame in &mut workload.frames {
            frame.push(Step::Stick(rng.f32() * 2.0 - 1.0, rng.f32() * 2.0 - 1.0));
        }
        workload
    }

    /// 4 players with 512 actions each, on 64 shared keys and 16 buttons of their own pad.
    fn large(seed: u64) -> Workload {
        let pad = pad_buttons();
        let bindings = |n: usize| {
            let chord = |modifier| (n % 16 == 15).then_some(modifier);
            vec![
                (chord(CTRL), Key::ALL[n % 64].into()),
                (chord(PadButton::Paddle1.into()), pad[n % 16]),
            ]
        };
        let (buttons, reads) =
            ((0..512).map(bindings).collect(), (0..32).map(|n| (n % 4, n * 15)).collect());
        let mut workload = Workload {
            name: "large",
            players: 4,
            buttons,
            analog: false,
            reads,
            frames: Vec::new(),
        };
        workload.script(&mut Rng::with_seed(seed), 8, 12, []);
        workload
    }

    /// Every control that a button has, modifiers included.
    pub fn controls(&self) -> Vec<Control> {
        let chords = self.buttons.iter().flatten();
        let mut controls: Vec<_> =
            chords.flat_map(|&(modifier, key)| modifier.into_iter().chain([key])).collect();
        controls.sort();
        controls.dedup();
        controls
    }

    /// Writes `events` button events a frame, with about `held` controls down.
    ///
    /// It leaves out what libraries differ on: two changes to one action in a frame, and a modifier
    /// that is pressed after its key.
    fn script(
        &mut self,
        rng: &mut Rng,
        events: usize,
        held: usize,
        more: impl IntoIterator<Item = Control>,
    ) {
        type Held = (Option<usize>, Control);
        let on_devices = |control: Control| match control.class() {
            keyloom::Class::Keyboard => vec![(None, control)],
            keyloom::Class::Pad => {
                (0..self.players).map(|player| (Some(player), control)).collect()
            }
        };
        let all: Vec<Held> = self.controls().into_iter().chain(more).flat_map(on_devices).collect();
        let meet = |a: Held, b: Held| a.0.is_none() || b.0.is_none() || a.0 == b.0;
        let (mut sharing, mut chords) = (HashSet::new(), HashSet::<&Chord>::new());
        for bindings in &self.buttons {
            let controls =
                || bindings.iter().flat_map(|&(modifier, key)| modifier.into_iter().chain([key]));
            sharing.extend(controls().flat_map(|a| controls().map(move |b| (a, b))));
            chords.extend(bindings);
        }
        let share = |a: Held, b: Held| a == b || meet(a, b) && sharing.contains(&(a.1, b.1));
        let modifies = |a: Held, b: Held| meet(a, b) && chords.contains(&&(Some(a.1), b.1));

        let mut down: Vec<Held> = Vec::new();
        for frame in 0..FRAMES {
            let (mut changed, mut steps) = (Vec::new(), Vec::new());
            let ending = frame + 2 * held >= FRAMES;
            for _ in 0..50 * events {
                if steps.len() == events {
                    break;
                }
                let press = !ending && rng.usize(..2 * held) >= down.len();
                let Some(&control) = rng.choice(if press { &all } else { &down }) else { continue };
                let refused =
                    press && down.iter().any(|&other| other == control || modifies(control, other));
                if !refused && !changed.iter().any(|&other| share(control, other)) {
                    if press {
                        down.push(control)
                    } else {
                        down.retain(|&other| other != control)
                    }
                    changed.push(control);
                    steps.push(Step::Button(control.0, control.1, press));
                }
            }
            self.frames.push(steps);
        }
        assert!(down.is_empty());
    }

    /// Checks a contender's answers against a plain model, and panics if they differ. Of the
    /// values, the first `values` are compared: the rest depend on a library's own dead zones.
    pub fn check(&self, contender: &str, values: usize, mut frame: impl FnMut(usize) -> Answer) {
        let (mut down, mut stick, mut before) = (Vec::new(), [0.0; 2], 0);
        for (n, steps) in self.frames.iter().enumerate() {
            let mut mouse = [0.0; 2];
            for &step in steps {
                match step {
                    Step::Button(player, control, true) => down.push((player, control)),
                    Step::Button(player, control, false) => {
                        down.retain(|&other| other != (player, control))
                    }
                    Step::Stick(x, y) => stick = [x, y],
                    Step::Mouse(x, y) => mouse = [mouse[0] + x, mouse[1] + y],
                }
            }
            let is_down = |player, control| {
                down.contains(&(None, control)) || down.contains(&(Some(player), control))
            };
            let mut want = Answer::read(&self.reads, |(player, button)| {
                let held = |&(modifier, key): &Chord| {
                    modifier.into_iter().chain([key]).all(|c| is_down(player, c))
                };
                (self.buttons[button].iter().any(held), false)
            });
            (want.just_pressed, before) = (want.held & !before, want.held);
            if self.analog {
                want.values =
                    analog_values(|key| is_down(0, key.into()), shaped(stick, 0.15, 0.925), mouse);
            }
            let got = frame(n);
            let close = (0..values).all(|at| (want.values[at] - got.values[at]).abs() < 1e-3);
            let same = (want.held, want.just_pressed) == (got.held, got.just_pressed) && close;
            assert!(
                same,
                "{contender} is wrong in frame {n} of {}: {got:?}, not {want:?}",
                self.name
            );
        }
    }
}

/// A position with a round dead zone, and a length of at most 1.
#[inline]
pub(crate) fn shaped([x, y]: [f32; 2], deadzone: f32, outer: f32) -> [f32; 2] {
    let length = (x * x + y * y).sqrt();
    let factor = ((length - deadzone) / (outer - deadzone)).clamp(0.0, 1.0) / length.max(1e-9);
    [x * factor, y * factor]
}

/// [`Answer::values`], from the keys that were down through a frame, the stick and the mouse.
#[inline]
pub(crate) fn analog_values(
    down: impl Fn(Key) -> bool,
    stick: [f32; 2],
    mouse: [f32; 2],
) -> [f32; 6] {
    let axis = |[negative, positive]: [Key; 2]| {
        f32::from(i8::from(down(positive)) - i8::from(down(negative)))
    };
    let vector = |[up, left, down, right]: [Key; 4]| {
        let [x, y] = [axis([left, right]), axis([down, up])];
        let factor = if x * y == 0.0 { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 };
        [x * factor, y * factor]
    };
    let walk = Some(vector(VECTORS[0])).filter(|&keys| keys != [0.0; 2]).unwrap_or(stick);
    let look = vector(VECTORS[1]).map(|speed| speed * FRAME_MICROS as f32 / 1e6);
    [axis(AXES[0]), axis(AXES[1]), walk[0], walk[1], look[0] + mouse[0], look[1] + mouse[1]]
}
