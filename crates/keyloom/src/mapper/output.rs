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
        let seconds = (time - self.since).as_secs_f64();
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

    /// Adds a holder to a button that has no options.
    #[inline]
    pub fn hold(&mut self, action: ActionId, time: Time) {
        let tally = &mut self.tallies[action.index()];
        tally.holders += 1;
        if tally.holders == 1 {
            self.start(action, time);
        }
    }

    /// Takes a holder from a button that has no options.
    #[inline]
    pub fn let_go(&mut self, action: ActionId, time: Time, ending: Change) {
        let tally = &mut self.tallies[action.index()];
        tally.holders -= 1;
        if tally.holders == 0 {
            self.stop(action, time, ending);
        }
    }

    #[inline]
    pub fn start(&mut self, action: ActionId, time: Time) {
        let tally = &mut self.tallies[action.index()];
        let run = if time - tally.pressed_at < TAP_RUN { tally.taps } else { 0 };
        tally.taps = run.saturating_add(1);
        tally.counts.presses = tally.counts.presses.wrapping_add(1);
        (tally.down, tally.cancelled, tally.pressed_at) = (true, false, time);
        self.log.push(ActionEvent { time, action, change: Change::Start });
    }

    #[inline]
    pub fn stop(&mut self, action: ActionId, time: Time, ending: Change) {
        let tally = &mut self.tallies[action.index()];
        let Counts { releases, cancels, .. } = &mut tally.counts;
        let cancelled = !matches!(ending, Change::End);
        let count = if cancelled { cancels } else { releases };
        *count = count.wrapping_add(1);
        (tally.down, tally.cancelled, tally.released_at) = (false, cancelled, time);
        self.log.push(ActionEvent { time, action, change: ending });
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
