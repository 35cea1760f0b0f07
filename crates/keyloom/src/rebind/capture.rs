//! Turning what the player presses next into a binding.

use crate::binding::Source;
use crate::map::Kind;
use crate::{
    Binding, Class, Control, Device, Dir, Event, Input, Key, Mapper, PadButton, Plane, Time, Vec2,
};
use alloc::{vec, vec::Vec};

/// A half axis is pressed at this level, if that is [`TRAVEL`] beyond where it rested.
const PRESSED: f32 = 0.5;
const TRAVEL: f32 = 0.4;
const RELEASED: f32 = 0.3;
/// The mouse, wheel or gyro must go its distance within this time, so that drift never adds up.
const STROKE: Time = Time::from_millis(500);

/// What a [`Capture`] takes, and how it ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CaptureOptions {
    /// The kind of action that the binding is for. Default: a button.
    pub kind: Kind,
    /// Takes this class of device alone. Default: either.
    pub class: Option<Class>,
    /// Ctrl, Shift, Alt, Meta, shoulders and triggers make chords, and so are taken on their own
    /// only when let go. Default: yes.
    pub chords: bool,
    /// Takes a sweep of the mouse or gyro for any kind, and not only for a motion. Default: no,
    /// since a hand that has just clicked is still on the mouse.
    pub sweeps: bool,
    /// These end it, and so cannot be taken. Default: `Esc` and `Pad.Start`. While it listens to
    /// the keyboard alone, `Pad.Cancel` does too.
    pub cancel: Vec<Control>,
    /// It ends after this long with no press, times the player's `timing`. Default: 5 s.
    pub timeout: Time,
    /// Takes presses that are pushed but have not yet taken effect at the start. Default: yes.
    /// Say no when a toolkit's key starts it, since that very key may still be queued.
    pub queued: bool,
}

impl Default for CaptureOptions {
    fn default() -> CaptureOptions {
        CaptureOptions::new(Kind::Button)
    }
}

impl CaptureOptions {
    /// The defaults, for an action of this kind.
    pub fn new(kind: Kind) -> CaptureOptions {
        let cancel = vec![Key::Escape.into(), PadButton::Start.into()];
        let timeout = Time::from_millis(5000);
        CaptureOptions {
            kind,
            class: None,
            chords: true,
            sweeps: false,
            cancel,
            timeout,
            queued: true,
        }
    }
}

/// How a [`Capture`] ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Captured {
    /// The player chose these controls. It has no options.
    Binding(Binding),
    /// The player pressed a cancel control, or the window lost focus.
    Cancelled,
    /// The player pressed nothing.
    TimedOut,
}

/// Waits for the player to press something, while the mapper is suspended.
///
/// ```
/// use keyloom::rebind::{Capture, Captured, CaptureOptions};
/// use keyloom::{Event, Key, Time};
///
/// keyloom::actions! { struct Game { jump: Button = ["Space"] } }
/// let (mut input, game) = Game::mapper();
/// let mut capture = Capture::start(&mut input, CaptureOptions::default());
///
/// // Each frame:
/// input.push(Time::ZERO, Event::down(Key::J));
/// input.update(Time::ZERO);
/// if let Some(Captured::Binding(binding)) = capture.update(&mut input) {
///     input.bind(game.jump, vec![binding])?;
/// }
/// assert_eq!(input.map()[game.jump].bindings[0].to_string(), "J");
/// # Ok::<(), keyloom::Error>(())
/// ```
///
/// What is down at the start is not taken, and what is down at the end fires nothing. An axis,
/// vector or motion takes a whole stick at one push, or else a control for each [`Capture::step`].
#[derive(Clone, Debug)]
#[must_use = "the mapper stays suspended until the capture ends or is cancelled"]
pub struct Capture {
    options: CaptureOptions,
    /// Whether the mapper was suspended before; `None` once it is over.
    was_suspended: Option<bool>,
    /// How many of the mapper's inputs have been read.
    seen: u64,
    /// How many of the next ones were queued at the start, and are not to be taken.
    stale: usize,
    now: Time,
    deadline: Time,
    down: Vec<(Device, Control)>,
    /// The half axes that were off centre at the start.
    rest: Vec<(Control, f32)>,
    /// The modifiers that have gone down since.
    chord: Vec<Control>,
    parts: Vec<Control>,
    /// How far each of the mouse, wheel and gyro has gone, and since when.
    strokes: [(Vec2, Time); 3],
}

impl Capture {
    /// Suspends the mapper, and starts to listen.
    pub fn start(mapper: &mut Mapper, mut options: CaptureOptions) -> Capture {
        options.timeout = options.timeout * mapper.map().assists().timing.max(1.0);
        if options.class == Some(Class::Keyboard) {
            options.cancel.push(PadButton::Cancel.into());
        }
        let halves = Control::all().filter(|control| control.is_half_axis());
        let capture = Capture {
            was_suspended: Some(mapper.is_suspended()),
            seen: mapper.device_event_count(),
            stale: if options.queued { 0 } else { mapper.device_events_queued() },
            now: mapper.now(),
            deadline: mapper.now() + options.timeout,
            down: mapper.held_controls().collect(),
            rest: halves
                .map(|half| (half, mapper.level(half)))
                .filter(|&(_, at)| at > 0.0)
                .collect(),
            chord: Vec::new(),
            parts: Vec::new(),
            strokes: Default::default(),
            options,
        };
        mapper.set_suspended(true);
        capture
    }

    /// Reads what the player has done. Call it after each [`Mapper::update`] until it gives the
    /// end, which it does once; the mapper is then as it was before.
    pub fn update(&mut self, mapper: &mut Mapper) -> Option<Captured> {
        self.was_suspended?;
        let seen = core::mem::replace(&mut self.seen, mapper.device_event_count());
        self.now = mapper.now();
        let mut inputs = mapper.device_events_since(seen);
        for input in inputs.by_ref().take(self.stale) {
            // Only what is down counts.
            self.read(input.event, mapper);
            (self.stale, self.strokes) = (self.stale - 1, Default::default());
            self.chord.clear();
            self.parts.clear();
        }
        let end = ({ inputs }.find_map(|input| self.read(input.event, mapper)))
            .or((self.now >= self.deadline).then_some(Captured::TimedOut))?;
        self.cancel(mapper);
        Some(end)
    }

    /// Ends it now, and gives the mapper back.
    pub fn cancel(&mut self, mapper: &mut Mapper) {
        if let Some(suspended) = self.was_suspended.take() {
            mapper.withhold_held();
            mapper.set_suspended(suspended);
        }
    }

    /// The direction that the player should press next: left then right for an axis, and up,
    /// left, down, right for a vector or motion.
    pub fn step(&self) -> Option<Dir> {
        self.steps().get(self.parts.len()).copied()
    }

    /// The modifiers that are down, or the directions that are chosen, to show while waiting.
    pub fn so_far(&self) -> &[Control] {
        if self.steps().is_empty() { &self.chord } else { &self.parts }
    }

    /// The time until it gives up.
    pub fn time_left(&self) -> Time {
        self.deadline - self.now
    }

    /// The whole of that time, which starts again at each press.
    pub fn timeout(&self) -> Time {
        self.options.timeout
    }

    fn steps(&self) -> &'static [Dir] {
        match self.options.kind {
            Kind::Button => &[],
            Kind::Axis => &[Dir::Left, Dir::Right],
            Kind::Vector | Kind::Motion => &Dir::ALL,
        }
    }

    fn read(&mut self, Event { device, input }: Event, mapper: &Mapper) -> Option<Captured> {
        let on = |class| {
            if class == Class::Pad { Device::pad(device.number()) } else { Device::KEYBOARD }
        };
        let mut set =
            |control: Control, level| self.set(on(control.class()), control, level, mapper);
        match input {
            Input::Down(control, _) if control.plane().is_some_and(Plane::is_relative) => {
                self.pressed(control, mapper)
            }
            Input::Down(control, _) | Input::Withheld(control) => set(control, 1.0),
            Input::Up(control) => set(control, 0.0),
            Input::Level(control, level) => set(control, Vec2::new(level, 0.0).sane(1.0).x),
            Input::Set(plane, position) => {
                let mut halves = by_level(plane, position.sane(1.0)).into_iter().enumerate();
                // Of a diagonal only the stronger half is meant.
                halves.find_map(|(n, (half, level))| {
                    set(half, if n == 0 { level } else { level.min(RELEASED) })
                })
            }
            Input::Move(plane, by) => self.moved(plane, by.sane(1e6), mapper),
            Input::Focus(false) => Some(Captured::Cancelled),
            Input::Unplug => {
                self.down.retain(|&(other, _)| other != device);
                self.chord.retain(|modifier| modifier.class() != device.class());
                None
            }
            _ => None,
        }
    }

    fn set(
        &mut self,
        on: Device,
        control: Control,
        level: f32,
        mapper: &Mapper,
    ) -> Option<Captured> {
        control.index()?;
        let rest = self.rest.iter().find(|(half, _)| *half == control).map_or(0.0, |&(_, at)| at);
        // A raw axis that was at its end may be a pedal, which goes back there when let go.
        let pedal = matches!(control.plane(), Some(Plane::Axis(_)));
        let rest = if rest >= PRESSED && !pedal { 0.0 } else { rest };
        match self.down.iter().position(|&press| press == (on, control)) {
            Some(at) if level < RELEASED => {
                self.down.swap_remove(at);
                self.released(control)
            }
            None if level >= PRESSED.max(rest + TRAVEL) => {
                self.down.push((on, control));
                self.pressed(control, mapper)
            }
            _ => None,
        }
    }

    fn moved(&mut self, plane: Plane, by: Vec2, mapper: &Mapper) -> Option<Captured> {
        let sweeps = self.options.sweeps || self.options.kind == Kind::Motion;
        let ((gone, since), distance) = match plane {
            Plane::Wheel => (&mut self.strokes[0], 0.99),
            Plane::Mouse if sweeps => (&mut self.strokes[1], 150.0),
            Plane::Gyro if sweeps => (&mut self.strokes[2], 30.0),
            _ => return None,
        };
        if self.now - *since > STROKE {
            (*gone, *since) = (Vec2::ZERO, self.now);
        }
        *gone += by;
        let (half, _) = Some(by_level(plane, *gone)[0]).filter(|&(_, far)| far >= distance)?;
        *gone = Vec2::ZERO;
        self.pressed(half, mapper)
    }

    fn pressed(&mut self, control: Control, mapper: &Mapper) -> Option<Captured> {
        let layout = mapper.layout();
        if self.chord.is_empty() && self.options.cancel.iter().any(|&c| layout.overlap(c, control))
        {
            return Some(Captured::Cancelled);
        }
        let class = self.options.class.or(self.parts.first().map(|part| part.class()));
        if class.is_some_and(|class| class != control.class()) {
            return None;
        }
        self.deadline = self.now + self.options.timeout;
        if !self.steps().is_empty() {
            return self.direction(control);
        }
        if self.options.chords && is_modifier(control) {
            self.chord.push(control);
            return None;
        }
        self.with_chord(control)
    }

    fn released(&mut self, control: Control) -> Option<Captured> {
        self.chord.contains(&control).then_some(())?;
        let last = self.chord.pop()?;
        self.with_chord(last)
    }

    fn with_chord(&self, control: Control) -> Option<Captured> {
        // In a chord, either Ctrl will do.
        let either = |&control: &Control| match control {
            Control::Key(key) => key.modifier().map_or(control, Control::Modifier),
            _ => control,
        };
        let mut binding = Binding::from(control);
        let chord = self.chord.iter().filter(|modifier| modifier.class() == control.class());
        binding.modifiers = chord.map(either).collect();
        binding.modifiers.sort_unstable();
        binding.modifiers.dedup();
        self.accept(binding)
    }

    fn direction(&mut self, control: Control) -> Option<Captured> {
        if let Control::Half(plane, dir) = control
            && !matches!(plane, Plane::Axis(_))
            && (self.parts.is_empty() || plane == Plane::Wheel)
        {
            let pair = |dirs: [Dir; 2]| Source::Pair(dirs.map(|d| Some(Control::Half(plane, d))));
            let whole = match (self.options.kind, dir) {
                (Kind::Axis, Dir::Left | Dir::Right) => pair([Dir::Left, Dir::Right]),
                (Kind::Axis, _) => pair([Dir::Down, Dir::Up]),
                _ => plane.into(),
            };
            return self.accept(whole.into());
        }
        if !self.parts.contains(&control) {
            self.parts.push(control);
        }
        let source = match (self.options.kind, &self.parts[..]) {
            (Kind::Axis, &[negative, positive]) => Source::Pair([negative, positive].map(Some)),
            (_, &[up, left, down, right]) => Source::Quad([up, left, down, right].map(Some)),
            _ => return None,
        };
        self.accept(source.into())
    }

    /// What could never work the action, such as the wheel for an axis, is as if not pressed.
    fn accept(&self, binding: Binding) -> Option<Captured> {
        binding.check(self.options.kind).is_ok().then_some(Captured::Binding(binding))
    }
}

/// A plane's half axes and their levels, from the highest.
fn by_level(plane: Plane, at: Vec2) -> [(Control, f32); 4] {
    let y = if matches!(plane, Plane::Axis(_)) { 0.0 } else { at.y };
    let level = |dir: Dir| dir.unit().x * at.x + dir.unit().y * y;
    let mut halves = Dir::ALL.map(|dir| (Control::Half(plane, dir), level(dir)));
    halves.sort_by(|a, b| b.1.total_cmp(&a.1));
    halves
}

fn is_modifier(control: Control) -> bool {
    use PadButton::{LeftShoulder, LeftTrigger, RightShoulder, RightTrigger};
    match control {
        Control::Key(key) => key.modifier().is_some(),
        Control::Modifier(_) => true,
        Control::Pad(button) => {
            matches!(button, LeftShoulder | RightShoulder | LeftTrigger | RightTrigger)
        }
        _ => false,
    }
}
