//! Routing a press to the bindings that win it, which own it until it ends.

use super::buttons::Cause;
use super::state::{Outcome, State};
use super::tables::{Group, HALF_ROWS, Modifiers, Owner, Role, Span, Stage, Tables};
use super::together::Fate;
use crate::{Change, Control, Device, Time, Vec2};
use core::mem;

/// A control that is down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub serial: u64,
    /// Only modifiers held since before this press count. A trigger's stages share it.
    pub began: u64,
    pub time: Time,
    pub device: Device,
    pub control: Control,
    /// The control's row, and its alias's.
    pub rows: [u16; 2],
    pub stage: Stage,
    pub owner: Owner,
    /// The modifiers of the bindings that own it, or last did.
    pub won_with: Modifiers,
    /// How far it has dragged something, as a modifier.
    pub drag: Vec2,
    /// Some binding has owned it.
    pub claimed: bool,
    /// It never has any effect.
    pub withheld: bool,
    /// It may be text, so it has no effect until the typing is over.
    pub typed: bool,
    /// It is never offered again.
    pub spent: bool,
    /// It has served as a modifier.
    pub served: bool,
    /// The player has let go, but it is a sticky modifier.
    pub latched: bool,
    /// It is the second press of a sticky modifier, which turns that off.
    pub unlatches: bool,
}

impl Press {
    #[inline]
    pub fn new(
        serial: u64,
        time: Time,
        device: Device,
        control: Control,
        rows: [u16; 2],
        stage: Stage,
    ) -> Press {
        Press {
            serial,
            began: serial,
            time,
            device,
            control,
            rows,
            stage,
            owner: Owner::Nobody,
            won_with: Modifiers::default(),
            drag: Vec2::ZERO,
            claimed: false,
            withheld: false,
            typed: false,
            spent: false,
            served: false,
            latched: false,
            unlatches: false,
        }
    }

    #[inline]
    pub fn is_inert(&self) -> bool {
        self.withheld || self.typed
    }

    /// Whether both are stages of one pull of a half axis, or are one press.
    pub fn same_pull(&self, other: &Press) -> bool {
        (self.device, self.rows[0]) == (other.device, other.rows[0])
    }

    #[inline]
    pub fn is_modifier(&self) -> bool {
        !self.is_inert() && matches!(self.stage, Stage::DIGITAL | Stage::MODIFIER)
    }
}

/// Some entries of one group, owning one press.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    pub press: u64,
    pub group: u32,
    pub entries: Span,
    /// False while the press waits for the rest of a `J&K`.
    pub live: bool,
}

impl State {
    /// Notes that a control is down. [`State::offer`] then finds its owners.
    #[inline]
    pub fn add_press(
        &mut self,
        device: Device,
        control: Control,
        rows: [u16; 2],
        stage: Stage,
    ) -> &mut Press {
        self.serial += 1;
        self.held.push_mut(Press::new(self.serial, self.now, device, control, rows, stage))
    }

    #[inline]
    pub fn press_on(&self, device: Device, row: u16, stage: Stage) -> Option<usize> {
        let same = |p: &Press| p.rows[0] == row && p.device == device && p.stage == stage;
        self.held.iter().position(|press| same(press) && !press.latched)
    }

    /// Whether a group is visible, with all its modifiers held since before the press `began`.
    #[inline]
    pub fn is_offered(&self, group: &Group, began: u64) -> bool {
        self.sees(group.context, group.needs_keys) && self.held_before(&group.modifiers, began)
    }

    #[inline]
    fn held_before(&self, modifiers: &Modifiers, began: u64) -> bool {
        modifiers.rows().iter().all(|&row| self.modifiers[usize::from(row)].1 < began)
    }

    /// Whether a press now may be text. A dialog or an on-screen keyboard takes it from any device.
    #[inline]
    pub fn may_be_text(&self, control: Control) -> bool {
        self.suspended || self.typing && control.is_key()
    }

    /// Whether a press is never offered again. Letting go of Ctrl must not start S.
    pub fn is_spent(&self, press: &Press) -> bool {
        press.spent || press.withheld || !self.held_before(&press.won_with, press.began)
    }

    #[inline]
    pub fn sees(&self, context: u16, needs_keys: bool) -> bool {
        self.visible[usize::from(context)] && !(self.typing && needs_keys)
    }

    /// Puts the groups that win a control in `self.winners`.
    ///
    /// A `J&K` hides nothing here, since it may not come off: its rivals wait beside it.
    #[inline]
    pub fn route(&mut self, t: &Tables, rows: [u16; 2], began: u64) {
        self.winners.clear();
        let best = self.add_winners(t, rows, began, false, i64::MIN);
        if t.together {
            self.add_winners(t, rows, began, true, best);
        }
    }

    #[inline]
    fn add_winners(
        &mut self,
        t: &Tables,
        rows: [u16; 2],
        began: u64,
        together: bool,
        mut best: i64,
    ) -> i64 {
        let others = self.winners.len();
        for row in rows {
            for index in t.rows[usize::from(row)].groups.range() {
                let group = &t.groups[index];
                if group.rank < best {
                    break;
                }
                if group.together == together && self.is_offered(group, began) {
                    if group.rank > best {
                        best = group.rank;
                        self.winners.truncate(others);
                    }
                    self.winners.push(index as u32);
                }
            }
        }
        best
    }

    /// Gives the press that was added last to the bindings that win it.
    pub fn offer(&mut self, t: &Tables) -> Outcome {
        if t.assisted {
            self.assist_press(t);
        }
        let index = self.held.len() - 1;
        let Press { serial, began, control, rows, stage, withheld, spent, .. } = self.held[index];
        self.winners.clear();
        if !withheld && !spent {
            self.route(t, rows, began);
        }
        let fate = if t.together { self.fate(t, index) } else { Fate::default() };
        if rows[0] < HALF_ROWS {
            self.winners.retain(|&group| t.groups[group as usize].stage == stage);
        }
        if self.may_be_text(control) && self.winners.is_empty() {
            let needed = rows.iter().any(|&row| t.rows[usize::from(row)].typing_modifier);
            self.held[index].typed = self.suspended || !needed;
        }
        if self.held[index].is_inert() {
            return Outcome::Ignored;
        }

        if fate.interrupts {
            self.stop_waiting(t);
        }
        let waits = fate.window.is_some();
        for n in 0..self.winners.len() {
            let group = self.winners[n];
            let entries = t.groups[group as usize].entries;
            self.grip(t, index, Grip { press: serial, group, entries, live: !waits });
        }
        let outcome = Outcome::of(!self.winners.is_empty());
        if let Some(window) = fate.window {
            self.wait(t, serial, window);
        } else if t.timed {
            self.share(t, index);
        }
        self.add_modifier(t, index);
        outcome
    }

    /// Gives the press at `index` an owner.
    #[inline]
    pub fn grip(&mut self, t: &Tables, index: usize, grip: Grip) {
        let group = &t.groups[grip.group as usize];
        self.held[index].claimed = true;
        if !group.modifiers.is_empty() {
            self.held[index].won_with.add(group.modifiers);
            self.serve(t, group.modifiers, |_| true);
        }
        self.grips.push(grip);
        if grip.live {
            self.engage(t, index, grip);
        }
    }

    /// Tells a grip's bindings that the press at `index` is down.
    #[inline]
    pub fn engage(&mut self, t: &Tables, index: usize, grip: Grip) {
        let (group, press) = (&t.groups[grip.group as usize], &mut self.held[index]);
        let owner = match &t.entries[grip.entries.range()] {
            [entry] if entry.role == Role::Push => Owner::Nobody,
            [entry] => Owner::One(entry.action),
            _ => group.owner,
        };
        press.owner = press.owner.and(owner);
        let (serial, device) = (press.serial, press.device);
        self.drive(t, group.plain, grip.entries, serial, device);
    }

    /// Tells some entries of a group that a press of theirs is down.
    #[inline(always)]
    pub fn drive(&mut self, t: &Tables, plain: bool, entries: Span, serial: u64, device: Device) {
        if plain {
            return self.out.hold(&t.entry_actions[entries.range()], self.now);
        }
        for entry in &t.entries[entries.range()] {
            match entry.role {
                Role::Plain => self.hold(t, entry.action, Cause { serial, by: None }),
                Role::Timed => self.binding_down(t, entry.binding, serial, device),
                Role::Push | Role::Distance => self.pushed.press(entry, serial),
            }
        }
    }

    /// Ends or cancels every grip that passes `test`.
    pub fn end_grips(&mut self, t: &Tables, ending: Change, test: impl Fn(&Grip) -> bool) {
        let mut unseen = self.grips.len();
        while let Some(index) = self.grips[..unseen].iter().rposition(&test) {
            let grip = self.grips.swap_remove(index);
            if grip.live {
                self.disengage(t, grip, ending);
            }
            unseen = index.min(self.grips.len());
        }
    }

    /// Tells some entries of a group that a press of theirs is over.
    #[inline(always)]
    pub fn stop_driving(&mut self, t: &Tables, plain: bool, entries: Span, ending: Change) {
        if plain {
            return self.out.let_go(&t.entry_actions[entries.range()], self.now, ending);
        }
        for entry in &t.entries[entries.range()] {
            match entry.role {
                Role::Plain => self.let_go(t, entry.action, ending),
                Role::Timed => self.binding_up(t, entry.binding, ending),
                Role::Push | Role::Distance => self.pushed.release(entry),
            }
        }
    }

    fn disengage(&mut self, t: &Tables, grip: Grip, ending: Change) {
        let group = &t.groups[grip.group as usize];
        self.stop_driving(t, group.plain, grip.entries, ending);
        if group.together {
            self.end_set(t, grip.binding(t), ending);
        }
    }

    /// The player let go of the press at `index`.
    pub fn release(&mut self, t: &Tables, index: usize) -> Outcome {
        let press = &self.held[index];
        let outcome = if press.is_inert() { Outcome::Ignored } else { Outcome::of(press.claimed) };
        if !self.waiting.is_empty() && self.waiting.contains(&press.serial) {
            self.stop_waiting(t);
        }
        if t.assisted && outcome != Outcome::Ignored {
            self.assist_release(t, index);
        } else {
            self.lift(t, index, Change::End);
        }
        outcome
    }

    /// Removes the press at `index`, with all that depends on it.
    pub fn lift(&mut self, t: &Tables, index: usize, ending: Change) {
        let press = &self.held[index];
        let (serial, rows, is_modifier) = (press.serial, press.rows, press.is_modifier());
        self.held.swap_remove(index);
        self.end_grips(t, ending, |grip| grip.press == serial);
        if is_modifier {
            for row in rows {
                let (count, since) = &mut self.modifiers[usize::from(row)];
                *count -= 1;
                if *count == 0 {
                    *since = State::NOT_HELD;
                    if t.rows[usize::from(row)].modifier {
                        self.modifier_up(t, row, ending);
                    }
                }
            }
        }
    }

    /// Lifts every press that passes `test`, the latest first, so that a chord ends by its own key.
    pub fn lift_all(&mut self, t: &Tables, ending: Change, test: impl Fn(&Press) -> bool) {
        loop {
            let passing = self.held.iter().enumerate().filter(|(_, press)| test(press));
            let Some((index, &press)) = passing.max_by_key(|(_, press)| press.serial) else {
                return;
            };
            self.waiting.retain(|&serial| serial != press.serial);
            self.lift(t, index, ending);
        }
    }

    /// Lets the press at `index` count as a modifier of later ones.
    #[inline]
    pub fn add_modifier(&mut self, t: &Tables, index: usize) {
        let press = &self.held[index];
        if press.is_modifier() {
            let (serial, rows) = (press.serial, press.rows);
            for row in rows {
                let (count, since) = &mut self.modifiers[usize::from(row)];
                (*count, *since) = (*count + 1, serial.min(*since));
            }
            if rows.iter().any(|&row| t.rows[usize::from(row)].steers) {
                self.steer_all(t);
            }
        }
    }

    #[inline(never)]
    fn modifier_up(&mut self, t: &Tables, row: u16, ending: Change) {
        let needs_it = |grip: &Grip| t.groups[grip.group as usize].modifiers.rows().contains(&row);
        if ending == Change::End && self.grips.iter().any(|grip| !grip.live && needs_it(grip)) {
            self.stop_waiting(t);
        }
        self.end_grips(t, ending, needs_it);
        if t.rows[usize::from(row)].steers {
            self.steer_all(t);
        }
    }

    /// Marks the presses that hold these modifiers, and pass `test`, as having served.
    #[inline(never)]
    pub fn serve(&mut self, t: &Tables, modifiers: Modifiers, test: impl Fn(&mut Press) -> bool) {
        for index in 0..self.held.len() {
            let press = &mut self.held[index];
            let holds_one = modifiers.rows().iter().any(|row| press.rows.contains(row));
            if holds_one && test(press) && !mem::replace(&mut press.served, true) && t.timed {
                self.spoil(t, index);
            }
        }
    }
}

impl Grip {
    /// Its first binding, which for a member of a `J&K` is its only one.
    pub fn binding(&self, t: &Tables) -> u32 {
        t.entries[self.entries.from as usize].binding
    }
}
