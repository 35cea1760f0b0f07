//! `J&K`: presses wait, with grips that are not yet live, to see whether a set comes off.

use super::presses::{Grip, Press};
use super::state::State;
use super::tables::{Stage, Tables};
use super::timers::Due;
use crate::{Change, Time};

/// The waiting presses that are members of one set.
struct Gathered {
    /// A bit for each member.
    parts: u32,
    first: Time,
    last: Time,
}

/// What sets make of a new press.
#[derive(Default)]
pub(super) struct Fate {
    /// It ends the wait of the presses before it.
    pub interrupts: bool,
    /// It waits, for at most this long.
    pub window: Option<Time>,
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
        let is_member = |serial: &&u64| {
            self.grips.iter().any(|grip| grip.press == **serial && grip.is_waiting_member(t))
        };
        let members = self.waiting.iter().filter(is_member).count() as u32;
        let open = (members..rule.members).contains(&gathered.parts.count_ones());
        (open && deadline > self.now).then_some((gathered.parts, deadline))
    }

    /// Decides for the press at `index`, whose winners at every stage are in `self.winners`.
    ///
    /// A half axis is a member as a whole: its other stages wait with it, and its set hides them.
    pub fn fate(&mut self, t: &Tables, index: usize) -> Fate {
        let press = self.held[index];
        let half = press.stage != Stage::DIGITAL;
        let hidden = half && self.is_in_set(t, &press);
        self.winners.retain(|&group| match &t.groups[group as usize] {
            group if group.together => group.stage >= press.stage,
            group => !hidden && group.stage == press.stage,
        });
        let groups = || self.winners.iter().map(|&group| &t.groups[group as usize]);
        // A threshold that only hidden bindings have is no press to the player.
        let wanted = groups().any(|group| group.stage == press.stage);
        let follows = half && self.pull(&press).any(|serial| self.waiting.contains(&serial));
        let windows = groups().filter(|group| group.together).map(|group| {
            t.bindings[t.entries[group.entries.from as usize].binding as usize].window
        });
        Fate {
            interrupts: !self.waiting.is_empty()
                && (wanted || !half)
                && !follows
                && !self.joins_waiting(t),
            window: windows.max().or(follows.then_some(Time::ZERO)).filter(|_| wanted),
        }
    }

    /// The presses of one pull.
    fn pull(&self, press: &Press) -> impl Iterator<Item = u64> {
        self.held.iter().filter(|other| other.same_pull(press)).map(|other| other.serial)
    }

    /// Whether a complete set has this press, or another stage of its pull.
    pub fn is_in_set(&self, t: &Tables, press: &Press) -> bool {
        self.grips.iter().any(|grip| {
            t.groups[grip.group as usize].together
                && self.pull(press).any(|serial| serial == grip.press)
                && (grip.live || self.size_if_complete(t, grip).is_some())
        })
    }

    /// Whether the press that `self.winners` are for adds to a set with all the waiting ones.
    fn joins_waiting(&self, t: &Tables) -> bool {
        let groups = self.winners.iter().map(|&group| &t.groups[group as usize]);
        groups.filter(|group| group.together).any(|group| {
            let entry = &t.entries[group.entries.from as usize];
            self.still_open(t, entry.binding).is_some_and(|(parts, _)| parts & 1 << entry.part == 0)
        })
    }

    /// Makes a press wait for as long as some set could still grow.
    pub fn wait(&mut self, t: &Tables, serial: u64, window: Time) {
        self.waiting.push(serial);
        let sets =
            || self.grips.iter().filter(|grip| grip.press == serial && grip.is_waiting_member(t));
        let deadline = match sets().next() {
            Some(_) => sets().filter_map(|grip| Some(self.still_open(t, grip.binding(t))?.1)).max(),
            // It is another stage of a member's pull, and waits as long as the others do.
            None if self.waiting.len() > 1 => return,
            None => Some(self.now + window),
        };
        self.timers.cancel(Due::Window);
        match deadline {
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
            let hidden = self.is_in_set(t, &self.held[index]);
            for at in 0..self.grips.len() {
                let grip = self.grips[at];
                if !mine(&grip) {
                    continue;
                }
                if largest.is_some() && self.size_if_complete(t, &grip) == largest {
                    self.start_set(t, index, grip);
                } else if !hidden && !grip.is_waiting_member(t) {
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
            if let Some(&member) = self.held.iter().find(|press| press.serial == member.press) {
                for press in self.held.iter_mut().filter(|press| press.same_pull(&member)) {
                    press.owner = press.owner.and(owner);
                }
            }
        }
    }

    /// Takes a set that is over from its other members. If it was let go, they are spent.
    pub fn end_set(&mut self, t: &Tables, set: u32, ending: Change) {
        for member in self.grips.extract_if(.., |grip| grip.live && grip.binding(t) == set) {
            for press in self.held.iter_mut().filter(|press| press.serial == member.press) {
                press.spent |= ending == Change::End;
            }
        }
    }
}
