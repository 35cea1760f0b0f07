//! The one cancel path: what becomes of held presses when contexts, focus, typing, devices or
//! bindings change.

use super::buttons::Special;
use super::presses::{Grip, Press};
use super::state::State;
use super::tables::{Gate, Modifiers, NO_ROW, Owner, Role, Span, Stage, Tables};
use super::timed::Timed;
use super::timers::Due;
use crate::map::Kind;
use crate::{ActionId, Change, Device, Plane, Time};
use alloc::{vec, vec::Vec};
use core::mem;

impl State {
    fn find_visible(&mut self, t: &Tables) {
        let active = || t.contexts.iter().zip(&self.active);
        let modal = active().filter(|&(&(_, modal), &active)| modal && active);
        let floor = modal.map(|(&(priority, _), _)| priority).max().unwrap_or(i32::MIN);
        for (visible, (&(priority, _), &active)) in self.visible.iter_mut().zip(active()) {
            *visible = active && priority >= floor && self.focused && !self.suspended;
        }
    }

    /// Routes every held press again. Owners that no longer win are cancelled, and new winners
    /// take over if they are of a kind that may.
    pub fn reroute(&mut self, t: &Tables) {
        self.gather_lones(t);
        self.find_visible(t);
        self.held.sort_unstable_by_key(|press| press.serial);
        for index in 0..self.held.len() {
            let Press { serial, rows, began, claimed, .. } = self.held[index];
            if claimed {
                self.route(t, rows, began);
                let winners = mem::take(&mut self.winners);
                self.end_grips(t, Change::Cancel, |g| {
                    g.press == serial && !winners.contains(&g.group)
                });
                self.winners = winners;
            }
        }
        let (visible, typing) = (mem::take(&mut self.visible), self.typing);
        self.drop_lingering(t, |binding, _| {
            let rule = &t.bindings[binding];
            !visible[usize::from(rule.context)] || typing && rule.needs_keys
        });
        self.cancel_injected(t, |action| !visible[usize::from(t.actions[action.index()].context)]);
        self.visible = visible;

        let first = self.out.count();
        self.reroute_toggles(t);
        (0..self.held.len()).for_each(|index| self.offer_again(t, index));
        self.steer_all(t);
        self.settle(t);
        self.resumed = first..self.out.count();
    }

    fn offer_again(&mut self, t: &Tables, index: usize) {
        let press = self.held[index];
        if press.typed || self.is_spent(&press) || self.is_in_set(t, &press) {
            return;
        }
        self.route(t, press.rows, press.began);
        let live = !self.waiting.contains(&press.serial);
        for n in 0..self.winners.len() {
            let group = self.winners[n];
            let owned = |state: &State, entries: Span| {
                let covers =
                    |g: &Grip| g.entries.from <= entries.from && entries.to <= g.entries.to;
                state.grips.iter().any(|grip| grip.press == press.serial && covers(grip))
            };
            let all = t.groups[group as usize].entries;
            if t.groups[group as usize].stage != press.stage || owned(self, all) {
                continue;
            }
            for at in all.range() {
                let entry = &t.entries[at];
                let free = entry.role == Role::Push
                    || [Owner::Nobody, Owner::One(entry.action)].contains(&press.owner);
                if free && t.bindings[entry.binding as usize].resumes && !owned(self, Span::one(at))
                {
                    if !self.grips.iter().any(|grip| grip.press == press.serial) {
                        self.held[index].won_with = Modifiers::default();
                    }
                    self.grip(
                        t,
                        index,
                        Grip { press: press.serial, group, entries: Span::one(at), live },
                    );
                }
            }
        }
    }

    /// Drops what outlives its press (a tap or double in wait, a flick) where `test` passes.
    fn drop_lingering(&mut self, t: &Tables, test: impl Fn(usize, &Timed) -> bool) {
        loop {
            let doomed = |due| match due {
                Due::Tap(binding) | Due::Double(binding) | Due::Flick(binding) => {
                    test(binding as usize, &self.timed[binding as usize])
                }
                _ => false,
            };
            match self.timers.take(doomed) {
                Some(Due::Flick(binding)) => self.end_flick(t, binding),
                Some(_) => {}
                None => return,
            }
        }
    }

    /// Cancels all that a device holds, as a control or as a modifier.
    pub fn forget(&mut self, t: &Tables, device: Device) {
        self.gather_lones(t);
        self.lift_all(t, Change::Cancel, |press| press.device == device);
        let button =
            |binding: usize| t.actions[t.bindings[binding].action.index()].kind == Kind::Button;
        self.drop_lingering(t, |binding, timed| button(binding) && timed.device == device);
        self.forget_halves(t, |other| other == device);
    }

    /// Whether any control is down or off centre.
    pub fn holds_any(&self) -> bool {
        self.presses().next().is_some() || self.halves.each().next().is_some()
    }

    /// Cancels every press, and never offers it again.
    pub fn withhold_held(&mut self, t: &Tables) {
        self.gather_lones(t);
        self.end_grips(t, Change::Cancel, |_| true);
        for press in &mut self.held {
            (press.spent, press.withheld) = (true, press.is_inert());
        }
        self.halves.withhold();
        self.settle(t);
    }

    /// Once typing is over, lets each key that is still held count, as soon as it is a modifier or
    /// a visible binding could pick it up. Until then it has no effect, and stays out of recordings.
    pub fn reveal_typed(&mut self, t: &Tables, mut revealed: impl FnMut(&Press)) {
        if !self.held.iter().any(|press| press.typed && !self.may_be_text(press.control)) {
            return;
        }
        self.find_visible(t);
        self.held.sort_unstable_by_key(|press| press.serial);
        for index in 0..self.held.len() {
            let old = self.held[index];
            let visible = t.groups_on(old.rows).filter(|(_, g)| self.sees(g.context, false));
            let mut entries = visible.flat_map(|(_, group)| &t.entries[group.entries.range()]);
            let mut counts = || {
                !old.control.is_key()
                    || old.rows.iter().any(|&row| t.rows[usize::from(row)].modifier)
                    || entries.any(|entry| t.bindings[entry.binding as usize].resumes)
            };
            if old.typed && !old.withheld && !self.may_be_text(old.control) && counts() {
                self.serial += 1;
                // As a replay will see it: the pad may have told its family since.
                let rows = self.devices.rows(old.device, old.control, old.letter());
                self.held[index] =
                    Press { serial: self.serial, began: self.serial, rows, typed: false, ..old };
                self.add_modifier(t, index);
                revealed(&self.held[index]);
            }
        }
    }

    /// Cancels everything and forgets every device's state, leaving what a new mapper has.
    pub fn reset(&mut self, t: &Tables) {
        self.lift_all(t, Change::Cancel, |_| true);
        self.forget_halves(t, |_| true);
        self.drop_lingering(t, |_, _| true);
        self.cancel_injected(t, |_| true);
        self.turn_off_toggles(|_| true);
        self.timers.cancel(Due::Window);
        self.released.clear();
        self.stalled_until = Time::ZERO;
        self.specials.iter_mut().for_each(|special| special.ready_at = Time::ZERO);
        self.settle(t);
    }

    /// Goes over from the tables `old` to `new`. `moves` gives the new place of each binding that
    /// is unchanged, which keeps what it holds.
    pub fn adopt(&mut self, old: &Tables, new: &Tables, moves: &[Option<u32>]) {
        self.gather_lones(old);
        let moved = |binding: u32| moves[binding as usize];
        let changed =
            |id: ActionId| old.actions[id.index()].behaviour != new.actions[id.index()].behaviour;

        // A group may gain or lose bindings, so from here on each grip is one entry's.
        let single = |grip: Grip| {
            grip.entries.range().map(move |at| Grip { entries: Span::one(at), ..grip })
        };
        let singles: Vec<Grip> = self.grips.drain(..).flat_map(single).collect();
        self.grips.extend(singles);
        self.end_grips(old, Change::Cancel, |grip| moved(grip.binding(old)).is_none());
        self.cancel_injected(old, changed);
        self.turn_off_toggles(|on| {
            let unbound = |t: &Tables| t.actions[on.action.index()].bindings.range().is_empty();
            changed(on.action)
                || on.binding.map_or(unbound(new) && !unbound(old), |b| moved(b).is_none())
        });
        self.settle(old);

        for grip in &mut self.grips {
            let entry = old.entries[grip.entries.from as usize];
            let presses = self.held.iter().filter(|press| press.serial == grip.press);
            for (index, group) in presses.flat_map(|press| new.groups_on(press.rows)) {
                let same = |at: &usize| {
                    (Some(new.entries[*at].binding), new.entries[*at].part)
                        == (moved(entry.binding), entry.part)
                };
                if let Some(at) = group.entries.range().find(same) {
                    (grip.group, grip.entries) = (index as u32, Span::one(at));
                }
            }
        }
        self.timers
            .retain(|due| due.binding().is_none_or(|b| moved(*b).map(|to| *b = to).is_some()));
        self.toggles.iter_mut().for_each(|toggle| toggle.binding = toggle.binding.and_then(moved));
        self.timed = rearranged(&self.timed, moves, new.bindings.len());
        self.pushed.all = rearranged(&self.pushed.all, moves, new.bindings.len());
        self.specials.resize(new.actions.len(), Special::default());
        self.visible.resize(new.contexts.len(), false);
        self.out.resize(new.actions.len());

        // Thresholds come and go with their bindings.
        let gone = |press: &Press| {
            let gate = Gate { row: press.rows[0], stage: press.stage, control: press.control };
            press.stage != Stage::DIGITAL && !new.gates[usize::from(gate.row) / 4].contains(&gate)
        };
        self.lift_all(new, Change::Cancel, |press| gone(press) || press.latched && !new.sticky);
        for plane in 0..Plane::COUNT {
            for slot in 0..self.halves.planes[plane].slots.len() {
                self.pass_gates(new, plane, slot, None);
            }
            // Room for what a bound plane will need, so that no frame allocates.
            let uses =
                (plane * 4..plane * 4 + 4).flat_map(|row| new.groups_on([row as u16, NO_ROW]));
            let uses = uses.map(|(_, group)| group.entries.range().len()).sum();
            self.halves.planes[plane].feeds.reserve(uses);
            self.halves.planes[plane].slots.reserve(usize::from(uses > 0));
        }
        // The player's tuning may have changed under a stick that is held still.
        self.pushed.unsettle_all();
        self.reroute(new);
        for (id, _) in new.actions.iter().enumerate().filter(|(_, rule)| rule.kind != Kind::Button)
        {
            self.combine(new, ActionId::new(id));
        }
    }
}

fn rearranged<T: Copy + Default>(old: &[T], moves: &[Option<u32>], len: usize) -> Vec<T> {
    let mut new = vec![T::default(); len];
    for (state, to) in old.iter().zip(moves).filter_map(|(state, to)| Some((state, (*to)?))) {
        new[to as usize] = *state;
    }
    new
}
