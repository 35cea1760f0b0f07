//! Parsed bindings, and running them. Each bound control is up to three actions of the mapper:
//! a button for its presses, and an axis and a motion for its continuous commands.

use crate::command::{BUILT_IN, Commands, OPEN};
use crate::ini::{Chord, chord};
use crate::{Call, Cause, CommandText, Mode, Part, prompt::Prompt};
use keyloom::map::{Action, Context, Handle, Kind};
use keyloom::{
    ActionEvent, ActionId, Axis, Binding, Change, Control, Error, Mapper, Motion, Plane, Reader,
    Result, Vec2,
};
use std::{collections::HashMap, mem};

/// What one part of a binding does.
#[derive(Debug)]
enum Effect<T> {
    Call(T),
    /// Adds to the continuous command at this place.
    Add(usize),
    Open,
}

#[derive(Debug)]
struct Step<T> {
    effect: Effect<T>,
    mode: Mode,
    scale: f32,
}

/// A control that opens the console.
#[derive(Debug)]
pub(crate) struct Opener {
    pub(crate) action: ActionId,
    pub(crate) control: Control,
    pub(crate) needs_modifiers: bool,
}

/// Command text with its commands found and their arguments parsed.
#[derive(Debug)]
pub(crate) struct Program<T> {
    steps: Vec<Step<T>>,
    /// The continuous commands that follow the control's travel, each with its scale.
    analog: Vec<(usize, f32)>,
    threshold: f32,
}

impl<T> Program<T> {
    const EMPTY: Program<T> =
        Program { steps: Vec::new(), analog: Vec::new(), threshold: CommandText::THRESHOLD };
}

/// A control that has a button action.
#[derive(Debug)]
struct Slot<T> {
    program: Program<T>,
    /// Its new program, if it was rebound while down. A release belongs to what the press ran.
    next: Option<Program<T>>,
    /// One of its steps runs each tick.
    holds: bool,
    down: bool,
    /// No tick has passed since its press.
    fresh: bool,
}

/// A continuous command with one set of arguments, and what it has gathered in this tick.
#[derive(Debug)]
struct Sum<T> {
    command: T,
    position: f32,
    movement: f32,
    moving: bool,
}

/// One control's share of a continuous command.
#[derive(Debug)]
struct Term {
    sum: usize,
    scale: f32,
    position: Option<Axis>,
    movement: Motion,
}

#[derive(Debug)]
pub(crate) struct Bound<T> {
    /// By action. Those of the game's own actions are empty.
    slots: Vec<Slot<T>>,
    /// The slots that are down and have a step for each tick.
    held: Vec<usize>,
    sums: Vec<Sum<T>>,
    sum_of: HashMap<Vec<String>, usize>,
    terms: Vec<Term>,
    reader: Option<Reader>,
    /// Every action that has been given a binding, by its chord and kind.
    actions: HashMap<(Chord, Kind), ActionId>,
    /// One of them that is bound now.
    witness: Option<ActionId>,
    pub(crate) openers: Vec<Opener>,
}

/// Where calls go.
pub(crate) struct Out<'a, H> {
    pub(crate) input: &'a mut Mapper,
    pub(crate) prompt: &'a mut Prompt,
    pub(crate) handler: H,
}

impl<H> Out<'_, H> {
    #[inline]
    fn call<T>(&mut self, command: &T, cause: Cause, position: f32, movement: f32)
    where
        H: FnMut(Call<T>),
    {
        let (input, prompt) = (&mut *self.input, &mut *self.prompt);
        (self.handler)(Call { command, cause, position, movement, input, prompt });
    }
}

impl<T> Step<T> {
    /// `seconds` is how long a continuous command is pushed for.
    #[inline]
    fn run(
        &self,
        cause: Cause,
        seconds: f32,
        sums: &mut [Sum<T>],
        out: &mut Out<impl FnMut(Call<T>)>,
    ) {
        let down = !matches!(cause, Cause::Release | Cause::Cancel);
        match self.effect {
            Effect::Call(ref command) => {
                out.call(command, cause, if down { self.scale } else { 0.0 }, 0.0);
            }
            Effect::Add(sum) => {
                sums[sum].position += self.scale;
                sums[sum].movement += self.scale * seconds;
            }
            Effect::Open => out.prompt.set_open(out.input, !out.prompt.open),
        }
    }
}

impl<T> Bound<T> {
    pub(crate) fn new() -> Bound<T> {
        Bound {
            slots: Vec::new(),
            held: Vec::new(),
            sums: Vec::new(),
            sum_of: HashMap::new(),
            terms: Vec::new(),
            reader: None,
            actions: HashMap::new(),
            witness: None,
            openers: Vec::new(),
        }
    }

    pub(crate) fn compile(&mut self, commands: &Commands<T>, text: &str) -> Result<Program<T>> {
        let CommandText { parts, threshold } = text.parse()?;
        let threshold = threshold.unwrap_or(CommandText::THRESHOLD);
        let mut program = Program { threshold, ..Program::EMPTY };
        for Part { mode, scale, force_arguments, words } in parts {
            let (scale, first) = (scale.unwrap_or(1.0), &words[0]);
            let own = BUILT_IN.iter().find(|own| own.0.eq_ignore_ascii_case(first));
            if own.is_some_and(|own| own.0 != OPEN) {
                return Err(Error::about(first, format!("`{first}` must start a typed line")));
            }
            if own.is_some() {
                if let Some(extra) = words.get(1) {
                    return Err(Error::about(extra, format!("`{OPEN}` takes no arguments")));
                }
                program.steps.push(Step { effect: Effect::Open, mode: Mode::OnPress, scale });
                continue;
            }
            let command = &commands.0[commands.find(&words)?];
            let value = command.construct(&words)?;
            let effect = if command.continuous && !force_arguments {
                let key = [command.name(), &words[command.name().len()..]].concat();
                let sum = *self.sum_of.entry(key).or_insert_with(|| {
                    self.sums.push(Sum {
                        command: value,
                        position: 0.0,
                        movement: 0.0,
                        moving: false,
                    });
                    self.sums.len() - 1
                });
                if mode.is_none() && command.mode == Mode::OnHold {
                    program.analog.push((sum, scale));
                    continue;
                }
                Effect::Add(sum)
            } else {
                Effect::Call(value)
            };
            program.steps.push(Step { effect, mode: mode.unwrap_or(command.mode), scale });
        }
        Ok(program)
    }

    /// Makes these the only bindings, in the mapper and here.
    pub(crate) fn install(
        &mut self,
        input: &mut Mapper,
        context: &str,
        mouse_scale: f32,
        programs: Vec<(Binding, Program<T>)>,
    ) -> Result<()> {
        let mut map = input.map().clone();
        let within =
            map.find_context(context).or_else(|_| map.add_context(Context::new(context)))?;
        self.actions.values().try_for_each(|&id| map.bind(id, Vec::new()))?;
        let (mut buttons, mut terms, mut openers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut actions, mut witness) = (self.actions.clone(), None);
        let mut bind = |binding: Binding, kind: Kind, typing: bool| {
            let key = (chord(&binding), kind);
            let id = match actions.get(&key) {
                Some(&id) => id,
                None => map.add_action(within, Action::new(&action_name(&key), kind))?,
            };
            actions.insert(key, id);
            witness = Some(id);
            map.edit(id, |action| {
                (action.bindings, action.hidden, action.options.typing) =
                    (vec![binding], true, typing);
                Ok(())
            })
            .map(|()| id)
        };
        for (binding, program) in programs {
            let control = binding.source.controls().next();
            let plane = control.and_then(Control::plane);
            if !program.analog.is_empty() {
                let mut motion = binding.clone();
                motion.scale =
                    (plane == Some(Plane::Mouse)).then_some(Vec2::new(mouse_scale, mouse_scale));
                let movement = Motion::from_id(bind(motion, Kind::Motion, false)?);
                let position = match plane {
                    Some(Plane::Wheel) => None,
                    _ => Some(Axis::from_id(bind(binding.clone(), Kind::Axis, false)?)),
                };
                let term = |&(sum, scale)| Term { sum, scale, position, movement };
                terms.extend(program.analog.iter().map(term));
            }
            if let Some(control) = control.filter(|_| !program.steps.is_empty()) {
                let opens = program.steps.iter().any(|step| matches!(step.effect, Effect::Open));
                let travels = control.is_half_axis() && plane != Some(Plane::Wheel);
                let needs_modifiers = !binding.modifiers.is_empty();
                let mut button = binding;
                button.threshold = travels.then_some(program.threshold);
                let action = bind(button, Kind::Button, opens)?;
                openers.extend(opens.then_some(Opener { action, control, needs_modifiers }));
                buttons.push((action, program));
            }
        }
        input.set_map(map)?;

        (self.actions, self.witness, self.terms, self.openers) = (actions, witness, terms, openers);
        self.reader = Some(input.reader());
        let empty = || Slot {
            program: Program::EMPTY,
            next: None,
            holds: false,
            down: false,
            fresh: false,
        };
        let count = buttons.iter().map(|(id, _)| id.index() + 1).fold(self.slots.len(), usize::max);
        self.slots.resize_with(count, empty);
        self.held.reserve(buttons.len());
        self.slots.iter_mut().for_each(|slot| slot.replace(Program::EMPTY));
        buttons.into_iter().for_each(|(id, program)| self.slots[id.index()].replace(program));
        Ok(())
    }

    pub(crate) fn is_down(&self, action: ActionId) -> bool {
        self.slots.get(action.index()).is_some_and(|slot| slot.down)
    }

    /// Whether the game has since given the mapper a map without these bindings.
    #[inline]
    pub(crate) fn was_replaced(&self, input: &Mapper) -> bool {
        let action = self.witness.and_then(|id| input.map().get(id));
        action.is_some_and(|action| action.bindings.is_empty())
    }

    #[inline]
    pub(crate) fn handle(&mut self, event: ActionEvent, out: &mut Out<impl FnMut(Call<T>)>) {
        let at = event.action.index();
        let Some(slot) = self.slots.get_mut(at) else { return };
        let cause = match event.change {
            Change::Start => Cause::Press,
            Change::End if slot.down => Cause::Release,
            Change::Cancel if slot.down => Cause::Cancel,
            _ => return,
        };
        let pressed = cause == Cause::Press;
        if slot.holds && pressed {
            self.held.push(at);
        } else if slot.holds {
            self.held.retain(|&other| other != at);
        }
        if cause == Cause::Release && slot.fresh {
            // No press is lost, and `fire | unfire` keeps its order.
            slot.hold(0.0, &mut self.sums, out);
        }
        // A cancel stops what a press started. It must not set off a lone `OnRelease quit`.
        let Program { steps, analog, .. } = &slot.program;
        let starts = || !analog.is_empty() || steps.iter().any(|step| step.mode != Mode::OnRelease);
        if cause != Cause::Cancel || starts() {
            let edge = if pressed { Mode::OnPress } else { Mode::OnRelease };
            for step in steps {
                if step.mode == edge || step.mode == Mode::OnPressAndRelease {
                    step.run(cause, 1.0, &mut self.sums, out);
                }
            }
        }
        (slot.down, slot.fresh) = (pressed, pressed && slot.holds);
        if !pressed && let Some(program) = slot.next.take() {
            slot.replace(program);
        }
    }

    #[inline]
    pub(crate) fn tick(&mut self, out: &mut Out<impl FnMut(Call<T>)>) {
        let mut seconds = 0.0;
        // Only continuous commands need the reader, which others then need not pay for.
        if let Some(reader) = self.reader.as_mut().filter(|_| !self.sums.is_empty()) {
            reader.update(out.input);
            seconds = reader.elapsed().as_secs_f32();
            for term in &self.terms {
                let sum = &mut self.sums[term.sum];
                sum.position += term.scale * term.position.map_or(0.0, |axis| reader.value(axis));
                sum.movement += term.scale * reader.value(term.movement).x;
            }
        }
        for &at in &self.held {
            self.slots[at].hold(seconds, &mut self.sums, out);
        }
        for sum in &mut self.sums {
            let (position, movement) = (mem::take(&mut sum.position), mem::take(&mut sum.movement));
            let moving = position != 0.0 || movement != 0.0;
            // One call says that it has come to rest, for a handler that stores the position.
            if mem::replace(&mut sum.moving, moving) || moving {
                out.call(&sum.command, Cause::Tick, position.clamp(-1.0, 1.0), movement);
            }
        }
    }

    /// Runs every part of a typed line once, whatever its mode.
    pub(crate) fn run(&mut self, program: Program<T>, out: &mut Out<impl FnMut(Call<T>)>) {
        let push = |(sum, scale)| Step { effect: Effect::Add(sum), mode: Mode::OnPress, scale };
        for step in program.steps.into_iter().chain(program.analog.into_iter().map(push)) {
            step.run(Cause::Typed, 1.0, &mut self.sums, out);
            // No key will go up to end what this started.
            if step.mode == Mode::OnPressAndRelease && matches!(step.effect, Effect::Call(_)) {
                step.run(Cause::Release, 1.0, &mut self.sums, out);
            }
        }
    }
}

impl<T> Slot<T> {
    fn replace(&mut self, program: Program<T>) {
        if self.down {
            self.next = Some(program);
        } else {
            self.holds = program.steps.iter().any(|step| step.mode == Mode::OnHold);
            self.program = program;
        }
    }

    #[inline]
    fn hold(&mut self, seconds: f32, sums: &mut [Sum<T>], out: &mut Out<impl FnMut(Call<T>)>) {
        self.fresh = false;
        for step in self.program.steps.iter().filter(|step| step.mode == Mode::OnHold) {
            step.run(Cause::Tick, seconds, sums, out);
        }
    }
}

/// A name that is the same in every run, so that recordings can be played again.
fn action_name(((modifiers, source), kind): &(Chord, Kind)) -> String {
    let part = |control: Control| match control {
        Control::Letter(letter) => format!("letter{letter}-"),
        _ => format!("{control}-").replace('.', "_"),
    };
    modifiers.iter().copied().chain(source.controls()).map(part).chain([kind.to_string()]).collect()
}
