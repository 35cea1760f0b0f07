//! The list of what has happened to actions.

use crate::{ActionEvent, ActionId, Change, Time};
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// A `Vec` that lends out its spare room, so that a key with many actions checks for room once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    room: Vec<ActionEvent>,
    len: usize,
}

impl Log {
    /// Room for `more` events, of which [`Log::keep`] then says how many were written.
    #[inline(always)]
    pub fn spare(&mut self, more: usize) -> &mut [ActionEvent] {
        if self.room.len() - self.len < more {
            return self.grow(more);
        }
        &mut self.room[self.len..]
    }

    #[cold]
    fn grow(&mut self, more: usize) -> &mut [ActionEvent] {
        let filler = ActionEvent { time: Time::ZERO, action: ActionId(0), change: Change::End };
        self.room.resize((self.len + more).max(2 * self.room.len()), filler);
        &mut self.room[self.len..]
    }

    #[inline(always)]
    pub fn keep(&mut self, written: usize) {
        self.len += written;
    }

    #[inline]
    pub fn push(&mut self, event: ActionEvent) {
        match self.room.get_mut(self.len) {
            Some(slot) => *slot = event,
            None => self.grow(1)[0] = event,
        }
        self.len += 1;
    }

    pub fn drop_first(&mut self, count: usize) {
        self.room.copy_within(count..self.len, 0);
        self.len -= count;
    }
}

impl Deref for Log {
    type Target = [ActionEvent];

    #[inline]
    fn deref(&self) -> &[ActionEvent] {
        &self.room[..self.len]
    }
}

impl DerefMut for Log {
    #[inline]
    fn deref_mut(&mut self) -> &mut [ActionEvent] {
        &mut self.room[..self.len]
    }
}
