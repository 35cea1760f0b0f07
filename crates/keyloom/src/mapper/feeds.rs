//! Half axes read as values. They have no press: whoever wins one now is fed by it.
//!
//! Winners change only with contexts and modifiers, so each plane keeps its list until they do.

use super::state::State;
use super::tables::{Entry, FULL, Role, Stage, Tables};
use crate::Plane;
use core::mem;

/// An analog binding that wins one of a plane's half axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Feed {
    pub entry: Entry,
    pub dir: u8,
    /// Its group, if that has modifiers.
    pub chord: Option<u32>,
}

const _: () = assert!(Plane::COUNT <= 64, "`Halves::routed` has a bit for each");

impl State {
    /// Gives a plane's levels to the bindings that win them. False if none does.
    #[inline]
    pub fn feed(&mut self, t: &Tables, plane: usize) -> bool {
        self.route_plane(t, plane);
        let merged = &self.halves.planes[plane];
        if let Some(binding) = merged.whole {
            self.pushed.set_all(binding, merged.levels, merged.since);
            return true;
        }
        let claimed = !merged.feeds.is_empty();
        self.feed_each(t, plane);
        claimed
    }

    fn feed_each(&mut self, t: &Tables, plane: usize) {
        for at in 0..self.halves.planes[plane].feeds.len() {
            let merged = &self.halves.planes[plane];
            let Feed { entry, dir, chord } = merged.feeds[at];
            let (level, since) = (merged.levels[usize::from(dir)], merged.since[usize::from(dir)]);
            if entry.role == Role::Push {
                self.pushed.set(&entry, level, since);
                if let Some(group) = chord.filter(|_| level > FULL / 4) {
                    self.serve(t, t.groups[group as usize].modifiers, |_| true);
                }
            }
        }
    }

    /// Brings a plane's feeds up to date.
    #[inline]
    pub fn route_plane(&mut self, t: &Tables, plane: usize) {
        if self.halves.routed & 1 << plane == 0 {
            self.find_feeds(t, plane);
        }
    }

    #[cold]
    fn find_feeds(&mut self, t: &Tables, plane: usize) {
        let mut feeds = mem::take(&mut self.halves.planes[plane].feeds);
        feeds.clear();
        for dir in 0..4 {
            let mut best = i64::MIN;
            for index in t.rows[plane * 4 + usize::from(dir)].groups.range() {
                let group = &t.groups[index];
                let wins = group.rank >= best
                    && !group.together
                    && self.is_offered(group, State::NOT_HELD);
                best = if wins { group.rank } else { best };
                let chord = (!group.modifiers.is_empty()).then_some(index as u32);
                for &entry in
                    t.entries[group.entries.range()].iter().filter(|_| group.stage == Stage::ANALOG)
                {
                    if wins {
                        feeds.push(Feed { entry, dir, chord });
                    } else if entry.role == Role::Push {
                        self.pushed.set(&entry, 0, 0);
                    }
                }
            }
        }
        let first = feeds.first().map(|feed| feed.entry.binding).filter(|_| feeds.len() == 4);
        let straight = |feed: &Feed| {
            let Feed { entry: Entry { binding, role, part, .. }, dir, chord } = *feed;
            (Some(binding), role, part, chord) == (first, Role::Push, dir, None)
        };
        self.halves.planes[plane].whole = first.filter(|_| feeds.iter().all(straight));
        self.halves.planes[plane].feeds = feeds;
        self.halves.routed |= 1 << plane;
    }

    /// Routes every half axis afresh: at once if it is off centre, and otherwise when it moves.
    pub fn steer_all(&mut self, t: &Tables) {
        let mut stale = mem::take(&mut self.halves.routed);
        while stale != 0 {
            let plane = stale.trailing_zeros() as usize;
            stale &= stale - 1;
            if self.halves.planes[plane].levels != [0; 4] {
                self.feed(t, plane);
            }
        }
    }
}
