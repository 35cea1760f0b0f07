//! The mapper against a model that has no tables, and looks at every binding after every event.

use crate::random::{Op, Random, Scope};
use keyloom::binding::Trigger;
use keyloom::map::{Action, Handle, Kind};
use keyloom::{
    ActionId, Binding, Change, Class, Control, Device, Dir, Event, Input, Map, Mapper, Plane, Time,
    Vec2, Vector,
};

/// A binding of an action.
type Bound = (ActionId, Binding);

#[derive(Clone)]
struct Press {
    device: Device,
    /// The control, and the other name that it answers to.
    names: Vec<Control>,
    /// The modifiers that have been held since it went down.
    modifiers: Vec<Control>,
    owners: Vec<Bound>,
    /// The button actions that have owned it.
    past: Vec<ActionId>,
    /// The modifiers of the bindings that own it, or last did.
    chord: Vec<Control>,
    spent: bool,
}

/// A button binding that owns a press.
struct Engaged {
    bound: Bound,
    since: Time,
    holding: bool,
    spoilt: bool,
}

#[derive(Default)]
struct Model {
    map: Map,
    active: Vec<bool>,
    blurred: bool,
    typing: bool,
    now: Time,
    presses: Vec<Press>,
    withheld: Vec<(Device, Control)>,
    /// The names of the keys that are held as text, and so count as withheld for now.
    text: Vec<Vec<Control>>,
    stick: Vec2,
    engaged: Vec<Engaged>,
    edges: Vec<(ActionId, Time, Change)>,
}

impl Model {
    fn held(&self) -> Vec<Control> {
        self.presses.iter().flat_map(|press| press.names.clone()).collect()
    }

    fn visible(&self, action: ActionId) -> bool {
        let context = self.map.context_of(action);
        let mut active = self.map.contexts().filter(|(id, _)| self.active[id.index()]);
        self.active[context.index()]
            && !self.blurred
            && !active.any(|(_, other)| other.modal && other.priority > self.map[context].priority)
    }

    /// The rule of routing, word for word.
    fn winners(&self, names: &[Control], modifiers: &[Control]) -> Vec<Bound> {
        let mut candidates = Vec::new();
        for (id, action) in self.map.actions() {
            let priority = self.map[self.map.context_of(id)].priority;
            let visible = self.visible(id);
            for binding in &action.bindings {
                // Typing shuts out a binding's keys, and leaves any button beside them.
                let sees = |control: &Control| {
                    !(self.typing && control.is_key() && !action.options.typing)
                };
                if visible
                    && binding
                        .source
                        .controls()
                        .any(|control| names.contains(&control) && sees(&control))
                    && binding
                        .modifiers
                        .iter()
                        .all(|control| modifiers.contains(control) && sees(control))
                {
                    candidates.push(((priority, binding.modifiers.len()), (id, binding.clone())));
                }
            }
        }
        let best = candidates.iter().map(|&(rank, _)| rank).max();
        candidates
            .into_iter()
            .filter(|&(rank, _)| Some(rank) == best)
            .map(|(_, bound)| bound)
            .collect()
    }

    fn is_down(&self, action: ActionId) -> bool {
        self.engaged.iter().any(|engaged| engaged.bound.0 == action && engaged.holding)
    }

    fn edge(&mut self, action: ActionId, change: Change) {
        if !self.is_down(action) {
            self.edges.push((action, self.now, change));
        }
    }

    fn give(&mut self, at: usize, bound: Bound) {
        let (action, binding) = &bound;
        self.serve(&binding.modifiers);
        if self.presses[at].owners.is_empty() {
            self.presses[at].chord.clear();
        }
        self.presses[at].chord.extend(&binding.modifiers);
        if self.map[*action].kind == Kind::Button {
            self.presses[at].past.push(*action);
            if !self.engaged.iter().any(|engaged| engaged.bound == bound) {
                let holding = binding.trigger == Trigger::Press;
                if holding {
                    self.edge(*action, Change::Start);
                }
                self.engaged.push(Engaged {
                    bound: bound.clone(),
                    since: self.now,
                    holding,
                    spoilt: false,
                });
            }
        }
        self.presses[at].owners.push(bound);
    }

    fn serve(&mut self, modifiers: &[Control]) {
        for press in self
            .presses
            .iter()
            .filter(|press| press.names.iter().any(|name| modifiers.contains(name)))
        {
            for engaged in
                self.engaged.iter_mut().filter(|engaged| press.owners.contains(&engaged.bound))
            {
                engaged.spoilt = true;
            }
        }
    }

    /// Ends the bindings that no longer own any press: those that were holding, then the others.
    fn sweep(&mut self, ending: Change) {
        let owned =
            |model: &Model, bound: &Bound| model.presses.iter().any(|p| p.owners.contains(bound));
        while let Some(at) = self.engaged.iter().position(|engaged| !owned(self, &engaged.bound)) {
            let Engaged { bound: (action, binding), since, holding, spoilt } =
                self.engaged.remove(at);
            let quick = matches!(binding.trigger, Trigger::Tap(_))
                && self.now - since < binding.trigger.time();
            if holding {
                self.edge(action, ending);
            } else if ending == Change::End
                && !spoilt
                && (quick || binding.trigger == Trigger::Release)
            {
                self.edge(action, Change::Start);
                self.edge(action, Change::End);
            }
        }
    }

    fn lift(&mut self, ending: Change, gone: impl Fn(&Press) -> bool) {
        self.presses.retain(|press| !gone(press));
        self.text.retain(|names| self.withheld.contains(&(Device::KEYBOARD, names[0])));
        let held = self.held();
        for press in &mut self.presses {
            press.modifiers.retain(|modifier| held.contains(modifier));
            press.spent |= press.chord.iter().any(|modifier| !held.contains(modifier));
            press.owners.retain(|(_, binding)| binding.modifiers.iter().all(|m| held.contains(m)));
        }
        self.sweep(ending);
    }

    fn reroute(&mut self) {
        let winners: Vec<_> =
            self.presses.iter().map(|p| self.winners(&p.names, &p.modifiers)).collect();
        for (press, winners) in self.presses.iter_mut().zip(&winners) {
            press.owners.retain(|owner| winners.contains(owner));
        }
        self.sweep(Change::Cancel);
        for (at, winners) in winners.into_iter().enumerate() {
            let Press { owners, past, spent, .. } = self.presses[at].clone();
            for bound in winners.into_iter().filter(|bound| !spent && !owners.contains(bound)) {
                let action = &self.map[bound.0];
                let resumes = action.options.resume && bound.1.trigger == Trigger::Press;
                if action.kind != Kind::Button || resumes && past.iter().all(|&id| id == bound.0) {
                    self.give(at, bound);
                }
            }
        }
    }

    fn wait(&mut self, until: Time) {
        loop {
            let due = |engaged: &Engaged| match engaged.bound.1.trigger {
                hold @ Trigger::Hold(_) if !engaged.holding && !engaged.spoilt => {
                    Some(engaged.since + hold.time())
                }
                _ => None,
            };
            let next =
                (0..self.engaged.len()).filter_map(|at| Some((due(&self.engaged[at])?, at))).min();
            let Some((time, at)) = next.filter(|&(time, _)| time <= until) else { break };
            self.now = time;
            self.edge(self.engaged[at].bound.0, Change::Start);
            self.engaged[at].holding = true;
        }
        self.now = until;
    }

    fn has(&self, test: impl Fn(ActionId, &Action, &Binding) -> bool) -> bool {
        self.map.actions().any(|(id, action)| action.bindings.iter().any(|b| test(id, action, b)))
    }

    fn press(&mut self, device: Device, names: Vec<Control>) {
        let (modifiers, (owners, past, chord)) = (self.held(), Default::default());
        self.presses.push(Press { device, names, modifiers, owners, past, chord, spent: false });
    }

    /// Keys that were text count as pressed after typing, once a binding can use them.
    fn reveal(&mut self) {
        for names in std::mem::take(&mut self.text) {
            if self.has(|id, action, binding| {
                let resumes = action.options.resume && binding.trigger == Trigger::Press;
                binding.modifiers.iter().any(|m| names.contains(m))
                    || (resumes || action.kind != Kind::Button)
                        && self.visible(id)
                        && binding.source.controls().any(|control| names.contains(&control))
            }) {
                self.withheld.retain(|&(_, control)| control != names[0]);
                self.press(Device::KEYBOARD, names);
            } else {
                self.text.push(names);
            }
        }
    }

    fn event(&mut self, Event { device, input }: Event) {
        let is = |control: Control| {
            move |press: &Press| (press.device, press.names[0]) == (device, control)
        };
        let known = |control| {
            self.presses.iter().any(is(control)) || self.withheld.contains(&(device, control))
        };
        match input {
            Input::Focus(focused) if focused == self.blurred => {
                self.blurred = !focused;
                self.reroute();
                if self.blurred {
                    self.event(Event::unplug(Device::KEYBOARD));
                }
            }
            Input::Unplug => {
                self.withheld.retain(|&(other, _)| other != device);
                self.stick = if device == Device::pad(1) { Vec2::ZERO } else { self.stick };
                self.lift(Change::Cancel, |press| press.device == device);
            }
            _ if self.blurred && device.class() == Class::Keyboard => {}
            Input::Set(_, at) => {
                self.stick = [at.x, at.y].map(|v| if v.is_nan() { 0.0 } else { v }).into()
            }
            Input::Up(control) => {
                self.withheld.retain(|&other| other != (device, control));
                self.lift(Change::End, is(control));
            }
            Input::Withheld(control) if !known(control) => self.withheld.push((device, control)),
            Input::Down(control, letter) if !known(control) => {
                let mut names = vec![control];
                if let Control::Key(key) = control {
                    let letter =
                        letter.filter(char::is_ascii).or(key.us_letter()).and_then(Control::letter);
                    names.extend(key.modifier().map(Control::Modifier).or(letter));
                }
                let winners = self.winners(&names, &self.held());
                let needed = self.has(|_, action, binding| {
                    action.options.typing && binding.modifiers.iter().any(|m| names.contains(m))
                });
                if self.typing && control.is_key() && winners.is_empty() && !needed {
                    self.withheld.push((device, control));
                    return self.text.push(names);
                }
                self.press(device, names);
                winners.into_iter().for_each(|bound| self.give(self.presses.len() - 1, bound));
            }
            _ => {}
        }
    }

    fn play(&mut self, time: Time, op: &Op) {
        self.wait(time);
        let before = (self.active.clone(), self.typing, self.map.clone());
        match op {
            Op::Event(event) => self.event(*event),
            Op::Active(context, active) => self.active[context.index()] = *active,
            Op::Typing(typing) => self.typing = *typing,
            Op::Bind(action, bindings) => self.map.bind(*action, bindings.clone()).unwrap(),
            _ => unreachable!(),
        }
        if before != (self.active.clone(), self.typing, self.map.clone()) {
            if !self.typing {
                self.reveal();
            }
            self.reroute();
        }
        let pushed =
            Vec::from_iter(Dir::ALL.into_iter().filter(|&dir| self.stick_level(dir) > 0.25));
        for dir in pushed {
            for (_, binding) in self.winners(&[Control::Half(Plane::LeftStick, dir)], &self.held())
            {
                self.serve(&binding.modifiers);
            }
        }
    }

    fn stick_level(&self, dir: Dir) -> f32 {
        (self.stick.x * dir.unit().x + self.stick.y * dir.unit().y).max(0.0)
    }

    fn value(&self, id: ActionId) -> Vec2 {
        let of = |binding: &Binding| {
            let bound = (id, binding.clone());
            let sees = |control: Control| {
                !(self.typing && control.is_key() && !self.map[id].options.typing)
            };
            let level = |control: Control| match control {
                Control::Half(_, dir)
                    if self.winners(&[control], &self.held()).contains(&bound) =>
                {
                    self.stick_level(dir)
                }
                _ => f32::from(self.presses.iter().any(|p| {
                    p.names.contains(&control) && p.owners.contains(&bound) && sees(control)
                })),
            };
            let parts = Dir::ALL.into_iter().zip(binding.source.directions(self.map[id].kind));
            let raw = parts
                .fold(Vec2::ZERO, |sum, (dir, part)| sum + dir.unit() * part.map_or(0.0, level));
            let (deadzone, outer) = binding.travel();
            raw * (((raw.length() - deadzone) / (outer - deadzone)).clamp(0.0, 1.0)
                / raw.length().max(1e-9))
        };
        let longest = |a: Vec2, b: Vec2| if b.length() > a.length() + 1e-4 { b } else { a };
        self.map[id].bindings.iter().map(of).fold(Vec2::ZERO, longest)
    }
}

/// Each action's edges in order. Where several of an action's bindings end at one moment, the
/// rules leave their order open, so such actions are compared on whether they are down alone.
fn by_action(mut edges: Vec<(ActionId, Time, Change)>, map: &Map) -> Vec<(ActionId, Time, Change)> {
    let pulses = |b: &Binding| matches!(b.trigger, Trigger::Tap(_) | Trigger::Release);
    edges.retain(|&(id, ..)| map[id].bindings.len() < 2 || !map[id].bindings.iter().any(pulses));
    edges.sort_by_key(|&(action, ..)| action);
    edges
}

/// How many edges were compared, or how the mapper and the model first differ.
fn compare(map: &Map, ops: &[(Time, Op)]) -> Result<usize, String> {
    let active = map.contexts().map(|(_, context)| context.active).collect();
    let mut model = Model { map: map.clone(), active, ..Model::default() };
    let (mut input, mut compared) = (Mapper::new(map.clone()), 0);
    for (time, op) in ops {
        let events = op
            .play(&mut input, *time)
            .into_iter()
            .filter(|e| !matches!(e.change, Change::Value(_)));
        let got = by_action(events.map(|e| (e.action, e.time, e.change)).collect(), input.map());
        model.play(*time, op);
        let want = by_action(std::mem::take(&mut model.edges), &model.map);
        if got != want {
            return Err(format!("the mapper gave {got:?}, and the model {want:?}"));
        }
        compared += got.len();

        input.update(*time);
        for (id, action) in model.map.actions().filter(|(_, action)| action.kind != Kind::Motion) {
            let [got, want] = match action.kind {
                Kind::Button => [input.pressed(Handle::from_id(id)), model.is_down(id)]
                    .map(|d| Vec2::new(d.into(), 0.0)),
                _ => [input.value(Vector::from_id(id)), model.value(id)],
            };
            if (got - want).length() > 1e-3 {
                return Err(format!("{} is {got:?}, and in the model {want:?}", map.name(id)));
            }
        }
    }
    Ok(compared)
}

#[test]
fn the_mapper_agrees_with_a_model_that_scans_everything() {
    let mut compared = 0;
    for seed in 0..crate::seeds(150) {
        let (map, mut ops) = Random::new(seed, Scope::Basic).game(150);
        compared += compare(&map, &ops).unwrap_or_else(|_| {
            // Drop every step that the fault does not need.
            for at in (0..ops.len()).rev() {
                let fewer = [&ops[..at], &ops[at + 1..]].concat();
                if compare(&map, &fewer).is_err() {
                    ops = fewer;
                }
            }
            let line = |(time, op): &(Time, Op)| match op {
                Op::Event(event) => format!("{time} {event}\n"),
                Op::Bind(id, new) => format!(
                    "{time} bind {} {:?}\n",
                    map.name(*id),
                    Vec::from_iter(new.iter().map(Binding::to_string))
                ),
                _ => format!("{time} {op:?}\n"),
            };
            let script: String = ops.iter().map(line).collect();
            panic!(
                "seed {seed}: {}\n{}\n{script}",
                compare(&map, &ops).unwrap_err(),
                map.to_toml()
            );
        });
    }
    assert!(compared > 2000, "only {compared} edges were compared");
}
