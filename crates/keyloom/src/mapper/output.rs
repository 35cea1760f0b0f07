//! What readers see: the mapper's own records of each action, and the log of what changed.

use super::log::Log;
use crate::{ActionEvent, ActionId, Change, Reader, Time, Vec2};
use alloc::vec::Vec;
use core::mem;

#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    /// What the last update saw. An update writes straight into it, stamped for the read that it
    /// is about to begin, so a game that only polls pays for no copy.
    pub frame: Reader,
    /// Takes what happens between updates, so that `frame` stands still.
    spare: Reader,
    frozen: bool,
    /// By action: how many bindings hold it.
    pub holders: Vec<u16>,
    /// Both the events that the game pulls, and the list of actions that readers must refresh.
    pub log: Log,
    /// How many events have been dropped from the front of the log.
    pub dropped: u64,
    /// How many of the log's events the game has pulled, or has let expire.
    pulled: usize,
    /// The length of the log at the last update.
    aged: usize,
}

impl Output {
    /// The most events that wait for a game that neither updates nor pulls.
    const BACKLOG: usize = 1 << 20;

    /// How many events there have ever been.
    #[inline]
    pub fn count(&self) -> u64 {
        self.dropped + self.log.len() as u64
    }

    pub fn resize(&mut self, actions: usize) {
        self.holders.resize(actions, 0);
        self.frame.make_room(actions);
        self.spare.make_room(actions);
        self.log.spare((2 * self.history()).saturating_sub(self.log.len()));
    }

    /// How many old events are worth keeping. A reader that is further behind refreshes every
    /// action, which then costs about what the events did.
    #[inline]
    fn history(&self) -> usize {
        (self.frame.tallies.len() / 4).max(128)
    }

    #[inline]
    pub fn pull(&mut self) -> Option<ActionEvent> {
        let event = self.log.get(self.pulled).copied()?;
        self.pulled += 1;
        Some(event)
    }

    /// Gives up on events that have waited through a whole frame, so that polling leaks nothing.
    #[inline]
    pub fn expire(&mut self) {
        self.pulled = self.pulled.max(self.aged);
        self.trim();
    }

    #[inline]
    pub fn end_frame(&mut self, now: Time) {
        if self.frozen {
            self.thaw();
        }
        (self.frame.read, self.aged) = (self.frame.read.next(now), self.log.len());
    }

    fn thaw(&mut self) {
        self.frame.cursor = self.spare.cursor;
        mem::swap(&mut self.frame, &mut self.spare);
        self.frozen = false;
    }

    /// Keeps the frame as it is. This comes before any change that is not part of an update.
    #[inline]
    pub fn freeze(&mut self) {
        if !self.frozen {
            let mut spare = mem::take(&mut self.spare);
            spare.copy(self);
            (self.spare, self.frozen) = (spare, true);
        }
    }

    /// Each action as it is now.
    #[inline]
    pub fn live(&self) -> &Reader {
        if self.frozen { &self.spare } else { &self.frame }
    }

    #[inline]
    pub fn live_mut(&mut self) -> &mut Reader {
        if self.frozen { &mut self.spare } else { &mut self.frame }
    }

    #[inline]
    pub fn trim(&mut self) {
        if self.pulled > self.history() || self.log.len() > Output::BACKLOG {
            self.drop_old();
        }
    }

    #[cold]
    fn drop_old(&mut self) {
        let old = self.pulled.max(self.log.len().saturating_sub(Output::BACKLOG / 2));
        self.log.drop_first(old);
        self.dropped += old as u64;
        (self.pulled, self.aged) = (0, self.aged.saturating_sub(old));
    }

    /// Adds a holder to each of some buttons that have no options.
    #[inline(always)]
    pub fn hold(&mut self, actions: &[ActionId], time: Time) {
        self.edges(actions, time, Change::Start, |holders| {
            *holders += 1;
            *holders == 1
        });
    }

    /// Takes a holder from each of some buttons that have no options.
    #[inline(always)]
    pub fn let_go(&mut self, actions: &[ActionId], time: Time, ending: Change) {
        let last = |holders: &mut u16| {
            *holders -= 1;
            *holders == 0
        };
        // Each loop is compiled for its own edge.
        match ending {
            Change::End => self.edges(actions, time, Change::End, last),
            _ => self.edges(actions, time, Change::Cancel, last),
        }
    }

    /// Gives a button an edge, whatever holds it.
    pub fn edge(&mut self, action: ActionId, time: Time, change: Change) {
        self.edges(&[action], time, change, |_| true);
    }

    #[inline(always)]
    fn edges(
        &mut self,
        actions: &[ActionId],
        time: Time,
        change: Change,
        passes: impl Fn(&mut u16) -> bool,
    ) {
        let live = if self.frozen { &mut self.spare } else { &mut self.frame };
        let (read, tallies) = (live.read.next(time).number, live.tallies.as_mut_slice());
        if let &[action] = actions {
            if passes(&mut self.holders[action.index()]) {
                tallies[action.index()].count(change, time, read);
                self.log.push(ActionEvent { time, action, change });
            }
            return;
        }
        let holders = &mut self.holders[..tallies.len()];
        let room = self.log.spare(actions.len());
        let (size, mut slots) = (room.len(), room.iter_mut());
        for &action in actions {
            if passes(&mut holders[action.index()])
                && let Some(slot) = slots.next()
            {
                tallies[action.index()].count(change, time, read);
                *slot = ActionEvent { time, action, change };
            }
        }
        let written = size - slots.len();
        self.log.keep(written);
    }

    #[inline(always)]
    pub fn set_value(&mut self, action: ActionId, time: Time, value: Vec2, motion: bool) {
        let Reader { tracks, read, .. } = self.live_mut();
        let track = &mut tracks[action.index()];
        if track.value != value {
            match motion {
                true => track.set_speed(value, read.next(time)),
                false => track.value = value,
            }
            self.log.push(ActionEvent { time, action, change: Change::Value(value) });
        }
    }

    /// Adds to a motion. The log from `since` on is this same move's, and is added to.
    #[inline]
    pub fn add_motion(&mut self, action: ActionId, time: Time, by: [f64; 2], since: usize) {
        let Reader { tracks, read, .. } = self.live_mut();
        tracks[action.index()].add(by, read.next(time));
        let by = Vec2::new(by[0] as f32, by[1] as f32);
        match self.log[since..].last_mut() {
            Some(ActionEvent { action: last, change: Change::Motion(sum), .. })
                if *last == action =>
            {
                *sum += by;
            }
            _ => self.log.push(ActionEvent { time, action, change: Change::Motion(by) }),
        }
    }
}
