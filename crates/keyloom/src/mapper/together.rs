//! `J&K`: presses wait, with grips that are not yet live, to see whether a set comes off.

use super::presses::Grip;
use super::state::State;
use super::tables::Tables;
use super::timers::Due;
use crate::Time;

/// The waiting presses that are members of one set.
struct Gathered {
    /// A bit for each member.
    parts: u32,
    first: Time,
    last: Time,
}

impl Grip {
    fn is_waiting_member(&self, t: &Tables) -> bool {
        !self.live && t.groups[self.group as usize].together
    }
}

impl State {
    fn gathered(&self, t: &Tables, set: u32) -> Gathered {
        let mut gathered = Gathered { parts: 0, first: Time::NEVER, last: Time::ZERO };
        for grip in self.grips.iter().filter(|grip| !grip.live && grip.binding(t) == set) {
            gathered.parts |= 1 << t.entries[grip.entries.from as usize].part;
            for press in self.held.iter().filter(|press| press.serial == grip.press) {
                gathered.first = gathered.first.min(press.time);
                gathered.last = gathered.last.max(press.time);
            }
        }
        gathered
    }

    /// If `set` holds every waiting press and has room and time for more: those, and its deadline.
    fn still_open(&self, t: &Tables, set: u32) -> Option<(u32, Time)> {
        let (rule, gathered) = (&t.bindings[set as usize], self.gathered(t, set));
        let deadline = gathered.first + rule.window;
        let open = (self.waiting.len() as u32..rule.members).contains(&gathered.parts.count_ones());
        (open && deadline > self.now).then_some((gathered.parts, deadline))
    }

    /// Whether the press that `self.winners` are for adds to a set with all the waiting ones.
    pub fn joins_waiting(&self, t: &Tables) -> bool {
        let groups = self.winners.iter().map(|&group| &t.groups[group as usize]);
        groups.filter(|group| group.together).any(|group| {
            let entry = &t.entries[group.entries.from as usize];
            self.still_open(t, entry.binding).is_some_and(|(parts, _)| parts & 1 << entry.part == 0)
        })
    }

    /// Makes a press wait for as long as some set could still grow.
    pub fn wait(&mut self, t: &Tables, serial: u64) {
        self.waiting.push(serial);
        self.timers.cancel(Due::Window);
        let sets =
            self.grips.iter().filter(|grip| grip.press == serial && grip.is_waiting_member(t));
        match sets.filter_map(|grip| self.still_open(t, grip.binding(t))).map(|(_, end)| end).max()
        {
            Some(deadline) => self.timers.set(deadline, Due::Window),
            None => self.stop_waiting(t),
        }
    }

    /// Starts the largest complete sets, and counts the other waiting presses as pressed now.
    pub fn stop_waiting(&mut self, t: &Tables) {
        self.timers.cancel(Due::Window);
        for n in 0..self.waiting.len() {
            let serial = self.waiting[n];
            let Some(index) = self.held.iter().position(|press| press.serial == serial) else {
                continue;
            };
            let mine = |grip: &Grip| grip.press == serial && !grip.live;
            let size = |grip| self.size_if_complete(t, grip);
            let largest = self.grips.iter().filter(|grip| mine(grip)).filter_map(size).max();
            for at in 0..self.grips.len() {
                let grip = self.grips[at];
                if !mine(&grip) {
                    continue;
                }
                if largest.is_some() && self.size_if_complete(t, &grip) == largest {
                    self.start_set(t, index, grip);
                } else if largest.is_none() && !grip.is_waiting_member(t) {
                    self.grips[at].live = true;
                    self.engage(t, index, grip);
                }
            }
            // A set hides whatever else its members would have done.
            for member in 0..self.waiting.len() {
                let member = self.waiting[member];
                if member == serial
                    || self.grips.iter().any(|grip| grip.live && grip.press == member)
                {
                    self.grips.retain(|grip| grip.live || grip.press != member);
                }
            }
            self.share(t, index);
        }
        self.waiting.clear();
    }

    fn size_if_complete(&self, t: &Tables, grip: &Grip) -> Option<u32> {
        let set = grip.is_waiting_member(t).then(|| grip.binding(t))?;
        let (rule, gathered) = (&t.bindings[set as usize], self.gathered(t, set));
        let in_time = gathered.last - gathered.first < rule.window;
        (gathered.parts.count_ones() == rule.members && in_time).then_some(rule.members)
    }

    fn start_set(&mut self, t: &Tables, index: usize, grip: Grip) {
        let (set, owner) = (grip.binding(t), t.groups[grip.group as usize].owner);
        // The first release ends a set, so the same one on a second pad adds nothing.
        if !self.grips.iter().any(|other| other.live && other.binding(t) == set) {
            self.engage(t, index, grip);
        }
        for member in self.grips.iter_mut().filter(|member| member.binding(t) == set) {
            member.live = true;
            for press in self.held.iter_mut().filter(|press| press.serial == member.press) {
                press.owner = press.owner.and(owner);
            }
        }
    }
}
