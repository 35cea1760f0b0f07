//! What readers see: each action's running totals, and the log of what changed.

use crate::{ActionEvent, ActionId, Change, Time, Vec2};
use alloc::vec::Vec;

/// Presses this close together are one run of taps.
pub(crate) const TAP_RUN: Time = Time::from_millis(250);

/// A button's history. The counts only grow, so a reader's share is a subtraction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub counts: Counts,
    pub pressed_at: Time,
    pub released_at: Time,
    pub taps: u32,
    /// How many bindings hold it.
    pub holders: u16,
    pub down: bool,
    /// Its last press ended in a cancel.
    pub cancelled: bool,
}

impl Tally {
    #[inline(always)]
    fn start(&mut self, time: Time) -> Change {
        let run = if time - self.pressed_at < TAP_RUN { self.taps } else { 0 };
        self.taps = run.wrapping_add(1);
        self.counts.presses = self.counts.presses.wrapping_add(1);
        (self.down, self.cancelled, self.pressed_at) = (true, false, time);
        Change::Start
    }

    #[inline(always)]
    fn stop(&mut self, time: Time, ending: Change) -> Change {
        let cancelled = !matches!(ending, Change::End);
        let count = if cancelled { &mut self.counts.cancels } else { &mut self.counts.releases };
        *count = count.wrapping_add(1);
        (self.down, self.cancelled, self.released_at) = (false, cancelled, time);
        if cancelled { Change::Cancel } else { Change::End }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub presses: u32,
    pub releases: u32,
    pub cancels: u32,
    pub repeats: u32,
}

/// An axis's or vector's value; or a motion's speed, and how far it had gone at `since`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Track {
    pub value: Vec2,
    pub total: [f64; 2],
    pub since: Time,
}

impl Track {
    #[inline]
    pub fn total_at(&self, time: Time) -> [f64; 2] {
        // Times fit a signed number, which converts in one instruction.
        let seconds = (time - self.since).as_micros() as i64 as f64 * 1e-6;
        let [x, y] = self.total;
        [x + f64::from(self.value.x) * seconds, y + f64::from(self.value.y) * seconds]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    /// By action.
    pub tallies: Vec<Tally>,
    /// By action.
    pub tracks: Vec<Track>,
    /// Both the events that the game pulls, and the list of actions that readers must refresh.
    pub log: Vec<ActionEvent>,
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

    pub fn resize(&mut self, actions: usize) {
        self.tallies.resize(actions, Tally::default());
        self.tracks.resize(actions, Track::default());
        self.log.reserve((2 * self.history()).saturating_sub(self.log.len()));
    }

    /// How many old events are worth keeping. A reader that is further behind refreshes every
    /// action, which then costs no more than the events did.
    #[inline]
    fn history(&self) -> usize {
        self.tallies.len().max(128)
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
    pub fn end_frame(&mut self) {
        self.aged = self.log.len();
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
        self.log.drain(..old);
        self.dropped += old as u64;
        (self.pulled, self.aged) = (0, self.aged.saturating_sub(old));
    }

    /// Adds a holder to each of some buttons that have no options.
    #[inline(always)]
    pub fn hold(&mut self, actions: impl IntoIterator<Item = ActionId>, time: Time) {
        let Output { tallies, log, .. } = self;
        let tallies = tallies.as_mut_slice();
        for action in actions {
            let tally = &mut tallies[action.index()];
            tally.holders += 1;
            if tally.holders == 1 {
                log.push(ActionEvent { time, action, change: tally.start(time) });
            }
        }
    }

    /// Takes a holder from each of some buttons that have no options.
    #[inline(always)]
    pub fn let_go(
        &mut self,
        actions: impl IntoIterator<Item = ActionId>,
        time: Time,
        ending: Change,
    ) {
        let Output { tallies, log, .. } = self;
        let tallies = tallies.as_mut_slice();
        for action in actions {
            let tally = &mut tallies[action.index()];
            tally.holders -= 1;
            if tally.holders == 0 {
                log.push(ActionEvent { time, action, change: tally.stop(time, ending) });
            }
        }
    }

    pub fn start(&mut self, action: ActionId, time: Time) {
        let change = self.tallies[action.index()].start(time);
        self.log.push(ActionEvent { time, action, change });
    }

    pub fn stop(&mut self, action: ActionId, time: Time, ending: Change) {
        let change = self.tallies[action.index()].stop(time, ending);
        self.log.push(ActionEvent { time, action, change });
    }

    pub fn repeat(&mut self, action: ActionId, time: Time) {
        let repeats = &mut self.tallies[action.index()].counts.repeats;
        *repeats = repeats.wrapping_add(1);
        self.log.push(ActionEvent { time, action, change: Change::Repeat });
    }

    #[inline]
    pub fn set_value(&mut self, action: ActionId, time: Time, value: Vec2, motion: bool) {
        let track = &mut self.tracks[action.index()];
        if track.value != value {
            if motion {
                (track.total, track.since) = (track.total_at(time), time);
            }
            track.value = value;
            self.log.push(ActionEvent { time, action, change: Change::Value(value) });
        }
    }

    /// Adds to a motion. The log from `since` on is this same move's, and is added to.
    #[inline]
    pub fn add_motion(&mut self, action: ActionId, time: Time, by: [f64; 2], since: usize) {
        let total = &mut self.tracks[action.index()].total;
        *total = [total[0] + by[0], total[1] + by[1]];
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
