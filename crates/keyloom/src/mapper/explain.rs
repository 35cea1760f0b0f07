//! Why a press did or did not fire each action that is bound to its control.

use super::Mapper;
use super::presses::Press;
use super::state::{Outcome, State};
use super::tables::{Entry, FULL, Group, Modifiers, Owner, Stage, row_of};
use crate::binding::Trigger;
use crate::map::Kind;
use crate::{ActionId, ContextId, Control, Device, Dir, Event, Input, Map, Plane, Time};
use alloc::vec::Vec;
use core::{fmt, mem};

/// What each binding on a control makes of it.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// When this was so.
    pub time: Time,
    /// The control.
    pub control: Control,
    /// One for each binding on the control; none if it is unbound.
    pub reasons: Vec<Reason>,
    /// It is a key that worked no action, and was withheld or pressed while typing or unfocused; or
    /// any press while suspended. It may be part of a password, so neither `display` nor `Debug`
    /// names it.
    pub typed: bool,
}

/// What one binding makes of a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The binding's action.
    pub action: ActionId,
    /// Its place among that action's bindings.
    pub binding: usize,
    /// Whether it fires, or why not.
    pub verdict: Verdict,
}

/// Whether a binding fires, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It has the press, and acts on it.
    Fires,
    /// It has the press, and waits: for a hold, a release, a second press, or the rest of `J&K`.
    Waits,
    /// It has the press, but its action is cooling down.
    CoolingDown,
    /// The window has no focus, or the mapper is suspended.
    Unfocused,
    /// Its context is not active.
    Inactive,
    /// This modal context hides its context.
    HiddenBy(ContextId),
    /// The player is typing.
    Typing,
    /// This modifier was not held before the press.
    Needs(Control),
    /// This action's context has a higher priority.
    Outranked(ActionId),
    /// This action's binding has more modifiers, or is a complete `J&K`.
    TakenByChord(ActionId),
    /// The half axis has not reached the binding's threshold, or the wheel a whole notch.
    UnderThreshold,
    /// The control went down earlier, and that press is not offered again.
    AlreadyOwned,
    /// The host withheld the press, or the tremor filter did.
    Withheld,
}

impl Explanation {
    /// The explanation in words, a line for each binding, each opening with the control.
    pub fn display<'a>(&'a self, map: &'a Map) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            if self.typed {
                return f.write_str("a key that may be text fires nothing");
            }
            if self.reasons.is_empty() {
                return write!(f, "{} is not bound", self.control);
            }
            self.reasons.iter().enumerate().try_for_each(|(n, reason)| {
                let newline = if n > 0 { "\n" } else { "" };
                write!(f, "{newline}{}: {}", self.control, reason.display(map))
            })
        })
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Explanation");
        fields.field("time", &self.time).field("typed", &self.typed);
        if !self.typed {
            fields.field("control", &self.control).field("reasons", &self.reasons);
        }
        fields.finish()
    }
}

impl Reason {
    fn works(&self) -> bool {
        matches!(self.verdict, Verdict::Fires | Verdict::Waits)
    }

    /// The reason in words, with the names that `map` gives.
    pub fn display<'a>(&'a self, map: &'a Map) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            f.write_str(map.name(self.action))?;
            if let Some(binding) = map[self.action].bindings.get(self.binding) {
                write!(f, " ({binding})")?;
            }
            match self.verdict {
                Verdict::Fires => write!(f, " fires"),
                Verdict::Waits => write!(f, " has the press, and waits"),
                Verdict::CoolingDown => write!(f, " is cooling down"),
                Verdict::Unfocused => write!(f, " is hidden: input is unfocused or suspended"),
                Verdict::Inactive => write!(f, " is hidden: its context is not active"),
                Verdict::HiddenBy(by) => {
                    write!(f, " is hidden by the modal context {}", map[by].name)
                }
                Verdict::Typing => write!(f, " is shut out while the player types"),
                Verdict::Needs(modifier) => write!(f, " needs {modifier} held first"),
                Verdict::Outranked(by) => {
                    write!(f, " is taken by {}, of higher priority", map.name(by))
                }
                Verdict::TakenByChord(by) => {
                    write!(f, " is taken by the chord of {}", map.name(by))
                }
                Verdict::UnderThreshold => write!(f, " is under its threshold"),
                Verdict::AlreadyOwned => write!(f, " does not fire: the press is already owned"),
                Verdict::Withheld => write!(f, " does not fire: the press was withheld"),
            }
        })
    }
}

/// Explanations kept as events take effect.
#[derive(Clone, Debug, Default)]
pub(super) struct Explainer {
    kept: Vec<Explanation>,
    /// The last for each half axis that is off centre, so that a moving stick is explained once.
    halves: Vec<Explanation>,
}

impl Explainer {
    const LIMIT: usize = 1024;
}

impl Mapper {
    /// Says what each binding on `control` made of its press, or would make of one now.
    pub fn explain(&self, control: Control) -> Explanation {
        let named = |press: &Press| press.rows.contains(&row_of(control));
        let device = self.state.presses().find(named).map(|press| press.device);
        let explanation = self.explanation(device.unwrap_or(Device::pad(1)), control, None, false);
        // A key that is up is only the caller's question.
        Explanation { typed: explanation.typed && device.is_some(), ..explanation }
    }

    /// Starts or stops keeping an explanation of each press, made as it takes effect.
    pub fn set_explaining(&mut self, on: bool) {
        self.explainer = on.then(|| self.explainer.take().unwrap_or_default());
    }

    /// Takes the explanations that have been kept, oldest first. At most the last 1,024 are.
    pub fn take_explanations(&mut self) -> Vec<Explanation> {
        self.explainer.as_mut().map(|explainer| mem::take(&mut explainer.kept)).unwrap_or_default()
    }

    pub(super) fn explain_event(&mut self, Event { device, input }: Event, outcome: Outcome) {
        let Some(mut explainer) = self.explainer.take() else { return };
        let halves = |plane| Dir::ALL.map(|dir| Control::Half(plane, dir));
        let (controls, letter): (&[Control], _) = match input {
            Input::Down(control, letter) => (&[control], letter),
            Input::Withheld(control) | Input::Level(control, _) => (&[control], None),
            Input::Up(control) if control.is_half_axis() => (&[control], None),
            Input::Set(plane, _) => (&halves(plane), None),
            Input::Move(Plane::Wheel, _) => (&halves(Plane::Wheel), None),
            _ => (&[], None),
        };
        for &control in controls {
            let position = control.is_half_axis() && control.plane() != Some(Plane::Wheel);
            let again = !position && outcome == Outcome::Ignored;
            let mut explanation = self.explanation(device, control, letter, again);
            if let (Input::Move(_, by), Control::Half(_, dir)) = (input, control) {
                let notches = by.x * dir.unit().x + by.y * dir.unit().y;
                if notches.is_nan() || notches <= 0.0 {
                    continue;
                }
                for reason in &mut explanation.reasons {
                    let button = self.map[reason.action].kind == Kind::Button;
                    if button && reason.works() && !self.state.ended_a_notch(dir, notches) {
                        reason.verdict = Verdict::UnderThreshold;
                    }
                }
            }
            if position {
                let last = explainer.halves.iter().position(|last| last.control == control);
                let last = last.map(|at| explainer.halves.swap_remove(at));
                if self.level(control) < 0.1 {
                    continue;
                }
                explainer.halves.push(explanation.clone());
                if last.is_some_and(|last| last.reasons == explanation.reasons) {
                    continue;
                }
            }
            if explainer.kept.len() == Explainer::LIMIT {
                explainer.kept.remove(0);
            }
            explainer.kept.push(explanation);
        }
        self.explainer = Some(explainer);
    }

    /// `again` is for a second `down` of a control that is held.
    fn explanation(
        &self,
        device: Device,
        control: Control,
        letter: Option<char>,
        again: bool,
    ) -> Explanation {
        let (devices, t) = (&self.state.devices, &self.tables);
        let physical = devices.physical(device, control);
        let known = if let Control::Key(key) = physical { devices.letter_of(key) } else { None };
        let rows = devices.rows(device, physical, letter.or(known));
        let mut reasons = Vec::new();
        for (index, group) in t.groups_on(rows) {
            let on_it = |press: &Press| press.rows[0] == rows[0] && press.stage == group.stage;
            let press = self.state.presses().filter(on_it).last();
            let press = press.as_ref();
            for at in group.entries.range() {
                let Entry { action, binding, .. } = t.entries[at];
                let binding = (binding - t.actions[action.index()].bindings.from) as usize;
                let verdict = (self.hidden(group, action, binding, press))
                    .or_else(|| self.beaten(group, rows, press))
                    .unwrap_or_else(|| self.outcome(physical, index, at, press, again));
                reasons.push(Reason { action, binding, verdict });
            }
        }
        let State { focused, held, .. } = &self.state;
        let inert = held.iter().any(|press| press.rows[0] == rows[0] && press.is_inert());
        let typed = (self.state.may_be_text(control) || control.is_key() && (!focused || inert))
            && !reasons.iter().any(Reason::works);
        Explanation { time: self.state.now, control, reasons, typed }
    }

    /// Why a binding is not offered the press, if it is not.
    fn hidden(
        &self,
        group: &Group,
        action: ActionId,
        binding: usize,
        press: Option<&Press>,
    ) -> Option<Verdict> {
        let (state, context) = (&self.state, ContextId(group.context));
        let began = press.map_or(State::NOT_HELD, |press| press.began);
        let modal = self.map.contexts().filter(|&(id, other)| other.modal && self.is_active(id));
        let missing = |rows: &Modifiers| {
            rows.rows().iter().position(|&row| state.modifiers[usize::from(row)].1 >= began)
        };
        Some(if !state.focused || state.suspended {
            Verdict::Unfocused
        } else if !self.is_active(context) {
            Verdict::Inactive
        } else if !self.is_visible(context) {
            Verdict::HiddenBy(modal.max_by_key(|(_, other)| other.priority)?.0)
        } else if state.typing && group.needs_keys {
            Verdict::Typing
        } else {
            Verdict::Needs(self.map[action].bindings[binding].modifiers[missing(&group.modifiers)?])
        })
    }

    /// Which binding takes the press from this group, if one does.
    fn beaten(&self, group: &Group, rows: [u16; 2], press: Option<&Press>) -> Option<Verdict> {
        let (state, t) = (&self.state, &self.tables);
        let began = press.map_or(State::NOT_HELD, |press| press.began);
        let complete =
            |index: usize| state.grips.iter().any(|grip| grip.live && grip.group as usize == index);
        let (_, winner) = (t.groups_on(rows))
            .filter(|&(index, other)| match other.together {
                true => !group.together && complete(index),
                false => other.rank > group.rank && state.is_offered(other, began),
            })
            .max_by_key(|(_, other)| other.rank)?;
        let priority = |group: &Group| t.contexts[usize::from(group.context)].0;
        let by = t.entries[winner.entries.from as usize].action;
        Some(if priority(winner) > priority(group) {
            Verdict::Outranked(by)
        } else {
            Verdict::TakenByChord(by)
        })
    }

    /// What becomes of the entry at `at`, whose group wins its control.
    fn outcome(
        &self,
        control: Control,
        group: usize,
        at: usize,
        press: Option<&Press>,
        again: bool,
    ) -> Verdict {
        let (state, t) = (&self.state, &self.tables);
        let (stage, entry) = (t.groups[group].stage, t.entries[at]);
        let level = self.level(control) * f32::from(FULL);
        let grip = press.and_then(|press| {
            state
                .grips
                .iter()
                .find(|grip| grip.press == press.serial && grip.entries.range().contains(&at))
        });
        let tally = &state.out.live().tallies[entry.action.index()];
        let rule = &t.bindings[entry.binding as usize];
        let waits = rule.trigger != Trigger::Press || rule.members > 0;
        match press {
            Some(press) if press.withheld => Verdict::Withheld,
            Some(press) if again || grip.is_none() && !(press.claimed && state.is_lone(press)) => {
                Verdict::AlreadyOwned
            }
            None if stage != Stage::ANALOG && stage != Stage::DIGITAL && level > 0.0 => {
                Verdict::UnderThreshold
            }
            _ if grip.is_some_and(|grip| !grip.live) => Verdict::Waits,
            _ if waits && !state.timed[entry.binding as usize].holding => Verdict::Waits,
            _ if t.groups[group].owner != Owner::Nobody
                && state.specials[entry.action.index()].ready_at > state.now
                && tally.pressed_at != state.now
                && !tally.down =>
            {
                Verdict::CoolingDown
            }
            _ => Verdict::Fires,
        }
    }
}
