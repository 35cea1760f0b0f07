//! Seeded random games and players, on few controls so that they collide all the time.

use fastrand::Rng;
use keyloom::map::{Action, Assists, Context, Handle, Kind, Options};
use keyloom::{
    ActionEvent, ActionId, Binding, Button, Change, ContextId, Control, Device, Event, Map, Mapper,
    PadFamily, PadInfo, Plane, Time,
};

const KEYS: [&str; 8] =
    ["A", "S", "D", "Z", "ControlLeft", "ControlRight", "ShiftLeft", "Mouse.Left"];
const PAD: [&str; 3] = ["Pad.South", "Pad.East", "Pad.Select"];
const ALIASES: [&str; 4] = ["Ctrl", "Shift", "'z'", "'a'"];
const HALVES: [&str; 7] = [
    "Pad.LeftTrigger",
    "Pad.LeftStick.Up",
    "Pad.LeftStick.Left",
    "Pad.Dpad.Up",
    "Pad.Confirm",
    "Mouse.Wheel.Up",
    "Mouse.Move.Right",
];

/// How many seeds a property test tries: `usual`, times `KEYLOOM_EFFORT` for a longer hunt.
pub fn seeds(usual: u64) -> u64 {
    usual * std::env::var("KEYLOOM_EFFORT").map_or(1, |times| times.parse().unwrap())
}

/// How much of the language a game uses.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// What the scan-everything model knows.
    Basic,
    Everything,
}

/// Something that a device or the game does.
#[derive(Clone, Debug)]
pub enum Op {
    Event(Event),
    Active(ContextId, bool),
    Typing(bool),
    Bind(ActionId, Vec<Binding>),
    Suspend(bool),
    Withhold,
    Inject(ActionId, Time),
    Options(ActionId, Options),
    Assists(Assists),
}

pub struct Random {
    pub rng: Rng,
    scope: Scope,
}

impl Random {
    pub fn new(seed: u64, scope: Scope) -> Random {
        Random::with(Rng::with_seed(seed), scope)
    }

    pub fn with(rng: Rng, scope: Scope) -> Random {
        Random { rng, scope }
    }

    fn one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    fn extra(&mut self, one_in: u32) -> bool {
        self.scope == Scope::Everything && self.one_in(one_in)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn name(&mut self) -> &'static str {
        match self.rng.u32(..6) {
            _ if self.extra(5) => self.pick(&HALVES),
            0 => self.pick(&ALIASES),
            1 | 2 => self.pick(&PAD),
            _ => self.pick(&KEYS),
        }
    }

    fn binding(&mut self, kind: Kind) -> Binding {
        loop {
            let mut text = String::new();
            while self.one_in(5) {
                text += &format!("{}+", self.name());
            }
            let [a, b, c, d] = [(); 4].map(|()| self.name());
            text += &match kind {
                Kind::Button if self.extra(12) => format!("{a}&{b}&{c} window=90ms"),
                Kind::Button if self.extra(6) => format!("{a}&{b}"),
                Kind::Button => a.to_string(),
                Kind::Axis if self.one_in(3) => "Pad.LeftStick.X".into(),
                Kind::Motion if self.extra(2) => {
                    self.pick(&["Mouse.Move", "Mouse.Wheel", "Mouse.Move.X"]).into()
                }
                Kind::Vector | Kind::Motion if self.one_in(3) => "Pad.LeftStick".into(),
                Kind::Axis => format!("{a}/{b}"),
                _ => format!("{a}/{b}/{c}/{d}"),
            };
            if self.one_in(3) {
                text += self.pick(&[" hold=150ms", " tap=100ms", " release"]);
            } else if self.extra(2) {
                text += self.pick(&[
                    " tap",
                    " double",
                    " hold=0ms",
                    " threshold=0.2",
                    " threshold=0.9",
                    " snap=4",
                ]);
            } else if self.extra(2) {
                text += self.pick(&[
                    " socd=last",
                    " socd=first/positive",
                    " flick",
                    " snap=8",
                    " deadzone=0.2/0.1",
                ]);
            }
            if let Ok(binding) = text.parse::<Binding>()
                && binding.check(kind).is_ok()
            {
                return binding;
            }
        }
    }

    fn bindings(&mut self, kind: Kind) -> Vec<Binding> {
        (0..self.pick(&[0, 1, 1, 1, 2, 2, 3])).map(|_| self.binding(kind)).collect()
    }

    fn options(&mut self, kind: Kind) -> Options {
        let mut options = Options::default();
        options.typing = self.one_in(5);
        if kind == Kind::Button {
            options.resume = self.one_in(3);
            for key in ["toggle", "repeat", "turbo", "cooldown"] {
                options.set(key, &self.extra(8).into()).unwrap();
            }
        } else {
            options.pad.invert_y = self.extra(4);
        }
        options
    }

    pub fn map(&mut self) -> Map {
        let mut map = Map::new();
        for n in 0..self.rng.u32(1..=4) {
            let mut context = Context::new(&format!("c{n}"));
            (context.priority, context.modal) = (self.rng.i32(-1..2), self.one_in(4));
            context.active = !self.one_in(4);
            context.exclusive = self.extra(3).then(|| "mode".into());
            let context = map.add_context(context).unwrap();
            for n in 0..self.rng.u32(4..=9) {
                let kind = self.pick(&[Kind::Axis, Kind::Vector, Kind::Motion]);
                let kind = if self.one_in(3) { kind } else { Kind::Button };
                let mut action = Action::new(&format!("a{n}"), kind);
                (action.bindings, action.options) = (self.bindings(kind), self.options(kind));
                map.add_action(context, action).unwrap();
            }
        }
        map
    }

    /// A gap between events: often none, and often exactly some timer's.
    pub fn gap(&mut self) -> Time {
        Time::from_millis(self.pick(&[0, 0, 1, 10, 20, 50, 50, 100, 130, 250]))
    }

    pub fn op(&mut self, map: &Map) -> Op {
        let action = ActionId::new(self.rng.usize(..map.actions().len()));
        match self.rng.u32(..40) {
            0..4 => {
                Op::Active(ContextId::new(self.rng.usize(..map.contexts().len())), !self.one_in(3))
            }
            4 => Op::Typing(self.one_in(4)),
            5 => {
                let mut bindings = self.bindings(map[action].kind);
                bindings.extend(map[action].bindings.iter().take(self.rng.usize(..3)).cloned());
                Op::Bind(action, bindings)
            }
            6 if self.extra(2) => Op::Suspend(self.one_in(4)),
            6 if self.extra(2) => Op::Withhold,
            7 if self.extra(1) && map[action].kind == Kind::Button => {
                Op::Inject(action, self.gap())
            }
            8 if self.extra(2) => Op::Options(action, self.options(map[action].kind)),
            8 if self.extra(2) => {
                let mut assists = Assists::default();
                (assists.sticky, assists.timing) = (self.rng.bool(), self.pick(&[1.0, 1.0, 2.0]));
                assists.tremor = Time::from_millis(self.pick(&[0, 60]));
                Op::Assists(assists)
            }
            _ => Op::Event(self.event()),
        }
    }

    pub fn event(&mut self) -> Event {
        let pad = Device::pad(self.rng.u16(1..=2));
        let [x, y] = [(); 2]
            .map(|()| self.pick(&[0.0, 0.0, 0.1, 0.3, 0.45, 0.6, 1.0, -0.6, -1.0, f32::NAN]));
        let (control, device): (Control, _) = match self.one_in(3) {
            true => (self.pick(&PAD).parse().unwrap(), pad),
            false => (self.pick(&KEYS).parse().unwrap(), Device::KEYBOARD),
        };
        match self.rng.u32(..60) {
            0 | 1 => Event::focus(!self.one_in(6)),
            2 => Event::unplug(pad),
            3 => Event::withheld(control).on(device),
            4..8 => Event::set(Plane::LeftStick, x, y),
            8..11 if self.extra(1) => {
                Event::set(self.pick(&[Plane::LeftStick, Plane::Dpad]), x, y).on(pad)
            }
            11..15 if self.extra(1) => Event::level(keyloom::PadButton::LeftTrigger, x).on(pad),
            15..17 if self.extra(1) => Event::moved(Plane::Wheel, 0.0, y * 2.0),
            17..21 if self.extra(1) => {
                Event::moved(Plane::Mouse, (x * 40.0).round(), (y * 10.0).round())
            }
            21 if self.extra(1) => {
                let family = self.pick(&[PadFamily::Xbox, PadFamily::Switch]);
                Event::plug(pad, PadInfo { family, ..PadInfo::default() })
            }
            22..26 => Event::down(control).on(device).types(self.pick(&['z', 'a', 'я'])),
            _ if self.rng.bool() => Event::down(control).on(device),
            _ => Event::up(control).on(device),
        }
    }

    /// A map and `len` timed things that happen to it.
    pub fn game(&mut self, len: usize) -> (Map, Vec<(Time, Op)>) {
        let (map, mut now) = (self.map(), Time::ZERO);
        let mut op = |_| {
            now += self.gap();
            (now, self.op(&map))
        };
        let ops = (0..len).map(&mut op).collect();
        (map, ops)
    }
}

impl Op {
    /// Pushes an event, or gives a command. For a command, `input` must be up to `time`.
    pub fn apply(&self, input: &mut Mapper, time: Time) {
        let mut edit = |change: &dyn Fn(&mut Map)| {
            let mut map = input.map().clone();
            change(&mut map);
            input.set_map(map).unwrap();
        };
        match *self {
            Op::Assists(assists) => edit(&|map| map.set_assists(assists).unwrap()),
            Op::Options(action, options) => edit(&|map| {
                let set = |action: &mut Action| {
                    action.options = options;
                    Ok(())
                };
                map.edit(action, set).unwrap();
            }),
            Op::Event(event) => input.push(time, event),
            Op::Active(context, active) => input.set_active(context, active),
            Op::Typing(typing) => input.set_typing(typing),
            Op::Bind(action, ref bindings) => input.bind(action, bindings.clone()).unwrap(),
            Op::Suspend(suspended) => input.set_suspended(suspended),
            Op::Withhold => input.withhold_held(),
            Op::Inject(action, length) => _ = input.inject_for(Button::from_id(action), length),
        }
    }

    /// Makes it take effect at `time`, and gives all that has happened to actions since last asked.
    pub fn play(&self, input: &mut Mapper, time: Time) -> Vec<ActionEvent> {
        let mut events = pull(input, time);
        self.apply(input, time);
        events.extend(pull(input, time));
        events
    }
}

pub fn pull(input: &mut Mapper, now: Time) -> Vec<ActionEvent> {
    std::iter::from_fn(|| input.next_event(now)).collect()
}

/// Lets go of every control that [`Random::event`] uses.
pub fn release_all(input: &mut Mapper, time: Time) {
    for pad in [1, 2].map(Device::pad) {
        for name in KEYS.iter().chain(&PAD).chain(&["Pad.LeftTrigger"]) {
            input.push(time, Event::up(name.parse::<Control>().unwrap()).on(pad));
        }
        for plane in [Plane::LeftStick, Plane::Dpad] {
            input.push(time, Event::set(plane, 0.0, 0.0).on(pad));
        }
    }
}

/// Follows which buttons are down, and panics unless starts and ends alternate.
#[derive(Default)]
pub struct Alternation {
    pub down: Vec<ActionId>,
    last: Time,
}

impl Alternation {
    pub fn see(&mut self, event: &ActionEvent) {
        let at = self.down.iter().position(|&action| action == event.action);
        match (event.change, at) {
            _ if event.time < self.last => panic!("{event:?} comes after {}", self.last),
            (Change::Start, None) => self.down.push(event.action),
            (Change::End | Change::Cancel, Some(at)) => _ = self.down.swap_remove(at),
            (Change::Repeat, Some(_)) => {}
            (Change::Value(v) | Change::Motion(v), None) if v.length().is_finite() => {}
            _ => panic!("{event:?} is out of turn"),
        }
        self.last = event.time;
    }
}
