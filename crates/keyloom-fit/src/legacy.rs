//! Turning actions back into the keys and clicks that an old engine expects.

use crate::hardware::sides;
use crate::screen::Stroke;
use keyloom::map::Kind;
use keyloom::{
    ActionEvent, ActionId, Binding, Change, Control, Device, Dir, Event, Input, Key, Mapper, Plane,
    Time, Vec2,
};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How long a press with no length of its own is held, so that an engine that polls sees it.
pub(crate) fn press_length(emit: Option<&Binding>) -> Time {
    let click = emit.is_some_and(|emit| emit.controls().any(|c| matches!(c, Control::Mouse(_))));
    Time::from_millis(if click { 50 } else { 250 })
}

/// What a [`Translator`] gives out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Translated {
    /// For the engine: what an action emits, or input that no binding took.
    Engine(Time, Event),
    /// For the port itself: an event of an action that has no `emit`.
    Action(ActionEvent),
}

/// Stands between the devices and an engine that knows only keys and clicks.
///
/// An action with `emit` becomes that key or click, and input that no binding takes passes
/// through. Every key-down that it gives out gets exactly one key-up.
#[derive(Clone, Debug, Default)]
pub struct Translator {
    out: VecDeque<Translated>,
    /// What the engine has down, and who holds each.
    down: BTreeMap<(Device, Control), BTreeSet<Holder>>,
    /// The real keys and buttons that are down, whoever took them.
    real: BTreeSet<(Device, Control)>,
    /// What each holder pressed, and when.
    holds: BTreeMap<Holder, (Time, Vec<Event>)>,
    /// When presses that had no length end.
    releases: BTreeSet<(Time, Holder)>,
    /// Sticks and triggers that the engine has off centre, as the events that centre them.
    tilted: Vec<Event>,
    /// Actions that move the pointer or the wheel: how fast, and up to when that has been given out.
    speeds: BTreeMap<ActionId, (Plane, Vec2, Time)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    /// A real key that passed through.
    Real(Device, Control),
    /// One direction of an action. A button is its right.
    Action(ActionId, Dir),
    Screen,
}

impl Translator {
    /// A translator with nothing down.
    pub fn new() -> Translator {
        Translator::default()
    }

    /// Takes a device's event, in place of [`Mapper::push`].
    pub fn send(&mut self, input: &mut Mapper, time: Time, event: Event) {
        self.drain(input, time);
        let claimed = input.send(time, event);
        self.drain(input, time);
        // While a menu has the devices, the engine must not follow them too.
        let (free, time, device) = (!claimed && !input.is_suspended(), input.now(), event.device);
        match event.input {
            Input::Down(control, _) => {
                let holder = Holder::Real(device, control);
                if self.real.insert((device, control)) && free {
                    self.hold(holder, time, vec![event]);
                } else if self.holds.contains_key(&holder) {
                    // The system's key repeat, which text fields rely on.
                    self.out.push_back(Translated::Engine(time, event));
                }
            }
            Input::Withheld(control) => drop(self.real.insert((device, control))),
            Input::Up(control) => {
                self.real.remove(&(device, control));
                self.let_go(Holder::Real(device, control), time);
            }
            Input::Set(plane, _) => self.tilt(time, event, Input::Set(plane, Vec2::ZERO), free),
            Input::Level(control, _) => self.tilt(time, event, Input::Level(control, 0.0), free),
            Input::Move(..) if !free => {}
            Input::Focus(false) | Input::Unplug => {
                self.forget(device, time);
                self.out.push_back(Translated::Engine(time, event));
            }
            _ => self.out.push_back(Translated::Engine(time, event)),
        }
    }

    /// Makes everything up to `now` take effect, in place of [`Mapper::update`].
    pub fn update(&mut self, input: &mut Mapper, now: Time) {
        self.drain(input, now);
        input.update(now);
        for action in Vec::from_iter(self.speeds.keys().copied()) {
            self.glide(action, input.now());
        }
    }

    /// Types a key of the on-screen keyboard. It goes straight to the engine, past every binding.
    pub fn type_stroke(&mut self, input: &Mapper, stroke: Stroke) {
        let key = Event::down(stroke.key);
        let key = stroke.key.us_letter().map_or(key, |letter| key.types(letter));
        let shift = stroke.shift.then(|| Event::down(Key::ShiftLeft));
        self.hold(Holder::Screen, input.now(), shift.into_iter().chain([key]).collect());
        self.releases.insert((input.now() + press_length(None), Holder::Screen));
    }

    /// Lets go of all that the engine has down, as before it is paused or replaced.
    pub fn release_all(&mut self, input: &Mapper) {
        while let Some(&holder) = self.holds.keys().next() {
            self.let_go(holder, input.now());
        }
        self.out
            .extend(self.tilted.drain(..).map(|centre| Translated::Engine(input.now(), centre)));
        self.speeds.clear();
    }

    /// The next thing to hand on, in order.
    pub fn next_event(&mut self) -> Option<Translated> {
        self.out.pop_front()
    }

    fn drain(&mut self, input: &mut Mapper, until: Time) {
        while let Some(event) = input.next_event(until) {
            self.end_presses(event.time);
            if let Some(emit) = &input.map()[event.action].emit {
                self.emit(input, event, emit);
                continue;
            }
            // A map that was reloaded may have taken its `emit` away while it was down.
            for dir in Dir::ALL {
                self.let_go(Holder::Action(event.action, dir), event.time);
            }
            self.speeds.remove(&event.action);
            self.out.push_back(Translated::Action(event));
        }
        self.end_presses(input.now());
    }

    fn end_presses(&mut self, until: Time) {
        while let Some(&(due, holder)) = self.releases.first().filter(|(due, _)| *due <= until) {
            self.releases.remove(&(due, holder));
            self.let_go(holder, due);
        }
    }

    fn emit(
        &mut self,
        input: &Mapper,
        ActionEvent { time, action, change }: ActionEvent,
        emit: &Binding,
    ) {
        let kind = input.map()[action].kind;
        let directions = emit.source.directions(kind);
        let plane = emit.source.controls().find_map(Control::plane).filter(|p| p.is_relative());
        // The distance on that plane, for so much of the action's value.
        let along = |value: Vec2| {
            let scale = emit.scale.unwrap_or(Vec2::new(1.0, 1.0));
            let pushes = [value.y, -value.x, -value.y, value.x].into_iter().zip(directions);
            let sum = pushes.fold(Vec2::ZERO, |sum, (push, control)| match control {
                Some(Control::Half(_, dir)) => sum + dir.unit() * push.max(0.0),
                _ => sum,
            });
            Vec2::new(sum.x * scale.x, sum.y * scale.y)
        };
        let downs = |source: &mut dyn Iterator<Item = Control>| {
            let layout = input.layout();
            let down = |control| {
                let real = sides(layout.resolve(control)).next().unwrap_or(control);
                let letter = if let Control::Key(key) = real { layout.letter(key) } else { None };
                letter.map_or(Event::down(real), |letter| Event::down(real).types(letter))
            };
            Vec::from_iter(emit.modifiers.iter().copied().chain(source).map(down))
        };
        let button = Holder::Action(action, Dir::Right);
        match (change, plane) {
            (Change::Start | Change::Repeat, Some(plane)) => {
                self.hold(button, time, downs(&mut None.into_iter()));
                self.moved(time, plane, along(Dir::Right.unit()));
            }
            (Change::Motion(by), Some(plane)) => self.moved(time, plane, along(by)),
            (Change::Value(speed), Some(plane)) => {
                self.glide(action, time);
                self.speeds.insert(action, (plane, along(speed), time));
            }
            (Change::Start, None) => self.hold(button, time, downs(&mut emit.source.controls())),
            (Change::Repeat, None) => {
                let last = self.holds.get(&button).and_then(|(_, events)| events.last());
                self.out.extend(last.map(|&event| Translated::Engine(time, event)));
            }
            (Change::End, _)
                if self.holds.get(&button).is_some_and(|&(since, _)| since == time) =>
            {
                self.releases.insert((time + press_length(Some(emit)), button));
            }
            (Change::End | Change::Cancel, _) => self.let_go(button, time),
            (Change::Value(value) | Change::Motion(value), None) => {
                let instant = matches!(change, Change::Motion(_));
                // A motion's size is in the game's own units, so only its direction tells.
                let full =
                    if kind == Kind::Motion { value.length().max(f32::MIN_POSITIVE) } else { 1.0 };
                for (dir, control) in Dir::ALL.into_iter().zip(directions) {
                    let push = (value.x * dir.unit().x + value.y * dir.unit().y) / full;
                    let holder = Holder::Action(action, dir);
                    match self.holds.contains_key(&holder) {
                        true if push < 0.75 * Binding::THRESHOLD => self.let_go(holder, time),
                        false if push >= Binding::THRESHOLD && control.is_some() => {
                            self.hold(holder, time, downs(&mut control.into_iter()));
                        }
                        _ => {}
                    }
                    self.releases.retain(|&(_, other)| other != holder);
                    self.releases.extend(instant.then_some((time + Time::from_millis(80), holder)));
                }
            }
        }
    }

    fn hold(&mut self, holder: Holder, time: Time, events: Vec<Event>) {
        // A press that was being drawn out ends now, so that the engine counts both.
        self.let_go(holder, time);
        for &event in &events {
            let Input::Down(control, _) = event.input else { continue };
            let holders = self.down.entry((event.device, control)).or_default();
            if holders.is_empty() {
                self.out.push_back(Translated::Engine(time, event));
            }
            holders.insert(holder);
        }
        self.holds.insert(holder, (time, events));
    }

    fn let_go(&mut self, holder: Holder, time: Time) {
        self.releases.retain(|&(_, other)| other != holder);
        let (_, events) = self.holds.remove(&holder).unwrap_or_default();
        for event in events.iter().rev() {
            let Input::Down(control, _) = event.input else { continue };
            let holders = self.down.entry((event.device, control)).or_default();
            if holders.remove(&holder) && holders.is_empty() {
                self.out.push_back(Translated::Engine(time, Event::up(control).on(event.device)));
            }
        }
    }

    /// Passes a position on. If a binding takes the stick over, the engine sees it go back to rest.
    fn tilt(&mut self, time: Time, event: Event, rest: Input, free: bool) {
        let centre = Event { input: rest, ..event };
        let was_tilted = self.tilted.contains(&centre);
        self.tilted.retain(|&other| other != centre);
        let passes = free && event != centre;
        self.tilted.extend(passes.then_some(centre));
        if passes || was_tilted {
            self.out.push_back(Translated::Engine(time, if passes { event } else { centre }));
        }
    }

    /// Releases what passed through from a device that will send no more.
    fn forget(&mut self, device: Device, time: Time) {
        for (_, control) in Vec::from_iter(self.real.extract_if(.., |key| key.0 == device)) {
            self.let_go(Holder::Real(device, control), time);
        }
        let centres = self.tilted.extract_if(.., |centre| centre.device == device);
        self.out.extend(centres.map(|centre| Translated::Engine(time, centre)));
    }

    fn glide(&mut self, action: ActionId, until: Time) {
        if let Some((plane, speed, since)) = self.speeds.get_mut(&action) {
            let (plane, by) = (*plane, *speed * (until - *since).as_secs_f32());
            *since = until;
            self.moved(until, plane, by);
        }
    }

    fn moved(&mut self, time: Time, plane: Plane, by: Vec2) {
        if by != Vec2::ZERO {
            self.out.push_back(Translated::Engine(time, Event::moved(plane, by.x, by.y)));
        }
    }
}
